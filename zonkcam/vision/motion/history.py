"""What the last few seconds of thumbnails show of one place: when a die came or went, and whether a hand was there."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from zonkcam.scene import Outline, Point
from zonkcam.vision.motion.difference import Mask, Plane
from zonkcam.vision.motion.foreground import HAND_AREA, Blob, Glance
from zonkcam.vision.motion.masks import PackedMask
from zonkcam.vision.motion.streaks import Snapshot
from zonkcam.vision.motion.tracks import Track
from zonkcam.vision.reader.reading import Image, Placed
from zonkcam.vision.tray import is_inside

SAME_LOOK, OTHER_LOOK = 0.85, 0.6  # correlation
STEADY_S = 0.12
PATCH = 1.2  # die edges across the part of a thumbnail that stands for a die
NEAR = 2.5  # die edges
MOVING = 0.25  # of a place
TOUCHED, ENCLOSED = 0.15, 0.7  # the share of a patch that a hand covers


@dataclass(frozen=True)
class Rest:
    """A frame in which to read the dice, with the recent past."""

    image: Image
    glances: tuple[Glance, ...]  # oldest first; the last is of `image`
    tracks: tuple[Track, ...]
    snapshots: tuple[Snapshot, ...]  # of the latest frames in which anything changed, oldest first
    scale: float  # frame pixels to a thumbnail pixel
    last: bool = False  # no more frames will come
    motion: Mask | None = None  # the pixels that moved in the last thumbnail

    @property
    def t(self) -> float:
        return self.glances[-1].t

    @property
    def shrinking(self) -> float:
        """Snapshot pixels to a frame pixel."""
        return float(self.snapshots[-1].image.shape[1] / self.image.shape[1])

    @property
    def drift(self) -> Point:
        dx, dy = self.glances[-1].drift
        return dx * self.scale, dy * self.scale

    def is_moving(self, place: Placed) -> bool:
        """Whether much of the place moved in this very frame."""
        if self.motion is None or self.last:
            return False
        side, middle = max(round(place.size / self.scale), 1), (place.x / self.scale - 0.5, place.y / self.scale - 0.5)
        return cv2.mean(cv2.getRectSubPix(self.motion, (side, side), middle))[0] / 255 > MOVING


@dataclass(frozen=True)
class Spot:
    """A square of the frame."""

    x: float
    y: float
    size: float


@dataclass(frozen=True)
class Transition:
    """The two moments between which a die came to a place, or left it."""

    there: float  # the nearest at which the die was seen there
    bare: float | None  # the nearest at which the place was seen without it, if it ever was
    touched: bool  # a hand was over the place in between


class History:
    """Answers questions about the seconds before a rest. Places are pixels of the frame at rest."""

    def __init__(self, rest: Rest, size: float) -> None:
        self.rest = rest
        self.die = size / rest.scale  # an edge, in thumbnail pixels
        self._now = rest.glances[-1]

    @property
    def hand_area(self) -> float:
        """The area of what looks like a hand now, in die faces."""
        return 0.0 if self._now.hand is None else cv2.countNonZero(self._now.hand.unpacked()) / self.die**2

    def hand_area_within(self, outline: Outline | None) -> float:
        """Return how much of the tray a hand hides now, in die faces."""
        if self._now.body is None or outline is None:
            return self.hand_area
        corners = (np.array(outline) / self.rest.scale).astype(np.int32)
        body = self._now.body.unpacked()
        tray = cv2.fillConvexPoly(np.zeros_like(body), corners, (255,))
        return cv2.countNonZero(cv2.min(tray, body)) / self.die**2

    def hand_stirred(self, seconds: float) -> bool:
        return any(glance.stirring for glance in self.between(self._now.t - seconds, self._now.t))

    def is_covered(self, place: Placed) -> bool:
        """Whether a hand or its shadow lies on the place."""
        return self._share(self._now.hand, place, self._now) > TOUCHED

    def is_near_a_hand(self, place: Placed, start: float, end: float) -> bool:
        """Whether any part of a hand was within the place at some time from `start` to `end`.

        A hand of the table's colour shows only in pieces, so any piece too big for a few dice counts.
        """
        reach, glances = place.size / self.rest.scale / self.die / 2, self.between(start, end)
        pieces = (blob for glance in glances for blob in glance.movers if blob.area > HAND_AREA * self.die**2)
        near = any(self.overlaps(blob, place, reach) for blob in pieces)
        return near or any(self._share(glance.body, place, glance) > 0 for glance in glances)

    def is_held(self, die: Placed) -> bool:
        """Whether a hand surrounds the die. A die's own shadow, however long and hard, lies to one side."""
        return self._share(self._now.body, Spot(die.x, die.y, 2 * die.size), self._now) > ENCLOSED

    def is_steady(self, die: Placed) -> bool:
        """Whether the die looks as it did a moment ago."""
        earlier = self.between(-math.inf, self._now.t - STEADY_S) or self.rest.glances[:1]
        return self._likeness(self.look(die), die, earlier[-1], margin=2) >= SAME_LOOK

    def look(self, die: Placed) -> Plane:
        """Return the die's part of the newest thumbnail."""
        return self._patch(self._now.grey, die, self._now)

    def coming(self, die: Placed) -> Transition:
        """Return when the die that lies there now came."""
        return self._follow(die, self.look(die), self._now.t, reversed(self.rest.glances))

    def going(self, die: Placed, look: Plane, seen: float) -> Transition:
        """Return when a die went that had this look when it was last `seen`."""
        return self._follow(die, look, seen, self.between(seen, self._now.t))

    def flew_to(self, die: Placed, start: float, tray: Outline | None = None) -> bool:
        """Whether a flight ended here after `start`, and if a `tray` is given, began in it.

        Dice that collide swap tracks, so any of a track's last blobs will do.
        """
        flights = (track for track in self.rest.tracks if track.flew is not None and track.times[-1] >= start)
        ending = (track for track in flights if any(self.overlaps(blob, die, 0.4) for blob in track.last(0.1)))
        return any(tray is None or is_inside(tray, self.spot(blob)) for track in ending for blob in track.blobs)

    def moved_freely(self, die: Placed, start: float, end: float) -> int:
        """Return in how many frames something moved at this place, apart from any hand."""
        glances = self.between(start, end)
        return sum(any(self.overlaps(blob, die, 0.2) for blob in glance.movers) for glance in glances)

    def blow(self, die: Placed, t: float) -> complex | None:
        """Return the direction in which a die that lay here until `t` was struck: away from what came nearest."""
        here = complex(*self._on_table(die))
        coming = [blob for glance in self.between(t - 0.1, t) for blob in glance.movers]
        ways = [(here - complex(blob.x, blob.y)) / self.die for blob in coming]
        way = min((way for way in ways if 0.6 < abs(way) < 4), key=abs, default=None)
        return way / abs(way) if way else None

    def landings(self, start: float) -> list[Spot]:
        """Return where something the size of a die flew to, stopped and stayed, after `start`."""
        settled = [blob for glance in self.between(start, self._now.t) for blob in glance.settled]
        spots = [self.spot(blob) for blob in settled if 0.5 <= blob.area / self.die**2 <= 3]
        return [spot for spot in spots if self.flew_to(spot, start)]

    def between(self, start: float, end: float) -> list[Glance]:
        return [glance for glance in self.rest.glances if start <= glance.t <= end]

    def spot(self, blob: Blob) -> Spot:
        """Return the square of the frame that a die would fill at the blob."""
        (dx, dy), scale = self._now.drift, self.rest.scale
        return Spot((blob.x + dx + 0.5) * scale, (blob.y + dy + 0.5) * scale, self.die * scale)

    def overlaps(self, blob: Blob, die: Placed, margin: float) -> bool:
        """Whether the die's middle is within `margin` die edges of the blob."""
        x, y = self._on_table(die)
        left, top, right, bottom = blob.box
        reach = margin * self.die
        return left - reach <= x <= right + reach and top - reach <= y <= bottom + reach

    def _follow(self, die: Placed, look: Plane, there: float, glances: Iterable[Glance]) -> Transition:
        touched = False
        for glance in glances:
            likeness = self._likeness(look, die, glance, margin=1)
            if likeness >= SAME_LOOK:
                there, touched = glance.t, False
            elif self._is_under_a_hand(die, glance):
                touched = True
            elif likeness < OTHER_LOOK:
                return Transition(there, glance.t, touched)
        return Transition(there, None, touched)

    def _is_under_a_hand(self, die: Placed, glance: Glance) -> bool:
        """Whether a hand is over the place. A shadow does not count, unless it is near enough to be skin."""
        if self._share(glance.hand, die, glance) <= TOUCHED:
            return False
        return self._share(glance.body, Spot(die.x, die.y, NEAR * die.size), glance) > TOUCHED / 2

    def _on_table(self, die: Placed) -> Point:
        (dx, dy), scale = self._now.drift, self.rest.scale
        return die.x / scale - 0.5 - dx, die.y / scale - 0.5 - dy

    def _share(self, mask: PackedMask | None, die: Placed, glance: Glance) -> float:
        return 0.0 if mask is None else cv2.mean(self._patch(mask.unpacked(), die, glance))[0] / 255

    def _likeness(self, look: Plane, die: Placed, glance: Glance, margin: int) -> float:
        x, y = self._on_table(die)
        side = len(look) + 2 * margin
        field = cv2.getRectSubPix(glance.grey, (side, side), (x + glance.drift[0], y + glance.drift[1]))
        return float(cv2.matchTemplate(field, look, cv2.TM_CCOEFF_NORMED).max())

    def _patch(self, plane: Plane, die: Placed, glance: Glance) -> Plane:
        x, y = self._on_table(die)
        side = max(round(PATCH * die.size / self.rest.scale), 5)
        return cv2.getRectSubPix(plane, (side, side), (x + glance.drift[0], y + glance.drift[1]))
