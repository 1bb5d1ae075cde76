"""Compares small copies of two frames, telling a change of things from a change of light."""

import math
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reader.reading import Image

Plane = NDArray[Any]  # one channel of a thumbnail
Mask = NDArray[Any]  # 0 or 255

FEWEST_PIXELS, MOST_PIXELS = 230 * 130, 320 * 180  # in a thumbnail
# Thumbnails hold logarithms, so that a shadow takes the same amount from every surface.
DOUBLING = 60
_BLACK = 24  # keeps the noise of the darkest pixels from counting as a great change
_LEVELS = np.arange(256, dtype=np.float32)
_LINEAR = _BLACK * (np.exp2(_LEVELS / DOUBLING) - 1) + 1
_GRID = np.s_[3::10, 3::10]

UNCHANGED = 6  # grey levels, in a thumbnail that has been halved to quieten its noise
EDGE = 8  # about a tenth in brightness, against the surroundings
TINT = 9
SHADE = 12
STEADY_SLACK, SHAKY_SLACK = 0.1, 1.0
DEEPEST_SHADOW = 1.5 * DOUBLING


def shrink(image: Image) -> Image:
    small = image
    while small.shape[0] * small.shape[1] >= 4 * FEWEST_PIXELS and min(small.shape[:2]) >= 16:
        small = halved(small)
    height, width = small.shape[:2]
    scale = max(math.sqrt(height * width / MOST_PIXELS), 1.0)
    size = max(round(width / scale), 8), max(round(height / scale), 8)
    return small if size == (width, height) else np.asarray(cv2.resize(small, size))


