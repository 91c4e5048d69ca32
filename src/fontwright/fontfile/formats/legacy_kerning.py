"""The `kern` table, for PowerPoint and e-readers, which do not read GPOS."""

import unicodedata
from functools import cache

import numpy as np
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

from fontwright.fontfile.design import glyph_name
from fontwright.fontfile.kerning import Kerning
from fontwright.fontfile.kerning.pairs import script_of

MOST_LEGACY_PAIRS = 10_920  # that fit in the one subtable which Windows reads
HORIZONTAL = 1


def setup_legacy_kerning(font: TTFont, kerning: Kerning) -> None:
    """The largest pairs of the commonest characters."""
    (firsts, rows), (seconds, columns) = (
        zip(*((key, index) for index, own in enumerate(classes) for key in own if len(key) == 1), strict=True)
        for classes in (kerning.firsts, kerning.seconds)
    )
    values = kerning.values[np.ix_(rows, columns)]
    ones, twos = np.nonzero(values)
    use = (
        np.array([character_use(key) for key in firsts])[ones] * np.array([character_use(key) for key in seconds])[twos]
    )
    chosen = np.argsort(-use * np.abs(values[ones, twos]), kind="stable")[:MOST_LEGACY_PAIRS]
    ones, twos = ones[chosen], twos[chosen]
    first_names, second_names = (np.array(list(map(glyph_name, keys)), object) for keys in (firsts, seconds))
    pairs = zip(first_names[ones], second_names[twos], strict=True)
    set_legacy_pairs(font, dict(zip(pairs, values[ones, twos].tolist(), strict=True)))


def set_legacy_pairs(font: TTFont, pairs: dict[tuple[str, str], int]) -> None:
    """By glyph names, and `MOST_LEGACY_PAIRS` at most."""
    subtable = KernTable_format_0()
    subtable.coverage, subtable.kernTable = HORIZONTAL, pairs
    font["kern"] = newTable("kern")
    font["kern"].version, font["kern"].kernTables = 0, [subtable]


@cache
def character_use(character: str) -> float:
    """Roughly how much of the world's text needs the character, against a letter of ASCII."""
    if character.isascii() or character in "‘’“”":
        return 1.0
    if script_of(character) != script_of("a") and not unicodedata.decomposition(character):
        return 0.4
    return 0.25 if character <= "ÿ" else 0.1 if character <= "ț" or "Ά" <= character <= "ґ" else 0.03
