"""Finding damage in the log, keeping a copy of a sound one, and rescuing games from a damaged one."""

import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from zonkcam.errors import ZonkcamError
from zonkcam.journal import store

BACKUP_NAME = "games.backup.db"
CHECKED_BYTES = 32 << 20  # checking and copying a larger log would hold up every start


def check(path: Path) -> None:
    """Raises on a newer or damaged log, without writing to it."""
    if not path.exists():
        return
    with closing(store.connect(path, "mode=ro")) as db:
        if not store.has_tables(db, path):
            if path.with_name(BACKUP_NAME).exists():
                raise store.DamagedError(f"{path} has been emptied")
            return
        if path.stat().st_size <= CHECKED_BYTES and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise store.DamagedError(f"{path} fails SQLite's check")
        list(store.listings(db, 50, 0))
        for (number,) in db.execute("SELECT max(id) FROM games GROUP BY finished").fetchall():
            store.read(db, number)


def back_up(db: sqlite3.Connection, path: Path) -> None:
    """An SD card may ignore a flush, so the log as it was at the start is kept too. A full disk is no matter."""
    draft = path.with_name(f"{BACKUP_NAME}.part")
    with suppress(OSError, sqlite3.Error):
        draft.unlink(missing_ok=True)
        if store.last_id(db) and path.stat().st_size <= CHECKED_BYTES:
            try:
                db.execute("VACUUM INTO ?", (str(draft),))
                draft.replace(path.with_name(BACKUP_NAME))
            finally:
                draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    aside = next(name for n in count(1) if not (name := path.with_name(f"games.damaged-{n}.db")).exists())
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            path.with_name(path.name + suffix).rename(aside.with_name(aside.name + suffix))
    return aside


def salvage(db: sqlite3.Connection, damaged: Path) -> int:
    """Copy every game that can still be read, from the damaged log or else the backup. Returns how many."""
    saved: set[int] = set()
    for source in (damaged, damaged.with_name(BACKUP_NAME)):
        with suppress(sqlite3.Error), closing(store.connect(source, "mode=ro")) as old, db:
            for number in set(_numbers(old)) - saved:
                with suppress(sqlite3.Error, ZonkcamError):
                    if record := store.read(old, number):
                        store.write(db, record, 0)
                        saved.add(number)
    return len(saved)


def _numbers(old: sqlite3.Connection) -> list[int]:
    """From both ends, as a scan stops at the first bad page."""
    numbers = []
    for order in ("ASC", "DESC"):
        with suppress(sqlite3.Error):
            for (number,) in old.execute(f"SELECT id FROM games ORDER BY id {order}"):
                numbers.append(number)
    return numbers
