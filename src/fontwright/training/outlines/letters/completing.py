"""One glyph of a school as each of its company's own fonts draws it, or would if it had that shape."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.glyphs.outlined import follows_x_height
from fontwright.model.outlines.heights import at_heights
from fontwright.training.corpus.curves import Curves
from fontwright.training.outlines.letters.colour import colours, in_colour
from fontwright.training.outlines.letters.faults import faults_of
from fontwright.training.outlines.letters.gathering import DOUBTFUL_COST, LOOKED_AT, RELATED, Gathered, segments_of
from fontwright.training.outlines.letters.looks import Looks, look_of
from fontwright.training.outlines.letters.regression import Pool
from fontwright.training.outlines.letters.strokes import Drawings, Strokes, on_model
from fontwright.training.outlines.matching.rings import Indices

BUILT_FROM = {False: {"Q": "O", "a": "d", "g": "q", "y": "u"}, True: {"Q": "O"}}  # without serifs, and with them
STRETCH = (0.84, 1.12)
PREDICTED = 0.15  # if less of a glyph than this is predicted, it is as its designers meant it
MOST_DOUBT = 6.0  # the variance of a poor match
COPY = 0.7  # a glyph that owes this share to one superfamily is never used
# Templates are tried until one is good enough, which gets easier with each try. Latin gets more tries.
WAYS, GOOD_ENOUGH, ENOUGH_AFTER = {True: 5, False: 3}, 0.45, 0.25
MOST_WAYS, MISSHAPEN = {True: 12, False: 5}, 2.5  # tries, while every one so far has more than that fault
# A glyph's fault is that of its masters, plus these.
STRAIN_FAULT = 0.3  # for the negative weights that its masters need
COLOUR_FAULT = 3.0  # for the logarithm of a master's colour over that of the real glyphs
CLOG_FAULT = 1.6  # if every master clogs
FLOAT_FAULT, FLOATING = 0.02, 10.0  # for each unit above that at which a master's letter ends
COST_FAULT = 0.6  # for the cost of its matches
COPY_FAULT, LARGEST_PART = 3.0, 0.5  # for the share of one superfamily beyond that
LOOK_FAULT = 7.0  # for looking less like the members' own than the likest of those does, as a sans's 2 would in a serif
CURVES_FAULT, LIKE_CURVES, CURVED = 22.0, 0.02, {*"&Q235689agsSCGyftj"}  # for its fonts' squareness, beyond that
STRANGER_FAULT = 0.9  # if none of its fonts is the company's own
APART_FAULT = {False: 0.1, True: 1.8}  # if its template is not the agreed one: for a lone glyph, and one with kin


class Completed(NamedTuple):
    gathered: Gathered
    points: Points  # (own fonts, segments, 3)
    strokes: Strokes
    advances: Floats
    fault: float
    strangeness: float  # the part of the fault that another template is unlikely to lower
    largest_part: float  # of any one superfamily
    other_curves: float  # the part of the fault that is for coming from rounder or squarer faces

    @property
    def look(self) -> Floats:
        return look_of(self.points.mean(0), self.gathered.template.bounds[1:])


class Completer:
    def __init__(self, curves: Curves, looks: Looks, pool: Pool) -> None:
        self.curves, self.looks, self.pool, self._colour = curves, looks, pool, cache(self._real_colour)
        self.found: dict[str, Completed] = {}

    def best(self, key: str, ways: Iterator[Gathered]) -> Completed | None:
        tried: list[tuple[float, Completed]] = []
        latin = key in ALPHANUMERIC + "&"
        for tries, way in enumerate(islice(ways, MOST_WAYS[latin])):
            glyph = self.completed(key, way)
            if glyph.largest_part < COPY:
                fault = glyph.fault + APART_FAULT[key in RELATED] * (not way.as_kin) + self._oddness(key, glyph)
                tried.append((fault, glyph))
                if fault - glyph.strangeness < GOOD_ENOUGH + ENOUGH_AFTER * tries:
                    break
            if tries + 1 >= WAYS[latin] and any(one.fault < MISSHAPEN for _, one in tried):
                break
        return min(tried, key=lambda one: one[0])[1] if tried else None

    def completed(self, key: str, gathered: Gathered, advances: Floats | None = None) -> Completed:
        """It is brought near to `advances`, which are for the own fonts."""
        pool, bounds = self.pool, gathered.template.bounds
        drawn = [(series, place, points) for series, own in gathered.drawn.items() for place, points in own.items()]
        known = np.array([pool.row[series, place] for series, place, _ in drawn])
        costs = np.array([gathered.costs.get(series, 0) for series, _, _ in drawn])
        doubts = np.minimum((costs / DOUBTFUL_COST) ** 4, MOST_DOUBT)
        weights = pool.completing(known, doubts)
        tables, real_widths = [], []
        for series, place, points in drawn:
            points = pool.scale[series] * points.real + 1j * points.imag
            if follows_x_height(key):
                points = at_heights(points, bounds[:-1].tolist(), series.proportions[place], pool.common)
            tables.append(points)
            real_widths.append(pool.scale[series] * self.curves.advance(series.fonts[place], key))
        real, span = self._colours(key, known), pool.master_stems[-1] - pool.master_stems[0]
        points = in_colour(np.tensordot(weights, tables, 1), np.diff(bounds), real, pool.masters, span)
        predicted = np.clip(1 - (weights * (pool.own[:, None] == known)).sum(1), 0, 1)
        widths: Floats = weights @ real_widths
        if advances is not None:
            stretch = np.clip(advances / widths, *STRETCH)
            points, widths = stretch[:, None, None] * points.real + 1j * points.imag, stretch * widths
        laid, built_from = None, BUILT_FROM[pool.company.members[0].build.serifs]
        if predicted.mean() > PREDICTED and (model := self.found.get(built_from.get(key, ""))):
            laid = on_model(gathered.template, points, model.gathered.template, model.points)
            points, widths = (points, widths) if laid is None else (laid, model.advances)
        trust = 1 / (1 + doubts) / np.sqrt(np.bincount(pool.series[known])[pool.series[known]])
        seen, own = (
            Drawings(drawing, pool.stems[rows], pool.hairlines[rows])
            for drawing, rows in ((np.array(tables), known), (points, pool.own))
        )
        strokes = Strokes(gathered.template, seen, trust, own, predicted)

        masters, sums = strokes.summed(pool.masters, points), pool.masters @ weights
        paleness = np.log(np.maximum(colours(masters, np.diff(bounds)), 1) / np.maximum(pool.masters @ real, 1))
        largest = float(np.bincount(pool.superfamilies[known], sums.mean(0)).max())
        strangeness = STRANGER_FAULT * float(np.clip(sums.mean(0) @ (known >= len(pool.own)), 0, 1))
        squarer = sums.mean(0) @ self.looks.squarer([series for series, _, _ in drawn], pool.company.members)
        other_curves = CURVES_FAULT * max(abs(float(squarer)) - LIKE_CURVES, 0) * (key in CURVED and laid is None)
        faults = (
            faults_of(segments_of({key: gathered}), masters),
            STRAIN_FAULT * np.maximum(-sums, 0).sum(1).mean(),
            CLOG_FAULT * strokes.clogged(masters).mean(),
            FLOAT_FAULT * max(masters[..., 0].imag.min(1).max() - FLOATING, 0) * (key[0] in ALPHANUMERIC),
            other_curves,
            COLOUR_FAULT * np.abs(paleness).max(),
            COST_FAULT * np.abs(sums).mean(0) @ np.minimum(costs, 2),
            COPY_FAULT * max(largest - LARGEST_PART, 0),
        )
        return Completed(
            gathered, points, strokes, widths, float(sum(faults)) + strangeness, strangeness, largest, other_curves
        )

    def _oddness(self, key: str, glyph: Completed) -> float:
        members = [one for one in self.pool.company.members if self.curves.has(one.fonts[one.middle], key)]
        if key not in LOOKED_AT or not members:
            return 0.0
        looks = self.looks.of(members, key)
        gaps = np.linalg.norm(np.vstack([glyph.look, looks])[:, None] - looks, axis=2).mean(1)
        return LOOK_FAULT * max(float(gaps[0] - gaps[1:].min()), 0)

    def _colours(self, key: str, known: Indices) -> Floats:
        """Of the own fonts' real glyphs. One that is lacking stands to its font's letters as the known ones do."""

        def of(rows: Indices, keys: str | tuple[str]) -> Floats:
            return np.array([sum(self._colour(row, key) for key in keys) for row in rows.tolist()])

        own, plain = of(self.pool.own, (key,)), "HO" if key.isupper() else "no"
        if np.isnan(own).any():
            own = np.where(
                np.isnan(own), of(self.pool.own, plain) * np.median(of(known, (key,)) / of(known, plain)), own
            )
        return own

    def _real_colour(self, row: int, key: str) -> float:
        series, place = self.pool.places[row]
        if not self.curves.has(series.fonts[place], key):
            return np.nan
        points, ends = self.curves.cubics(series.fonts[place], key)
        return float(
            colours(self.pool.scale[series] * points.real[None] + 1j * points.imag, np.diff(ends, prepend=0))[0]
        )
