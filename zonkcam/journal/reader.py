"""Reading the log, from any thread or process, while a game runs or not."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from zonkcam.errors import ZonkcamError
from zonkcam.journal import store
from zonkcam.journal.record import Record
from zonkcam.journal.summary import Listing

RECENT_NAMES = 24

T = TypeVar("T")


class NoSuchGameError(ZonkcamError):
    pass


class Log:
    def __init__(self, home: Path) -> None:
        self.path = home / store.FILE_NAME

    def games(self, limit: int = -1, offset: int = 0) -> list[Listing]:
        """Newest first."""
        return self._read(lambda db: list(store.listings(db, limit, offset))) or []

    def load(self, which: int | str) -> Record:
        """By id, or `last` for the newest."""
        which = str(which).strip().lower()
        if which == "last":
            if record := self._newest("true"):
                return record
            raise NoSuchGameError("no game has been played yet: start one with `zonkcam play`")
        if which.isdecimal() and len(which) < 19 and (record := self._read(lambda db: store.read(db, int(which)))):
            return record
        raise NoSuchGameError(
            f"there is no game {which[:40]!r}: `zonkcam log list` shows them, and `last` is the newest"
        )

    def unfinished(self) -> Record | None:
        """The newest game that nobody won or ended."""
        return self._newest("NOT finished")

    def left_off(self) -> Record | None:
        """The unfinished game to offer unasked. One that was given up for a later game is not."""
        if (record := self.unfinished()) is None:
            return None
        given_up = any(game.id > record.id and game.updated >= record.entries[-1].at for game in self.games(limit=1))
        return None if given_up else record

    def names(self) -> tuple[str, ...]:
        """Recent players: the last game's first, in their seats."""
        names: dict[str, str] = {}
        for game in self.games(limit=50):
            for player in game.players:
                names.setdefault(player.name.casefold(), player.name)
        return tuple(names.values())[:RECENT_NAMES]

    def _newest(self, condition: str) -> Record | None:
        def read(db: sqlite3.Connection) -> Record | None:
            row = db.execute(f"SELECT id FROM games WHERE {condition} ORDER BY id DESC LIMIT 1").fetchone()
            return store.read(db, row[0]) if row else None

        return self._read(read)

    def _read(self, read: Callable[[sqlite3.Connection], T]) -> T | None:
        if not self.path.exists():
            return None
        try:
            with closing(store.connect(self.path, self._flags())) as db:
                db.execute("BEGIN")
                return read(db) if store.has_tables(db, self.path) else None
        except (sqlite3.Error, store.DamagedError) as error:
            if store.is_damage(error):
                remedy = "the next `zonkcam play` sets it aside and rescues what it can"
                raise store.DamagedError(f"the game log is damaged ({error}): {remedy}") from error
            raise ZonkcamError(f"cannot read {self.path}: {error}; check who may read it") from error

    def _flags(self) -> str:
        # SQLite reads a write-ahead log through side files, which a visitor to another user's folder cannot make.
        at_rest = not self.path.with_name(f"{self.path.name}-wal").exists()
        return "immutable=1" if at_rest and not os.access(self.path.parent, os.W_OK) else "mode=ro"
