import pytest

from zonkcam.game import FARKLE, throw
from zonkcam.referee import Play, Refuse, Retract, State, Topic, Void

ZONKED = [("zonk", 0)]


def test_a_die_that_rolls_to_rest_outside_is_a_zonk(table):
    table.throw(1, 1, 1, outside=(2, 6))
    assert table.sheet == ZONKED
    assert [die.inside for die in table.calls[-1].dice].count(False) == 2


def test_a_die_seen_leaving_is_a_zonk(table):
    table.throw(1, 1, 1, 2, escaped=1)
    table.wait(1.1)
    assert table.sheet == ZONKED


def test_a_die_that_bounces_back_in_counts(table):
    table.throw(1, 1, 1, 2, escaped=1)
    table.throw(5)
    assert (table.sheet, table.game.at_stake) == ([], 550)


def test_all_the_dice_inside_are_a_throw_whatever_moves_outside(table):
    table.throw(1, 1, 1, 2, 3, outside=(4,), escaped=1)
    assert table.game.at_stake == 500


@pytest.fixture
def short(table):
    """Four of five dice have come, and nothing was seen of the other."""
    table.throw(1, 1, 1, 2)
    assert table.status.state is State.MISSING
    table.wait(30)
    return table


def test_a_die_that_is_merely_absent_is_asked_about_and_never_a_zonk_by_time(short):
    short.carry_out(short.referee.finish(short.game))
    assert (short.status.question.text[:23], short.sheet) == ("4 of 5 dice came. ZonK?", [])


def test_the_zonk_button_settles_it(short):
    short.press("zonk")
    assert short.sheet == ZONKED


def test_the_next_players_throw_settles_it(short):
    short.pick_up()
    short.throw(5, 2, 3, 3, 6)
    assert (short.sheet, short.game.at_stake) == (ZONKED, 50)


def test_throwing_on_shows_that_it_was_only_hidden(short):
    short.pick_up(2)
    short.throw(5, 3)
    assert (short.sheet, short.game.at_stake) == ([], 550)


def test_a_missing_die_may_be_under_the_throwers_hand(table):
    table.throw(1, 1, 1, 2, hand=True)
    table.wait(4)
    table.add(5, arrival="uncovered")
    table.still()
    assert (table.sheet, table.game.at_stake) == ([], 550)


def test_a_smaller_keep_in_view_shows_that_a_die_is_missing(table):
    table.throw(1, 1, 2, 3, 6)
    table.pick_up(1, 2, 3, 6)
    table.throw(5, 2, 3)
    table.wait(3.1)
    assert (table.topics, len(table.throws)) == ([Topic.MISSING], 1)


def test_a_die_left_lying_is_no_zonk(table):
    table.throw(2, 3, 4, 6, 6)
    table.pick_up(2, 3, 4, 6)
    table.throw(1, 1, 2, 3)
    table.wait(4)
    assert (table.sheet, table.topics) == ([("bust", 0)], [Topic.MISSING])


def test_a_late_die_that_goes_off_turns_the_throw_into_a_zonk(table):
    table.throw(1, 1, 2, 3, 6)
    table.pick_up()
    table.throw(5, 2, 3)
    table.throw(outside=(4,))
    table.wait(2.1)
    assert (table.sheet, len(table.made(Retract))) == (ZONKED, 1)


def test_the_next_players_zonk_follows_a_forgotten_bank(table):
    table.throw(1, 1, 2, 3, 6)
    table.pick_up()
    table.throw(5, 2, 3, outside=(4, 4))
    assert table.sheet == [("bank", 200), *ZONKED]


@pytest.mark.parametrize("cleared", [True, False])
def test_strays_tossed_back_are_no_throw(table, cleared):
    table.throw(1, 2, outside=(3, 4, 4))
    table.pick_up(*([] if cleared else [3, 4, 4]))
    table.throw(1, 1, 5)
    table.wait(5)
    assert (len(table.made(Play)), table.topics) == (1, [])


