"""Scripts of whole games."""

from dataclasses import replace
from random import Random

from zonkcam.game import ZONK, Rules, new_game
from zonkcam.sim.director import direct
from zonkcam.sim.habits import Habit, Mishap, Party, Person
from zonkcam.sim.plot import random_plot, typed_plot
from zonkcam.sim.script import Script

DEMO_RULES = replace(ZONK, target=1000)
DEMO_PARTY = Party((Person("Ada", (Habit.ASIDE,)), Person("Ben", (Habit.CORNER,))))
# A keep that only the count shows, a bust, a ZonK, hot dice, and a bank that takes the bong and the game.
DEMO_GAME = """
1 1 2 4 6
5 3 4
bank
5 2 2 3 6
2 3 4 6
4 4 4 2 off
1 2 3 4 5
3 3 3 2 6
bank
"""


def random_script(party: Party, rules: Rules, seed: int) -> Script:
    """A whole game by these people. The same seed gives the same game."""
    game = new_game(rules, [person.name for person in party.people])
    return direct(game, random_plot(game, party, Random(f"plot {seed}")), party, seed)


def typed_script(text: str, party: Party, rules: Rules = ZONK, seed: int = 0) -> Script:
    """The game that `text` gives in the keyboard's syntax."""
    game = new_game(rules, [person.name for person in party.people])
    return direct(game, typed_plot(game, text), party, seed)


def demo_script(seed: int = 0) -> Script:
    return typed_script(DEMO_GAME, replace(DEMO_PARTY, mishaps=frozenset({Mishap.OUTSIDE})), DEMO_RULES, seed)
