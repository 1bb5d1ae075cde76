"""Writing the log. One process at a time may."""

import sqlite3
from pathlib import Path
from typing import Self

from zonkcam.errors import ZonkcamError
from zonkcam.game import Rules
from zonkcam.journal import rescue, store
from zonkcam.journal.record import Record

LOCK_NAME = "table.lock"


class BusyError(ZonkcamError):
    """Another process owns the table."""


class Journal:
    """Records grow in memory, and `save` stores what is new in them. What cannot be stored waits for the next save."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.path = home / store.FILE_NAME
        self.notices: list[str] = []  # for the owner to announce and clear
        self.trouble: str | None = None  # why the last save failed
        self._db: sqlite3.Connection | None = None
        self._stored: dict[Record, int] = {}  # how many entries of each are on disk
        self._last_id = 0
        self._damaged: Path | None = None  # a log that has been set aside, until its games are rescued
        self._lock = _take_lock(home)
        try:
            self.save()
        except ZonkcamError:
            self._lock.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def begin(self, rules: Rules) -> Record:
        self._last_id += 1
        return self._follow(Record(self._last_id, rules), stored=0)

    def take_up(self, record: Record) -> Record:
        """Go on with a game that was read from this log."""
        unsaved = next((each for each in self._stored if each.id == record.id), None)
        return unsaved or self._follow(record, stored=len(record.entries))

    def save(self) -> bool:
        """Whether everything is now safely on disk."""
        try:
            try:
                self._write()
            except (sqlite3.Error, store.DamagedError) as error:
                if not store.is_damage(error):
                    raise
                self._set_aside()
                self._write()
        except (sqlite3.Error, OSError, store.DamagedError) as error:
            self.trouble = f"Not saved: {error}. Play goes on, and is written as soon as {self.home} can take it."
            return False
        self.trouble = None
        return True

    def delete(self, number: int | None) -> None:
        """Remove one game, or with None every game, for good."""
        try:
            db = self._open()
            with db:
                db.execute("DELETE FROM games WHERE id = coalesce(?, id)", (number,))
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            for copy in self.home.glob("games.*.db*" if number is None else rescue.BACKUP_NAME):
                copy.unlink()
        except (sqlite3.Error, OSError) as error:
            raise ZonkcamError(f"cannot delete from {self.path}: {error}; check the disk") from error
        self._stored = {record: n for record, n in self._stored.items() if number not in (None, record.id)}

    def close(self) -> None:
        self.save()
        if self._db:
            self._db.close()
        self._lock.close()

    def _follow(self, record: Record, stored: int) -> Record:
        self._stored = {each: n for each, n in self._stored.items() if n < len(each.entries)} | {record: stored}
        return record

    def _write(self) -> None:
        db = self._open()
        with db:
            for record, stored in self._stored.items():
                if stored < len(record.entries):
                    store.write(db, record, stored)
        self._stored = {record: len(record.entries) for record in self._stored}

    def _open(self) -> sqlite3.Connection:
        if self._db is None and self._damaged:
            self._db = store.open_to_write(self.path)
            self._rescue(self._db, self._damaged)
        elif self._db is None:
            rescue.check(self.path)
            self._db = store.open_to_write(self.path)
            rescue.back_up(self._db, self.path)
            self._number_from(self._db)
        return self._db

    def _number_from(self, db: sqlite3.Connection) -> None:
        """Games begun while the log could not be opened were numbered blind."""
        self._last_id = max([store.last_id(db), *(record.id for record, n in self._stored.items() if n)])
        for record, stored in self._stored.items():
            if not stored:
                self._last_id += 1
                record.id = self._last_id

    def _set_aside(self) -> None:
        # Moved before it is closed: closing would checkpoint into the damaged file.
        aside = rescue.set_aside(self.path)
        self._damaged = self._damaged or aside
        if self._db:
            self._db.close()
            self._db = None

    def _rescue(self, db: sqlite3.Connection, aside: Path) -> None:
        rescued = rescue.salvage(db, aside)
        self._number_from(db)
        self._stored, self._damaged = dict.fromkeys(self._stored, 0), None
        self.notices.append(f"The game log was damaged and is set aside as {aside}. Games rescued from it: {rescued}.")


def _take_lock(home: Path) -> sqlite3.Connection:
    """SQLite's own file lock works on every system, needs no disk space, and ends with the process."""
    try:
        home.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(home / LOCK_NAME, timeout=0, isolation_level=None, check_same_thread=False)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise ZonkcamError(f"cannot keep games in {home}: {reason}; set ZONKCAM_HOME to a folder of yours") from error
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise BusyError(f"another zonkcam is playing on the log in {home}: stop that one first") from error
        raise ZonkcamError(f"cannot lock {home / LOCK_NAME}: {error}; remove it, or set ZONKCAM_HOME") from error
    return lock
