"""Kerning from the shapes of the glyphs, by a small network that learned from real fonts' kerning.

A glyph is seen as its two profiles: in each band of height, the white between its ink and the edge of its advance.
"""

import string
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.outline import Glyph, Points

WEIGHTS = Path(__file__).with_name("kerning.safetensors")
KERNED = string.ascii_letters + string.digits + ".,:;-'\"‘’()/?‹"
BAND = 50  # units, at CAP_HEIGHT
LOWEST_BAND = -250
BANDS = 24
SAMPLES = 16  # along each segment, so that a stem has one in every band
OPEN = 450.0  # units of white; a band with no ink has this much
SMALLEST_KERN = 8  # units
CLEARANCE = 24.0  # units that kerning leaves between two inks
# Characters that kern as another one does, on the side that faces the next glyph and on the side that faces the last.
AS_FIRST = {"Æ": "E", "Œ": "E", "æ": "e", "œ": "e", "Ø": "O", "ø": "o", "Ð": "D", "þ": "p"}
AS_SECOND = {"Æ": "A", "Œ": "O", "æ": "a", "œ": "o", "Ø": "O", "ø": "o", "Ð": "D", "ð": "o", "þ": "b", "Þ": "P"}
AS_EITHER = {"“": "‘", "”": "’", "‚": ",", "„": ",", "…": ".", "–": "-", "—": "-", "«": "‹", "ı": "i"}


@dataclass(frozen=True)
class Kerning:
    firsts: list[list[str]]  # classes of characters
    seconds: list[list[str]]
    values: NDArray[np.int16]  # (firsts, seconds)


def kern(glyphs: Mapping[str, Glyph]) -> Kerning | None:
    """Kerning for upright glyphs; None if they lack some of `KERNED`'s letters."""
    if not all(letter in glyphs for letter in string.ascii_letters):
        return None
    scale = CAP_HEIGHT / glyphs["H"].box()[3]
    characters = [key for key in glyphs if len(key) == 1 and (_model(key, AS_FIRST) or _model(key, AS_SECOND))]
    samples = cache(lambda key: glyphs[key].samples(SAMPLES))
    parts = (glyphs[character].components or ((character, 0j),) for character in characters)
    inks = [np.concatenate([samples(key) + offset for key, offset in own]) * scale for own in parts]
    left, right = profiles(inks, np.array([glyphs[character].advance * scale for character in characters]))
    rows = [characters.index(character if character in characters else "n") for character in KERNED]
    wanted = predict(_weights(), left[rows], right[rows])

    # An accented letter takes its base's kerning, as far as the accent leaves room: Tä is looser than Ta.
    sides = []
    for like, profile in ((AS_FIRST, right), (AS_SECOND, left)):
        classes: dict[tuple[str, bool], list[int]] = {}
        for index, character in enumerate(characters):
            if (model := _model(character, like)) and model in glyphs:
                classes.setdefault((model, character.islower() and character != model), []).append(index)
        members = [sorted(characters[index] for index in indices) for indices in classes.values()]
        tightest = np.array([profile[indices].min(0) for indices in classes.values()])
        sides.append((members, [KERNED.index(model) for model, _ in classes], tightest))
    (firsts, first_models, first_profiles), (seconds, second_models, second_profiles) = sides
    room = np.maximum((first_profiles[:, None] + second_profiles).min(2) - CLEARANCE, 0)
    values = np.maximum(wanted[np.ix_(first_models, second_models)], -room) / scale
    return Kerning(firsts, seconds, np.where(np.abs(values) < SMALLEST_KERN, 0, np.rint(values)).astype(np.int16))


def profiles(inks: Sequence[Points], advances: Floats) -> tuple[Floats, Floats]:
    """The left and right profiles (glyphs, BANDS), from points along each glyph's outline."""
    points, glyph = np.concatenate(inks), np.repeat(np.arange(len(inks)), [len(ink) for ink in inks])
    # Bands start a little off the round heights, where flat edges would fall on either side by chance.
    cell = glyph * BANDS + np.clip((points.imag - LOWEST_BAND + BAND / 2) / BAND, 0, BANDS - 1).astype(int)
    left, right = np.full((2, len(inks) * BANDS), OPEN)
    np.minimum.at(left, cell, points.real)
    np.minimum.at(right, cell, advances[glyph] - points.real)
    return left.reshape(-1, BANDS).astype(np.float32), right.reshape(-1, BANDS).astype(np.float32)


def features(left: Floats, right: Floats) -> tuple[Floats, Floats, Floats]:
    """What the network sees of the first glyph, the second and the pair, given the profiles of `KERNED`."""
    usual = [KERNED.index(letter) for letter in "HOno"]
    font = np.concatenate([left[usual].min(1), right[usual].min(1), left[usual, 10]])
    font = np.broadcast_to(font, (len(KERNED), len(font)))
    gaps = np.minimum(right[:, None] + left, OPEN)
    narrowest = gaps.min(2, keepdims=True)
    pair = np.concatenate([gaps, narrowest, np.minimum(gaps - narrowest, 150).mean(2, keepdims=True)], axis=2)
    return np.hstack([right, font]) / 200 - 1, np.hstack([left, font]) / 200 - 1, pair / 200 - 1


def predict(weights: Mapping[str, Floats], left: Floats, right: Floats) -> Floats:
    """The kerning of each pair of `KERNED`, in units at CAP_HEIGHT."""
    first, second, pair = features(left, right)
    hidden = (pair.reshape(-1, pair.shape[-1]) @ weights["pair"]).reshape(len(first), len(second), -1)
    hidden += (first @ weights["first"] + weights["first_character"])[:, None]
    hidden += second @ weights["second"] + weights["second_character"]
    hidden = np.maximum(hidden, 0).reshape(-1, hidden.shape[-1]) @ weights["hidden"] + weights["hidden_bias"]
    kerning: Floats = 50 * (np.maximum(hidden, 0) @ weights["output"]).reshape(len(first), len(second))
    return kerning


def _model(character: str, like: Mapping[str, str]) -> str | None:
    """The character of `KERNED` whose kerning this one takes."""
    base = like.get(character) or AS_EITHER.get(character) or unicodedata.normalize("NFD", character)[0]
    return base if base in KERNED else None


@cache
def _weights() -> dict[str, Floats]:
    return load_file(WEIGHTS)
