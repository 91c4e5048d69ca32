"""The characters that are drawn as fields. The back end composes the rest of a font from these."""

import string

LETTERS = string.ascii_uppercase + string.ascii_lowercase
ALPHANUMERIC = LETTERS + string.digits
ASCII = ALPHANUMERIC + string.punctuation
# Any drawing of a few characters has these too. A font is measured on them, and they lend parts to others. A fixed
# pitch is known by more than 26 letters.
TELLING = "DEHIOSTabdeghijlmnopqrstuxz"
EXTRA_LETTERS = "ßÆæØøŒœÐðÞþıµ"
SYMBOLS = "‘’–—‹•€£¥¢¤§¶©®™°±×÷¬¸"

# A combining mark is cut from a lower-case letter that carries it, because a font's spacing accents are often
# missing or drawn at another size. The macron is the exception: Latin-1 has no letter with one.
MARK_CARRIERS = {
    "\u0300": "è",
    "\u0301": "é",
    "\u0302": "ê",
    "\u0303": "ñ",
    "\u0308": "ö",
    "\u030a": "å",
}
SPACING_ACCENTS = "¯ˇ"

DRAWN = ASCII + EXTRA_LETTERS + SYMBOLS + SPACING_ACCENTS + "".join(MARK_CARRIERS)
