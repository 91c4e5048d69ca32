"""The rest of the repertoire, built from the drawn glyphs while they are upright.

A drawn glyph is used as it is, and any other is made by a rule. What a font lacks the parts for is left out.
"""

from collections.abc import Container
from dataclasses import replace
from functools import cache

from fontwright.fontfile.compose.anchors import anchors_of
from fontwright.fontfile.compose.rules import make
from fontwright.fontfile.compose.workshop import MissingPartError, Workshop, fixed_pitch
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.glyphs.repertoire import ALIASES, ALPHABETS, REPERTOIRE

__all__ = ["compose", "fixed_pitch", "workshop"]


def compose(
    outlines: Outlines, *, only: str | None = None, compatible: bool = False, verdicts: dict[str, bool] | None = None
) -> dict[str, Glyph]:
    """A font's glyphs by their keys, in its order, with anchors.

    `only` narrows them to some characters and their components. With `compatible`, overlaps are kept, and masters
    that interpolate give glyphs that do, if they are given one dictionary of `verdicts`.
    """
    shop = workshop(outlines, compatible=compatible)
    shop.verdicts = shop.verdicts if verdicts is None else verdicts
    whole = cache(lambda script: all(shop.get(letter) for letter in ALPHABETS.get(script, "")))
    known = [*REPERTOIRE, *(key for key in outlines.glyphs if key not in REPERTOIRE)]
    wanted = known if only is None else {ALIASES.get(character, character) for character in f"{only} "}
    keys = {key for key in wanted if (key not in REPERTOIRE or whole(REPERTOIRE[key].script)) and shop.get(key)}
    keys |= {part for key in keys for part, _ in shop[key].components}
    return {".notdef": shop[".notdef"]} | {key: _anchored(shop, key) for key in known if key in keys}


def workshop(outlines: Outlines, *, compatible: bool = False, finished: Container[str] = ()) -> Workshop:
    return Workshop(outlines, make, compatible, finished)


def _anchored(shop: Workshop, key: str) -> Glyph:
    glyph = shop[key]
    try:
        anchors = glyph.anchors or anchors_of(shop, key)
    except MissingPartError:  # a font of capitals has no x-height to work to
        return glyph
    return glyph if anchors is glyph.anchors or not anchors else replace(glyph, anchors=anchors)
