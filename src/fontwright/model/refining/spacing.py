"""The white between letters, and figures of one width."""

import string
from dataclasses import replace

import numpy as np

from fontwright.fontfile.compose.ink import Ink, length
from fontwright.glyphs.outline import Contour, Glyph, Outlines, straight_rows
from fontwright.glyphs.outlined import OLD_STYLE
from fontwright.model.outlines.spacing import FOOT_HEIGHT, all_tracked, in_pitch
from fontwright.model.refining.gauging import STEM_LEVELS, Gauge

LEFT_STEMS, RIGHT_STEMS = "bhiklmnpruıłþ", "adhilmnquıđﬁﬂ"
MOST_TUCK = 0.65  # of what reaches beyond a stem


def with_tracking(outlines: Outlines, units: float, pixel: float = 0) -> Outlines:
    """In a pixel font, both sides of a glyph gain whole pixels."""
    units = round(units / pixel) * pixel if pixel else units
    return replace(outlines, glyphs=all_tracked(outlines.glyphs, units, pixel), word_space=outlines.word_space + units)


def with_stems_closer(outlines: Outlines, units: float, least_gap: float, gauge: Gauge) -> Outlines:
    """Less white between the stems of the lower case, where tracking would make its bowls or its feet touch.

    The feet are drawn in to keep `least_gap`. Where that is not enough, the stems stop short. Serifs must stay.
    """
    if units < 1 or gauge.small_caps or gauge.serif:
        return outlines
    glyphs = outlines.glyphs

    def spare(tuck: float) -> float:
        tucked = (_tucked(key, glyphs[key], tuck, gauge.x_height) for key in "hm")
        gap = min(one.advance - length(Ink.of(one.contours).band(-FOOT_HEIGHT, FOOT_HEIGHT)) for one in tucked)
        return max(gap - least_gap, 0)

    spares = spare(0), spare(MOST_TUCK)
    tuck, half = float(np.interp(units, spares, (0, MOST_TUCK))) * (spares[1] > spares[0]), min(units, spares[1]) / 2

    def closer(key: str) -> Glyph:
        left, right = half * (key in LEFT_STEMS), half * (key in RIGHT_STEMS)
        glyph = _tucked(key, glyphs[key], tuck, gauge.x_height)
        return glyph.mapped(lambda points: points - left, glyph.advance - left - right)

    keys = (key for key in LEFT_STEMS + RIGHT_STEMS if key in glyphs and glyphs[key].contours)
    return replace(outlines, glyphs=glyphs | {key: closer(key) for key in keys})


def _tucked(key: str, glyph: Glyph, tuck: float, x_height: float) -> Glyph:
    """With that share taken off whatever reaches beyond its stems. Handles follow their node, so curves stay smooth."""
    if not tuck:
        return glyph
    ink, contours = Ink.of(glyph.contours), []
    lefts, rights = zip(*(ink.span(level * x_height) for level in STEM_LEVELS), strict=True)
    body = min(lefts) if key in LEFT_STEMS else -np.inf, max(rights) if key in RIGHT_STEMS else np.inf
    for contour in glyph.contours:
        nodes = contour.points[:, 0]
        beyond = nodes.real - nodes.real.clip(*body)
        owners = np.column_stack([rows := np.arange(len(nodes)), rows, np.roll(rows, -1)])
        points = contour.points - tuck * (
            beyond[owners] + (beyond != 0)[owners] * (contour.points - nodes[owners]).real
        )
        lines = straight_rows(points[:, 0], np.roll(points[:, 0], -1))
        contours.append(Contour(np.where(contour.straight[:, None], lines, points), contour.straight))
    return replace(glyph, contours=tuple(contours))


def with_tabular_figures(outlines: Outlines, pixel: float) -> Outlines:
    """Each is centred in the widest one's advance, or in a pixel font as nearly as whole pixels allow."""
    glyphs = dict(outlines.glyphs)
    for suffix in ("", OLD_STYLE):
        figures = {key: glyphs[key] for digit in string.digits if (key := digit + suffix) in glyphs}
        pitch = round(max((glyph.advance for glyph in figures.values()), default=0))
        glyphs |= {key: in_pitch(glyph, pitch, pixel) for key, glyph in figures.items()}
    return replace(outlines, glyphs=glyphs)
