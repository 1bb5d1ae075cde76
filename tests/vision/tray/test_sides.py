"""A die across the outline is either on a book's edge, or outside a box and partly hidden by its rim."""

import cv2
import numpy as np
import pytest

from zonkcam.scene import Die
from zonkcam.vision.tray.sides import is_behind_the_rim, outside_cost

OUTLINE = ((300, 150), (980, 150), (980, 570), (300, 570))
WOOD, CARD, WHITE, BLACK = (60, 85, 120), (120, 160, 190), (225, 232, 236), (30, 30, 30)


def picture(x, *, hidden, tray=CARD, left=300):
    """A white 1 of 40 pixels at the tray's left side, with its shaded inner side."""
    image = np.full((720, 1280, 3), WOOD, np.uint8)
    cv2.rectangle(image, (left, 150), (980, 570), tray, -1)
    cv2.rectangle(image, (x - 20, 340), (x + 32, 380), (170, 175, 180), -1)
    cv2.rectangle(image, (x - 20, 340), (x + 20, 380), WHITE, -1)
    cv2.circle(image, (x, 360), 5, BLACK, -1)
    return cv2.rectangle(image, (left, 150), (980, 570), tray, -1) if hidden else image


@pytest.mark.parametrize(("x", "left"), [(288, 300), (298, 312)])
def test_a_die_that_the_rim_hides_is_behind_it_even_if_the_outline_is_too_wide(x, left):
    assert is_behind_the_rim(OUTLINE, Die(1, x, 360, 40, 1), picture(x, hidden=True, left=left))


@pytest.mark.parametrize("tray", [CARD, WHITE])
@pytest.mark.parametrize("x", [292, 298, 304])
def test_a_die_that_hides_the_edge_of_a_book_is_on_it(x, tray):
    die, image = Die(1, x, 360, 40, 1), picture(x, hidden=False, tray=tray)
    assert not is_behind_the_rim(OUTLINE, die, image)
    assert outside_cost(OUTLINE, die, image.shape, 40) > 0
