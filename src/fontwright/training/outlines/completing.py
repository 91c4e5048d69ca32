"""One glyph of a school as each of its company's own fonts draws it, or would if it had that shape."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points
from fontwright.model.outlines.heights import at_heights, follows_x_height
from fontwright.training.corpus.curves import Curves
from fontwright.training.outlines.colour import colours, in_colour
from fontwright.training.outlines.faults import faults_of
from fontwright.training.outlines.gathering import DOUBTFUL_COST, RELATED, Gathered, segments_of
from fontwright.training.outlines.regression import Pool
from fontwright.training.outlines.rings import Indices

MOST_DOUBT = 6.0  # the variance of a poor match
COPY = 0.7  # a glyph that owes this share to one series is never used
# Templates are tried until one is good enough, which gets easier with each try.
WAYS, GOOD_ENOUGH, ENOUGH_AFTER = 4, 0.45, 0.25
# A glyph's fault is that of its masters, plus these.
STRAIN_FAULT = 0.3  # for the negative weights that its masters need
COLOUR_FAULT = 3.0  # for the logarithm of a master's colour over that of the real glyphs
COST_FAULT = 0.6  # for the cost of its matches
COPY_FAULT, LARGEST_PART = 3.0, 0.5  # for the share of one series beyond that
STRANGER_FAULT = 0.9  # if none of its fonts is the company's own
APART_FAULT = {False: 0.1, True: 1.8}  # if its template is not the agreed one: for a lone glyph, and one with kin


class Completed(NamedTuple):
    gathered: Gathered
    points: Points  # (own fonts, segments, 3)
    advances: Floats
    fault: float
    strangeness: float  # the part of the fault that another template is unlikely to lower
    largest_part: float  # of any one series


class Completer:
    def __init__(self, curves: Curves, pool: Pool) -> None:
        self.curves, self.pool, self._colour = curves, pool, cache(self._real_colour)

    def best(self, key: str, ways: Iterator[Gathered]) -> Completed | None:
        tried: list[Completed] = []
        for way in islice(ways, WAYS):
            tried.append(self._completed(key, way))
            if tried[-1].largest_part < COPY and tried[-1].fault - tried[
                -1
            ].strangeness < GOOD_ENOUGH + ENOUGH_AFTER * (len(tried) - 1):
                break
        return min((glyph for glyph in tried if glyph.largest_part < COPY), key=lambda glyph: glyph.fault, default=None)

    def _completed(self, key: str, gathered: Gathered) -> Completed:
        pool, bounds = self.pool, gathered.template.bounds
        drawn = [(series, place, points) for series, own in gathered.drawn.items() for place, points in own.items()]
        known = np.array([pool.row[series, place] for series, place, _ in drawn])
        costs = np.array([gathered.costs.get(series, 0) for series, _, _ in drawn])
        weights = pool.completing(known, np.minimum((costs / DOUBTFUL_COST) ** 4, MOST_DOUBT))
        tables, advances = [], []
        for series, place, points in drawn:
            points = pool.scale[series] * points.real + 1j * points.imag
            if follows_x_height(key):
                points = at_heights(points, bounds[:-1].tolist(), series.proportions[place], pool.common)
            tables.append(points)
            advances.append(pool.scale[series] * self.curves.advance(series.fonts[place], key))
        real, span = self._colours(key, known), pool.master_stems[-1] - pool.master_stems[0]
        points = in_colour(np.tensordot(weights, tables, 1), np.diff(bounds), real, pool.masters, span)

        masters, sums = np.tensordot(pool.masters, points, 1), pool.masters @ weights
        paleness = np.log(np.maximum(colours(masters, np.diff(bounds)), 1) / np.maximum(pool.masters @ real, 1))
        largest = float(np.bincount(pool.series[known], sums.mean(0)).max())
        strangeness = STRANGER_FAULT * float(np.clip(sums.mean(0) @ (known >= len(pool.own)), 0, 1))
        faults = (
            faults_of(segments_of({key: gathered}), masters),
            STRAIN_FAULT * np.maximum(-sums, 0).sum(1).mean(),
            COLOUR_FAULT * np.abs(paleness).max(),
            COST_FAULT * np.abs(sums).mean(0) @ np.minimum(costs, 2),
            COPY_FAULT * max(largest - LARGEST_PART, 0),
            APART_FAULT[key in RELATED] * (not gathered.as_kin),
        )
        return Completed(gathered, points, weights @ advances, float(sum(faults)) + strangeness, strangeness, largest)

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
