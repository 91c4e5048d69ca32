import io
from dataclasses import replace

import numpy as np
import pathops
import pytest
from fontTools.ttLib import TTFont

from fontwright.fontfile import Font, FontInfo, build_font
from fontwright.fontfile.kerning import Kerning, kern


@pytest.mark.parametrize("format", ["ttf", "otf"])
def test_open_pairs_are_kerned_in_every_script_and_upright_ones_are_not(text_font, kerning, format):
    font = text_font.to_bytes(format)
    for pair in ("AV", "To", "P.", "ÄV", "Tø", "LŤ", "ΑΥ", "Γα", "ΛΥ", "ГА", "Го", "Уд", "г."):
        assert kerning(font, pair) < -25, pair
    assert [kerning(font, pair) for pair in ("HH", "nn", "ΠΗ", "ПН", "пн")] == [0] * 5


def test_an_accent_gets_room_and_a_combining_mark_does_not_part_a_pair(text_font, kerning):
    font = text_font.to_bytes()
    assert kerning(font, "Ti") < kerning(font, "Tï") and kerning(font, "Ta") <= kerning(font, "Tä")
    assert kerning(font, "V\u0331A") == kerning(font, "VA") < 0


def test_f_touches_nothing_that_follows_it(three_scripts, shape):
    overhanging = replace(three_scripts.glyphs["f"], advance=three_scripts.glyphs["f"].advance - 70)
    outlines, seconds = replace(three_scripts, glyphs=three_scripts.glyphs | {"f": overhanging}), "bhkl?)]ïìþ’”"
    font = build_font(outlines, FontInfo("Hooked"), only=f"f{seconds}").to_bytes()
    glyphs = TTFont(io.BytesIO(font)).getGlyphSet()

    def collides(pair, kerned):
        inks = []
        for name, at, _ in shape(font, pair, liga=False, kern=kerned):
            glyphs[name].draw((path := pathops.Path()).getPen(glyphSet=glyphs))
            inks.append(path.transform(translateX=at.real))
        return pathops.op(*inks, pathops.PathOp.INTERSECTION).area > 0

    pairs = [f"f{second}" for second in seconds]
    assert sum(collides(pair, False) for pair in pairs) > 5
    assert [pair for pair in pairs if collides(pair, True)] == []


def test_letters_that_join_are_not_pushed_apart(three_scripts):
    glyphs = {key: three_scripts.glyphs[key] for key in "HOnom"}
    glyphs["m"] = replace(glyphs["m"], advance=glyphs["m"].advance - 80)
    joined = glyphs | {key: replace(glyphs[key], advance=glyphs[key].advance - 80) for key in "no"}
    [apart], [together] = kern([glyphs]), kern([joined])
    assert apart.values.max() > 50 and (together is None or together.values.max() < 25)


def test_the_legacy_table_agrees_with_gpos_and_fits_one_subtable(text_font, kerning):
    file = TTFont(io.BytesIO(text_font.to_bytes()))
    [table], names = file["kern"].kernTables, file.getBestCmap()
    assert len(table.kernTable) <= 10_920
    for pair in ("AV", "To", "fb", "ÄV", "ГА", "ΑΥ"):
        assert table[tuple(names[ord(character)] for character in pair)] == kerning(text_font.to_bytes(), pair)
    assert all("kern" not in TTFont(io.BytesIO(text_font.to_bytes(format))) for format in ("otf", "woff2"))


def test_kerning_too_large_for_one_subtable_is_whole(three_scripts, sanitise, kerning):
    letters = [chr(code) for code in range(0xC0, 0x17F) if chr(code) not in "×÷ĸŉ"]
    design = build_font(three_scripts, FontInfo("Dense"), only="".join(letters)).design
    values = -np.random.default_rng(0).integers(1, 99, (len(letters), len(letters)), np.int16)
    classes = [[letter] for letter in letters]
    font = Font(replace(design, kerning=Kerning(classes, classes, values)), FontInfo("Dense")).to_bytes()
    sanitise(font)
    assert len(letters) > 180
    for first, second in ((0, 0), (0, -1), (90, 40), (-1, 0), (-1, -1)):
        assert kerning(font, letters[first] + letters[second]) == values[first, second]
