"""A code drawn with a whole anatomy: by its decoder, with some letters from relatives, and then refined."""

import math
from dataclasses import replace

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.model.anatomy import ITALIC_SLANT, SMALL_CAPS, Anatomy
from fontwright.model.controls import AMOUNTS
from fontwright.model.decoder import DEFAULT_MASTER, SteerableDecoder, VariableDecoder
from fontwright.model.outlines.varying import sound_between
from fontwright.model.redrawing import choices_for, letter_from
from fontwright.model.refining import edited, edited_masters
from fontwright.model.refining.capitals import with_small_capitals
from fontwright.model.refining.gauging import can_gauge, gauge_of
from fontwright.model.refining.matching import matched, wanted_gauge

BUILT_ON = {"f": "ﬁﬂ", "i": "ﬁ", "l": "ﬂ"}


def drawn(decoder: SteerableDecoder, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
    if SMALL_CAPS not in anatomy.finishes:
        return _steered(decoder, code, anatomy, characters)
    return with_small_capitals(_steered(decoder, code, anatomy, characters and characters + characters.upper()))


def masters(decoder: VariableDecoder, code: Floats, anatomy: Anatomy) -> dict[tuple[int, int], Outlines]:
    made = _steered_masters(decoder, code, anatomy)
    return {at: with_small_capitals(one) for at, one in made.items()} if SMALL_CAPS in anatomy.finishes else made


def _steered(decoder: SteerableDecoder, code: Floats, anatomy: Anatomy, characters: str | None) -> Outlines:
    anatomy = _on_own_roundness(decoder, code, anatomy)
    outlines = _leaning(decoder.draw(code, anatomy, characters), anatomy)
    if not (anatomy.settings or anatomy.redrawn) or not can_gauge(outlines.glyphs):
        return outlines
    if anatomy.is_measured:
        own = decoder.draw(code, anatomy.plain, "") if anatomy.weight or anatomy.width else outlines
        outlines = matched(outlines, wanted_gauge(gauge_of(own), anatomy, decoder.strokes(code, anatomy)))
    gauge, letters = gauge_of(outlines), dict[str, Glyph]()
    for key, choice in choices_for(decoder, code, anatomy).items():
        relative = decoder.draw_relative(code, anatomy, choice.relative) if choice.relative else outlines
        letters |= letter_from(relative, key, choice, gauge)
    return edited(_with_letters(outlines, letters), anatomy, gauge)


def _steered_masters(decoder: VariableDecoder, code: Floats, anatomy: Anatomy) -> dict[tuple[int, int], Outlines]:
    anatomy = _on_own_roundness(decoder, code, anatomy)
    made = {at: _leaning(one, anatomy) for at, one in decoder.masters(code, anatomy).items()}
    if not (anatomy.settings or anatomy.redrawn):
        return made
    if (rest := replace(anatomy, weight=0, width=0)).is_measured:
        made = {at: matched(one, wanted_gauge(gauge_of(one), rest)) for at, one in made.items()}
        made = sound_between(made, DEFAULT_MASTER)
    gauges, plain = {at: gauge_of(one) for at, one in made.items()}, made
    for key, choice in choices_for(decoder, code, anatomy).items():
        relatives = decoder.masters(code, anatomy, choice.relative) if choice.relative else plain
        made = {at: _with_letters(one, letter_from(relatives[at], key, choice, gauges[at])) for at, one in made.items()}
    return edited_masters(made, DEFAULT_MASTER, anatomy, gauges)


def weight_for(decoder: SteerableDecoder, code: Floats, usual: float) -> float:
    """The weight that changes this design's stems as much as `usual` changes those of most. It may be out of range."""
    end = Anatomy(weight=math.copysign(1, usual))
    if not (strokes := decoder.strokes(code, end)):
        return usual
    return math.copysign(abs(AMOUNTS["weight"].factor ** usual - 1) / max(abs(strokes.stem - 1), 1e-3), usual)


def _on_own_roundness(decoder: SteerableDecoder, code: Floats, anatomy: Anatomy) -> Anatomy:
    own = decoder.roundness(code)
    return replace(anatomy, roundness=own + (1 - own) * anatomy.roundness)


def _leaning(outlines: Outlines, anatomy: Anatomy) -> Outlines:
    if not anatomy.upright:
        return outlines
    return replace(outlines, slant=anatomy.slant + ITALIC_SLANT * anatomy.italic, italic=anatomy.italic)


def _with_letters(outlines: Outlines, letters: dict[str, Glyph]) -> Outlines:
    """Without the drawn glyphs that are built on the old letters. The back end builds others."""
    stale = {key for letter in letters for key in BUILT_ON.get(letter, "")}
    return replace(outlines, glyphs={k: glyph for k, glyph in (outlines.glyphs | letters).items() if k not in stale})
