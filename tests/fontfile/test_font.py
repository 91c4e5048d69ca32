import io
import re
import subprocess
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import uharfbuzz as hb
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont
from fontTools.ufoLib import UFOReader

from fontwright import FontwrightError
from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.soundness import broken_glyphs, lacking_counters
from fontwright.fontfile.trace import outlines_of

LATIN_1 = [chr(code) for code in (*range(0x21, 0x7F), *range(0xA1, 0x100))]
SANS, SERIF = "LiberationSans-Regular", "LiberationSerif-Regular"


@pytest.fixture(scope="module")
def rebuilt(real_glyphs):
    return cache(lambda name: build_font(outlines_of(real_glyphs(name)), FontInfo("Rebuilt", "A test.")))


def tables(font, format="ttf"):
    return TTFont(io.BytesIO(font.to_bytes(format)))


def bounds(file, character):
    pen = BoundsPen(file.getGlyphSet())
    file.getGlyphSet()[file.getBestCmap()[ord(character)]].draw(pen)
    return pen.bounds


def kerning(font, pair, format="ttf"):
    shaper, buffer = hb.Font(hb.Face(font.to_bytes(format))), hb.Buffer()
    buffer.add_str(pair)
    buffer.guess_segment_properties()
    hb.shape(shaper, buffer)
    return buffer.glyph_positions[0].x_advance - shaper.get_glyph_h_advance(buffer.glyph_infos[0].codepoint)


@pytest.mark.parametrize("format", ["ttf", "otf", "woff2"])
def test_each_format_is_valid_covers_latin_1_and_clips_nothing(rebuilt, sanitise, format):
    sanitise(rebuilt(SERIF).to_bytes(format))
    assert broken_glyphs(rebuilt(SERIF).to_bytes(format)) == []  # as FreeType draws it
    file = tables(rebuilt(SERIF), format)
    boxes = np.array([bounds(file, character) for character in [*LATIN_1, *"œŒŸšž‘’‚“”„–—…€‹›™"]])
    assert -file["OS/2"].usWinDescent <= boxes[:, 1].min() and boxes[:, 3].max() <= file["OS/2"].usWinAscent
    assert (file["hhea"].ascent, file["hhea"].descent) == (file["OS/2"].usWinAscent, -file["OS/2"].usWinDescent)
    assert file.getGlyphOrder()[0] == ".notdef" and {0x20, 0xA0} <= set(file.getBestCmap())


@pytest.mark.parametrize("name", [SANS, "LiberationSerif-Italic"])
def test_the_packed_tables_hold_what_fonttools_computes_from_the_outlines(rebuilt, name):
    def summary(file):
        tags = {"head": "[xy]M", "hhea": "advance|min|xMax", "maxp": "max"}
        fields = {key: value for tag in tags for key, value in vars(file[tag]).items() if re.match(tags[tag], key)}
        return fields, [(glyph.xMin, glyph.yMax) for glyph in (file["glyf"][n] for n in ("A", "g", "Aring", "onehalf"))]

    recalculated = tables(rebuilt(name))
    recalculated.ensureDecompiled()
    recalculated.save(io.BytesIO())
    assert summary(tables(rebuilt(name))) == summary(recalculated)


@pytest.mark.parametrize(("format", "sign"), [("ttf", -1), ("otf", 1)])
def test_contours_wind_as_the_format_requires(rebuilt, format, sign):
    pen = AreaPen()
    tables(rebuilt(SANS), format).getGlyphSet()["O"].draw(pen)
    assert np.sign(pen.value) == sign


def test_a_sans_h_has_twelve_points_and_letters_share_their_heights(rebuilt):
    file = tables(rebuilt(SANS))
    assert len(file["glyf"]["H"].coordinates) == 12
    assert {bounds(file, letter)[1::2] for letter in "EHILT"} == {(0, 700)}
    assert len({bounds(file, letter)[1::2] for letter in "COGS"}) == 1
    assert bounds(file, "O")[1] < 0 < 700 < bounds(file, "O")[3]


@pytest.mark.parametrize("name", [SANS, SERIF, "LiberationSerif-BoldItalic"])
def test_a_rebuilt_font_is_whole_and_legible(rebuilt, name):
    font = rebuilt(name).to_bytes()
    assert broken_glyphs(font) == lacking_counters(font) == []
    assert legibility(font) >= 0.99


