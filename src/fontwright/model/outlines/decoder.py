"""The outline decoder as a `Decoder`."""

import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from fontwright.glyphs.charset import DRAWN
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.glyphs.outlined import CYRILLIC, GREEK
from fontwright.glyphs.proportions import Proportions
from fontwright.model import networks
from fontwright.model.anatomy import Anatomy
from fontwright.model.decoder import Decoder
from fontwright.model.outlines.choosing import PREFIX, Chooser, Facts, Wanted
from fontwright.model.outlines.cutting import Cut, cut_glyphs, proportions_at
from fontwright.model.outlines.school import School, unpacked
from fontwright.model.weights import Weights

KEPT_SCHOOLS = 4  # of 2 MB each
STRETCH = (0.78, 1.3)  # of a school's own width
HEIGHT_SLACK = np.array([0.09, 0.06, 0.25])  # shares by which x-height, ascender and descender may leave the school's
LEAST_ASCENT = 120.0  # units above the x-height
WEIGHT_STEP, WIDTH_STEP = 1.7, 1.25  # what an anatomy's weight and width of 1 multiply by
BOLD_STEMS = ((20.0, 85.0, 130.0, 300.0), (65.0, 148.0, 185.0, 330.0))  # a stem, and that of its bold
OVERRUN = 1.18  # how far past a school's sound stems an anatomy may go; a glyph that fails there then stays behind
ITALIC_SLANT, MORE_SLANT = 10.0, 8.0  # degrees: of a slanted roman, and added to a design that leans already
ITALIC_STEM = 0.96  # of its roman's
MASTER_STEMS = {200: 44.0, 400: 86.0, 800: 176.0}  # by weight class
MASTER_WIDTHS = (85, 100, 115)  # per cent


@dataclass(frozen=True)
class _Plan:
    school: int
    cut: Cut
    slant: float
    cursive: int | None = None  # the school of the lower case, if it is another


def has_outlines(weights: Weights) -> bool:
    return f"{PREFIX}favour" in weights


