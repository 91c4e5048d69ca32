"""The model file: safetensors, with its description as JSON in the metadata. Large tables are 8-bit, scaled by row."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from fontwright.errors import FontwrightError
from fontwright.files import write_atomically
from fontwright.glyphs.glyphset import Floats

FORMAT_VERSION = 2
SHIPPED = Path(__file__).with_name("model.safetensors")
QUANTISED = ("decoder.readings", "decoder.variant_biases", "decoder.variant_maps", "layout.variants")


@dataclass(frozen=True)
class Description:
    characters: str
    labels: list[str]  # the columns of the networks
    offered: list[str]  # those that prompts may use
    reserved_words: list[str]  # from the training fonts' names; no generated font is named with one
    id: str = ""  # a digest of what decides the model's fonts
    training: dict[str, Any] = field(default_factory=dict)  # see `training.provenance`; version 1 has none


class Weights:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._widened: dict[str, Floats] = {}
        if path.is_dir():
            raise FontwrightError(f"{path} is a folder. A model is one file, such as {path / SHIPPED.name}.")
        try:
            path.open("rb").close()  # safetensors calls a file absent whatever keeps it from opening it
        except OSError as error:
            raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error
        try:
            with safe_open(path, "np") as file:
                described = json.loads(file.metadata()["fontwright"])
                if described.pop("version") > FORMAT_VERSION:
                    raise FontwrightError(f"{path} was trained by a newer Fontwright. Upgrade to use it.")
                self.description = Description(**described)
                self._arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        except (OSError, SafetensorError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise FontwrightError(f"{path} is not a Fontwright model, or not a whole one.") from error

    def __contains__(self, name: str) -> bool:
        return name in self._arrays

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._arrays if name.removesuffix(".scale") == name or name[:-6] not in self)

    def __getitem__(self, name: str) -> Floats:
        if name not in self._widened:
            self._widened[name] = self.rows(name, slice(None))
        return self._widened[name]

    def rows(self, name: str, rows: NDArray[np.intp] | slice) -> Floats:
        if name not in self._arrays:
            raise FontwrightError(f"The model {self._path} is damaged: it lacks {name}.")
        values: Floats = self._arrays[name][rows].astype(np.float32)
        if f"{name}.scale" in self._arrays:
            values *= self._arrays[f"{name}.scale"][rows]
        if not np.isfinite(values).all():
            raise FontwrightError(f"The model {self._path} is damaged, or its training failed: {name} is not finite.")
        return values

    def linear(self, layer: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self[f"{layer}.weight"].T + self[f"{layer}.bias"]
        return outputs

    def depth(self, layers: str) -> int:
        return sum(name.startswith(f"{layers}.") and name.endswith(".weight") for name in self._arrays)


def write_weights(path: Path, arrays: Mapping[str, np.ndarray], description: Description) -> None:
    stored: dict[str, np.ndarray] = {}
    for name, array in arrays.items():
        if name.removesuffix(".weight") in QUANTISED:
            scale = np.abs(array).max(1, keepdims=True) / 127 + 1e-12
            stored |= {name: np.rint(array / scale).astype(np.int8), f"{name}.scale": scale.astype(np.float32)}
        else:
            stored[name] = np.ascontiguousarray(array, np.float16 if array.dtype.kind == "f" else array.dtype)
    drawing = {name: array for name, array in stored.items() if not name.startswith("describer.")}
    digest = hashlib.sha256(save(drawing) + repr(description).encode()).hexdigest()[:8]
    described = {"version": FORMAT_VERSION} | asdict(replace(description, id=digest))
    write_atomically(path, save(stored, {"fontwright": json.dumps(described)}))
