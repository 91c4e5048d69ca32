"""For each glyph of a school: the template that most of its series agree with, and their fonts drawn in it."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice

import numpy as np

from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.outline import Points
from fontwright.glyphs.outlined import GREEK, OLD_STYLE
from fontwright.model.outlines.school import Segments
from fontwright.training.corpus.curves import Curves
from fontwright.training.outlines.letters.looks import Looks
from fontwright.training.outlines.matching.likeness import redrawn, unlikeness
from fontwright.training.outlines.matching.rings import CORNER, rings_of
from fontwright.training.outlines.matching.templates import Template, template_of
from fontwright.training.outlines.series import Series

# Related glyphs take their templates from one series, so that they are built alike.
KIN = (
    *map(tuple, ("nmhrkliıj", "bdpqþ", "ce", "u", "vwy", "HIEFLTPBDR", "CG", "VW", "69", ".:!", ",;’‘", "ft")),
    *map(tuple, ("ипцшщтџ", "ьъыњ", "жк", "ЦШЩПЏ", "ЬЪЫБЊ", "ЖК", "ΓГҐ", "ζξς")),
    ("6" + OLD_STYLE, "9" + OLD_STYLE),
)
RELATED = {key for kin in KIN for key in kin if len(kin) > 1}
SERIFLESS = ("Mn", "Sk", "Sm", "Ps", "Pe", "Pd")  # Unicode categories: marks, operators, brackets and dashes
WANTED, FEWEST = 4, 3  # superfamilies that a glyph is the average of
SOURCES, MOST_SOURCES = 5, 14  # series whose glyph is tried as the template: at first, and if those fail
NEARBY, FURTHEST = 12, 36  # series beyond the jury that are tried: for close matches, and for any
LEAD_FAVOUR = 1.3
AGREED = 0.6  # if this share of the jury matches a source well, no other is tried
LOOKED_AT, LOOKED_FOR = (
    {*ALPHANUMERIC, "&"} - RELATED | {*"69yft"},
    3,
)  # if the jury disagrees, its first few's are sought so
DOUBTFUL_COST = 0.55  # a match of this cost is as much another shape as another design
# Another shape is sought among so many series, by their looks, and as if each place down the pool made one less alike.
LOOKALIKES, LOOK_PER_PLACE, SAME_SHAPE_COST = 28, 0.0005, 0.8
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

    @property
    def superfamilies(self) -> set[str]:
        return {series.superfamily for series in self.drawn}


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


class Gatherer:
    """The first `size` of the pool that have a glyph are its jury."""

    def __init__(
        self, curves: Curves, looks: Looks, pool: Sequence[Series], size: int, stems: tuple[float, float]
    ) -> None:
        self.curves, self.looks, self.pool, self.size, self.stems = curves, looks, pool, size, stems
        self.start = {series: series.nearest(pool[0].regular.stem) for series in pool}
        self._holders: dict[tuple[str, int | None], list[Series]] = {}
        self.rings = cache(lambda font, key: rings_of(*curves.cubics(font, key)))

    def glyphs(self) -> Iterator[tuple[str, Iterator[Gathered]]]:
        """Each key, with the ways to draw it, the most agreed first. Take those before asking for the next key."""
        for kin in (*KIN, *((key,) for key in self.curves.keys if not any(key in kin for kin in KIN))):
            keys = [key for key in kin if key in self.curves.keys]
            trials = self._agreed(keys) if keys else {}
            for key in keys:
                yield key, self._ways(key, trials.get(key))
            self.rings.cache_clear()

    def holders(self, key: str) -> list[Series]:
        """One series of each superfamily that has the glyph and is of the lead's build, from the nearest."""
        if (key, None) not in self._holders:
            either = key == "Q"  # it has no serifs
            build, nearest = self.pool[0].build, dict[str, Series]()
            for one in self.pool:
                fonts = one.fonts[self.start[one]], one.fonts[one.middle]
                kin = one.build == build or (either and one.build._replace(serifs=build.serifs) == build)
                kin &= one.rounded <= self.pool[0].rounded
                if kin and all(self.curves.has(font, key) for font in fonts):
                    nearest.setdefault(one.superfamily, one)
            self._holders[key, None] = list(nearest.values())
        return self._holders[key, None]

    def shape_of(self, source: Series, key: str) -> Gathered | None:
        """As the source draws it, and those that draw it most alike, however far down the pool. None if too few do."""
        if not (trial := self._template(source, key)):
            return None
        holders = self.holders(key)
        gaps = np.linalg.norm(self.looks.of(holders, key) - self.looks.of([source], key), axis=1)
        gaps += LOOK_PER_PLACE * np.arange(len(holders)) + np.abs(self.looks.squarer(holders, self.pool[: self.size]))
        for place in np.argsort(gaps, kind="stable")[:LOOKALIKES].tolist():
            series = holders[place]
            if series.superfamily not in trial.superfamilies and (place < self.size or self._lacks(trial, series, 0)):
                self._admit(trial, series, key, SAME_SHAPE_COST)
        return self._in_every_weight(key, trial) if len(trial.superfamilies) >= FEWEST else None

    def _ways(self, key: str, agreed: Gathered | None) -> Iterator[Gathered]:
        first = None
        if agreed:
            agreed.as_kin, first = True, next(iter(agreed.drawn))
        others = (self._trial(source, key) for source in islice(self._having(key), MOST_SOURCES) if source is not first)
        if widened := self._widened(key, agreed):
            yield self._in_every_weight(key, widened)
        if key in LOOKED_AT:
            sources = islice(filter(self._suits, self.holders(key)), LOOKED_FOR)
            yield from filter(None, (self.shape_of(source, key) for source in sources))
        for trial in others:
            if widened := self._widened(key, trial):
                yield self._in_every_weight(key, widened)

    def _having(self, key: str) -> Iterator[Series]:
        """A glyph that has no serifs in any font may come from a series of the other kind."""
        if (key, FURTHEST) not in self._holders:
            serifs = self.pool[0].build.serifs
            either = unicodedata.category(key[0]) in SERIFLESS or (key in GREEK and key.islower())
            kindred = (one for one in self.pool if either or one.build.serifs == serifs)
            kindred = (one for one in kindred if one.rounded <= self.pool[0].rounded or one in self.pool[: self.size])
            having = (one for one in kindred if self.curves.has(one.fonts[self.start[one]], key))
            self._holders[key, FURTHEST] = list(islice(having, self.size + FURTHEST))
        return iter(self._holders[key, FURTHEST])

    def _agreed(self, keys: list[str]) -> dict[str, Gathered]:
        best: dict[str, Gathered] = {}
        most = 0.0
        for source in islice(filter(self._suits, self._having(keys[0])), SOURCES):
            trials = {key: trial for key in keys if (trial := self._trial(source, key))}
            score = sum(np.sqrt(trial.score) for trial in trials.values()) ** 2 * (1 if best else LEAD_FAVOUR)
            if score > most:
                best, most = trials, score
            if len(best) == len(keys) and min(trial.score for trial in best.values()) >= AGREED * self.size:
                break
        return best

    def _suits(self, source: Series) -> bool:
        """As a template. A soft one would give a sharp school one glyph with soft corners."""
        return not source.radius or self.pool[0].rounded

    def _template(self, source: Series, key: str) -> Gathered | None:
        font = source.fonts[self.start[source]]
        usable = self._suits(source) and self.curves.has(font, key)
        if not usable or not (found := template_of(self.rings(font, key))):
            return None
        return Gathered(*found, {source: {self.start[source]: found[1]}}, 1.0)

    def _trial(self, source: Series, key: str) -> Gathered | None:
        if not (trial := self._template(source, key)):
            return None
        for series in islice(self._having(key), self.size):
            self._admit(trial, series, key)
        trial.score /= 1 + KINK_PENALTY * slight_kinks(trial.template)
        return trial

    def _admit(self, trial: Gathered, series: Series, key: str, worst: float = np.inf) -> None:
        if series not in trial.drawn:
            match = redrawn(trial.template, trial.reference, self.rings(series.fonts[self.start[series]], key))
            if match and (cost := match[1] + unlikeness(trial.template, trial.reference, match[0])) < worst:
                trial.drawn[series], trial.costs[series] = {self.start[series]: match[0]}, cost
                trial.score += 1 / (1 + (cost / DOUBTFUL_COST) ** 2)

    def _widened(self, key: str, trial: Gathered | None) -> Gathered | None:
        """With series from beyond the jury, until it has enough superfamilies and weights. None if too few match."""
        if trial is None:
            return None
        for further, series in enumerate(islice(self._having(key), self.size, None)):
            if self._lacks(trial, series, further):
                self._admit(trial, series, key)
        return trial if len(trial.superfamilies) >= FEWEST else None

    def _lacks(self, trial: Gathered, series: Series, further: int) -> bool:
        """Whether a series, so many places beyond the jury, would bring a superfamily or a weight that is needed."""
        ranged = [one.proportions for one in trial.drawn if len(one.fonts) > 1]
        lightest = min((one[0].stem for one in ranged), default=np.inf)
        boldest = max((one[-1].stem for one in ranged), default=0.0)
        light = max(series.proportions[0].stem, self.stems[0]) < lightest - WEIGHT_GAP / 2
        bold = min(series.proportions[-1].stem, self.stems[1]) > boldest + WEIGHT_GAP
        close = {one.superfamily for one in trial.drawn if trial.costs.get(one, 0) < DOUBTFUL_COST}
        few = (len(close) < FEWEST and further < NEARBY) or len(trial.superfamilies) < WANTED
        return (few and series.superfamily not in trial.superfamilies) or (len(series.fonts) > 1 and (light or bold))

    def _in_every_weight(self, key: str, gathered: Gathered) -> Gathered:
        """Each weight is matched to the one before it, outwards from the first."""
        for series, drawn in gathered.drawn.items():
            start = self.start[series]
            for places in (range(start - 1, -1, -1), range(start + 1, len(series.fonts))):
                reference = drawn[start]
                for place in places:
                    font = series.fonts[place]
                    if self.curves.has(font, key) and (
                        match := redrawn(gathered.template, reference, self.rings(font, key))
                    ):
                        drawn[place] = reference = match[0]
        return gathered
