"""A school's other shapes: an ampersand like "Et", a y like u, an open 4, as some of its relatives draw them.

The shape that most members agree on is nearly always the commonest of all, so without these every font would have it.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from fontwright.model.outlines.school import SHAPE, SHAPED_SETS
from fontwright.training.outlines.letters.completing import COPY, Completed, Completer
from fontwright.training.outlines.letters.gathering import Gatherer, slight_kinks
from fontwright.training.outlines.series import Series

# Relatives whose shapes are tried, and the most that are taken: for a lone glyph, and for a set.
SOURCES, MOST = {True: 30, False: 14}, {True: 4, False: 3}
DISTINCT = {True: 0.11, False: 0.14}  # the gap between two looks from which they are other shapes
MORE_FAULT, WORST_FAULT = 0.35, 1.15  # by which a shape may be worse than the first; but this is always good enough
WITH_SERIFS = "&QgyeRWJ34569"  # any other letter of a serif face would bring serifs of another design
SAME_WIDTH = "agyueRPkKANG2345679"  # in any shape
ROOM_FOR_TAIL = 85.0  # units of white between the baseline and a level tail
MOST_KINKS, OTHER_CURVES = 1, 0.45
PAIRS = ("69", "kK", "wW")  # if a relative draws both otherwise, neither is taken alone


def other_shapes(gatherer: Gatherer, completer: Completer, firsts: Mapping[str, Completed]) -> dict[str, Completed]:
    """By keys such as "g.shape2". A first & or Q that has the curves of another kind of face is replaced."""
    shapes, serifs = dict[str, Completed](), gatherer.pool[0].build.serifs
    for characters in SHAPED_SETS:
        own = {key: firsts[key] for key in characters if key in firsts and (key in WITH_SERIFS or not serifs)}
        unfit = len(own) == 1 and any(glyph.other_curves > OTHER_CURVES for glyph in own.values())
        for number, glyphs in enumerate(_as_relatives_choose(gatherer, completer, own), not unfit):
            shapes |= {f"{key}{SHAPE}{number}" if number else key: glyph for key, glyph in glyphs.items()}
        gatherer.rings.cache_clear()
    return shapes


def _as_relatives_choose(
    gatherer: Gatherer, completer: Completer, firsts: Mapping[str, Completed]
) -> Iterator[dict[str, Completed]]:
    """For the nearest relatives that are unlike those before them: the glyphs that each draws otherwise.

    The most unlike would be the same few for every school.
    """
    if not firsts:
        return
    lone, holders = len(firsts) == 1, [gatherer.holders(key) for key in firsts]
    sources = [
        one
        for one in holders[0][: SOURCES[lone] // (2 if gatherer.pool[0].build.serifs and not lone else 1)]
        if all(one in others for others in holders)
    ]
    if not sources:
        return
    looks = np.stack([gatherer.looks.of(sources, key) for key in firsts], axis=1)  # (sources, glyphs, numbers)
    usual = np.array([glyph.look for glyph in firsts.values()])
    distinct, taken = DISTINCT[lone], [usual]
    for source, own in zip(sources, looks, strict=True):
        differs = np.linalg.norm(own - usual, axis=1) > distinct
        if len(taken) > MOST[lone]:
            return
        if min((np.linalg.norm(own - one, axis=1) * differs).max() for one in taken) <= distinct:
            continue
        keys = [key for key, other in zip(firsts, differs, strict=True) if other]
        glyphs = {key: one for key in keys if (one := _shape(gatherer, completer, source, key, firsts[key]))}
        for pair in PAIRS:
            if {*pair} <= {*keys} and not {*pair} <= glyphs.keys():
                glyphs = {key: glyph for key, glyph in glyphs.items() if key not in pair}
        drawn = np.array([glyphs.get(key, firsts[key]).look for key in firsts])
        if min(np.linalg.norm(drawn - one, axis=1).max() for one in taken) > 0.8 * distinct:
            taken.append(drawn)
            yield glyphs


def _shape(gatherer: Gatherer, completer: Completer, source: Series, key: str, first: Completed) -> Completed | None:
    common = completer.pool.common
    if key in "gy" and -common.descender - common.hairline < ROOM_FOR_TAIL:
        return None
    gathered = gatherer.shape_of(source, key)
    if not gathered or slight_kinks(gathered.template) > MOST_KINKS:
        return None
    advances = np.minimum(first.advances, completer.found["n"].advances) if key == "a" else first.advances
    glyph = completer.completed(key, gathered, advances if key in SAME_WIDTH else None)
    good = glyph.fault - glyph.strangeness < max(first.fault - first.strangeness + MORE_FAULT, WORST_FAULT)
    return glyph if good and glyph.other_curves < OTHER_CURVES and glyph.largest_part < COPY else None
