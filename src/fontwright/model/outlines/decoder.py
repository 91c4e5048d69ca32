"""The outline decoder as a `Decoder`."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np

from fontwright.glyphs.charset import DRAWN
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.glyphs.outlined import CYRILLIC, GREEK
from fontwright.glyphs.proportions import Proportions
from fontwright.model import networks
from fontwright.model.anatomy import Anatomy
from fontwright.model.decoder import Decoder
from fontwright.model.outlines.choosing import PREFIX, PRESENT, Chooser, Facts, Wanted
from fontwright.model.outlines.cutting import cut_glyphs, proportions_at
from fontwright.model.outlines.derived import cursive_glyphs, typewritten_glyphs
from fontwright.model.outlines.marks import lightened
from fontwright.model.outlines.planning import Kind, Plan, plan_for
from fontwright.model.outlines.school import School, unpacked
from fontwright.model.outlines.spacing import kept_apart
from fontwright.model.outlines.varying import sound_between
from fontwright.model.weights import Weights

KEPT_SCHOOLS = 4  # of 2 MB each
KEPT_KINDS = 64  # a candidate is asked about as it is chosen, and again as it is drawn
SPARE_SCHOOLS = 3
MASTER_STEMS = {200: 44.0, 400: 86.0, 800: 176.0}  # by weight class
MASTER_WIDTHS = (85, 100, 115)  # per cent
DEFAULT_MASTER = (400, 100)


def has_outlines(weights: Weights) -> bool:
    return f"{PREFIX}favour" in weights


class OutlineDecoder:
    """It draws text faces. `fallback` draws a glyph that it cannot."""

    def __init__(self, weights: Weights, fallback: Decoder) -> None:
        self._weights, self._fallback = weights, fallback
        self.chooser = Chooser.of(weights, networks.code_size(weights))
        self.school = lru_cache(KEPT_SCHOOLS)(self._unpacked)
        self._kinds = lru_cache(KEPT_KINDS)(self._classified)

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        return not anatomy.finishes and self.school_for(code) is not None

    def doubt(self, code: Floats) -> float:
        """None, for every glyph is checked as it is drawn."""
        return 0.0

    def draw(self, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
        outlines = self._drawn(self._plan(code, anatomy), characters)
        wanted = (key for key in self._weights.description.characters if characters is None or key in characters)
        if lacking := "".join(key for key in wanted if key not in outlines.glyphs):
            traced = self._fallback.draw(code, anatomy, lacking).glyphs
            outlines = replace(
                outlines, glyphs=outlines.glyphs | {key: traced[key] for key in lacking if key in traced}
            )
        return outlines

    def masters(self, code: Floats, anatomy: Anatomy) -> dict[tuple[int, int], Outlines]:
        """Point-compatible outlines by weight class and width in per cent, whatever the code's own weight."""
        plan = self._plan(code, replace(anatomy, weight=0, bold=False))
        masters = {}
        for width, (weight, stem) in product(MASTER_WIDTHS, MASTER_STEMS.items()):
            cut = replace(plan.cut, stem=float(np.clip(stem, *plan.stems)), stretch=plan.cut.stretch * width / 100)
            masters[weight, width] = self._drawn(replace(plan, cut=cut))
        return sound_between(masters, DEFAULT_MASTER)

    def school_for(self, code: Floats) -> int | None:
        kind = self._kinds(tuple(code.tolist()))
        return kind.school if kind else None

    def nearest(self, code: Floats, real: Proportions, count: int) -> list[int]:
        """The schools likeliest to match a real font with that code and those measures."""
        chances = np.array([*networks.impressions(self._weights, code).values()])
        scores = self.chooser.scores(code, chances, _wanted(real)) - self.chooser.favour
        return [school for school in np.argsort(-scores)[:count].tolist() if np.isfinite(scores[school])]

    def _classified(self, numbers: tuple[float, ...]) -> Kind | None:
        impressions = networks.impressions(self._weights, code := np.array(numbers, np.float32))
        serifs = max(impressions.get("slab", 0), impressions.get("serif", 0))
        if typewritten := min(impressions.get("monospace", 0), serifs) > PRESENT:
            impressions |= {label: 0.0 for label in ("monospace", "sans") if label in impressions}
        school = self.chooser.school(code, np.array([*impressions.values()]))
        return (
            None
            if school is None
            else Kind(school, serifs > PRESENT, impressions.get("slab", 0) > PRESENT, typewritten)
        )

    def _plan(self, code: Floats, anatomy: Anatomy) -> Plan:
        kind = self._kinds(tuple(code.tolist()))
        assert kind is not None
        return plan_for(self.chooser, kind, self.school(kind.school), code, anatomy)

    def _drawn(self, plan: Plan, characters: str | None = None) -> Outlines:
        unwanted = _unwanted(characters)

        def school(number: int) -> School:
            shaped = self.school(number).with_shapes(plan.shapes)
            return shaped.only(np.array([key not in unwanted for key in shaped.segments.keys])) if unwanted else shaped

        glyphs = self._cut(plan, school, {*DRAWN, *GREEK, *CYRILLIC} - unwanted)
        if not plan.kind.typewritten and not Facts(*self.chooser.facts).slant[plan.kind.school]:
            glyphs = kept_apart(glyphs)
        glyphs |= lightened(glyphs)
        if plan.cursive is not None:  # an italic's capitals are its roman's, slanted
            glyphs |= cursive_glyphs(self.school(plan.kind.school), school(plan.cursive), plan.cut)
        return Outlines(glyphs, glyphs.pop(" ").advance, plan.slant, Pen.RULED, plan.italic)

    def _cut(self, plan: Plan, school: Callable[[int], School], needed: set[str]) -> dict[str, Glyph]:
        """What the plan's school lacks, or cannot draw soundly, is cut from a kindred one at the same width."""
        cut, own = typewritten_glyphs if plan.kind.typewritten else cut_glyphs, school(plan.kind.school)
        glyphs, width = cut(own, plan.cut), proportions_at(own, own.home_stem).width
        for number in self.chooser.kindred(plan.kind.school, SPARE_SCHOOLS) if needed - glyphs.keys() else ():
            spare = school(number)
            if (lacking := np.isin(spare.segments.keys, list(needed - glyphs.keys()))).any():
                stretch = plan.cut.stretch * width / proportions_at(spare, spare.home_stem).width
                glyphs |= cut(spare.only(lacking), replace(plan.cut, stretch=stretch, mix=()))
            if needed <= glyphs.keys():
                break
        return glyphs

    def _unpacked(self, number: int) -> School:
        try:
            return unpacked(self._weights.bytes(f"{PREFIX}school.{number}"))
        except ValueError as error:
            raise self._weights.damaged(f"its school {number} cannot be read") from error


def _wanted(real: Proportions) -> Wanted:
    return Wanted(real.stem, real.width, real.x_height, real.ascender, real.descender)


def _unwanted(characters: str | None) -> set[str]:
    """Greek and Cyrillic, if the text has neither."""
    if characters is None or any(unicodedata.name(c, "").startswith(("GREEK", "CYRILLIC")) for c in characters):
        return set()
    return {*GREEK, *CYRILLIC} - {*DRAWN}
