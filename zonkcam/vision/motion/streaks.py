"""Finds dice in fast flight. Each is a streak of its own colour, in one frame and not in those on either side.

A streak is often too faint to count as a change, and may show in just one frame, so every frame is kept for this.
"""

import math
import statistics
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from zonkcam.vision.motion.difference import Mask, Plane, above, square
from zonkcam.vision.motion.regions import Region, regions
from zonkcam.vision.reader.reading import Image

Colour = tuple[float, ...]  # blue, green, red

PASSING_S = 0.055  # in which a flying die clears its own place
CHANGE = 5  # levels
AREAS = 1.0, 12.0  # die faces, with the blur, and for a die that flies near the camera
SAME_HUE = 0.92  # the cosine between a streak's change of colour and the one that a die would make
SHADES = 1.0, 0.88  # of its top face's colour: a tumbling die shows its darker sides too
OPACITY = 0.15, 1.3  # of a blurred die
BUSY_S, AROUND_S = 0.2, 0.3  # a pixel that changes for this long, within this time of a streak, shows a hand
CLEARANCE = 3.5  # die edges from such pixels
BUSY_AREA = 0.1  # die faces of them that may be noise


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A very small copy of a frame."""

    t: float
    image: Image


@dataclass(frozen=True)
class Streak:
    """A die in flight, in the snapshot with this index. Its place is in die edges, across and down."""

    index: int
    place: complex


class StreakFinder:
    """Searches a run of snapshots, in which a die is `die` pixels wide and has one of these colours."""

    def __init__(self, snapshots: Sequence[Snapshot], die: float, colours: Sequence[Colour]) -> None:
        self._images = [snapshot.image for snapshot in snapshots]
        self.times = [snapshot.t for snapshot in snapshots]
        self._die = die
        self._colours = [[shade * level for level in colour] for shade in SHADES for colour in colours]
        self._changes: dict[int, Mask] = {}

    def streaks(self, index: int, where: Mask | None = None) -> list[Streak]:
        """Return the streaks in a snapshot, or in a part of it."""
        before, after = self._before(index), bisect_left(self.times, self.times[index] + PASSING_S)
        if before < 0 or after == len(self.times):
            return []
        now, one, other = self._images[index], self._images[before], self._images[after]
        behind = cv2.min(cv2.max(now, cv2.min(one, other)), cv2.max(one, other))  # the median of the three
        passing = _differing(now, behind)
        passing = cv2.morphologyEx(passing, cv2.MORPH_CLOSE, square(3))
        least, most = (faces * self._die**2 for faces in AREAS)
        found = regions(passing if where is None else passing & where, least)
        dice = (region for region in found if region.area <= most and self._is_like_a_die(region, now, behind))
        return [Streak(index, region.centre / self._die) for region in dice]

    def is_clear_of_hands(self, streak: Streak, where: Mask) -> bool:
        """Whether nothing near the streak keeps changing, as a hand does even on a table of its own colour."""
        t, centre, reach = self.times[streak.index], streak.place * self._die, round(CLEARANCE * self._die)
        x, y = round(centre.real), round(centre.imag)
        window = np.s_[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
        around = range(bisect_left(self.times, t - AROUND_S), bisect_right(self.times, t + AROUND_S))
        changes = np.count_nonzero([self._change(index)[window] for index in around], axis=0)
        times = self.times[max(streak.index - 2, 0) : streak.index + 3]
        interval = statistics.median(later - earlier for earlier, later in pairwise(times))
        busy = (changes > max(round(BUSY_S / interval), 2)) & (where[window] > 0)
        return bool(np.count_nonzero(busy) <= BUSY_AREA * self._die**2)

    def follows_movement(self, streak: Streak, where: Mask) -> bool:
        """Whether anything moved in that part of the view just before the streak."""
        earlier = range(bisect_left(self.times, self.times[streak.index] - AROUND_S), streak.index)
        # A rim that trembles makes a line of change, which is too thin to be a die or a hand.
        return any(cv2.erode(cv2.min(self._change(index), where), square(3)).any() for index in earlier)

    def _before(self, index: int) -> int:
        return bisect_right(self.times, self.times[index] - PASSING_S) - 1

    def _change(self, index: int) -> Mask:
        if index not in self._changes:
            self._changes[index] = _differing(self._images[index], self._images[max(self._before(index), 0)])
        return self._changes[index]

    def _is_like_a_die(self, region: Region, now: Plane, behind: Plane) -> bool:
        """Whether the region's colour has moved part of the way from that of the table to that of a die."""
        seen, table = (cv2.mean(image[region.window], region.mask)[:3] for image in (now, behind))
        change, (least, most) = math.dist(seen, table), OPACITY
        for colour in self._colours:
            way = math.dist(colour, table)
            along = (way**2 + change**2 - math.dist(colour, seen) ** 2) / 2 / (way + 1)  # by the law of cosines
            if along > SAME_HUE * change and least < along / (way + 1) < most:
                return True
        return False


def _differing(one: Plane, other: Plane) -> Mask:
    blue, green, red = cv2.split(cv2.absdiff(one, other))
    return above(cv2.max(cv2.max(blue, green), red), CHANGE)