def test_the_checks_of_soundness_and_legibility_can_fail(real_glyphs):
    glyphs = real_glyphs(SANS)
    cut, filled = glyphs.fields.copy(), glyphs.fields.copy()
    cut[glyphs.characters.index("H"), :, 30:34] = -20
    filled[:52, 4:60, 4:60] = 60
    assert broken_glyphs(build_font(outlines_of(replace(glyphs, fields=cut)), FontInfo("Cut")).to_bytes()) == ["H"]
    blots = build_font(outlines_of(replace(glyphs, fields=filled)), FontInfo("Filled")).to_bytes()
    assert "o" in lacking_counters(blots) and legibility(blots) < 0.5


@pytest.mark.parametrize("name", [SANS, "LiberationSerif-Italic"])
@pytest.mark.parametrize("letter", "ÄÊÏÑäêïõ")
def test_an_accent_sits_above_the_middle_of_its_letter_along_the_slant(rebuilt, real_glyphs, name, letter):
    file = tables(rebuilt(name))
    base, mark = file["glyf"][file.getBestCmap()[ord(letter)]].components
    shear = np.tan(np.radians(real_glyphs(name).slant))
    below, above = (
        np.array(file["glyf"][part.glyphName].coordinates) + np.array([part.x, part.y]) for part in (base, mark)
    )
    assert 20 < above[:, 1].min() - below[:, 1].max() < 130
    middles = [(upright.min() + upright.max()) / 2 for upright in (points @ [1, -shear] for points in (below, above))]
    assert abs(middles[1] - middles[0]) < 50


@pytest.mark.parametrize("format", ["ttf", "otf"])
def test_open_pairs_are_kerned_and_upright_ones_are_not(rebuilt, format):
    font = rebuilt(SERIF)
    assert all(kerning(font, pair, format) < -30 for pair in ("AV", "To", "P.", "ÄV", "Tø"))
    assert kerning(font, "Ta", format) <= kerning(font, "Tä", format)
    assert kerning(font, "HH", format) == kerning(font, "nn", format) == 0


def test_a_monospace_font_has_one_advance_and_no_kerning(rebuilt):
    file = tables(rebuilt("LiberationMono-Regular"))
    assert len({advance for advance, _ in file["hmtx"].metrics.values()} - {0}) == 1
    assert kerning(rebuilt("LiberationMono-Regular"), "AV") == 0 and file["post"].isFixedPitch


def test_fontconfig_reads_the_names_and_the_style(rebuilt, tmp_path):
    path = replace(rebuilt(SANS), info=FontInfo("Café <&> 1", bold=True, italic=True)).save(tmp_path / "a.ttf")
    query = ["fc-query", "--format", "%{family}|%{style}|%{weight}|%{slant}|%{postscriptname}", path]
    assert subprocess.check_output(query, text=True) == "Café <&> 1|Bold Italic|200|100|Cafe1-BoldItalic"


def test_a_ufo_holds_the_same_glyphs_and_kerning(rebuilt, tmp_path):
    font = rebuilt(SERIF)
    with UFOReader(font.save(tmp_path / "a.ufo"), validate=True) as source:
        assert set(source.getGlyphSet().keys()) == set(tables(font).getGlyphOrder())
        assert source.readKerning()["public.kern1.A", "public.kern2.V"] == kerning(font, "AV")
        assert "Adieresis" in source.readGroups()["public.kern1.A"]


def test_saving_a_ufo_spares_a_folder_of_other_things(rebuilt, tmp_path):
    (tmp_path / "a.ufo").mkdir()
    (tmp_path / "a.ufo" / "notes.txt").touch()
    with pytest.raises(FontwrightError, match="may hold work of yours"):
        rebuilt(SANS).save(tmp_path / "a.ufo")
    assert (tmp_path / "a.ufo" / "notes.txt").exists()


def test_names_stay_text_in_css(rebuilt):
    css = replace(rebuilt(SANS), info=FontInfo('a";}</style>')).css('b").woff2')
    assert css.count('"') == 6 and css.count("}") == 1 and "<" not in css


@pytest.mark.parametrize("family", ["", " ", "x" * 32, "two\nlines"])
def test_an_unusable_family_name_is_refused(family):
    with pytest.raises(FontwrightError, match="1 to 31 printable"):
        FontInfo(family)
