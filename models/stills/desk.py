"""What lies on a desk beside the tray and passes for dice: keys, plugs and small print. Also dice that hardly do."""

import string
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from models.stills.reliefs import Relief, bevelled, lit, metal, slab, standing
from zonkcam.sim.drawing.lighting import Lamp
from zonkcam.sim.drawing.paint import Floats, Sprite, any_colour, hue, log_uniform, ramp
from zonkcam.sim.drawing.styles import DieStyle

_FONTS = sorted((Path(__file__).parents[2] / "zonkcam/panel/screens/fonts").glob("*.ttf"))
_LEGENDS = [*string.ascii_uppercase * 2, *"oO0Q@*+-=^<>←↑→↓☼◀▶■●▲♪"]
_PAIRS = list(zip('!@#$%^&*()_+:"<>?{~', "1234567890-=;',./[`", strict=True))
_LIKE_PIPS = ["(o)", "[o]", "(•)", "(c)", "(0)", *"©®°%:÷oO08B◎⊙▣i…"]
_FINE = 3  # letters are drawn this many times too large, and then shrunk


@dataclass(frozen=True)
class LookAlike:
    """A thing, and the place and width of each part of it that is like a die, from its middle."""

    sprite: Sprite
    parts: list[tuple[float, float, float]]


def keyboard(rng: Generator, size: float, lamp: Lamp, view: Floats) -> LookAlike:
    """Staggered rows of keys, each about as large as a die, with a letter or two signs on it."""
    pitch = size * log_uniform(rng, 0.75, 1.5)
    columns, rows = int(rng.integers(4, 8)), int(rng.integers(2, 6))
    half, legend = pitch * rng.uniform(0.38, 0.47), pitch * rng.uniform(0.22, 0.48)
    side = int(pitch * (columns + 1)) | 1
    x, y = _grid(side)
    row = np.floor(y / pitch + rows / 2)
    stagger = float(rng.choice([0, 0.25, 0.5])) * pitch
    keys = slab(
        (x - row * stagger) % pitch - pitch / 2,
        (y + rows * pitch / 2) % pitch - pitch / 2,
        half,
        half,
        half * rng.uniform(0.1, 0.5),
    )
    keys = np.where((row >= 0) & (row < rows), keys, -1)
    centres = [
        (across, (line + 0.5 - rows / 2) * pitch)
        for line in range(rows)
        for across in (np.arange(-columns, columns) + 0.5) * pitch + line * stagger
        if abs(across) < side / 2
    ]
    dark = rng.random() < 0.7
    cap = hue(rng, rng.random(), (0, 0.3), (0.06, 0.35)) if dark else hue(rng, 0.12, (0, 0.2), (0.7, 1))
    deck = (cap * log_uniform(rng, 0.15, 1.5), hue(rng, 0.6, (0, 0.1), (0.5, 0.85)))[int(rng.random() < 0.35)]
    board = bevelled(
        slab(x, y, side / 2 - 1, (rows / 2 + rng.uniform(0.1, 0.6)) * pitch, 3), 2, deck, rng.random() ** 2
    )
    board.mark(ramp(keys + rng.uniform(0.5, 2.5)), deck * 0.15, -1)
    board.mark(ramp(keys), cap, 0)
    board.height = board.height + ramp(keys / (half * rng.uniform(0.08, 0.4))) * half * rng.uniform(0.05, 0.4)
    aside = rng.choice([0, 0, 0.35]) * half * np.array([-1, -1])
    texts = []
    for centre in centres:
        if rng.random() < 0.45:
            pair, apart = rng.choice(_PAIRS), np.array([rng.choice([0, 0, 0.3]), 0.42]) * half
            texts += [
                (centre + aside * (1, 0) + way * apart, sign, legend * 0.85)
                for way, sign in zip((-1, 1), pair, strict=True)
            ]
        else:
            texts.append((centre + aside, rng.choice(_LEGENDS), legend))
    glow = any_colour(rng) if rng.random() < 0.15 else hue(rng, 0.6, (0, 0.15), (0.6, 1) if dark else (0.1, 0.5))
    board.mark(_lettering(rng, side, texts), glow, 0)
    return _placed(rng, board, [(*centre, 2 * half) for centre in centres], lamp, view, size * 0.2)


def plug(rng: Generator, size: float, lamp: Lamp, view: Floats) -> LookAlike:
    """A USB plug: a metal tongue with two square holes, a moulded grip, and a cable or a stick."""
    half = size * log_uniform(rng, 0.3, 0.65)
    x, y = _grid(int(half * 9) | 1)
    long = half * rng.uniform(0.9, 1.3)
    tongue = slab(x, y, long, half, 1)
    grip = slab(x - long - 1.6 * half, y, 1.6 * half, half * rng.uniform(1.1, 1.6), half * rng.uniform(0.1, 0.7))
    cable = slab(x - 3 * half, y, 1.5 * half, half * rng.uniform(0.25, 1.1), 1)
    thing = bevelled(
        np.maximum.reduce([tongue, grip, cable]), half * 0.15, metal(rng) * 0.3 + rng.uniform(0.15, 0.5), rng.random()
    )
    thing.mark(ramp(np.maximum(grip, cable) + 1), any_colour(rng), half * 0.3)
    hole = half * rng.uniform(0.15, 0.26)
    holes = slab(
        x + long * rng.uniform(-0.15, 0.25),
        np.abs(y) - half * rng.uniform(0.42, 0.55),
        hole * rng.uniform(0.7, 1),
        hole,
        hole * 0.3,
    )
    thing.mark(ramp(holes + 0.5), any_colour(rng) if rng.random() < 0.3 else np.full(3, 0.01, np.float32), -1)
    if rng.random() < 0.4:  # the seam, on its underside
        thing.mark(ramp(0.8 - np.abs(y)) * ramp(tongue) * 0.5, np.zeros(3, np.float32), -0.5)
    return _placed(rng, thing, [(0, 0, 2 * half)] * 3, lamp, view, half * 0.7)


