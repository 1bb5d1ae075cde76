"""The calls being made, the game as they will leave it, and the earlier ones that can still be taken back."""

from dataclasses import dataclass
from functools import reduce

from zonkcam.game import Game, Move, apply
from zonkcam.game.moves import Bank
from zonkcam.referee.calls import Ask, Call, Play, Question, Release, Retract
from zonkcam.referee.landing import Landing

REMEMBERED = 40


@dataclass(frozen=True)
class Entry:
    before: Game
    after: Game
    moves: tuple[Move, ...]
    landing: Landing | None
    t: float

    @property
    def automatic(self) -> bool:
        return isinstance(self.moves[0], Bank) and self.moves[0].auto


class Docket:
    game: Game

    def __init__(self) -> None:
        self.held = False
        self.t = self.asked_at = 0.0
        self._entries: list[Entry] = []
        self._calls: list[Call] = []
        self._expected: Game | None = None

    @property
    def latest(self) -> Entry | None:
        """The referee's newest call, if nothing has happened in the game since."""
        return self._entries[-1] if self._entries else None

    def follows(self, game: Game) -> bool:
        """Whether the game is as the referee left it."""
        return self._expected is game or self._expected == game

    def open(self, game: Game) -> bool:
        """Start from `game`, and say whether somebody else has changed it."""
        self.game = game
        if self.follows(game):
            return False
        self.release()
        while self._entries and self._entries[-1].after != game:
            self._entries.pop()
        return True

    def close(self) -> tuple[Call, ...]:
        calls, self._calls, self._expected = tuple(self._calls), [], self.game
        return calls

    def say(self, call: Call) -> None:
        self._calls.append(call)

    def ask(self, question: Question) -> None:
        self.asked_at = self.t
        self.say(Ask(question))

    def play(self, moves: tuple[Move, ...], t: float, landing: Landing | None = None, *, held: bool = False) -> None:
        self.release()
        before, self.game, self.held = self.game, reduce(apply, moves, self.game), held
        self._entries = [*self._entries[-REMEMBERED:], Entry(before, self.game, moves, landing, t)]
        self.say(Play(moves, landing.dice if landing else (), held, seen=landing is not None))

    def release(self) -> None:
        if self.held:
            self.held = False
            self.say(Release())

    def retract(self, *, undo: bool = False) -> None:
        self.held = False
        if self._entries:
            self.game = self._entries.pop().before
        self.say(Retract(undo))

    def calls_in_turn(self) -> int | None:
        """How many calls have to go to bring the turn back to its start, if they were all the referee's."""
        for count, entry in enumerate(reversed(self._entries), 1):
            if len(entry.before.turns) != len(self.game.turns):
                return count if entry.automatic else None
            if not entry.before.throws:
                return count
        return None

    def peek(self, back: int) -> Entry:
        return self._entries[-back]
