"""What happens in a game, before anyone handles a die: the throws, the keeps and the banks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from zonkcam.errors import UsageError
from zonkcam.game import Faces, Game, Move, apply, bank, can_bank, keep_before, throw
from zonkcam.game.moves import Bank, GiveTurn, Skip, Zonk
from zonkcam.sim.habits import WAYS_OFF, Habit, Mishap, Party


@dataclass(frozen=True)
class Cast:
    faces: Faces  # of the dice that stay in
    off: int = 0
    kept: Faces = ()  # from the throw before

    @property
    def count(self) -> int:
        return len(self.faces) + self.off


Act = Cast | Bank | Skip | GiveTurn


def move_for(game: Game, act: Act) -> Move | None:
    """None for a throw that has to be made again."""
    if not isinstance(act, Cast):
        return act
    if act.off:
        return Zonk() if game.rules.off_tray == "zonk" else None
    return throw(game, act.faces, act.kept or None)


def after(game: Game, act: Act) -> Game:
    move = move_for(game, act)
    return apply(game, move) if move else game


def typed_plot(game: Game, text: str) -> Iterator[Act]:
    """The throws and banks of a game in the keyboard's syntax. What the players say is left out."""
    for line in map(str.strip, text.lower().splitlines()):
        if not line or line.startswith(("say ", "hit ", "#")):
            continue
        act = bank(game) if line == "bank" else Skip() if line == "skip" else _typed_cast(game, line)
        game = after(game, act)
        yield act


def random_plot(game: Game, party: Party, rng: Random) -> Iterator[Act]:
    """A whole game, to its winner."""
    again: Cast | None = None
    while not game.over:
        act = _cast(again.count, again.kept, party, rng) if again else _decide(game, party, rng)
        again = act if isinstance(act, Cast) and move_for(game, act) is None else None
        game = after(game, act)
        yield act


def _typed_cast(game: Game, line: str) -> Cast:
    if not re.fullmatch(r"([1-6]|off|[ ,])+", line):
        raise UsageError(f'"{line}" cannot be filmed: give faces, "bank" or "skip"')
    faces, off = tuple(map(int, re.findall("[1-6]", line))), line.count("off")
    keep = keep_before(game, len(faces) + off)
    return Cast(faces, off, keep.dice if keep else ())


def _decide(game: Game, party: Party, rng: Random) -> Act:
    person, last = party.people[game.up], game.last
    if last is None:
        if len(game.players) > 1 and not game.final_round and rng.random() < 0.3:
            if party.suffers(Mishap.SKIP, rng):
                return Skip()
            if party.suffers(Mishap.OUT_OF_TURN, rng):
                return GiveTurn((game.up + 1) % len(game.players))
        return _cast(game.rules.dice, (), party, rng)
    enough = game.at_stake >= min(person.nerve, game.rules.target - game.player.total)
    if can_bank(game) and (enough or (game.due[0] <= 2 and rng.random() < 0.4)):
        return bank(game)
    keep = last.best if rng.random() < 0.6 else game.options[rng.choice(game.due)]
    # A keep that is out of sight can only be taken for the best of its size.
    if Habit.AWAY not in person.keeping and Mishap.WORSE in party.mishaps and rng.random() < 0.5:
        keep = rng.choice(last.keeps)
    assert keep
    return _cast(game.dice_after(keep), keep.dice, party, rng)


def _cast(count: int, kept: Faces, party: Party, rng: Random) -> Cast:
    wild = not party.mishaps.isdisjoint(WAYS_OFF) and rng.random() < party.rate / 2
    off = min(count, rng.choice((1, 1, 1, 2))) if wild else 0
    return Cast(tuple(rng.randint(1, 6) for _ in range(count - off)), off, kept)
