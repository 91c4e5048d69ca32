"""The glyphs that the outline decoder learns and draws. The back end composes the rest of a font from these."""

import string

from fontwright.glyphs.charset import DRAWN

OLD_STYLE = ".osf"
GREEK = "ΓΔΘΛΞΠΣΦΨΩαβγδεζηθικλμνξπρςστυφχψω΄"
CYRILLIC = "БГДЖЗИКЛПУФЦЧШЩЪЫЬЭЮЯЄҐЂЉЊЋЏбвгджзиклмнптфцчшщъыьэюяєґђљњћџ"

OUTLINED = (
    *DRAWN,
    *"\u0304\u0306\u0307\u0309\u030b\u030c\u0326\u0327\u0328",
    *(figure + OLD_STYLE for figure in string.digits),
    *"ŋŊ†‡‰ƒﬁﬂ",
    *GREEK,
    *CYRILLIC,
    "\u0306.cyr",
)
