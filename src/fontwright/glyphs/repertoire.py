"""Every glyph that a font can have, with one record for each.

A glyph's key is its character, followed by a suffix such as ".case" if it is an alternate.
"""

import string
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

LATIN, GREEK, CYRILLIC, COMMON = "Latin", "Greek", "Cyrillic", "Common"

GRAVE, ACUTE, CIRCUMFLEX, TILDE, MACRON = "\u0300", "\u0301", "\u0302", "\u0303", "\u0304"
BREVE, DOT, DIERESIS, HOOK, RING, DOUBLE_ACUTE, CARON = (chr(code) for code in range(0x306, 0x30D))
TURNED_COMMA, COMMA_ABOVE, HORN, DOT_BELOW = "\u0312", "\u0313", "\u031b", "\u0323"
COMMA_BELOW, CEDILLA, OGONEK, MACRON_BELOW = "\u0326", "\u0327", "\u0328", "\u0331"
CYRILLIC_BREVE, TONOS, CZECH_CARON = BREVE + ".cyr", ACUTE + ".greek", CARON + ".alt"
DOTTED_CIRCLE = "\u25cc"

MARKS_ABOVE = (
    *(GRAVE, ACUTE, CIRCUMFLEX, TILDE, MACRON, BREVE, DOT, DIERESIS, HOOK, RING, DOUBLE_ACUTE, CARON),
    *(TURNED_COMMA, COMMA_ABOVE, CYRILLIC_BREVE),
)
MARKS_BELOW = (DOT_BELOW, COMMA_BELOW, MACRON_BELOW)
JOINED_MARKS = (HORN, CEDILLA, OGONEK)
WIDE_MARKS = (CIRCUMFLEX, TILDE, MACRON, BREVE, DIERESIS, CARON)  # these have a ".narrow" form, for i and j
STACKED_MARKS = (GRAVE, ACUTE, CIRCUMFLEX, TILDE, BREVE, HOOK)  # these have a ".stack" form, for use in pairs

