import pytest

from zonkcam.game import throw
from zonkcam.referee import Topic


def knock(table, kept, to, *faces, rivals=1):
    """The throw knocks the kept die, which the camera cannot tell from the first `rivals` of the thrown ones."""
    table.see("rolling")
    table.change(kept, "rolled", to=to)
    knocked = table.lying[-1]
    table.add(*faces)
    table.still(mixed=tuple((knocked.id, die.id) for die in table.lying[-len(faces) :][:rivals]))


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


def test_a_kept_die_that_loses_its_id_beside_a_thrown_one_is_asked_about(kept):
    die = kept.take(1)
    kept.add(1, x=die.x + 30, y=die.y)
    kept.add(2, x=die.x - 10, y=die.y)
    kept.throw(3, 4, 6)
    assert (kept.topics, kept.sheet) == ([Topic.KNOCKED], [])


def test_all_the_dice_beside_a_kept_one_are_one_too_many_to_bank_unasked(kept):
    kept.throw(1, 2, 2, 3, 5)
    assert (kept.topics, kept.sheet) == ([Topic.FORGOT], [])


def test_the_dice_of_a_typed_throw_that_went_unseen_were_not_all_knocked(table):
    table.move(throw(table.game, (1, 2, 3, 5, 5)))
    table.add(1, 2, 3, 5, arrival="unknown")
    table.still()
    was, table.lying = table.lying, []
    for die in was:
        table.add(6, x=die.x + 60, y=die.y)
    table.throw(2)
    assert table.sheet == [("bank", 200)]


def test_the_die_that_is_left_lying_was_the_kept_one_after_all(kept):
    knock(kept, 1, 6, 2, 3, 4, 5)
    kept.pick_up(6, 3, 4)
    kept.throw(1, 4)
    kept.wait(4)
    assert kept.sheet == [("zonk", 0)]