def halved(image: Image) -> Image:
    """Averaging is quick only by exact halves."""
    height, width = image.shape[0] // 2, image.shape[1] // 2
    return np.asarray(cv2.resize(image[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA))


def differ(one: Image, other: Image) -> bool:
    """Whether two halved thumbnails differ anywhere by more than noise."""
    return cv2.norm(one, other, cv2.NORM_INF) >= UNCHANGED


@dataclass(frozen=True, eq=False)
class Thumbnail:
    planes: tuple[Plane, ...]  # blue, green, red
    _details: dict[int, Plane] = field(default_factory=dict)

    @classmethod
    def of(cls, small: Image, gains: tuple[float, ...] = (1.0, 1.0, 1.0)) -> "Thumbnail":
        tables = (_log_table(round(gain, 3)) for gain in gains)
        return cls(tuple(cv2.LUT(plane, table) for plane, table in zip(cv2.split(small), tables, strict=True)))

    @cached_property
    def grey(self) -> Plane:
        blue, green, red = self.planes
        return cv2.addWeighted(cv2.addWeighted(blue, 0.35, red, 0.65, 0), 0.5, green, 0.5, 0)

    @cached_property
    def tints(self) -> tuple[Plane, ...]:
        """Blue and red against green, smoothed, since cameras and codecs carry colour coarsely."""
        blue, green, red = self.planes
        return tuple(cv2.blur(cv2.addWeighted(plane, 1, green, -1, 128), (3, 3)) for plane in (blue, red))

    @cached_property
    def shadow_tint(self) -> Plane:
        """The change of colour that a shadow may make, in 256ths of its depth: more where the colour is strong."""
        blue, red = self.tints
        neutral = _neutral(blue.shape)
        strength = cv2.max(cv2.absdiff(blue, neutral), cv2.absdiff(red, neutral))
        return cv2.convertScaleAbs(strength, alpha=2, beta=40)

    def detail(self, reach: int) -> Plane:
        """Return the grey levels less what is smooth over `reach` pixels, with 128 for none."""
        if reach not in self._details:
            self._details[reach] = cv2.addWeighted(self.grey, 1, cv2.blur(self.grey, (reach, reach)), -1, 128)
        return self._details[reach]

    @cached_property
    def grain(self) -> Plane:
        """The step from one pixel to the next, at a sparse grid of places."""
        return np.subtract(self.grey[4::12, 4::12], self.grey[4::12, 3:-1:12], dtype=np.float32)

    @cached_property
    def relief(self) -> Plane:
        """How much each pixel could change if the camera moved by one."""
        return cv2.morphologyEx(self.grey, cv2.MORPH_GRADIENT, square(3))

    @cached_property
    def tint_relief(self) -> Plane:
        return cv2.max(*(cv2.morphologyEx(tint, cv2.MORPH_GRADIENT, square(3)) for tint in self.tints))

    @cached_property
    def samples(self) -> Plane:
        """The levels of a sparse grid of pixels, without the logarithm, in a row for each colour."""
        return np.asarray(_LINEAR.take([plane[_GRID] for plane in self.planes]).reshape(3, -1))

    def shifted(self, dx: int, dy: int, fill: "Thumbnail") -> "Thumbnail":
        return Thumbnail(tuple(shifted(a, dx, dy, b) for a, b in zip(self.planes, fill.planes, strict=True)))

    def patched(self, source: "Thumbnail", where: Mask) -> "Thumbnail":
        return Thumbnail(tuple(cv2.copyTo(b, where, a.copy()) for a, b in zip(self.planes, source.planes, strict=True)))


@dataclass(frozen=True)
class Difference:
    sharp: Mask  # an edge came or went
    solid: Mask  # that, or a change of colour or depth that no shadow would make
    depth: Plane
    tint: Plane

    @cached_property
    def faint(self) -> Mask:
        """Anything solid, or a shadow."""
        return self.solid | above(self.depth, SHADE) | above(self.tint, 0.6 * TINT)


def compare(now: Thumbnail, then: Thumbnail, *, reach: int, slack: float) -> Difference:
    """What is smooth over `reach` pixels is light. An edge in both may differ by `slack` of its height."""
    depth = cv2.absdiff(now.grey, then.grey)
    noise = middle(cv2.absdiff(now.grain, then.grain))
    allowance = cv2.convertScaleAbs(cv2.min(now.relief, then.relief), alpha=slack, beta=3 * max(noise - 1, 0))
    # An edge needs a real change at that pixel too, or every dark thing would wear a halo.
    contrast = cv2.min(cv2.absdiff(now.detail(reach), then.detail(reach)), depth)
    sharp = above(cv2.subtract(contrast, allowance), EDGE)
    tint = cv2.max(*map(cv2.absdiff, now.tints, then.tints))
    tint = cv2.subtract(tint, allowance)
    if slack > 2 * STEADY_SLACK:  # red on green is hardly an edge in grey
        tint = cv2.addWeighted(tint, 1, cv2.min(now.tint_relief, then.tint_relief), -slack, 0)
    tinted = above(cv2.subtract(tint, cv2.multiply(depth, then.shadow_tint, scale=1 / 256)), TINT)
    depth = cv2.subtract(depth, allowance)
    solid = sharp | tinted | above(depth, DEEPEST_SHADOW)
    return Difference(sharp, solid, depth, tint)


def gains_to_match(small: Image, reference: Thumbnail, ignore: Mask) -> tuple[float, ...]:
    """Undoes what exposure, white balance and flicker have done to the whole picture."""
    levels = small[_GRID].transpose(2, 0, 1).astype(np.float32, order="C").reshape(3, -1)
    ratios = reference.samples / (levels + 1)
    usable = ignore[_GRID].ravel() == 0
    if 5 * np.count_nonzero(usable) >= usable.size:
        ratios = ratios.compress(usable, axis=1)
    ratios.sort()
    return tuple(ratios[:, ratios.shape[1] // 2].tolist())


def middle(values: Plane) -> float:
    """The median, near enough, at a fraction of NumPy's overhead."""
    ordered = values.astype(np.float32).ravel()  # NumPy sorts floats faster than bytes
    ordered.sort()
    return float(ordered[values.size // 2])


def above(plane: Plane, level: float) -> Mask:
    return cv2.threshold(plane, level, 255, cv2.THRESH_BINARY)[1]


def despeckled(mask: Mask) -> Mask:
    return above(cv2.blur(mask, (3, 3)), 127)


def square(side: float) -> Plane:
    return _ones(2 * int(side / 2) + 1)


def shifted(plane: Plane, dx: int, dy: int, fill: Plane) -> Plane:
    height, width = plane.shape
    result = fill.copy()
    target = np.s_[max(dy, 0) : height + min(dy, 0), max(dx, 0) : width + min(dx, 0)]
    result[target] = plane[max(-dy, 0) : height - max(dy, 0), max(-dx, 0) : width - max(dx, 0)]
    return result


@lru_cache(maxsize=1)
def _neutral(shape: tuple[int, ...]) -> Plane:
    return np.full(shape, 128, np.uint8)


@cache
def _ones(side: int) -> Plane:
    return np.ones((side, side), np.uint8)


@lru_cache(maxsize=512)
def _log_table(gain: float) -> Plane:
    return np.asarray(np.minimum(DOUBLING * np.log2(_LEVELS * (gain / _BLACK) + 1) + 0.5, 255), np.uint8)
