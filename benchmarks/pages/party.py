"""Simulated players who enter their throws by hand, and a log of their games."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.copies import fill_with_copies
from zonkcam import game
from zonkcam.game import ZONK, Game, Outcome, Rules
from zonkcam.table import Button, Command, Table, commands

NAMES = ("Mega", "MamaB", "Greenman", "Rick")
SAYINGS = ("Awww nutz!", "PoopSticks", "Not again", "Who bumped it?", "Rigged", "Oh, biscuits")
EVENING = 1_790_020_000  # seconds since 1970


def next_move(state: Game, rng: Random) -> Command:
    if game.can_bank(state) and state.at_stake >= rng.choice((200, 300, 350, 500)):
        return commands.Press(Button.BANK)
    faces = tuple(rng.randint(1, 6) for _ in range(state.due[0]))
    if state.rules.off_tray == "zonk" and rng.random() < 0.03:
        return commands.ThrowByHand(faces[1:], off=1)
    return commands.ThrowByHand(faces)


def play(table: Table, rng: Random, rules: Rules = ZONK, until: Callable[[Game], bool] = lambda _: False) -> None:
    """A new game, to its end or `until`."""
    table.do(commands.NewGame(NAMES, rules))
    while (state := table.view.game) and not (state.over or until(state)):
        table.do(next_move(state, rng))
        after = table.view.game or state
        if len(after.turns) > len(state.turns) and after.turns[-1].outcome is Outcome.BUST and rng.random() < 0.6:
            table.do(commands.Say(rng.choice(SAYINGS)))
        if after.hit_available and rng.random() < 0.03:
            table.do(commands.Hit(rng.randrange(len(NAMES))))


def evening_clock() -> Callable[[], float]:
    """Eight seconds a move."""
    return count(EVENING, 8).__next__


def stock(home: Path, games: int, distinct: int = 5) -> None:
    """Whole games to 10,000. Only a few are played; the rest are copies of their rows."""
    with Table(home, wall_clock=evening_clock()) as table:
        for seed in range(distinct):
            play(table, Random(seed))
    fill_with_copies(home, games, distinct)
