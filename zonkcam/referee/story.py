"""One account of what the players did since the last settled call, a throw at a time."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, reduce

from zonkcam.game import Faces, Game, Keep, Move, advance, score
from zonkcam.game.moves import Bank, Throw
from zonkcam.game.state import set_aside
from zonkcam.referee.groups import Group
from zonkcam.scene import Die

NO_GROUP = Group((), 0.0, 0.0)


class Happening(Enum):
    """What a story ends with."""

    SETTLED = auto()  # nothing since the point from which stories are told
    THROW = auto()
    OFF = auto()  # a throw with a die off the tray
    KEPT = auto()  # kept dice, dropped or flicked
    TOSS = auto()  # dice that make no throw
    MISSED = auto()  # a throw that was never seen


@dataclass(frozen=True, eq=False)
class Story:
    """The story of `parent`, and then one more thing. Its game is `before`, after `moves`."""

    before: Game
    t: float  # dice that came later are not yet accounted for
    parent: "Story | None" = None
    happening: Happening = Happening.SETTLED
    group: Group = NO_GROUP
    moves: tuple[Move, ...] = ()
    inside: tuple[Die, ...] = ()  # with the faces that this story gives them
    outside: tuple[Die, ...] = ()
    thrown: int = 0  # how many dice, seen or not
    terms: tuple[tuple[str, float], ...] = ()  # what speaks against this last thing, and how much
    keeps: Mapping[int, Keep | None] = field(default_factory=dict)  # the likeliest, for each number of dice thrown
    room: tuple[int, ...] = ()  # the numbers of dice that could have been thrown, with so many others in view

    # What the story has learned of the table.
    last_throw: Mapping[int, int] = field(default_factory=dict)  # the face of each of its placements
    last_throw_t: float = 0.0
    spares: frozenset[int] = frozenset()
    rolls: int = 0  # by how many recent throws those seen to roll outnumber those from under a cup
    strays: int = 0  # dice that left the tray at the last throw that was seen
    lost: bool = False  # a throw of this turn was never seen, so what is at stake is unknown

    @cached_property
    def game(self) -> Game:
        return reduce(advance, self.moves, self.before)

    @cached_property
    def cost(self) -> float:
        return (self.parent.cost if self.parent else 0.0) + sum(cost for _, cost in self.terms)

    @cached_property
    def chapters(self) -> tuple["Story", ...]:
        """This story as it stood after each thing in it."""
        return (*self.parent.chapters, self) if self.parent else ()

    @cached_property
    def calls(self) -> tuple["Story", ...]:
        """The chapters that change the game, or leave it unknown."""
        return tuple(one for one in self.chapters if one.moves or one.happening is Happening.MISSED)

    @cached_property
    def result(self) -> object:
        """What the last thing does to the score. Two readings that score alike have the same result."""
        kinds = tuple(type(move) for move in self.moves)
        if not self.moves or not isinstance(throw := self.moves[-1], Throw):
            return self.happening, kinds
        return kinds, throw.wins or (throw.points and (len(throw.faces), score(self.before.rules, throw.faces).keeps))

    @cached_property
    def at_hand(self) -> Counter[int]:
        """The faces of the last throw, and of the dice kept before it."""
        game = unbanked(self.game)
        return kept_earlier(game) + Counter(game.last.faces if game.last else ())

    @property
    def faces(self) -> Faces:
        return tuple(sorted(die.face for die in self.inside))

    @property
    def unseen(self) -> int:
        """How many of the dice thrown were never seen."""
        return self.thrown - len(self.group.members)

    @property
    def witnessed(self) -> bool:
        """Whether the camera saw enough for this to be called unasked. It did if it saw one die leave the tray."""
        if len(self.inside) < len(self.group.members):
            return any(one.flew for one in self.group.members)
        return bool(self.inside) and self.group.found is None and not self.unseen

    @property
    def ends_a_turn(self) -> bool:
        return len(self.game.turns) > len(self.before.turns)

    @property
    def banks(self) -> bool:
        """Whether it opens with the bank that the last player forgot."""
        return bool(self.moves) and isinstance(self.moves[0], Bank)

    def settled(self, game: Game, t: float | None = None) -> "Story":
        """Return the point from which later stories are told: this one's end, with the game as it now stands."""
        start = Story(replace(game, paused=False), self.t if t is None else max(t, self.t), group=self.group)
        learned = {name: getattr(self, name) for name in ("last_throw", "last_throw_t", "spares", "rolls", "strays")}
        return replace(start, **learned)


def kept_earlier(game: Game) -> Counter[int]:
    """Return the faces of the dice that were set aside before the last throw, and since any hot dice."""
    return Counter(set_aside(game.rules, game.throws, game.piggyback))


def unbanked(game: Game) -> Game:
    """Return the game with the last turn's throws still in play, if the next player may piggyback on them.

    The dice are then handled just as if that turn went on.
    """
    if game.on_offer is None:
        return game
    return replace(game, throws=game.turns[-1].throws, piggyback=game.turns[-1].piggyback)
