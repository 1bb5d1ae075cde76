"""Keeps the outline on the tray through an evening: follows a bump, and looks afresh when the tray is swapped."""

from collections.abc import Sequence
from enum import StrEnum

from zonkcam.scene import Outline
from zonkcam.vision.reading import Image
from zonkcam.vision.tray.finder import find_tray
from zonkcam.vision.tray.geometry import Floats, Placed
from zonkcam.vision.tray.profile import Profile


class Change(StrEnum):
    SAME = "same"
    MOVED = "moved"
    FOUND = "found"
    LOST = "lost"


class TrayFollower:
    def __init__(self, profile: Profile | None = None) -> None:
        self.outline: Outline | None = None
        self.change = Change.SAME
        self.motion: Floats | None = None
        self._profile = profile

    def update(self, image: Image, dice: Sequence[Placed] = ()) -> Outline | None:
        self.change = Change.SAME
        if self.outline is None:
            self.outline = self._profile.outline_for(image) if self._profile else find_tray(image, dice)
            self.change = Change.FOUND if self.outline else Change.SAME
        return self.outline
