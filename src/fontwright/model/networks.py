"""The trained networks, run in numpy. Each mirrors the torch module of the same name in `training`."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import FIELD_RANGE, METRIC_COUNT, Floats
from fontwright.model.weights import Weights

NOISE_SIZE = 32
SEMANTIC_SIZE = 96
SLOPE = 0.2  # of the leaky ReLUs
MAP_SIZE = 8
METRIC_UNIT = 100.0  # font units to one of the layout network's
SLANT_UNIT = 10.0  # degrees
GLYPHS_AT_ONCE = 16  # keeps the convolutions' patches in the cache


@dataclass(frozen=True)
class Layout:
    metrics: Floats  # (characters, METRIC_COUNT), before each variant's own part is added
    variant_scores: Floats
    slant: float
    word_space: float


def semantic_input(weights: Weights, conditions: Floats, noise: Floats) -> Floats:
    """What either generator is given: the perturbed semantic vector, and z. `noise` holds ε and then z."""
    spread = weights.linear("generator.semantics.spread", conditions @ weights["generator.semantics.vectors"])
    semantic = spread[:, :SEMANTIC_SIZE] + np.exp(spread[:, SEMANTIC_SIZE:]) * noise[:, :SEMANTIC_SIZE]
    return np.hstack([semantic, noise[:, SEMANTIC_SIZE:]])


def generator(weights: Weights, conditions: Floats, noise: Floats) -> Floats:
    """A style code for each row."""
    hidden = weights.linear("generator.entry", semantic_input(weights, conditions, noise))
    for layer in range(weights.depth("generator.layers")):
        hidden = hidden + weights.linear(f"generator.layers.{layer}", np.maximum(hidden, SLOPE * hidden))
    return weights.linear("generator.exit", np.maximum(hidden, SLOPE * hidden))


def label_logits(weights: Weights, codes: Floats) -> Floats:
    return weights.linear("layout.labels", _layout_features(weights, codes))


def layout(weights: Weights, code: Floats) -> Layout:
    hidden = _layout_features(weights, code)
    slant, word_space = weights.linear("layout.font", hidden).tolist()
    metrics = weights.linear("layout.metrics", hidden).reshape(-1, METRIC_COUNT) * METRIC_UNIT
    return Layout(metrics, weights.linear("layout.variants", hidden), slant * SLANT_UNIT, word_space * METRIC_UNIT)


def decoder(weights: Weights, code: Floats, characters: NDArray[np.intp], variants: NDArray[np.intp]) -> Floats:
    """The field of each character in its variant, in units."""
    readings = weights.rows("decoder.readings.weight", characters).reshape(len(characters), len(code), -1)
    return _decode(weights, np.hstack([code @ readings, np.tile(code, (len(characters), 1))]), variants)


def capitals(weights: Weights, codes: Floats, characters: str) -> tuple[Floats, Floats, Floats]:
    """A few characters of many codes, each in its likeliest variant and as the networks give it.

    Returns fields and metrics, both by code and then character, and each code's slant.
    """
    hidden = _layout_features(weights, codes)
    scores = weights.linear("layout.variants", hidden)
    boxes = weights.linear("layout.metrics", hidden).reshape(len(codes), -1, METRIC_COUNT)
    fields, metrics = [], []
    for index in map(weights.description.characters.index, characters):
        own = np.flatnonzero(weights["owners"] == index)
        variants = own[scores[:, own].argmax(1)]
        reading = weights.rows("decoder.readings.weight", np.array([index])).reshape(codes.shape[1], -1)
        fields.append(_decode(weights, np.hstack([codes @ reading, codes]), variants))
        metrics.append(METRIC_UNIT * (boxes[:, index] + weights["layout.variant_metrics"][variants]))
    return np.stack(fields, 1), np.stack(metrics, 1), SLANT_UNIT * weights.linear("layout.font", hidden)[:, 0]


def _decode(weights: Weights, entries: Floats, variants: NDArray[np.intp]) -> Floats:
    hidden = weights.linear("decoder.entry", entries)
    hidden += weights.rows("decoder.variant_biases.weight", variants)
    for layer in range(weights.depth("decoder.inner")):
        inner = _silu(weights.linear(f"decoder.inner.{layer}", _normalise(hidden)))
        hidden += weights.linear(f"decoder.outer.{layer}", inner)
    maps = weights.linear("decoder.to_map", _normalise(hidden)) + weights.rows("decoder.variant_maps.weight", variants)
    fields = []
    for first in range(0, len(maps), GLYPHS_AT_ONCE):
        part = maps[first : first + GLYPHS_AT_ONCE]
        part = np.maximum(convolve(weights, "decoder.coarse", part.reshape(len(part), MAP_SIZE, MAP_SIZE, -1)), 0)
        part = np.maximum(convolve(weights, "decoder.mix", part), 0)
        fields.append(unfold(convolve(weights, "decoder.fine", unfold(part, 2)), 4)[..., 0])
    clipped: Floats = np.clip(np.concatenate(fields), -1, 1) * FIELD_RANGE
    return clipped


def _layout_features(weights: Weights, codes: Floats) -> Floats:
    hidden = weights.linear("layout.entry", codes)
    return _silu(hidden + weights.linear("layout.middle", _silu(hidden)))


def convolve(weights: Weights, layer: str, maps: Floats) -> Floats:
    """`maps` is (glyphs, rows, columns, channels)."""
    kernel = weights[f"{layer}.weight"].transpose(2, 3, 1, 0)
    size, margin = len(kernel), len(kernel) // 2
    padded = np.pad(maps, ((0, 0), (margin, margin), (margin, margin), (0, 0)))
    patches = sliding_window_view(padded, (size, size), axis=(1, 2)).transpose(0, 1, 2, 4, 5, 3)
    outputs = patches.reshape(-1, kernel[..., 0].size) @ kernel.reshape(-1, kernel.shape[-1]) + weights[f"{layer}.bias"]
    result: Floats = outputs.reshape(*maps.shape[:3], -1)
    return result


def unfold(maps: Floats, factor: int) -> Floats:
    count, size, _, _ = maps.shape
    return maps.reshape(count, size, size, factor, -1).swapaxes(2, 3).reshape(count, size * factor, size * factor, -1)


def _normalise(hidden: Floats) -> Floats:
    normalised: Floats = (hidden - hidden.mean(-1, keepdims=True)) / np.sqrt(hidden.var(-1, keepdims=True) + 1e-5)
    return normalised


def _silu(values: Floats) -> Floats:
    return values * (0.5 + 0.5 * np.tanh(values / 2))
