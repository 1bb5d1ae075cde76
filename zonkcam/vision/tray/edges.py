"""A small copy of the picture, and how clearly an edge runs through each of its pixels in each direction."""

from collections.abc import Sequence
from functools import cache, cached_property

import cv2
import numpy as np

from zonkcam.scene import Outline
from zonkcam.vision.reader.reading import Image
from zonkcam.vision.tray.geometry import Floats, as_outline
from zonkcam.vision.tray.lab import to_lab
from zonkcam.vision.tray.quantiles import quantile

PIXELS = 300 * 220
DIRECTIONS = 12
COLOUR_GAIN = 2.0  # a change of colour is a change of material, where a change of lightness may be a shadow
NOISE = 0.9  # the slope, in levels a pixel, that sensor noise and compression make on a plain surface
MAX_GAIN = 4.0
FAINT = 0.35  # the clarity below which there is no edge
_CLEAREST = 255


class Sketch:
    """The picture at one working size and exposure, so that no threshold depends on the camera."""

    def __init__(self, image: Image) -> None:
        self.full = image.shape[:2]
        self.colour = _brighten(shrink(image, PIXELS))
        self.shape = self.colour.shape[:2]
        self.scale = np.array(self.shape[::-1]) / self.full[::-1]
        self.lab = to_lab(self.colour)
        self.lab[..., 1:] *= COLOUR_GAIN

    @property
    def blank(self) -> bool:
        """Whether the picture is too dark to tell a tray from no tray."""
        return bool(quantile(self.colour[::6, ::6].max(axis=2).ravel(), 0.98) < 15 * MAX_GAIN)

    def inward(self, points: Sequence[Sequence[float]] | Floats) -> Floats:
        corners: Floats = (np.array(points).reshape(-1, 2) * self.scale - 0.5).astype(np.float32)
        return corners

    def outward(self, corners: Floats) -> Outline:
        return as_outline(np.clip((corners + 0.5) / self.scale, 0, self.full[::-1]))

    @cached_property
    def _clarity(self) -> Floats:
        slopes = [_slopes(cv2.extractChannel(self.lab, channel)) for channel in range(3)]
        clarity = np.empty((DIRECTIONS, *self.shape), np.uint8)  # a quarter of the memory of floats
        for turn in range(DIRECTIONS):
            clarity[turn] = cv2.convertScaleAbs(_clarity(slopes, turn * np.pi / DIRECTIONS), alpha=_CLEAREST)
        return clarity

    def clarity(self, points: Floats, normals: Floats) -> Floats:
        """Return how far an edge across each normal stands out from the grain beside it, from 0 to 1."""
        turns = np.rint(np.arctan2(normals[..., 1], normals[..., 0]) * (DIRECTIONS / np.pi)).astype(int) % DIRECTIONS
        found: Floats = self._clarity[(turns, *self.index(points))] / np.float32(_CLEAREST)
        return found

    def index(self, points: Floats) -> tuple[Floats, Floats]:
        """Return the row and column nearest to each point."""
        x, y = (points[..., 0] + 0.5).astype(int), (points[..., 1] + 0.5).astype(int)
        return y.clip(0, self.shape[0] - 1), x.clip(0, self.shape[1] - 1)


def shrink(image: Image, pixels: int) -> Floats:
    height, width = image.shape[:2]
    scale = (pixels / (height * width)) ** 0.5
    size = max(round(width * scale), 16), max(round(height * scale), 16)
    small: Floats = image
    while min(small.shape[1] / size[0], small.shape[0] / size[1]) >= 2:  # halving is far quicker than any other ratio
        small = cv2.resize(small, (small.shape[1] // 2, small.shape[0] // 2), interpolation=cv2.INTER_AREA)
    return cv2.resize(small, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def _brighten(image: Floats) -> Floats:
    bright = float(quantile(image[::4, ::4].max(axis=2).ravel(), 0.9))
    return cv2.convertScaleAbs(image, alpha=min(max(200 / max(bright, 1), 1), MAX_GAIN))


def _slopes(channel: Floats) -> tuple[Floats, Floats]:
    smooth = cv2.GaussianBlur(channel, (3, 3), 0.6)
    return cv2.Sobel(smooth, cv2.CV_32F, 1, 0, scale=1 / 8), cv2.Sobel(smooth, cv2.CV_32F, 0, 1, scale=1 / 8)


def _clarity(slopes: Sequence[tuple[Floats, Floats]], angle: float) -> Floats:
    strength = np.zeros_like(slopes[0][0])
    for dx, dy in slopes:
        # Averaging the signed slope along the edge keeps a rim and cancels carpet.
        slope = cv2.filter2D(cv2.addWeighted(dx, np.cos(angle), dy, np.sin(angle), 0), -1, _stroke(angle))
        cv2.accumulateSquare(slope, strength)
    cv2.sqrt(strength, strength)
    coarse = cv2.medianBlur(cv2.convertScaleAbs(strength[::4, ::4], alpha=10), 5)
    grain = cv2.resize(coarse.astype(np.float32), strength.shape[::-1]) * 0.25 + NOISE
    power = cv2.dilate(strength, np.ones((3, 3), np.uint8)) ** 2
    clarity: Floats = power / (power + grain * grain)
    return clarity


@cache
def _stroke(angle: float) -> Floats:
    kernel = np.zeros((9, 9), np.float32)
    for step in range(-4, 5):
        kernel[4 + round(step * np.cos(angle)), 4 - round(step * np.sin(angle))] += 1 / 9
    return kernel
