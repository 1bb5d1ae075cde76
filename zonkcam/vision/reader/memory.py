"""Keeps what was made of each place in a video's last frame, for as long as the place looks the same."""

from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reader.reading import Image, Placed, apart
from zonkcam.vision.reader.sifting import Candidate

_PIXELS, _SPAN = 14, 1.3  # across the patch that stands for a place: in all, and in die edges
_SAME_PLACE = 0.2  # die edges
_SAME_SIZE = 1.2  # a ratio
_MOST_CHANGE = 0.45  # of any pixel, in standard deviations of the patch; a pip that comes or goes makes about 2
_NOISE = 4.0  # levels
_SAME_LIGHT = 1.25  # a ratio


class CandidateMemory:
    """The candidates of the last frame, each with its pixels as they were when it was read."""

    def __init__(self) -> None:
        self._patches: dict[Candidate, NDArray[np.float32]] = {}

    def recall(self, image: Image, place: Placed) -> Candidate | None:
        """Return the candidate that was read at this place, if nothing there has changed since."""
        for known, then in self._patches.items():
            same_size = 1 / _SAME_SIZE < place.size / known.sighting.size < _SAME_SIZE
            if same_size and apart(place, known.sighting) < _SAME_PLACE and _alike(_patch(image, known.sighting), then):
                return known
        return None

    def keep(self, image: Image, candidates: Iterable[Candidate]) -> None:
        """Remember these candidates, and forget all others."""
        known = self._patches
        self._patches = {one: known[one] if one in known else _patch(image, one.sighting) for one in candidates}


def _patch(image: Image, place: Placed) -> NDArray[np.float32]:
    side = _PIXELS * max(round(_SPAN * place.size / _PIXELS), 1)
    pixels = cv2.getRectSubPix(image, (side, side), (place.x, place.y))
    return np.asarray(cv2.resize(pixels, (_PIXELS, _PIXELS), interpolation=cv2.INTER_AREA), np.float32)


def _alike(now: NDArray[np.float32], then: NDArray[np.float32]) -> bool:
    means, spreads = (values.ravel().tolist() for values in cv2.meanStdDev(then))
    gain = (sum(means) / 3 + 1) / (sum(cv2.mean(now)) / 3 + 1)
    change = cv2.norm(now * gain, then, cv2.NORM_INF)
    return bool(1 / _SAME_LIGHT < gain < _SAME_LIGHT and change < _MOST_CHANGE * max(spreads) + _NOISE)
