"""A company's fonts to a school.

Each table of the school is one weighted sum of the company's fonts, the same for every glyph. A font whose glyph does
not fit the template is first given the glyph that it would have drawn. Both steps are Gaussian process regression, in
which a glyph is the school's own at some weight, plus what is peculiar to its series.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.glyphs.proportions import Proportions, proportions_of
from fontwright.model.outlines.cutting import glyphs_of
from fontwright.model.outlines.heights import at_heights, follows_x_height
from fontwright.model.outlines.school import School, Segments
from fontwright.training.corpus.curves import Curves
from fontwright.training.corpus.packed import Corpus
from fontwright.training.outlines.faults import faults_of
from fontwright.training.outlines.gathering import DOUBTFUL_COST, RELATED, Gathered, Gatherer
from fontwright.training.outlines.grouping import Company
from fontwright.training.outlines.harmony import harmonised, on_one_pitch
from fontwright.training.outlines.rings import CORNER
from fontwright.training.outlines.series import Series
from fontwright.training.outlines.simplifying import simplified

STEM_UNIT = 50.0  # units
# Variances, against 1 for what is peculiar to a series.
LEVEL, SLOPE, CURVATURE, SERIES_CURVATURE, NOISE = 100.0, 30.0, 0.5, 0.3, 0.01
# The units of capital stem, hairline, bar and spacing that say as much about a glyph as its series does.
TELLING = np.array([20.0, 18.0, 30.0, 70.0])
MOST_DOUBT = 6.0  # the variance of a poor match
RESCALING = (0.85, 1.18)  # how far a series is brought to the school's width
REACH = 0.3  # the length of a direction, in shares of the members
# A glyph's fault is that of its masters, plus these. Other templates are tried until one is good enough.
WAYS, GOOD_ENOUGH = 4, 0.45
ENOUGH_AFTER = 0.25  # each try raises what is good enough
STRAIN_FAULT = 0.3  # for the negative weights that its masters need
WEIGHT_FAULT = 2.5  # for the logarithm of a master's stem over the one wanted
STRANGER_FAULT = 0.9  # if none of its fonts is a member's
COST_FAULT = 0.6  # for the cost of its matches
COPY_FAULT, LARGEST_PART = 3.0, 0.5  # for the share of one series beyond that
APART_FAULT = {False: 0.1, True: 1.2}  # if its template is not the agreed one: for a lone glyph, and one with kin
BUILT_ALIKE = "hmnEFH"  # a school that cannot take these from one source is no one design
MASTER_GAPS = (18.0, 95.0)  # units of stem between masters


class _Fonts:
    """Every font of a pool of series, brought to the members' width and heights."""

    def __init__(self, company: Company, pool: Sequence[Series]) -> None:
        self.common = Proportions(*company.shares @ np.array([one.regular for one in company.members]))
        width = company.shares @ [one.set_width for one in company.members]
        self.scale = {one: float(np.clip(width / one.set_width, *RESCALING)) for one in pool}
        self.places = [(one, place) for one in pool for place in range(len(one.fonts))]
        self.row = {place: row for row, place in enumerate(self.places)}
        self.series = np.repeat(np.arange(len(pool)), [len(one.fonts) for one in pool])
        own = Proportions(*np.array([one.proportions[place] for one, place in self.places]).T)
        scales = np.array([self.scale[one] for one, _ in self.places])
        self.stems = scales * own.stem
        self.traits = (
            np.column_stack([scales * own.capital_stem, own.hairline, own.bar, scales * own.spacing]) / TELLING
        )

    def covariance(self, rows: np.ndarray, columns: np.ndarray, traits: bool) -> Floats:
        shared, peculiar = _covariances(self.stems[rows], self.stems[columns])
        total: Floats = (
            shared + peculiar * (self.series[rows, None] == self.series[columns]) + NOISE * (rows[:, None] == columns)
        )
        centred = self.traits - self.traits[0]
        total += traits * centred[rows] @ centred[columns].T
        return total

    def level(self, series: Series, place: int, key: str, points: Points, firsts: list[int]) -> Points:
        points = self.scale[series] * points.real + 1j * points.imag
        return at_heights(points, firsts, series.proportions[place], self.common) if follows_x_height(key) else points


