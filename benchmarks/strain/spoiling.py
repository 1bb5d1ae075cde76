"""Turns a fuzzer's bytes into JSON with a few odd values, as random bytes would seldom parse."""

import json
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import reduce
from operator import getitem
from typing import Any

from zonkcam.journal.codec import encode
from zonkcam.scene import Arrival, Phase

_LIKELY: dict[type, tuple[object, ...]] = {
    bool: (True, False, None),
    int: (-1, 0, 1, 2, 6, 7, 60, 10**30, 10**400),
    float: (-1.0, 0.0, 1e-300, 0.5, 400.0, 5e10, -5e10),
    str: ("", "x", *Phase, *Arrival),
    list: ([], [0], [1] * 9, [[0, 0]], [[5, 5]] * 3),
}
_ANY = (None, {}, "\ud800", 1e300, float("nan"), *(value for values in _LIKELY.values() for value in values))

Place = tuple[str | int, ...]


class Sound:
    def __init__(self, plain: Any) -> None:
        self._text = json.dumps(plain)
        self._places = list(_places(json.loads(self._text), ()))

    def spoilt(self, data: bytes) -> Any:
        """Each three bytes, up to nine, pick a place and a value for it."""
        picks = zip(data[0:9:3], data[1:9:3], data[2:9:3], strict=False)
        changes = {self._places[(high << 8 | low) % len(self._places)]: odd for high, low, odd in picks}
        plain = json.loads(self._text)
        for *path, key in sorted(changes, key=len, reverse=True):  # the deepest first, while its path exists
            node = reduce(getitem, path, plain)
            node[key] = _odd(node[key], changes[*path, key])
        return plain


def in_full(value: Any) -> Any:
    """As it is stored, but with the fields that are at their defaults, so that they too can be spoilt."""
    if is_dataclass(value):
        return {"is": type(value).__name__} | {f.name: in_full(getattr(value, f.name)) for f in fields(value)}
    return [in_full(item) for item in value] if isinstance(value, tuple) else encode(value)


def _odd(sound: object, byte: int) -> object:
    """Mostly of the same type, which gets past the parser to whatever uses it."""
    values = _LIKELY.get(type(sound), _ANY) if byte < 192 else _ANY
    return values[byte % len(values)]


def _places(node: Any, path: Place) -> Iterator[Place]:
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield (*path, key)
        yield from _places(node[key], (*path, key))
