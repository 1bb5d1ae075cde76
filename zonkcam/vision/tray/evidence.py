"""What speaks for and against each candidate being the rim of the tray."""

from collections.abc import Sequence

import cv2
import numpy as np

from zonkcam.vision.tray.edges import Sketch
from zonkcam.vision.tray.geometry import Floats, area, length, on_frame, walk
from zonkcam.vision.tray.shapes import Shape

STEPS = 96
WEIGHTS = {
    "clear": 8.0,
    "weakest": 2.0,
    "cut off": -2.0,
    "odd": -1.5,
    "size": 1.0,
    "off centre": -3.0,
    "new colour": 1.0,
}


def weigh(sketch: Sketch, shapes: Sequence[Shape]) -> dict[str, Floats]:
    points, normals = (np.stack(part) for part in zip(*(walk(shape.corners, STEPS) for shape in shapes), strict=True))
    seen = ~on_frame(points, sketch.shape)
    clarity = sketch.clarity(points, normals)
    size = np.array(sketch.shape[::-1])
    smooth = cv2.blur(sketch.lab, (3, 3))
    inner, outer = (smooth[sketch.index(points + normals * step)] for step in (-4, 4))
    share = seen / np.maximum(seen.sum(axis=1, keepdims=True), 1)
    change = length((inner - outer)[..., 1:])
    return {
        "clear": (clarity * share).sum(axis=1),
        "weakest": np.where(seen, clarity, 0.8).reshape(len(shapes), 12, -1).mean(axis=2).min(axis=1),
        "cut off": 1 - seen.mean(axis=1),
        "odd": np.array([shape.oddness for shape in shapes]),
        "size": np.log([area(shape.corners) / size.prod() for shape in shapes]),
        "off centre": length(points.mean(axis=1) / size - 0.5),
        "new colour": (change / (change + 10) * share).sum(axis=1),
    }
