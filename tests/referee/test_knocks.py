from dataclasses import replace

import pytest

from zonkcam.referee import Refuse, Topic
from zonkcam.scene import Arrival, Origin


def knock(table, kept, to, *faces, rivals=1):
    """The throw knocks the kept die, which the camera can hardly tell from the first `rivals` of the thrown ones."""
    table.see("rolling")
    table.wait(0.6)
    table.change(kept, "rolled", to=to)
    table.add(*faces)
    knocked, *others = (die.id for die in table.lying[-len(faces) - 1 :][: rivals + 1])
    links = []

    def weigh(die):
        if die.id == knocked:
            links.extend(each for each in die.evidence.origins if each.was and each.arrival is Arrival.ROLLED)
        elif die.id in others:
            link = Origin(Arrival.ROLLED, links[0].cost + 0.5 + 0.1 * others.index(die.id), links[0].was)
            return replace(die, evidence=replace(die.evidence, origins=(*die.evidence.origins, link)))
        return die

    table.still(weigh=weigh)
    table.wait(1)


@pytest.fixture
def kept(table):
    table.throw(1, 2, 3, 4, 6)
    table.pick_up(2, 3, 4, 6)
    return table


@pytest.fixture
def mixed(kept):
    """The throw was 2 3 4 6, a bust, or else 5 3 4 6."""
    knock(kept, 1, 5, 2, 3, 4, 6)
    assert (kept.topics, kept.sheet) == ([Topic.KNOCKED], [])
    return kept


def test_nobody_is_asked_when_both_readings_score_alike(kept):
    knock(kept, 1, 6, 2, 3, 4, 5)
    assert (kept.topics, kept.game.at_stake) == ([], 150)


def test_bank_takes_the_reading_on_show(mixed):
    mixed.press("bank")
    assert mixed.sheet == [("bust", 0)]


def test_zonk_goes_round_the_readings(kept):
    knock(kept, 1, 5, 2, 1, 4, 6, rivals=2)
    shown = []
    for _ in range(4):
        shown.append(sorted(die.face for die in kept.status.question.dice))
        kept.press("zonk")
    assert shown == [[1, 2, 4, 6], [1, 4, 5, 6], [2, 4, 5, 6], [1, 2, 4, 6]]


@pytest.mark.parametrize(
    "answer",
    [lambda table: (table.press("zonk"), table.press("bank")), lambda table: table.correct(6, 5, 4, 3), lambda _: None],
    ids=["buttons", "keyboard", "throwing on"],
)
def test_the_other_reading_makes_the_other_die_the_kept_one(mixed, answer):
    answer(mixed)
    mixed.pick_up(3, 4, 6)
    mixed.change(2, "rolled", y=5.0)
    mixed.throw(1, 4, 6)
    assert (mixed.throws[1:], mixed.game.at_stake) == ([(3, 4, 5, 6), (1, 4, 6)], 250)


def test_the_next_players_throw_takes_the_reading_on_show(mixed):
    mixed.pick_up()
    mixed.throw(5, 2, 3, 3, 6)
    assert (mixed.sheet, mixed.game.at_stake) == ([("bust", 0)], 50)


def test_the_question_outlasts_another_look_at_the_same_dice(mixed):
    mixed.still()
    mixed.wait(3)
    assert (mixed.status.question.topic, mixed.sheet) == (Topic.KNOCKED, [])


def test_a_late_die_may_be_the_one_that_knocks(kept):
    kept.throw(3, 4, 6)
    knock(kept, 1, 5, 2)
    assert (kept.topics, kept.sheet) == ([Topic.KNOCKED], [])


def test_all_the_dice_beside_a_kept_one_are_one_too_many_to_bank_unasked(kept):
    kept.throw(1, 2, 2, 3, 5)
    kept.wait(1)
    assert (kept.topics, kept.sheet) == ([Topic.FORGOT], [])


def test_a_bank_that_was_pressed_before_doubtful_dice_stopped_does_not_settle_them(kept):
    kept.see("rolling")
    kept.wait(0.3)
    kept.press("bank")
    kept.wait(0.3)
    kept.add(-5, 3, 4, 6)
    kept.still()
    assert kept.sheet == []
    assert "still rolling" in kept.made(Refuse)[-1].reason


def test_a_die_whose_place_never_showed_bare_is_not_one_of_the_last_throw_knocked(kept):
    def weigh(die):
        if die.face != 2:
            return die
        origins = (*die.evidence.origins, Origin(Arrival.ROLLED, -1.0, 2))
        return replace(die, evidence=replace(die.evidence, after=0.0, origins=origins))

    kept.throw(5, 2, 3, 3, weigh=weigh)
    assert (kept.throws[-1], kept.topics) == ((2, 3, 3, 5), [])
