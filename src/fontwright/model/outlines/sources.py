"""Which school each glyph of a font is cut from: its own, or a kindred one where its own fails."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from fontwright.glyphs.charset import DRAWN
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.outlined import CYRILLIC, GREEK
from fontwright.model.outlines.choosing import Chooser
from fontwright.model.outlines.cutting import Cut, cut_glyphs, proportions_at
from fontwright.model.outlines.derived import typewritten_glyphs
from fontwright.model.outlines.planning import Plan
from fontwright.model.outlines.school import School

SPARE_SCHOOLS = 12
NEEDED = {*DRAWN, *GREEK, *CYRILLIC}  # the back end can build the others

Lenders = Mapping[int, Collection[str]]  # by school, the glyphs that are cut from it


@dataclass(frozen=True)
class Sources:
    chooser: Chooser
    school: Callable[[int], School]
    plan: Plan
    keys: set[str] | None = None  # the glyphs that are wanted, if not all

    def shaped(self, number: int) -> School:
        """With the plan's shapes of the wanted glyphs."""
        shaped = self.school(number).with_shapes(self.plan.shapes)
        return shaped.only(np.isin(shaped.segments.keys, list(self.keys))) if self.keys else shaped

    def cut_for(self, number: int) -> Cut:
        """The cut of a school that is as wide as the plan's."""
        cut, own = self.plan.cut, self.plan.kind.school
        if number == own:
            return cut
        ours, theirs = (proportions_at(one, one.home_stem).width for one in map(self.school, (own, number)))
        return replace(cut, stretch=cut.stretch * ours / theirs, mix=())

    def glyphs(self, given: Lenders | None = None) -> tuple[dict[str, Glyph], Lenders]:
        """A master is given the default one's lenders, and keeps to them at any weight, so that its points match."""
        own, leeway = self.plan.kind.school, self.plan.cut.leeway if given is None else np.inf
        glyphs, lenders = self._cut(own, leeway), dict[int, Collection[str]]()
        for number, keys in (given or {}).items():
            glyphs |= self._cut(number, leeway, keys)
        spares = self._spares(leeway)
        while (lacking := (NEEDED & (self.keys or NEEDED)) - glyphs.keys()) and (spare := next(spares, None)):
            if lent := self._cut(*spare, lacking):
                glyphs |= lent
                lenders[spare[0]] = {*lenders.get(spare[0], ()), *lent}
        return glyphs, lenders

    def _spares(self, leeway: float) -> Iterator[tuple[int, float]]:
        """Schools, each with a leeway. A glyph of the wrong weight is the last to be taken."""
        kindred = self.chooser.kindred(self.plan.kind.school, SPARE_SCHOOLS)
        yield from ((number, leeway) for number in kindred)
        if np.isfinite(leeway):
            yield from ((number, np.inf) for number in (self.plan.kind.school, *kindred))

    def _cut(self, number: int, leeway: float, keys: Collection[str] | None = None) -> dict[str, Glyph]:
        school = self.shaped(number)
        if keys is not None:
            if not (wanted := np.isin(school.segments.keys, list(keys))).any():
                return {}
            school = school.only(wanted)
        cut = typewritten_glyphs if self.plan.kind.typewritten else cut_glyphs
        return cut(school, replace(self.cut_for(number), leeway=leeway))
