import io
import math
import subprocess
from dataclasses import replace

import pathops
import pytest
import uharfbuzz as hb
from fontTools.ttLib import TTFont

from fontwright.epub import open_book
from fontwright.errors import FontwrightError
from fontwright.fontfile.formats.editing import editable, saved
from fontwright.sources.source import open_font
from fontwright.spaces import open_space, paper_space, x_height
from fontwright.spaces.readable import proportions
from fontwright.takeaway.book import restyled_book
from fontwright.takeaway.e_reader import font_files
from fontwright.takeaway.extension import extension_files
from fontwright.takeaway.fonts.styles import BOLD, BOLD_ITALIC, ITALIC, REGULAR

NAMES = ["Regular", "Italic", "Bold", "BoldItalic"]


def shaped(sfnt, text, **features):
    """Each glyph's advance, in em."""
    font, buffer = open_font(sfnt), hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer, features)
    return [place.x_advance / font.face.upem for place in buffer.glyph_positions]


def box(sfnt, character):
    """Left, top, width and height, in em."""
    font = open_font(sfnt)
    return [abs(side) / font.face.upem for side in font.get_glyph_extents(font.get_nominal_glyph(ord(character)))]


def lean(sfnt):
    """Of the line from the middle of the ink of o to that of ’, by their boxes."""
    font = open_font(sfnt)
    low, high = (font.get_glyph_extents(font.get_nominal_glyph(ord(character))) for character in "o’")
    across = high.x_bearing + high.width / 2 - low.x_bearing - low.width / 2
    return across / (high.y_bearing + high.height / 2 - low.y_bearing - low.height / 2)


def stem(sfnt):
    return proportions(hb.Face(sfnt), {})[0]


@pytest.fixture(scope="module", params=["built-in", "paper", "variable", "cff"])
def any_kit(request, kit, kit_of, variable_font, cff_variable_font):
    if request.param in ("built-in", "paper"):
        return kit if request.param == "built-in" else kit_of(paper_space(), (0.3, 0.3, 0.3))
    if request.param == "variable":
        return kit_of(open_space(variable_font))
    return kit_of(open_space(cff_variable_font, axes=["letter spacing"]))


def test_the_system_sees_one_family_of_four_sound_styles(any_kit, tmp_path, sanitise):
    files = font_files(any_kit)
    for name, weight, slant in zip(NAMES, (80, 80, 200, 200), (0, 100, 0, 100), strict=True):
        sanitise(sfnt := files[f"{any_kit.family}-{name}.ttf"])
        (path := tmp_path / "font.ttf").write_bytes(sfnt)
        scanned = subprocess.check_output(["fc-scan", "-f", "%{family}|%{weight}|%{slant}", path], text=True)
        assert scanned == f"{any_kit.family}|{weight}|{slant}"
        font = TTFont(io.BytesIO(sfnt))
        panose = font["OS/2"].panose
        assert (panose.bFamilyType, panose.bWeight) == (2, 8 if "Bold" in name else 5)
        assert (panose.bLetterForm >= 9) == ("Italic" in name)
        assert font["head"].macStyle == ("Bold" in name) + 2 * ("Italic" in name)
    assert any_kit.family.startswith("Fontwright Ada ") and any_kit.family != "Fontwright Ada 0000"


def test_the_regular_is_the_tested_font_with_the_tested_spacing(any_kit):
    tested, regular, text = any_kit.setting.sfnt, any_kit.fonts[REGULAR], "To find a way"
    expected = [own + 0.05 + 0.2 * (c == " ") for c, own in zip(text, shaped(tested, text, liga=False), strict=True)]
    assert shaped(regular, text) == pytest.approx(expected, abs=0.001)
    assert TTFont(io.BytesIO(regular)).reader["glyf"] == TTFont(io.BytesIO(tested)).reader["glyf"]
    for sfnt in any_kit.fonts.values():
        font = open_font(sfnt)
        line = font.get_font_extents("ltr")
        assert (line.ascender - line.descender + line.line_gap) / font.face.upem == pytest.approx(1.8, abs=0.001)


def test_the_bold_is_darker_and_the_italic_leans_at_the_same_heights(any_kit):
    fonts = any_kit.fonts
    assert stem(fonts[BOLD]) > 1.3 * stem(fonts[REGULAR])
    for upright, leaning in ((REGULAR, ITALIC), (BOLD, BOLD_ITALIC)):
        assert lean(fonts[leaning]) - lean(fonts[upright]) == pytest.approx(math.tan(math.radians(10)), abs=0.02)
    for sfnt in fonts.values():
        assert x_height(sfnt) == pytest.approx(0.5, abs=0.004)
        assert box(sfnt, "H")[1::2] == pytest.approx(box(fonts[REGULAR], "H")[1::2], abs=0.004)


