"""The font that is to be extended: whether it can be, and its glyphs as parts to build with."""

import math
import string
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import uharfbuzz as hb

from fontwright.errors import FontwrightError
from fontwright.fontfile.compose.edits import moved
from fontwright.fontfile.compose.ink import Ink
from fontwright.fontfile.compose.pens import pen_of
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.glyphset import CAP_HEIGHT, SLANT_PIVOT, GlyphSet
from fontwright.glyphs.outline import Glyph, Outlines, Points
from fontwright.model.outlines.imitating import off_centre
from fontwright.sources.contours import real_outlines
from fontwright.sources.faces import letters_of
from fontwright.sources.source import member_count, open_font, sfnt_from_bytes

REFUSED_TABLES = {
    ("fvar",): "is a variable font. Cut a static style from it (fonttools varLib.instancer does), and extend that",
    ("COLR", "SVG ", "CBDT", "sbix"): "is a colour font, and new letters would not have its colours",
    ("morx", "mort", "kerx", "Silf"): "has Apple's or Graphite's layout tables, which cannot take new glyphs here",
    ("CFF2",): "has CFF2 outlines. Only TrueType and CFF ones can be added to",
}
# Letters to cut each mark from, and the spacing accent to fall back on.
CARRIERS = {r.GRAVE: "èòà", r.ACUTE: "éóá", r.CIRCUMFLEX: "êôâ", r.TILDE: "õñã", r.MACRON: "ēōā", r.BREVE: "ŏăğ"}
CARRIERS |= {r.DOT: "ėż", r.DIERESIS: "öëäё", r.HOOK: "ẻỏ", r.RING: "ůå", r.DOUBLE_ACUTE: "őű", r.CARON: "ěšč"}
CARRIERS |= {r.CYRILLIC_BREVE: "й", r.COMMA_BELOW: "șņ", r.DOT_BELOW: "ọẹ"}
SPACING = {r.ACUTE: "´", r.CIRCUMFLEX: "ˆ", r.TILDE: "˜", r.BREVE: "˘", r.DOT: "˙", r.DIERESIS: "¨", r.RING: "˚"}
SPACING |= {r.DOUBLE_ACUTE: "˝", r.CARON: "ˇ"}
SPACING_GAP = (15, 150)  # units above the lower case, between which a spacing accent is one for lower-case letters


@dataclass(frozen=True)
class Original:
    sfnt: bytes
    characters: frozenset[str]  # those that it maps to a glyph with ink, and its spaces
    letters: GlyphSet  # from which a model tells its style
    outlines: Outlines  # upright, with H `CAP_HEIGHT` tall, and centred in their advances
    scale: float  # the font's units to one of the outlines'
    offset: float  # by which they were moved left, since each italic leans about a height of its own

    @property
    def shear(self) -> float:
        return math.tan(math.radians(self.outlines.slant))

    def restored(self, points: Points) -> Points:
        """In the font's own units and slant."""
        return self.scale * (points + self.offset + self.shear * (points.imag - SLANT_PIVOT))

    @property
    def solid(self) -> bool:
        """Its stems are single strokes, without an inline, an outline or a texture."""
        glyphs = self.outlines.glyphs
        inks = [Ink.of(glyphs[letter].contours) for letter in "ILTil"]
        strokes = [[len(ink.runs(share * ink.top)) for share in (0.3, 0.4, 0.5)] for ink in inks]
        pieces = np.median([len(glyphs[letter].contours) for letter in "HLTn"])
        return bool((np.median(strokes, axis=1) == 1).sum() >= 2 and pieces <= 4)  # a script's others may have loops


def open_original(data: bytes, name: str) -> Original:
    """From a font file's bytes. `name` is for messages."""
    if member_count(data, name) > 1:
        raise FontwrightError(f"{name} is a collection of fonts. Extend one font at a time, from a file of its own.")
    sfnt = sfnt_from_bytes(data, name)
    font = open_font(sfnt)
    for tags, reason in REFUSED_TABLES.items():
        if set(tags) & set(font.face.table_tags):
            raise FontwrightError(f"{name} {reason}.")
    try:
        letters = letters_of(sfnt)
    except FontwrightError as error:
        raise FontwrightError(f"{name}: {error}") from error
    characters = frozenset(c for c in map(chr, font.face.unicodes) if c not in r.REPERTOIRE or _has_ink(font, c))
    outlines = real_outlines(font, tuple(key for key in r.REPERTOIRE if key in characters and not r.is_mark(key)))
    glyphs = dict(outlines.glyphs)
    if not glyphs.keys() >= characters & set(string.ascii_letters):
        raise FontwrightError(f"{name} has a texture or a pattern in its letters, which Fontwright cannot match.")
    if not characters.issuperset(string.ascii_lowercase):  # its capitals then give the measures
        glyphs = {key.lower(): glyphs[key] for key in string.ascii_uppercase} | glyphs
    offset = float(np.median([off_centre(glyphs[key]) for key in "HOo"])) if outlines.slant else 0.0
    glyphs = {key: glyph.mapped(lambda points: points - offset) for key, glyph in glyphs.items()}
    glyphs |= _marks(glyphs)
    scale = font.get_glyph_extents(font.get_nominal_glyph(ord("H"))).y_bearing / CAP_HEIGHT
    return Original(sfnt, characters, letters, replace(outlines, glyphs=glyphs, pen=pen_of(glyphs)), scale, offset)


def _has_ink(font: hb.Font, character: str) -> bool:
    """Some fonts map the letters that they lack to an empty glyph."""
    glyph = font.get_nominal_glyph(ord(character))
    extents = glyph and font.get_glyph_extents(glyph)
    return bool(glyph) and (unicodedata.category(character) == "Zs" or bool(extents and extents.width))


def _marks(glyphs: Mapping[str, Glyph]) -> dict[str, Glyph]:
    """The font's marks as they stand on its own letters, small and capital."""
    marks = {}
    for mark, carriers in CARRIERS.items():
        forms = {mark: carriers} | ({mark + ".case": carriers.upper()} if mark in r.MARKS_ABOVE else {})
        for key, letters in forms.items():
            if cut := next(filter(None, (_cut(glyphs, letter, mark in r.MARKS_BELOW) for letter in letters)), None):
                marks[key] = cut
    lower_case = Ink.of(glyphs["o"].contours).top
    for mark, accent in (SPACING | {r.OGONEK: "˛"}).items():
        if mark not in marks and accent in glyphs:
            ink = Ink.of(glyphs[accent].contours)
            if ink.bottom < -80 if mark == r.OGONEK else SPACING_GAP[0] < ink.bottom - lower_case < SPACING_GAP[1]:
                marks[mark] = Glyph(0, moved(glyphs[accent].contours, -ink.centre.real))
    return marks


def _cut(glyphs: Mapping[str, Glyph], letter: str, below: bool) -> Glyph | None:
    """The letter's mark, if the rest of it is its plain base."""
    base = unicodedata.normalize("NFD", letter)[0]
    base = "e" if base == "е" else base
    if letter not in glyphs or base not in glyphs:
        return None
    plain = Ink.of(glyphs[base].contours)
    clear = [
        ink.top < plain.bottom + 5 if below else ink.bottom > plain.top - 5
        for ink in (Ink.of([contour]) for contour in glyphs[letter].contours)
    ]
    mark, rest = ([c for c, own in zip(glyphs[letter].contours, clear, strict=True) if own == side] for side in (1, 0))
    if not mark or not rest or abs((body := Ink.of(rest)).height - plain.height) > 15:
        return None
    return Glyph(0, moved(mark, -body.centre.real))
