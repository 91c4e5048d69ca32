"""A finished font before it is put in any file format."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from fontTools.agl import UV2AGL

from fontwright.fontfile.compose import compose, fixed_pitch
from fontwright.fontfile.grading import MEASURED, Grade, grade
from fontwright.fontfile.kerning import Kerning, kern
from fontwright.fontfile.kerning.network import USUAL
from fontwright.fontfile.leading import Reach, furthest, reach_of
from fontwright.fontfile.matching import Place, matched
from fontwright.fontfile.rounding import on_whole_units
from fontwright.fontfile.untangling import untangled
from fontwright.glyphs.glyphset import SLANT_PIVOT, Pen
from fontwright.glyphs.outline import Contour, Glyph, Outlines, next_in_contour
from fontwright.glyphs.repertoire import ALIASES

GAUGES = MEASURED + USUAL + "x"  # the font's weight, kerning and heights are judged by these
NOTDEF = ".notdef"


@dataclass(frozen=True)
class Design:
    glyphs: dict[str, Glyph]  # by key, in the font's order, slanted, on whole units
    characters: dict[str, str]  # character → key
    kerning: Kerning | None
    slant: float
    monospace: bool
    cap_height: int
    x_height: int
    reach: Reach  # the styles of a family share it
    grade: Grade
    weights: tuple[int, ...] = ()  # the named ones that it stands for, if it is one of a family or variable
    has_widths: bool = False


@cache
def glyph_name(key: str) -> str:
    """The name from which a PDF reader gets the character back."""
    return key if key == NOTDEF else UV2AGL.get(ord(key[0]), f"uni{ord(key[0]):04X}") + key[1:]


def design_font(drawn: Outlines, only: str | None = None) -> Design:
    [design] = _designs([drawn], [compose(drawn, only=None if only is None else only + GAUGES)])
    return replace(design, glyphs={key: _pruned(glyph) for key, glyph in design.glyphs.items()})


def design_masters(masters: Mapping[Place, Outlines], default: Place) -> list[Design]:
    """Designs that can be interpolated."""
    drawn = matched({at: outlines.glyphs for at, outlines in masters.items()}, default)
    verdicts: dict[str, bool] = {}
    composed = {
        at: compose(replace(masters[at], glyphs=drawn[at]), compatible=True, verdicts=verdicts)
        for at in sorted(masters, key=lambda at: at != default)
    }
    return _designs(list(masters.values()), list(map(matched(composed, default).__getitem__, masters)))


def on_one_line(designs: Sequence[Design]) -> list[Design]:
    """The designs with one line height, so that a bold word does not push its line apart."""
    reach = furthest(design.reach for design in designs)
    return [replace(design, reach=reach) for design in designs]


def _designs(masters: Sequence[Outlines], uprights: Sequence[dict[str, Glyph]]) -> list[Design]:
    monospace = fixed_pitch(masters[0].glyphs | uprights[0]) is not None  # a small font has too few letters to tell
    own, pixels = [drawn.kerning for drawn in masters], masters[0].pen is Pen.PIXEL
    kernings = [None] * len(masters) if monospace else kern(uprights, own, pixels)
    characters = {key: key for key in uprights[0] if len(key) == 1}
    characters |= {alias: key for alias, key in ALIASES.items() if key in characters}
    designs = []
    for drawn, upright, kerning in zip(masters, uprights, kernings, strict=True):
        shear = math.tan(math.radians(drawn.slant))
        glyphs = _rounded(upright, shear)
        reach = reach_of(glyphs)
        cap_height = round(upright["H"].box()[3]) if "H" in upright else reach.top
        x_height = round(upright["x"].box()[3]) if "x" in upright else cap_height
        measured = grade(upright)
        designs.append(
            Design(glyphs, characters, kerning, drawn.slant, monospace, cap_height, x_height, reach, measured)
        )
    return designs


def _rounded(upright: Mapping[str, Glyph], slant: float) -> dict[str, Glyph]:
    """Sheared by `slant`, and on whole units. All contours are rounded at once, which is faster."""
    shears = {key: slant * (key != NOTDEF) for key in upright}
    contours = [(contour, shears[key]) for key, glyph in upright.items() for contour in glyph.contours]
    sizes = np.array([len(contour.points) for contour, _ in contours])
    rows = np.concatenate([contour.points for contour, _ in contours])
    rows = rows + np.repeat([shear for _, shear in contours], sizes)[:, None] * (rows.imag - SLANT_PIVOT)
    # A handle is rounded from its own node, which halves the kink that rounding puts in a smooth one.
    nodes = np.column_stack([rows[:, 0], rows[:, 0], rows[next_in_contour(sizes), 0]])
    rows += np.rint(nodes) - nodes
    curved = ~np.concatenate([contour.straight for contour, _ in contours])
    used = np.column_stack([np.ones_like(curved), curved, curved])  # a line has no handles
    counts = np.add.reduceat(used.sum(1), sizes.cumsum() - sizes)
    rows[used] = untangled(on_whole_units(rows[used], np.nonzero(used)[1] == 0, counts)[None], counts)[0]
    whole = iter(np.split(np.rint(rows), sizes.cumsum()))

    def moved(places: Iterable[tuple[str, complex]], shear: float, pivot: float) -> list[tuple[str, complex]]:
        return [(name, complex(round(at.real + shear * (at.imag - pivot)), round(at.imag))) for name, at in places]

    return {
        key: Glyph(
            max(0, round(glyph.advance)),
            tuple(Contour(next(whole), contour.straight) for contour in glyph.contours),
            tuple(moved(glyph.components, shears[key], 0)),
            dict(moved(glyph.anchors.items(), shears[key], SLANT_PIVOT)),
        )
        for key, glyph in upright.items()
    }


def _pruned(glyph: Glyph) -> Glyph:
    """Without the segments that rounding shrank to nothing."""
    kept = [contour.starts != contour.ends for contour in glyph.contours]
    if all(rows.all() for rows in kept):
        return glyph
    parts = zip(glyph.contours, kept, strict=True)
    return replace(glyph, contours=tuple(Contour(c.points[r], c.straight[r]) for c, r in parts if r.sum() > 1))