def test_the_dots_of_an_umlaut_stay_apart_in_the_bold(kit, kit_of):
    def pieces(sfnt, character):
        font, path = open_font(sfnt), pathops.Path()
        font.draw_glyph_with_pen(font.get_nominal_glyph(ord(character)), path.getPen())
        return len(list(pathops.simplify(path).contours))

    for fonts in (kit.styles, kit_of(paper_space(), (0.5, 0.5, 0.5)).styles):
        assert [pieces(fonts[BOLD], c) for c in 'äöüÄÖÜ"i'] == [4, 4, 3, 4, 4, 3, 2, 2]


def test_a_variable_font_gives_its_own_bold(kit_of, variable_font):
    space = open_space(variable_font, axes=["letter spacing"])
    fonts = kit_of(space).styles
    # The font smears by one of its 2048 units for each of weight, and has an x-height of 1082.
    assert box(fonts[BOLD], "i")[2] - box(fonts[REGULAR], "i")[2] == pytest.approx(300 / 1082 / 2, abs=0.002)


def test_a_variable_font_gives_its_own_italic_and_its_weight_may_be_the_only_axis(kit_of, variable_font, tmp_path):
    font = TTFont(variable_font)
    taller = font["fvar"].axes[2]
    taller.axisTag, taller.minValue, taller.defaultValue, taller.maxValue = "ital", 0, 0, 1
    font.save(tmp_path / "italic.ttf")
    fonts = kit_of(open_space(tmp_path / "italic.ttf", axes=["wght"])).styles
    # That axis makes letters 5 % taller, and so narrower at the same x-height.
    for upright, italic in ((REGULAR, ITALIC), (BOLD, BOLD_ITALIC)):
        assert box(fonts[upright], "H")[2] / box(fonts[italic], "H")[2] == pytest.approx(1.05, abs=0.005)


def test_ligatures_stay_unless_letters_are_spaced(kit):
    unspaced = replace(kit, setting=replace(kit.setting, layout=replace(kit.layout, letter_spacing=0)))
    assert [len(shaped(one.fonts[REGULAR], "fi")) for one in (unspaced, kit)] == [1, 2]
    assert unspaced.family != kit.family


def test_a_font_that_kerns_only_by_gpos_gets_the_same_pairs_in_a_legacy_table(kit, kit_of):
    def without_legacy_table(sfnt):
        del (font := editable(sfnt))["kern"]
        return saved(font)

    def plain_pairs(sfnt):
        font = editable(sfnt)
        letters = {name for code, name in font.getBestCmap().items() if code < 128}
        return {pair: value for pair, value in font["kern"].kernTables[0].kernTable.items() if set(pair) <= letters}

    own = plain_pairs(kit.setting.sfnt)
    assert own["T", "o"] < 0
    for sfnt in (*kit.fonts.values(), kit_of(kit.space, edit=without_legacy_table).fonts[REGULAR]):
        assert plain_pairs(sfnt) == own


def test_a_users_font_keeps_its_notices_and_not_its_reserved_name(kit_of, variable_font):
    files = font_files(kit := kit_of(open_space(variable_font)))
    [licence] = (data.decode() for name, data in files.items() if name.endswith("licence.txt"))
    assert licence.startswith("Copyright Someone") and "states no licence" in licence
    for sfnt in kit.fonts.values():
        names = editable(sfnt)["name"]
        assert names.getDebugName(0).startswith("Copyright Someone")
        assert not any("Original" in names.getDebugName(name) for name in (1, 3, 4, 6))


@pytest.mark.parametrize("rights", [0x2, 0x200])
def test_a_font_that_may_not_be_embedded_is_only_installed(kit_of, variable_font, make_epub, tmp_path, rights):
    font = TTFont(variable_font)
    font["OS/2"].fsType = rights
    font.save(tmp_path / "restricted.ttf")
    kit = kit_of(open_space(tmp_path / "restricted.ttf"))
    assert {editable(sfnt)["OS/2"].fsType for sfnt in kit.fonts.values()} == {rights}
    with pytest.raises(FontwrightError, match="licence forbids putting it in an extension"):
        extension_files(kit)
    with pytest.raises(FontwrightError, match="licence forbids putting it in a book"):
        restyled_book(open_book(make_epub("<p>One</p>"), "a.epub"), kit)
