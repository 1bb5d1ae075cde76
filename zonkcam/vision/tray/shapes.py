"""Trays are made things: seen from any angle, a rim has four, six or eight sides or is an ellipse."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from zonkcam.vision.tray.geometry import Floats, area, clip, cross, frame_corners, hull, length, on_frame, walk
from zonkcam.vision.tray.quantiles import median

LEAST_AREA, MOST_AREA = 0.75, 1.25  # of the rough outline's, for a shape made from it
LEAST_TURN = 0.2  # the sine of the angle between two sides that meet
SAME_HEADING = 0.95  # a cosine
ELLIPSE_MISS = 0.015  # of its radius
ROUND_CORNERS = 40


@dataclass(frozen=True)
class Shape:
    """A candidate outline, and how unlike a made thing it is."""

    corners: Floats  # cut to the picture
    oddness: float  # 0 for a rectangle, a regular polygon or a circle; 1 for no made shape at all


def tidy(rough: Floats, picture: Sequence[int]) -> Iterator[Shape]:
    """Yield the rough outline itself, and the made shapes that it may be part of."""
    frame = frame_corners(picture) - 0.5
    corners = cv2.approxPolyDP(rough, 1.5, True).reshape(-1, 2)
    yield Shape(clip(rough, frame), 1.0)
    for whole, oddness in (*_polygons(corners, picture), *_ellipse(rough, picture)):
        cut = clip(whole, frame)
        if oddness < 1 and LEAST_AREA < area(cut) / area(rough) < MOST_AREA:
            yield Shape(cut, oddness)


def _polygons(corners: Floats, picture: Sequence[int]) -> Iterator[tuple[Floats, float]]:
    sides = _main_sides(corners)
    for count in (4, 6, 8):
        if len(sides) < count:
            return
        chosen = sides[np.sort(np.argsort(-length(sides[:, 1] - sides[:, 0]), kind="stable")[:count])]
        spans = chosen[:, 1] - chosen[:, 0]
        following = np.roll(chosen, -1, axis=0)
        onward = following[:, 1] - following[:, 0]
        turn = cross(spans, onward)
        if (turn > LEAST_TURN * length(spans) * length(onward)).all():
            meets = chosen[:, 0] + spans * (cross(following[:, 0] - chosen[:, 0], onward) / turn)[:, None]
            yield hull(meets), _oddness(chosen, picture)


def _main_sides(corners: Floats) -> Floats:
    """Return the sides, less any that merely carries on from a longer one."""
    sides = np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)
    spans = sides[:, 1] - sides[:, 0]
    lengths = length(spans) + np.arange(1, len(spans) + 1) * 1e-3
    headings = spans / lengths[:, None]
    beaten = ((headings @ headings.T > SAME_HEADING) & (lengths[None] > lengths[:, None])).any(axis=1)
    main: Floats = sides[~beaten]
    return main


def _oddness(sides: Floats, picture: Sequence[int]) -> float:
    """Return how far the sides in view are from a regular polygon's headings and, beyond four, equal lengths."""
    count = len(sides)
    spans = (sides[:, 1] - sides[:, 0])[~on_frame(sides.mean(axis=1), picture)]
    if len(spans) == 0:
        return 1.0
    headings = np.exp(1j * count * np.arctan2(spans[:, 1], spans[:, 0]))
    skew = float(abs(np.angle(headings * headings.sum().conjugate())).mean()) / count
    uneven = float(length(spans).std() / length(spans).mean()) if count > 4 else 0.0
    return skew / 0.3 + 1.5 * uneven


def _ellipse(rough: Floats, picture: Sequence[int]) -> Iterator[tuple[Floats, float]]:
    points = walk(rough, 60)[0].astype(np.float32)
    kept = points = points[~on_frame(points, picture)]
    if len(points) < 20:
        return
    for share in (0.8, 0.65, 0.65, 0.65):  # fitting to the nearest points alone sheds handles and shadows
        centre, axes, degrees = cv2.fitEllipse(kept)
        if not 10 < min(axes) <= max(axes) < 3 * max(picture):
            return
        cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        stretch = np.array([[cos, sin], [-sin, cos]]) * np.array(axes)[:, None] / 2
        misses = abs(length((points - centre) @ np.linalg.inv(stretch)) - 1)
        kept = points[misses.argsort()[: int(share * len(points))]]
    if median(misses) < ELLIPSE_MISS:
        angles = np.linspace(0, 2 * np.pi, ROUND_CORNERS, endpoint=False)
        yield hull(np.stack([np.cos(angles), np.sin(angles)], axis=1) @ stretch + centre), 1 - min(axes) / max(axes)
