"""How each die came to lie where it does."""

import pytest

from zonkcam import costs
from zonkcam.scene import Arrival, Phase
from zonkcam.vision.reader.reading import Reading


def test_a_throw_is_covered_then_rolling_then_still_within_a_quarter_second(stage):
    stage.throw([1, 2, 3, 4, 6])
    stopped = stage.t
    stage.wait()
    assert [scene.phase for scene in stage.scenes] == [Phase.COVERED, Phase.ROLLING, Phase.STILL]
    assert stopped <= stage.stills[0].t <= stopped + 0.25
    assert stage.stills[0].sure and not stage.stills[0].hand
    assert stage.news() == [{"rolled": [1, 2, 3, 4, 6]}]


def test_dice_in_view_at_the_start_are_of_unknown_arrival(new_stage):
    stage = new_stage()
    stage.add(200, 100, 5)
    stage.wait()
    assert stage.news() == [{"unknown": [5]}]


def test_a_die_set_aside_is_carried_and_keeps_its_id(thrown):
    thrown.pick_up(one := thrown.dice[0])
    thrown.put_down(one, 50, 80)
    thrown.leave()
    assert [die.id for die in thrown.stills[-1].dice] == [1, 2, 3, 4, 5]
    assert thrown.news() == [{"carried outside": [1]}]


def test_it_keeps_its_id_though_the_hand_goes_straight_back_over_its_place(thrown):
    thrown.pick_up(one := thrown.dice[0])
    thrown.put_down(one, 50, 80)
    thrown.reach((175, 80))
    thrown.wait(1)
    thrown.leave()
    assert {die.id for scene in thrown.stills for die in scene.dice} == {1, 2, 3, 4, 5}
    assert thrown.news() == [{"carried outside": [1]}]


def test_a_nudge_is_no_throw(thrown):
    die = thrown.dice[3]
    thrown.reach((die.x - 10, die.y + 55))
    for _ in thrown.play(0.4):
        die.x += 4
        thrown.hand = (die.x - 10, die.y + 55)
    thrown.leave()
    assert Phase.ROLLING not in [scene.phase for scene in thrown.scenes]
    lying = thrown.stills[-1].dice
    assert (thrown.news()[-1]["carried"], max(die.id for die in lying)) == ([4], 5)


def test_dice_under_a_resting_hand_are_not_gone(thrown):
    thrown.reach((240, 95))
    thrown.wait(2)
    thrown.leave()
    assert all(len(scene.dice) == 5 for scene in thrown.stills) and not thrown.stills[-1].hand
    assert thrown.news() == []


def test_a_hand_that_stays_for_long_brings_no_new_dice_when_it_goes(thrown):
    thrown.reach((240, 95))
    thrown.wait(9)
    thrown.leave()
    assert [die.id for die in thrown.stills[-1].dice] == [1, 2, 3, 4, 5]
    assert all(set(news) == {"gone"} for news in thrown.news())


@pytest.mark.parametrize("turned", [40, 0])
def test_a_die_that_was_seen_to_go_and_is_thrown_to_the_same_spot_is_another(thrown, turned):
    thrown.pick_up(die := thrown.dice[1])
    thrown.reach((240, 250))
    (again,) = thrown.throw([2], [(die.x + 1, die.y)])
    again.angle += turned
    thrown.wait()
    assert max(die.id for die in thrown.stills[-1].dice) == 6


def test_a_late_die_gives_a_second_scene(thrown):
    die = thrown.add(240, 285, 5)
    for share in thrown.play(0.6):
        thrown.roll(die, (240, 285), (245, 170), share)
    thrown.wait()
    assert thrown.news() == [{"rolled": [5]}]


def test_a_spinning_die_is_waited_for(stage):
    dice = stage.throw([1, 2, 3])
    for _ in stage.play(0.8):
        dice[0].angle += 25
    assert stage.stills == []
    stage.wait()
    assert stage.news() == [{"rolled": [1, 2, 3]}]


