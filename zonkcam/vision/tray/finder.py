"""Finds the tray in one picture: proposes many outlines, and takes the one with the best evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zonkcam.scene import Outline
from zonkcam.vision.reader.reading import Image, Placed
from zonkcam.vision.tray.edges import Sketch
from zonkcam.vision.tray.evidence import needed, score, weigh
from zonkcam.vision.tray.geometry import Floats, area, depth, reaches
from zonkcam.vision.tray.loops import find_pieces, loops_round
from zonkcam.vision.tray.quantiles import median
from zonkcam.vision.tray.regions import SMALLEST, patches
from zonkcam.vision.tray.shapes import Shape, tidy

LARGEST = 0.96  # of the picture
MOST_ROUGH = 90  # outlines to tidy, which bounds the time that a busy picture takes
SPARE_DICE = 4  # added to the count of dice, so that a few say little
OFF_CENTRE = 0.2  # of the picture's shorter side: dice further out get a search of their own
ALIKE_PX = 1.5
DICE_WEIGHT = 5.0
SMALLEST_IN_DICE = 6.0


@dataclass(frozen=True)
class FoundTray:
    """The best outline of a search, with its score."""

    corners: Floats  # in the sketch
    score: float


def find_tray(image: Image, dice: Sequence[Placed] = ()) -> Outline | None:
    """Return the rim of the box or the edge of the board, or None when nothing in view is like one."""
    sketch = Sketch(image)
    found = search(sketch, dice)
    return None if found is None else sketch.outward(found.corners)


def search(sketch: Sketch, dice: Sequence[Placed] = ()) -> FoundTray | None:
    spots = sketch.inward([(die.x, die.y) for die in dice])
    die_area = float(median([die.size for die in dice]) ** 2 * sketch.scale.prod()) if dice else 0.0
    shapes = [shape for shape in propose(sketch, spots) if area(shape.corners) > SMALLEST_IN_DICE * die_area]
    if not shapes:
        return None
    evidence = weigh(sketch, shapes)
    scores = score(evidence)
    # Dice speak for the outline that holds them, but a spare or two beside the tray count for little.
    weight_of_all = len(spots) + SPARE_DICE
    held = np.array([sum(depth(shape.corners, *spot) > 0 for spot in spots) for shape in shapes]) / weight_of_all
    likely = scores + 3 * held - len(spots) / weight_of_all > needed(evidence)
    if not likely.any():
        return None
    best = int(np.where(likely, scores + DICE_WEIGHT * held, -np.inf).argmax())
    return FoundTray(shapes[best].corners, float(scores[best]))


def propose(sketch: Sketch, dice: Floats) -> list[Shape]:
    pieces, worth = find_pieces(sketch)
    centres = [np.array(sketch.shape[::-1]) / 2]
    if len(dice) and np.hypot(*(median(dice) - centres[0])) > OFF_CENTRE * min(sketch.shape):
        centres.append(median(dice))
    rough = [loop for centre in centres for loop in loops_round(centre, pieces, worth)] + patches(sketch)
    rough = _distinct([outline for outline in rough if _sized(outline, sketch)])[:MOST_ROUGH]
    return [shape for outline in rough for shape in tidy(outline, sketch.shape) if _sized(shape.corners, sketch)]


def _sized(corners: Floats, sketch: Sketch) -> bool:
    return SMALLEST < area(corners) / int(np.prod(sketch.shape)) < LARGEST


def _distinct(outlines: list[Floats]) -> list[Floats]:
    reach = reaches(outlines)
    repeats = ((abs(reach[:place] - one).max(axis=1) < ALIKE_PX).any() for place, one in enumerate(reach))
    return [outline for outline, repeat in zip(outlines, repeats, strict=True) if not repeat]
