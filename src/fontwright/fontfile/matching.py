"""Keeping the glyphs of a variable font's masters alike in structure, where a drawing or a rule came out otherwise."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.fontfile.formats.stat import NORMAL
from fontwright.fontfile.grading import REGULAR
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Glyph, decomposed

MOST_BORROWED = 0.05  # of a master's glyphs

Place = tuple[float, float]  # weight and width
Glyphs = Mapping[str, Glyph]


def matched(masters: Mapping[Place, Glyphs], default: Place) -> dict[Place, dict[str, Glyph]]:
    """Each master with the default's glyphs, contours, components and anchors.

    A glyph that is made of components in only some masters is decomposed in all. One that is still missing or
    different is borrowed from the master nearest in weight, so that one letter does not cost a font its script.
    """
    whole: dict[Place, dict[str, Glyph]] = {at: {} for at in masters}
    borrowed: dict[Place, list[str]] = {at: [] for at in masters}
    for key in masters[default]:
        found = {at: glyphs[key] for at, glyphs in masters.items() if key in glyphs}
        if len({tuple(part for part, _ in glyph.components) for glyph in found.values()}) > 1:
            found = {at: replace(decomposed(g, masters[at]), anchors=g.anchors) for at, g in found.items()}
        found = {at: glyph for at, glyph in found.items() if _structure(glyph) == _structure(found[default])}
        for at in masters:
            if at in found:
                whole[at][key] = found[at]
                continue
            lender = min(found, key=lambda other: (abs(other[0] - at[0]), abs(other[1] - at[1])))
            whole[at][key] = _stretched(found[lender], masters[at]["H"].advance / masters[lender]["H"].advance)
            borrowed[at].append(key)
    for (weight, width), keys in borrowed.items():
        if len(keys) > MOST_BORROWED * len(masters[default]):
            raise FontwrightError(
                f"This design cannot vary: “{keys[0]}” and {len(keys) - 1} other glyphs do not match "
                f"at weight {weight:g} and width {width:g}. Try another seed."
            )
    return whole


def blends_of(places: Sequence[Place], steps: int) -> Floats:
    """A row of the masters' shares for each place on a grid, which has that many steps from one master to the next."""
    from fontTools.varLib.models import VariationModel, normalizeValue

    axes, grids = {}, []
    for tag, usual, values in zip(("wght", "wdth"), (REGULAR, NORMAL), zip(*places, strict=True), strict=True):
        axes[tag] = [normalizeValue(value, (min(values), usual, max(values))) for value in values]
        stops = sorted(set(axes[tag]))
        grids.append(np.interp(np.arange(steps * (len(stops) - 1) + 1) / steps, range(len(stops)), stops))
    model = VariationModel([dict(zip(axes, at, strict=True)) for at in zip(*axes.values(), strict=True)])
    return np.array([model.getMasterScalars(dict(zip(axes, at, strict=True))) for at in product(*grids)])


def _structure(glyph: Glyph) -> tuple[list[int], set[str]]:
    return [len(contour.points) for contour in glyph.contours], set(glyph.anchors)


def _stretched(glyph: Glyph, factor: float) -> Glyph:
    def moved(at: complex) -> complex:
        return complex(factor * at.real, at.imag)

    return Glyph(
        factor * glyph.advance,
        glyph.mapped(lambda points: factor * points.real + 1j * points.imag).contours,
        tuple((key, moved(at)) for key, at in glyph.components),
        {name: moved(at) for name, at in glyph.anchors.items()},
    )
