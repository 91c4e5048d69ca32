"""The generator, the classifier of style codes, and the layers that decoders share, run in numpy.

Each mirrors a torch module in `training`.
"""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from fontwright.glyphs.glyphset import Floats
from fontwright.model.weights import Weights

NOISE_SIZE = 32
SEMANTIC_SIZE = 96
OUTPUTS_AT_ONCE = 128  # their weights stay in the cache from one row to the next
SLOPE = 0.2  # of the leaky ReLUs


def check_semantics(weights: Weights) -> None:
    _, size = weights.expect("generator.semantics.vectors", len(weights.description.labels), None)
    weights.expect_layer("generator.semantics.spread", 2 * SEMANTIC_SIZE, size)


def check_generator(weights: Weights) -> None:
    """And the classifier."""
    width = weights.expect_layer("generator.entry", None, SEMANTIC_SIZE + NOISE_SIZE)
    for layer in range(weights.depth("generator.layers")):
        weights.expect_layer(f"generator.layers.{layer}", width, width)
    width = weights.expect_layer("layout.entry", None, weights.expect_layer("generator.exit", None, width))
    weights.expect_layer("layout.middle", width, width)
    weights.expect_layer("layout.labels", len(weights.description.labels), width)


def code_size(weights: Weights) -> int:
    return weights.expect_layer("generator.exit", None, None)


def generator_width(weights: Weights) -> int:
    return weights.expect_layer("generator.entry", None, None)


def label_vectors(weights: Weights) -> Floats:
    return weights["generator.semantics.vectors"]


def semantic_input(weights: Weights, conditions: Floats, noise: Floats) -> Floats:
    """What either generator is given: the perturbed semantic vector, and z. `noise` holds ε and then z."""
    spread = weights.linear("generator.semantics.spread", conditions @ label_vectors(weights))
    semantic = spread[:, :SEMANTIC_SIZE] + np.exp(spread[:, SEMANTIC_SIZE:]) * noise[:, :SEMANTIC_SIZE]
    return np.hstack([semantic, noise[:, SEMANTIC_SIZE:]])


def generator(weights: Weights, conditions: Floats, noise: Floats) -> Floats:
    """A style code for each row."""
    hidden = weights.linear("generator.entry", semantic_input(weights, conditions, noise))
    for layer in range(weights.depth("generator.layers")):
        hidden = hidden + weights.linear(f"generator.layers.{layer}", np.maximum(hidden, SLOPE * hidden))
    return weights.linear("generator.exit", np.maximum(hidden, SLOPE * hidden))


def label_logits(weights: Weights, codes: Floats) -> Floats:
    return weights.linear("layout.labels", style_features(weights, codes))


def impressions(weights: Weights, code: Floats) -> dict[str, float]:
    """The probability of each label."""
    probabilities = np.exp(-np.logaddexp(0, -label_logits(weights, code)))
    return dict(zip(weights.description.labels, probabilities.tolist(), strict=True))


def style_features(weights: Weights, codes: Floats) -> Floats:
    hidden = weights.linear("layout.entry", codes)
    return silu(hidden + weights.linear("layout.middle", silu(hidden)))


def convolve(weights: Weights, layer: str, maps: Floats) -> Floats:
    """`maps` is (glyphs, rows, columns, channels). Each glyph is a product of its own, as in `each_alone`."""
    kernel, (count, rows, columns, channels) = weights.kernel(layer), maps.shape
    if margin := len(kernel) // 2:
        padded = np.zeros((count, rows + 2 * margin, columns + 2 * margin, channels), maps.dtype)
        padded[:, margin:-margin, margin:-margin] = maps
        glyph, row, column, channel = padded.strides
        maps = as_strided(padded, (count, rows, columns, *kernel.shape[:3]), (glyph, row, column, row, column, channel))
    outputs: Floats = maps.reshape(count, rows * columns, -1) @ kernel.reshape(-1, kernel.shape[-1])
    outputs += weights[f"{layer}.bias"]
    return outputs.reshape(count, rows, columns, -1)


def each_alone(weights: Weights, layer: str, inputs: Floats) -> Floats:
    """A linear layer that gives a row the same bits whatever other rows there are, which one product would not.

    For a few rows it is also faster, since BLAS does not first copy the weights.
    """
    matrix = weights[f"{layer}.weight"]
    parts = [inputs[:, None] @ matrix[at : at + OUTPUTS_AT_ONCE].T for at in range(0, len(matrix), OUTPUTS_AT_ONCE)]
    outputs: Floats = np.concatenate(parts, axis=2)[:, 0] + weights[f"{layer}.bias"]
    return outputs


def unfold(maps: Floats, factor: int) -> Floats:
    count, size, _, _ = maps.shape
    return maps.reshape(count, size, size, factor, -1).swapaxes(2, 3).reshape(count, size * factor, size * factor, -1)


def silu(values: Floats) -> Floats:
    return values * (0.5 + 0.5 * np.tanh(values / 2))
