"""Stored text that still parses, but is no game."""

import sqlite3
from contextlib import closing

import pytest

from zonkcam.game import ZONK
from zonkcam.journal import Log
from zonkcam.journal.store import DamagedError
from zonkcam.table import Table, commands


@pytest.mark.parametrize(
    "entry",
    [
        '{"is":"Said","at":NaN,"turn":0,"player":0,"text":"x"}',
        '{"is":"Said","at":-9e10,"turn":0,"player":0,"text":"x"}',
        '{"is":"Said","at":1e300,"turn":0,"player":0,"text":"x"}',
        '{"is":"Said","at":1,"turn":0,"player":0,"text":"\\ud800"}',
        '{"is":"Retracted","at":1,"entry":7,"why":"undo"}',
        '{"is":"Played","at":1,"moves":[]}',
        '{"is":"Played","at":1,"moves":[{"is":"GiveTurn","player":2}]}',
        '{"is":"Played","at":1,"moves":[{"is":"Throw","faces":[1,7],"points":100}]}',
    ],
)
def test_an_entry_that_makes_no_sense_is_damage(tmp_path, entry):
    with Table(tmp_path) as table:
        table.do(commands.NewGame(("A", "B"), ZONK))
    with closing(sqlite3.connect(Log(tmp_path).path)) as db, db:
        db.execute("INSERT INTO entries VALUES (1, 1, ?)", (entry,))
    with pytest.raises(DamagedError, match="game 1 cannot be read"):
        Log(tmp_path).load(1)
