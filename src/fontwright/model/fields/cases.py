"""A design that lies between capitals and a lower case is made all capitals, as most such real ones are."""

from dataclasses import replace

import numpy as np

from fontwright.glyphs.glyphset import TOP, GlyphSet
from fontwright.glyphs.silhouettes import silhouettes
from fontwright.model.fields.mending import mean_haze

TELLING = "abdefghnqrt"  # unlike their capitals
SAME_FORM = 0.6  # correlation of two silhouettes
MUDDLE = (0.15, 0.9)  # the share of those letters that have their capitals' forms
HAZY = 0.05
TALL = 560.0  # units; an x-height that is nearly the capitals'


def of_one_mind(glyphs: GlyphSet) -> GlyphSet:
    """A lower case that is drawn clearly is left as it is, whatever its forms."""
    if np.median([glyphs.metric(letter, TOP) for letter in "aenrux"]) < TALL or mean_haze(glyphs.only(TELLING)) < HAZY:
        return glyphs
    likeness = (silhouettes(glyphs, TELLING) * silhouettes(glyphs, TELLING.upper())).sum(1)
    if not MUDDLE[0] <= np.mean(likeness > SAME_FORM) <= MUDDLE[1]:
        return glyphs
    rows = {character: row for row, character in enumerate(glyphs.characters)}
    capitals = [rows.get(character.upper(), row) for character, row in rows.items()]
    return replace(glyphs, fields=glyphs.fields[capitals], metrics=glyphs.metrics[capitals])
