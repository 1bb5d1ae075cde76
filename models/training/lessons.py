"""Draws the crops from which the classifier and the examiner learn, each with the answer wanted."""

import math
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from models.stills.scenes import TrueDie
from models.training.augment import recolour, spoil, turning
from models.training.dataset import Example, Place
from models.training.fit import Batch
from models.training.lures import is_clear
from zonkcam.vision.reader.crops import WIDE
from zonkcam.vision.reader.reading import Image

# The columns of a target. All but the last are also the networks' outputs.
NO_DIE, VERDICTS, UNCALLABLE, PLACE, FAINT = 0, slice(1, 8), 7, slice(8, 13), 13
ACROSS, LEAN_ACROSS = 8, 11

_BATCH = 512
_REMEMBERED = 50_000
_LEAST_SEEN = 0.4  # of a die's pips, for it to be a lesson
_NOTHING = [1.0] + [0.0] * 13
_CLUTTER = -1

Lesson = tuple[Image, list[float]]


class _Subject(NamedTuple):
    """One of an example's dice, by their numbers, or else a place in it that holds none."""

    example: int
    die: int = _CLUTTER
    x: float = 0
    y: float = 0
    size: float = 0


class Lessons:
    """Draws batches, in which whatever the networks lately got wrong comes round again in a new view."""

    def __init__(self, examples: list[Example]) -> None:
        self._examples = examples
        self._dice = [
            _Subject(number, index)
            for number, example in enumerate(examples)
            for index, die in enumerate(example.still.dice)
            if die.seen >= _LEAST_SEEN
        ]
        # A ring that the workers share with the process that trains. A row of zeros is not yet written.
        self._hard = torch.zeros(_REMEMBERED, len(_Subject._fields)).share_memory_().numpy()
        self._written = 0

    def draw(self, rng: Random) -> Batch:
        subjects, crops, targets = [], [], []
        while len(crops) < _BATCH:
            subject = self._choose(rng)
            if lesson := self._lesson(rng, subject):
                subjects.append(subject)
                crops.append(spoil(rng, recolour(rng, lesson[0]), rng.choice(self._examples).image))
                targets.append(lesson[1])
        return Batch(torch.from_numpy(np.stack(crops)), torch.tensor(targets), torch.tensor(subjects).float())

    def repeat(self, subjects: NDArray[np.float32]) -> None:
        """Have these subjects of earlier batches drawn again."""
        self._hard[(self._written + np.arange(len(subjects))) % _REMEMBERED] = subjects
        self._written += len(subjects)

    def _choose(self, rng: Random) -> _Subject:
        kind = rng.random()
        if kind < 0.22:
            number, die, *place = row = self._hard[rng.randrange(_REMEMBERED)].tolist()
            return _Subject(int(number), int(die), *place) if any(row) else self._choose(rng)
        if kind < 0.63:
            return rng.choice(self._dice)
        number = rng.randrange(len(self._examples))
        lures = self._examples[number].lures
        if kind < 0.83 and lures:  # the strongest come first, and most often
            return _Subject(number, _CLUTTER, *lures[int(len(lures) * rng.random() ** 2)])
        return _Subject(number, _CLUTTER, *_tempting_place(rng, self._examples[number]))

    def _lesson(self, rng: Random, subject: _Subject) -> Lesson | None:
        example = self._examples[subject.example]
        if subject.die == _CLUTTER:
            return _no_die(rng, example, (subject.x, subject.y, subject.size))
        # A row that was read while it was being written may name a die that its example lacks.
        return _die(rng, example, example.still.dice[subject.die]) if subject.die < len(example.still.dice) else None


def _die(rng: Random, example: Example, die: TrueDie) -> Lesson:
    slop = 2 if rng.random() < 0.2 else 1
    dx, dy, grow = (
        max(-limit, min(limit, rng.gauss(0, spread * slop)))
        for spread, limit in ((0.045, 0.2), (0.045, 0.2), (0.085, 0.33))
    )
    size, axes = die.size * math.exp(grow), turning(rng, example.still.upright)
    crop = WIDE.cut(example.image, die.x - dx * size, die.y - dy * size, size, axes)
    (across, lean_x), (down, lean_y) = np.linalg.solve(axes, [[dx, die.lean[0]], [dy, die.lean[1]]]).tolist()
    return crop, [*_verdict(die), across, down, -grow, lean_x, lean_y, float(die.faint)]


def _verdict(die: TrueDie) -> list[float]:
    """A die that cannot be called still leans to its true face, which is the best guess to show."""
    doubt = 0.85 * (1 if die.askew else min(1, max(0, (0.9 - die.seen) / 0.15)))
    chances = [0.0] * 8
    chances[die.face], chances[UNCALLABLE] = 1 - doubt, doubt
    return chances


def _no_die(rng: Random, example: Example, place: Place) -> Lesson | None:
    x, y, size = place[0] + rng.gauss(0, 0.06) * place[2], place[1] + rng.gauss(0, 0.06) * place[2], place[2]
    size *= math.exp(rng.gauss(0, 0.12))
    if not is_clear(example, x, y, size):
        return None
    return WIDE.cut(example.image, x, y, size, turning(rng, example.still.upright)), _NOTHING


def _tempting_place(rng: Random, example: Example) -> Place:
    still, kind, side = example.still, rng.random(), len(example.image)
    if kind < 0.5 and still.things:
        x, y, width = rng.choice(still.things)
        return x, y, width * rng.uniform(0.7, 1.2)
    if kind < 0.8 and still.dice:
        die, angle = rng.choice(still.dice), rng.uniform(0, 2 * math.pi)
        beside, on_a_pip, too_wide = (rng.uniform(0.55, 1), 1), (rng.uniform(0, 0.4), 0.35), (rng.random(), 2.6)
        apart, scale = rng.choice((beside, beside, on_a_pip, too_wide))
        if rng.random() < 0.3:  # a side face
            angle = math.atan2(-die.lean[1], -die.lean[0]) + rng.gauss(0, 0.5)
            apart, scale = rng.uniform(0.5, 0.75), rng.uniform(0.4, 1)
        return die.x + math.cos(angle) * apart * die.size, die.y + math.sin(angle) * apart * die.size, die.size * scale
    if kind > 0.96:  # a picture's own frame is no die's edge
        return side / 2, side / 2, side * rng.uniform(0.6, 1.2)
    return rng.uniform(0, side), rng.uniform(0, side), still.size * rng.uniform(0.5, 2)
