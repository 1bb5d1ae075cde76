"""Simulated players piggyback, and the camera's pipeline follows them."""

from dataclasses import replace
from itertools import pairwise

import pytest

from benchmarks.games.playing import Playthrough, filmed
from benchmarks.games.scenes import scenes
from zonkcam.game import ZONK
from zonkcam.sim.games import random_script, typed_script
from zonkcam.sim.habits import KEEPING, Habit, Mishap, Party, Person

RULES = replace(ZONK, piggyback=True)
# A piggyback, one on top of it that is lost, one that is declined, and one that leads to hot dice.
GAME = "1 1 2 4 6 / bank / 5 2 3 / bank / 2 4 / 3 3 3 2 6 / bank / 1 5 2 4 6 / bank / 4 4 4 / 5 2 2 3 6 / bank"
TURNS = [(200, None), (250, 200), (0, 250), (300, None), (150, None), (600, 150)]


def script_for(first, second):
    party = Party((Person("Ann", (first,)), Person("Rick", (second,))))
    return typed_script(GAME.replace(" / ", "\n"), party, RULES)


def turns(game):
    return [(turn.points, turn.piggyback and turn.piggyback.points) for turn in game.turns]


def test_a_rendered_game_is_refereed_rightly():
    script = script_for(Habit.ASIDE, Habit.CORNER)
    table = Playthrough(script)
    result = table.play(filmed(script))
    assert (turns(table.game), result.questions, result.false_calls) == (TURNS, [], 0)


TURNED_OVER = pytest.mark.xfail(reason="a kept die that rolls to another face can be counted into the next throw")


@pytest.mark.parametrize("habit", [pytest.param(each, marks=[TURNED_OVER] * (each is Habit.FLICK)) for each in KEEPING])
def test_however_the_banked_dice_are_set_aside(habit):
    script = script_for(habit, habit)
    table = Playthrough(script)
    table.play(scenes(script))
    assert turns(table.game) == TURNS


def test_random_players_both_take_and_decline_it_through_every_mishap():
    party = Party((Person("A", KEEPING), Person("B", KEEPING)), mishaps=frozenset(Mishap))
    played = random_script(party, replace(RULES, target=5000), seed=0).outcome.turns
    assert {bool(turn.piggyback) for before, turn in pairwise(played) if before.points} == {True, False}
