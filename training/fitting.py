"""The training loop that both networks share."""

from collections.abc import Callable

import torch
from torch import nn
from tqdm import trange


class Muon(torch.optim.Optimizer):
    """Momentum whose steps are made orthogonal (Keller Jordan's Muon), which small networks learn fast with.

    PyTorch's own takes no convolutions, and works in bfloat16, which most processors are slow at.
    """

    def __init__(self, weights: list[nn.Parameter], lr: float, decay: float) -> None:
        super().__init__(weights, {"lr": lr, "decay": decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.1)
                step = _orthogonal(weight.grad.lerp(momentum, 0.9).flatten(1))
                weight.mul_(1 - group["lr"] * group["decay"]).sub_(step.view(weight.shape), alpha=group["lr"])


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Newton-Schulz steps, which bring every singular value close to 1."""
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix


def fit(network: nn.Module, next_loss: Callable[[], torch.Tensor], steps: int, name: str) -> None:
    """Warms up briefly, then lowers the rate in a straight line to nothing."""
    network.to(memory_format=torch.channels_last).train()
    _, *hidden, _ = (weight for weight in network.parameters() if weight.ndim > 1)
    others = [weight for weight in network.parameters() if not any(weight is one for one in hidden)]
    optimisers = Muon(hidden, lr=0.02, decay=0.03), torch.optim.AdamW(others, lr=0.004, weight_decay=0.01)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
        for optimiser in optimisers
    ]
    recent = None
    for _ in (progress := trange(steps, desc=name, mininterval=2)):
        network.zero_grad()
        loss = next_loss()
        loss.backward()
        for stepper in (*optimisers, *schedules):
            stepper.step()
        recent = loss.item() if recent is None else 0.99 * recent + 0.01 * loss.item()
        progress.set_postfix(loss=f"{recent:.3f}", refresh=False)
    network.eval()


def as_tensor(batch: object) -> torch.Tensor:
    return torch.as_tensor(batch).contiguous(memory_format=torch.channels_last)
