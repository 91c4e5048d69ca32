"""A code drawn with a whole anatomy: by its decoder, with some letters from relatives, and then refined."""

import math
from dataclasses import replace

from fontwright.fontfile.compose.edits import united
from fontwright.glyphs.charset import TELLING
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.model.anatomy import ITALIC_SLANT, SMALL_CAPS, Anatomy
from fontwright.model.decoding.protocol import (
    DEFAULT_MASTER,
    MeasuringDecoder,
    SteerableDecoder,
    Strokes,
    VariableDecoder,
)
from fontwright.model.outlines.varying import sound_between
from fontwright.model.refining import edited, edited_masters
from fontwright.model.refining.capitals import with_small_capitals
from fontwright.model.refining.gauging import Gauge, can_gauge, gauge_of
from fontwright.model.refining.matching import matched, wanted_gauge
from fontwright.model.steering.redrawing import choices_for, letter_from

BUILT_ON = {"f": "ﬁﬂ", "i": "ﬁ", "l": "ﬂ"}


def drawn(decoder: SteerableDecoder, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
    if SMALL_CAPS not in anatomy.finishes:
        return _steered(decoder, code, anatomy, characters)
    capitals = None if characters is None else characters + (TELLING + characters).upper()
    return with_small_capitals(_steered(decoder, code, anatomy, capitals))


def masters(decoder: VariableDecoder, code: Floats, anatomy: Anatomy) -> dict[tuple[int, int], Outlines]:
    made = _steered_masters(decoder, code, anatomy)
    return {at: with_small_capitals(one) for at, one in made.items()} if SMALL_CAPS in anatomy.finishes else made


def _steered(decoder: SteerableDecoder, code: Floats, anatomy: Anatomy, characters: str | None) -> Outlines:
    anatomy = _on_own_roundness(decoder, code, anatomy)
    wanted = None
    pen = decoder if isinstance(decoder, MeasuringDecoder) and not anatomy.needs_fields else None
    draws_measures = anatomy.weight or anatomy.width or (pen and anatomy.is_measured)
    if draws_measures and can_gauge((plain := decoder.draw(code, anatomy.plain, "")).glyphs):
        wanted = wanted_gauge(own := gauge_of(plain), anatomy)
        anatomy = anatomy if own.pixel else _on_own_scale(decoder, code, anatomy, own, wanted)
    first = (
        pen.draw_to(code, anatomy, wanted, characters) if pen and wanted else decoder.draw(code, anatomy, characters)
    )
    outlines = _leaning(first, anatomy)
    if not (anatomy.settings or anatomy.redrawn) or not can_gauge(outlines.glyphs):
        return outlines
    if anatomy.is_measured:
        outlines = matched(outlines, wanted or wanted_gauge(gauge_of(outlines), anatomy))
    gauge, letters = gauge_of(outlines), dict[str, Glyph]()
    for key, choice in choices_for(decoder, code, anatomy).items():
        relative = decoder.draw_relative(code, anatomy, choice.relative) if choice.relative else outlines
        letters |= letter_from(relative, key, choice, gauge)
    outlines = edited(_with_letters(outlines, letters), anatomy, gauge)
    return _reunited(outlines) if pen else outlines


def _reunited(outlines: Outlines) -> Outlines:
    """A pen's strokes pass close to each other, so an edit may push one into the next."""
    glyphs = {key: replace(glyph, contours=united(glyph.contours)) for key, glyph in outlines.glyphs.items()}
    return replace(outlines, glyphs=glyphs)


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


def _on_own_scale(decoder: SteerableDecoder, code: Floats, anatomy: Anatomy, own: Gauge, wanted: Gauge) -> Anatomy:
    """With the weight and width at which the decoder comes nearest to the wanted ones."""
    ends = Anatomy(weight=math.copysign(1, anatomy.weight), width=math.copysign(1, anatomy.width))
    reach = decoder.strokes(code, ends) or Strokes(ends.factor("weight"), ends.factor("width"))

    def amount(name: str, most: float) -> float:
        asked = getattr(anatomy, name)
        share = abs(math.log(wanted.named(name) / own.named(name))) / max(abs(math.log(most)), 1e-3)
        return math.copysign(min(share, 1), asked) if asked else 0.0

    return replace(anatomy, weight=amount("weight", reach.stem), width=amount("width", reach.width))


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