class Learned(NamedTuple):
    school: School
    mixes: Floats  # (directions, members)
    fault: float  # the mean of its Latin letters


class _Glyph(NamedTuple):
    """As each of the company's own fonts draws it, or would."""

    gathered: Gathered
    points: Points
    advances: Floats
    fault: float
    strangeness: float  # the part of the fault that another template is unlikely to lower


def learn_school(corpus: Corpus, company: Company) -> Learned | None:
    """None if the company cannot agree on a Latin letter."""
    curves, core = corpus.curves, company.members + company.teachers
    assert curves is not None
    fonts = _Fonts(company, core + company.others)
    own = np.flatnonzero(fonts.series < len(core))
    stems = _master_stems(fonts, own, company)
    masters = _masters(fonts, own, company, stems)
    gatherer = Gatherer(curves, core + company.others, len(company.members), (stems[0], stems[-1]))
    found = {
        key: _best(_completed(curves, fonts, own, masters, key, way) for way in ways) for key, ways in gatherer.glyphs()
    }
    glyphs = {key: glyph for key in curves.keys if (glyph := found[key])}
    if not glyphs.keys() >= set(LETTERS):
        return None
    spaces = [fonts.scale[one] * corpus.word_space[one.fonts[place]] for one, place in fonts.places[: len(own)]]
    points = np.concatenate([glyph.points for glyph in glyphs.values()], axis=1)
    advances = np.column_stack([*(glyph.advances for glyph in glyphs.values()), spaces])
    segments = _segments(list(glyphs), [glyph.gathered for glyph in glyphs.values()])

    at_home = _each_member(fonts, own, len(company.members), float(np.median(stems)))
    mixes = _mixes(at_home @ points[:, np.isin(segments.keys, list(LETTERS))[segments.glyph], 0])
    sums = np.vstack([masters, REACH * mixes @ at_home])
    points, advances = np.tensordot(sums, points, 1), sums @ advances
    if company.members[0].build[1]:
        points, advances = on_one_pitch(segments, points, advances, len(stems))
    segments, points = harmonised(*simplified(segments, points, len(stems)), len(stems))
    tables = zip(points[: len(stems)], advances, strict=False)
    proportions = np.array([proportions_of(glyphs_of(segments, *table)) for table in tables])
    fault = float(np.mean([glyphs[letter].fault for letter in LETTERS]))
    if not all(glyphs[letter].gathered.as_kin for letter in BUILT_ALIKE):
        return None
    in_order = (np.diff(proportions[:, 0]) > MASTER_GAPS[0] / 3).all()
    return Learned(School(segments, proportions, points, advances), mixes, fault) if in_order else None


def _best(ways: Iterator[_Glyph]) -> _Glyph | None:
    tried = []
    for glyph in islice(ways, WAYS):
        tried.append(glyph)
        if glyph.fault - glyph.strangeness < GOOD_ENOUGH + ENOUGH_AFTER * (len(tried) - 1):
            break
    return min(tried, key=lambda glyph: glyph.fault, default=None)


def _covariances(stems: Floats, others: Floats) -> tuple[Floats, Floats]:
    """Of what all series share, and of what is peculiar to one."""
    first, second = (stems[:, None] - 100) / STEM_UNIT, (others - 100) / STEM_UNIT
    near = np.exp(-((first - second) ** 2) / 4)
    return LEVEL + SLOPE * first * second + CURVATURE * near, 1 - SERIES_CURVATURE + SERIES_CURVATURE * near


def _master_stems(fonts: _Fonts, own: np.ndarray, company: Company) -> list[float]:
    """From what the two lightest series reach to what the two boldest do."""
    by_series = [fonts.stems[fonts.series == series] for series in range(fonts.series[own].max() + 1)]
    home = float(
        company.shares
        @ [stems[np.abs(stems - fonts.common.stem).argmin()] for stems in by_series[: len(company.members)]]
    )
    light = float(np.mean(sorted(stems.min() for stems in by_series)[:2]))
    bold = max(float(np.mean(sorted(stems.max() for stems in by_series)[-2:])), home + 2 * MASTER_GAPS[0])
    bolder: list[float] = np.linspace(home, bold, 2 + (bold - home > MASTER_GAPS[1])).tolist()
    return [light] * (light < home - MASTER_GAPS[0]) + bolder


