"""Spreads work over processes. They are forked, so they share the scenes in memory and need no copy."""

import gc
from collections.abc import Callable, Iterator
from random import Random

import torch
from torch.utils.data import DataLoader, Dataset


class _Jobs(Dataset):
    """Numbered jobs, as PyTorch's loader wants them."""

    def __init__(self, job: Callable[[int], object]) -> None:
        self._job = job

    def __getitem__(self, number: int) -> object:
        return self._job(number)


def in_parallel(job: Callable[[int], object], numbers: range, workers: int, *, pinned: bool = False) -> Iterator:
    """Yield the job's result for each number, in order. `pinned` tensors reach a GPU sooner."""
    gc.freeze()  # or each worker's collector would walk, and so copy, every scene's labels
    loader = DataLoader(
        _Jobs(job),
        batch_size=None,
        sampler=numbers,
        collate_fn=lambda result: result,
        num_workers=workers,
        pin_memory=pinned,
        multiprocessing_context="fork",
        prefetch_factor=4,
    )
    return iter(loader)


def batches(draw: Callable[[Random], object], seeds: range, workers: int) -> Iterator:
    """Yield a batch for each seed."""
    return in_parallel(lambda seed: draw(Random(seed)), seeds, workers, pinned=torch.cuda.is_available())
