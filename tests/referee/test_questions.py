from dataclasses import replace

import pytest

from zonkcam.game.moves import Rename, Skip
from zonkcam.referee import Play, Refuse, Retract, State, Topic, Void


@pytest.fixture
def doubtful(table):
    table.throw(1, 2, 3, 3, -6)
    table.wait(1)
    return table


def test_a_doubtful_die_is_asked_about_and_shown(doubtful):
    question = doubtful.status.question
    assert (doubtful.status.state, doubtful.throws) == (State.CHECK, [])
    assert [die.face for die in question.dice if die.id in question.doubted] == [6]


def test_a_die_that_reads_better_in_a_moment_needs_no_question(table):
    table.throw(1, 2, 3, 3, -6)
    table.wait(0.3)
    table.change(6, "unmoved", to=5, sure=True)
    table.still()
    assert (table.topics, table.game.at_stake) == ([], 150)


@pytest.mark.parametrize("new_id", [{}, {"id": 99}])
def test_it_is_read_again_once_slid_clear(doubtful, new_id):
    doubtful.reach()
    doubtful.change(6, "carried", to=5, sure=True, x=20.0, **new_id)
    doubtful.still()
    assert doubtful.game.at_stake == 150


def test_a_cocked_die_thrown_again_completes_the_throw(doubtful):
    doubtful.pick_up(6)
    doubtful.throw(3)
    assert (doubtful.throws, doubtful.topics) == ([(1, 2, 3, 3, 3)], [Topic.FACE])


def test_a_cocked_die_thrown_again_can_be_a_zonk(doubtful):
    doubtful.pick_up(6)
    doubtful.throw(outside=(3,))
    doubtful.wait(1)
    assert doubtful.sheet == [("zonk", 0)]


def test_a_stacked_die_hides_another_and_is_no_zonk(table):
    table.throw(1, 2, 3, -6)
    table.wait(4)
    table.reach()
    table.take(6)
    table.add(3, arrival="uncovered")
    table.still()
    table.throw(5)
    assert table.throws == [(1, 2, 3, 3, 5)]


def test_the_buttons_choose_its_face(doubtful):
    doubtful.press("zonk")
    assert doubtful.status.question.yes == "It is a 1"
    doubtful.press("bank")
    assert doubtful.game.at_stake == 200


def test_undo_drops_the_throw(doubtful):
    assert isinstance(doubtful.press("undo")[0], Void)
    assert doubtful.status.state is State.WAITING


def test_typed_faces_answer_it(doubtful):
    doubtful.correct(1, 2, 3, 3, 3)
    assert doubtful.game.at_stake == 400


def test_playing_on_takes_the_likeliest_face(doubtful):
    doubtful.pick_up()
    doubtful.throw(5, 2, 3, 6)
    assert doubtful.game.at_stake == 150


def test_a_correction_replaces_the_throw(table):
    table.throw(2, 3, 4, 6, 6)
    calls = table.correct(2, 3, 4, 6, 1)
    assert [type(call) for call in calls] == [Retract, Play]
    assert (table.sheet, table.game.at_stake) == ([], 100)


def test_a_correction_can_put_a_die_off_the_tray(table):
    table.throw(1, 3, 4, 6, 6)
    table.correct(1, 3, 4, 6, None)
    assert table.sheet == [("zonk", 0)]


def test_a_correction_can_take_back_a_zonk(table):
    table.throw(1, 3, 4, 6)
    table.wait(4)
    table.correct(1, 3, 4, 6, 5)
    assert (table.sheet, table.game.at_stake) == ([], 150)


@pytest.mark.parametrize("faces", [(1, 2, 3), (1, 2, 3, 4, 7), (), (1,) * 6])
def test_a_correction_passes_the_same_checks_as_a_throw(table, faces):
    table.throw(1, 3, 4, 6, 6)
    assert [type(call) for call in table.correct(*faces)] == [Refuse]
    assert table.game.at_stake == 100


def test_a_cup_asks_before_an_automatic_bank(table):
    table.uncover(1, 2, 3, 3, 6)
    table.pick_up()
    table.uncover(5, 2, 3, 4, 4)
    assert (table.topics, table.sheet) == ([Topic.FORGOT], [])
    table.press("bank")
    assert (table.sheet, table.game.at_stake) == ([("bank", 100)], 50)


