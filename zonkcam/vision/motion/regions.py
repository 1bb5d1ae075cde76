"""The connected parts of a mask."""

from dataclasses import dataclass

import cv2
import numpy as np

from zonkcam.vision.motion.difference import Mask, Plane, square


@dataclass(frozen=True, eq=False)
class Region:
    window: tuple[slice, slice]
    pixels: Plane  # of the window, true where the region is
    area: int
    at_edge: bool

    @property
    def length(self) -> int:
        return int(max(self.pixels.shape))

    @property
    def centre(self) -> complex:
        """Its middle, across and down."""
        rows, columns = np.nonzero(self.pixels)
        return complex(columns.mean() + self.window[1].start, rows.mean() + self.window[0].start)

    @property
    def mask(self) -> Mask:
        return self.pixels.view(np.uint8)

    @property
    def rim(self) -> Mask:
        return cv2.subtract(self.mask, self._core(3))

    def is_thicker_than(self, width: float) -> bool:
        return cv2.countNonZero(self._core(0.8 * width)) > 0  # a square of this side fits in at any angle

    def overlap(self, mask: Mask) -> int:
        """Return how many of its pixels the mask holds."""
        return cv2.countNonZero(cv2.min(mask[self.window], self.mask))

    def meets(self, mask: Mask) -> bool:
        return self.overlap(mask) > 0

    def holds(self, other: "Region") -> bool:
        return all(a.start <= b.start and b.stop <= a.stop for a, b in zip(self.window, other.window, strict=True))

    def paint(self, mask: Mask) -> None:
        mask[self.window][self.pixels] = 255

    def _core(self, side: float) -> Mask:
        return cv2.erode(self.mask, square(side), borderType=cv2.BORDER_CONSTANT, borderValue=(0,))


def regions(mask: Mask, smallest: float = 0) -> list[Region]:
    left, top, across, down = cv2.boundingRect(mask)
    if across * down <= smallest:
        return []
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask[top : top + down, left : left + across])
    height, width = mask.shape
    found = []
    for label, (x, y, w, h, area) in enumerate(stats[1:].tolist(), start=1):
        if area >= smallest:
            pixels = labels[y : y + h, x : x + w] == label
            x, y = x + left, y + top
            at_edge = min(x, y, width - x - w, height - y - h) <= 1
            found.append(Region((slice(y, y + h), slice(x, x + w)), pixels, area, at_edge))
    return found
