"""Cheap changes that make one rendered scene serve many times."""

import math
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reader.reading import Image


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
        rng.uniform(0.3, 0.6) if rng.random() < 0.1 else rng.uniform(0.6, 1.2),
        rng.gauss(0, 6),
    )
    mixing = [[gain * ((column == source) + rng.gauss(0, 0.07)) for column in range(3)] + [lift] for source in order]
    return np.asarray(cv2.transform(picture, np.array(mixing, np.float32)), np.uint8)


def spoil(rng: Random, crop: Image, other: Image) -> Image:
    """Changes that keep a die's form but not the renderer's textures, which real pictures do not share."""
    kind, side = rng.random(), len(crop)
    if kind < 0.07:
        return np.asarray(cv2.GaussianBlur(crop, (5, 5), rng.uniform(0.5, 1.1)), np.uint8)
    if kind < 0.14:  # a phone smooths the grain away, and keeps the edges
        return np.asarray(cv2.bilateralFilter(crop, 5, rng.uniform(20, 70), 2), np.uint8)
    if kind < 0.24:  # and evens out the light, which leaves haloes
        strength = rng.uniform(0.3, 1.2)
        haze = cv2.blur(crop, (rng.choice((3, 5, 9, 15)),) * 2)
        return np.asarray(cv2.addWeighted(crop, 1 + strength, haze, -strength, 0), np.uint8)
    if kind < 0.34:
        steps = np.cumsum([0, *(rng.uniform(0.35, 1) for _ in range(5))])
        tones = np.interp(np.arange(256), np.linspace(0, 255, 6), steps * 255 / steps[-1])
        return np.asarray(cv2.LUT(crop, tones.astype(np.uint8)), np.uint8)
    if kind < 0.5:  # stains, reflections and dappled light
        left, top = (rng.randrange(len(other) - side) for _ in range(2))
        patch = other[top : top + side, left : left + side].astype(np.float32)
        patch -= cv2.mean(patch)[:3]
        patch *= rng.uniform(0.05, 0.25) * float(crop.std()) / (float(patch.std()) + 8)
        return np.asarray((crop + patch).clip(0, 255), np.uint8)
    return crop
