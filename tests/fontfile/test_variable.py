import io
from string import ascii_letters

import pytest
import uharfbuzz as hb
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.ttLib import TTFont
from fontTools.ufoLib import UFOReader

from fontwright import FontwrightError
from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.matching import matched
from fontwright.fontfile.variable import Location
from fontwright.glyphs.outline import Glyph, rectangle

PLACES = [Location(200), Location(), Location(800), Location(400, 75)]


@pytest.fixture
def font(stretchy_font):
    return stretchy_font


@pytest.mark.parametrize("format", ["ttf", "woff2"])
def test_the_file_is_valid_and_names_its_axes_and_instances(font, sanitise, format):
    sanitise(font.to_bytes(format))
    file = TTFont(io.BytesIO(font.to_bytes(format)))
    axes = [(axis.axisTag, axis.minValue, axis.defaultValue, axis.maxValue) for axis in file["fvar"].axes]
    assert axes == [("wdth", 75, 100, 100), ("wght", 200, 400, 800)]
    weights = ["ExtraLight", "Light", "Regular", "Medium", "SemiBold", "Bold", "ExtraBold"]
    assert [file["name"].getDebugName(style.subfamilyNameID) for style in file["fvar"].instances] == weights
    places = [file["name"].getDebugName(value.ValueNameID) for value in file["STAT"].table.AxisValueArray.AxisValue]
    assert places == ["Normal", *weights, "Roman"]


@pytest.mark.parametrize("at", PLACES)
def test_at_each_master_it_sets_text_as_a_static_font_does(font, stretched, shape, at):
    text, location = "AVTo.q\u0308", {"wght": at.weight, "wdth": at.width}
    varied = shape(font.to_bytes(), text, location=location)
    static = shape(build_font(stretched[at], FontInfo("Static")).to_bytes(), text)
    assert [advance for *_, advance in varied] == pytest.approx([advance for *_, advance in static], abs=9)
    assert abs((varied[-1][1] - varied[-2][1]) - (static[-1][1] - static[-2][1])) <= 2


def test_between_masters_outlines_and_kerning_lie_between(font, kerning):
    def measured(weight):
        opened = hb.Font(hb.Face(font.to_bytes()))
        opened.set_variations({"wght": weight})
        width = opened.get_glyph_extents(opened.get_nominal_glyph(ord("H"))).width
        return width, kerning(font.to_bytes(), "AV", location={"wght": weight})

    (regular, loose), (middle, between), (heavy, tight) = map(measured, (400, 600, 800))
    assert (middle, heavy) == pytest.approx((1.15 * regular, 1.3 * regular), abs=2)
    assert tight < loose - 5 and between == pytest.approx((loose + tight) / 2, abs=1)


def test_the_style_sheet_gives_the_ranges(font):
    assert "font-weight: 200 800;\n  font-stretch: 75% 100%;" in font.css("Quay.woff2")


def test_a_designspace_finds_its_masters_and_spares_edited_ones(font, tmp_path):
    document = DesignSpaceDocument.fromfile(font.save(tmp_path / "Quay.designspace"))
    assert [(source.location["Weight"], source.location["Width"]) for source in document.sources] == PLACES
    groups = [UFOReader(source.path, validate=True).readGroups() for source in document.sources]
    assert groups[0] and all(own == groups[0] for own in groups)
    (tmp_path / "Quay-masters" / "Quay-Regular.ufo" / "notes.txt").write_text("mine")
    with pytest.raises(FontwrightError, match="may hold work of yours"):
        font.save(tmp_path / "Quay.designspace")


def test_a_glyph_that_does_not_match_is_borrowed_from_the_nearest_weight():
    bar, odd = Glyph(500, (rectangle(0, 0, 100, 700),)), Glyph(500, 2 * (rectangle(0, 0, 9, 9),))
    regular = dict.fromkeys(ascii_letters, bar)
    heavy = dict.fromkeys(ascii_letters, Glyph(600, (rectangle(0, 0, 200, 700),)))
    narrow = dict.fromkeys(ascii_letters[1:], Glyph(300, (rectangle(0, 0, 180, 700),))) | {"T": odd}
    found = matched({(400, 100): regular, (800, 100): heavy, (800, 75): narrow}, (400, 100))[800, 75]
    assert [(found[key].advance, found[key].box()[2]) for key in "aTH"] == [(300, 100), (300, 100), (300, 180)]
    with pytest.raises(FontwrightError, match="“b” and 2 other glyphs do not match at weight 800"):
        matched({(400, 100): regular, (800, 100): heavy | dict.fromkeys("bcd", odd)}, (400, 100))


def test_a_glyph_of_components_in_one_master_only_is_decomposed_in_all():
    bar = Glyph(500, (rectangle(0, 0, 100, 700),))
    masters = {(400, 100): {"H": bar, "I": Glyph(500, components=(("H", 30 + 0j),))}, (800, 100): {"H": bar, "I": bar}}
    assert [glyphs["I"].box()[0] for glyphs in matched(masters, (400, 100)).values()] == [30, 0]
