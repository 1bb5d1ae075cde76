"""Sorts what differs from the resting view into hands and loose things. Runs on every frame, on a thumbnail."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from zonkcam.vision.motion.difference import (
    Difference,
    Mask,
    Plane,
    Thumbnail,
    compare,
    despeckled,
    differ,
    gains_to_match,
    halved,
    shifted,
    shrink,
    square,
)
from zonkcam.vision.motion.drift import Landmarks
from zonkcam.vision.motion.masks import PackedMask
from zonkcam.vision.motion.regions import Region, regions
from zonkcam.vision.reader.reading import Image

SETTLE_S = 0.15  # a loose thing that has been still for this long is part of the resting view
PARKED_S = 8.0  # and so is a glass or an elbow after this long
REFRESH_S = 0.8
PAUSE_S = 1.0  # for this long a hand stays one, though little of its outline shows on a table of its own colour
OUTLINE, FAINT_OUTLINE = 0.3, 0.12  # sharp pixels for each pixel of the rim
HAND_AREA = 6.0  # in die faces: less than this at the edge of the view may be a fingertip or a die
LOOSE_AREA = 24.0  # more than six tumbling dice with their shadows
SMALLEST_AREA = 0.3
GUESSED_DIE = 0.058  # of the side of a square as large as the view, until a die has been read


@dataclass(frozen=True)
class Blob:
    """A loose thing. Thumbnail pixels, less the camera's drift."""

    x: float
    y: float
    area: float
    box: tuple[float, float, float, float]  # of its moving part: left, top, right, bottom
    at_edge: bool
    shaded: bool  # near a hand or in its shadow, where a knuckle can pass for a die


@dataclass(frozen=True)
class Glance:
    """One frame, in brief."""

    t: float
    grey: Plane
    drift: tuple[int, int]
    hand: PackedMask | None = None  # hands with their shadows, and whatever else is too big to be dice
    body: PackedMask | None = None  # the same without soft shadows, where the two can be told apart
    stirring: bool = False  # a hand is moving
    movers: tuple[Blob, ...] = ()
    settled: tuple[Blob, ...] = ()  # came to rest, or was taken away, a moment ago


def guessed_die(view: Plane) -> float:
    return GUESSED_DIE * math.sqrt(view.shape[0] * view.shape[1])