@pytest.mark.parametrize("face", range(1, 7))
def test_a_knocked_die_keeps_its_id(stage, face):
    (kept,) = stage.throw([4], [(240, 130)])
    stage.wait(1.2)
    stage.news()
    die = stage.add(240, 285, 5)
    for share in stage.play(0.3):
        die.y = 285 - 130 * share
    kept.face = face
    for share in stage.play(0.4):
        stage.roll(kept, (240, 130), (225, 70), share)
        stage.roll(die, (240, 155), (270, 135), share)
    stage.wait()
    assert [(die.id, die.face, die.arrival) for die in stage.stills[-1].dice] == [
        (1, face, Arrival.ROLLED),
        (2, 5, Arrival.ROLLED),
    ]


def strike(stage, kept_to, striker_to, kept_face, striker_face):
    """A 4 lies at (240, 130), and is struck from below. Gives the scene."""
    (kept,) = stage.throw([4], [(240, 130)])
    stage.wait(1.2)
    die = stage.add(240, 285, striker_face)
    for share in stage.play(0.3):
        die.y = 285 - 130 * share
    kept.face = kept_face
    for share in stage.play(0.3):
        stage.roll(kept, (240, 130), kept_to, share)
        stage.roll(die, (240, 155), striker_to, share)
    stage.wait()
    return stage.stills[-1]


def test_a_die_that_stops_where_the_one_that_it_struck_lay_is_not_taken_for_it(stage):
    scene = strike(stage, (240, 95), (241, 132), 2, 1)
    assert [(die.id, die.face) for die in scene.dice] == [(1, 2), (2, 1)]


def test_a_striker_that_glances_off_is_not_taken_for_the_die_whose_face_it_shows(stage):
    scene = strike(stage, (240, 105), (280, 135), 2, 4)
    assert [(die.id, die.face) for die in scene.dice] == [(1, 2), (2, 4)]


@pytest.mark.parametrize(("striker_to", "close"), [((256, 112), True), ((320, 160), False)])
def test_a_striker_that_went_the_same_way_may_nearly_as_well_be_the_knocked_die(stage, striker_to, close):
    knocked, striker = (
        min(origin.cost for origin in die.evidence.origins if origin.was)
        for die in strike(stage, (226, 108), striker_to, 2, 5).dice
    )
    assert (abs(striker - knocked) < costs.MARGIN) == close


def test_a_die_that_skids_half_its_width_is_not_there_twice(stage):
    scene = strike(stage, (240, 118), (330, 170), 4, 5)
    assert [(die.id, die.face) for die in scene.dice] == [(1, 4), (2, 5)]


def test_a_die_shifted_by_a_third_of_its_width_was_carried(thrown):
    die = thrown.dice[0]
    thrown.reach((die.x, die.y))
    die.x += 6.5
    thrown.leave()
    assert thrown.news() == [{"carried": [1]}]


def speck_flies(stage):
    """As a fingertip does that has come loose from its hand."""
    speck = stage.add(120, 200, 1)
    speck.size = 14
    for share in stage.play(0.25):
        speck.x = 120 + 70 * share
    stage.dice.remove(speck)


@pytest.mark.parametrize(
    ("spots", "arrival"), [([(240, 100)], "carried"), ([(240, 90), (222, 118), (258, 118)], "uncovered")]
)
def test_dice_set_down_while_something_else_flies_are_not_rolled(stage, spots, arrival):
    stage.reach((240, 110))
    speck_flies(stage)
    for spot in spots:
        stage.add(*spot, 5)
    stage.leave()
    assert stage.news() == [{arrival: [5] * len(spots)}]


def test_a_die_that_is_tipped_over_between_two_frames_keeps_its_id(stage):
    (kept,) = stage.throw([4], [(170, 70)])
    stage.wait(1.2)
    die = stage.add(240, 285, 5)
    for share in stage.play(0.6):
        stage.roll(die, (240, 285), (300, 90), share)
        kept.x, kept.face = (170, 4) if share < 0.5 else (178, 3)
    stage.wait()
    assert [(die.id, die.face) for die in stage.stills[-1].dice] == [(1, 3), (2, 5)]


