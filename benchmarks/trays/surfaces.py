"""Tables, tray floors and book covers, as flat pictures with values from 0 to 1."""

import cv2
import numpy as np
from numpy.random import Generator

from zonkcam.vision.tray.geometry import Floats

SIDE = 640
CARDBOARD, WHITE, BLACK, GREY = (0.42, 0.58, 0.7), (0.88, 0.88, 0.88), (0.09, 0.09, 0.09), (0.55, 0.55, 0.55)
FELTS = ((0.22, 0.42, 0.12), (0.12, 0.08, 0.6), (0.5, 0.22, 0.1))


def any_colour(rng: Generator) -> Floats:
    usual = [CARDBOARD, CARDBOARD, WHITE, WHITE, BLACK, BLACK, GREY, *FELTS, *rng.uniform(0.1, 0.85, (2, 3))]
    colour: Floats = np.array(usual[rng.integers(len(usual))]) * rng.uniform(0.8, 1.1) + rng.normal(0, 0.015, 3)
    return colour.clip(0.02, 1).astype(np.float32)


def table(rng: Generator) -> Floats:
    return (_wood, _wood, _wood, _planks, plain, plain, _carpet, _checks)[rng.integers(8)](rng)


def plain(rng: Generator, colour: Floats | None = None) -> Floats:
    colour = any_colour(rng) if colour is None else colour
    return _tint(colour, _noise(rng, 200, 200) * rng.uniform(0, 0.04) + _noise(rng, 9, 9) * rng.uniform(0, 0.05))


def printed(rng: Generator, colour: Floats, marks: int) -> Floats:
    """Titles, panels and pictures."""
    cover = plain(rng, colour)
    for _ in range(marks):
        (x, y), (across, down), ink = rng.integers(200, 400, 2), rng.integers(15, 130, 2), any_colour(rng).tolist()
        match rng.integers(4):
            case 0:
                cv2.rectangle(cover, (x - across, y - down), (x + across // 2, y + down // 2), ink, -1)
            case 1:
                cv2.circle(cover, (x, y), int(across // 2), ink, int(rng.choice([-1, 3])))
            case _:
                cv2.putText(cover, "Pizza No 9", (x - 100, y), cv2.FONT_HERSHEY_DUPLEX, across / 90, ink, 2)
    return cover


def _noise(rng: Generator, across: int, down: int) -> Floats:
    return cv2.resize(rng.standard_normal((down, across), np.float32), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)


def _tint(colour: Floats, grain: Floats) -> Floats:
    return cv2.merge([(1 + grain).astype(np.float32) * float(level) for level in colour])


def _wood(rng: Generator) -> Floats:
    colour = np.array([rng.uniform(0.25, 0.7), rng.uniform(0.6, 0.82), 1]) * rng.uniform(0.3, 0.85)
    return _tint(colour, (_noise(rng, 6, 260) + _noise(rng, 3, 40)) * rng.uniform(0.015, 0.09))


def _planks(rng: Generator) -> Floats:
    wood, width = _wood(rng), int(rng.integers(45, 140))
    for row in range(int(rng.integers(width)), SIDE, width):
        wood[row : row + width] *= rng.uniform(0.85, 1.15)
        wood[row] *= rng.uniform(0.3, 0.9)
    return wood


def _carpet(rng: Generator) -> Floats:
    return _tint(any_colour(rng), _noise(rng, 240, 240) * rng.uniform(0.08, 0.22) + _noise(rng, 40, 40) * 0.07)


def _checks(rng: Generator) -> Floats:
    bands = (np.arange(SIDE) // rng.integers(8, 40) % 2).astype(np.float32)
    dyed = (bands[:, None] + bands[None] * int(rng.integers(2)))[..., None] * np.float32(rng.uniform(0.15, 0.45))
    cloth: Floats = plain(rng, np.array(WHITE)) * (1 - dyed) + any_colour(rng) * dyed
    return cloth
