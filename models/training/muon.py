"""The optimiser: Keller Jordan's Muon for the filters, and Adam for the rest. PyTorch's Muon takes no convolutions."""

from typing import Any

import torch
from torch import Tensor, nn

_MUON_RATE, _ADAM_RATE, _DECAY, _MOMENTUM = 0.015, 0.0015, 0.012, 0.92
_FEWEST_FILTERS = 8  # a layer with fewer is an output layer


class Optimiser:
    """Steps a network's weights. The rates are tensors, so that a recorded step follows them."""

    def __init__(self, net: nn.Module, device: torch.device, precision: torch.dtype) -> None:
        filters = [weights for weights in net.parameters() if weights.ndim == 4 and len(weights) >= _FEWEST_FILTERS]
        self._momenta = {weights: torch.zeros_like(weights) for weights in filters}
        self._precision = precision
        self._muon_rate = torch.zeros((), device=device)
        self._adam = torch.optim.Adam(
            [weights for weights in net.parameters() if weights not in self._momenta],
            lr=torch.zeros((), device=device),
            betas=(0.9, 0.98),
            fused=True,
            capturable=device.type == "cuda",
        )

    def set_pace(self, pace: float) -> None:
        """Set the rates to this share of their highest."""
        self._muon_rate.fill_(_MUON_RATE * pace)
        self._adam.param_groups[0]["lr"].fill_(_ADAM_RATE * pace)

    @torch.no_grad()
    def step(self) -> None:
        self._adam.step()
        kept = 1 - self._muon_rate * _DECAY
        for weights, momentum in self._momenta.items():
            momentum.lerp_(weights.grad, 1 - _MOMENTUM)
            update = weights.grad.lerp(momentum, _MOMENTUM).permute(0, 2, 3, 1)
            direction = _orthogonal(update.reshape(len(update), -1).to(self._precision))
            weights.mul_(kept).addcmul_(direction.view(update.shape).permute(0, 3, 1, 2), self._muon_rate, value=-1)

    def state(self) -> dict[str, Any]:
        return {"adam": self._adam.state_dict()["state"], "momenta": list(self._momenta.values())}

    def restore(self, state: dict[str, Any]) -> None:
        self._adam.load_state_dict(self._adam.state_dict() | {"state": state["adam"]})
        for momentum, saved in zip(self._momenta.values(), state["momenta"], strict=True):
            momentum.copy_(saved)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Return a nearly orthogonal matrix with the same singular vectors, by Newton-Schulz steps."""
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix
