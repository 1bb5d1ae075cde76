"""The settings file. Each section is a frozen dataclass, whose fields also write the file's comments."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from zonkcam.errors import ZonkcamError
from zonkcam.files import SWITCHES, read_toml, unknown_key

FILE_NAME = "settings.toml"
VERSION = 1

# A section's class may raise ValueError from __post_init__. Its module must import nothing heavy.
SECTIONS = {
    "game": "zonkcam.settings:Play",
    "camera": "zonkcam.settings:Camera",
    "pictures": "zonkcam.settings:Pictures",
    "pages": "zonkcam.web.settings:Pages",
    "parts": "zonkcam.devices.parts:Parts",
}

T = TypeVar("T")

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes", NoneType: '"none"'}


def setting(default: T, comment: str, within: tuple[float, float] | None = None) -> T:
    """A field of type bool, int, float, str, a Literal, a tuple of one of those, or one of those or None."""
    return field(default=default, metadata={"comment": comment, "within": within})


@dataclass(frozen=True)
class Play:
    """What a new game starts with, unless told otherwise."""

    rules: str = setting("zonk", "A preset's name, or a file of house rules in this folder.")
    players: tuple[str, ...] = setting((), 'Such as ["Mega", "Rick"]. With none, the last game\'s players.')


@dataclass(frozen=True)
class Camera:
    """Where throws come from."""

    source: str = setting(
        "", '"pi", a webcam\'s number, a stream\'s URL or "keyboard". Empty for the first camera found.'
    )
    mains_hz: Literal[50, 60] = setting(50, "50 or 60: the mains frequency, at which lamps flicker.")
    height_cm: float = setting(44.0, "From the lens to the tray's floor, for a Pi camera's focus.", (5, 300))


@dataclass(frozen=True)
class Pictures:
    """A picture of the tray is kept for each throw. It never leaves this machine unless you export it."""

    keep: bool = setting(True, "false keeps no pictures, not even in the report of a wrong call.")
    quota_mb: int = setting(200, "Room for pictures and reports. The oldest go first.", (1, 1_000_000))


class Settings:
    def __init__(self, sections: Mapping[type, object] | None = None) -> None:
        self._sections = dict(sections or {})

    @classmethod
    def load(cls, home: Path) -> "Settings":
        """With no file, the defaults."""
        path = home / FILE_NAME
        typed = read_toml(path, "settings") if path.exists() else {}
        try:
            if _convert("version", int, typed.pop("version", VERSION)) > VERSION:
                raise ValueError("it is from a newer zonkcam: upgrade, or move it away")
            sections = [_section(name, table) for name, table in typed.items()]
        except ValueError as error:
            raise ZonkcamError(f"{path}: {error}") from error
        return cls({type(section): section for section in sections})

    def by_name(self) -> dict[str, Any]:
        return {name: self.section(_class(name)) for name in SECTIONS}

    def section(self, kind: type[T]) -> T:
        return cast(T, self._sections.get(kind) or kind())


def template(settings: Settings | None = None) -> str:
    """The whole file, with each key that is at its default commented out."""
    lines = ["# zonkcam's settings. Remove the # before a key to change it.", f"version = {VERSION}"]
    for name, section in (settings or Settings()).by_name().items():
        lines += _describe(name, section)
    return "\n".join(lines) + "\n"


def _describe(name: str, section: Any) -> Iterator[str]:
    yield from ("", f"[{name}]", *_comment(section.__doc__))
    for key in fields(section):
        value = getattr(section, key.name)
        line = f"{key.name} = {json.dumps('none' if value is None else value, ensure_ascii=False)}"
        yield from ("", *_comment(key.metadata["comment"]), f"#{line}" if value == key.default else line)


def _comment(text: str) -> list[str]:
    return textwrap.wrap(" ".join(text.split()), 100, initial_indent="# ", subsequent_indent="# ")


def _class(name: str) -> Any:
    module, _, attribute = SECTIONS[name].partition(":")
    return getattr(import_module(module), attribute)


def _section(name: str, table: object) -> object:
    if name not in SECTIONS or not isinstance(table, dict):
        raise ValueError(f"write {name} as a heading, [{name}]" if name in SECTIONS else _stray(name, list(SECTIONS)))
    kind = _class(name)
    hints, keys = get_type_hints(kind), {key.name: key for key in fields(kind)}
    try:
        if stray := [key for key in table if key not in keys]:
            raise ValueError(_stray(stray[0], list(keys)))
        values = {key: _convert(key, hints[key], typed) for key, typed in table.items()}
        for key, value in values.items():
            if (within := keys[key].metadata["within"]) and value is not None and not within[0] <= value <= within[1]:
                raise ValueError(f"{key} must be from {within[0]} to {within[1]}, not {value}")
        return kind(**values)
    except ValueError as error:
        raise ValueError(f"in [{name}], {error}") from error


def _stray(key: str, known: list[str]) -> str:
    if homes := [f"[{name}]" for name in SECTIONS if any(each.name == key for each in fields(_class(name)))]:
        return f"{key} belongs under {' or '.join(homes)}"
    return unknown_key(key, known)


def _convert(key: str, kind: Any, typed: object) -> Any:
    try:
        return _as(kind, typed)
    except (ValueError, KeyError, OverflowError):
        raise ValueError(f"{key} must be {_wanted(kind)}, not {str(typed)[:40]!r}") from None


def _as(kind: Any, typed: object) -> Any:
    origin, word = get_origin(kind), str(typed).strip().lower()
    if origin in (UnionType, Union):
        return None if word in ("none", "false", "") else _as(get_args(kind)[0], typed)
    if origin is Literal:
        return {str(choice).lower(): choice for choice in get_args(kind)}[word]
    if origin is tuple:
        items = typed if isinstance(typed, list) else filter(None, map(str.strip, str(typed).split(",")))
        return tuple(_as(get_args(kind)[0], item) for item in items)
    if isinstance(typed, list | dict):
        raise ValueError
    if kind is int:
        return int(word, 16) if word.startswith("0x") else int(word)
    return SWITCHES[word] if kind is bool else float(word) if kind is float else str(typed)


def _wanted(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return " or ".join(map(json.dumps, get_args(kind)))
    if get_origin(kind) is tuple:
        return f"a list, each {_wanted(get_args(kind)[0])}"
    return _KINDS.get(kind) or " or ".join(map(_wanted, get_args(kind)))
