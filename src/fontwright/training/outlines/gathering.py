"""For each glyph of a school: the template that most of its series agree with, and their fonts drawn in it."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice

import numpy as np

from fontwright.glyphs.outline import Points, off_axis
from fontwright.glyphs.outlined import GREEK, OLD_STYLE
from fontwright.model.outlines.school import Segments
from fontwright.training.corpus.curves import Curves
from fontwright.training.outlines.matching import matched
from fontwright.training.outlines.rings import CORNER, Rings, rings_of
from fontwright.training.outlines.series import Series
from fontwright.training.outlines.templates import Template, template_of

# Related glyphs take their templates from one series, so that they are built alike.
KIN = (
    *map(tuple, ("nmhrkliıj", "bdpqþ", "ce", "vwy", "HIEFLTPBDR", "CG", "VW", "69", ".:!", ",;’‘", "ft")),
    *map(tuple, ("ипцшщтџ", "ьъыњ", "жк", "ЦШЩПЏ", "ЬЪЫБЊ", "ЖК", "ΓГҐ", "ζξς")),
    ("6" + OLD_STYLE, "9" + OLD_STYLE),
)
RELATED = {key for kin in KIN for key in kin}
SERIFLESS = ("Mn", "Sk", "Sm", "Ps", "Pe", "Pd")  # Unicode categories: marks, operators, brackets and dashes
WANTED, FEWEST = 4, 3  # superfamilies that a glyph is the average of
SOURCES, MOST_SOURCES = 5, 14  # series whose glyph is tried as the template: at first, and if those fail
NEARBY, FURTHEST = 12, 36  # series beyond the jury that are tried: for close matches, and for any
LEAD_FAVOUR = 1.3
AGREED = 0.6  # if this share of the jury matches a source well, no other is tried
WORST_COST = 1.0
RULED, TILT = 0.02, (4.0, 0.045)  # a line this near to an axis may tilt by so many units, and more for each of its own
DOUBTFUL_COST = 0.55  # a match of this cost is as much another shape as another design
OTHER_SHAPE_COST = 0.7
UNLIKE = 110.0  # units by which nodes stray, for a cost of 1
KINK_PENALTY = 0.12
SLIGHT_KINK = 0.44  # radians
WEIGHT_GAP = 25.0  # units of stem by which a glyph's fonts may fall short of the school's range


@dataclass
class Gathered:
    template: Template
    reference: Points
    drawn: dict[Series, dict[int, Points]]  # by the font's place in its series
    score: float = 0.0
    costs: dict[Series, float] = field(default_factory=dict)  # of each series' first match
    as_kin: bool = False  # its template is from the same series as those of its relatives


def segments_of(glyphs: Mapping[str, Gathered], space: bool = False) -> Segments:
    templates = [one.template for one in glyphs.values()]
    return Segments(
        (*glyphs, *" " * space),
        np.array([len(template.areas) for template in templates] + [0] * space),
        np.concatenate([np.diff(template.bounds) for template in templates]),
        np.concatenate([template.straight for template in templates]),
        np.concatenate([template.kinds != CORNER for template in templates]),
    )


def slight_kinks(template: Template) -> int:
    return int(
        ((template.kinds == CORNER) & (np.abs(np.angle(template.leaving / template.arriving)) < SLIGHT_KINK)).sum()
    )


def _redrawn(template: Template, reference: Points, rings: Rings) -> tuple[Points, float] | None:
    """As `matched`, but a glyph that tilts one of the template's level or upright lines does not match."""
    if not (match := matched(template, reference, rings)) or match[1] > WORST_COST:
        return None
    chords = 3 * (match[0][:, 1] - match[0][:, 0]) * template.leaving.conj()
    ruled = template.straight & (off_axis(template.leaving) < RULED)
    return (
        None
        if (ruled & (np.abs(chords.imag) > TILT[0] + TILT[1] * chords.real + 20 * (chords.real < 100))).any()
        else match
    )


def _unlikeness(reference: Points, nodes: Points) -> float:
    """By the few nodes that lie furthest from where stretching the reference puts them, as in the tail of a Q."""
    gaps = np.zeros(len(nodes))
    for ours, theirs in ((reference.real, nodes.real), (reference.imag, nodes.imag)):
        ours, theirs = ours - ours.mean(), theirs - theirs.mean()
        gaps += (theirs - ours * (ours @ theirs) / (ours @ ours + 1)) ** 2
    return float(np.sort(gaps)[-3:].mean()) / UNLIKE**2