@pytest.fixture
def handed_on(table):
    """A table where dice are rolled, and five have just appeared from under a hand."""
    for _ in range(2):
        table.throw(2, 3, 4, 6, 6)
        table.pick_up()
    table.uncover(1, 2, 3, 3, 6)
    assert table.topics == [Topic.THROW]
    return table


def test_dice_that_were_only_put_down_are_forgotten_at_the_real_throw(handed_on):
    handed_on.pick_up()
    handed_on.throw(5, 2, 3, 3, 6)
    assert (len(handed_on.sheet), handed_on.game.at_stake) == (2, 50)


def test_throwing_on_from_them_shows_that_they_were_a_throw(handed_on):
    handed_on.pick_up()
    handed_on.uncover(5, 2, 3, 6)
    assert handed_on.game.at_stake == 150


def test_once_a_cup_is_known_it_is_not_asked_about(handed_on):
    handed_on.press("bank")
    handed_on.press("bank")
    handed_on.pick_up()
    handed_on.uncover(5, 2, 2, 4, 4)
    assert (handed_on.game.at_stake, len(handed_on.topics)) == (50, 1)


def test_a_short_count_with_something_unread_is_asked_about_and_not_zonked(table):
    table.still()
    table.throw(1, 1, 1, 2, sure=False)
    table.wait(6)
    assert (table.topics, table.sheet) == ([Topic.MISSING], [])
    table.reach()
    table.add(5, arrival="carried")
    table.still()
    assert table.game.at_stake == 550


def test_bank_while_a_die_is_missing_stops_the_countdown(table):
    table.throw(1, 1, 2, 3, 6)
    table.pick_up(1, 2, 3, 6)
    table.throw(5, 2, 3)
    table.press("bank")
    table.wait(6)
    assert table.status.question.yes == "Count 2 3 5"
    table.press("bank")
    assert table.game.at_stake == 250


def test_a_die_that_reads_better_as_the_others_are_picked_up_needs_no_question(table):
    table.throw(1, 2, 3, 3, -6)
    table.take(1)
    table.change(6, "unmoved", sure=True)
    table.still(hand=True)
    table.wait(2)
    assert (table.topics, table.game.at_stake) == ([], 100)


@pytest.fixture
def mended(table):
    """The 1 was cocked, but was read. Its player has thrown it again."""
    table.throw(1, 4, 4, 2, 6)
    table.pick_up(1)
    table.throw(4)
    table.wait(1)
    assert (table.topics, table.game.at_stake) == ([Topic.AGAIN], 100)
    return table


@pytest.mark.parametrize(
    ("answer", "at_stake"),
    [
        (lambda table: table.press("bank"), 400),
        (lambda table: table.press("undo"), 100),
        (lambda table: table.correct(5, 4, 4, 2, 6), 50),
        (lambda table: (table.pick_up(), table.throw(5, 3)), 450),
    ],
)
def test_a_die_thrown_again_while_the_rest_lie_may_have_been_cocked(mended, answer, at_stake):
    answer(mended)
    assert (mended.game.at_stake, mended.sheet, mended.status.question) == (at_stake, [], None)


def test_a_cocked_die_thrown_again_can_take_back_a_bust(table):
    table.throw(2, 3, 4, 6, 6)
    table.pick_up(2)
    table.throw(1)
    table.wait(1)
    table.press("bank")
    assert (table.sheet, table.game.at_stake) == ([], 100)


@pytest.mark.parametrize("new_id", [{}, {"id": 99}])
def test_a_die_that_turns_up_under_another_stops_the_countdown(table, new_id):
    table.throw(1, 2, 3, 6)
    table.reach()
    table.change(6, "carried", to=3, **new_id)
    table.still()
    table.wait(2)
    table.throw(5)
    assert (table.sheet, table.throws) == ([], [(1, 2, 3, 3, 5)])


@pytest.mark.parametrize(("move", "throws"), [(Rename(player=1, name="Cy"), [(1, 2, 3, 3, 6)]), (Skip(), [])])
def test_a_question_outlasts_a_move_from_a_phone_unless_that_ends_the_turn(doubtful, move, throws):
    doubtful.move(move)
    assert (doubtful.status.state is State.CHECK) == bool(throws)
    doubtful.press("bank")
    assert doubtful.throws == throws


