"""Keeps the outline on the tray through an evening: follows a bump, and looks afresh when the tray is swapped.

Each step is dearer than the last, and is taken only if the last left doubt: are a few pixels as they were; does the
rim look as it did; does it, a little to one side; what does a full search find?
"""

from collections import deque
from collections.abc import Sequence
from enum import StrEnum

import cv2
import numpy as np

from zonkcam.scene import Outline
from zonkcam.vision.reader.reading import Image, Placed
from zonkcam.vision.tray.edges import Sketch
from zonkcam.vision.tray.evidence import score, weigh
from zonkcam.vision.tray.finder import FoundTray, search
from zonkcam.vision.tray.geometry import Floats, area, clip, frame_corners, overlap, rigid_move, transform
from zonkcam.vision.tray.probes import Probes
from zonkcam.vision.tray.profile import Profile
from zonkcam.vision.tray.quantiles import median
from zonkcam.vision.tray.rim import HAND_SLACK, Rim, on_edge
from zonkcam.vision.tray.shapes import Shape

UNTOUCHED = 0.85  # of the rim
RECOGNISED = 0.65
STILL_THERE = 0.4  # of the rim on an edge
MOSTLY_IN_VIEW = 0.5  # of the rim
GAIN_OF_A_MOVE = 0.12  # of the rim, that a move must explain beyond staying put
GAIN_OF_A_SWAP = 0.15  # of the rim, that a new outline must have on an edge beyond the old
DRAWN_BLIND = 0.5  # of an outline given by hand: with less on an edge, no picture can test it
PARTLY_IN_PLACE = 0.25  # of the rim
SAME_OUTLINE, SAME_TRAY, OTHER_OUTLINE = 0.97, 0.9, 0.8  # overlaps of two outlines
WITHIN = 0.97  # of an outline's area
CHANGED = 0.2  # in the logarithm of a pixel's level
BETTER = 2.5  # by which another outline must outscore one that still fits
NEW_THING = 0.06  # of the picture: more than a handful of dice changes
PATIENCE = 2  # looks without the tray before it is given up, since someone may be leaning over it


class TrayChange(StrEnum):
    """What became of the tray at the latest look."""

    SAME = "same"
    MOVED = "moved"
    FOUND = "found"
    LOST = "lost"


class TrayFollower:
    """The tray's current outline, kept up to date picture by picture."""

    def __init__(self, profile: Profile | None = None) -> None:
        self.outline: Outline | None = None
        self.change = TrayChange.SAME
        self.motion: Floats | None = None
        self._saved = profile  # until it has been seen to fit, or another tray is found
        self._by_hand = False
        self._rim: Rim | None = None
        self._probes: Probes | None = None
        self._size: Sequence[int] = ()
        self._searched: Floats | None = None  # a glance at the picture that was last searched
        self._misses = 0
        self._given: deque[Profile | None] = deque(maxlen=1)

    def use(self, profile: Profile | None) -> None:
        """Make the next `update` start again from this tray, or with None from nothing. Any thread may call this."""
        self._given.append(profile)

    def update(self, image: Image, dice: Sequence[Placed] = ()) -> Outline | None:
        """Return the outline in this picture, or None if there is no tray in it."""
        self.change, self.motion = TrayChange.SAME, None
        if self._given:
            self.outline, self._saved, self._by_hand, self._size = None, self._given.pop(), False, ()
            self._probes = None
        if self._probes and self._probes.match(image):
            return self.outline
        self._update(image, dice)
        self._probes = Probes(image, self.outline) if self.outline and not self._misses else None
        return self.outline

    def _update(self, image: Image, dice: Sequence[Placed]) -> None:
        sketch = Sketch(image)
        if sketch.full != self._size:
            self._start_over(sketch)
        if sketch.blank:
            return
        if self._rim:
            self._check(self._rim, sketch, dice)
        elif self._has_news(sketch):
            self._first_look(image, sketch, dice)

    def _start_over(self, sketch: Sketch) -> None:
        """Forget all but the outline, since the camera has come back at another resolution."""
        if self.outline:
            self._saved = Profile((self._size[1], self._size[0]), self.outline, by_hand=self._by_hand)
            self.change = TrayChange.LOST
        self.outline, self._rim, self._searched, self._size = None, None, None, sketch.full

    def _first_look(self, image: Image, sketch: Sketch, dice: Sequence[Placed]) -> None:
        self._searched = _coarse(sketch)
        saved = self._saved
        if saved and _still_fits(saved, image, sketch, dice):
            self._by_hand = saved.by_hand
            self._take(sketch, sketch.inward(saved.outline_for(image)), TrayChange.FOUND)
            self.outline = saved.outline_for(image)
        elif found := search(sketch, dice):
            self._take(sketch, found.corners, TrayChange.FOUND)

    def _check(self, rim: Rim, sketch: Sketch, dice: Sequence[Placed]) -> None:
        in_place = rim.unchanged(sketch.lab)
        if in_place < UNTOUCHED:
            matrix, moved = rim.follow(sketch.lab)
            # With only a side or two in view, the edge of an arm can pass for most of the rim.
            needed = RECOGNISED if rim.in_view > MOSTLY_IN_VIEW else UNTOUCHED
            if moved >= max(needed, in_place + GAIN_OF_A_MOVE):
                self._take(sketch, _carried(rim.corners, matrix, sketch), TrayChange.MOVED, matrix)
                return
        if in_place >= RECOGNISED and (self._by_hand or not self._has_news(sketch)):
            self._keep(sketch, rim.corners)
        elif self.outline or self._has_news(sketch):
            self._look_again(rim, sketch, dice, in_place)

    def _look_again(self, rim: Rim, sketch: Sketch, dice: Sequence[Placed], in_place: float) -> None:
        self._searched = _coarse(sketch)
        found = search(sketch, dice)
        visible = max(in_place, on_edge(sketch, rim.corners, HAND_SLACK if self._by_hand else 0))
        if found and _displaces(found, rim.corners, sketch, visible) and not _part_of(rim, found, sketch, in_place):
            matrix = rigid_move(rim.corners, found.corners)
            same_tray = overlap(transform(rim.corners, matrix), found.corners) > SAME_TRAY
            self._by_hand = False
            self._take(sketch, found.corners, TrayChange.MOVED if same_tray else TrayChange.FOUND, matrix)
        elif visible >= STILL_THERE:
            self._keep(sketch, rim.corners)
            self._rim = Rim(sketch, rim.corners) if visible >= UNTOUCHED else rim
        else:
            self._misses += 1
            if self.outline and self._misses >= PATIENCE:
                self.outline, self.change = None, TrayChange.LOST

    def _keep(self, sketch: Sketch, corners: Floats) -> None:
        self._misses = 0
        if self.outline is None:
            self._take(sketch, corners, TrayChange.FOUND)

    def _take(self, sketch: Sketch, corners: Floats, change: TrayChange, matrix: Floats | None = None) -> None:
        self.change = change if self.outline else TrayChange.FOUND
        if self.change is TrayChange.MOVED and matrix is not None:
            self.motion = np.c_[matrix[:, :2], matrix[:, 2] / sketch.scale]
        self.outline = sketch.outward(clip(corners, frame_corners(sketch.shape) - 0.5))
        self._rim, self._searched, self._saved, self._misses = Rim(sketch, corners), _coarse(sketch), None, 0

    def _has_news(self, sketch: Sketch) -> bool:
        if self._searched is None:
            return True
        change = _coarse(sketch) - self._searched
        beyond_the_light = abs(change - median(change.reshape(-1, 3))).max(axis=2)
        return bool((beyond_the_light > CHANGED).mean() > NEW_THING)


