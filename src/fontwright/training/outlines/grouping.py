"""Which series make each school: a lead, and those of other superfamilies that share its character and its letters."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.sparse.csgraph import connected_components

from fontwright.glyphs.glyphset import Floats
from fontwright.model.outlines.school import REGULAR_STEM, Flags
from fontwright.training.corpus.curves import Curves
from fontwright.training.outlines.character import characters
from fontwright.training.outlines.letters.gathering import slight_kinks
from fontwright.training.outlines.letters.looks import Looks
from fontwright.training.outlines.matching.cuts import matched
from fontwright.training.outlines.matching.rings import CORNER, Rings, rings_of
from fontwright.training.outlines.matching.templates import template_of
from fontwright.training.outlines.series import CHARACTER_LABELS, Series

TELLING_LETTERS = "aegknrstyEGRS"
TRIED = 36  # of a lead's nearest series
NO_MATCH = 0.9  # the cost of a letter of another shape, and the most that any letter costs
FEWEST, MOST = 4, 5  # superfamilies in a school
KINDRED = 1.05  # a school takes more than the fewest only up to this times the cost of those
WORST_MATCH = 0.8  # mean cost of a school's letters
# What is added to the cost of the letters.
CHARACTER_COST, LABEL_COST, WIDTH_COST, ONE_WEIGHT_COST, QUALITY_COST = 1.5, 0.04, 0.5, 0.03, 0.002
CONTRAST_COST, CORNER_COST, PITCH_COST, ROUNDED_COST = 0.35, 0.3, 1.0, 0.6
MERIT_FAVOUR = 6.0  # the logarithm of a school's worth, for a merit of 1
LACKING_COST = 1.5  # of a label that a series has and a school lacks; or good sans would stand for the rounded ones
UNJUDGED = -0.2  # the merit of a company that was never judged, which may not even make a school
TWINS = ((0.045, -1.0), (0.11, 0.72), (np.inf, 0.92))  # a greatest cost and a least cosine; any pair will do
KINK_COST = 0.3  # for each slight kink in a lead's letter, which its school would inherit
PLAIN_FAVOUR = 1.5  # at 2 a plain series is as worth a school as an odd one; at 0 the odd ones get nearly all
LIGHTEST = {False: 45.0, True: 70.0}  # units of stem that a school should reach, without and with serifs
BOLDEST = 165.0
_LABEL_WEIGHTS = np.array(list(CHARACTER_LABELS.values()))


@dataclass(frozen=True)
class Company:
    """The series that a school is learned from."""

    members: list[Series]  # the lead first
    teachers: list[Series]  # they show only how weight changes a glyph
    others: list[Series]  # from the nearest, for glyphs that too few members have or agree on
    merit: float  # see `judged_merits`

    @property
    def shares(self) -> Floats:
        """Each member's part in the average."""
        return _shares(len(self.members))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(one.name for one in self.members)


def companies(
    curves: Curves, looks: Looks, series: Sequence[Series], count: int, judged: Mapping[tuple[str, ...], float]
) -> list[Company]:
    """Up to `count`, chosen one by one so that every series, and one of a rare kind most, has a school like it.

    Each series proposes a company, and the `judged` ones that the corpus has are candidates too.
    """
    character = characters(curves, looks, series)
    sizes = np.linalg.norm(character, axis=1) + 1e-9
    alike = character @ character.T / np.outer(sizes, sizes)
    apart = _distances(series) + CHARACTER_COST * (1 - alike)
    letters, kinks, corners = _letter_costs(curves, series, apart)
    apart += CORNER_COST * _gaps(np.log(corners + 2.0))  # a rounded serif and a sharp one give neither
    series = _with_twins_related(series, are_twins(letters, alike) & np.isfinite(apart))
    penalties = [ONE_WEIGHT_COST * (len(one.fonts) < 2) + QUALITY_COST * (80 - one.quality) for one in series]
    costs = letters + apart + np.array(penalties)
    proposed = (_members(series, lead, costs[lead]) for lead in range(len(series)))
    merits = {
        own: UNJUDGED for own in proposed if len(own) >= FEWEST and letters[own[0], own[1:]].mean() < WORST_MATCH
    } | _present(series, judged)
    candidates, builds = list(merits), np.array([one.build for one in series])
    likeness, labels = np.zeros((len(candidates), len(series))), _labels(series)
    for row, own in zip(likeness, candidates, strict=True):
        mean = _shares(len(own)) @ character[list(own)]
        # How much of each series' character the school has.
        kept = np.maximum(2 * character @ mean - mean @ mean, 0) / sizes**PLAIN_FAVOUR
        favour = MERIT_FAVOUR * merits[own] - KINK_COST * kinks[own[0]]
        lacking = np.maximum(labels - _shares(len(own)) @ labels[list(own)], 0) ** 2 @ _LABEL_WEIGHTS
        row[:] = kept * (builds == builds[own[0]]).all(1) * np.exp(favour - LACKING_COST * lacking)
    return [
        _company(series, own, costs[own[0]], apart[own[0]] + 0.3 * letters[own[0]], merits[own])
        for own in (candidates[row] for row in _covering(likeness, _worth(series), count))
    ]


def _covering(likeness: Floats, worth: Floats, count: int) -> list[int]:
    """Rows, each of which serves the columns best after those before it."""
    served, rows = np.zeros(len(worth)), list[int]()
    while len(rows) < count and (gains := np.maximum(likeness - served, 0) @ worth).any():
        rows.append(int(gains.argmax()))
        served = np.maximum(served, likeness[rows[-1]])
    return rows


