"""The network that learned from real fonts what kerning two shapes want. It is never told which letters they are."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from safetensors.numpy import load_file

from fontwright.fontfile.kerning.profiles import Profiles, band_of
from fontwright.glyphs.glyphset import Floats

WEIGHTS = Path(__file__).with_name("network.safetensors")
SIGNS = ".,:;-–—'\"‘’“”‚„()[]{}/\\?!¿¡‹›«»…*&@™®°"  # those that are kerned
CATEGORIES = ("Lu", "Ll", "Nd")  # Unicode's, of the letters and figures that are kerned
USUAL = "HOno"  # these tell the network how the font is spaced
# Bands are seen in twos, so that the baseline and the cap height, where flat edges lie, are in the middle of one.
SEEN_BANDS = slice(band_of(-275), band_of(875))
OPEN = 450.0  # units of white, past which more makes no difference
NEAR = 150.0  # units beyond a pair's narrowest gap, within which white still counts as lying between the two
INPUT_UNIT, OUTPUT_UNIT = 200.0, 50.0

Array = TypeVar("Array", bound=Any)  # numpy's, or in training PyTorch's


def is_kerned(key: str) -> bool:
    return key[0] in SIGNS or unicodedata.category(key[0]) in CATEGORIES


def glyph_inputs(seen: Profiles, keys: Sequence[str]) -> tuple[Floats, Floats, Floats]:
    """All that the network knows of each glyph, and the left and right profiles for `pair_inputs`."""
    left, right = (
        np.minimum(side[:, SEEN_BANDS].reshape(len(keys), -1, 2).min(2), OPEN) for side in (seen.left, seen.right)
    )
    usual = [keys.index(letter) for letter in USUAL]
    font = np.concatenate([left[usual].min(1), right[usual].min(1), left[usual, 10], seen.advances[usual] / 2])
    lengths = np.column_stack([left, right, seen.advances / 2, np.broadcast_to(font, (len(keys), len(font)))])
    categories = np.array([unicodedata.category(key[0]) for key in keys])[:, None] == np.array(CATEGORIES)
    return np.hstack([lengths / INPUT_UNIT - 1, categories], dtype=np.float32), left, right


def pair_inputs(right: Floats, left: Floats) -> Floats:
    """The white between each first glyph and each second one."""
    gaps = np.minimum(right[:, None] + left, OPEN)
    narrowest = gaps.min(2, keepdims=True)
    near = np.minimum(gaps - narrowest, NEAR).mean(2, keepdims=True)
    inputs: Floats = np.concatenate([gaps, narrowest, near], axis=2) / INPUT_UNIT - 1
    return inputs


def forward(weights: Mapping[str, Array], firsts: Array, seconds: Array, pairs: Array) -> Array:
    """Kerning (..., firsts, seconds), in units at CAP_HEIGHT."""

    def layer(name: str, inputs: Array) -> Any:
        return (inputs @ weights[name] + weights[f"{name}.bias"]).clip(min=0)

    first, second = (
        layer(f"{side}.2", layer(f"{side}.1", glyphs)) @ weights[f"{side}.3"]
        for side, glyphs in (("first", firsts), ("second", seconds))
    )
    hidden = pairs @ weights["pair"] + first[..., None, :] + second[..., None, :, :]
    kerning: Array = OUTPUT_UNIT * (layer("hidden", hidden.clip(min=0)) @ weights["output"])
    return kerning


@cache
def shipped_weights() -> dict[str, Floats]:
    return load_file(WEIGHTS)
