"""Which series make each school: a lead, and those of other superfamilies that share its character and its letters."""

from collections import Counter
from collections.abc import Sequence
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
# Letters that cost less, or characters with a greater cosine, are one design under two names.
TWIN_LETTERS, TWIN_CHARACTERS = 0.045, 0.92
KINK_COST = 0.3  # for each slight kink in a lead's letter, which its school would inherit
PLAIN_FAVOUR = 1.5  # at 2 a plain series is as worth a school as an odd one; at 0 the odd ones get nearly all
LIGHTEST = {False: 45.0, True: 70.0}  # units of stem that a school should reach, without and with serifs
BOLDEST = 165.0


@dataclass(frozen=True)
class Company:
    """The series that a school is learned from."""

    members: list[Series]  # the lead first
    teachers: list[Series]  # they show only how weight changes a glyph
    others: list[Series]  # from the nearest, for glyphs that too few members have or agree on

    @property
    def shares(self) -> Floats:
        """Each member's part in the average."""
        return _shares(len(self.members))


def companies(curves: Curves, looks: Looks, series: Sequence[Series], count: int) -> list[Company]:
    """Up to `count`, chosen one by one so that every series, and one of a rare kind most, has a school like it."""
    character = characters(curves, looks, series)
    sizes = np.linalg.norm(character, axis=1) + 1e-9
    alike = character @ character.T / np.outer(sizes, sizes)
    apart = _distances(series) + CHARACTER_COST * (1 - alike)
    letters, kinks, corners = _letter_costs(curves, series, apart)
    apart += CORNER_COST * _gaps(np.log(corners + 2.0))  # a rounded serif and a sharp one give neither
    series = _with_twins_related(series, (letters < TWIN_LETTERS) | ((alike > TWIN_CHARACTERS) & np.isfinite(apart)))
    penalties = [ONE_WEIGHT_COST * (len(one.fonts) < 2) + QUALITY_COST * (80 - one.quality) for one in series]
    costs = letters + apart + np.array(penalties)
    members = [_members(series, lead, costs[lead]) for lead in range(len(series))]
    builds, likeness = np.array([one.build for one in series]), np.zeros_like(costs)
    for lead, own in enumerate(members):
        if len(own) >= FEWEST and letters[lead, own[1:]].mean() < WORST_MATCH:
            mean = _shares(len(own)) @ character[own]
            # How much of each series' character the school has.
            kept = np.maximum(2 * character @ mean - mean @ mean, 0) / sizes**PLAIN_FAVOUR
            likeness[lead] = kept * (builds == builds[lead]).all(1) * np.exp(-KINK_COST * kinks[lead])
    worth, served, leads = _worth(series), np.zeros(len(series)), list[int]()
    while len(leads) < count and (gains := np.maximum(likeness - served, 0) @ worth).any():
        leads.append(int(gains.argmax()))
        served = np.maximum(served, likeness[leads[-1]])
    return [_company(series, members[lead], costs[lead], apart[lead] + 0.3 * letters[lead]) for lead in leads]


def _shares(count: int) -> Floats:
    shares: Floats = np.append(1.25, np.linspace(1.1, 0.9, count - 1))
    shares /= shares.sum()
    return shares


def _distances(series: Sequence[Series]) -> Floats:
    """Infinite between a roman and an italic."""
    labels = np.array([[label in one.labels for label in CHARACTER_LABELS] for one in series])
    widths = np.log([one.set_width for one in series])
    builds = np.array([one.build for one in series])
    distances: Floats = (
        LABEL_COST * (labels[:, None] != labels) @ np.array(list(CHARACTER_LABELS.values()))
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


def _with_twins_related(series: Sequence[Series], twins: Flags) -> list[Series]:
    names = np.array([one.superfamily for one in series])
    _, groups = connected_components(twins | (names[:, None] == names), directed=False)
    return [replace(one, superfamily=str(names[groups == group][0])) for one, group in zip(series, groups, strict=True)]


def _members(series: Sequence[Series], lead: int, costs: Floats) -> list[int]:
    chosen = {series[lead].superfamily: lead}
    for other in np.argsort(costs, kind="stable").tolist():
        kindred = len(chosen) < FEWEST or costs[other] < KINDRED * costs[list(chosen.values())[FEWEST - 1]]
        if len(chosen) < MOST and kindred and series[other].build == series[lead].build:
            chosen.setdefault(series[other].superfamily, other)
    return list(chosen.values())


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


def _company(series: Sequence[Series], own: list[int], costs: Floats, apart: Floats) -> Company:
    members = [series[index] for index in own]
    build, teachers = members[0].build, list[Series]()
    near = members + [series[index] for index in np.argsort(costs, kind="stable")[: TRIED // 2] if index not in own]
    able = [one for one in near if len(one.fonts) > 1 and one.build == build]
    light = [one for one in able if one.proportions[0].stem <= LIGHTEST[build.serifs]]
    for one in light[:2] + [one for one in able if one.proportions[-1].stem >= BOLDEST][:2]:
        teachers += [one] * (one not in members + teachers)
    others = [series[index] for index in np.argsort(apart, kind="stable") if np.isfinite(apart[index])]
    return Company(members, teachers, [one for one in others if one not in members + teachers])
