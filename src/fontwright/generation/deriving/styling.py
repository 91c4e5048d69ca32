"""The treatment of a recipe that keeps a source's design."""

import math
from collections.abc import Mapping

from fontwright.generation.deriving.borrowing import between
from fontwright.generation.deriving.source import Source
from fontwright.generation.deriving.treatment import Treatment, treatment_for, whim_of
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.reshaping.surveying import SURVEYED, survey_of
from fontwright.model.model import Model


def treated(source: Source, before: Treatment, weights: Mapping[str, float], seed: int | None) -> Treatment:
    """With no seed, only the labels change anything."""
    treatment = treatment_for(weights, source.survey, source.outlines.slant, before)
    return treatment if seed is None else treatment.plus(whim_of(seed))


def towards_source(source: Source, own: Treatment, other: Source, theirs: Treatment, share: float) -> Treatment:
    """That share of the way to the measures of another source, as that is treated."""
    apart = Treatment(*map(math.log, between(source.survey, other.survey)))
    apart = apart._replace(slant=other.outlines.slant - source.outlines.slant)
    return own.plus(apart.plus(theirs).plus(own, -1), share)


def towards_code(source: Source, own: Treatment, model: Model, code: Floats, share: float) -> Treatment:
    """That share of the way to the measures of a generated design."""
    other = model.draw(code, characters=SURVEYED)
    goal = Treatment(*map(math.log, between(source.survey, survey_of(other.glyphs))))
    return own.plus(goal._replace(slant=other.slant - source.outlines.slant, beat=own.beat).plus(own, -1), share)
