"""The weights with which a company's fonts are summed.

This is Gaussian process regression, in which a font is its school's own at some stem, plus what is peculiar to its
series. "Own" fonts are those of the members and teachers, and come first.
"""

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.glyphs.proportions import Proportions
from fontwright.training.outlines.grouping import Company
from fontwright.training.outlines.matching.rings import Indices

STEM_UNIT = 50.0  # units
# Variances, against 1 for what is peculiar to a series.
LEVEL, SLOPE, CURVATURE, SERIES_CURVATURE, NOISE = 100.0, 30.0, 0.5, 0.3, 0.01
# The units of capital stem, hairline, bar and spacing that say as much about a glyph as its series does.
TELLING = np.array([20.0, 18.0, 30.0, 70.0])
RESCALING = (0.85, 1.18)  # how far a series is brought to the school's width
MASTER_GAPS = (18.0, 95.0)  # units of stem between masters
REACH = 0.55  # the length of a direction, in shares of the members


class Pool:
    """Every font of a company, at the members' width."""

    def __init__(self, company: Company) -> None:
        self.company, self.all_series = company, company.members + company.teachers + company.others
        self.common = Proportions(*company.shares @ np.array([one.regular for one in company.members]))
        width = company.shares @ [one.set_width for one in company.members]
        self.scale = {one: float(np.clip(width / one.set_width, *RESCALING)) for one in self.all_series}
        self.places = [(one, place) for one in self.all_series for place in range(len(one.fonts))]
        self.row = {place: row for row, place in enumerate(self.places)}
        self.series = np.repeat(np.arange(len(self.all_series)), [len(one.fonts) for one in self.all_series])
        self.superfamilies = np.unique([one.superfamily for one, _ in self.places], return_inverse=True)[1]
        self.own = np.flatnonzero(self.series < len(company.members + company.teachers))
        measured = Proportions(*np.array([one.proportions[place] for one, place in self.places]).T)
        scales = np.array([self.scale[one] for one, _ in self.places])
        self.stems, self.hairlines = scales * measured.stem, np.asarray(measured.hairline)
        traits = np.column_stack(
            [scales * measured.capital_stem, measured.hairline, measured.bar, scales * measured.spacing]
        )
        self._traits = (traits - traits[0]) / TELLING
        self._belongs = self.series[self.own] == np.arange(len(company.members))[:, None]
        self.master_stems = self._master_stems()
        self.masters = np.array([self._master(stem) for stem in self.master_stems])  # (masters, own fonts)

    def completing(self, known: Indices, doubts: Floats) -> Floats:
        """(own fonts, known fonts): a glyph as each would draw it. `doubts` are the known ones' error variances."""
        among = self._covariance(known, known) + self._traits[known] @ self._traits[known].T
        among += doubts * (self.series[known, None] == self.series[known])
        return _summing_to_one(
            among, self._covariance(self.own, known) + self._traits[self.own] @ self._traits[known].T
        )

    def directions(self, letters: Points) -> tuple[Floats, Floats]:
        """The members' principal components, as weights of the members and of the own fonts, whose nodes are given.

        Only the first half is kept, so that no member can be had back.
        """
        members = self._each_member(float(np.median(self.master_stems)))
        shapes = (members - members.mean(0)) @ letters
        mixes = np.linalg.eigh((shapes @ shapes.conj().T).real)[1].T[::-1][: len(members) // 2]
        mixes = np.where(mixes[:, :1] < 0, -mixes, mixes)
        return mixes, REACH * mixes @ members

    def _covariance(self, rows: Indices, columns: Indices) -> Floats:
        shared, peculiar = _covariances(self.stems[rows], self.stems[columns])
        total: Floats = shared + peculiar * (self.series[rows, None] == self.series[columns])
        total += NOISE * (rows[:, None] == columns)
        return total

    def _each_member(self, stem: float) -> Floats:
        shared, peculiar = _covariances(np.array([stem]), self.stems[self.own])
        return _summing_to_one(self._covariance(self.own, self.own), shared + peculiar * self._belongs)

    def _master(self, stem: float) -> Floats:
        """A member counts for less at a weight that its designer did not draw."""
        gaps = np.where(self._belongs, np.abs(np.log(self.stems[self.own] / stem)), np.inf).min(1)
        shares = self.company.shares * (0.3 + np.exp(-((gaps / 0.35) ** 2)))
        weights: Floats = shares / shares.sum() @ self._each_member(stem)
        return weights

    def _master_stems(self) -> list[float]:
        """From what the two lightest series reach to what the two boldest do."""
        by_series = [self.stems[self.series == series] for series in range(self.series[self.own].max() + 1)]
        regulars = [stems[np.abs(stems - self.common.stem).argmin()] for stems in by_series[: len(self._belongs)]]
        home = float(self.company.shares @ regulars)
        light = float(np.mean(sorted(stems.min() for stems in by_series)[:2]))
        bold = max(float(np.mean(sorted(stems.max() for stems in by_series)[-2:])), home + 2 * MASTER_GAPS[0])
        bolder: list[float] = np.linspace(home, bold, 2 + (bold - home > MASTER_GAPS[1])).tolist()
        return [light] * (light < home - MASTER_GAPS[0]) + bolder


def _covariances(stems: Floats, others: Floats) -> tuple[Floats, Floats]:
    """Of what all series share, and of what is peculiar to one."""
    first, second = (stems[:, None] - 100) / STEM_UNIT, (others - 100) / STEM_UNIT
    near = np.exp(-((first - second) ** 2) / 4)
    return LEVEL + SLOPE * first * second + CURVATURE * near, 1 - SERIES_CURVATURE + SERIES_CURVATURE * near


def _summing_to_one(among_known: Floats, with_known: Floats) -> Floats:
    weights: Floats = np.linalg.solve(among_known, with_known.T).T
    weights /= weights.sum(1, keepdims=True)
    return weights
