"""How far a proportional sans school shows a designer's hand. Where several fit the words, such a one is preferred."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.model.outlines.cutting import proportions_at
from fontwright.model.outlines.school import REGULAR_STEM, School
from fontwright.training.outlines.grouping import Company


class Measures(NamedTuple):
    contrast: float
    extenders: float
    width: float
    quality: float
    squared: float


WORTH = Measures(1.0, 0.8, -0.7, 0.9, 0.6)  # roughly as each went with passing for a designer's in blind tests
FLARED = 1.6  # a contrast from which a sans is another kind of face, and gains nothing by it
MOST_DEVIATIONS = 1.5


def crafts(companies: Sequence[Company], schools: Sequence[School]) -> Floats:
    """In standard deviations among the schools of one build. Among serifs, a preference only makes fonts alike."""
    builds, found = [company.members[0].build for company in companies], np.zeros(len(schools))
    measures = np.array([_measures(company, school) for company, school in zip(companies, schools, strict=True)])
    for build in {build for build in builds if not build.serifs and not build.monospace}:
        own = np.array([other == build for other in builds])
        found[own] = _standard(_standard(measures[own]) @ WORTH)
    return found


def _measures(company: Company, school: School) -> Measures:
    own = proportions_at(school, max(REGULAR_STEM, school.proportions[0, 0]))
    width, quality, squared = company.shares @ np.array(
        [(one.set_width, one.quality, "superellipse" in one.labels) for one in company.members]
    )
    contrast = own.stem / own.hairline
    return Measures(
        np.log(contrast) * (contrast < FLARED), own.ascender - 2 * own.descender, np.log(width), quality, squared
    )


def _standard(values: Floats) -> Floats:
    deviations: Floats = (values - values.mean(0)) / (values.std(0) + 1e-9)
    return deviations.clip(-MOST_DEVIATIONS, MOST_DEVIATIONS)
