"""Collects the finder's false proposals, which are what the classifier will be asked to throw out."""

import logging
import math
from pathlib import Path

from models.training.dataset import Example, Place
from models.training.workers import in_parallel
from zonkcam.vision.reader.finder import Finder

_FAINTEST = 0.13
_SCENES_A_JOB = 200


def mine(examples: list[Example], model: Path, workers: int) -> None:
    """Give each example its lures, strongest first."""
    finder = Finder(model)

    def search(first: int) -> list[list[Place]]:
        return [_lures(finder, example) for example in examples[first : first + _SCENES_A_JOB]]

    jobs = in_parallel(search, range(0, len(examples), _SCENES_A_JOB), workers)
    for example, lures in zip(examples, (lures for job in jobs for lures in job), strict=True):
        example.lures = lures
    logging.info("found %d lures", sum(len(example.lures) for example in examples))


def is_clear(example: Example, x: float, y: float, size: float) -> bool:
    """Whether no die of about this size lies at about this place."""
    return not any(
        0.52 < size / die.size < 1.95 and math.hypot(x - die.x, y - die.y) < 0.48 * max(die.size, 0.9 * size)
        for die in example.still.dice
    )


def _lures(finder: Finder, example: Example) -> list[Place]:
    places = [(found.x, found.y, found.size) for found in finder.propose(example.image, _FAINTEST)]
    return [place for place in places if is_clear(example, *place)]