def test_rest_is_judged_at_the_dice_while_the_hand_moves_on(stage):
    stage.throw([1, 2, 3], withdraw=(50, 220))
    stage.reach((60, 120), 0.3)
    assert stage.stills[0].hand
    assert stage.news() == [{"rolled": [1, 2, 3]}]


def test_a_die_that_stops_under_the_throwing_hand_belongs_to_the_throw(stage):
    stage.throw([1, 2, 3], [(170, 70), (310, 65), (240, 215)], withdraw=(240, 235))
    stage.wait(0.5)
    stage.leave()
    assert stage.news() == [{"rolled": [1, 2]}, {"rolled": [3]}]


def from_a_cup(stage, faces):
    for share in stage.play(0.3):
        stage.cup = (240, 340 - 220 * share)
        stage.hand = (240, stage.cup[1] + 70)
    stage.wait(0.5)
    for face, (x, y) in zip(faces, [(240, 90), (215, 120), (265, 120)], strict=False):
        stage.add(x, y, face)
    for share in stage.play(0.5):
        stage.cup = (240, 120 + 240 * share)
        stage.hand = (240, stage.cup[1] + 70)
    stage.wait()


def test_dice_from_under_a_cup_are_uncovered_but_one_alone_may_have_been_put_down(stage):
    from_a_cup(stage, [1, 3, 5])
    stage.pick_up(*stage.dice)
    stage.leave()
    from_a_cup(stage, [6])
    assert stage.news() == [{"uncovered": [1, 3, 5]}, {"gone": [1, 3, 5]}, {"carried": [6]}]


def test_one_die_put_down_by_hand_is_carried(stage):
    stage.reach((240, 110))
    stage.wait(0.3)
    stage.add(240, 100, 5)
    stage.leave()
    assert stage.news() == [{"carried": [5]}]


def test_one_that_is_dropped_and_tumbles_on_the_spot_has_rolled(stage):
    stage.reach((240, 190))
    stage.wait(0.35)
    die = stage.add(240, 170, 5)
    stage.reach((240, 370), 0.1)
    for _ in stage.play(0.3):
        die.angle += 35
    stage.wait()
    assert stage.news() == [{"rolled": [5]}]


def test_a_die_that_rolls_out_of_the_tray(stage):
    stage.throw([1, 2], [(170, 70), (430, 90)])
    stage.wait()
    assert stage.news() == [{"rolled": [1], "rolled outside": [2]}]


@pytest.mark.parametrize("end", [620, 720])
def test_a_die_that_flies_out_of_sight_has_escaped(stage, end):
    stage.throw([1, 2], [(170, 70), (end, 60)])
    stage.wait()
    assert stage.news() == [{"rolled": [1], "escaped": 1}]


def test_one_that_vanishes_at_the_wall_is_only_absent_since_the_wall_may_hide_it(stage):
    stage.wall = True
    stage.throw([1, 2], [(170, 70), (425, 60)])
    stage.wait()
    assert stage.news() == [{"rolled": [1]}]


def test_a_die_that_bounces_back_has_not(stage):
    stage.wall = True
    die = stage.add(150, 285, 2)
    for share in stage.play(0.45):
        die.x, die.y = 150 + 270 * share, 285 - 170 * share
    for share in stage.play(0.6):
        stage.roll(die, (420, 115), (280, 80), share)
    stage.wait()
    assert stage.news() == [{"rolled": [2]}]


@pytest.mark.parametrize("distance", [6, 45])
def test_dice_ride_along_with_a_bumped_tray(thrown, distance):
    for _ in thrown.play(0.25):
        step = distance / 5
        thrown.box = tuple(side + step * across for side, across in zip(thrown.box, (1, 0, 1, 0), strict=True))
        for die in thrown.dice:
            die.x += step
    thrown.wait(1.5)
    assert thrown.stills[-1].outline[0] == pytest.approx((100 + distance, 25)) and not thrown.stills[-1].hand
    assert [die.id for die in thrown.stills[-1].dice] == [1, 2, 3, 4, 5]
    assert thrown.news() == []


