"""Rules as data, scoring, turns and the bong. Immutable values: no input, output or clock."""

from zonkcam.game.events import Event, Kind, announce
from zonkcam.game.fold import advance, replay
from zonkcam.game.moves import Move, Outcome
from zonkcam.game.play import apply, bank, can_bank, find_player, keep_before, new_game, refusal, start, throw
from zonkcam.game.rules import FARKLE, PRESETS, ZONK, Rules
from zonkcam.game.scoring import Faces, IllegalMoveError, Keep, Score, score
from zonkcam.game.state import Game, Player, Turn

__all__ = [
    "FARKLE", "PRESETS", "ZONK", "Event", "Faces", "Game", "IllegalMoveError", "Keep", "Kind", "Move", "Outcome",
    "Player", "Rules", "Score", "Turn", "advance", "announce", "apply", "bank", "can_bank", "find_player",
    "keep_before", "new_game", "refusal", "replay", "score", "start", "throw",
]  # fmt: skip
