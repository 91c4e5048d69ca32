"""The outline decoder as a `Decoder`."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

import numpy as np

from fontwright.glyphs.charset import LETTERS, TELLING
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Outlines
from fontwright.glyphs.outlined import OUTLINED
from fontwright.glyphs.proportions import Proportions
from fontwright.glyphs.silhouettes import outline_silhouettes
from fontwright.model import networks
from fontwright.model.anatomy import AS_DRAWN, Anatomy
from fontwright.model.decoding.protocol import DEFAULT_MASTER, Decoder, Draft, Relative
from fontwright.model.outlines.choosing import PREFIX, PRESENT, Chooser, Facts, Wanted
from fontwright.model.outlines.cutting import glyphs_of, tables_at
from fontwright.model.outlines.derived import cursive_glyphs
from fontwright.model.outlines.marks import lightened
from fontwright.model.outlines.planning import Kind, Plan, as_labelled, plan_for
from fontwright.model.outlines.school import School, unpacked
from fontwright.model.outlines.sources import Lenders, Sources
from fontwright.model.outlines.spacing import kept_apart
from fontwright.model.outlines.varying import sound_between
from fontwright.model.weights import Weights

KEPT_SCHOOLS = 6  # of 2 MB each
KEPT_KINDS = 64  # a candidate is asked about as it is chosen, and again as it is drawn
ROUNDED = ((0.4, 0.5, 0.9), (0.0, 0.4, 0.9))  # from the chance of that label to a roundness
RELATED_SCHOOLS = 40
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
        self._kinds = lru_cache(KEPT_KINDS)(self._classified)

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        return not anatomy.needs_fields and self.school_for(code) is not None

    def doubt(self, code: Floats) -> float:
        """None, for every glyph is checked as it is drawn."""
        return 0.0

    def drafts(self, code: Floats) -> Iterator[Draft]:
        """The letters as they are cut, before any repair. A few would take as long as all."""
        plan = self._plan(code, AS_DRAWN)
        school = self.school(plan.kind.school).with_shapes(plan.shapes)
        school = school.only(np.isin(school.segments.keys, [*LETTERS]))
        glyphs = glyphs_of(school.segments, *tables_at(school, plan.cut))
        yield Draft("".join(glyphs), outline_silhouettes([*glyphs.values()], plan.slant), may_be_a_hand=False)

    def draw(self, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
        outlines = self._drawn(self._plan(code, anatomy), _keys_for(characters))
        wanted = (key for key in self._weights.description.characters if characters is None or key in characters)
        if lacking := "".join(key for key in wanted if key not in outlines.glyphs):
            traced = self._fallback.draw(code, anatomy, lacking).glyphs
            outlines = replace(
                outlines, glyphs=outlines.glyphs | {key: traced[key] for key in lacking if key in traced}
            )
        return outlines

    def strokes(self, code: Floats, anatomy: Anatomy) -> None:
        return None

    def roundness(self, code: Floats) -> float:
        """A rounded school has some letters from sharp faces, and a rounded code may have a sharp school."""
        return float(np.interp(self._kind(code).impressions.get("rounded", 0), *ROUNDED))

    def relatives(self, code: Floats, character: str) -> Iterator[Relative]:
        """Each shape that its school and the kindred ones have for the character."""
        own = self._kind(code).school
        for number in (own, *self.chooser.kindred(own, RELATED_SCHOOLS)):
            shapes = (character in self.school(number).segments.keys) + len(self.school(number).other_shapes(character))
            yield from (Relative(character, number, shape) for shape in range(shapes))

    def draw_relative(self, code: Floats, anatomy: Anatomy, relative: Relative) -> Outlines:
        return self._drawn(self._related(self._plan(code, anatomy), relative), {*LETTERS, " ", relative.character})

    def masters(
        self, code: Floats, anatomy: Anatomy, relative: Relative | None = None
    ) -> dict[tuple[int, int], Outlines]:
        """Point-compatible outlines by weight class and width in per cent, whatever the code's own weight."""
        plan = self._plan(code, replace(anatomy, weight=0, bold=False))
        plan, plans = self._related(plan, relative) if relative else plan, {}
        keys = {*LETTERS, " ", relative.character} if relative else None
        for width, (weight, stem) in product(MASTER_WIDTHS, MASTER_STEMS.items()):
            cut = replace(plan.cut, stem=float(np.clip(stem, *plan.stems)), stretch=plan.cut.stretch * width / 100)
            plans[weight, width] = replace(plan, cut=cut)
        _, lenders = Sources(self.chooser, self.school, plans[DEFAULT_MASTER], keys).glyphs()
        masters = {place: self._drawn(own, keys, lenders) for place, own in plans.items()}
        return sound_between(masters, DEFAULT_MASTER)

    def school_for(self, code: Floats) -> int | None:
        kind = self._kinds(tuple(code.tolist()))
        return kind.school if kind else None

    def nearest(self, code: Floats, real: Proportions, count: int) -> list[int]:
        """The schools likeliest to match a real font with that code and those measures."""
        impressions = networks.impressions(self._weights, code)
        if "sans" in impressions:  # a school is a sans if it has no serifs, however unsure the classifier is of that
            impressions["sans"] = 1 - max(impressions.get("serif", 0), impressions.get("slab", 0))
        chances = np.array([*impressions.values()])
        scores = self.chooser.scores(code, chances, _wanted(real)) - self.chooser.favour
        return [school for school in np.argsort(-scores)[:count].tolist() if np.isfinite(scores[school])]

    def _classified(self, numbers: tuple[float, ...]) -> Kind | None:
        impressions = networks.impressions(self._weights, code := np.array(numbers, np.float32))
        serifs = max(impressions.get("slab", 0), impressions.get("serif", 0))
        typewritten = min(impressions.get("monospace", 0), serifs) > PRESENT
        chances = [0.0 if typewritten and label in ("monospace", "sans") else one for label, one in impressions.items()]
        wanted = as_labelled(self.chooser.wanted(code), impressions)
        school = self.chooser.school(code, np.array(chances), wanted)
        return None if school is None else Kind(school, impressions, wanted, typewritten)

    def _kind(self, code: Floats) -> Kind:
        kind = self._kinds(tuple(code.tolist()))
        assert kind is not None
        return kind

    def _plan(self, code: Floats, anatomy: Anatomy) -> Plan:
        kind = self._kind(code)
        return plan_for(self.chooser, kind, self.school(kind.school), code, anatomy)

    def _related(self, plan: Plan, relative: Relative) -> Plan:
        shape = [relative.character, *self.school(relative.source).other_shapes(relative.character)][relative.shape]
        shapes = frozenset(key for key in plan.shapes if key[0] != relative.character) | (
            {shape} - {relative.character}
        )
        cut = Sources(self.chooser, self.school, plan).cut_for(relative.source)
        return replace(plan, kind=replace(plan.kind, school=relative.source), cut=cut, shapes=shapes)

    def _drawn(self, plan: Plan, keys: set[str] | None, lenders: Lenders | None = None) -> Outlines:
        sources = Sources(self.chooser, self.school, plan, keys)
        glyphs, _ = sources.glyphs(lenders)
        if not plan.kind.typewritten and not Facts(*self.chooser.facts).slant[plan.kind.school]:
            glyphs = kept_apart(glyphs)
        glyphs |= lightened(glyphs)
        if plan.cursive is not None:  # an italic's capitals are its roman's, slanted
            glyphs |= cursive_glyphs(self.school(plan.kind.school), sources.shaped(plan.cursive), plan.cut)
        return Outlines(glyphs, glyphs.pop(" ").advance, plan.slant, Pen.RULED, plan.italic)

    def _unpacked(self, number: int) -> School:
        try:
            return unpacked(self._weights.bytes(f"{PREFIX}school.{number}"))
        except ValueError as error:
            raise self._weights.damaged(f"its school {number} cannot be read") from error


def _wanted(real: Proportions) -> Wanted:
    return Wanted(real.stem, real.width, real.x_height, real.ascender, real.descender)


def _keys_for(characters: str | None) -> set[str] | None:
    """With their other forms. Greek and Cyrillic are there whole or not at all, and are built on Latin glyphs."""
    if characters is None or any(unicodedata.name(c, "").startswith(("GREEK", "CYRILLIC")) for c in characters):
        return None
    return {key for key in (*OUTLINED, " ") if key[0] in f"{TELLING}{characters} "}
