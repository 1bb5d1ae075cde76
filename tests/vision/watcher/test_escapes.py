"""Which things that leave the tray were dice."""

import cv2
import numpy as np
import pytest

from zonkcam import costs
from zonkcam.scene import Arrival, Die
from zonkcam.vision.motion.escapes import escapes
from zonkcam.vision.motion.foreground import Glance
from zonkcam.vision.motion.history import History, Rest
from zonkcam.vision.motion.streaks import Snapshot

TRAY = ((20, 15), (100, 15), (100, 75), (20, 75))
EDGE = 4
WOOD, WHITE, SKIN = (135, 165, 190), (190, 195, 200), (80, 115, 165)


def snapshots(places, fps=30, colour=WHITE, opacity=0.4, hand=False):
    """A blurred thing at each of these places in turn, after something has moved in the tray."""
    found = []
    for number, x in enumerate([None, None, 30, *places, None, None, None, None]):
        image = np.full((90, 160, 3), WOOD, np.uint8)
        if x is not None:
            streak = cv2.rectangle(image.copy(), (x - 4, 43), (x + 4, 46), colour, -1)
            image = cv2.addWeighted(streak, opacity, image, 1 - opacity, 0)
        if hand:
            image[50:80, 105:] = np.add(WOOD, 12 * (number % 3))
        found.append(Snapshot(1 + number / fps, image))
    return tuple(found)


def cost(seen, dice=()):
    image = seen[-1].image
    rest = Rest(image, (Glance(3.0, image[..., 0], (0, 0)),), (), seen, 1.0)
    found = escapes(History(rest, EDGE), 0.0, dice, [WHITE], TRAY)
    assert len(found) <= 1
    return found[0].cost if found else costs.NEVER_SEEN


def test_each_sight_makes_an_escape_likelier():
    four, two, one = (cost(snapshots(places)) for places in ([90, 105, 120, 135], [120, 135], [135]))
    assert four < two < one < costs.NEVER_SEEN


def test_one_faint_streak_from_a_slow_camera_counts():
    assert cost(snapshots([135], fps=10, opacity=0.25)) < costs.NEVER_SEEN


def test_what_has_not_the_colour_of_the_dice_is_no_die():
    assert cost(snapshots([90, 105, 120, 135], colour=SKIN)) == costs.NEVER_SEEN


def test_nor_is_a_fleck_beside_a_hand_of_the_tables_colour():
    assert cost(snapshots([105, 120, 135], hand=True)) == costs.NEVER_SEEN


@pytest.mark.parametrize("places", [[150, 135, 120, 105, 90], [135] * 8])
def test_what_comes_in_or_stays_on_the_spot_has_not_left(places):
    assert cost(snapshots(places)) == costs.NEVER_SEEN


@pytest.mark.parametrize(("arrival", "left"), [(Arrival.UNMOVED, True), (Arrival.ROLLED, False)])
def test_a_die_last_seen_over_one_outside_flew_on_unless_it_is_that_die(arrival, left):
    outside = Die(1, 140, 45, EDGE, 1, inside=False, arrival=arrival)
    assert (cost(snapshots([105, 120, 135]), [outside]) < costs.NEVER_SEEN) == left


def test_a_shadow_that_trails_a_die_out_of_view_does_not_bring_it_back():
    assert cost(snapshots([95, 112, 129, 146, 135])) == cost(snapshots([95, 112, 129, 146]))
