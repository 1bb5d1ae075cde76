"""Cheap changes that make one rendered scene serve many times."""

import math
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reading import Image


def turning(rng: Random, upright: bool, squash: float = 0.04) -> NDArray[np.float64]:
    """A turn, perhaps mirrored and a little out of square. A steeply tilted picture stays nearly upright."""
    angle = rng.gauss(0, 0.15) if upright else rng.uniform(0, 2 * math.pi)
    wide = math.exp(rng.gauss(0, squash * (3 if rng.random() < 0.15 else 1)))
    cos, sin, mirror = math.cos(angle), math.sin(angle), rng.choice((-1, 1))
    return np.array([[cos * wide * mirror, -sin / wide], [sin * wide * mirror, cos / wide]])


def recolour(rng: Random, picture: Image) -> Image:
    if rng.random() < 0.25:
        return picture
    order, gain, lift = (
        rng.sample(range(3), 3) if rng.random() < 0.6 else range(3),
        rng.uniform(0.6, 1.2),
        rng.gauss(0, 6),
    )
    mixing = [[gain * ((column == source) + rng.gauss(0, 0.07)) for column in range(3)] + [lift] for source in order]
    return np.asarray(cv2.transform(picture, np.array(mixing, np.float32)), np.uint8)
