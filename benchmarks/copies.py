"""Fills a log with more games than there is time to play."""

from contextlib import closing
from pathlib import Path

from zonkcam.journal import store


def fill_with_copies(home: Path, games: int, originals: int) -> None:
    """Copy the log's first `originals` games, in turn, until it holds `games`."""
    with closing(store.connect(home / store.FILE_NAME, "mode=rw")) as db, db:
        for number in range(store.last_id(db) + 1, games + 1):
            copy = {"new": number, "old": number % originals + 1}
            columns = ":new, rules, finished, json_set(listing, '$.id', :new)"
            db.execute(f"INSERT INTO games SELECT {columns} FROM games WHERE id = :old", copy)
            db.execute("INSERT INTO entries SELECT :new, position, entry FROM entries WHERE game = :old", copy)
