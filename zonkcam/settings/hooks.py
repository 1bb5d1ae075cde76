"""The `[[hooks]]` of the settings: addresses to which events are sent."""

import json
import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from zonkcam.files import keyword, unknown_key
from zonkcam.settings.values import convert

if TYPE_CHECKING:
    from zonkcam.game import Kind

MOST_HOOKS = 32
EXAMPLE = (
    "# A hook sends events to an address of yours, such as a lamp's. Repeat the heading for each.",
    "# [[hooks]]",
    '# url = "http://wled.local/json/state"',
    '# on = ["zonk"]',
    """# body = '{"ps": 3}'""",
)

_KEYS = ("url", "on", "body")


@dataclass(frozen=True)
class Hook:
    """An address, and what is sent to it. The address may hold a secret."""

    url: str = field(repr=False)
    on: tuple[str, ...] = ()  # none stands for every event of the game
    body: str = ""  # JSON to send in place of the event

    def without_secrets(self) -> "Hook":
        """Return the hook with no more of its address than the host, and without its body."""
        parts = urlsplit(self.url)
        return Hook(f"{parts.scheme}://{parts.hostname}/…", self.on, "…" if self.body else "")

    def wants(self, kind: "Kind") -> bool:
        return kind.value in self.on if self.on else kind.value not in ("refused", "notice")


def read_hooks(typed: object) -> tuple[Hook, ...]:
    """Return the hooks in the file's `hooks`. Raises ValueError, whose words never hold an address."""
    tables: list[Any] = typed if isinstance(typed, list) else [typed]
    if not all(isinstance(table, dict) for table in tables):
        raise ValueError("write each hook under a heading of its own, [[hooks]]")
    if len(tables) > MOST_HOOKS:
        raise ValueError(f"there are {len(tables)} hooks: keep {MOST_HOOKS} at most")
    hooks = []
    for number, table in enumerate(tables, 1):
        try:
            if stray := [key for key in table if key not in _KEYS]:
                raise ValueError(unknown_key(stray[0], _KEYS))
            hooks.append(Hook(_url(table.get("url")), _events(table.get("on", ())), _body(table.get("body", ""))))
        except ValueError as error:
            raise ValueError(f"in hook {number}, {error}") from None
    return tuple(hooks)


def _url(typed: object) -> str:
    url = typed.strip() if isinstance(typed, str) else ""
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna")
        usable = parts.scheme in ("http", "https") and re.fullmatch(rb"[\w.:%-]+", host) and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable():
        raise ValueError("url must be a whole address in quotes, starting with http:// or https://")
    return url


def _events(typed: object) -> tuple[str, ...]:
    from zonkcam.game import Kind  # commands that play no game start sooner without it

    if typed == ():
        return ()
    events = [kind.value for kind in Kind if kind is not Kind.REFUSED]
    names = tuple(re.sub(r"[- ]", "_", keyword(name)) for name in convert("on", tuple[str, ...], typed))
    if not names:
        raise ValueError("on names no event: give one, or leave the line out to send them all")
    for name in names:
        if name not in events:
            nearest = get_close_matches(name, events, n=1)
            remedy = f"did you mean {nearest[0]}?" if nearest else f"the events are {', '.join(events)}"
            raise ValueError(f"there is no event {name[:40]!r}: {remedy}")
    return names


def _body(typed: object) -> str:
    try:
        body = typed.strip() if isinstance(typed, str) else json.dumps(typed, allow_nan=False)
        json.loads(body or "null")
    except (ValueError, TypeError, RecursionError):
        raise ValueError("""body must be JSON in single quotes, such as '{"ps": 3}'""") from None
    return body
