"""What must be drawn so that a few characters are composed as they are in the whole font."""

import string

from fontwright.fontfile.compose.rules.signs import REPEATS
from fontwright.glyphs.charset import DRAWN, SPACING_ACCENTS, TELLING
from fontwright.glyphs.repertoire import ALIASES, ALPHABETS, LIGATURES, REPERTOIRE, is_mark

# One mark may be made from another, or from a sign.
MARKS = "".join(key for key in REPERTOIRE if is_mark(key) and len(key) == 1) + SPACING_ACCENTS + "¸ı.,"
SOURCES = LIGATURES | REPEATS | ALIASES | {" ": "", "ﬁ": "fı", "ﬃ": "ﬁ", "ﬄ": "ﬂ"}
SOURCES |= dict.fromkeys(string.digits, string.digits)  # they are lined up, and spaced, together
SOURCES |= {"¡": "!", "¿": "?", "›": "‹", "‘": "’", "’": ",", "‚": "’.", "–": "-", "—": "-"}
SOURCES |= {"ł": "l", "Ł": "L", "đ": "d", "Đ": "Ð", "ȷ": "j"}


def parts_of(characters: str) -> str | None:
    """With the letters by which the font is measured. None if it takes the whole font."""
    parts, unseen = set(), [*TELLING, *characters]
    while unseen:
        if (key := unseen.pop()) in parts:
            continue
        parts.add(key)
        if key in SOURCES or key in DRAWN + MARKS or key not in REPERTOIRE:
            unseen += SOURCES.get(key, MARKS * is_mark(key))
        elif (record := REPERTOIRE[key]).marks and record.script not in ALPHABETS:
            unseen += record.base + MARKS
        else:
            return None
    return "".join(sorted(parts))
