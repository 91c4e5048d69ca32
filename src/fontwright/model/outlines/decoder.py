"""The outline decoder as a `Decoder`."""

import unicodedata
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
from fontwright.model.outlines.planning import Plan, plan_for
from fontwright.model.outlines.school import School, unpacked
from fontwright.model.outlines.spacing import kept_apart
from fontwright.model.weights import Weights

KEPT_SCHOOLS = 4  # of 2 MB each
SPARE_SCHOOLS = 3
MASTER_STEMS = {200: 44.0, 400: 86.0, 800: 176.0}  # by weight class
MASTER_WIDTHS = (85, 100, 115)  # per cent


def has_outlines(weights: Weights) -> bool:
    return f"{PREFIX}favour" in weights


class OutlineDecoder:
    """It draws text faces. `fallback` draws a glyph that it cannot."""

    def __init__(self, weights: Weights, fallback: Decoder) -> None:
        self._weights, self._fallback = weights, fallback
        self.chooser = Chooser.of(weights, networks.code_size(weights))
        self.school = lru_cache(KEPT_SCHOOLS)(self._unpacked)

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
        return masters

    def school_for(self, code: Floats) -> int | None:
        impressions = networks.impressions(self._weights, code)
        if _typewritten(impressions):
            impressions |= {label: 0.0 for label in ("monospace", "sans") if label in impressions}
        return self.chooser.school(code, np.array([*impressions.values()]))

    def nearest(self, code: Floats, real: Proportions, count: int) -> list[int]:
        """The schools likeliest to match a real font with that code and those measures."""
        chances = np.array([*networks.impressions(self._weights, code).values()])
        scores = self.chooser.scores(code, chances, _wanted(real)) - self.chooser.favour
        return [school for school in np.argsort(-scores)[:count].tolist() if np.isfinite(scores[school])]

    def _plan(self, code: Floats, anatomy: Anatomy) -> Plan:
        number, impressions = self.school_for(code), networks.impressions(self._weights, code)
        slab, typewritten = impressions.get("slab", 0) > PRESENT, _typewritten(impressions)
        assert number is not None
        return plan_for(self.chooser, number, self.school(number), code, anatomy, slab, typewritten)

    def _drawn(self, plan: Plan, characters: str | None = None) -> Outlines:
        school = _for_text(self.school(plan.school), characters)
        glyphs = self._cut(plan, school, {*DRAWN, *GREEK, *CYRILLIC} if _needs_all(characters) else {*DRAWN})
        if not plan.typewritten and not Facts(*self.chooser.facts).slant[plan.school]:
            glyphs = kept_apart(glyphs)
        if plan.cursive is not None:  # an italic's capitals are its roman's, slanted
            glyphs |= cursive_glyphs(school, _for_text(self.school(plan.cursive), characters), plan.cut)
        return Outlines(glyphs, glyphs.pop(" ").advance, plan.slant, Pen.RULED)

    def _cut(self, plan: Plan, school: School, needed: set[str]) -> dict[str, Glyph]:
        """What the school lacks, or cannot draw soundly, is cut from a kindred one at the same width."""
        cut = typewritten_glyphs if plan.typewritten else cut_glyphs
        glyphs, width = cut(school, plan.cut), proportions_at(school, school.home_stem).width
        for number in self.chooser.kindred(plan.school, SPARE_SCHOOLS) if needed - glyphs.keys() else ():
            spare = self.school(number)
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


def _typewritten(impressions: dict[str, float]) -> bool:
    serifs = max(impressions.get("slab", 0), impressions.get("serif", 0))
    return min(impressions.get("monospace", 0), serifs) > PRESENT


def _wanted(real: Proportions) -> Wanted:
    return Wanted(real.stem, real.width, real.x_height, real.ascender, real.descender)


def _needs_all(characters: str | None) -> bool:
    return characters is None or any(unicodedata.name(c, "").startswith(("GREEK", "CYRILLIC")) for c in characters)


def _for_text(school: School, characters: str | None) -> School:
    """Without Greek and Cyrillic, if the text has neither."""
    if _needs_all(characters):
        return school
    return school.only(np.array([key in DRAWN or key not in GREEK + CYRILLIC for key in school.segments.keys]))
