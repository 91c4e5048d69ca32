"""A user's font as a design to start from: its own outlines, and the terms that come with them."""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from string import ascii_lowercase, digits

import numpy as np

from fontwright.fontfile.compose import workshop
from fontwright.fontfile.compose.pens import pen_of
from fontwright.fontfile.compose.rules.letters import small_capital
from fontwright.generation.deriving.borrowing import matching
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.charset import DRAWN
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Contour, Glyph, Outlines, OwnKerning
from fontwright.glyphs.outlined import CYRILLIC, GREEK, OLD_STYLE, OUTLINED
from fontwright.glyphs.reshaping.surveying import Survey, survey_of
from fontwright.model.model import Model
from fontwright.sources.contours import real_outlines
from fontwright.sources.faces import Face
from fontwright.sources.kerning import own_kerning
from fontwright.sources.licensing import Terms, terms_in

FORMAT_VERSION = 1
MOST_POINTS = 3000  # of a glyph: enough for rough edges, though not for a halftone
MOST_GAPS = 13  # small letters that a font may lack, and still have a lower case
TWINS = dict(zip("bdnpquxz", "dbuqpnzx", strict=True))  # one that is missing is measured by the other
# Built alike from the font's own figures, since few fonts have the whole set.
BUILT = {*r.SUPERIORS.values(), *"¼½¾⁄", r.DOTTED_CIRCLE}
OWN_SHAPES = (key for key, one in r.REPERTOIRE.items() if len(key) == 1 and not (one.base or r.is_mark(key)))
TAKEN = tuple(dict.fromkeys([*OUTLINED, *(key for key in OWN_SHAPES if key not in BUILT)]))
# Not the figures: those that are taken may not be the ones that the font sets by default.
KERNED = {key for key in TAKEN if key in r.REPERTOIRE and len(key) == 1 and not key.isdigit() and not r.is_mark(key)}
KERNED -= {*r.LIGATURES}


@dataclass(frozen=True, eq=False)
class Source:
    outlines: Outlines
    borrowed: str  # the characters that it lacked, and that the model drew
    labels: tuple[str, ...]  # those that it has
    terms: Terms

    @cached_property
    def survey(self) -> Survey:
        return survey_of(self.outlines.glyphs)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.to_bytes()).hexdigest()[:24]

    def to_bytes(self) -> bytes:
        glyphs = {
            key: [glyph.advance, [[c.points.view(float).tolist(), c.straight.tolist()] for c in glyph.contours]]
            for key, glyph in self.outlines.glyphs.items()
        }
        outlines = [glyphs, self.outlines.word_space, self.outlines.slant, self.outlines.pen.name]
        outlines += [sorted(self.outlines.kerning.characters), self.outlines.kerning.pairs]
        return json.dumps([FORMAT_VERSION, outlines, self.borrowed, self.labels, self.terms]).encode()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Source":
        """Raises ValueError for what `to_bytes` of this format did not write."""
        version, (glyphs, word_space, slant, pen, kerned, pairs), borrowed, labels, terms = json.loads(stored)
        if version != FORMAT_VERSION:
            raise ValueError(f"format {version}")
        drawn = {
            key: Glyph(advance, tuple(Contour(np.array(rows).view(complex), np.array(flags)) for rows, flags in rings))
            for key, (advance, rings) in glyphs.items()
        }
        outlines = Outlines(drawn, word_space, slant, Pen[pen], kerning=OwnKerning(frozenset(kerned), pairs))
        return cls(outlines, borrowed, tuple(labels), Terms(*terms))


def source_of(face: Face, model: Model, code: Floats, impressions: Mapping[str, float]) -> Source | None:
    """None if its letters are too intricate to work on. `code` and `impressions` are what the model sees in it."""
    real = real_outlines(face.font, TAKEN, MOST_POINTS)
    own = dict(real.glyphs)
    if not own.keys() >= set(face.letters.characters):
        return None
    kerning = own_kerning(face.font, _kerned(face, own))
    gaps = [key for key in ascii_lowercase if key not in own]
    if len(gaps) > MOST_GAPS:  # its capitals are then its design
        capitals = [key for key in own if key.isupper() and key.lower() in TAKEN]
        own |= {key.lower(): own[key] for key in capitals}
        kerning, gaps = _in_either_case(kerning, capitals), []
    own |= {key: own[key.upper()] for key in gaps}  # unless the model draws them
    own = {digit: own[digit + OLD_STYLE] for digit in digits if digit + OLD_STYLE in own} | own
    labels, pen = tuple(label for label, chance in impressions.items() if chance > 0.5), pen_of(own)
    # A tight serif overlaps its neighbours without joining them.
    ruled = pen is Pen.FREE and not {"serif", "slab"}.isdisjoint(labels)
    real = replace(real, glyphs=own, pen=Pen.RULED if ruled else pen, kerning=kerning)
    borrowed: dict[str, Glyph] = {}
    if pen is not Pen.PIXEL:  # the model's letters would be off its grid
        twins = {key: own[TWINS[key]] for key in gaps if key in TWINS and TWINS[key] not in gaps}
        borrowed = matching(replace(real, glyphs=own | twins), gaps, model, code, impressions)
        borrowed |= matching(replace(real, glyphs=own | borrowed), _lacking(real), model, code, impressions)
    if survey_of(own).small_caps:
        borrowed |= _small_capitals(replace(real, glyphs=own | borrowed), borrowed)
    glyphs = {key: _tidy(glyph) for key, glyph in (own | borrowed).items()}
    return Source(replace(real, glyphs=glyphs), "".join(sorted(borrowed)), labels, terms_in(face.font.face))


def _kerned(face: Face, own: Collection[str]) -> set[str]:
    """With a script's own shapes go its letters that look Latin, for the font kerns those apart."""
    alphabets = "".join(alphabet for alphabet in r.ALPHABETS.values() if KERNED.intersection(alphabet, own))
    alike = {key for key in alphabets if key not in TAKEN and face.font.get_nominal_glyph(ord(key))}
    return KERNED.intersection(own) | alike


def _in_either_case(kerning: OwnKerning, capitals: Collection[str]) -> OwnKerning:
    """Each small letter is kerned as its capital is."""
    cases = {key: key for key in sorted(kerning.characters - {one.lower() for one in capitals})}
    cases |= {key: key + key.lower() for key in capitals if key in cases}
    pairs = {
        first + second: units
        for pair, units in kerning.pairs.items()
        for first, second in product(*(cases.get(key, "") for key in pair))
    }
    return OwnKerning(frozenset("".join(cases.values())), pairs)


def _lacking(real: Outlines) -> Collection[str]:
    """What the back end cannot build from the font's own glyphs either."""
    shop = workshop(real)
    return [key for key in DRAWN if not shop.get(key)] + [key for key in GREEK + CYRILLIC if key not in real.glyphs]


def _small_capitals(whole: Outlines, keys: Collection[str]) -> dict[str, Glyph]:
    """Where the font's own small letters are capitals, so are those that it gains."""
    shop = workshop(whole)
    small = (key for key in keys if key in GREEK + CYRILLIC and key.islower())
    return {key: small_capital(shop, key.upper()) for key in small if shop.get(key.upper())}


def _tidy(glyph: Glyph) -> Glyph:
    """In hundredths of a unit, which are short to store."""
    return glyph.mapped(lambda points: np.ascontiguousarray(points.round(2)), round(float(glyph.advance), 2))
