"""The shapes that a font's new characters are built from: its own where they serve, and else the model's."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from fontwright.extending.original import Original
from fontwright.fontfile.compose import workshop
from fontwright.fontfile.compose.rules.letters import small_capital
from fontwright.fontfile.compose.rules.written import WRITTEN, is_cursive, needs_rewriting
from fontwright.fontfile.compose.workshop import Workshop
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.outlined import OUTLINED
from fontwright.model.controls import ONE_STOREY
from fontwright.model.describing import style_of_glyphs
from fontwright.model.model import ModelPath, load_model
from fontwright.model.outlines.decoder import OutlineDecoder
from fontwright.model.outlines.imitating import imitated
from fontwright.model.refining.grafting import storeys_of

TWINS = {"Γ": "Г", "Г": "Γ", "Π": "П", "П": "Π", "Φ": "Ф", "Ф": "Φ"}
NOT_SOLID = "Its letters have an inline, an outline or a texture, so only its own letters and marks can be combined."
UNMATCHED = "Fontwright cannot match this style: it draws only text faces, and none of them is near enough to this one."
NO_DECODER = "This model has no outline decoder to draw letters with."


@dataclass(frozen=True)
class Stock:
    shop: Workshop
    drawn: Collection[str] = ()  # the keys whose shapes are the model's
    refusal: str = ""  # why the model drew nothing


def stock(original: Original, wanted: Collection[str], model: ModelPath) -> Stock:
    own, shop = original.outlines.glyphs, _shop(original, {})
    if not original.solid:
        return Stock(shop, refusal=NOT_SOLID)
    needed = {shape_of(key) for key in wanted} | {mark for key in wanted for mark in r.REPERTOIRE[key].marks}
    needed |= {"΄"} if r.TONOS in needed else set()
    keys = {key for key in needed - set(own) if (TWINS.get(key) not in own if _is_foreign(key) else not shop.get(key))}
    small: set[str] = set()
    if shop.small_caps:  # each new small letter is then its capital, at that size
        plain = (key for key in wanted if _is_foreign(key) and not r.REPERTOIRE[key].marks)
        lower = {key for key in (*keys, *plain) if key.isalpha() and key.islower()}
        small = {key for key in lower if _capital(key) in r.REPERTOIRE and key != "µ"}
        keys = (keys - lower) | ({shape_of(_capital(key)) for key in small} - set(own))

    drawn: Mapping[str, Glyph] | None = {}
    if keys := keys & set(OUTLINED):
        loaded = load_model(model)
        decoder = next((one for one in loaded.decoders if isinstance(one, OutlineDecoder)), None)
        if decoder is None:
            return Stock(shop, refusal=NO_DECODER)
        drawn = imitated(decoder, style_of_glyphs(original.letters, loaded), original.outlines, keys)
    if drawn is None:
        return Stock(shop, refusal=UNMATCHED)

    shop = _shop(original, drawn, cursive=_wants_cursive(original, drawn))
    rewritten = (key for key in WRITTEN if shop.italic and key in drawn and needs_rewriting(shop, key))
    borrowed = {key: Glyph(shop[key].advance, shop.shape(key)) for key in rewritten}
    borrowed |= {key: _small_capital(shop, _capital(key)) for key in small if shop.get(_capital(key))}
    from_model = (drawn.keys() - borrowed.keys()) | {key for key in small if _capital(key) in drawn}
    return Stock(_shop(original, {**drawn, **borrowed}), from_model)


def shape_of(key: str) -> str:
    """The glyph that this one is, without its marks and whatever its script."""
    return shape_of(base) if (base := r.REPERTOIRE[key].base) else key


def _capital(letter: str) -> str:
    return "ẞ" if letter == "ß" else letter.upper()


def _is_foreign(key: str) -> bool:
    return r.REPERTOIRE[key].script in r.ALPHABETS or key == r.CYRILLIC_BREVE


def _wants_cursive(original: Original, drawn: Mapping[str, Glyph]) -> bool:
    """A true italic has cursive Cyrillic, whichever forms its likest school has, unless its own is not."""
    own = original.outlines
    if own.glyphs.keys() >= {"п", "т"}:
        return is_cursive(own.glyphs)
    return is_cursive(drawn) or (own.slant > 0 and storeys_of("a", own.glyphs["a"]) == ONE_STOREY)


def _shop(original: Original, drawn: Mapping[str, Glyph], cursive: bool = False) -> Workshop:
    own = original.outlines
    return workshop(replace(own, glyphs={**drawn, **own.glyphs}, italic=cursive), finished=own.glyphs)


def _small_capital(shop: Workshop, capital: str) -> Glyph:
    return shop[latin.lower()] if (latin := shape_of(capital)).isascii() else small_capital(shop, capital)