ALIASES = {"\u00a0": " ", "\u00ad": "-"}  # characters that share another's glyph
LIGATURES = {"ﬃ": "ffi", "ﬄ": "ffl", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl"}
SUPERIORS = dict(zip(string.digits, "⁰¹²³⁴⁵⁶⁷⁸⁹", strict=True))
DOTLESS = {"i": "ı", "j": "ȷ", "į": "į.dotless", "ị": "ị.dotless", "і": "ı", "ј": "ȷ"}
BULGARIAN = "ДЛвгджзиклптцшщю"  # these have forms of their own in that language

# A font has a script if it has all of these, and otherwise has none of the script's letters.
ALPHABETS = {
    GREEK: "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏΪΫαβγδεζηθικλμνξοπρςστυφχψωάέήίόύώϊϋΐΰ",
    CYRILLIC: "".join(map(chr, range(0x400, 0x460))) + "Ґґ",
}

_LATIN = (
    string.ascii_letters
    + "".join(c for c in map(chr, range(0xC0, 0x17F)) if c not in "×÷ĸŉ")
    + "ȘșȚțȷẞƒẀẁẂẃẄẅƠơƯư"
    + "".join(map(chr, range(0x1EA0, 0x1EFA)))  # Vietnamese
    + "ǍǎǏǐǑǒǓǔǦǧǪǫǴǵǸǹȲȳḌḍḤḥḶḷḾḿṄṅṆṇṚṛṢṣṬṭẒẓƏəƎǝƆɔƐɛƗɨɄʉꞋꞌ"
)
_MORE_CYRILLIC = "ӀӏӐӑӒӓӢӣӦӧӮӯӰӱӘәҺһӨө"
_SIGNS = (
    " "
    + string.digits
    + string.punctuation
    + "¡¢£¤¥¦§¨©ª«¬®¯°±´µ¶·¸º»¼½¾¿×÷ʻʼˆˇ˘˙˚˛˜˝\u2009\u202f\u2010\u2011–—‘’‚“”„†‡•…‰‹›⁄€№™−"
    + "".join(SUPERIORS.values())
    + DOTTED_CIRCLE
)
_GREEK_SIGNS = "΄΅\u037e\u0387"

_SAME_SHAPE = dict(
    zip(
        "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο" + "АВЕМНОРСТХІЈЅӀӘаеорсухіјѕӏәһ" + "Đǝʻʼ\u2010\u2011\u037e\u0387",
        "ABEZHIKMNOPTYXo" + "ABEMHOPCTXIJSIƏaeopcyxijsləh" + "Ðə‘’--;·",
        strict=True,
    )
)
_SAME_SHAPE |= {"i.loclTRK": "i"}
# Letters that are not written as Unicode decomposes them.
_SPELLED = {letter: (unicodedata.normalize("NFD", letter)[0], COMMA_BELOW) for letter in "ĢĶķĻļŅņŖŗ"}
_SPELLED |= {letter: (unicodedata.normalize("NFD", letter)[0], CZECH_CARON) for letter in "ďĽľť"}
_SPELLED |= {"ģ": ("g", TURNED_COMMA), "į.dotless": ("ı", OGONEK), "ị.dotless": ("ı", DOT_BELOW)}
_SPELLED |= {"ѓ.loclSRB": ("г.loclSRB", ACUTE)}
_SPELLED |= {"й.loclBGR": ("и.loclBGR", CYRILLIC_BREVE), "ѝ.loclBGR": ("и.loclBGR", GRAVE)}
_OTHER_ALTERNATES = (
    *("·.loclCAT", "·.loclCAT.case"),
    *(f"{letter}.loclSRB" for letter in "бгдпт"),
    *(f"{letter}.loclBGR" for letter in BULGARIAN),
    *(digit + suffix for suffix in (".tf", ".osf", ".tosf", ".numr", ".dnom") for digit in string.digits),
)
# Each word is a glyph, then the glyphs whose left and right side it has.
_SIDES = (
    "ÆÆE ŒOE æae œoe ØOO øoo ÐÐD ÞPÞ þbp ßßß ıii ȷjj đdđ ħħh ŁŁL łłł ŦTT ŧtt ƠOƠ ơoơ ƯUƯ ưuư ďdď ľlľ ĽLĽ ťtť "
    "ĲIJ ĳij ĿLĿ ŀlŀ ŋnŋ ﬀff ﬁfi ﬂfl ﬃfi ﬄfl “‘‘ ”’’ „‚‚ «‹‹ »›› ….. —–– ӨOO өoo ЃГГ ѓгг"
)


@dataclass(frozen=True)
class Record:
    key: str
    script: str
    base: str  # the glyph that this one is, apart from its marks; empty if it has a shape of its own
    marks: tuple[str, ...]  # from the base outwards
    left: str  # this and the next: the glyph whose side this one has, for kerning
    right: str


def is_mark(key: str) -> bool:
    return unicodedata.combining(key[0]) > 0


def lacking_scripts(keys: Collection[str]) -> list[str]:
    """Those of Greek and Cyrillic that cannot be written with these glyphs."""
    return [script for script, alphabet in ALPHABETS.items() if not all(letter in keys for letter in alphabet)]


def scripts_sentence(keys: Collection[str]) -> str:
    """What a font with these glyphs can write, for its user."""
    lacking = lacking_scripts(keys)
    *others, last = (script for script in (LATIN, *ALPHABETS) if script not in lacking)
    has = f"It has {', '.join(others)} and {last} letters" if others else f"It has {last} letters"
    return f"{has}, but no {' or '.join(lacking)}." if lacking else f"{has}."


def _script(key: str) -> str:
    if key in _GREEK_SIGNS:
        return GREEK
    if key[0] in _SIGNS or is_mark(key):
        return COMMON
    return {3: GREEK, 4: CYRILLIC}.get(ord(key[0]) >> 8, LATIN)


@cache
def _spelling(key: str) -> tuple[str, ...]:
    """The base and the marks; nothing for a shape of its own."""
    if key in _SAME_SHAPE:
        return (_SAME_SHAPE[key],)
    if key in _SPELLED:
        return _SPELLED[key]
    base, *marks = list(unicodedata.normalize("NFD", key[0]))
    if len(key) > 1 or not marks or not base.isalpha():
        return ()
    if HORN in marks and len(marks) > 1:
        base, marks = unicodedata.normalize("NFC", base + HORN), [mark for mark in marks if mark != HORN]
    if marks[-1] in MARKS_ABOVE:
        base = DOTLESS.get(base, base)
    native = {GREEK: {ACUTE: TONOS}, CYRILLIC: {BREVE: CYRILLIC_BREVE}}.get(_script(key), {})
    return (base, *(native.get(mark, mark) for mark in marks))


def _records() -> Iterator[Record]:
    sides = {word[0]: (word[1], word[2]) for word in _SIDES.split()}
    sides |= {capital: (capital, _spelling(capital)[0]) for capital in "ΆΈΉΊΌΎΏ"}  # the tonos stands to the left

    def side(key: str, which: int) -> str:
        model = sides[key][which] if key in sides else (_spelling(key) or (key,))[0]
        return key if model == key else side(model, which)

    marks = (*MARKS_ABOVE, *MARKS_BELOW, *JOINED_MARKS, TONOS, CZECH_CARON)
    forms = {".case": MARKS_ABOVE, ".narrow": WIDE_MARKS, ".stack": STACKED_MARKS}
    characters = _SIGNS + _LATIN + _GREEK_SIGNS + "".join(ALPHABETS.values()) + _MORE_CYRILLIC + "".join(LIGATURES)
    keys = {*characters, *marks, *_SAME_SHAPE, *_SPELLED, *_OTHER_ALTERNATES}
    keys |= {mark + suffix for suffix, those in forms.items() for mark in those}
    for key in sorted(keys, key=lambda key: (len(key) > 1, key)):
        base, *own = _spelling(key) or ("",)
        yield Record(key, _script(key), base, tuple(own), side(key, 0), side(key, 1))


REPERTOIRE = {record.key: record for record in _records()}  # in a font's order
