"""Cues that fit two stories, where only the way in which people play can choose."""

from dataclasses import replace

import pytest

from zonkcam.referee import Play, Topic


def with_evidence(die, **fields):
    return replace(die, evidence=replace(die.evidence, **fields))


def test_something_that_flies_off_while_the_dice_are_gathered_is_no_part_of_their_throw(table):
    table.throw(1, 3, 3, 3, 5)
    table.wait(1.6)
    table.take(1)
    table.still(hand=True)
    table.wait(0.7)
    table.still(hand=True)
    table.wait(0.4)
    for face in (3, 3, 5):
        table.take(face)
    table.still(hand=True, escaped=1, escape_cost=-6.5)
    table.wait(6)
    assert (table.topics, table.sheet, table.throws) == ([], [], [(1, 3, 3, 3, 5)])


def test_two_dice_that_come_together_unseen_in_flight_were_both_thrown(table):
    table.throw(1, 1, 5, 2, 6)
    table.pick_up(1, 1, 5, 2, 6)
    table.throw(1, 3, 4)
    table.pick_up(1, 3, 4)
    table.reach()
    table.add(1, 6, arrival="uncovered")
    table.still(weigh=lambda die: with_evidence(die, after=table.t - 0.2))
    table.wait(3)
    assert (table.topics, table.throws[-1]) == ([], (1, 6))


def test_print_that_is_read_long_after_it_showed_is_not_one_die_too_many(table):
    table.wait(1)
    showed = table.t
    table.wait(1)
    table.throw(1, 5, 2, 3, 3)
    table.press("bank")
    table.add(4, arrival="unknown")
    table.still(weigh=lambda die: with_evidence(die, after=showed, since=showed) if die.face == 4 else die)
    table.pick_up(1, 5, 2, 3, 3)
    table.throw(1, 2, 3, 3, 6)
    assert "dice lying" not in table.made(Play)[-1].why[0]


@pytest.mark.parametrize("spare_goes_first", [True, False])
def test_a_kept_die_is_not_taken_for_a_spare_that_went_with_the_same_face(table, spare_goes_first):
    table.still()
    table.add(1, arrival="unknown")
    table.still()
    table.throw(1, 5, 5, 2, 6)
    table.reach()
    del table.lying[0 if spare_goes_first else 1]
    table.still()
    table.pick_up()
    for face in (1, 5, 5):
        table.uncover(face, arrival="carried")
    table.throw(1, 3)
    assert (table.topics, table.game.at_stake) == ([], 300)
    assert "dice lying" not in table.made(Play)[-1].why[0]


def test_the_last_two_dice_faintly_seen_to_leave_together_are_asked_about(table):
    table.throw(1, 1, 5, 2, 3)
    table.pick_up()
    table.throw(escaped=2, escape_cost=-1.5)
    table.wait(6)
    assert table.topics == [Topic.MISSING]


def as_if_brought_back(die):
    origins = tuple(replace(each, cost=each.cost + 2 * bool(each.was)) for each in die.evidence.origins)
    return replace(die, evidence=replace(die.evidence, origins=origins))


def test_dice_put_down_a_second_before_the_last_die_flies_are_the_keep(table):
    table.throw(1, 1, 5, 5, 6)
    table.pick_up()
    table.add(5, 5, arrival="carried")
    table.still()
    table.wait(2)
    table.add(1, 1, arrival="carried")
    table.still(weigh=as_if_brought_back)
    table.wait(1)
    table.throw(5)
    assert (table.throws[-1], table.topics) == ((5,), [])