class Foreground:
    def __init__(self, t: float, image: Image) -> None:
        small = shrink(image)
        self._coarse = halved(small)
        self._previous = self._background = Thumbnail.of(small)
        self._landmarks = Landmarks(self._background)
        self._nothing: Mask = np.zeros_like(self._background.grey)
        self._things = self._nothing
        self.motion = self._nothing  # the pixels that moved in the last frame
        self._moved = np.full(self._nothing.shape, t, float)  # when each pixel last did
        self.last_moved = t  # when any did
        self._refreshed = t
        self._last = Glance(t, self._background.grey, (0, 0))
        self.scale = image.shape[1] / self._nothing.shape[1]
        self.die = guessed_die(self._nothing)
        self.idle = False  # the last frame was like the one before it, and held neither a hand nor a loose thing
        self.trembling = 0.0  # by what share of their height the table's edges differed from the resting view

    def see(self, t: float, small: Image, coarse: Image) -> Glance:
        """Sort a frame, given as its thumbnail and as that halved."""
        stale, changed = t - self._refreshed >= REFRESH_S, differ(coarse, self._coarse)
        self.idle = not changed and not cv2.countNonZero(self._things)
        self.motion = self._nothing
        if self.idle and (not stale or self._background is self._previous):
            self.trembling = 0.0
            return Glance(t, self._last.grey, self._last.drift)
        if not changed and not self.idle and t - self.last_moved < SETTLE_S:  # too soon for anything to have settled
            return replace(self._last, t=t, stirring=False, movers=(), settled=())
        drift = self._last.drift
        if changed:
            self._coarse, drift = coarse, self._step(t, small)
        now = self._previous
        if stale or self.last_moved == t or cv2.countNonZero(self._things):
            self._last = self._sort(t, now, drift)
        else:
            self._last = Glance(t, now.grey, drift)
        if stale:
            self._refresh(t, now, small)
        return self._last

    def accept(self) -> None:
        """Takes all that is in view as the resting view, as after the tray was moved."""
        self._background, self._things = self._previous, self._nothing

    def _step(self, t: float, small: Image) -> tuple[int, int]:
        """Take in a frame that has changed, note what has moved in it, and return the camera's drift."""
        now = Thumbnail.of(small, gains_to_match(small, self._background, self._things))
        drift = self._follow_camera(now)
        self.motion = despeckled(self._compare(now, self._previous, self._landmarks.slack(now, self._previous)).solid)
        self._previous, self.trembling = now, self._landmarks.slack(now, self._background)
        if cv2.countNonZero(self.motion):
            self._moved[self.motion > 0] = self.last_moved = t
        return drift

    def _compare(self, now: Thumbnail, then: Thumbnail, slack: float) -> Difference:
        return compare(now, then, reach=len(square(self.die)), slack=slack)

    def _follow_camera(self, now: Thumbnail) -> tuple[int, int]:
        dx, dy = self._landmarks.shift(now)
        if dx or dy:
            self._background = self._background.shifted(dx, dy, now)
            self._previous = self._previous.shifted(dx, dy, now)
            self._moved = shifted(self._moved, dx, dy, self._moved)
            self._landmarks = Landmarks(self._background)
        return self._last.drift[0] + dx, self._last.drift[1] + dy

    def _refresh(self, t: float, now: Thumbnail, small: Image) -> None:
        """Follows the light wherever nothing is going on."""
        if cv2.countNonZero(self._things):
            clear = cv2.bitwise_not(cv2.dilate(self._things, square(3 * self.die)))
            self._background = self._background.patched(now, clear)
        else:
            self._background = self._previous = Thumbnail.of(small)
        self._landmarks, self._refreshed = Landmarks(self._background), t

    def _sort(self, t: float, now: Thumbnail, drift: tuple[int, int]) -> Glance:
        change = self._compare(now, self._background, self.trembling)
        solid = self._cleaned(change.solid)
        things = regions(solid)
        loose = [region for region in things if not self._is_big(region)]
        lumps = [region for region in loose if self._is_lump(region)]
        big = [region for region in things if self._is_big(region)]
        hand = self._hands(t, now, change, big, lumps)
        has_hand = cv2.countNonZero(hand) > 0
        free = [region for region in loose if not region.meets(hand)] if has_hand else loose
        settled = [region for region in free if self._still_for(region, t) >= SETTLE_S]
        self._things = solid | hand
        self._absorb(now, settled, hand)
        near_hand = self._near(hand) if lumps and (has_hand or self._last.hand) else hand
        return Glance(
            t,
            now.grey,
            drift,
            hand=PackedMask(hand) if has_hand else None,
            body=PackedMask(self._mask_of(big) & hand if big else hand) if has_hand else None,
            stirring=cv2.countNonZero(cv2.min(hand, self.motion)) > 0.1 * self.die**2,
            movers=self._blobs(lumps, self.motion, near_hand, drift),
            settled=self._blobs([region for region in settled if region in lumps], solid, near_hand, drift),
        )

    def _near(self, hand: Mask) -> Mask:
        """Return the surroundings of the hands in this frame and the last."""
        both = hand if self._last.hand is None else cv2.max(hand, self._last.hand.unpacked())
        return cv2.dilate(both, square(0.5 * self.die))

    def _hands(self, t: float, now: Thumbnail, change: Difference, big: list[Region], lumps: list[Region]) -> Mask:
        hand = self._nothing.copy()
        smallest = HAND_AREA * self.die**2
        if cv2.countNonZero(change.faint) <= (smallest / 2 if big else smallest):
            return hand
        # Dice that lie in a shadow must not lend it their edges.
        dice = [lump for lump in lumps if not lump.at_edge and lump.area < 2 * smallest]
        sharp = cv2.subtract(change.sharp, self._mask_of(dice))
        for region in regions(self._cleaned(change.faint), smallest):
            if not self._is_big(region, shadows=True) and not any(region.holds(part) for part in big):
                continue
            still_s = self._still_for(region, t)
            if still_s < PARKED_S and self._is_object(region, now, sharp, still_s):
                region.paint(hand)
            elif still_s >= SETTLE_S:
                self._absorb(now, [region], self._nothing)
        return hand

    def _absorb(self, now: Thumbnail, still: list[Region], hand: Mask) -> None:
        if still:
            where = cv2.dilate(self._mask_of(still), square(self.die))
            self._background = self._background.patched(now, where & ~hand)

    def _mask_of(self, parts: list[Region]) -> Mask:
        mask = self._nothing.copy()
        for region in parts:
            region.paint(mask)
        return mask

    def _cleaned(self, mask: Mask) -> Mask:
        return cv2.morphologyEx(despeckled(mask), cv2.MORPH_CLOSE, square(0.4 * self.die))

    def _is_big(self, region: Region, *, shadows: bool = False) -> bool:
        return region.area > self.die**2 * (HAND_AREA if region.at_edge else LOOSE_AREA) * (2 if shadows else 1)

    def _is_lump(self, region: Region) -> bool:
        """As dice are, unlike a speck or the sliver that an edge leaves when the camera shakes."""
        width = max(0.4 * self.die, region.length / 7)
        return region.area >= SMALLEST_AREA * self.die**2 and region.is_thicker_than(width)

    def _still_for(self, region: Region, t: float) -> float:
        if region.overlap(self.motion) >= self._specks:
            return 0.0
        times = self._moved[region.window][region.pixels]
        times.sort()
        return t - float(times[-min(self._specks, len(times))])

    @property
    def _specks(self) -> int:
        """Fewer changed pixels than this are noise."""
        return math.ceil(0.03 * self.die**2)

    def _is_object(self, region: Region, now: Thumbnail, sharp: Mask, still_s: float) -> bool:
        """A pool of light has no outline, and the place where something was has it only in the background."""
        if not region.is_thicker_than(1.2 * self.die):
            return False
        rim, last = region.rim, self._last.hand
        was_a_hand = last is not None and still_s < PAUSE_S and region.meets(last.unpacked())
        outlined = FAINT_OUTLINE if was_a_hand else OUTLINE
        if region.overlap(sharp) < outlined * cv2.countNonZero(rim):
            return False
        if still_s < SETTLE_S:
            return True
        rim = cv2.dilate(rim, square(3))
        present, former = (cv2.mean(view.relief[region.window], rim)[0] for view in (now, self._background))
        return present > former

    def _blobs(self, lumps: list[Region], active: Mask, near_hand: Mask, drift: tuple[int, int]) -> tuple[Blob, ...]:
        blobs = []
        for region in lumps:
            part = cv2.min(active[region.window], region.mask)
            if (count := cv2.countNonZero(part)) < self._specks:
                continue
            x, y = region.window[1].start - drift[0], region.window[0].start - drift[1]
            left, top, across, down = cv2.boundingRect(part)
            box = x + left, y + top, x + left + across - 1, y + top + down - 1
            sums = cv2.moments(part)
            centre = (x * count + sums["m10"]) / count, (y * count + sums["m01"]) / count
            blobs.append(Blob(*centre, region.area, box, region.at_edge, region.meets(near_hand)))
        return tuple(blobs)
