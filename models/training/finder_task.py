"""Batches and loss for the finder."""

import math
from random import Random

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from models.stills.scenes import TrueDie
from models.training import nets
from models.training.augment import recolour, turning
from models.training.dataset import Example
from models.training.fit import Batch, Task
from zonkcam.vision.reader.crops import level_picture
from zonkcam.vision.reader.finder import BEST_SIZE, STRIDE, shrunk

_BATCH = 192
_WINDOW = 80
_CELLS = np.arange(_WINDOW // STRIDE, dtype=np.float32)
_HEAT, _COUNTS, _PLACED, _PLACE = 0, 1, 2, slice(3, 6)


class FinderTask(Task):
    """The finder, learning from small windows of the scenes."""

    uses = 4

    def __init__(self, examples: list[Example]) -> None:
        super().__init__()
        self.finder = nets.finder()
        self._examples = examples

    def draw(self, rng: Random) -> Batch:
        windows = [_window(rng, rng.choice(self._examples)) for _ in range(_BATCH)]
        pictures, targets = (torch.from_numpy(np.stack(part)) for part in zip(*windows, strict=True))
        return Batch(pictures.half(), targets)

    def forward(self, pictures: Tensor, targets: Tensor) -> tuple[Tensor]:
        return (_loss(self.finder(pictures.float().permute(0, 3, 1, 2)).float(), targets),)


def _window(rng: Random, example: Example) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Mostly dice of the finder's own size; sometimes far too large, so that it learns that a pip is no die."""
    wanted = rng.uniform(40, 110) if rng.random() < 0.1 else BEST_SIZE * math.exp(rng.uniform(-0.3, 0.38))
    side = round(len(example.image) * wanted / example.still.size)
    scale, axes = side / len(example.image), turning(rng, example.still.upright)
    slack = max(side - _WINDOW, 0) / 2 + 2
    origin = side / 2 + np.array([rng.uniform(-slack, slack), rng.uniform(-slack, slack)]) - axes.sum(1) * _WINDOW / 2
    placing, flags = np.column_stack([axes, origin]), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    beyond = (rng.uniform(0, 160),) * 3
    window = cv2.warpAffine(shrunk(example.image, side, side), placing, (_WINDOW,) * 2, None, flags, 0, beyond)
    picture = level_picture(recolour(rng, np.asarray(window, np.uint8)))
    if rng.random() < 0.3:  # a lamp or white wall elsewhere in a whole picture would have kept this part dim
        picture = (picture + 2.5) * rng.uniform(0.55, 1) - 2.5
    target, back = np.zeros((6, len(_CELLS), len(_CELLS)), np.float32), np.linalg.inv(axes)
    target[_COUNTS] = 1
    for die in example.still.dice:
        x, y = back @ ((np.array([die.x, die.y]) + 0.5) * scale - 0.5 - origin) / STRIDE
        _mark(target, die, float(x), float(y), die.size * scale)
    return picture, target


def _mark(target: NDArray[np.float32], die: TrueDie, x: float, y: float, size: float) -> None:
    column, row = round(x), round(y)
    if size > 2.4 * BEST_SIZE or not (-3 < column < len(_CELLS) + 2 and -3 < row < len(_CELLS) + 2):
        return
    apart = (_CELLS - x) ** 2 + (_CELLS[:, None] - y) ** 2
    within = 0 <= column < len(_CELLS) and 0 <= row < len(_CELLS)
    if not within or die.seen < 0.35 or die.faint or not 0.65 < size / BEST_SIZE < 1.7:
        target[_COUNTS][apart < (0.5 * size / STRIDE) ** 2] = 0
        return
    np.maximum(target[_HEAT], np.exp(-apart / (2 * (0.22 * size / STRIDE) ** 2)) * 0.99, out=target[_HEAT])
    target[_HEAT, row, column] = 1
    rows, columns = np.nonzero(apart < 1.3)
    target[_PLACED, rows, columns] = 1
    target[_PLACE, rows, columns] = x - columns, y - rows, np.full(len(rows), math.log(size / BEST_SIZE))


def _loss(output: Tensor, target: Tensor) -> Tensor:
    """CenterNet's focal loss on the heat map, and an L1 loss on place and size near each centre."""
    logit, heat = output[:, 0], target[:, _HEAT]
    chance, centre = logit.sigmoid(), heat == 1
    missed = -functional.logsigmoid(logit) * (1 - chance) ** 2 * 1.5
    invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * target[:, _COUNTS]
    across, down, log_size = (output[:, 1:] - target[:, _PLACE]).abs().unbind(1)
    misplaced = 0.5 * (across + down) + 2 * log_size
    placing = (misplaced * target[:, _PLACED]).sum() / target[:, _PLACED].sum().clamp(min=1)
    return torch.where(centre, missed, invented).sum() / centre.sum().clamp(min=1) + placing
