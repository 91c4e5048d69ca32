"""The names of an extended font. Its copyright and licence are never touched."""

import hashlib
from collections.abc import Sequence

from fontTools.ttLib import TTFont

from fontwright.fontfile.info import FontInfo
from fontwright.generation.naming import invented_name
from fontwright.sources.licensing import check_name, free_name, reserved_names

COPYRIGHT, FAMILY, UNIQUE, FULL, VERSION, POSTSCRIPT, LICENCE, TYPOGRAPHIC_FAMILY = 0, 1, 3, 4, 5, 6, 13, 16
TITLES = (FAMILY, FULL, TYPOGRAPHIC_FAMILY, 18, 21)  # the last two are Apple's full name and the WWS family
STAMP = "; extended with Fontwright"


def family_of(font: TTFont) -> str:
    return font["name"].getBestFamilyName() or "Untitled"


def rename(font: TTFont, name: str | None, added: str, notices: Sequence[str]) -> tuple[str, ...]:
    """Give the font `name`, or a new one if its own is reserved. Returns the reserved names that made it change."""
    table, family = font["name"], family_of(font)
    own = [record.toUnicode("replace") for record in table.names if record.nameID in (COPYRIGHT, LICENCE)]
    reserved = reserved_names([*own, *notices])
    clashes = tuple(one for one in reserved if free_name(family, [one]) != " ".join(family.split()))
    if name is not None:
        check_name(name, reserved)
    elif clashes:  # the same for every style of the family
        name = invented_name(family, [word for one in reserved for word in one.lower().split()])
    if name is not None:
        _set_family(font, family, FontInfo(name))
    # Systems cache a font by its unique name, and would go on showing the original.
    unique = f"{table.getDebugName(POSTSCRIPT)};{hashlib.sha256(added.encode()).hexdigest()[:8]}"
    for record in table.names:
        if record.nameID == UNIQUE:
            record.string = unique
        elif record.nameID == VERSION:
            record.string = record.toUnicode("replace").removesuffix(STAMP) + STAMP
    return clashes


def _set_family(font: TTFont, old: str, info: FontInfo) -> None:
    """Each name keeps what it has beside the family's, such as “Bold”."""
    table = font["name"]
    style = table.getBestSubFamilyName() or "Regular"
    plain_style = "".join(filter(str.isalnum, style.encode("ascii", "ignore").decode())) or "Regular"
    postscript = f"{info.postscript_name.partition('-')[0]}-{plain_style}"
    titles = {}
    for number in TITLES:
        if text := table.getDebugName(number):
            usual = f"{info.family} {style}" if number in (FULL, 18) else info.family
            titles[number] = text.replace(old, info.family, 1) if old in text else usual
    for number, text in (titles | {POSTSCRIPT: postscript}).items():
        table.removeNames(nameID=number)
        table.setName(text, number, 3, 1, 0x409)
    if "CFF " in font:
        cff = font["CFF "].cff
        top = cff.topDictIndex[0]
        cff.fontNames, top.FullName, top.FamilyName = [postscript], postscript, postscript.partition("-")[0]
