"""The training loop, with checkpoints."""

import logging
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor, nn

from models.training.muon import Optimiser
from models.training.recording import RecordedStep, Step
from models.training.workers import batches

_CHECKPOINT_STEPS = 2000
_WARMING_STEPS = 200
_COOLING_SHARE = 0.7  # of all the steps
_KEPT_BATCHES = 200


class Batch(NamedTuple):
    """Pictures with their colours last, the answers wanted, and what each picture shows if the task needs to know."""

    pictures: Tensor
    targets: Tensor
    subjects: Tensor | None = None


class Task(nn.Module):
    """Networks, with the batches and the loss that teach them."""

    uses = 1  # of each batch, on average: a GPU learns from batches faster than they can be drawn

    def draw(self, rng: Random) -> Batch:
        """Return a new batch. Worker processes call this."""
        raise NotImplementedError

    def forward(self, pictures: Tensor, targets: Tensor) -> tuple[Tensor, ...]:
        """Return the loss, and then whatever `review` needs."""
        raise NotImplementedError

    def review(self, subjects: Tensor, *results: Tensor) -> None:
        """Take note of how a new batch went."""


def fit(task: Task, steps: int, checkpoint: Path, workers: int) -> None:
    """Train the task's networks in place, going on from `checkpoint` if it exists."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.backends.cudnn.benchmark = True
    task.to(device, memory_format=torch.channels_last).train()
    optimiser = Optimiser(task, device, _precision(device))
    done = _restore(task, optimiser, checkpoint)
    learn = _step(task, optimiser, device)
    losses = []
    for step, batch in enumerate(_stream(task, range(done, steps), device, workers), done + 1):
        optimiser.set_pace(min(1, step / _WARMING_STEPS, (steps + 1 - step) / (_COOLING_SHARE * steps)))
        loss, *results = learn(batch.pictures, batch.targets)
        losses.append(loss)
        if batch.subjects is not None:
            task.review(batch.subjects, *results)
        if step % _CHECKPOINT_STEPS == 0 or step == steps:
            _save(task, optimiser, step, checkpoint)
            logging.info("%s %d/%d: loss %.4f", checkpoint.stem, step, steps, torch.stack(losses).mean())
            losses.clear()
    task.cpu()


def _precision(device: torch.device) -> torch.dtype:
    """Return bfloat16 where the hardware has it. Elsewhere PyTorch imitates it at a tenth of the speed."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def _step(task: Task, optimiser: Optimiser, device: torch.device) -> Step:
    halved = _precision(device) is torch.bfloat16

    def step(pictures: Tensor, targets: Tensor) -> tuple[Tensor, ...]:
        task.zero_grad()
        with torch.autocast(device.type, torch.bfloat16, enabled=halved, cache_enabled=False):
            loss, *results = task(pictures, targets)
        loss.backward()
        optimiser.step()
        return loss.detach(), *results

    return RecordedStep(step) if device.type == "cuda" else step


def _stream(task: Task, steps: range, device: torch.device, workers: int) -> Iterator[Batch]:
    """Yield a batch for each step: new ones, and between them recent ones again."""
    new = batches(task.draw, steps[:: task.uses], workers)
    recent: deque[Batch] = deque(maxlen=_KEPT_BATCHES)
    rng = Random(steps.start)
    for count in range(len(steps)):
        if count % task.uses:
            yield rng.choice(recent)
            continue
        pictures, targets, subjects = next(new)
        recent.append(Batch(pictures.to(device, non_blocking=True), targets.to(device, non_blocking=True)))
        yield recent[-1]._replace(subjects=subjects)


def _save(task: Task, optimiser: Optimiser, step: int, checkpoint: Path) -> None:
    part = checkpoint.with_suffix(".part")
    torch.save({"step": step, "weights": task.state_dict(), "optimiser": optimiser.state()}, part)
    part.replace(checkpoint)


def _restore(task: Task, optimiser: Optimiser, checkpoint: Path) -> int:
    """Return the number of steps already taken."""
    if not checkpoint.exists():
        return 0
    saved = torch.load(checkpoint, map_location="cpu")
    task.load_state_dict(saved["weights"])
    optimiser.restore(saved["optimiser"])
    return int(saved["step"])
