"""Text that means something else in another font: code, mathematics and icons.

The patterns are written for Python and JavaScript alike, so that books and web pages are judged the same way.
"""

KEPT_TAGS = ("pre", "code", "kbd", "samp", "tt", "math", "svg")
# Searched for, in any case, in the first name of a font-family.
KEPT_FAMILY = (
    r"mono(?!ton|type)|code(?!c)|courier|consol|menlo|monaco|typewriter"
    r"|math|katex|mjx|stix|^cm(r|mi|sy|ex|tt)\d"
    r"|awesome|(?<!lex|sil|rub)icon|icomoon|symbol|glyph|dingbat|wingding|webding|ornament|emoji"
)
# An icon font of any name gives itself away: it comes with the page or the book, and is never used for such words.
WORDS = r"[A-ZÀ-ÞΑ-ΩА-Я][^\s_]{0,30}\s+[^\s_]{2}|[^\s_]{2}\s+[^\s_]{1,30}\s+[^\s_]{2}"
