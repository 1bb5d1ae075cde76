"""Proposes places where a die may lie. It errs towards too many: the classifier throws out the rest."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from zonkcam.vision.reader.crops import tones_for
from zonkcam.vision.reader.networks import Network
from zonkcam.vision.reader.reading import Image

STRIDE = 4
BEST_SIZE = 16.0  # the network knows dice from 0.7 to 1.6 times this many pixels
SMALLEST_DIE = 18.0
_KNOWN_SIZE = 14.5  # dice of a known size are shrunk to this, since they need less room for error
_STEP = 1.6
_MOST_PIXELS = 1_300_000
_BAND_PIXELS = 40_000  # the most given to the network at once, which bounds its memory
_OVERLAP = 24
_SCALE_STEP = 1.1  # a known size is rounded by this, so that one table's pictures are all searched at one scale
_NEIGHBOURS = np.ones((3, 3), np.uint8)

Maps = NDArray[np.float32]  # for each cell: the logit of a die's centre, its offset both ways, and its log size


@dataclass(frozen=True)
class Proposal:
    """A place where a die may lie, with the finder's confidence from 0 to 1."""

    x: float
    y: float
    size: float
    strength: float


class Finder:
    """A network that searches a whole picture for dice."""

    def __init__(self, model: Path) -> None:
        self._network = Network(model, winograd=True)

    def propose(self, image: Image, faintest: float, size: float | None = None) -> list[Proposal]:
        """Return the proposals down to a strength of `faintest`, strongest first.

        It looks for dice of about `size` pixels, or of any size.
        """
        largest = (_MOST_PIXELS / (image.shape[0] * image.shape[1])) ** 0.5
        scale = min(_scale_for(size) if size else 0.8 * BEST_SIZE / SMALLEST_DIE, largest)
        proposals: list[Proposal] = []
        level = image
        while min(image.shape[:2]) * scale >= BEST_SIZE:
            level = shrunk(level, round(image.shape[1] * scale), round(image.shape[0] * scale))
            zoom = image.shape[1] / level.shape[1], image.shape[0] / level.shape[0]
            proposals += self._search(level, *zoom, faintest)
            if size:
                break
            scale /= _STEP
        return sorted(proposals, key=lambda proposal: -proposal.strength)

    def _search(self, level: Image, zoom_x: float, zoom_y: float, faintest: float) -> Iterator[Proposal]:
        maps = self._maps(level)
        heat = maps[0]
        peaks = (heat > math.log(faintest / (1 - faintest))) & (heat >= cv2.dilate(heat, _NEIGHBOURS))
        for row, column in np.argwhere(peaks).tolist():
            logit, across, down, log_size = maps[:, row, column].tolist()
            x = ((column + across) * STRIDE + 0.5) * zoom_x - 0.5
            y = ((row + down) * STRIDE + 0.5) * zoom_y - 0.5
            yield Proposal(x, y, BEST_SIZE * math.exp(log_size) * zoom_x, 1 / (1 + math.exp(-logit)))

    def _maps(self, level: Image) -> Maps:
        return self._run(level, tones_for(level))

    def _run(self, picture: Image, tones: NDArray[np.float32]) -> Maps:
        """Run the network tile by tile, and join its answers."""
        height, width = picture.shape[:2]
        abreast = math.ceil(width * 4 * _OVERLAP / _BAND_PIXELS)  # a flatter tile would be mostly overlap
        columns = 8 * math.ceil(width / abreast / 8)
        rows = max(_BAND_PIXELS // min(columns, width) // 8 * 8, 4 * _OVERLAP)
        if height <= rows + 2 * _OVERLAP:  # no taller than one tile with its overlaps
            rows += 2 * _OVERLAP
        tiles = [
            [self._run_tile(picture, tones, top, left, rows, columns) for left in range(0, width, columns)]
            for top in range(0, height, rows)
        ]
        return np.concatenate([np.concatenate(band, 2) for band in tiles], 1)

    def _run_tile(
        self, picture: Image, tones: NDArray[np.float32], top: int, left: int, rows: int, columns: int
    ) -> Maps:
        above, beside = min(top, _OVERLAP), min(left, _OVERLAP)
        tile = picture[top - above : top + rows + _OVERLAP, left - beside : left + columns + _OVERLAP]
        height, width = tile.shape[:2]
        planes = np.zeros((3, height + -height % 8, width + -width % 8), np.float32)  # as the network holds them
        for plane, levels in zip(planes, cv2.split(tile), strict=True):
            plane[:height, :width] = cv2.LUT(levels, tones)
        maps: Maps = self._network(planes.transpose(1, 2, 0)[None])[0]
        return maps[:, above // STRIDE : (above + rows) // STRIDE, beside // STRIDE : (beside + columns) // STRIDE]


def _scale_for(size: float) -> float:
    return float(_SCALE_STEP ** round(math.log(_KNOWN_SIZE / size, _SCALE_STEP)))


def shrunk(image: Image, width: int, height: int) -> Image:
    """Return the image at a smaller size.

    Halving by area is fast, unlike any other ratio, and leaves a step small enough not to alias.
    """
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        half = image.shape[1] // 2, image.shape[0] // 2
        image = np.asarray(cv2.resize(image, half, interpolation=cv2.INTER_LINEAR), np.uint8)
    return np.asarray(cv2.resize(image, (width, height)), np.uint8)
