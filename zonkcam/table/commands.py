"""What people can ask of the table, from a button, a phone or the keyboard. Players are given by id."""

from dataclasses import dataclass

from zonkcam.game import Faces, Rules, moves
from zonkcam.game.moves import Amend, End, GiveTurn, Hit, Join, Leave, Pause, Rename, Resume, Skip
from zonkcam.referee.calls import Button

__all__ = [
    "Amend", "Button", "Command", "Correct", "CorrectDie", "Delete", "End", "GiveTurn", "Hints", "Hit", "Join",
    "Leave", "NewGame", "Pause", "Press", "Redo", "Rename", "Reply", "Resume", "ResumeGame", "Say", "Skip",
    "ThrowByHand",
]  # fmt: skip


@dataclass(frozen=True)
class NewGame:
    """A game in progress stays in the log, unfinished."""

    names: tuple[str, ...]
    rules: Rules


@dataclass(frozen=True)
class ResumeGame:
    game: int | None = None  # None for the newest unfinished one


@dataclass(frozen=True)
class Delete:
    """Remove a game for good, with its pictures and reports."""

    game: int | None  # None for every game


@dataclass(frozen=True)
class Hints:
    """Switch the coach's hints. Each game starts with them off."""

    on: bool


@dataclass(frozen=True)
class Press:
    """BANK, ZONK or UNDO. While a question is open, the answer to it."""

    button: Button


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class ThrowByHand:
    """While a question about the dice is open, the answer to it."""

    faces: Faces
    off: int = 0  # how many more left the tray


@dataclass(frozen=True)
class Correct:
    """The throw on show was really this."""

    faces: Faces
    off: int = 0


@dataclass(frozen=True)
class CorrectDie:
    die: int  # an index into `View.dice`
    face: int  # 0 for off the tray


@dataclass(frozen=True)
class Say:
    text: str  # empty to wipe it
    turn: int | None = None  # None for the latest bust


PlainMove = (
    moves.Hit
    | moves.Skip
    | moves.GiveTurn
    | moves.Pause
    | moves.Resume
    | moves.Join
    | moves.Rename
    | moves.Leave
    | moves.End
    | moves.Amend
)
GameCommand = Press | Redo | ThrowByHand | Correct | CorrectDie | Say | PlainMove
Command = NewGame | ResumeGame | Delete | Hints | GameCommand


@dataclass(frozen=True)
class Reply:
    ok: bool
    text: str  # what was announced, or why not
