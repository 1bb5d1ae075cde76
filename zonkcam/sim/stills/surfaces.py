"""Tables, mats and box floors."""

import cv2
import numpy as np
from numpy.random import Generator

from zonkcam.sim.stills.paint import Floats, any_colour, blend, hue, log_uniform, noise, soften, tint
from zonkcam.sim.stills.prints import any_pattern


def random_surface(rng: Generator, side: int, size: float, base: Floats | None = None) -> Floats:
    """A square of table for dice `size` pixels wide."""
    if base is None:
        base = hue(rng, rng.random(), (0, 0.15), (0.35, 0.95)) if rng.random() < 0.25 else any_colour(rng)
    grain = _grain(rng, side, size)
    surface = tint(grain, base)
    for _ in range(rng.choice([0, 1, 2, 3, 5], p=[0.36, 0.26, 0.2, 0.11, 0.07])):
        surface = blend(surface, any_colour(rng), any_pattern(rng, side, size) * min(1.0, log_uniform(rng, 0.2, 2.5)))
    for _ in range(rng.choice([0, 1, 2], p=[0.6, 0.25, 0.15])):
        surface = _with_wall(rng, surface, base, size)
    return surface


def _grain(rng: Generator, side: int, size: float) -> Floats:
    stretch = log_uniform(rng, 4, 30) if rng.random() < 0.4 else 1
    grain = noise(rng, (side, side), size * log_uniform(rng, 0.015, 0.1), int(rng.integers(1, 4)), stretch)
    grain *= log_uniform(rng, 0.02, 0.5)
    if rng.random() < 0.4:
        grain += noise(rng, (side, side), rng.uniform(0.8, 2.5), 3) * log_uniform(rng, 0.03, 0.5)
    return cv2.exp(grain)


def _with_wall(rng: Generator, surface: Floats, base: Floats, size: float) -> Floats:
    """A straight or round wall: a shaded foot, the wall, its rim, and what lies beyond."""
    side, angle = len(surface), rng.uniform(0, 2 * np.pi)
    radius = size * (log_uniform(rng, 1.2, 10) if rng.random() < 0.35 else 200)
    centre = side / 2 + np.array([np.cos(angle), np.sin(angle)]) * max(radius - side * rng.uniform(0.1, 0.5), 0)
    steps = np.arange(side, dtype=np.float32)
    beyond = np.sqrt((steps - float(centre[0])) ** 2 + (steps[:, None] - float(centre[1])) ** 2) - radius
    for band in range(rng.integers(1, 4)):
        shade = base * log_uniform(rng, 0.2, 1.6) if rng.random() < 0.5 else any_colour(rng)
        mask = (beyond > 0).astype(np.float32)
        if band == 0:
            surface *= (1 - rng.uniform(0, 0.7) * soften(mask, size * 0.3))[..., None]
        surface = blend(surface, shade, soften(mask, 0.7))
        beyond -= size * log_uniform(rng, 0.1, 1.5)
    return surface