class OutlineDecoder:
    """It draws text faces. `fallback` draws a glyph that it cannot."""

    def __init__(self, weights: Weights, fallback: Decoder) -> None:
        self._weights, self._fallback = weights, fallback
        self.chooser = Chooser.of(weights, networks.code_size(weights))
        self._facts = Facts(*self.chooser.facts)
        self.school = lru_cache(KEPT_SCHOOLS)(self._unpacked)

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        return not anatomy.finishes and self.school_for(code) is not None

    def doubt(self, code: Floats) -> float:
        """None, for every glyph is checked as it is drawn."""
        return 0.0

    def draw(self, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
        outlines = self._drawn(self._plan(code, anatomy), characters)
        if lacking := "".join(key for key in self._weights.description.characters if key not in outlines.glyphs):
            traced = self._fallback.draw(code, anatomy, lacking).glyphs
            outlines = replace(
                outlines, glyphs=outlines.glyphs | {key: traced[key] for key in lacking if key in traced}
            )
        return outlines

    def masters(self, code: Floats, anatomy: Anatomy) -> dict[tuple[int, int], Outlines]:
        """Point-compatible outlines by weight class and width in per cent, whatever the code's own weight."""
        plan = self._plan(code, replace(anatomy, weight=0, bold=False))
        lightest, boldest = self._reach(plan.school)
        masters = {}
        for width in MASTER_WIDTHS:
            for weight, stem in MASTER_STEMS.items():
                cut = replace(
                    plan.cut, stem=float(np.clip(stem, lightest, boldest)), stretch=plan.cut.stretch * width / 100
                )
                masters[weight, width] = self._drawn(replace(plan, cut=cut))
        return masters

    def school_for(self, code: Floats) -> int | None:
        return self.chooser.school(code, self._chances(code))

    def nearest(self, code: Floats, real: Proportions, count: int) -> list[int]:
        """The schools likeliest to match a real font with that code and those measures."""
        scores = self.chooser.scores(code, self._chances(code), _wanted(real)) - self.chooser.favour
        return [school for school in np.argsort(-scores)[:count].tolist() if np.isfinite(scores[school])]

    def _chances(self, code: Floats) -> Floats:
        return np.array(list(networks.impressions(self._weights, code).values()))

    def _plan(self, code: Floats, anatomy: Anatomy) -> _Plan:
        number, wanted = self.school_for(code), self.chooser.wanted(code)
        assert number is not None
        stem = float(np.clip(wanted.stem, self._facts.lightest[number], self._facts.boldest[number]))
        own = proportions_at(self.school(number), stem)
        stretch = float(np.clip(wanted.width / own.width, *STRETCH))
        usual = np.array([own.x_height, own.ascender, own.descender])
        x_height, ascender, descender = (
            usual * np.clip(wanted[2:] / usual, 1 - HEIGHT_SLACK, 1 + HEIGHT_SLACK)
        ).tolist()
        ascender = max(ascender, min(x_height + LEAST_ASCENT, own.ascender))

        stem = float(np.interp(stem, *BOLD_STEMS)) if anatomy.bold else stem
        lightest, boldest = self._reach(number)
        end = np.clip(stem * WEIGHT_STEP ** np.sign(anatomy.weight), lightest, boldest)
        stem = min(stem, boldest) * float(end / min(stem, boldest)) ** abs(anatomy.weight)
        heights = round(x_height), round(ascender), round(descender)
        cut = Cut(stem, stretch * WIDTH_STEP**anatomy.width, *heights, self.chooser.mix(number, code))

        slant, italic = float(self._facts.slant[number]), int(self._facts.italic[number])
        if not anatomy.italic or slant:
            return _Plan(number, cut, slant + anatomy.slant + MORE_SLANT * anatomy.italic)
        slant = float(self._facts.slant[italic]) or ITALIC_SLANT
        return _Plan(number, cut, slant + anatomy.slant, italic if italic != number else None)

    def _reach(self, school: int) -> tuple[float, float]:
        return float(self._facts.lightest[school]) / OVERRUN, float(self._facts.boldest[school]) * OVERRUN

    def _drawn(self, plan: _Plan, characters: str | None = None) -> Outlines:
        glyphs = cut_glyphs(_for_text(self.school(plan.school), characters), plan.cut)
        if plan.cursive is not None:
            glyphs |= self._cursive(plan, _for_text(self.school(plan.cursive), characters))
        return Outlines(glyphs, glyphs.pop(" ").advance, plan.slant, Pen.RULED)

    def _cursive(self, plan: _Plan, school: School) -> dict[str, Glyph]:
        """An italic's lower case, as wide as is usual beside that roman. Its capitals are the roman's, slanted."""
        roman, stem = proportions_at(self.school(plan.school), plan.cut.stem), ITALIC_STEM * plan.cut.stem
        stretch = plan.cut.stretch * np.sqrt(0.92 * roman.width / proportions_at(school, stem).width)
        cut = replace(plan.cut, stem=stem, stretch=float(stretch), mix=())
        return cut_glyphs(
            school.only(np.array([key.islower() and key[0].isalpha() for key in school.segments.keys])), cut
        )

    def _unpacked(self, number: int) -> School:
        try:
            return unpacked(self._weights.bytes(f"{PREFIX}school.{number}"))
        except ValueError as error:
            raise self._weights.damaged(f"its school {number} cannot be read") from error


def _wanted(real: Proportions) -> Wanted:
    return Wanted(real.stem, real.width, real.x_height, real.ascender, real.descender)


def _for_text(school: School, characters: str | None) -> School:
    """Without Greek and Cyrillic, if the text has neither."""
    if characters is None or any(unicodedata.name(c, "").startswith(("GREEK", "CYRILLIC")) for c in characters):
        return school
    return school.only(np.array([key in DRAWN or key not in GREEK + CYRILLIC for key in school.segments.keys]))