def _completed(curves: Curves, fonts: _Fonts, own: np.ndarray, masters: Floats, key: str, gathered: Gathered) -> _Glyph:
    firsts = gathered.template.bounds[:-1].tolist()
    drawn = [(series, place, points) for series, own in gathered.drawn.items() for place, points in own.items()]
    known = np.array([fonts.row[series, place] for series, place, _ in drawn])
    costs = np.array([gathered.costs.get(series, 0) for series, _, _ in drawn])
    doubts = np.minimum((costs / DOUBTFUL_COST) ** 4, MOST_DOUBT)
    among = fonts.covariance(known, known, True) + doubts * (fonts.series[known, None] == fonts.series[known])
    weights = np.linalg.solve(among, fonts.covariance(known, own, True)).T
    weights /= weights.sum(1, keepdims=True)
    points = np.tensordot(
        weights, [fonts.level(series, place, key, points, firsts) for series, place, points in drawn], 1
    )
    advances = [fonts.scale[series] * curves.advance(series.fonts[place], key) for series, place, _ in drawn]

    sums = masters @ weights
    stems = np.maximum(sums @ fonts.stems[known], 1) / (masters @ fonts.stems[own])
    fault = faults_of(_segments([key], [gathered]), np.tensordot(masters, points, 1))
    fault += STRAIN_FAULT * np.maximum(-sums, 0).sum(1).mean() + WEIGHT_FAULT * np.abs(np.log(stems)).max()
    parts = np.bincount(fonts.series[known], sums.mean(0))
    fault += COPY_FAULT * max(parts.max() - LARGEST_PART, 0) + COST_FAULT * np.abs(sums).mean(0) @ np.minimum(costs, 2)
    strangeness = STRANGER_FAULT * float(np.clip(sums.mean(0) @ (known >= len(own)), 0, 1))
    fault += strangeness + APART_FAULT[key in RELATED] * (not gathered.as_kin)
    return _Glyph(gathered, points, weights @ advances, float(fault), strangeness)


def _each_member(fonts: _Fonts, own: np.ndarray, members: int, stem: float) -> Floats:
    """For each member, the weights of the company's fonts that give it at that stem."""
    shared, peculiar = _covariances(np.array([stem]), fonts.stems[own])
    belongs = fonts.series[own] == np.arange(members)[:, None]
    weights: Floats = np.linalg.solve(fonts.covariance(own, own, False), (shared + peculiar * belongs).T).T
    weights /= weights.sum(1, keepdims=True)
    return weights


def _masters(fonts: _Fonts, own: np.ndarray, company: Company, stems: list[float]) -> Floats:
    """The same for each master. A member counts for less at a weight that its designer did not draw."""
    belongs, masters = fonts.series[own] == np.arange(len(company.members))[:, None], []
    for stem in stems:
        gaps = np.where(belongs, np.abs(np.log(fonts.stems[own] / stem)), np.inf).min(1)
        shares = company.shares * (0.3 + np.exp(-((gaps / 0.35) ** 2)))
        masters.append(shares / shares.sum() @ _each_member(fonts, own, len(belongs), stem))
    return np.array(masters)


def _mixes(members: Points) -> Floats:
    """The members' principal components. Only the first half is kept, so that no member can be had back."""
    shapes = members - members.mean(0)
    mixes = np.linalg.eigh((shapes @ shapes.conj().T).real)[1].T[::-1][: len(members) // 2]
    return np.where(mixes[:, :1] < 0, -mixes, mixes)


def _segments(keys: list[str], gathered: list[Gathered]) -> Segments:
    templates = [one.template for one in gathered]
    return Segments(
        (*keys, " "),
        np.array([*(len(template.areas) for template in templates), 0]),
        np.concatenate([np.diff(template.bounds) for template in templates]),
        np.concatenate([template.straight for template in templates]),
        np.concatenate([template.kinds != CORNER for template in templates]),
    )
