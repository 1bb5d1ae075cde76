"""Convex outlines as arrays of corners, and whether a die lies within one."""

from collections.abc import Iterable, Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.scene import Outline
from zonkcam.vision.reader.reading import Placed

Floats = NDArray[Any]

# In widths of a die. One against a wall is seen half its width within the rim. One on the rim sits astride it, and
# being nearer the camera is seen further out still.
RIM_CLEARANCE = 0.05
BEARINGS = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(24) * np.pi / 12], np.float32).T


def is_inside(outline: Outline, die: Placed) -> bool:
    """Whether a die lies in the tray. A die against a wall is inside, and one on the rim is not."""
    return depth(np.array(outline), die.x, die.y) >= RIM_CLEARANCE * die.size


def frame_corners(shape: Sequence[int]) -> Floats:
    height, width = shape[:2]
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)


def as_outline(corners: Iterable[Iterable[float]]) -> Outline:
    return tuple((round(float(x), 1), round(float(y), 1)) for x, y in corners)


def depth(corners: Floats, x: float, y: float) -> float:
    """Return how far inside the outline a point lies, which is negative outside."""
    return cv2.pointPolygonTest(corners.astype(np.float32), (float(x), float(y)), True)


def hull(points: Floats) -> Floats:
    """Return the convex hull, clockwise on the screen as every outline here is."""
    return cv2.convexHull(points.astype(np.float32)).reshape(-1, 2)


def area(corners: Floats) -> float:
    return cv2.contourArea(corners.astype(np.float32)) if len(corners) > 2 else 0.0


def clip(corners: Floats, window: Floats) -> Floats:
    """Return the part of one convex outline within another. It has no corners if they are apart."""
    _, common = cv2.intersectConvexConvex(corners.astype(np.float32), window.astype(np.float32))
    return np.zeros((0, 2), np.float32) if common is None else hull(common)


def overlap(one: Floats, other: Floats) -> float:
    """Return the area that two outlines share, over the area that they cover together."""
    shared = area(clip(one, other))
    return shared / max(area(one) + area(other) - shared, 1e-6)


def reaches(outlines: Sequence[Floats]) -> Floats:
    """Return how far each outline extends on each of a fixed set of bearings, a quick way to compare many."""
    return np.array([(outline @ BEARINGS).max(axis=0) for outline in outlines]).reshape(-1, BEARINGS.shape[1])


def transform(points: Floats, matrix: Floats) -> Floats:
    moved: Floats = points @ matrix[:, :2].T + matrix[:, 2]
    return moved


def rigid_move(old: Floats, new: Floats) -> Floats:
    """Return the slide and the least turn that best lay one outline on another, as a 2x3 matrix."""
    start, end = (walk(corners, 64)[0].mean(axis=0) for corners in (old, new))
    turns = np.arange(-90, 90.0)
    turned = [transform(old - start, cv2.getRotationMatrix2D((0, 0), turn, 1)) for turn in turns]
    misfit = abs(reaches(turned) - reaches([new - end])).mean(axis=1) + 0.02 * abs(turns)
    matrix = cv2.getRotationMatrix2D((float(start[0]), float(start[1])), turns[misfit.argmin()], 1)
    matrix[:, 2] += end - start
    return matrix


def cross(one: Floats, other: Floats) -> Floats:
    product: Floats = one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
    return product


def length(vectors: Floats) -> Floats:
    lengths: Floats = np.hypot(vectors[..., 0], vectors[..., 1])
    return lengths


def walk(corners: Floats, count: int) -> tuple[Floats, Floats]:
    """Return evenly spaced points round an outline, and the outward normal at each."""
    sides = np.concatenate([corners[1:], corners[:1]]) - corners
    lengths = length(sides) + 1e-6
    ends = lengths.cumsum()
    along = (np.arange(count) + 0.5) * (ends[-1] / count)
    side = ends.searchsorted(along)
    headings = sides[side] / lengths[side, None]
    points = corners[side] + headings * (along - (ends - lengths)[side])[:, None]
    return points, headings[:, ::-1] * (1, -1)


def on_frame(points: Floats, shape: Sequence[int], margin: float = 2.5) -> Floats:
    """Return which points lie at the edge of the picture or beyond it."""
    x, y = points[..., 0], points[..., 1]
    at_edge: Floats = (x < margin) | (y < margin) | (x > shape[1] - 1 - margin) | (y > shape[0] - 1 - margin)
    return at_edge
