"""The broad pen as a `Decoder`."""

from dataclasses import replace

from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.charset import LETTERS, TELLING
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Outlines
from fontwright.model import networks
from fontwright.model.anatomy import ITALIC_SLANT, JOINED, Anatomy
from fontwright.model.blackletter.ductus import Forms
from fontwright.model.blackletter.fitting import fitted
from fontwright.model.blackletter.hand import DRAFTED, Hand, hand_of, letter
from fontwright.model.blackletter.traditions import ductus_of
from fontwright.model.decoding.protocol import Relative, Strokes
from fontwright.model.fields import FieldDecoder
from fontwright.model.fields.adjusting import WIDEST
from fontwright.model.fields.finishes import finished
from fontwright.model.refining.gauging import Gauge
from fontwright.model.weights import Weights
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font

LABEL, PRESENT = "blackletter", 0.5
BOLD, BROADEST = 1.35, 175.0  # times the stem, and the most units
FORMS_OF_A: dict[str | None, Forms] = {"two-storey": {"a": 0}, "one-storey": {"a": 1}}
PIXEL, PIXEL_HAIRLINE = 50, 42.0  # units; the coarsest grid that holds a lozenge, and a stroke that fills its diagonal


class BlackletterDecoder:
    """`fields` drafts the hand. The back end builds the accents, which its rules match to the pen."""

    def __init__(self, weights: Weights, fields: FieldDecoder) -> None:
        self._weights, self._fields, description = weights, fields, weights.description
        # A blackletter that the model was taught is wanted for its own letters.
        self._taught = description.training.get("taught", ())
        self._able = set(LETTERS) <= set(description.characters)

    def can_draw(self, code: Floats, anatomy: Anatomy) -> bool:
        has = {label for label, chance in networks.impressions(self._weights, code).items() if chance > PRESENT}
        return self._able and LABEL in has and has.isdisjoint(self._taught) and JOINED not in anatomy.finishes

    def doubt(self, code: Floats) -> float:
        return 0.0

    def drafts(self, code: Floats) -> tuple[()]:
        return ()

    def draw(self, code: Floats, anatomy: Anatomy, characters: str | None = None) -> Outlines:
        return self._written(code, anatomy, characters, {})

    def draw_to(self, code: Floats, anatomy: Anatomy, wanted: Gauge, characters: str | None) -> Outlines:
        """With the nib and the proportions that give those measures."""
        return self._written(code, anatomy, characters, {}, wanted)

    def strokes(self, code: Floats, anatomy: Anatomy) -> Strokes:
        return Strokes(anatomy.factor("weight"), WIDEST**anatomy.width)

    def roundness(self, code: Floats) -> float:
        return 0.0

    def relatives(self, code: Floats, character: str) -> list[Relative]:
        """Each form of the character and of its parts."""
        if character not in (ductus := ductus_of(code)).characters:
            return []
        counts = enumerate(ductus.form_counts.items())
        parts = ((source, count) for source, (name, count) in counts if ductus.uses(character, name))
        return [Relative(character, source, form) for source, count in parts for form in range(count)]

    def draw_relative(self, code: Floats, anatomy: Anatomy, relative: Relative) -> Outlines:
        name = [*ductus_of(code).form_counts][relative.source]
        return self._written(code, anatomy, relative.character, {name: relative.shape})

    def _written(
        self, code: Floats, anatomy: Anatomy, characters: str | None, forms: Forms, wanted: Gauge | None = None
    ) -> Outlines:
        draft = self._fields.first_draft(code, DRAFTED)
        hand = _adjusted(hand_of(draft, code, networks.impressions(self._weights, code)), anatomy)
        hand = replace(hand, forms={**hand.forms, **FORMS_OF_A.get(anatomy.a, {}), **forms})
        hand = fitted(hand, wanted) if wanted else hand
        # A finish measures all the letters.
        wanted_letters = hand.ductus.characters if characters is None or anatomy.needs_fields else TELLING + characters
        glyphs = {key: letter(key, hand) for key in hand.ductus.characters if key in wanted_letters}
        slant = draft.slant + ITALIC_SLANT * anatomy.italic + anatomy.slant
        outlines = Outlines(glyphs, hand.pitch or 1.1 * (hand.stem + hand.counter), slant, Pen.RULED)
        return _finished(outlines, anatomy.finishes) if anatomy.needs_fields else outlines


def _adjusted(hand: Hand, anatomy: Anatomy) -> Hand:
    """A broader nib takes some of the counters, and the letters make room for the rest."""
    stem = min(hand.stem * anatomy.factor("weight") * (BOLD if anatomy.bold else 1), BROADEST)
    pitch = (hand.stem + hand.counter + 0.9 * (stem - hand.stem)) * WIDEST**anatomy.width
    hairline = hand.hairline * (anatomy.factor("weight") * stem / hand.stem) ** 0.5
    hand = replace(hand, stem=stem, counter=max(pitch - stem, 0.5 * hand.counter), hairline=hairline)
    return _on_pixels(hand, anatomy.bold) if "pixel" in anatomy.finishes else hand


def _on_pixels(hand: Hand, bold: bool) -> Hand:
    """Sampling its smooth letters instead would give each stem another width, and lose the hairlines."""

    def whole(units: float, fewest: int) -> float:
        return PIXEL * max(round(units / PIXEL), fewest)

    return replace(
        hand,
        pixel=PIXEL,
        stem=whole(0.9 * hand.stem, 3 if bold else 2),
        counter=whole(hand.counter, 3),
        hairline=PIXEL_HAIRLINE,
        x_height=whole(hand.x_height, 10),
        ascender=whole(hand.ascender, 15),
        descender=-whole(-hand.descender, 4),
    )


def _finished(outlines: Outlines, finishes: tuple[str, ...]) -> Outlines:
    """Finishes are applied to fields."""
    fields = extract_glyphs(open_font(build_font(replace(outlines, slant=0), FontInfo("Pen")).to_bytes()))
    return outlines_of(finished(replace(fields, slant=outlines.slant, pen=Pen.RULED), finishes), pixel=PIXEL)
