"""Reads the face at a proposed place, or says that no die is there."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.crops import Framing, level_crops
from zonkcam.vision.networks import Network
from zonkcam.vision.reading import Image, Placed, Sighting

_BATCH = 8  # bounds the network's memory


def _view(degrees: float, zoom: float, mirror: int) -> NDArray[np.float64]:
    cos, sin = zoom * math.cos(math.radians(degrees)), zoom * math.sin(math.radians(degrees))
    return np.array([[cos * mirror, -sin], [sin * mirror, cos]])


# No view is turned far: in a steeply tilted picture only "up" tells a top face from a side.
GLANCE = (_view(0, 1, 1),)
SECOND_GLANCE = (_view(0, 1, -1),)
STUDY = tuple(
    _view(*view) for view in ((0, 1, 1), (12, 0.92, -1), (-12, 0.92, 1), (-8, 1.08, -1), (8, 1.08, 1), (0, 1, -1))
)


class Classifier:
    def __init__(self, model: Path, framing: Framing) -> None:
        self._network, self._framing = Network(model), framing

    def look(self, image: Image, places: Sequence[Placed], views: Sequence[NDArray[np.float64]]) -> list[Sighting]:
        """What is at each place, averaged over `views`, with the place itself corrected."""
        if not places:
            return []
        cut = self._framing.cut
        crops = np.stack([cut(image, place.x, place.y, place.size, view) for place in places for view in views])
        outputs = np.concatenate(
            [self._network(level_crops(crops[n : n + _BATCH])) for n in range(0, len(crops), _BATCH)]
        )
        by_place, turnings = outputs.reshape(len(places), len(views), -1), np.stack(views)
        return [_sighting(place, output, turnings) for place, output in zip(places, by_place, strict=True)]


def _sighting(place: Placed, outputs: NDArray[np.float32], views: NDArray[np.float64]) -> Sighting:
    odds = np.exp(outputs[:, :8] - outputs[:, :8].max(1, keepdims=True))
    chances = (odds / odds.sum(1, keepdims=True)).mean(0)
    dx, dy = (np.einsum("vij,vj->i", views, outputs[:, 8:10]) * place.size / len(views)).tolist()
    lean_x, lean_y = (np.einsum("vij,vj->i", views, outputs[:, 11:13]) / len(views)).tolist()
    size = place.size * math.exp(min(0.5, max(-0.5, float(outputs[:, 10].mean()))))
    return Sighting(place.x + dx, place.y + dy, size, tuple(chances.tolist()), (lean_x, lean_y))
