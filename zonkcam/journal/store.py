"""The log's SQLite file: its tables and versions, opening it, and deleting from it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from zonkcam.errors import ZonkcamError

FILE_NAME = "games.db"
BACKUP_NAME = "games.backup.db"
VERSION = 3
PAGE = 4096  # SQLite's default, which zonkcam never changes

# What each version adds. A file's tables must match these to the letter.
_ADDITIONS = {
    1: (
        """CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rules TEXT NOT NULL,
    finished INTEGER NOT NULL,
    listing TEXT NOT NULL
)""",
        """CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    position INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, position)
) WITHOUT ROWID""",
    ),
    2: (
        """CREATE TABLE checksums (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    of_entries INTEGER NOT NULL,
    of_listing INTEGER NOT NULL
)""",
    ),
    3: (),  # its games may hold further rules and moves, which an older release would take for damage
}
_SEQUENCE = "CREATE TABLE sqlite_sequence(name,seq)"  # SQLite's own
# Each table's declaration, or null if the other columns of its row disagree with that.
_DECLARATIONS = """
SELECT CASE WHEN type = 'table' AND name = tbl_name AND instr(sql, 'CREATE TABLE ' || name) = 1 THEN sql END
FROM sqlite_master"""
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # as for a table or a column that is not there
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_TOOBIG,
)
_NO_ROOM_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
_WRITER_CACHE_KB = 256  # it only appends, and the usual 2 MB would fill in an evening


class DamagedError(ZonkcamError):
    """What is stored makes no sense."""


# SQLite quotes a damaged file in its messages, which Python then cannot decode.
FAILURES = (sqlite3.Error, OSError, DamagedError, UnicodeDecodeError)


def is_damage(error: Exception) -> bool:
    return isinstance(error, DamagedError | UnicodeDecodeError) or _code(error) in _DAMAGE_CODES


def cause(error: Exception) -> str:
    return "its tables cannot be read" if isinstance(error, UnicodeDecodeError) else str(error)


def connect(path: Path, flags: str) -> sqlite3.Connection:
    db = sqlite3.connect(f"{path.absolute().as_uri()}?{flags}", uri=True, timeout=1.0, check_same_thread=False)
    db.text_factory = bytes  # text is checked before it is decoded
    return db


def side_file(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a log to read it as it is at one moment, even where nothing can be written."""
    with closing(connect(path, "mode=ro&immutable=1" if _needs_no_side_files(path) else "mode=ro")) as db:
        db.execute("BEGIN")
        yield db


def _needs_no_side_files(path: Path) -> bool:
    """Whether the log is at rest, and SQLite cannot make the side files through which it would read it."""
    wal = side_file(path, "-wal")
    with suppress(FileNotFoundError):
        if wal.stat().st_size:
            return False
    if not wal.exists() and not os.access(path.parent, os.W_OK):
        return True
    try:
        with closing(connect(path, "mode=ro")) as db:
            db.execute("PRAGMA user_version")
    except FAILURES as error:
        return _code(error) in _NO_ROOM_CODES
    return False


def version_of(db: sqlite3.Connection) -> int:
    """Return the format's version, or 0 for a file that is still empty. Refuses one from a newer release."""
    version = int(db.execute("PRAGMA user_version").fetchone()[0])
    tables = {sql for (sql,) in db.execute(_DECLARATIONS)}
    fullest = max((_tables(each) for each in _ADDITIONS if _tables(each) <= tables), key=len, default=None)
    by_tables = [each for each in _ADDITIONS if _tables(each) == fullest] or [0]
    is_flipped_bit = fullest and version != VERSION + 1 and any((version ^ each).bit_count() == 1 for each in by_tables)
    if version > VERSION and not is_flipped_bit:
        raise ZonkcamError("the game log was written by a newer zonkcam and is left untouched: upgrade to open it")
    if version not in by_tables or (tables and not version):
        raise DamagedError("its tables are not those of a game log")
    return version


@cache
def _tables(version: int) -> frozenset[bytes]:
    return frozenset(sql.encode() for each in range(1, version + 1) for sql in (_SEQUENCE, *_ADDITIONS[each]))


def open_to_write(path: Path) -> sqlite3.Connection:
    db = connect(path, "mode=rwc")
    try:
        # NORMAL would let a power cut take the last commits. Early checkpoints leave little to fit on a full disk.
        pragmas = ("journal_mode = WAL", "synchronous = FULL", "wal_autocheckpoint = 100")
        for pragma in (*pragmas, "foreign_keys = ON", "secure_delete = ON", f"cache_size = -{_WRITER_CACHE_KB}"):
            db.execute(f"PRAGMA {pragma}")
    except BaseException:
        db.close()
        raise
    return db


def add_tables(db: sqlite3.Connection, version: int) -> None:
    """Add the tables that a log of that version lacks, within the caller's transaction."""
    for later in range(version + 1, VERSION + 1):
        for sql in _ADDITIONS[later]:
            db.execute(sql)
    db.execute(f"PRAGMA user_version = {VERSION}")


def first_page() -> bytes:
    """Return a sound first page for any log. It names the tables of version 1, which start on the same pages in all."""
    with closing(sqlite3.connect(":memory:")) as db:
        for sql in _ADDITIONS[1]:
            db.execute(sql)
        page = bytearray(db.serialize()[:PAGE])
    page[28:32] = bytes(4)  # the count of pages, which SQLite then takes from the size
    return bytes(page)


def last_id(db: sqlite3.Connection) -> int:
    """Return the highest number ever given to a game, deleted ones included."""
    given = "SELECT seq FROM sqlite_sequence WHERE typeof(seq) = 'integer' UNION SELECT max(id) FROM games"
    return int(db.execute(f"SELECT coalesce(max(seq), 0) FROM ({given})").fetchone()[0])


def numbers(db: sqlite3.Connection) -> list[int]:
    return [number for (number,) in db.execute("SELECT id FROM games ORDER BY id")]


def erase(path: Path, number: int | None) -> None:
    """Delete one game, or with None every game. With no room for a journal, the file is changed in place."""
    try:
        _erase(path, number, in_place=False)
    except sqlite3.Error as error:
        if _code(error) not in _NO_ROOM_CODES:
            raise
        _erase(path, number, in_place=True)


def _erase(path: Path, number: int | None, *, in_place: bool) -> None:
    with closing(connect(path, "mode=rw")) as db:
        if in_place:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("PRAGMA user_version")  # takes the lock, so nobody else is using the index
            side_file(path, "-shm").unlink(missing_ok=True)
            db.execute("PRAGMA journal_mode = MEMORY")
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "temp_store = MEMORY"):
            db.execute(f"PRAGMA {pragma}")
        if not version_of(db):
            return
        with db:
            db.execute("DELETE FROM games WHERE id = coalesce(?, id)", (number,))
        if number is None or path.name == BACKUP_NAME:  # gives the space back, where an interruption loses nothing
            db.execute("VACUUM")
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
