"""Frozen values to JSON and back. Class and field names are part of the stored formats."""

from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

_LARGEST = 1e11  # as seconds since 1970, still a date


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
    origin = get_origin(kind)
    if origin in (UnionType, Union):
        return decode(_member(kind, plain), plain)
    if not _fits(kind, plain):
        raise ValueError(f"{str(plain)[:40]} is no {getattr(kind, '__name__', kind)}")
    if origin is tuple:
        kinds = get_args(kind)
        kinds = kinds[:1] * len(plain) if kinds[-1] is ... else kinds
        return tuple(decode(each, item) for each, item in zip(kinds, plain, strict=True))
    if isinstance(plain, dict):
        return _build(kind, plain)
    if kind is float and not abs(plain) < _LARGEST:
        raise ValueError(f"{plain} is no time or place")
    if kind is str:
        plain.encode()  # raises on half a surrogate pair
    return plain if origin is Literal or plain is None else kind(plain)


def _build(kind: type, plain: dict[str, Any]) -> Any:
    hints = _hints(kind)
    try:
        return kind(**{key: decode(hints[key], item) for key, item in plain.items() if key != "is"})
    except (KeyError, TypeError, OverflowError) as error:
        raise ValueError(f"not a whole {kind.__name__}: {error}") from error


def _member(union: Any, plain: Any) -> Any:
    for kind in get_args(union):
        if _fits(kind, plain):
            return kind
    raise ValueError(f"{str(plain)[:40]} is of no known kind")


def _fits(kind: Any, plain: Any) -> bool:
    if isinstance(plain, dict):
        return is_dataclass(kind) and plain.get("is") == getattr(kind, "__name__", None)
    if isinstance(plain, list):
        return get_origin(kind) is tuple
    if get_origin(kind) is Literal:
        return plain in get_args(kind)
    if plain is None:
        return kind is NoneType
    return isinstance(kind, type) and (issubclass(kind, type(plain)) or (kind is float and type(plain) is int))


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)