def test_a_kept_die_tossed_aside_is_no_zonk_while_the_other_still_lies(table):
    table.throw(1, 1, 1, 2, 3)
    table.pick_up()
    table.throw(1, 3)
    table.reach()
    table.take(1)
    table.throw(outside=(6,))
    table.wait(5)
    assert (table.sheet, table.game.at_stake) == ([], 600)


def test_in_farkle_a_die_off_the_tray_is_thrown_again(table_for):
    table = table_for(FARKLE)
    table.throw(1, 1, 1, 2, 3, outside=(4,))
    table.wait(2.1)
    assert isinstance(table.calls[-1], Void)
    table.pick_up()
    table.throw(1, 2, 2, 3, 3, 4)
    assert (table.sheet, table.game.at_stake) == ([], 100)


def test_zonk_after_a_bust_turns_it_into_a_zonk(table):
    table.throw(2, 3, 4, 6, 6)
    table.press("zonk")
    assert table.sheet == ZONKED


def test_zonk_pressed_for_one_already_called_does_nothing(table):
    table.throw(1, 1, 1, 2, outside=(3,))
    table.wait(1)
    assert isinstance(table.press("zonk")[0], Refuse)
    assert table.sheet == ZONKED


def test_zonk_pressed_while_the_dice_roll_is_for_that_throw(table):
    table.throw(2, 3, 4, 6, 6)
    table.pick_up()
    table.see("rolling")
    table.press("zonk")
    table.throw(1, 1, 1, 2)
    table.wait(5)
    assert table.sheet == [("bust", 0), *ZONKED]


@pytest.mark.parametrize(("answer", "sheet"), [("bank", ZONKED), ("undo", []), ("zonk", [])])
def test_a_player_who_has_not_thrown_is_zonked_only_on_confirming(table, answer, sheet):
    table.press("zonk")
    assert (table.topics, table.sheet) == ([Topic.ZONK], [])
    table.press(answer)
    assert table.sheet == sheet


def test_a_rethrow_that_comes_a_die_at_a_time_is_not_taken_for_strays(table_for):
    table = table_for(FARKLE)
    table.throw(1, 1, 1, 1, 3, 4)
    table.pick_up(3, 4)
    table.throw(outside=(2, 6))
    table.pick_up(2, 6)
    table.throw(6)
    table.throw(1)
    assert table.throws[-1] == (1, 6)


def test_all_the_dice_due_with_one_off_are_a_zonk_whatever_else_lies_there(table):
    table.throw(2, 3, 4, 6, 6)
    table.pick_up(2, 3, 4, 6)
    table.throw(1, 1, 2, 3, outside=(4,))
    assert table.sheet == [("bust", 0), *ZONKED]


def test_strays_do_not_make_a_throw_with_a_die_that_they_knock(table_for):
    table = table_for(FARKLE)
    table.throw(1, 1, 5, 2, 3, 4)
    table.pick_up(2, 3, 4)
    table.throw(6, escaped=2)
    table.wait(4)
    table.change(6, "rolled", x=5.0)
    table.throw(5, 3)
    table.wait(4)
    assert len(table.throws) == 1


def test_strays_that_happen_to_fit_a_keep_are_no_throw_while_the_rest_of_theirs_lies(table_for):
    table = table_for(FARKLE)
    table.throw(1, 1, 1, 5, 3, 4)
    table.pick_up(5, 3, 4)
    table.throw(6, escaped=2)
    table.wait(4)
    table.throw(5, 3)
    table.wait(4)
    assert len(table.throws) == 1


def test_two_strays_that_knock_three_dice_are_no_throw(table):
    table.throw(1, 2, 3, 4, 6)
    table.press("zonk")
    table.pick_up(4, 6)
    for face in (1, 2, 3):
        table.change(face, "rolled", y=5.0)
    table.throw(5, 5)
    table.wait(4)
    assert (table.sheet, table.throws) == (ZONKED, [])


