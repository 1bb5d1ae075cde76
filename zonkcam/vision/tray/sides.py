"""Weighs whether a die near the tray's outline is on the tray or off it. Lengths are die edges."""

from collections.abc import Sequence

import cv2
import numpy as np

from zonkcam import costs
from zonkcam.scene import Outline
from zonkcam.vision.reader.reading import Image, Placed
from zonkcam.vision.tray.geometry import RIM_CLEARANCE, Floats, depth, length, walk
from zonkcam.vision.tray.quantiles import median

OVERHANG = 0.08  # by which the middle of a die on a book may seem to be beyond its edge
ASTRIDE = 0.4  # within which a die may be on the rim
LARGER = 1.1  # than the other dice, which one on the rim is
FOCAL_LENGTH = 0.8  # of the picture's longer side, for the usual lens of about 65 degrees

INWARD = np.linspace(0.05, 0.7, 14)  # from the middle of a die, where a rim that hides part of it may begin
ACROSS = np.linspace(-0.3, 0.3, 7)  # a strip of the picture, as it runs along the rim
BESIDE = 1.2  # from a die to the bare rim on either side
RIM_EDGE = 25.0  # levels at least, between the rim and the table, and between the rim and the die
SAME_RIM = 0.25  # of the contrast between the die and the rim


def outside_cost(outline: Outline | None, die: Placed, shape: Sequence[int], usual_size: float) -> float | None:
    """Return the cost of the die's being off the tray, judged by where it stands.

    Its top face is nearer the camera than its foot, and so is seen further from the middle of the picture.
    """
    if outline is None:
        return None
    corners, middle = np.array(outline), complex(shape[1], shape[0]) / 2
    foot = middle + (complex(die.x, die.y) - middle) * (1 - die.size / (FOCAL_LENGTH * max(shape[:2])))
    within = depth(corners, foot.real, foot.imag) / die.size
    on_the_rim = abs(within) < ASTRIDE and die.size > LARGER * usual_size
    cost = costs.AN_EDGE_WITHIN_THE_RIM * (within + OVERHANG) + costs.NEARER_THE_CAMERA * on_the_rim
    return min(max(cost, -costs.MOST), costs.MOST)


def is_behind_the_rim(outline: Outline, die: Placed, image: Image) -> bool:
    """Whether the rim runs on unbroken across the die's inner side, so that the die lies outside and below it.

    A die on the edge of a book is in the same place in the picture, but there the die hides the edge.
    """
    corners = np.array(outline)
    if not -ASTRIDE < depth(corners, die.x, die.y) / die.size < RIM_CLEARANCE:
        return False
    points, normals = walk(corners, 200)
    inward = -complex(*normals[length(points - (die.x, die.y)).argmin()]) * die.size

    def colours(along: float) -> Floats:
        """Return the colour at each step inward, this far along the rim from the die."""
        places = complex(die.x, die.y) + inward * (INWARD[:, None] + 1j * (along + ACROSS))
        strips = cv2.remap(image, places.real.astype(np.float32), places.imag.astype(np.float32), cv2.INTER_LINEAR)
        return median(strips.swapaxes(0, 1))

    at_the_die, one_side, other_side = colours(0), colours(-BESIDE), colours(BESIDE)
    edges = np.minimum(*(np.linalg.norm(side[2:] - side[:-2], axis=1) for side in (one_side, other_side)))
    rim = int(edges.argmax()) + 2
    bare = (one_side + other_side) / 2
    contrast = median(np.linalg.norm(at_the_die[: rim - 1] - bare[rim], axis=1))
    unbroken = np.linalg.norm(at_the_die[rim:] - bare[rim:], axis=1).max() < SAME_RIM * contrast
    return bool(unbroken and min(edges.max(), contrast) > RIM_EDGE)
