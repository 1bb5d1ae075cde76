"""Measures how the camera itself has moved, from the edges of the background."""

from weakref import WeakKeyDictionary

import numpy as np

from zonkcam.vision.motion.difference import SHAKY_SLACK, STEADY_SLACK, Plane, Thumbnail, middle

TILE = 12
REACH = 4  # thumbnail pixels a frame
FAINTEST_EDGE = 7
FEWEST_EDGES = 12
_STEPS = np.array([(dx, dy) for dy in range(-REACH, REACH + 1) for dx in range(-REACH, REACH + 1)])
_TOLLS = 0.025 * np.hypot(*_STEPS.T)  # a straight edge fits equally well anywhere along itself


class Landmarks:
    """The strongest edge in each tile of one picture."""

    def __init__(self, view: Thumbnail) -> None:
        rows, columns = (max(side - 2 * TILE, 0) // TILE for side in view.grey.shape)
        inner = view.relief[TILE : TILE * (rows + 1), TILE : TILE * (columns + 1)]
        tiles = inner.reshape(rows, TILE, columns, TILE).swapaxes(1, 2).reshape(rows, columns, TILE * TILE)
        best, (row, column) = tiles.argmax(axis=2), np.indices((rows, columns))
        y, x = TILE * (row + 1) + best // TILE, TILE * (column + 1) + best % TILE
        strong = view.relief[y, x] >= FAINTEST_EDGE
        self._width = view.grey.shape[1]
        self._places = (y * self._width + x)[strong]
        self._heights = view.relief.ravel()[self._places].astype(np.float32)
        steps = np.array([[1], [self._width]])
        self._sides = np.array([self._places + steps, self._places - steps])  # of each landmark, across and down
        self._measured: WeakKeyDictionary[Thumbnail, Plane] = WeakKeyDictionary()
        self._slopes = self._slopes_in(view)

    def shift(self, now: Thumbnail) -> tuple[int, int]:
        """Whole pixels; none unless the landmarks clearly fit better there."""
        if len(self._places) < FEWEST_EDGES or (staying := self._misfit(self._slopes_in(now))) < 0.25:
            return 0, 0
        moves = _STEPS[:, 1] * self._width + _STEPS[:, 0]
        misfits = self._misfit(_slopes_at(now.grey, self._sides[:, :, None] + moves[:, None])) + _TOLLS
        dx, dy = _STEPS[misfits.argmin()]
        by_chance = 0.3 / len(self._places) ** 0.5
        return (int(dx), int(dy)) if misfits.min() < 0.95 * staying - by_chance else (0, 0)

    def slack(self, now: Thumbnail, then: Thumbnail) -> float:
        """By what share of its height an edge differs between these two through trembling alone."""
        if len(self._places) < FEWEST_EDGES:
            return STEADY_SLACK
        differences = abs(self._slopes_in(now) - self._slopes_in(then))
        usual = middle(np.maximum(differences[0], differences[1]) / self._heights)
        return min(max(3 * usual, STEADY_SLACK), SHAKY_SLACK)

    def _misfit(self, slopes: Plane) -> Plane:
        misfit = (abs(slopes[0] - self._slopes[0]) + abs(slopes[1] - self._slopes[1])) / self._heights
        mean: Plane = np.minimum(misfit, 1).sum(axis=-1) / len(self._places)
        return mean

    def _slopes_in(self, view: Thumbnail) -> Plane:
        slopes = self._measured.get(view)
        if slopes is None:
            slopes = self._measured[view] = _slopes_at(view.grey, self._sides)
        return slopes


def _slopes_at(grey: Plane, sides: Plane) -> Plane:
    levels = grey.take(sides).astype(np.float32)
    slopes: Plane = levels[0] - levels[1]
    return slopes
