"""Frozen values to JSON and back. Class and field names are part of the stored formats."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

_LARGEST = 6e10  # as seconds before or after 1970, still a date

_Reader = Callable[[Any], Any]
_Readers = dict[object, _Reader]  # by the type of a JSON value, or by the class that an object names


def encode(value: Any) -> Any:
    """A field at its default is left out, so a later release may add fields but never change a default."""
    if is_dataclass(value):
        pairs = ((field, getattr(value, field.name)) for field in fields(value))
        return {"is": type(value).__name__} | {f.name: encode(item) for f, item in pairs if item != f.default}
    if isinstance(value, tuple | list):
        return [encode(item) for item in value]
    return value.value if isinstance(value, Enum) else value


def decode(kind: Any, plain: Any) -> Any:
    """Raises ValueError if `plain` is no value of that type."""
    return _read(_readers(kind), plain)


def _read(readers: _Readers, plain: Any) -> Any:
    if (read := readers.get(str(plain.get("is")) if type(plain) is dict else type(plain))) is None:
        raise ValueError(f"{str(plain)[:40]} is not what belongs there")
    return read(plain)


@cache
def _readers(kind: Any) -> _Readers:
    """Worked out once for a type, since looking into one costs more than reading a value."""
    origin, members = get_origin(kind), get_args(kind)
    if origin in (UnionType, Union):
        return {form: read for member in reversed(members) for form, read in _readers(member).items()}
    if origin is tuple:
        if members[-1] is ...:
            return {list: partial(_any_number, _readers(members[0]))}
        return {list: partial(_one_each, [_readers(member) for member in members])}
    if origin is Literal:
        return {str: partial(_choice, members)}
    if is_dataclass(kind) and isinstance(kind, type):
        return {kind.__name__: partial(_build, kind, {key: _readers(of) for key, of in get_type_hints(kind).items()})}
    return {str: kind} if issubclass(kind, Enum) else _SIMPLE[kind]


def _any_number(readers: _Readers, plain: list[Any]) -> tuple[Any, ...]:
    return tuple([_read(readers, item) for item in plain])


def _one_each(readers: list[_Readers], plain: list[Any]) -> tuple[Any, ...]:
    return tuple([_read(each, item) for each, item in zip(readers, plain, strict=True)])


def _choice(choices: tuple[str, ...], plain: str) -> str:
    if plain not in choices:
        raise ValueError(f"{plain[:40]} is none of {', '.join(choices)}")
    return plain


def _build(kind: type, readers: dict[str, _Readers], plain: dict[str, Any]) -> Any:
    try:
        return kind(**{key: _read(readers[key], item) for key, item in plain.items() if key != "is"})
    except (KeyError, TypeError) as error:
        raise ValueError(f"not a whole {kind.__name__}: {error}") from error


def _measure(plain: float) -> float:
    if not abs(plain) < _LARGEST:
        raise ValueError(f"{str(plain)[:40]} is no time or place")
    return float(plain)


def _text(plain: str) -> str:
    plain.encode()  # raises on half a surrogate pair
    return plain


_SIMPLE: dict[type, _Readers] = {
    NoneType: {NoneType: lambda _: None},
    bool: {bool: bool, int: bool},
    int: {int: int},
    float: {float: _measure, int: _measure},
    str: {str: _text},
}
