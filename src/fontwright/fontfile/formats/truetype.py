"""Glyphs as TrueType outlines."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from fontTools.cu2qu import curves_to_quadratic
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib.tables import _g_l_y_f as glyf
from fontTools.ttLib.tables.ttProgram import Program

from fontwright.fontfile.design import glyph_name
from fontwright.fontfile.formats.smoothing import add_smoothing
from fontwright.fontfile.rounding import on_whole_units
from fontwright.fontfile.untangling import untangled
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Contour, Glyph

QUADRATIC_ERROR = 1.0  # units

Point = tuple[float, float]


def setup_truetype(builders: Sequence[FontBuilder], masters: Sequence[Mapping[str, Glyph]], blends: Floats) -> None:
    """The outlines of one font, or of all the masters of a variable one, which must get the same points.

    `blends` are as `untangled` takes them.
    """
    converted = {glyph_name(key): list(_converted([glyphs[key] for glyphs in masters])) for key in masters[0]}
    _round(list(zip(*(glyphs for glyphs in converted.values() if glyphs[0].numberOfContours > 0), strict=True)), blends)
    for master, builder in enumerate(builders):
        builder.setupGlyf({name: glyphs[master] for name, glyphs in converted.items()})
        add_smoothing(builder.font)


def _converted(masters: Sequence[Glyph]) -> Iterator[glyf.Glyph]:
    """A variable font keeps its overlaps, and must say so or macOS leaves them white."""
    overlapping = len(masters) > 1
    points: list[list[Point]] = [[] for _ in masters]
    flags, ends = bytearray(), []
    for contours in zip(*(glyph.contours for glyph in masters), strict=True):
        for runs in _quadratic(contours):
            for own, run in zip(points, runs, strict=True):
                own += run[:-1]
            flags += bytes([glyf.flagOnCurve]).ljust(len(runs[0]) - 1, b"\0")
        ends.append(len(flags) - 1)
    for source, own in zip(masters, points, strict=True):
        glyph = glyf.Glyph()
        glyph.numberOfContours = -1 if source.components else len(ends)
        if source.components:
            glyph.components = [_component(key, offset) for key, offset in source.components]
            glyph.components[0].flags |= glyf.OVERLAP_COMPOUND * overlapping
        elif ends:
            glyph.coordinates = glyf.GlyphCoordinates()
            glyph.coordinates.array.frombytes(np.array(own, np.float64).tobytes())
            glyph.flags, glyph.endPtsOfContours, glyph.program = flags.copy(), ends, Program()
            glyph.flags[0] |= glyf.flagOverlapSimple * overlapping
            glyph.program.fromBytecode(b"")
        yield glyph


def _round(masters: Sequence[Sequence[glyf.Glyph]], blends: Floats) -> None:
    views = [[np.frombuffer(glyph.coordinates.array, np.complex128) for glyph in glyphs] for glyphs in masters]
    on_curve = np.frombuffer(b"".join(glyph.flags for glyph in masters[0]), np.uint8) & glyf.flagOnCurve > 0
    counts = np.array([end - last for glyph in masters[0] for last, end in pairwise([-1, *glyph.endPtsOfContours])])
    rounded = np.array([on_whole_units(np.concatenate(own), on_curve, counts) for own in views])
    for own, whole in zip(views, untangled(rounded, counts, blends), strict=True):
        for view, points in zip(own, np.split(whole, np.cumsum([len(view) for view in own])), strict=False):
            view[:] = points


def _quadratic(contours: Sequence[Contour]) -> Iterator[list[list[Point]]]:
    """Each segment's points in each master: backwards, because TrueType has ink on the right."""
    cubics = np.stack([np.column_stack([contour.ends, contour.points[:, ::-1]]) for contour in contours], axis=1)
    segments = cubics.view(np.float64).reshape(*cubics.shape, 2)[::-1].tolist()
    straights = np.all([contour.straight for contour in contours], axis=0)[::-1].tolist()
    errors = [QUADRATIC_ERROR] * len(contours)
    for curves, straight in zip(segments, straights, strict=True):
        yield [curve[::3] for curve in curves] if straight else curves_to_quadratic(curves, errors)


def _component(key: str, offset: complex) -> glyf.GlyphComponent:
    component = glyf.GlyphComponent()
    component.glyphName, component.x, component.y = glyph_name(key), int(offset.real), int(offset.imag)
    component.flags = glyf.ROUND_XY_TO_GRID
    return component
