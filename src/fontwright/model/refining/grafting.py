"""Letters made of parts of the font's others: a one-storey a and g, and the joint that they and a tailed l need."""

from dataclasses import replace

import numpy as np

from fontwright.fontfile.compose.edits import Shape, warped
from fontwright.fontfile.compose.ink import Ink, Run, length
from fontwright.glyphs.outline import Glyph, Outlines, Points
from fontwright.model.controls import ONE_STOREY, TWO_STOREY
from fontwright.model.refining.gauging import Gauge
from fontwright.model.refining.trimming import cut_off, joined

LEVEL_STROKES = {"a": 2, "g": 3}  # one above another, in the one-storey form
PLUMB_LINES = (0.36, 0.43, 0.5, 0.57)  # shares of a letter's width
SMALL_BOWL = 0.38  # of a g's height; the counter of a two-storey one begins higher
CLEAR_OF_BOWL = 32.0  # units beyond the x-height or the baseline
SEAM = 3.0  # units
HOOK_INSET = 0.07  # of the bowl's width


def storeys_of(key: str, glyph: Glyph) -> str:
    """For a and g."""
    ink = Ink.of(glyph.contours)
    plumbed = [ink.transposed.runs(ink.left + share * ink.width) for share in PLUMB_LINES]
    stacked = sum(len(runs) > LEVEL_STROKES[key] for runs in plumbed)
    # The link of a g may run into its loop. Its bowl is then still a small one.
    floors = [runs[-2][1] for runs in plumbed if len(runs) > 1]
    small_bowl = key == "g" and min(floors, default=0) > SMALL_BOWL * ink.top
    return TWO_STOREY if stacked >= len(plumbed) / 2 or small_bowl else ONE_STOREY


def seam_of(gauge: Gauge, guide: Outlines | None) -> float:
    """How far two grafted parts each pass their joint. Parts that stay apart must hide each other's rounded corners."""
    return min(0.6 * gauge.stem, 0.17 * gauge.x_height) if guide else SEAM


def above(shape: Shape, level: float) -> Shape:
    return cut_off(shape, level, lambda points: points.imag < level)


def foot_of(glyph: Glyph, level: float, stem: Run) -> Shape:
    """What lies below `level`, with its stem brought to where that one is."""
    own = Ink.of(glyph.contours).widest(level)
    foot = cut_off(glyph.contours, level, lambda points: points.imag > level)
    return warped(foot, lambda points: points + np.interp(points.real, own, np.subtract(stem, own)))


def with_one_storey(outlines: Outlines, gauge: Gauge, guide: Outlines | None, key: str) -> Outlines:
    """The a is a d without its ascender, and the g a q with the hook of j."""
    model, glyphs = guide or outlines, outlines.glyphs
    if not glyphs.keys() >= {key, "j"} or gauge.small_caps or storeys_of(key, model.glyphs[key]) == ONE_STOREY:
        return outlines
    if key == "a":
        made = joined(glyphs["d"].advance, _round_a(glyphs["d"], gauge, _has_bare_top(model.glyphs["d"], gauge)), guide)
    else:
        made = joined(glyphs["q"].advance, _hooked_g(glyphs["q"], glyphs["j"], gauge), guide)
    return replace(outlines, glyphs=glyphs | {key: made})


def _has_bare_top(d: Glyph, gauge: Gauge) -> bool:
    ink, clear = Ink.of(d.contours), gauge.x_height + CLEAR_OF_BOWL
    return length(ink.band(clear, ink.top)) < length(ink.widest(clear)) + CLEAR_OF_BOWL


def _round_a(d: Glyph, gauge: Gauge, bare: bool) -> Shape:
    """A bare ascender is lowered, and keeps its end. One with a serif is cut."""
    ink, clear = Ink.of(d.contours), gauge.x_height + CLEAR_OF_BOWL
    left = ink.widest(clear)[0]

    def ascends(points: Points) -> np.ndarray:
        return (points.imag > clear) | ((points.imag > gauge.x_height) & (points.real > left - 3))

    if not bare:
        return cut_off(d.contours, gauge.x_height, ascends)
    rigid, drop = max(ink.top - 0.7 * gauge.stem, clear), ink.top - gauge.x_height
    heights = (rigid - drop - CLEAR_OF_BOWL, rigid), (0, drop)

    def lowered(points: Points) -> Points:
        on_stem = ascends(points) | (points.real > left + gauge.stem / 2)
        return np.asarray(points - 1j * on_stem * np.interp(points.imag, *heights))

    return warped(d.contours, lowered)


def _hooked_g(q: Glyph, j: Glyph, gauge: Gauge) -> Shape:
    bowl = Ink.of(q.contours)
    stem = bowl.widest(-CLEAR_OF_BOWL)

    def descends(points: Points) -> np.ndarray:
        return (points.imag < -CLEAR_OF_BOWL) | ((points.imag < SEAM) & (points.real > stem[0] - 3))

    foot = foot_of(j, 0.4 * gauge.x_height, stem)
    ink = Ink.of(foot)
    lacking = max(ink.left - bowl.left - HOOK_INSET * bowl.width, 0)
    # The terminal keeps its shape, and the stroke that leads to it gets longer.
    keel = min(min(foot[0].starts.tolist(), key=lambda node: node.imag).real, stem[0] - 10)
    hook = warped(foot, lambda points: points - lacking * np.interp(points.real, (keel, stem[0]), (1, 0)))
    return cut_off(q.contours, SEAM, descends) + hook
