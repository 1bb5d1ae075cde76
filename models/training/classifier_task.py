"""The loss for the classifier and the examiner, which learn together from the same crops."""

from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from models.training import nets
from models.training.dataset import Example
from models.training.fit import Batch, Task
from models.training.lessons import ACROSS, FAINT, LEAN_ACROSS, NO_DIE, PLACE, VERDICTS, Lessons
from zonkcam.vision.reader.crops import CLOSE, FLAT, WIDE

# Some dice look like nothing and some clutter just like a die. Given less chance than this, they are let go.
_HOPELESS = 0.06
# A faint die mostly teaches its face. Were it firmly held to be a die, so would any smudge be.
_FAINT_WEIGHT = 0.15
_MARGIN = (WIDE.pixels - CLOSE.pixels) // 2  # the close crop is the middle of the wide one
_CHANCES = slice(8)
_REVIEWED_TOGETHER = 20  # batches, since each review waits for the GPU


class ClassifierTask(Task):
    """Both networks learn from the truth. The small classifier also learns to answer as the examiner does."""

    uses = 2

    def __init__(self, examples: list[Example]) -> None:
        super().__init__()
        self.classifier = nets.classifier()
        self.examiner = nets.examiner()
        self._lessons = Lessons(examples)
        self._unreviewed: list[tuple[Tensor, Tensor]] = []

    def draw(self, rng: Random) -> Batch:
        return self._lessons.draw(rng)

    def forward(self, pictures: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """Return the loss, and which of the crops should come round again."""
        crops, targets = _some_mirrored(pictures, targets)
        close, wide = network_inputs(crops)
        examined = self.examiner(wide).float()
        glanced = self.classifier(close).float()
        imitation = functional.cross_entropy(glanced[:, _CHANCES], examined[:, _CHANCES].detach().softmax(1))
        loss = _loss(examined, targets) + _loss(glanced, targets) + imitation
        return loss, _worth_repeating(examined.detach(), targets)

    def review(self, subjects: Tensor, *results: Tensor) -> None:
        self._unreviewed.append((subjects, *results))
        if len(self._unreviewed) == _REVIEWED_TOGETHER:
            subjects, again = (torch.cat(part) for part in zip(*self._unreviewed, strict=True))
            self._lessons.repeat(subjects[again.cpu()].numpy())
            self._unreviewed.clear()


def network_inputs(wide_crops: Tensor) -> tuple[Tensor, Tensor]:
    """Return what the classifier and the examiner are given for these crops."""
    return _levelled(wide_crops[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN]), _levelled(wide_crops)


def _some_mirrored(crops: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """Mirror half of the crops, so that a batch is not the same when it is used again."""
    mirrored = torch.rand(len(crops), device=crops.device) < 0.5
    targets = targets.clone()
    for column in (ACROSS, LEAN_ACROSS):
        targets[:, column] *= 1 - 2 * mirrored.float()
    return torch.where(mirrored.view(-1, 1, 1, 1), crops.flip(2), crops), targets


def _levelled(crops: Tensor) -> Tensor:
    """Do what the reader's `level_crops` does, on the GPU, and put the colours first."""
    roots = (crops.float() + 8).sqrt()
    spread, mean = torch.std_mean(roots, (1, 2, 3), correction=0, keepdim=True)
    return ((roots - mean) / (spread + FLAT)).permute(0, 3, 1, 2)


def _sorted_right(output: Tensor, target: Tensor) -> Tensor:
    """Return the chance given to the truth about whether there is a die."""
    log_odds = output[:, VERDICTS].logsumexp(1) - output[:, NO_DIE]
    return (log_odds * (1 - 2 * target[:, NO_DIE])).sigmoid()


def _loss(output: Tensor, target: Tensor) -> Tensor:
    weight = torch.where(target[:, FAINT] > 0, _FAINT_WEIGHT, 1.0)
    sorting = -(_sorted_right(output, target) + _HOPELESS).log() * weight
    reading = functional.cross_entropy(output[:, VERDICTS], target[:, VERDICTS], reduction="none")
    placing = functional.smooth_l1_loss(output[:, PLACE], target[:, PLACE], reduction="none", beta=0.05).sum(1)
    return (1.5 * sorting + reading + 0.5 * placing * (1 - target[:, NO_DIE])).mean()


def _worth_repeating(output: Tensor, target: Tensor) -> Tensor:
    """Return which crops to show again: most of the mistakes, but few of the hopeless ones."""
    misread = (output[:, VERDICTS].softmax(1) - target[:, VERDICTS]).abs().sum(1) / 2 * (1 - target[:, NO_DIE])
    wrong = torch.maximum(1 - _sorted_right(output, target), misread) * (1 - target[:, FAINT])
    hopeless = wrong > 1 - 2 * _HOPELESS
    return (wrong > 0.1) & (torch.rand_like(wrong) < 0.85 - 0.6 * hopeless)
