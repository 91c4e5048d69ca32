"""The layout network and the field decoder's own, run in numpy. They mirror `training.drawing`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import BOTTOM, FIELD_RANGE, FIELD_SIZE, METRIC_COUNT, TOP, WIDTH, Floats
from fontwright.model.networks import code_size, convolve, each_alone, silu, style_features, unfold
from fontwright.model.weights import Weights

Indices = NDArray[np.intp]

MAP_SIZE = 8
METRIC_UNIT = 100.0  # font units to one of the layout network's
SLANT_UNIT = 10.0  # degrees
GLYPHS_AT_ONCE = 4  # keeps the convolutions' patches in the cache
STYLE_STEPS = ("bold", "italic")  # layers that take a code to that of its style
MIN_SIZE = 16.0  # units
MIN_SLANT = 4.0  # degrees; less is the network's error on an upright font


@dataclass(frozen=True)
class Layout:
    metrics: Floats  # (characters, METRIC_COUNT), before each variant's own part is added
    variant_scores: Floats
    slant: float
    word_space: float

    @property
    def clear_slant(self) -> float:
        return self.slant if abs(self.slant) >= MIN_SLANT else 0.0


def check(weights: Weights) -> None:
    if (size := weights.description.field_size) != FIELD_SIZE:
        raise FontwrightError(f"{weights.path} draws fields of {size} cells, and this Fontwright of {FIELD_SIZE}.")
    code, characters = code_size(weights), len(weights.description.characters)
    (variants,), features = weights.expect("owners", None), weights.expect_layer("layout.entry", None, code)
    weights.expect("drawn", characters)
    if (np.diff(owners(weights)) < 0).any() or set(owners(weights).tolist()) != set(range(characters)):
        raise weights.damaged("its variants do not fit its characters")
    for layer, outputs in (("font", 2), ("metrics", characters * METRIC_COUNT), ("variants", variants)):
        weights.expect_layer(f"layout.{layer}", outputs, features)
    weights.expect("layout.variant_metrics", variants, METRIC_COUNT)
    weights.expect("decoder.readings.weight", characters, code * code)
    width = weights.expect_layer("decoder.entry", None, 2 * code)
    weights.expect("decoder.variant_biases.weight", variants, width)
    for number in range(weights.depth("decoder.inner")):
        inner = weights.expect_layer(f"decoder.inner.{number}", None, width)
        weights.expect_layer(f"decoder.outer.{number}", width, inner)
    maps = MAP_SIZE**2 * weights.expect("decoder.coarse.weight", None, None, 3, 3)[1]
    weights.expect_layer("decoder.to_map", maps, width)
    weights.expect("decoder.variant_maps.weight", variants, maps)
    mixed = 4 * weights.expect("decoder.fine.weight", None, None, 3, 3)[1]
    weights.expect_layer("decoder.mix", mixed, weights.expect_layer("decoder.coarse", None, None, 3, 3), 1, 1)
    weights.expect_layer("decoder.fine", (FIELD_SIZE // (2 * MAP_SIZE)) ** 2, None, 3, 3)
    for step in STYLE_STEPS:
        if f"{step}.weight" in weights:
            weights.expect_layer(step, code, code)


def width_and_depth(weights: Weights) -> tuple[int, int]:
    """Of the decoder."""
    return weights.expect_layer("decoder.entry", None, None), weights.depth("decoder.inner")


def style_steps(weights: Weights) -> dict[str, np.ndarray]:
    """The arrays of those `STYLE_STEPS` that it has."""
    return {name: array for step in STYLE_STEPS for name, array in weights.arrays(f"{step}.").items()}


def owners(weights: Weights) -> Indices:
    """The character of each variant, in order."""
    return weights["owners"].astype(np.intp)


def drawn(weights: Weights) -> NDArray[np.bool_]:
    """Whether any training font had each character."""
    return weights["drawn"] > 0


def ranked_variants(weights: Weights, scores: Floats, count: int) -> Indices:
    """(count, characters), the likeliest first. A character with fewer variants repeats its last."""
    ranked, sizes = np.lexsort((-scores, owners(weights))), np.bincount(owners(weights))
    variants: Indices = ranked[np.cumsum(sizes) - sizes + np.minimum(np.arange(count)[:, None], sizes - 1)]
    return variants


def variant_metrics(weights: Weights, layout: Layout, characters: Indices, variants: Indices) -> Floats:
    """The metrics of those characters in those variants, with no box too small to draw in."""
    boxes: Floats = layout.metrics[characters] + METRIC_UNIT * weights["layout.variant_metrics"][variants]
    boxes[:, WIDTH] = np.maximum(boxes[:, WIDTH], MIN_SIZE)
    boxes[:, TOP] = np.maximum(boxes[:, TOP], boxes[:, BOTTOM] + MIN_SIZE)
    return boxes


def variant_scores(weights: Weights, codes: Floats) -> Floats:
    """Those of `layout`, for many codes."""
    return weights.linear("layout.variants", style_features(weights, codes))


def layout(weights: Weights, code: Floats) -> Layout:
    hidden = style_features(weights, code)
    slant, word_space = weights.linear("layout.font", hidden).tolist()
    metrics = weights.linear("layout.metrics", hidden).reshape(-1, METRIC_COUNT) * METRIC_UNIT
    return Layout(metrics, weights.linear("layout.variants", hidden), slant * SLANT_UNIT, word_space * METRIC_UNIT)


def decoder(weights: Weights, code: Floats, characters: Indices, variants: Indices) -> Floats:
    """The field of each character in its variant, in units. It is the same whatever others are asked for."""
    readings = weights.rows("decoder.readings.weight", characters).reshape(len(characters), len(code), -1)
    return _decode(weights, np.hstack([code @ readings, np.tile(code, (len(characters), 1))]), variants)


def capitals(weights: Weights, codes: Floats, characters: str) -> tuple[Floats, Floats, Floats]:
    """A few characters of many codes, each in its likeliest variant and as the networks give it.

    Returns fields and metrics, both by code and then character, and each code's slant.
    """
    layouts = [layout(weights, code) for code in codes]
    indices = np.array([weights.description.characters.index(character) for character in characters])
    variants = np.array([ranked_variants(weights, one.variant_scores, 1)[0, indices] for one in layouts])
    readings = weights.rows("decoder.readings.weight", indices).reshape(len(indices), codes.shape[1], -1)
    fields = [
        _decode(weights, np.hstack([codes @ one, codes]), own) for one, own in zip(readings, variants.T, strict=True)
    ]
    metrics = [variant_metrics(weights, one, indices, own) for one, own in zip(layouts, variants, strict=True)]
    return np.stack(fields, 1), np.array(metrics), np.array([one.slant for one in layouts], np.float32)


def _decode(weights: Weights, entries: Floats, variants: Indices) -> Floats:
    hidden = each_alone(weights, "decoder.entry", entries)
    hidden += weights.rows("decoder.variant_biases.weight", variants)
    for layer in range(weights.depth("decoder.inner")):
        inner = silu(each_alone(weights, f"decoder.inner.{layer}", _normalise(hidden)))
        hidden += each_alone(weights, f"decoder.outer.{layer}", inner)
    maps = each_alone(weights, "decoder.to_map", _normalise(hidden))
    maps += weights.rows("decoder.variant_maps.weight", variants)
    fields = []
    for first in range(0, len(maps), GLYPHS_AT_ONCE):
        part = maps[first : first + GLYPHS_AT_ONCE]
        part = np.maximum(convolve(weights, "decoder.coarse", part.reshape(len(part), MAP_SIZE, MAP_SIZE, -1)), 0)
        part = np.maximum(convolve(weights, "decoder.mix", part), 0)
        fields.append(unfold(convolve(weights, "decoder.fine", unfold(part, 2)), 4)[..., 0])
    clipped: Floats = np.clip(np.concatenate(fields), -1, 1) * FIELD_RANGE
    return clipped


def _normalise(hidden: Floats) -> Floats:
    centred = hidden - hidden.sum(-1, keepdims=True) / hidden.shape[-1]
    normalised: Floats = centred / np.sqrt((centred * centred).sum(-1, keepdims=True) / hidden.shape[-1] + 1e-5)
    return normalised
