"""Where training runs: a CPU, a GPU, or the processes that `torchrun` or `accelerate launch` started.

Every process holds the whole network and draws its own share of each batch. Gradients are averaged here and not by
DistributedDataParallel, which suits neither a gradient penalty, layers that join late, nor sparse tables.
"""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from torch import Tensor


class Devices:
    def __init__(self, gpu: bool = True, mixed_precision: bool | None = None) -> None:
        """By default, a CUDA GPU if there is one, with bfloat16 if that has it."""
        gpu = gpu and torch.cuda.is_available()
        if mixed_precision is None:
            mixed_precision = gpu and torch.cuda.is_bf16_supported(including_emulation=False)
        self._accelerator = Accelerator(cpu=not gpu)
        self.mixed_precision = mixed_precision
        self.device: torch.device = self._accelerator.device if gpu else torch.device("cpu")
        self.count: int = self._accelerator.num_processes
        self.leads: bool = self._accelerator.is_main_process  # this process alone writes files

    def __str__(self) -> str:
        processes = f"{self.count} processes, " * (self.count > 1)
        return f"{processes}{self.device.type.upper()}{', bfloat16' * self.mixed_precision}"

    def random(self, seed: int, step: int) -> np.random.Generator:
        """Each step and process has its own seed, so that a resumed run draws the same batches."""
        return np.random.default_rng([seed, step, self._accelerator.process_index])

    def share(self, batch: int) -> int:
        return -(-batch // self.count)

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.device)

    def autocast(self) -> AbstractContextManager[Any]:
        return torch.autocast(self.device.type, torch.bfloat16, self.mixed_precision)

    def leader_first(self) -> AbstractContextManager[None]:
        """The others enter the block when the leader has left it, and so find the files that it wrote."""
        block: AbstractContextManager[None] = self._accelerator.main_process_first()
        return block

    def step(self, optimisers: Iterable[torch.optim.Optimizer]) -> None:
        """Step on the gradient of the whole batch, and clear it."""
        for optimiser in optimisers:
            if self.count > 1:
                self._average([own for group in optimiser.param_groups for own in group["params"]])
            optimiser.step()
            optimiser.zero_grad()

    def close(self) -> None:
        self._accelerator.wait_for_everyone()
        self._accelerator.end_training()

    def _average(self, parameters: list[Tensor]) -> None:
        dense = []
        for parameter in parameters:
            if (gradient := parameter.grad) is None:
                continue
            if gradient.is_sparse:
                rows, values = self._accelerator.gather((gradient._indices()[0], gradient._values()))
                parameter.grad = torch.sparse_coo_tensor(
                    rows[None], values / self.count, gradient.shape, check_invariants=False
                )
            else:
                dense.append(gradient)
        if dense:
            means = self._accelerator.reduce(torch.cat([gradient.flatten() for gradient in dense]), "mean")
            for gradient, mean in zip(dense, means.split([gradient.numel() for gradient in dense]), strict=True):
                gradient.copy_(mean.view(gradient.shape))