def test_the_die_that_turns_up_under_another_may_show_the_same_face(table):
    table.throw(1, 2, 3, 6)
    table.reach()
    table.change(6, "carried")
    table.still()
    table.wait(2)
    table.throw(5)
    assert (table.sheet, table.throws) == ([], [(1, 2, 3, 5, 6)])


def test_typing_in_a_missing_die_leaves_the_keep_that_was_seen(table):
    table.throw(1, 5, 2, 3, 6)
    table.pick_up(1, 2, 3, 6)
    table.throw(1, 3, 4)
    table.correct(1, 3, 3, 4)
    assert table.game.at_stake == 150


def test_a_stacked_die_is_found_out_though_the_count_fitted_another_keep(table):
    table.throw(1, 1, 2, 3, 6)
    table.pick_up()
    table.throw(2, 3, 6)
    table.reach()
    table.change(6, "carried", to=4)
    table.still()
    table.wait(3)
    table.throw(5)
    table.wait(1)
    table.press("bank")
    assert (table.sheet, table.throws[1:], table.game.at_stake) == ([], [(2, 3, 4, 5)], 150)


def test_a_die_that_is_typed_in_as_it_stops_is_not_thrown_twice(table):
    table.throw(1, 3, 5, 5)
    table.see("rolling")
    table.correct(1, 1, 3, 5, 5)
    table.add(1)
    table.still()
    assert table.throws == [(1, 1, 3, 5, 5)]


def test_one_zonk_shows_that_this_table_rolls_by_hand(table):
    table.throw(1, 2, 3, 4, escaped=1)
    table.pick_up()
    table.uncover(1, 2, 3, 3, 6)
    assert table.topics == [Topic.THROW]


@pytest.mark.parametrize("picked_up", [(6,), (2, 2, 2, 5, 6)])
def test_the_last_die_counts_though_it_stops_under_the_hand_that_threw_it(table, picked_up):
    table.throw(2, 2, 2, 5, 6)
    table.pick_up(*picked_up)
    table.uncover(3, arrival="carried")
    assert (table.topics, table.sheet) == ([], [("bust", 0)])


def test_a_die_from_under_the_hand_is_no_zonk_for_looking_like_the_kept_one(table):
    table.throw(3, 3, 5, 6, 6)
    table.pick_up()
    table.throw(2, 2, 2, hand=True)
    table.wait(3)
    table.add(5, arrival="carried")
    table.still()
    assert (table.throws[-1], table.sheet) == ((2, 2, 2, 5), [])


def test_playing_on_shows_that_the_likeliest_face_was_wrong(table):
    table.throw(2, 3, 4, 4, -6)
    table.pick_up()
    table.throw(5, 2, 3, 6)
    assert (table.sheet, len(table.throws), table.status.question) == ([], 2, None)


def test_play_that_only_the_runner_up_explains_takes_a_call_back(table):
    def at_the_rim(die):
        return replace(die, evidence=replace(die.evidence, outside=-6.0)) if die.inside is False else die

    table.throw(1, 2, 3, 6, outside=(4,), weigh=at_the_rim)
    assert table.sheet == [("zonk", 0)]
    table.pick_up(2, 3, 6, 4)
    table.throw(5, 2, 3, 6)
    assert (table.sheet, table.game.at_stake, len(table.made(Retract))) == ([], 150, 1)


def test_a_call_says_why(table):
    table.throw(1, 1, 1, 2, escaped=1)
    table.wait(1)
    assert table.calls[-1].why[0].split(maxsplit=1) == ["0.0", "1 of 5 off the tray (how they came -4.0)"]


def test_a_question_is_not_put_again_as_one_of_its_dice_is_set_aside(table):
    for faces in ((1, 2, 3, 4, 6), (1, 2, 3, 4)):
        table.throw(*faces)
        table.pick_up()
    table.throw(1, 2, -6)
    table.wait(1)
    table.change(1, "carried", x=20.0)
    table.still()
    table.wait(2)
    assert table.topics == [Topic.FACE]
