"""The model's letters, made to stand among those of a user's font."""

from collections.abc import Collection, Mapping

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.glyphs.reshaping import Reshaping, reshaped
from fontwright.glyphs.reshaping.surveying import SURVEYED, Survey, survey_of
from fontwright.model.anatomy import Anatomy, finishes_in
from fontwright.model.model import Model
from fontwright.model.outlines.decoder import OutlineDecoder
from fontwright.model.outlines.imitating import imitated, white_of
from fontwright.model.outlines.spacing import tracked

FURTHEST = 1.6  # factor on any measure; further, a letter would lose its shape
SPACED = "HOno"


def matching(
    real: Outlines, keys: Collection[str], model: Model, code: Floats, impressions: Mapping[str, float]
) -> dict[str, Glyph]:
    """Those of the keys that the model can draw: from a school that passes for the font, or else in its style."""
    if not keys:
        return {}
    decoder, finishes = model.decoders[0], finishes_in(impressions)
    glyphs = imitated(decoder, code, real, keys) if isinstance(decoder, OutlineDecoder) and not finishes else None
    if rest := "".join(key for key in keys if key not in (glyphs or ())):
        return fitted(model.draw(code, Anatomy(finishes=finishes), SURVEYED + rest), real, rest) | (glyphs or {})
    return glyphs or {}


def fitted(drawn: Outlines, real: Outlines, keys: Collection[str]) -> dict[str, Glyph]:
    """Those of the keys that are drawn, with the strokes, proportions and spacing of the real font."""
    if not (keys := [key for key in keys if key in drawn.glyphs]):
        return {}
    few = Outlines({key: drawn.glyphs[key] for key in (*SURVEYED, *keys)}, drawn.word_space, drawn.slant, drawn.pen)
    glyphs = reshaped(few, between(survey_of(few.glyphs), survey_of(real.glyphs))).glyphs
    more = float(np.median([white_of(real.glyphs[key]) - white_of(glyphs[key]) for key in SPACED]))
    return {key: tracked(glyph, more) if glyph.advance else glyph for key, glyph in glyphs.items() if key in keys}


def between(start: Survey, end: Survey) -> Reshaping:
    """What gives one face the measures of another, as far as its shapes allow."""
    extends = not (start.small_caps or end.small_caps) and max(start.descender, end.descender) < 0
    factors = (
        end.stem / start.stem,
        end.stem / end.hairline / (start.stem / start.hairline),
        end.width / start.width,
        end.x_height / start.x_height,
        end.ascender / start.ascender if extends else 1,
        end.descender / start.descender if extends else 1,
    )
    return Reshaping(*np.clip(factors, 1 / FURTHEST, FURTHEST).tolist())