def _present(series: Sequence[Series], judged: Mapping[tuple[str, ...], float]) -> dict[tuple[int, ...], float]:
    """The companies whose members are all there, of one build and of different superfamilies."""
    places = {one.name: place for place, one in enumerate(series)}
    found = {tuple(places[name] for name in names): merit for names, merit in judged.items() if {*names} <= {*places}}
    return {
        own: merit
        for own, merit in found.items()
        if len({series[one].superfamily for one in own}) == len(own) and len({series[one].build for one in own}) == 1
    }


def _shares(count: int) -> Floats:
    shares: Floats = np.append(1.25, np.linspace(1.1, 0.9, count - 1))
    shares /= shares.sum()
    return shares


def _labels(series: Sequence[Series]) -> Floats:
    return np.array([[label in one.labels for label in CHARACTER_LABELS] for one in series], float)


def _distances(series: Sequence[Series]) -> Floats:
    """Infinite between a roman and an italic."""
    labels = _labels(series)
    widths = np.log([one.set_width for one in series])
    builds = np.array([one.build for one in series])
    distances: Floats = (
        LABEL_COST * (labels[:, None] != labels) @ _LABEL_WEIGHTS
        + WIDTH_COST * np.maximum(_gaps(widths) - 0.08, 0)
        + CONTRAST_COST * _gaps(np.log([one.regular.stem / one.regular.hairline for one in series]))
        + ROUNDED_COST * _gaps(np.array([one.rounded for one in series], float))
        + PITCH_COST * (builds[:, None, 1] != builds[:, 1])
        + np.where(builds[:, None, 0] != builds[:, 0], np.inf, 0)
    )
    return distances


def _gaps(values: Floats) -> Floats:
    gaps: Floats = np.abs(values[:, None] - values)
    return gaps


def _letter_costs(curves: Curves, series: Sequence[Series], apart: Floats) -> tuple[Floats, Floats, Floats]:
    """For each lead, by the letter: the cost of matching each series to it, its own slight kinks, and its corners."""
    costs, kinks, corners = np.zeros((len(series), len(series))), np.zeros(len(series)), np.zeros(len(series))
    same_build = np.array([[one.build == other.build for other in series] for one in series])
    tried = np.argsort(np.where(same_build, apart, np.inf), axis=1, kind="stable")[:, :TRIED]
    for letter in TELLING_LETTERS:

        @cache
        def rings(font: int, letter: str = letter) -> Rings:
            return rings_of(*curves.cubics(font, letter))

        costs += NO_MATCH
        for lead, one in enumerate(series):
            if found := template_of(rings(one.fonts[one.middle])):
                kinks[lead] += slight_kinks(found[0])
                corners[lead] += np.count_nonzero(found[0].kinds == CORNER)
                for other in tried[lead, same_build[lead, tried[lead]]]:
                    if match := matched(*found, rings(series[other].fonts[series[other].nearest(one.regular.stem)])):
                        costs[lead, other] -= max(NO_MATCH - match[1], 0)
    return costs / len(TELLING_LETTERS), kinks / len(TELLING_LETTERS), corners / len(TELLING_LETTERS)


def are_twins(costs: Floats, cosines: Floats) -> Flags:
    """Whether two series are one design under two names, by the cost of their letters and by their characters."""
    twins: Flags = np.any([(costs < cost) & (cosines > cosine) for cost, cosine in TWINS], axis=0)
    return twins


def _with_twins_related(series: Sequence[Series], twins: Flags) -> list[Series]:
    names = np.array([one.superfamily for one in series])
    _, groups = connected_components(twins | (names[:, None] == names), directed=False)
    return [replace(one, superfamily=str(names[groups == group][0])) for one, group in zip(series, groups, strict=True)]


def _members(series: Sequence[Series], lead: int, costs: Floats) -> tuple[int, ...]:
    chosen = {series[lead].superfamily: lead}
    for other in np.argsort(costs, kind="stable").tolist():
        kindred = len(chosen) < FEWEST or costs[other] < KINDRED * costs[list(chosen.values())[FEWEST - 1]]
        if len(chosen) < MOST and kindred and series[other].build == series[lead].build:
            chosen.setdefault(series[other].superfamily, other)
    return tuple(chosen.values())


def _worth(series: Sequence[Series]) -> Floats:
    """A large superfamily counts for little more than one series, and a rare label for more."""
    relatives = Counter((one.superfamily, one.build) for one in series)
    holders = Counter(label for one in series for label in one.labels & CHARACTER_LABELS.keys())
    rarest = [min((holders[label] for label in one.labels if label in holders), default=len(series)) for one in series]
    rarity = np.clip(np.sqrt(0.15 * len(series) / np.array(rarest)), 1, 3.5)
    plain = [
        relatives[one.superfamily, one.build] ** -0.8
        * (1.0 if one.build.italic else 1.5)
        * (1.25 if one.build.serifs else 1.0)
        for one in series
    ]
    regular = [1.0 if abs(one.regular.stem - REGULAR_STEM) < 40 else 0.6 for one in series]
    worth: Floats = rarity * plain * regular * np.array([one.quality for one in series])
    return worth


def _company(series: Sequence[Series], own: Sequence[int], costs: Floats, apart: Floats, merit: float) -> Company:
    members = [series[index] for index in own]
    build, teachers = members[0].build, list[Series]()
    near = members + [series[index] for index in np.argsort(costs, kind="stable")[: TRIED // 2] if index not in own]
    able = [one for one in near if len(one.fonts) > 1 and one.build == build]
    light = [one for one in able if one.proportions[0].stem <= LIGHTEST[build.serifs]]
    for one in light[:2] + [one for one in able if one.proportions[-1].stem >= BOLDEST][:2]:
        teachers += [one] * (one not in members + teachers)
    others = [series[index] for index in np.argsort(apart, kind="stable") if np.isfinite(apart[index])]
    return Company(members, teachers, [one for one in others if one not in members + teachers], merit)
