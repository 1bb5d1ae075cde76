"""Fits the weights of the evidence for a rim, to be rounded into `evidence.py`: python -m benchmarks.trays.weights"""

import cv2
import numpy as np

from benchmarks.trays.scenes import KINDS, Setup, is_found, render
from zonkcam.vision.tray.edges import Sketch
from zonkcam.vision.tray.evidence import WEIGHTS, weigh
from zonkcam.vision.tray.finder import propose
from zonkcam.vision.tray.geometry import Floats, overlap

SEEDS = range(10_000, 10_540)
SHRINKAGE = 0.15


def example(seed: int) -> tuple[Floats, Floats] | None:
    """The evidence for each candidate, and how well each deserves to win."""
    picture = render(Setup(seed, list(KINDS)[seed % 9], hard=seed // 9 % 3 > 0, dice=(0, 5, 6, 3)[seed // 9 % 4]))
    sketch = Sketch(picture.image)
    shapes = propose(sketch, np.zeros((0, 2)))
    outlines = [np.array(sketch.outward(shape.corners)) for shape in shapes]
    fits = np.array([overlap(outline, picture.rim) for outline in outlines])
    if fits.max(initial=0) < 0.85:
        return None
    merit = np.exp(40 * (fits.clip(max=0.94) - 1)) * [is_found(picture, outline) + 1e-3 for outline in outlines]
    evidence = weigh(sketch, shapes)
    return np.array([evidence[name] for name in WEIGHTS]).T, merit


def fit(examples: list[tuple[Floats, Floats]]) -> Floats:
    """Newton steps on the chance that a softmax over each picture's candidates picks a deserving one."""
    weights = np.zeros(len(WEIGHTS))
    for _ in range(25):
        slope, curvature = -SHRINKAGE * weights, SHRINKAGE * np.eye(len(weights))
        for evidence, merit in examples:
            chance = np.exp(evidence @ weights - (evidence @ weights).max())
            spread = evidence - chance @ evidence / chance.sum()
            slope += (chance * merit) @ spread / (chance @ merit)
            curvature += spread.T @ (spread * chance[:, None]) / chance.sum()
        weights += 0.8 * np.linalg.solve(curvature, slope)
    return weights


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for name, weight in zip(WEIGHTS, fit([found for seed in SEEDS if (found := example(seed))]), strict=True):
        print(f"{name:14} fitted {weight:5.1f}   in use {WEIGHTS[name]:5.1f}")
