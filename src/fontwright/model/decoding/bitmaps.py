"""The paper's pixel generator, run in numpy, and its pictures as outlines. It mirrors `training.gan.pixels`.

A picture shows one capital, centred, on a fixed baseline and at a fixed scale.
"""

import string

import cv2
import numpy as np

from fontwright.errors import FontwrightError
from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.distance import distance_field
from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats, GlyphSet, cell_size
from fontwright.glyphs.outline import Outlines
from fontwright.model import networks
from fontwright.model.anatomy import AS_DRAWN, Anatomy
from fontwright.model.fields.mending import mend
from fontwright.model.weights import Weights

CAPITALS = string.ascii_uppercase
PICTURE_SIZE = 64
FIRST_SIZE = 4  # pixels, where growing starts
PIXEL = CAP_HEIGHT / 42  # units
MIDDLE = 20 * PIXEL  # the height of a picture's centre above the baseline
OUTPUT_RANGE = 1.1  # a little past ink and paper, which a tanh would never reach
ENLARGEMENT = 4  # before a picture is thresholded
SPECK_SHARE = 0.04  # of a letter's ink
SIDE_BEARING = 40.0  # units; a picture has no spacing of its own
WORD_SPACE = 280.0


class BitmapDecoder:
    """Its codes are the pixel generator's first layer, which no classifier reads."""

    def __init__(self, weights: Weights) -> None:
        width = weights.expect_layer("generator.style", None, networks.SEMANTIC_SIZE + networks.NOISE_SIZE)
        weights.expect("generator.letters.weight", len(CAPITALS), width)
        channels = weights.expect("generator.growing.0.weight", None, None, 4, 4)[0]
        weights.expect_layer("generator.entry", FIRST_SIZE**2 * channels, width)
        for stage in range(weights.depth("generator.growing")):
            channels = weights.expect(f"generator.growing.{stage}.weight", channels, None, 4, 4)[1]
            weights.expect(f"generator.growing.{stage}.bias", channels)
            if f"generator.refining.{stage}.weight" in weights:
                weights.expect_layer(f"generator.refining.{stage}", channels, channels, 3, 3)
        weights.expect_layer("generator.to_ink", 4, channels, 3, 3)
        weights.expect("edge", 1)
        self._weights = weights

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        return anatomy == AS_DRAWN

    def doubt(self, code: Floats) -> float:
        return 0.0

    def drafts(self, code: Floats) -> tuple[()]:
        """As in the paper, a seed has one candidate."""
        return ()

    def draw(self, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
        capitals = glyphs_of(pictures(self._weights, code[None], CAPITALS)[0])
        if not capitals.characters:
            raise FontwrightError("The model drew only blank pictures. Try another seed, or train it for longer.")
        return outlines_of(capitals)


def draws_bitmaps(weights: Weights) -> bool:
    return "generator.to_ink.weight" in weights


def generator(weights: Weights, conditions: Floats, noise: Floats) -> Floats:
    """A code for each row. A font's letters share it."""
    return weights.linear("generator.style", networks.semantic_input(weights, conditions, noise))


def pictures(weights: Weights, codes: Floats, letters: str) -> Floats:
    """Ink from 0 to 1, as (fonts, letters, 64, 64)."""
    indices = np.array([CAPITALS.index(letter) for letter in letters])
    drawn = np.stack([_draw(weights, code + weights["generator.letters.weight"][indices]) for code in codes])
    # The generator learns edges that are several pixels soft.
    ink: Floats = np.clip(0.5 + drawn * weights["edge"] / 2, 0, 1)
    return ink


def glyphs_of(capitals: Floats) -> GlyphSet:
    """The pictures of A to Z as fields. A blank picture gives no glyph."""
    found, fields, metrics = "", [], []
    pixel = PIXEL / ENLARGEMENT
    for letter, picture in zip(CAPITALS, capitals, strict=True):
        large = cv2.resize(picture.astype(np.float32), None, None, ENLARGEMENT, ENLARGEMENT, cv2.INTER_CUBIC)
        _, pieces, statistics, _ = cv2.connectedComponentsWithStats((large > 0.5).astype(np.uint8))
        areas = statistics[:, cv2.CC_STAT_AREA]
        ink = ((pieces > 0) & (areas >= SPECK_SHARE * areas[1:].sum())[pieces]).astype(np.uint8)
        if not ink.any():
            continue
        left, above, columns, rows = cv2.boundingRect(ink)
        top = MIDDLE + (len(ink) / 2 - above) * pixel
        bottom, width = top - rows * pixel, columns * pixel
        field = distance_field(ink[above : above + rows, left : left + columns], pixel, (0, bottom, width, top))
        metrics.append(np.array([SIDE_BEARING, bottom, width, top, SIDE_BEARING], np.float32))
        across, down = cell_size(metrics[-1]).tolist()
        fields.append(mend(letter, field, (across, down)))
        found += letter
    return GlyphSet(found, np.array(fields, np.float32), np.array(metrics), WORD_SPACE)


def _draw(weights: Weights, entries: Floats) -> Floats:
    maps = weights.linear("generator.entry", _activate(entries)).reshape(len(entries), FIRST_SIZE, FIRST_SIZE, -1)
    maps = _activate(maps)
    for stage in range(weights.depth("generator.growing")):
        maps = _activate(_enlarge(weights, f"generator.growing.{stage}", maps))
        if f"generator.refining.{stage}.weight" in weights:
            maps = _activate(networks.convolve(weights, f"generator.refining.{stage}", maps))
    return OUTPUT_RANGE * np.tanh(networks.unfold(networks.convolve(weights, "generator.to_ink", maps), 2)[..., 0])


def _enlarge(weights: Weights, layer: str, maps: Floats) -> Floats:
    """A transposed convolution of size 4 and stride 2."""
    count, size, _, channels = maps.shape
    kernel = weights[f"{layer}.weight"]
    large = np.zeros((count, 2 * size + 2, 2 * size + 2, kernel.shape[1]), np.float32)
    for row, column in np.ndindex(4, 4):
        part = maps.reshape(-1, channels) @ np.ascontiguousarray(kernel[:, :, row, column])
        large[:, row : row + 2 * size : 2, column : column + 2 * size : 2] += part.reshape(count, size, size, -1)
    result: Floats = large[:, 1:-1, 1:-1] + weights[f"{layer}.bias"]
    return result


def _activate(maps: Floats) -> Floats:
    activated: Floats = np.maximum(maps, networks.SLOPE * maps)
    return activated
