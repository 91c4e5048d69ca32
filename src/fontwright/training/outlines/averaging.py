"""A company's fonts to a school. Each of its tables is one weighted sum of the fonts, the same for every glyph."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outlined import OLD_STYLE
from fontwright.glyphs.proportions import proportions_of
from fontwright.model.outlines.cutting import glyphs_of
from fontwright.model.outlines.school import School
from fontwright.training.corpus.curves import Curves
from fontwright.training.outlines.grouping import Company
from fontwright.training.outlines.letters.completing import Completer
from fontwright.training.outlines.letters.gathering import Gatherer, segments_of
from fontwright.training.outlines.letters.looks import Looks
from fontwright.training.outlines.letters.regression import MASTER_GAPS, Pool
from fontwright.training.outlines.letters.shapes import other_shapes
from fontwright.training.outlines.series import Series
from fontwright.training.outlines.tidying.arms import with_arms_joined
from fontwright.training.outlines.tidying.feet import on_one_foot
from fontwright.training.outlines.tidying.figures import without_poor_figures
from fontwright.training.outlines.tidying.fit import on_one_pitch, tightened
from fontwright.training.outlines.tidying.harmony import harmonised
from fontwright.training.outlines.tidying.simplifying import simplified

USUAL_SPACE, WIDEST_SPACE = 0.45, 0.68  # of the width of a letter
BUILT_ALIKE = "hmnEFH"  # a school that cannot take these from one source is no one design


class Learned(NamedTuple):
    school: School
    mixes: Floats  # (directions, members)
    faults: Floats  # of its Latin letters


def learn_school(curves: Curves, looks: Looks, word_spaces: Floats, company: Company) -> Learned | None:
    """None if the company cannot agree on the Latin letters. `word_spaces` are those of the corpus's fonts."""
    pool = Pool(company)
    completer, masters = Completer(curves, looks, pool), len(pool.masters)
    gatherer = Gatherer(
        curves, looks, pool.all_series, len(company.members), (pool.master_stems[0], pool.master_stems[-1])
    )
    for key, ways in gatherer.glyphs():
        glyph = completer.best(key, islice(ways, 1) if key in BUILT_ALIKE else ways)
        if (key in LETTERS and not glyph) or (key in BUILT_ALIKE and glyph and not glyph.gathered.as_kin):
            return None
        if glyph:
            completer.found[key] = glyph
    glyphs = {key: completer.found[key] for key in curves.keys if key in completer.found}
    glyphs |= other_shapes(gatherer, completer, glyphs)
    spaces = [pool.scale[one] * _word_space(word_spaces, one, place) for one, place in pool.places[: len(pool.own)]]
    points = np.concatenate([glyph.points for glyph in glyphs.values()], axis=1)
    advances = np.column_stack([*(glyph.advances for glyph in glyphs.values()), spaces])
    segments = segments_of({key: glyph.gathered for key, glyph in glyphs.items()}, space=True)

    mixes, directions = pool.directions(points[:, np.isin(segments.keys, list(LETTERS))[segments.glyph], 0])
    middle = pool.masters.mean(0)
    sums = np.vstack([pool.masters, middle + directions, middle - directions])
    points = np.concatenate([glyph.strokes.summed(sums, glyph.points) for glyph in glyphs.values()], axis=1)
    ahead, behind = np.split(points[masters:], 2)
    points, advances = (
        np.vstack([points[:masters], (ahead - behind) / 2]),
        np.vstack([pool.masters, directions]) @ advances,
    )
    fitted = on_one_pitch if company.members[0].build.monospace else tightened
    points, advances = fitted(segments, points, advances, masters)
    for step in (simplified, on_one_foot, harmonised):
        segments, points = step(segments, points, masters)
    proportions = np.array([proportions_of(glyphs_of(segments, points[at], advances[at])) for at in range(masters)])
    if (np.diff(proportions[:, 0]) < MASTER_GAPS[0] / 3).any():
        return None
    faults = np.array([glyphs[key].fault for key in LETTERS])
    own = any(curves.has(one.fonts[one.middle], "3" + OLD_STYLE) for one in company.members)
    school = without_poor_figures(School(segments, proportions, points, advances), own)
    return Learned(with_arms_joined(school), mixes, faults)


def _word_space(word_spaces: Floats, series: Series, place: int) -> float:
    """A font that was made for Thai or Tibetan may have one that is far too wide for its Latin."""
    own, width = float(word_spaces[series.fonts[place]]), series.proportions[place].width
    return own if series.build.monospace or own <= WIDEST_SPACE * width else USUAL_SPACE * width
