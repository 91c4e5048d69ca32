import io
import re
import subprocess
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.ttLib import TTFont
from fontTools.ufoLib import UFOReader
from fontTools.ufoLib.kerning import lookupKerningValue

from fontwright import FontwrightError
from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.font import build_family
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


@pytest.mark.parametrize("format", ["ttf", "otf", "woff2"])
def test_each_format_is_valid_covers_latin_1_and_clips_nothing(rebuilt, sanitise, format):
    sanitise(rebuilt(SERIF).to_bytes(format))
    assert broken_glyphs(rebuilt(SERIF).to_bytes(format)) == []  # as FreeType draws it
    file = tables(rebuilt(SERIF), format)
    boxes = np.array([bounds(file, character) for character in [*LATIN_1, *"œŒŸšž‘’‚“”„–—…€‹›™"]])
    assert -file["OS/2"].usWinDescent <= boxes[:, 1].min() and boxes[:, 3].max() <= file["OS/2"].usWinAscent
    assert (file["hhea"].ascent, file["hhea"].descent) == (file["OS/2"].usWinAscent, -file["OS/2"].usWinDescent)
    assert file.getGlyphOrder()[0] == ".notdef" and {0x20, 0xA0} <= set(file.getBestCmap())


def test_the_headers_hold_what_fonttools_computes_from_the_outlines(rebuilt):
    def summary(file):
        tags = {"head": "[xy]M", "hhea": "advance|min|xMax", "maxp": "max"}
        return {key: value for tag in tags for key, value in vars(file[tag]).items() if re.match(tags[tag], key)}

    recalculated = tables(rebuilt("LiberationSerif-Italic"))
    recalculated.ensureDecompiled()
    recalculated.save(io.BytesIO())
    assert summary(tables(rebuilt("LiberationSerif-Italic"))) == summary(recalculated)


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


def test_a_monospace_font_has_one_advance_and_no_kerning(rebuilt, kerning):
    file = tables(rebuilt("LiberationMono-Regular"))
    assert len({advance for advance, _ in file["hmtx"].metrics.values()} - {0}) == 1
    assert kerning(rebuilt("LiberationMono-Regular").to_bytes(), "AV") == 0 and file["post"].isFixedPitch


def test_fontconfig_reads_the_names_and_the_style(rebuilt, tmp_path):
    path = replace(rebuilt(SANS), info=FontInfo("Café <&> 1", bold=True, italic=True)).save(tmp_path / "a.ttf")
    query = ["fc-query", "--format", "%{family}|%{style}|%{weight}|%{slant}|%{postscriptname}", path]
    assert subprocess.check_output(query, text=True) == "Café <&> 1|Bold Italic|200|100|Cafe1-BoldItalic"


def test_a_ufo_holds_the_same_glyphs_kerning_anchors_and_features(rebuilt, kerning, tmp_path):
    font, q = rebuilt(SERIF), SimpleNamespace()
    with UFOReader(font.save(tmp_path / "a.ufo"), validate=True) as source:
        assert set(source.getGlyphSet().keys()) == set(tables(font).getGlyphOrder())
        in_ufo = lookupKerningValue(("Adieresis", "V"), source.readKerning(), source.readGroups())
        assert in_ufo == kerning(font.to_bytes(), "ÄV") < 0
        source.getGlyphSet().readGlyph("q", q)
        assert {"top", "bottom"} <= {anchor["name"] for anchor in q.anchors}
        file = tables(font)
        addOpenTypeFeaturesFromString(file, source.readFeatures(), tables=["GSUB"])
        assert file["GSUB"].compile(file) == tables(font).reader["GSUB"]


def test_an_otf_has_zones_at_the_baseline_and_at_the_letters_heights(rebuilt):
    file = tables(rebuilt(SANS), "otf")
    private = file["CFF "].cff.topDictIndex[0].Private
    zones = np.reshape([*private.OtherBlues, *private.BlueValues], (-1, 2))
    for height in [*(bounds(file, letter)[1] for letter in "HOp"), *(bounds(file, letter)[3] for letter in "xoHO")]:
        assert any(low <= height <= high for low, high in zones)
    assert np.all(np.diff(zones) <= 25) and np.all(zones[1:, 0] - zones[:-1, 1] >= 3)


@pytest.mark.parametrize(("name", "weights"), [(SANS, {400, 500}), (SERIF, {400}), ("LiberationSans-Bold", {700})])
def test_the_weight_class_is_near_that_of_the_real_font(rebuilt, name, weights):
    assert tables(rebuilt(name))["OS/2"].usWeightClass in weights


@pytest.mark.parametrize(("factor", "width_class"), [(0.75, 3), (1, 5), (1.25, 7)])
def test_the_width_class_follows_the_letters(three_scripts, factor, width_class):
    glyphs = {key: three_scripts.glyphs[key] for key in "HOEDnoae"}
    glyphs = {key: g.mapped(lambda p: p.real * factor + 1j * p.imag, g.advance * factor) for key, g in glyphs.items()}
    font = build_font(replace(three_scripts, glyphs=glyphs), FontInfo("Stretched"), only="")
    assert tables(font)["OS/2"].usWidthClass == width_class


def test_a_monospace_family_has_one_pitch(real_glyphs):
    regular = outlines_of(real_glyphs("LiberationMono-Regular"))
    wider = {key: glyph.mapped(lambda points: points, 1.07 * glyph.advance) for key, glyph in regular.glyphs.items()}
    fonts = build_family([(regular, FontInfo("Code")), (replace(regular, glyphs=wider), FontInfo("Code", bold=True))])
    assert len({glyph.advance for font in fonts for glyph in font.design.glyphs.values()} - {0}) == 1


def test_two_designs_under_one_name_have_their_own_unique_names(rebuilt):
    assert tables(rebuilt(SANS))["name"].getDebugName(3) != tables(rebuilt(SERIF))["name"].getDebugName(3)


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