def _coarse(sketch: Sketch) -> Floats:
    """Return the picture too coarse to show dice, in logarithms so that a change of light adds the same all over."""
    coarse: Floats = np.log(cv2.medianBlur(np.ascontiguousarray(sketch.colour[::6, ::6]), 5) + 15.0)
    return coarse


def _carried(corners: Floats, matrix: Floats, sketch: Sketch) -> Floats:
    """Return the corners after a bump. Where the tray ran out of the picture it still does, so those corners stay."""
    cut = (corners < 2) | (corners > np.array(sketch.shape[::-1]) - 3)
    moved: Floats = np.where(cut, corners, transform(corners, matrix))
    return moved


def _still_fits(saved: Profile, image: Image, sketch: Sketch, dice: Sequence[Placed]) -> bool:
    corners = clip(sketch.inward(saved.outline_for(image)), frame_corners(sketch.shape) - 0.5)
    if not area(corners):
        return False
    if saved.by_hand and saved.on_edge < DRAWN_BLIND:
        return True  # drawn where no edge showed, so no picture can gainsay it
    visible = on_edge(sketch, corners, HAND_SLACK if saved.by_hand else 0) / (saved.on_edge or 1)
    if visible >= UNTOUCHED:
        return True
    found = search(sketch, dice)
    return visible >= STILL_THERE and (found is None or not _displaces(found, corners, sketch, visible))


def _part_of(rim: Rim, found: FoundTray, sketch: Sketch, in_place: float) -> bool:
    """Whether the outline just found is only a part of the known tray.

    With arms over the rim, the floor or what the arms leave of it may outscore the rim, but it was there before.
    """
    within = area(clip(found.corners, rim.corners)) > WITHIN * area(found.corners)
    if not within or in_place <= PARTLY_IN_PLACE:
        return False
    if rim.in_view < MOSTLY_IN_VIEW:
        return True
    return Rim(sketch, found.corners).unchanged(rim.lab) > STILL_THERE


def _displaces(found: FoundTray, old: Floats, sketch: Sketch, visible: float) -> bool:
    """Whether to give up the old outline, of which a share is still showing, for one just found."""
    if visible < STILL_THERE:
        return found.score > BETTER or on_edge(sketch, found.corners) > UNTOUCHED
    if overlap(found.corners, old) > SAME_OUTLINE:
        return False
    lead = found.score - float(score(weigh(sketch, [Shape(old, 0.0)]))[0])
    whole = on_edge(sketch, found.corners)
    if visible >= UNTOUCHED:
        return lead > BETTER and whole >= UNTOUCHED and overlap(found.corners, old) < OTHER_OUTLINE
    return lead > 0 and whole > visible + GAIN_OF_A_SWAP
