"""A glyph as kerning sees it: in each band of height, the white between its ink and each edge of its advance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.outline import Glyph, bernstein, next_in_contour

# Lengths are in units at CAP_HEIGHT, whatever the font's own size.
BAND = 25
LOWEST = -325  # the foot of the first band
BANDS = 56
NO_INK = 2000.0
SAMPLE_STEP = 16  # along a segment, so that a stem has a sample in every band


@dataclass(frozen=True)
class Profiles:
    left: Floats  # (glyphs, BANDS)
    right: Floats
    advances: Floats  # (glyphs,)
    scale: float  # these units to one of the font's


def profiles(glyphs: Mapping[str, Glyph], keys: Sequence[str]) -> Profiles:
    """Those of the upright glyphs that `keys` names. All have ink, and the font has an H."""
    scale = CAP_HEIGHT / max(glyphs["H"].box()[3], BAND)
    parts = [glyphs[key].components or ((key, 0j),) for key in keys]
    drawn = {key: row for row, key in enumerate(dict.fromkeys(key for own in parts for key, _ in own))}
    reaches = _reaches([glyphs[key] for key in drawn], scale)

    rows = np.array([drawn[key] for own in parts for key, _ in own])
    offsets = np.array([offset for own in parts for _, offset in own]) * scale
    bands = np.arange(-BANDS, 0) - np.rint(offsets.imag / BAND).astype(int)[:, None]
    moved = reaches[:, rows[:, None], np.clip(bands + 2 * BANDS, 0, 3 * BANDS - 1)]
    moved += np.array([offsets.real, -offsets.real], np.float32)[..., None]
    left, right = np.minimum.reduceat(moved, np.cumsum([0, *map(len, parts[:-1])]), axis=1)
    advances = np.array([glyphs[key].advance * scale for key in keys], np.float32)
    return Profiles(np.minimum(left, NO_INK), np.minimum(right + advances[:, None], NO_INK), advances, scale)


def band_of(height: float) -> int:
    return int((height - LOWEST) // BAND)


def _reaches(glyphs: Sequence[Glyph], scale: float) -> Floats:
    """The least x and the least -x of the ink in each band, with as many bands again below and above.

    A mark may be drawn far from where a letter puts it.
    """
    contours = [contour for glyph in glyphs for contour in glyph.contours]
    rows = np.concatenate([contour.points for contour in contours]) * scale
    cubics = np.column_stack([rows, rows[next_in_contour(np.array([len(c.points) for c in contours])), 0]])
    owners = np.repeat(np.arange(len(glyphs)), [sum(len(c.points) for c in glyph.contours) for glyph in glyphs])

    counts = (np.abs(np.diff(cubics.imag)).sum(1) / SAMPLE_STEP).astype(int) + 2
    segment = np.repeat(np.arange(len(cubics)), counts)
    along = (np.arange(len(segment)) - (np.cumsum(counts) - counts)[segment]) / counts[segment]
    points = np.einsum("ij,ij->i", bernstein(along), cubics[segment])
    bands = np.clip((points.imag - LOWEST) / BAND + BANDS, 0, 3 * BANDS - 1).astype(int)
    reaches = np.full((2, len(glyphs) * 3 * BANDS), np.inf, np.float32)
    for reach, x in zip(reaches, (points.real, -points.real), strict=True):
        np.minimum.at(reach, owners[segment] * 3 * BANDS + bands, x.astype(np.float32))
    return reaches.reshape(2, len(glyphs), -1)
