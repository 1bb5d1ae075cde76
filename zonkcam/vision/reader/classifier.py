"""Reads the face at a proposed place, or says that no die is there."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reader.crops import Framing, level_crops
from zonkcam.vision.reader.networks import Network
from zonkcam.vision.reader.reading import Image, Placed, Sighting

_VERDICTS, _OFFSET, _LOG_SIZE, _LEAN = slice(8), slice(8, 10), 10, slice(11, 13)  # in the network's output
_MOST_RESIZE = 0.5  # a logarithm
_LEAST_LOG_ODDS = -16.0  # of a verdict against the best, so that no chance rounds to 0 or 1
# Training shows far more cocked, stacked and covered dice than a table does, so that verdict's odds are halved.
_PRIOR = 1, 1, 1, 1, 1, 1, 1, 0.5
_BATCH = 6  # bounds the network's memory


def _view(degrees: float, zoom: float, mirror: int) -> NDArray[np.float64]:
    cos, sin = zoom * math.cos(math.radians(degrees)), zoom * math.sin(math.radians(degrees))
    return np.array([[cos * mirror, -sin], [sin * mirror, cos]])


# No view is turned far: in a steeply tilted picture only "up" tells a top face from a side.
GLANCE = (_view(0, 1, 1),)
STUDY = (_view(18, 0.92, 1), _view(-18, 1, -1))
EXAMINATION = (_view(0, 1.06, 1), _view(18, 1, -1), _view(-18, 0.92, 1))


class Classifier:
    """A network that reads the crop around a place, with the framing that it was trained on."""

    def __init__(self, model: Path, framing: Framing) -> None:
        self._network, self._framing = Network(model), framing

    def look(self, image: Image, places: Sequence[Placed], views: Sequence[NDArray[np.float64]]) -> list[Sighting]:
        """Return what is at each place, pooled over `views`, with the place itself corrected."""
        if not places:
            return []
        cut = self._framing.cut
        crops = np.stack([cut(image, place.x, place.y, place.size, view) for place in places for view in views])
        outputs = np.concatenate(
            [self._network(level_crops(crops[n : n + _BATCH])) for n in range(0, len(crops), _BATCH)]
        )
        return [
            pooled([_sighting(place, output, view) for output, view in zip(by_view, views, strict=True)])
            for place, by_view in zip(places, outputs.reshape(len(places), len(views), -1).tolist(), strict=True)
        ]


def pooled(looks: Sequence[Sighting]) -> Sighting:
    """Combine several looks at one place.

    Looks that disagree on the face leave it in doubt. For being a die at all, their log odds are averaged.
    """
    if len(looks) == 1:
        return looks[0]
    chances = np.array([look.chances for look in looks])
    is_die = chances[:, 1:].sum(1)
    no_die = 1 / (1 + math.exp(np.log(is_die / chances[:, 0]).mean()))
    verdicts = (chances[:, 1:] / is_die[:, None]).mean(0) * (1 - no_die)
    x, y, size, lean_x, lean_y = np.mean([(look.x, look.y, look.size, *look.lean) for look in looks], 0).tolist()
    return Sighting(x, y, size, (no_die, *verdicts.tolist()), (lean_x, lean_y))


def _sighting(place: Placed, output: list[float], view: NDArray[np.float64]) -> Sighting:
    best = max(output[_VERDICTS])
    log_odds = [max(logit - best, _LEAST_LOG_ODDS) for logit in output[_VERDICTS]]
    odds = [math.exp(each) * prior for each, prior in zip(log_odds, _PRIOR, strict=True)]
    total = sum(odds)
    across, down = (complex(*column) for column in view.T.tolist())
    offset, lean = (across * x + down * y for x, y in (output[_OFFSET], output[_LEAN]))
    x, y = place.x + offset.real * place.size, place.y + offset.imag * place.size
    size = place.size * math.exp(min(_MOST_RESIZE, max(-_MOST_RESIZE, output[_LOG_SIZE])))
    return Sighting(x, y, size, tuple(each / total for each in odds), (lean.real, lean.imag))
