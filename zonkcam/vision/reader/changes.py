"""Spares the finder those parts of a video's frame in which no die can newly lie."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reader.crops import tones_for
from zonkcam.vision.reader.finder import STRIDE, Finder, Maps, Proposal
from zonkcam.vision.reader.reading import Image

Levels = NDArray[np.uint8]

_ROOTS = np.rint(255 * np.sqrt((np.arange(256) + 8) / 263)).astype(np.uint8)  # lifts the shadows, as the finder does
_DETAIL_PIXELS = 5  # what is smoother than this is light, or the inside of a hand
_CHANGE = 5  # levels of detail
_CORNER = 4e-4  # the least eigenvalue of a die's faintest pip or corner; a straight edge has none
_REACH, _CONTEXT = 2, 3  # cells: from a pip to the middle of its die, and round that for the network to see
_STRIP_ROWS = 48  # worked on at once, since a search for corners takes 24 bytes a pixel
_NO_DIE = -10.0  # a logit


@dataclass
class _Searched:
    """One scale of the picture, with each part as it was when it was last searched."""

    detail: Levels
    maps: Maps


class ChangeFinder(Finder):
    """A finder that keeps its answer wherever the fine detail of the picture is as it was."""

    def __init__(self, model: Path) -> None:
        super().__init__(model)
        self._searched: dict[tuple[int, ...], _Searched] = {}
        self._earlier: dict[tuple[int, ...], _Searched] = {}

    def propose(self, image: Image, faintest: float, size: float | None = None) -> list[Proposal]:
        self._searched, self._earlier = {}, self._searched
        proposals = super().propose(image, faintest, size)
        self._earlier = {}  # scales that are no longer searched
        return proposals

    def _maps(self, level: Image) -> Maps:
        if (known := self._earlier.get(level.shape)) is None:
            maps = super()._maps(level)
            known = _Searched(_detail(level), maps)
        else:
            self._search_again(level, _note_changes(level, known), known.maps)
        self._searched[level.shape] = known
        return known.maps

    def _search_again(self, level: Image, wanted: Levels, maps: Maps) -> None:
        """Run the network on a window round each group of `wanted` cells, and write its answers into `maps`."""
        _, _, boxes, _ = cv2.connectedComponentsWithStats(_grown(wanted, _CONTEXT))
        tones = tones_for(level)
        for x, y, width, height, _ in boxes[1:].tolist():
            left, top, right, bottom = x - x % 2, y - y % 2, x + width, y + height  # the network halves its cells
            found = self._run(level[top * STRIDE : bottom * STRIDE, left * STRIDE : right * STRIDE], tones)
            window = np.s_[top : min(bottom, top + found.shape[1]), left : min(right, left + found.shape[2])]
            where = wanted[window] > 0
            np.copyto(maps[:, *window], found[:, : where.shape[0], : where.shape[1]], where=where)


def _detail(level: Image) -> Levels:
    roots = cv2.LUT(level, _ROOTS)
    smooth = cv2.blur(roots, (_DETAIL_PIXELS,) * 2)
    return np.asarray(cv2.addWeighted(roots, 1, smooth, -1, 128, dst=smooth), np.uint8)


def _changes(now: Levels, then: Levels) -> Levels:
    """Return where the detail has changed in any colour."""
    changes = np.empty(now.shape[:2], np.uint8)
    for rows in (np.s_[top : top + _STRIP_ROWS] for top in range(0, len(now), _STRIP_ROWS)):
        unchanged = cv2.inRange(cv2.absdiff(now[rows], then[rows]), np.zeros(3), np.full(3, _CHANGE, float))
        changes[rows] = cv2.bitwise_not(unchanged)
    return changes


def _note_changes(level: Image, known: _Searched) -> Levels:
    """Bring what is `known` up to date, with no die where it has changed. Return the cells to search again."""
    detail, cells = _detail(level), known.maps.shape[1:]
    changes = _changes(detail, known.detail)
    changed = _grown(_in_cells(changes, cells), 1)
    cornered = _corners(level, changes)
    # A die that was there is looked for again whatever has happened to it.
    stale = _grown(changed, _REACH - 1)
    was_a_die = _grown((known.maps[0] > -2).astype(np.uint8), 1)
    known.maps[0][stale > 0] = _NO_DIE
    renewed = cv2.resize(changed, None, fx=STRIDE, fy=STRIDE, interpolation=cv2.INTER_NEAREST)
    cv2.copyTo(detail, renewed[: level.shape[0], : level.shape[1]], known.detail)
    return _grown(_in_cells(cornered, cells), _REACH) | (stale & was_a_die)


def _corners(level: Image, changes: Levels) -> Levels:
    """Return those of the changed pixels that lie at a spot or a corner."""
    corners = np.zeros_like(changes)
    for top in range(0, len(changes), _STRIP_ROWS):
        x, y, width, height = cv2.boundingRect(changes[top : top + _STRIP_ROWS])
        if not width:
            continue
        y += top
        above, beside = min(y, 2), min(x, 2)
        around = cv2.LUT(level[y - above : y + height + 2, x - beside : x + width + 2], _ROOTS)
        strength = cv2.cornerMinEigenVal(cv2.cvtColor(around, cv2.COLOR_BGR2GRAY), 3)
        cornered = strength[above : above + height, beside : beside + width] > _CORNER
        window = np.s_[y : y + height, x : x + width]
        corners[window] = changes[window] * cornered
    return corners


def _in_cells(mask: NDArray[Any], cells: tuple[int, ...]) -> Levels:
    """Return 1 for each of the finder's cells that holds any pixel of the mask."""
    whole = cv2.copyMakeBorder(
        mask, 0, cells[0] * STRIDE - mask.shape[0], 0, cells[1] * STRIDE - mask.shape[1], cv2.BORDER_CONSTANT
    )
    return (cv2.dilate(whole, np.ones((STRIDE, STRIDE), np.uint8), anchor=(0, 0))[::STRIDE, ::STRIDE] > 0).view(
        np.uint8
    )


def _grown(cells: Levels, by: int) -> Levels:
    return np.asarray(cv2.dilate(cells, np.ones((2 * by + 1,) * 2, np.uint8)), np.uint8)