def test_a_bump_is_followed_when_the_dice_lie_in_what_looks_like_a_hand(stage):
    stage.throw([2, 2, 4], [(200, 45), (240, 45), (280, 45)])
    stage.wait(1.2)
    stage.news()
    for _ in stage.play(0.15):
        stage.box = tuple(side - 5 * down for side, down in zip(stage.box, (0, 1, 0, 1), strict=True))
        for die in stage.dice:
            die.y -= 5
    stage.wait(2.0)
    assert stage.stills[-1].outline[0] == pytest.approx((100, 10)) and not stage.stills[-1].hand
    assert [die.evidence.placement for die in stage.stills[-1].dice] == [1, 2, 3]


def test_a_die_laid_where_one_of_an_earlier_throw_lay_is_another(stage):
    (first,) = stage.throw([1], [(170, 70)])
    stage.wait()
    stage.pick_up(first)
    stage.leave()
    stage.throw([2, 3], [(300, 145), (310, 65)])
    stage.wait(3)
    stage.put_down(first, 170, 70)
    stage.leave()
    assert sorted(die.evidence.placement for die in stage.stills[-1].dice) == [2, 3, 4]


def test_a_die_does_not_go_back_to_a_placement_that_a_later_one_has_replaced(stage):
    (die,) = stage.throw([2], [(240, 95)])
    stage.reach((130, 200))
    stage.wait(0.5)
    angle = die.angle
    for turned in (45, 0):
        for share in stage.play(0.6):
            die.x, die.angle = 240 + 200 * min(share, 1 - share), angle + turned
        stage.wait(0.4)
    placements = [die.evidence.placement for scene in stage.stills for die in scene.dice]
    assert placements == [1, 2, 3]


def test_a_die_read_twice_stays_read_under_a_shadow_that_hides_it_from_the_reader(thrown):
    thrown.wait()
    thrown.reader.read = lambda *_: Reading(())
    thrown.shadow = (240, 95)
    thrown.reach((240, 240))
    thrown.wait(1)
    assert sorted(die.face for die in thrown.stills[-1].dice) == [1, 2, 3, 4, 6]


def test_a_die_that_lands_unseen_in_flight_where_one_lay_before_comes_with_its_throw(thrown):
    die = thrown.dice[0]
    thrown.pick_up(*thrown.dice)
    thrown.leave()
    cleared = thrown.t
    thrown.reach((240, 235))
    other = thrown.add(240, 225, 5)
    for share in thrown.play(0.6):
        thrown.hand = (240, 235 + 135 * min(3 * share, 1))
        thrown.roll(other, (240, 225), (310, 65), share)
        if share > 0.7 and die not in thrown.dice:
            thrown.dice.append(die)
    thrown.wait()
    assert [die.evidence.since > cleared for die in thrown.stills[-1].dice] == [True, True]


@pytest.mark.parametrize(
    ("place", "cost"), [((300, 145), costs.BROUGHT_BACK_TO_THE_OPEN), ((350, 55), costs.BROUGHT_BACK)]
)
def test_a_die_that_was_taken_away_for_long_is_less_likely_to_have_been_put_back(new_stage, place, cost):
    def cost_after(seconds):
        stage = new_stage()
        stage.wait(0.5)
        die, *_ = stage.throw([1, 2])
        stage.wait()
        stage.pick_up(die)
        stage.leave()
        stage.wait(seconds)
        stage.put_down(die, *place)
        stage.leave()
        (back,) = (each for each in stage.stills[-1].dice if each.face == 1)
        return min(origin.cost for origin in back.evidence.origins if origin.was)

    assert cost_after(4.0) - cost_after(0.1) == pytest.approx(cost)


def test_a_die_that_is_lost_to_view_for_a_moment_is_the_same_die_though_it_looks_different(thrown):
    die = thrown.dice[0]
    numbers = set(range(1, 6))
    thrown.dice.remove(die)  # as under a hand of the tray's own colour
    thrown.wait(1)
    die.angle += 40
    thrown.dice.append(die)
    thrown.wait(1)
    assert {each.evidence.placement for each in thrown.stills[-1].dice} == numbers
