"""Convex outlines as arrays of corners, and whether a die lies within one."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.scene import Outline
from zonkcam.vision.reading import Image

Floats = NDArray[Any]

# A die that leans on a wall is seen about half its width inside the rim, and one on top of the rim astride it.
RIM_CLEARANCE = 0.15


class Placed(Protocol):
    """Anything that says where a die lies and how long its edge is."""

    @property
    def x(self) -> float: ...
    @property
    def y(self) -> float: ...
    @property
    def size(self) -> float: ...


def is_inside(outline: Outline, die: Placed) -> bool:
    """Where the outline only follows the edge of the picture there is no rim, but no whole die can lie there."""
    return depth(np.array(outline), die.x, die.y) >= RIM_CLEARANCE * die.size


def whole_view(image: Image) -> Outline:
    return as_outline(frame_corners(image.shape))


def frame_corners(shape: Sequence[int]) -> Floats:
    height, width = shape[:2]
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)


def as_outline(corners: Iterable[Iterable[float]]) -> Outline:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in corners)


def depth(corners: Floats, x: float, y: float) -> float:
    """How far inside the point lies; negative outside."""
    return cv2.pointPolygonTest(corners.astype(np.float32), (float(x), float(y)), True)


def hull(points: Floats) -> Floats:
    """Clockwise on the screen, as every outline here is."""
    return cv2.convexHull(points.astype(np.float32)).reshape(-1, 2)


def area(corners: Floats) -> float:
    return cv2.contourArea(corners.astype(np.float32)) if len(corners) > 2 else 0.0


def clip(corners: Floats, window: Floats) -> Floats:
    """The part of one convex outline within another; it has no corners if they are apart."""
    _, common = cv2.intersectConvexConvex(corners.astype(np.float32), window.astype(np.float32))
    return np.zeros((0, 2), np.float32) if common is None else hull(common)


def overlap(one: Floats, other: Floats) -> float:
    """Shared area over joint area."""
    shared = area(clip(one, other))
    return shared / max(area(one) + area(other) - shared, 1e-6)


def cross(one: Floats, other: Floats) -> Floats:
    product: Floats = one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
    return product


def length(vectors: Floats) -> Floats:
    lengths: Floats = np.hypot(vectors[..., 0], vectors[..., 1])
    return lengths


def walk(corners: Floats, count: int) -> tuple[Floats, Floats]:
    """Evenly spaced points round an outline, and the outward normal at each."""
    sides = np.concatenate([corners[1:], corners[:1]]) - corners
    lengths = length(sides) + 1e-6
    ends = lengths.cumsum()
    along = (np.arange(count) + 0.5) * (ends[-1] / count)
    side = ends.searchsorted(along)
    headings = sides[side] / lengths[side, None]
    points = corners[side] + headings * (along - (ends - lengths)[side])[:, None]
    return points, headings[:, ::-1] * (1, -1)


def on_frame(points: Floats, shape: Sequence[int], margin: float = 2.5) -> Floats:
    """Which points lie at the edge of the picture or beyond it."""
    x, y = points[..., 0], points[..., 1]
    at_edge: Floats = (x < margin) | (y < margin) | (x > shape[1] - 1 - margin) | (y > shape[0] - 1 - margin)
    return at_edge
