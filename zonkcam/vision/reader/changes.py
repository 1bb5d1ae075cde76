"""Spares the finder those parts of a video's frame in which no die can newly lie."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reader.crops import tones_for
from zonkcam.vision.reader.finder import STRIDE, Finder, Maps, Proposal, shrunk
from zonkcam.vision.reader.reading import Image

Levels = NDArray[np.uint8]

_ROOTS = np.rint(255 * np.sqrt((np.arange(256) + 8) / 263)).astype(np.uint8)  # lifts the shadows, as the finder does
_DETAIL_PIXELS = 5  # what is smoother than this is light, or the inside of a hand
_CHANGE = 4  # levels of detail
_CORNER = 4e-4  # the least eigenvalue of a die's faintest pip or corner; a straight edge has none
# Pixels within a die's reach. Of 1,423 real dice at a third of their light, the faintest had 31 and 19.
_FEWEST_CHANGES, _FEWEST_CORNERS = 16, 12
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
            known = _Searched(_detail(_grey(level)), maps)
        else:
            self._search_again(level, _note_changes(_grey(level), known), known.maps)
        self._searched[level.shape] = known
        return known.maps

    def _search_again(self, level: Image, wanted: Levels, maps: Maps) -> None:
        """Run the network on a window round each group of `wanted` cells, and write its answers into `maps`."""
        tones = tones_for(level)
        for x, y, width, height in _boxes(_grown(wanted, _CONTEXT)):
            left, top, right, bottom = x - x % 2, y - y % 2, x + width, y + height  # the network halves its cells
            found = self._run(level[top * STRIDE : bottom * STRIDE, left * STRIDE : right * STRIDE], tones)
            window = np.s_[top : min(bottom, top + found.shape[1]), left : min(right, left + found.shape[2])]
            where = wanted[window] > 0
            np.copyto(maps[:, *window], found[:, : where.shape[0], : where.shape[1]], where=where)


def _grey(level: Image) -> Levels:
    return np.asarray(cv2.LUT(cv2.cvtColor(level, cv2.COLOR_BGR2GRAY), _ROOTS), np.uint8)


def _detail(grey: Levels) -> Levels:
    smooth = cv2.blur(grey, (_DETAIL_PIXELS,) * 2)
    return np.asarray(cv2.addWeighted(grey, 1, smooth, -1, 128, dst=smooth), np.uint8)


def _note_changes(grey: Levels, known: _Searched) -> Levels:
    """Bring what is `known` up to date, with no die where it has changed. Return the cells to search again.

    A few changed pixels are left to add up with later ones.
    """
    detail, cells = _detail(grey), known.maps.shape[1:]
    changed = _crowded(_above(cv2.absdiff(detail, known.detail), _CHANGE), cells, _FEWEST_CHANGES)
    if not changed.any():
        return changed
    known.maps[0][changed > 0] = _NO_DIE
    renewed = changed.repeat(STRIDE, axis=1).repeat(STRIDE, axis=0)
    cv2.copyTo(detail, renewed[: grey.shape[0], : grey.shape[1]], known.detail)
    return changed & _crowded(_corners(grey, _grown(changed, _REACH)), cells, _FEWEST_CORNERS)


def _corners(grey: Levels, cells: Levels) -> Levels:
    """Return the pixels that lie at a spot or a corner, at least within these cells."""
    corners = np.zeros_like(grey)
    for left, top, across, down in _boxes(cells):
        columns = np.s_[left * STRIDE : (left + across) * STRIDE]
        bottom = min((top + down) * STRIDE, len(grey))
        for y in range(top * STRIDE, bottom, _STRIP_ROWS):
            before, height = min(y, 2), min(_STRIP_ROWS, bottom - y)
            strength = cv2.cornerMinEigenVal(grey[y - before : y + height + 2, columns], 3)
            corners[y : y + height, columns] = _above(strength[before : before + height], _CORNER)
    return corners


def _above(values: NDArray[Any], least: float) -> NDArray[Any]:
    return cv2.threshold(values, least, 255, cv2.THRESH_BINARY)[1]


def _crowded(mask: Levels, cells: tuple[int, ...], fewest: int) -> Levels:
    """Return 1 for each of the finder's cells that has so many pixels of the mask within a die's reach."""
    rows, columns = cells
    below, beside = rows * STRIDE - mask.shape[0], columns * STRIDE - mask.shape[1]
    padded = np.asarray(cv2.copyMakeBorder(mask, 0, below, 0, beside, cv2.BORDER_CONSTANT), np.uint8)
    shares = shrunk(padded, columns, rows)
    sums = cv2.boxFilter(shares, cv2.CV_16U, (2 * _REACH + 1,) * 2, normalize=False)
    return (sums >= fewest * 255 / STRIDE**2).view(np.uint8)


def _boxes(cells: Levels) -> list[list[int]]:
    """Return the left, top, width and height of each group of cells."""
    boxes: list[list[int]] = cv2.connectedComponentsWithStats(cells)[2][1:, :4].tolist()
    return boxes


def _grown(cells: Levels, by: int) -> Levels:
    return np.asarray(cv2.dilate(cells, np.ones((2 * by + 1,) * 2, np.uint8)), np.uint8)
