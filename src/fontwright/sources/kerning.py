"""The kerning that a shaper finds in a real font, however it is stored."""

from collections.abc import Collection, Sequence

import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import CAP_HEIGHT
from fontwright.glyphs.outline import NOT_KERNED, OwnKerning
from fontwright.glyphs.repertoire import COMMON, REPERTOIRE

ONLY_KERNING = dict.fromkeys(("liga", "clig", "calt", "rlig", "rclt", "ccmp", "locl"), False)


def shaped_pairs(font: hb.Font, firsts: Sequence[str], seconds: Sequence[str]) -> NDArray[np.int32]:
    """(firsts, seconds), in the font's units."""
    features = ONLY_KERNING | {"kern": True}

    def width(text: str) -> int:
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.script = buffer.script or "Latn"
        hb.shape(font, buffer, features)
        return sum(position.x_advance for position in buffer.glyph_positions)

    alone = {key: width(key) for key in {*firsts, *seconds}}
    return np.array([[width(a + b) - alone[a] - alone[b] for b in seconds] for a in firsts], np.int32)


def own_kerning(font: hb.Font, characters: Collection[str]) -> OwnKerning:
    """Among those characters, at the scale of `real_outlines`. A font with no kerning has decided nothing."""
    scale = CAP_HEIGHT / font.get_glyph_extents(font.get_nominal_glyph(ord("H"))).y_bearing
    scripts = {one: REPERTOIRE[one].script for one in sorted(characters)}
    pairs: dict[str, float] = {}
    for script in sorted(set(scripts.values())):
        firsts = [one for one, own in scripts.items() if own == script]
        seconds = [one for one, own in scripts.items() if own in (script, COMMON) or script == COMMON]
        values = np.rint(scale * shaped_pairs(font, firsts, seconds))
        pairs |= {firsts[row] + seconds[column]: int(values[row, column]) for row, column in np.argwhere(values)}
    return OwnKerning(frozenset(characters), pairs) if pairs else NOT_KERNED
