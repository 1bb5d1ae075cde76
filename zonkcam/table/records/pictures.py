"""Pictures of the tray and its margin, and of nothing else in the room."""

import threading
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from zonkcam.journal import Mark
from zonkcam.scene import Die, Outline, Scene
from zonkcam.table.match import NO_PICTURE, Picture
from zonkcam.table.records.report import WINDOW_S
from zonkcam.table.records.store import FileStore
from zonkcam.vision.motion.difference import halved
from zonkcam.vision.reader.reading import Image

MARGIN = 0.1  # of the tray's longer side
JPEG_QUALITY = 80
PICTURE_PX = 640
THUMBNAIL_PX = 320
THUMBNAIL_EVERY_S = 0.25


@dataclass(frozen=True)
class Crop:
    """The part of a frame that may be kept: the tray with a margin, and the same margin round each die."""

    outline: Outline | None
    dice: Sequence[Die]
    margin: float
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def of(cls, image: Image, outline: Outline | None, dice: Sequence[Die] = ()) -> "Crop":
        rows, columns = image.shape[:2]
        if not outline:
            return cls(None, dice, 0.0, 0, 0, columns, rows)
        margin = max([MARGIN * float(np.ptp(outline, axis=0).max()), *(die.size for die in dice)])
        points = np.array([*outline, *((die.x, die.y) for die in dice)])
        left, top = np.clip(points.min(axis=0) - margin, 0, (columns - 1, rows - 1)).astype(int).tolist()
        right, bottom = np.clip(points.max(axis=0) + margin, (left + 1, top + 1), (columns, rows)).astype(int).tolist()
        return cls(outline, dice, margin, left, top, right - left, bottom - top)

    def mark(self, die: Die) -> Mark:
        x, y = (die.x - self.left) / self.width, (die.y - self.top) / self.height
        return Mark(round(x, 3), round(y, 3), round(die.size / self.width, 3), die.face, die.inside is not False)

    def jpeg(self, image: Image, longest: int, smooth: int = cv2.INTER_AREA) -> bytes:
        scale = min(1.0, longest / max(self.width, self.height))
        size = max(1, round(self.width * scale)), max(1, round(self.height * scale))
        part = image[self.top : self.top + self.height, self.left : self.left + self.width]
        small = cv2.resize(part, size, interpolation=smooth)
        if self.outline:
            small = _painted_over(np.asarray(small, np.uint8), self._mask(size, scale))
        return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()

    def _mask(self, size: tuple[int, int], scale: float) -> Image:
        mask, reach = np.zeros(size[::-1], np.uint8), max(1, round(self.margin * scale))
        corners = ((np.array(self.outline) - (self.left, self.top)) * scale).astype(np.int32)
        cv2.fillPoly(mask, [corners], (255,))
        cv2.polylines(mask, [corners], True, (255,), 2 * reach)
        for die in self.dice:
            cv2.circle(mask, (round((die.x - self.left) * scale), round((die.y - self.top) * scale)), reach, (255,), -1)
        return mask


def _painted_over(picture: Image, kept: Image) -> Image:
    """Paint whatever is not kept in the colour of the table at the edge of what is."""
    edge = cv2.subtract(kept, cv2.erode(kept, np.ones((5, 5), np.uint8)))
    plain = np.full_like(picture, cv2.mean(picture, edge)[:3])
    return np.asarray(cv2.copyTo(picture, kept, plain), np.uint8)


@dataclass(frozen=True)
class _Rest:
    """A still scene with its frame, which may be held at less than its `size`."""

    scene: Scene
    image: Image
    size: tuple[int, int]  # across and down

    @property
    def is_whole(self) -> bool:
        return self.image.shape[1::-1] == self.size

    def reduced(self) -> "_Rest":
        """Return it with half the detail, if half is about as much as a picture needs."""
        if self.is_whole and max(self.size) >= 2 * PICTURE_PX:
            return replace(self, image=halved(self.image))
        return self

    def frame(self) -> Image:
        if self.is_whole:
            return self.image
        return np.asarray(cv2.resize(self.image, self.size), np.uint8)


class CallPictures:
    """Remembers the latest rests' frames, to keep a picture of each call, and small frames for a report."""

    def __init__(self, file_store: FileStore) -> None:
        self._file_store = file_store
        self._rests: deque[_Rest] = deque(maxlen=3)
        self._thumbnails: deque[tuple[float, bytes]] = deque(maxlen=round(WINDOW_S / THUMBNAIL_EVERY_S))
        self._thumbnails_lock = threading.Lock()

    def rest(self, scene: Scene, image: Image) -> None:
        if scene.photo:
            self._rests.clear()  # photos can be huge
        self.move_on()
        self._rests.append(_Rest(scene, image, (image.shape[1], image.shape[0])))

    def move_on(self) -> None:
        """Hold the latest rest's frame in less memory. Once other dice roll or rest, few pictures come from it."""
        if self._rests:
            self._rests[-1] = self._rests[-1].reduced()

    def keep(self, name: str, dice: Sequence[Die]) -> Picture:
        """Store a picture of these dice, from the newest rest that shows the most of them."""
        if not self._rests or not all(die.size for die in dice):
            return NO_PICTURE
        places = {(die.x, die.y) for die in dice}
        rest = max(reversed(self._rests), key=lambda rest: sum((d.x, d.y) in places for d in rest.scene.dice))
        image = rest.frame()
        crop = Crop.of(image, rest.scene.outline, dice)
        return self._file_store.put(name, lambda: crop.jpeg(image, PICTURE_PX)), tuple(map(crop.mark, dice))

    def add_thumbnail(self, t: float, image: Image, outline: Outline | None) -> None:
        """Keep a small copy of this frame if one is due. Call it with every frame, from the camera's thread."""
        if not self._thumbnails or t - self._thumbnails[-1][0] >= THUMBNAIL_EVERY_S:
            small = Crop.of(image, outline).jpeg(image, THUMBNAIL_PX, cv2.INTER_LINEAR)
            with self._thumbnails_lock:
                self._thumbnails.append((t, small))

    def thumbnails(self, since: float) -> list[tuple[float, bytes]]:
        with self._thumbnails_lock:
            return [thumbnail for thumbnail in self._thumbnails if thumbnail[0] >= since]
