"""Follows a die back from where it stopped, by its colour, to see whether it ran free beside a hand.

A die that tumbles close to a hand is one blob with the hand, so it has no track. Lengths are die edges.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

import cv2
import numpy as np

from zonkcam.vision.motion.difference import Mask, Plane
from zonkcam.vision.motion.regions import regions
from zonkcam.vision.motion.streaks import Colour, Snapshot

BACK_S = 0.5
LONGEST_GAP_S = 0.11  # between two sights of the die
FASTEST = 25.0  # a second; a faster die soon leaves the hand behind
SHORTEST_STEP, SHORTEST_RUN = 0.15, 0.5
REACH = 6.0  # from the die's place, of the part of a snapshot that is searched
AREAS = 0.6, 3.5  # die faces, for one die in full view
BESIDE, CROWDING = 1.8, 0.3  # a neighbour shows within this distance, as this many die faces

# How the logarithm of a die's colour may differ from that at rest.
TINT, FADING = 0.08, 0.3  # in hue; and more by this share of the die's own hue, which blur washes out
SHADE, GLEAM = -0.9, 0.4  # in brightness
BLACK = 10  # levels added first, to quieten the darkest pixels

# Fingers that hold a die show in a ring round it, as pixels that match only when they are moved along with it.
RING = 1.0, 3.0
CHANGE = 8  # levels
MATCH = 0.25  # of that change
FINGERS = 1.5  # die faces of such pixels, for a step of one edge or more


class _Sight(NamedTuple):
    image: Plane
    place: complex


def ran_free(snapshots: Sequence[Snapshot], place: complex, die: float, colour: Colour, stopped: float) -> bool:
    """Whether the die made its last steps with no hand keeping pace. `place` and `die` are in snapshot pixels."""
    steps = pairwise(_sights(snapshots, place, die, colour, stopped))
    free = [abs(a.place - b.place) for a, b in takewhile(lambda step: not _is_held(*step, die), steps)]
    return len(free) > 1 and sum(free) > SHORTEST_RUN * die


def _sights(
    snapshots: Sequence[Snapshot], place: complex, die: float, colour: Colour, stopped: float
) -> Iterator[_Sight]:
    """Yield the die's places before it `stopped`, latest first, until it is lost."""
    left, top = (max(round(middle - REACH * die), 0) for middle in (place.real, place.imag))
    window = np.s_[top : round(place.imag + REACH * die), left : round(place.real + REACH * die)]
    place -= complex(left, top)
    other_dice = _coloured(snapshots[-1].image[window], colour)
    other_dice &= ~_disc(other_dice, place, die)
    # Dice that lie side by side seem to move as a hand covers first one and then another.
    if np.count_nonzero(other_dice & _disc(other_dice, place, BESIDE * die)) > CROWDING * die**2:
        return
    least, most = (faces * die**2 for faces in AREAS)
    seen, first = stopped, True
    for snapshot in (each for each in reversed(snapshots) if stopped - BACK_S < each.t <= stopped):
        image = snapshot.image[window]
        found = [each.centre for each in regions(_coloured(image, colour) & ~other_dice, least) if each.area <= most]
        earlier = min(found, key=lambda each: abs(each - place), default=None)
        if earlier is None or abs(place - earlier) > die * (0.5 + FASTEST * (seen - snapshot.t)):
            if seen - snapshot.t > LONGEST_GAP_S:
                return
            continue
        if first or abs(place - earlier) >= SHORTEST_STEP * die:
            place, first = earlier, False
            yield _Sight(image, place)
        seen = snapshot.t


def _disc(like: Mask, middle: complex, radius: float) -> Mask:
    return cv2.circle(np.zeros_like(like), (round(middle.real), round(middle.imag)), round(radius), (255,), -1)


def _coloured(image: Plane, colour: Colour) -> Mask:
    """Return where the image has this colour, in more or less light."""
    wanted = np.log(np.array(colour, np.float32) + BLACK)
    ratios = np.log(image + np.float32(BLACK)) - wanted
    light = ratios.mean(axis=2)
    tolerance = TINT + FADING * float(abs(wanted - wanted.mean()).max())
    alike = (abs(ratios - light[..., None]).max(axis=2) < tolerance) & (light > SHADE) & (light < GLEAM)
    return np.asarray(alike * np.uint8(255))


def _is_held(later: _Sight, earlier: _Sight, die: float) -> bool:
    """Whether something round the die has moved as the die did."""
    inner, outer = RING[0] * die, round(RING[1] * die)
    distances = np.hypot(*np.ogrid[-outer : outer + 1, -outer : outer + 1])

    def around(image: Plane, place: complex) -> Plane:
        return cv2.getRectSubPix(image, distances.shape, (place.real, place.imag))

    before, step = around(*earlier), abs(later.place - earlier.place)
    moved, stayed = (cv2.absdiff(before, around(later.image, to)).max(axis=2) for to in (later.place, earlier.place))
    fingers = (distances > inner + step) & (stayed > CHANGE) & (moved < MATCH * stayed)
    return bool(np.count_nonzero(fingers) > FINGERS * die * min(step, die))
