"""The model file: safetensors, with its description as JSON in the metadata. Large tables are 8-bit, scaled by row."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from fontwright.errors import FontwrightError
from fontwright.files import write_atomically
from fontwright.glyphs.glyphset import Floats
from fontwright.model.description import FORMAT_VERSION, Description, migrated

SHIPPED = Path(__file__).with_name("model.safetensors")
QUANTISED: tuple[str, ...] = (
    "decoder.readings",
    "decoder.variant_biases",
    "decoder.variant_maps",
    "layout.variants",
    "families.axes",
    "families.sketches",
)
READ_WHEN_NEEDED = "outlines.school."  # a third of the file, of which a font needs one or two


class Weights:
    def __init__(self, path: Path) -> None:
        self.path, self._source = path, path.absolute()
        self._widened: dict[str, Floats] = {}
        self._kernels: dict[str, Floats] = {}
        with _opened(path) as (self.description, file):
            names = file.keys()
            self._unread = [name for name in names if name.startswith(READ_WHEN_NEEDED)]
            self._arrays: dict[str, np.ndarray] = {n: file.get_tensor(n) for n in names if n not in self._unread}

    def __contains__(self, name: str) -> bool:
        return name in self._arrays

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._arrays if name.removesuffix(".scale") == name or name[:-6] not in self)

    def __getitem__(self, name: str) -> Floats:
        if name not in self._widened:
            self._widened[name] = self.rows(name, slice(None))
        return self._widened[name]

    def rows(self, name: str, rows: NDArray[np.intp] | slice) -> Floats:
        values: Floats = self._stored(name)[rows].astype(np.float32)
        if f"{name}.scale" in self._arrays:
            values *= self._arrays[f"{name}.scale"][rows]
        if not np.isfinite(values).all():
            raise FontwrightError(f"The model {self.path} is damaged, or its training failed: {name} is not finite.")
        return values

    def bytes(self, name: str) -> NDArray[np.uint8]:
        """One of the arrays that are `READ_WHEN_NEEDED`, which have an encoding of their own."""
        if name not in self._unread:
            raise self.damaged(f"it lacks {name}")
        with _opened(self._source) as (description, file):
            if description.id != self.description.id:
                raise FontwrightError(f"The model {self.path} was replaced while in use. Start again.")
            data: NDArray[np.uint8] = file.get_tensor(name)
        return data

    def arrays(self, prefix: str = "") -> dict[str, np.ndarray]:
        """Those whose names begin so, as `write_weights` takes them."""
        names = (name for name in self if name.startswith(prefix))
        read = {name: self[name] if f"{name}.scale" in self else self._arrays[name] for name in names}
        return read | {name: self.bytes(name) for name in self._unread if name.startswith(prefix)}

    def linear(self, layer: str, inputs: Floats) -> Floats:
        return linear(self, layer, inputs)

    def kernel(self, layer: str) -> Floats:
        """Of a convolution, by row, column, input and output."""
        if layer not in self._kernels:
            self._kernels[layer] = self.rows(f"{layer}.weight", slice(None)).transpose(2, 3, 1, 0).copy()
        return self._kernels[layer]

    def depth(self, layers: str) -> int:
        return sum(name.startswith(f"{layers}.") and name.endswith(".weight") for name in self._arrays)

    def expect(self, name: str, *shape: int | None) -> tuple[int, ...]:
        """The array's shape, or a refusal if it is not the one given, in which None stands for any size."""
        found = self._stored(name).shape
        scale = self._arrays.get(f"{name}.scale")
        fits = len(found) == len(shape) and all(wanted in (None, n) for n, wanted in zip(found, shape, strict=True))
        if not (fits and all(found) and (scale is None or scale.shape == (found[0], 1))):
            raise self.damaged(f"the shape of {name} does not fit its other arrays")
        return found

    def expect_layer(self, layer: str, outputs: int | None, inputs: int | None, *kernel: int) -> int:
        """The same for a linear layer or a convolution. Returns its number of outputs."""
        found = self.expect(f"{layer}.weight", outputs, inputs, *kernel)[0]
        return self.expect(f"{layer}.bias", found)[0]

    def damaged(self, how: str) -> FontwrightError:
        return FontwrightError(f"The model {self.path} is damaged: {how}.")

    def _stored(self, name: str) -> np.ndarray:
        if name not in self._arrays:
            raise self.damaged(f"it lacks {name}")
        return self._arrays[name]


def read_description(path: Path) -> Description:
    """Without reading the arrays."""
    with _opened(path) as (description, _):
        return description


@contextmanager
def _opened(path: Path) -> Iterator[tuple[Description, Any]]:
    if path.is_dir():
        raise FontwrightError(f"{path} is a folder. A model is one file, such as {path / SHIPPED.name}.")
    try:
        path.open("rb").close()  # safetensors calls a file absent whatever keeps it from opening it
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error
    try:
        with safe_open(path, "np") as file:
            described = json.loads(file.metadata()["fontwright"])
            if (version := described.pop("version")) > FORMAT_VERSION:
                raise FontwrightError(f"{path} was trained by a newer Fontwright. Upgrade to use it.")
            yield migrated(described, version), file
    except (OSError, SafetensorError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise FontwrightError(f"{path} is not a Fontwright model, or not a whole one.") from error


def linear(arrays: Weights | Mapping[str, Floats], layer: str, inputs: Floats) -> Floats:
    outputs: Floats = inputs @ arrays[f"{layer}.weight"].T + arrays[f"{layer}.bias"]
    return outputs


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
