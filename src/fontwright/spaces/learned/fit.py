"""Learning the components of a space from fonts."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import ALPHANUMERIC, DRAWN
from fontwright.glyphs.glyphset import FIELD_RANGE, Floats
from fontwright.spaces.learned.basis import Basis, Source
from fontwright.spaces.learned.components import draw_character
from fontwright.spaces.learned.draw import mean_advance, stem_thickness
from fontwright.spaces.learned.faces import SourceFont
from fontwright.spaces.learned.factorise import MAX_RANK, weighted_nmf
from fontwright.spaces.learned.lightness import lightest_stems
from fontwright.spaces.learned.space import WEIGHT

FEATURE_SIZE = 16  # cells along a field as the factorisation sees it
METRIC_OFFSET = 400  # font units: lifts descenders and negative side bearings above zero
LEAN_POWER = 4  # a font counts in a component as its share of it, to this power
FACES_PER_COMPONENT = 8
LEAST_PULL = 1e-4  # so that a component whose own fonts lack a glyph borrows it from the others


def features(faces: Sequence[SourceFont]) -> Floats:
    """The matrix to factorise. A row holds the field and the metrics of each letter and digit, in font units."""
    rows = []
    for glyphs in (face.glyphs for face in faces):
        row = []
        for character in ALPHANUMERIC:
            field = cv2.resize(glyphs.field(character), (FEATURE_SIZE, FEATURE_SIZE), interpolation=cv2.INTER_AREA)
            row += [field.ravel() + FIELD_RANGE, glyphs.metrics[glyphs.characters.index(character)] + METRIC_OFFSET]
        rows.append(np.concatenate(row))
    return np.maximum(np.array(rows, np.float32), 0)


def fit_basis(faces: Sequence[SourceFont], rank: int, names: Sequence[str] = ()) -> Basis:
    """`rank` components, the most distinct first, under `names` or else numbered."""
    if not 1 <= rank <= min(MAX_RANK, len(faces)):
        raise FontwrightError(f"With {len(faces)} fonts the rank is 1 to {min(MAX_RANK, len(faces))}, not {rank}.")
    names = names or [f"style {number + 1}" for number in range(rank)]
    if len(names) != rank:
        raise FontwrightError(f"The space has {rank} components, so it needs {rank} names, not {len(names)}.")
    shares, misfit = _factorise(features(faces), rank)

    # An oddity that the factorisation fits badly counts for less.
    pull = shares.T**LEAN_POWER / (misfit + misfit.mean() + 1)
    np.put_along_axis(pull, np.argsort(-pull, axis=1)[:, FACES_PER_COMPONENT:], 0, axis=1)
    drawing = np.flatnonzero(pull.any(axis=0))
    pull = _normalised(_normalised(pull[:, drawing]) + LEAST_PULL)
    fonts = [faces[index].glyphs for index in drawing.tolist()]
    characters = "".join(character for character in DRAWN if any(character in font.characters for font in fonts))
    drawn = [draw_character(character, fonts, pull) for character in characters]
    fields, warps, metrics = (np.stack(part, axis=1).astype(np.float32) for part in zip(*drawn, strict=True))

    sources = tuple(
        Source(
            face.name, face.copyright, face.licence, tuple(own), stem_thickness(face.glyphs), mean_advance(face.glyphs)
        )
        for face, own in zip(faces, shares.tolist(), strict=True)
    )
    word_spaces, slants = (pull @ np.array([(font.word_space, font.slant) for font in fonts], np.float32)).T
    basis = Basis(tuple(names), characters, fields, warps, metrics, word_spaces, slants, sources)
    return replace(basis, lightest=lightest_stems(basis, WEIGHT.low))


def _factorise(data: Floats, rank: int) -> tuple[Floats, Floats]:
    """Each font's share of each component, and the mean square error of its reconstruction."""
    weights, components = weighted_nmf(data, np.ones_like(data), rank)
    misfit = ((weights @ components - data) ** 2).mean(axis=1)
    shares = _normalised(weights * components.mean(axis=1))
    centres = _normalised(shares.T**LEAN_POWER) @ data
    remoteness = np.linalg.norm(centres[:, None] - centres, axis=2).sum(axis=1)
    return shares[:, np.argsort(-remoteness, kind="stable")], misfit


def _normalised(rows: Floats) -> Floats:
    lifted = rows + 1e-12
    normalised: Floats = lifted / lifted.sum(axis=1, keepdims=True)
    return normalised
