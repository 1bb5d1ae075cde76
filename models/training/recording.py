"""Replays a training step as a CUDA graph. The networks are so small that launching their kernels is most of a step."""

from collections.abc import Callable

import torch
from torch import Tensor

Step = Callable[[Tensor, Tensor], tuple[Tensor, ...]]

_REHEARSALS = 3  # steps in which PyTorch chooses its kernels and makes the optimiser's state


class RecordedStep:
    """Does what `step` does, from a recording after the first few calls."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._calls = 0
        self._stream = torch.cuda.Stream()
        self._graph = torch.cuda.CUDAGraph()
        self._inputs: tuple[Tensor, ...] = ()
        self._outputs: tuple[Tensor, ...] = ()

    def __call__(self, pictures: Tensor, targets: Tensor) -> tuple[Tensor, ...]:
        self._calls += 1
        if self._calls <= _REHEARSALS:
            return self._rehearse(pictures, targets)
        if not self._inputs:
            self._inputs = pictures.clone(), targets.clone()
            with torch.cuda.graph(self._graph, stream=self._stream, capture_error_mode="thread_local"):
                self._outputs = self._step(*self._inputs)
        self._inputs[0].copy_(pictures)
        self._inputs[1].copy_(targets)
        self._graph.replay()
        return tuple(output.clone() for output in self._outputs)

    def _rehearse(self, pictures: Tensor, targets: Tensor) -> tuple[Tensor, ...]:
        torch.cuda.synchronize()
        with torch.cuda.stream(self._stream):
            outputs = self._step(pictures, targets)
        torch.cuda.synchronize()
        return outputs
