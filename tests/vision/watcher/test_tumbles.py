"""Whether a die that stopped beside a hand was seen to run free of it."""

import cv2
import numpy as np
import pytest

from zonkcam.vision.motion.streaks import Snapshot
from zonkcam.vision.motion.tumbles import ran_free

EDGE, REST = 6, complex(80, 50)
CARD, SKIN, WHITE, RED = (120, 160, 190), (80, 115, 165), (225, 232, 236), (40, 35, 185)
ROLL = [-12, -8, -5, -2, 0, 0]


def frame(dice, hand, colour):
    """Dice this far along from the place of rest, and three fingers whose tips are at `hand`."""
    image = np.full((90, 160, 3), CARD, np.uint8)
    for x in dice:
        cv2.rectangle(image, (77 + x, 47), (82 + x, 52), colour, -1)
    for x in (-12, 0, 12):
        cv2.rectangle(image, (76 + hand + x, 0), (83 + hand + x, 46), SKIN, -1)
    return image


def verdict(frames, colour=WHITE):
    snapshots = [Snapshot(number / 30, image) for number, image in enumerate(frames)]
    return ran_free(snapshots, REST, EDGE, colour, snapshots[-1].t)


@pytest.mark.parametrize("colour", [WHITE, RED])
def test_a_die_that_rolls_past_the_fingers_ran_free(colour):
    assert verdict([frame([x], 0, colour) for x in ROLL], colour)


def test_so_did_one_in_the_hands_shadow():
    assert verdict([cv2.convertScaleAbs(frame([x], 0, WHITE), alpha=0.6) for x in ROLL])


def test_one_that_moves_with_the_fingers_did_not():
    assert not verdict([frame([x], x, WHITE) for x in ROLL])


def test_nor_did_one_that_lay_still_as_the_hand_moved():
    assert not verdict([frame([0], x, WHITE) for x in ROLL])


def test_a_row_of_dice_that_show_one_after_another_is_no_run():
    frames = [frame(dice, 0, WHITE) for dice in ([-14], [-7], [0], [0])]
    assert verdict(frames)
    snapshots = [Snapshot(number / 30, image) for number, image in enumerate([*frames, frame([0, 7], 0, WHITE)])]
    assert not ran_free(snapshots, REST, EDGE, WHITE, snapshots[-2].t)
