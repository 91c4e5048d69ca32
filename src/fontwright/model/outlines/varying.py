"""Keeping a variable font sound between its masters, where parts that are clear in each may pass through each other."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fontwright.fontfile.matching import Place, blends_of, matched
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Glyph, Outlines, Points, unit
from fontwright.model.outlines.checking import unsound
from fontwright.model.outlines.cutting import glyphs_of
from fontwright.model.outlines.parting import parted
from fontwright.model.outlines.school import Flags, Segments

STEPS = 4  # from one master to the next, at which the glyphs are checked
THINNEST, CLEARANCE = 5.0, 3.0  # units: a little less than a master has, so that no repair is made for a hair's breadth
PARTINGS, LONGEST_PUSH = 2, 24.0  # rounds, and units in all
RETREAT, ROUNDS = 0.15, 20  # of the way to the default master's shape, in a round
SMOOTH = 0.02  # radians


def sound_between(masters: Mapping[tuple[int, int], Outlines], default: Place) -> dict[tuple[int, int], Outlines]:
    """The masters, each with the same glyphs. The default one is not changed."""
    places: list[Place] = list(masters)
    drawn = list(matched({at: outlines.glyphs for at, outlines in masters.items()}, default).values())
    home, blends = places.index(default), blends_of(places, STEPS)
    segments = _segments({key: glyph for key, glyph in drawn[home].items() if glyph.contours})
    tables = np.array([np.concatenate([c.points for key in segments.keys for c in own[key].contours]) for own in drawn])
    advances = np.array([[own[key].advance for key in segments.keys] for own in drawn], float)
    for _ in range(ROUNDS):
        faults = _faults(segments, tables, blends, home)
        if not (faulty := faults.sum(0) > 0).any():
            break
        segments, rows = segments.only(faulty)
        tables, advances, faults = tables[:, rows], advances[:, faulty], faults[:, faulty]
        pushed = _parted(segments, tables, blends[faults.any(1)], home)
        overdone = np.bincount(segments.glyph, np.abs(pushed - tables).max((0, 2)) > LONGEST_PUSH) > 0
        cured = ~overdone & ~_faults(segments, pushed, blends, home).any(0)
        # A glyph that pushing does not cure gives up a little of its range instead.
        shares = RETREAT * ((blends > 0).T @ faults) * ~cured
        stretches = ((advances + 1) / (advances[home] + 1))[:, segments.glyph, None]  # a mark has no advance
        tables += shares[:, segments.glyph, None] * (stretches * tables[home].real + 1j * tables[home].imag - tables)
        tables[:, cured[segments.glyph]] = pushed[:, cured[segments.glyph]]
        for own, table, widths in zip(drawn, tables, advances, strict=True):
            own.update(glyphs_of(segments, table, widths))
    return {at: replace(outlines, glyphs=own) for (at, outlines), own in zip(masters.items(), drawn, strict=True)}


def _parted(segments: Segments, tables: Points, blends: Floats, home: int) -> Points:
    """What parts the glyphs in each blend is done to the masters that it is made of."""
    tables = tables.copy()
    for blend in np.tile(blends, (PARTINGS, 1)):
        points = _blended(tables, blend)
        after, faulty = parted(segments, points, tables[home])
        tables[(blend > 0) & (np.arange(len(blend)) != home)] += (after - points) * ~faulty[segments.glyph, None]
    return tables


def _faults(segments: Segments, tables: Points, blends: Floats, home: int) -> Flags:
    """(blends, glyphs). A glyph that the default master has at fault has nothing to retreat to, and is passed."""
    usual = tables[home]
    faults = [unsound(segments, _blended(tables, blend), usual, THINNEST, CLEARANCE) for blend in blends]
    own: Flags = np.array(faults) & ~unsound(segments, usual, usual, THINNEST, CLEARANCE)
    return own


def _blended(tables: Points, blend: Floats) -> Points:
    points: Points = np.tensordot(blend[blend != 0], tables[blend != 0], 1)
    return points


def _segments(glyphs: Mapping[str, Glyph]) -> Segments:
    contours = [contour for glyph in glyphs.values() for contour in glyph.contours]
    turns = (unit(c.points[:, 1] - c.starts) * unit(c.starts - np.roll(c.points[:, 2], 1)).conj() for c in contours)
    return Segments(
        tuple(glyphs),
        np.array([len(glyph.contours) for glyph in glyphs.values()]),
        np.array([len(contour.points) for contour in contours]),
        np.concatenate([contour.straight for contour in contours]),
        np.concatenate([np.abs(np.angle(own)) < SMOOTH for own in turns]),
    )