def test_a_kept_die_taken_for_a_doubtful_thing_nearby_is_still_seen_kept(table):
    table.add(-1, arrival="unknown", inside=False)
    table.still()
    table.throw(5, 5, 2, 3, 4)
    table.reach()
    table.lying = table.lying[:1]
    table.change(1, "carried", to=5, sure=True)
    table.add(5, arrival="carried", inside=False)
    table.still()
    table.throw(1, 2, 4)
    assert table.game.at_stake == 200


def test_a_kept_die_of_a_throw_by_hand_and_a_dropped_one_are_not_half_a_throw(table):
    table.move(throw(table.game, (1, 3, 4, 6, 6)))
    table.add(1, 3, 4, 6, 6, arrival="unknown")
    table.still()
    table.pick_up()
    table.add(1, arrival="carried")
    table.throw(5)
    table.wait(4)
    assert table.sheet == []


def test_strays_and_a_die_that_they_knock_are_not_half_the_next_players_throw(table):
    table.throw(1, 2, 2, 3, 5)
    table.pick_up()
    table.throw(5)
    table.press("zonk")
    table.wait(4)
    table.change(5, "rolled", x=5.0)
    table.throw(4, 4)
    table.pick_up()
    table.wait(4)
    assert table.sheet == ZONKED


def test_a_kept_die_that_seemed_to_roll_as_it_was_set_aside_does_not_make_the_keep_look_smaller(table):
    table.throw(1, 5, 2, 4, 6)
    table.reach()
    table.take(1), table.take(5)
    table.add(5, arrival="carried", inside=False)
    table.throw(outside=(1,))
    table.pick_up(2, 4, 6)
    table.throw(4, 4, 4)
    table.wait(4)
    assert (table.sheet, table.game.at_stake) == ([], 550)


def test_a_die_that_was_seen_to_leave_and_also_lies_outside_counts_once(table):
    table.throw(2, 2, 2, 4, 6)
    table.pick_up(4, 6)
    table.throw(outside=(5, 2), escaped=1)
    assert table.sheet == ZONKED


def test_two_dice_that_fly_out_as_one_are_asked_about_and_not_passed_over(table):
    table.throw(2, 2, 2, 4, 6)
    table.pick_up(4, 6)
    table.throw(escaped=1)
    table.pick_up()
    assert (table.topics, table.sheet) == ([Topic.MISSING], [])
    table.throw(5, 2, 3, 4, 4)
    assert (table.sheet, table.game.at_stake) == (ZONKED, 50)


def test_a_die_that_stops_on_the_rim_unseen_is_not_one_of_the_last_turn_set_aside(table):
    table.throw(2, 3, 4, 4, 6)
    table.pick_up(2, 3, 4, 4, 6)
    table.reach()
    table.add(6, arrival="carried", inside=False)
    table.throw(1, 1, 2, outside=(4,))
    table.wait(4)
    assert table.sheet == [("bust", 0), *ZONKED]


def test_more_dice_than_left_the_tray_are_not_its_strays(table):
    table.throw(1, 2, 3, 4, outside=(6,))
    table.pick_up()
    table.throw(1, 3, 5)
    table.wait(3)
    table.pick_up()
    table.throw(1, 3, 3, 3, 4)
    table.press("bank")
    assert table.sheet == [("zonk", 0), ("zonk", 0), ("bank", 400)]


def test_a_die_that_is_merely_absent_is_asked_about_where_it_would_only_be_thrown_again(table_for):
    table = table_for(FARKLE)
    table.throw(6, 6, 6, 2, 3, 3)
    table.pick_up()
    table.throw(5, 5)
    table.wait(1)
    table.press("bank")
    assert (table.sheet, table.topics) == ([], [Topic.MISSING])


def test_a_fleck_that_leaves_a_second_after_the_dice_stopped_is_no_die_of_theirs(table):
    table.throw(1, 1, 2, 3, 6)
    table.pick_up()
    table.throw(5, 2, 3)
    table.wait(1.5)
    table.still(escaped=1, escape_cost=0.0)
    table.wait(3)
    assert (table.game.at_stake, table.topics) == (250, [])
