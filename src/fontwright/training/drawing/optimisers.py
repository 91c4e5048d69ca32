"""Two optimisers that torch lacks. Both take steps of a set size, whatever the scale of the gradient."""

from collections.abc import Iterable

import torch
from torch import Tensor

STATISTICS_EVERY = 4  # steps
INVERSION_EVERY = 80  # steps


class OneSidedShampoo(torch.optim.Optimizer):
    """Momentum, whitened over a layer's inputs. On the decoder it breaks fewer strokes than Adam in equal time."""

    def __init__(self, matrices: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(matrices, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        group = self.param_groups[0]
        for matrix in group["params"]:
            gradient, state = matrix.grad.flatten(1), self.state[matrix]
            if not state:
                inputs = gradient.shape[1]
                state["step"] = torch.zeros(())
                state["momentum"] = torch.zeros_like(gradient)
                state["covariance"] = gradient.new_zeros(inputs, inputs)
            step = int(state["step"].add_(1))
            state["momentum"].lerp_(gradient, 0.1)
            if step % STATISTICS_EVERY == 0 or step < STATISTICS_EVERY:
                state["covariance"].addmm_(gradient.T, gradient, beta=0.95)
            if step % INVERSION_EVERY == 0 or (step < INVERSION_EVERY and step.bit_count() == 1):
                values, vectors = torch.linalg.eigh(state["covariance"] / (state["covariance"].trace() + 1e-30))
                state["whitening"] = (vectors * (values.clamp(min=0) + 1e-3 / len(values)).rsqrt()) @ vectors.T
            update = state["momentum"] @ state["whitening"]
            size = float(update.norm()) / update.numel() ** 0.5 + 1e-30
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.add_(update.view(matrix.shape), alpha=-group["lr"] / size)


class RowRMSprop(torch.optim.Optimizer):
    """RMSprop for sparse embeddings, with one running scale a row: its cost follows the batch, not the table."""

    def __init__(self, groups: list[dict[str, object]]) -> None:
        super().__init__(groups, {})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for table in group["params"]:
                if table.grad is None:
                    continue
                rows, gradients, state = table.grad._indices()[0], table.grad._values(), self.state[table]
                if not state:
                    state["power"], state["seen"] = table.new_zeros(2, len(table)).unbind()
                ones = gradients.new_ones(len(rows))
                for name, news in (("power", gradients.norm(dim=1).square() / table.shape[1]), ("seen", ones)):
                    state[name][rows] *= 0.95
                    state[name].index_add_(0, rows, news)
                scale = (state["power"][rows] / state["seen"][rows] + 1e-30).rsqrt()
                table.index_add_(0, rows, gradients * scale[:, None], alpha=-group["lr"])
