"""What can be measured on a font's letters: weight, width, contrast, serifs and pitch."""

from dataclasses import dataclass

import numpy as np

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import BOTTOM, PADDING, TOP, WIDTH, Floats, GlyphSet

MONOSPACE_TOLERANCE = 0.02  # of the advance


@dataclass(frozen=True)
class Measures:
    stem: float  # thickness of the upright strokes, in units
    contrast: float  # the sides of O over its top and bottom
    width: float  # ink width over height, of capitals and lower case alike
    slant: float
    serif: float  # how far the feet of H, T and F reach beyond their stems, in units
    joined: bool  # neighbouring lower-case letters overlap
    monospace: bool
    small_caps: bool  # the lower case has no ascenders or descenders


def measure(glyphs: GlyphSet) -> Measures:
    """The measures of a font that has all of A–Z and a–z."""
    stem = float(np.median([_stroke(glyphs, c, _along_row(glyphs, c, 0.35)) for c in "HILTUhlnu"]))
    sides = _stroke(glyphs, "O", _along_row(glyphs, "O", 0.5))
    arches = _stroke(
        glyphs, "O", ink_runs(glyphs.field("O")[:, glyphs.fields.shape[-1] // 2], glyphs.cell_size("O")[1])
    )
    feet = [
        _along_row(glyphs, c, 0.015).sum() / stems - _along_row(glyphs, c, 0.25).sum() / stems
        for c, stems in (("H", 2), ("T", 1), ("F", 1))
    ]
    advances = np.array([glyphs.advance(c) for c in LETTERS])
    extenders = np.median([_height(glyphs, c) for c in "bdhkpqgy"]) / np.median([_height(glyphs, c) for c in "nuxz"])
    return Measures(
        stem=stem,
        contrast=sides / arches,
        width=float(np.median([glyphs.metric(c, WIDTH) / _height(glyphs, c) for c in "BDHORSaenosu"])),
        slant=glyphs.slant,
        serif=float(np.median(feet)),
        joined=bool(np.median([glyphs.advance(c) - glyphs.metric(c, WIDTH) for c in "aehimnu"]) < 0),
        monospace=bool(np.percentile(np.abs(advances / np.median(advances) - 1), 95) < MONOSPACE_TOLERANCE),
        small_caps=bool(extenders < 1.1),
    )


def ink_runs(line: Floats, cell: float) -> Floats:
    """The length of each stretch of ink along one row or column of a field."""
    line = np.concatenate([[-1.0], line, [-1.0]])
    before = np.flatnonzero((line[:-1] > 0) != (line[1:] > 0))
    crossings = before + line[before] / (line[before] - line[before + 1])
    runs: Floats = (crossings[1::2] - crossings[::2]) * cell
    return runs


def _height(glyphs: GlyphSet, character: str) -> float:
    return glyphs.metric(character, TOP) - glyphs.metric(character, BOTTOM)


def _along_row(glyphs: GlyphSet, character: str, level: float) -> Floats:
    """The ink runs at `level`, a share of the character's height."""
    across, down = glyphs.cell_size(character)
    row = int((PADDING + (1 - level) * _height(glyphs, character)) / down - 0.25)
    return ink_runs(glyphs.field(character)[row], across)


def _stroke(glyphs: GlyphSet, character: str, runs: Floats) -> float:
    """The longest run; where the line met no ink, twice the depth of the character's deepest ink."""
    return max(1.0, float(runs.max() if len(runs) else 2 * glyphs.field(character).max()))
