"""The glyphs that the outline decoder learns and draws. The back end composes the rest of a font from these."""

import string
import unicodedata

from fontwright.glyphs.charset import DRAWN

OLD_STYLE = ".osf"
GREEK = "ΓΔΘΛΞΠΣΦΨΩαβγδεζηθικλμνξπρςστυφχψω΄"
CYRILLIC = "БГДЖЗИКЛПУФЦЧШЩЪЫЬЭЮЯЄҐЂЉЊЋЏбвгджзиклмнптфцчшщъыьэюяєґђљњћџ"
HIGH_ACCENTS = "¯ˇ΄`´¨ˆ˜˘˙˚˝"  # those with an advance

OUTLINED = (
    *DRAWN,
    *"\u0304\u0306\u0307\u0309\u030b\u030c\u0326\u0327\u0328",
    *(figure + OLD_STYLE for figure in string.digits),
    *"ŋŊ†‡‰ƒﬁﬂ",
    *GREEK,
    *CYRILLIC,
    "\u0306.cyr",
)


def follows_x_height(key: str) -> bool:
    above = unicodedata.combining(key[0]) == 230 or key in HIGH_ACCENTS
    return (key[0].islower() or key.endswith(OLD_STYLE) or above) and not key.endswith(".case")
