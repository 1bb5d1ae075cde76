"""The log's SQLite format: its tables, and a game's rows."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from zonkcam.errors import ZonkcamError
from zonkcam.game import Rules
from zonkcam.journal.codec import decode, encode
from zonkcam.journal.record import Entry, Record
from zonkcam.journal.restore import restore
from zonkcam.journal.summary import Listing, Tally, listing

FILE_NAME = "games.db"
VERSION = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rules TEXT NOT NULL,
    finished INTEGER NOT NULL,
    listing TEXT NOT NULL
);
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    position INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, position)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""


class DamagedError(ZonkcamError):
    """What is stored makes no sense."""


def connect(path: Path, flags: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?{flags}", uri=True, timeout=1.0, check_same_thread=False)


def has_tables(db: sqlite3.Connection, path: Path) -> bool:
    """False for a file that is still empty. Refuses one from a newer release."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise ZonkcamError(f"{path} was written by a newer zonkcam and is left untouched: upgrade to open it")
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if (version or tables) and not (version and {"games", "entries"} <= tables):
        raise DamagedError(f"{path} is not a whole game log")
    return bool(version)


def open_to_write(path: Path) -> sqlite3.Connection:
    db = connect(path, "mode=rwc")
    try:
        ready = has_tables(db, path)
        # NORMAL would let a power cut take the last commits.
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {pragma}")
        if not ready:
            db.executescript(_SCHEMA)
    except BaseException:
        db.close()
        raise
    return db


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, DamagedError) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def last_id(db: sqlite3.Connection) -> int:
    """The highest ever given, deleted games included."""
    return int(db.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0])


def write(db: sqlite3.Connection, record: Record, stored: int) -> None:
    """Add the entries after the first `stored`, within the caller's transaction."""
    db.execute(
        "INSERT INTO games VALUES (?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET finished = excluded.finished, listing = excluded.listing",
        (record.id, _compact(record.rules), record.game.over, _compact(listing(record))),
    )
    rows = ((record.id, at, _compact(encode(record.entries[at]))) for at in range(stored, len(record.entries)))
    db.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", rows)


def read(db: sqlite3.Connection, number: int) -> Record | None:
    rules = db.execute("SELECT rules FROM games WHERE id = ?", (number,)).fetchone()
    if rules is None:
        return None
    rows = db.execute("SELECT entry FROM entries WHERE game = ? ORDER BY position", (number,)).fetchall()
    try:
        entries = (decode(Entry, json.loads(entry)) for (entry,) in rows)
        return restore(number, decode(Rules, {"is": "Rules"} | json.loads(rules[0])), entries)
    except (ValueError, TypeError) as error:
        raise DamagedError(f"game {number} cannot be read: {error}") from error


def listings(db: sqlite3.Connection, limit: int, offset: int) -> Iterator[Listing]:
    for (text,) in db.execute("SELECT listing FROM games ORDER BY id DESC LIMIT ? OFFSET ?", (limit, offset)):
        try:
            plain = json.loads(text)
            players = tuple(Tally(**tally) for tally in plain["players"])
            yield Listing(**plain | {"players": players, "faces": tuple(plain.get("faces", Listing.faces))})
        except (ValueError, LookupError, TypeError) as error:
            raise DamagedError(f"the list of games cannot be read: {error}") from error


def _compact(plain: object) -> str:
    return json.dumps(plain, separators=(",", ":"), default=vars)  # several times quicker than asdict
