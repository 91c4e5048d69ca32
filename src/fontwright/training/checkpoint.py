"""Saving a training stage so that a killed run goes on as if it had not stopped."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import safetensors.numpy
import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from fontwright.errors import FontwrightError
from fontwright.files import write_atomically
from fontwright.model.weights import Weights


def save_checkpoint(path: Path, step: int, network: nn.Module, optimisers: Sequence[torch.optim.Optimizer]) -> None:
    tensors = {"step": torch.tensor(step)} | {f"network/{name}": value for name, value in network.state_dict().items()}
    for number, optimiser in enumerate(optimisers):
        for parameter, state in optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{parameter}/{name}": value for name, value in state.items()}
    write_atomically(path, save({name: value.cpu().contiguous().clone() for name, value in tensors.items()}))


def load_checkpoint(path: Path, network: nn.Module, optimisers: Sequence[torch.optim.Optimizer] = ()) -> int:
    """Restore what was saved, if anything was, and return the number of steps already taken."""
    if not path.exists():
        return 0
    with _reading(path):
        tensors = load_file(path)
        network.load_state_dict({name: tensors[f"network/{name}"] for name in network.state_dict()})
    for number, optimiser in enumerate(optimisers):
        state: dict[int, dict[str, Tensor]] = defaultdict(dict)
        for key, value in tensors.items():
            if key.startswith(f"{number}/"):
                _, parameter, name = key.split("/")
                state[int(parameter)][name] = value.clone()
        optimiser.load_state_dict({"state": state, "param_groups": optimiser.state_dict()["param_groups"]})
    return int(tensors["step"])


def kept(path: Path, compute: Callable[[], Mapping[str, np.ndarray]]) -> dict[str, np.ndarray]:
    """The arrays of a stage that has no steps, computed unless `path` has them."""
    if not path.exists():
        write_atomically(path, safetensors.numpy.save({name: np.ascontiguousarray(a) for name, a in compute().items()}))
    with _reading(path):
        return safetensors.numpy.load_file(path)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, safetensors.SafetensorError, KeyError, RuntimeError) as error:
        raise FontwrightError(f"{path} is damaged or from another release. Delete it to redo that stage.") from error


def arrays_of(prefix: str, network: nn.Module) -> dict[str, np.ndarray]:
    """The network's weights, named as in a model file."""
    return {f"{prefix}.{name}": value.cpu().numpy() for name, value in network.state_dict().items()}


def restore(network: nn.Module, base: Weights, prefix: str) -> None:
    """Rows and columns that the network has beyond the model's stay as they are."""
    for name, value in network.state_dict().items():
        if (key := f"{prefix}.{name}") in base:
            value[tuple(map(slice, base[key].shape))] = torch.from_numpy(base[key])