def small_print(rng: Generator, side: int, size: float) -> Floats:
    """Lines of print, as on a box's floor, rich in the signs that are most like pips."""
    height, texts = size * log_uniform(rng, 0.4, 1.7), []
    for row in np.arange(-side / 2, side / 2, height * rng.uniform(1.3, 2.6)):
        letters = rng.choice(
            [*string.ascii_lowercase, *string.ascii_uppercase, *string.digits], (8, rng.integers(1, 6))
        )
        words = [rng.choice(_LIKE_PIPS) if rng.random() < 0.5 else "".join(word) for word in letters]
        texts.append((np.array([rng.uniform(-0.3, 0.3) * side, row]), (" " * rng.integers(1, 4)).join(words), height))
    angle = rng.normal(0, 8) if rng.random() < 0.5 else rng.uniform(0, 360)
    turning = cv2.getRotationMatrix2D((side / 2, side / 2), angle, 1)
    return cv2.warpAffine(_lettering(rng, side, texts), turning, (side, side)) * rng.uniform(0.5, 1)


def ink(rng: Generator, paper: Floats) -> Floats:
    if rng.random() < 0.3:
        return any_colour(rng)
    return paper * rng.uniform(0.03, 0.4) if paper.mean() > 0.1 else np.full(3, rng.uniform(0.3, 0.9), np.float32)


def darkened(rng: Generator, style: DieStyle) -> DieStyle:
    """The style in black or a deep colour, with pips of dull gold or silver, or of another deep colour."""
    turn = rng.normal(0, 0.02) if rng.random() < 0.5 else rng.random()
    body = hue(rng, turn, (0.6, 1), (0.15, 0.5)) if rng.random() < 0.65 else hue(rng, turn, (0, 0.4), (0.05, 0.2))
    pip = hue(rng, rng.normal(0.11, 0.025), (0.4, 0.9) if rng.random() < 0.8 else (0, 0.2), (0.35, 0.7))
    if rng.random() < 0.25:
        pip = hue(rng, turn + rng.uniform(0.25, 0.75), (0.6, 1), (0.3, 0.6))
    vein = None if style.vein is None else body * log_uniform(rng, 0.3, 2)
    return replace(style, body=body, pip=pip, vein=vein, face_pips=(), pip_gloss=log_uniform(rng, 0.3, 1.5))


def _grid(side: int) -> tuple[Floats, Floats]:
    steps = np.arange(side, dtype=np.float32) - side // 2
    return np.meshgrid(steps, steps)


@cache
def _font(path: Path, height: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, height)


def _lettering(rng: Generator, side: int, texts: list[tuple[Floats, str, float]]) -> Floats:
    """Return a mask of texts, each given by its place from the middle and its height."""
    page, path = Image.new("L", (side * _FINE,) * 2), _FONTS[rng.integers(len(_FONTS))]
    pen, weight = ImageDraw.Draw(page), rng.choice([0, 0, 0.03])
    for place, text, height in texts:
        pixels = round(height * _FINE)
        middle = ((place + side / 2) * _FINE).tolist()
        pen.text(middle, str(text), 255, _font(path, pixels), "mm", stroke_width=round(weight * pixels))
    return np.asarray(page.reduce(_FINE), np.float32) / 255


def _placed(
    rng: Generator, thing: Relief, parts: list[tuple[float, float, float]], lamp: Lamp, view: Floats, height: float
) -> LookAlike:
    """Return the thing turned to any angle, lit, and seen from the camera."""
    side = len(thing.depth)
    turning = cv2.getRotationMatrix2D((side // 2, side // 2), rng.uniform(0, 360), 1)
    depth, rise, albedo = (
        cv2.warpAffine(each, turning, (side, side), None, cv2.INTER_LINEAR, cv2.BORDER_CONSTANT, (edge,) * 3)
        for each, edge in ((thing.depth, -1), (thing.height, 0), (thing.albedo, 0))
    )
    turned = Relief(*(each.astype(np.float32) for each in (depth, rise, albedo)), thing.gloss)
    seen = view[:2, :2] @ turning[:, :2]
    sprite = standing(lit(turned, lamp), view, height, rng.uniform(0.3, 1))
    return LookAlike(sprite, [(*(seen @ (x, y)).tolist(), width) for x, y, width in parts])