class Gatherer:
    """The first `size` of the pool that have a glyph are its jury."""

    def __init__(self, curves: Curves, pool: Sequence[Series], size: int, stems: tuple[float, float]) -> None:
        self.curves, self.pool, self.size, self.stems = curves, pool, size, stems
        self.start = {series: series.nearest(pool[0].regular.stem) for series in pool}
        self._holders: dict[str, list[Series]] = {}
        self.rings = cache(lambda font, key: rings_of(*curves.cubics(font, key)))

    def glyphs(self) -> Iterator[tuple[str, Iterator[Gathered]]]:
        """Each key, with the ways to draw it, the most agreed first. Take those before asking for the next key."""
        for kin in (*KIN, *((key,) for key in self.curves.keys if key not in RELATED)):
            keys = [key for key in kin if key in self.curves.keys]
            trials = self._agreed(keys) if keys else {}
            for key in keys:
                yield key, self._ways(key, trials.get(key))
            self.rings.cache_clear()

    def other_shapes(self, key: str, first: Gathered) -> Iterator[Gathered]:
        """The ways of those of the jury that draw the glyph otherwise, the lead's first."""
        for source in islice(self._having(key), self.size):
            unlike = source not in first.drawn or first.costs.get(source, 0) > OTHER_SHAPE_COST
            if unlike and (widened := self._widened(key, self._trial(source, key), FURTHEST)):
                widened.as_kin = True
                yield self._in_every_weight(key, widened)

    def _ways(self, key: str, agreed: Gathered | None) -> Iterator[Gathered]:
        first = None
        if agreed:
            agreed.as_kin, first = True, next(iter(agreed.drawn))
        others = (self._trial(source, key) for source in islice(self._having(key), MOST_SOURCES) if source is not first)
        for trial in chain([agreed], others):
            if widened := self._widened(key, trial):
                yield self._in_every_weight(key, widened)

    def _having(self, key: str) -> Iterator[Series]:
        """A glyph that has no serifs in any font may come from a series of the other kind."""
        if key not in self._holders:
            serifs = self.pool[0].build.serifs
            either = unicodedata.category(key[0]) in SERIFLESS or (key in GREEK and key.islower())
            kindred = (one for one in self.pool if either or one.build.serifs == serifs)
            having = (one for one in kindred if self.curves.has(one.fonts[self.start[one]], key))
            self._holders[key] = list(islice(having, self.size + FURTHEST))
        return iter(self._holders[key])

    def _agreed(self, keys: list[str]) -> dict[str, Gathered]:
        best: dict[str, Gathered] = {}
        most = 0.0
        for source in islice(self._having(keys[0]), SOURCES):
            trials = {key: trial for key in keys if (trial := self._trial(source, key))}
            score = sum(np.sqrt(trial.score) for trial in trials.values()) ** 2 * (1 if best else LEAD_FAVOUR)
            if score > most:
                best, most = trials, score
            if len(best) == len(keys) and min(trial.score for trial in best.values()) >= AGREED * self.size:
                break
        return best

    def _trial(self, source: Series, key: str) -> Gathered | None:
        font = source.fonts[self.start[source]]
        if not self.curves.has(font, key) or not (found := template_of(self.rings(font, key))):
            return None
        trial = Gathered(*found, {source: {self.start[source]: found[1]}}, 1.0)
        for series in islice(self._having(key), self.size):
            self._admit(trial, series, key)
        trial.score /= 1 + KINK_PENALTY * slight_kinks(trial.template)
        return trial

    def _admit(self, trial: Gathered, series: Series, key: str) -> None:
        if series not in trial.drawn:
            match = _redrawn(trial.template, trial.reference, self.rings(series.fonts[self.start[series]], key))
            if match:
                trial.drawn[series] = {self.start[series]: match[0]}
                trial.costs[series] = cost = match[1] + _unlikeness(trial.reference[:, 0], match[0][:, 0])
                trial.score += 1 / (1 + (cost / DOUBTFUL_COST) ** 2)

    def _widened(self, key: str, trial: Gathered | None, nearby: int = NEARBY) -> Gathered | None:
        """With series from beyond the jury, until it has enough superfamilies and weights. None if too few match."""
        if trial is None:
            return None

        def superfamilies() -> set[str]:
            return {series.superfamily for series in trial.drawn}

        for further, series in enumerate(islice(self._having(key), self.size, None)):
            lightest = min((one.proportions[0].stem for one in trial.drawn if len(one.fonts) > 1), default=np.inf)
            boldest = max((one.proportions[-1].stem for one in trial.drawn if len(one.fonts) > 1), default=0.0)
            light = series.proportions[0].stem < lightest - WEIGHT_GAP / 2 and lightest > self.stems[0] + WEIGHT_GAP / 2
            bold = series.proportions[-1].stem > boldest + WEIGHT_GAP and boldest < self.stems[1] - WEIGHT_GAP
            close = {one.superfamily for one in trial.drawn if trial.costs.get(one, 0) < DOUBTFUL_COST}
            lacking = (
                (len(close) < FEWEST and further < nearby) or len(superfamilies()) < WANTED
            ) and series.superfamily not in superfamilies()
            if lacking or (len(series.fonts) > 1 and (light or bold)):
                self._admit(trial, series, key)
        return trial if len(superfamilies()) >= FEWEST else None

    def _in_every_weight(self, key: str, gathered: Gathered) -> Gathered:
        """Each weight is matched to the one before it, outwards from the first."""
        for series, drawn in gathered.drawn.items():
            start = self.start[series]
            for places in (range(start - 1, -1, -1), range(start + 1, len(series.fonts))):
                reference = drawn[start]
                for place in places:
                    font = series.fonts[place]
                    if self.curves.has(font, key) and (
                        match := _redrawn(gathered.template, reference, self.rings(font, key))
                    ):
                        drawn[place] = reference = match[0]
        return gathered
