"""Finds the tray in one picture: proposes many outlines, and takes the one with the best evidence."""

from collections.abc import Sequence

import numpy as np

from zonkcam.scene import Outline
from zonkcam.vision.reading import Image
from zonkcam.vision.tray.edges import Sketch
from zonkcam.vision.tray.evidence import WEIGHTS, weigh
from zonkcam.vision.tray.geometry import Floats, Placed, area
from zonkcam.vision.tray.loops import find_pieces, loops_round
from zonkcam.vision.tray.regions import SMALLEST, patches
from zonkcam.vision.tray.shapes import Shape, tidy

LARGEST = 0.96
CONVINCING = 4.5
BEARINGS = np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(16) * np.pi / 8]).T


def find_tray(image: Image, dice: Sequence[Placed] = ()) -> Outline | None:
    """The rim of the box or the edge of the board, or None when nothing in view is like one."""
    sketch = Sketch(image)
    shapes = propose(sketch)
    if not shapes:
        return None
    evidence = weigh(sketch, shapes)
    scores = np.sum([weight * evidence[name] for name, weight in WEIGHTS.items()], axis=0)
    return sketch.outward(shapes[scores.argmax()].corners) if scores.max() > CONVINCING else None


def propose(sketch: Sketch) -> list[Shape]:
    pieces, worth = find_pieces(sketch)
    rough = loops_round(np.array(sketch.shape[::-1]) / 2, pieces, worth) + patches(sketch)
    shapes = (shape for outline in _distinct(rough) if _sized(outline, sketch) for shape in tidy(outline, sketch.shape))
    return [shape for shape in shapes if _sized(shape.corners, sketch)]


def _sized(corners: Floats, sketch: Sketch) -> bool:
    return SMALLEST < area(corners) / int(np.prod(sketch.shape)) < LARGEST


def _distinct(outlines: list[Floats]) -> list[Floats]:
    reaches = np.array([(outline @ BEARINGS).max(axis=0) for outline in outlines]).reshape(-1, BEARINGS.shape[1])
    alike = abs(reaches[:, None] - reaches[None]).max(axis=2) < 1.5
    return [outline for place, outline in enumerate(outlines) if not alike[place, :place].any()]
