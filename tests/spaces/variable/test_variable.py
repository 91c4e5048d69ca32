import io
import itertools

import ots
import pytest
from fontTools.ttLib import TTFont

from fontwright.errors import FontwrightError
from fontwright.sources.source import open_font
from fontwright.spaces import open_space, space_from_bytes, x_height

# Liberation Sans, at 2048 units to the em.
X_HEIGHT_UNITS, N_ADVANCE, SPACE_ADVANCE = 1082, 1139, 569


@pytest.fixture(scope="module")
def space(variable_font):
    return open_space(variable_font)


def advance(sfnt, character):
    font = open_font(sfnt)
    return font.get_glyph_h_advance(font.get_nominal_glyph(ord(character))) / font.face.upem


def test_the_default_axes_are_the_shown_ones_then_the_spacings(space):
    assert space.axes == ("weight", "squeeze", "letter spacing", "word spacing")


def test_axes_can_be_chosen_by_tag_or_name_in_any_case(variable_font):
    assert open_space(variable_font, axes=["hght", "Word-Spacing"]).axes == ("height", "word spacing")


def test_an_unknown_axis_is_refused_with_the_list_of_axes(variable_font):
    with pytest.raises(FontwrightError, match=r"no axis 'wdth'.*squeeze \(SQZE\)"):
        open_space(variable_font, axes=["wdth"])


def test_ranges_stop_short_of_unreadable_extremes(space):
    lowest, highest = space.settings([0] * 4), space.settings([1] * 4)
    # The mean advance is 0.93 x-heights and may fall to 0.78. A stem is 180 units and may grow to 0.29 x-heights.
    assert 80 <= lowest["squeeze"] <= 90
    assert 450 <= highest["weight"] <= 400 + 0.29 * X_HEIGHT_UNITS - 180


def test_every_corner_has_the_same_x_height(variable_font):
    space = open_space(variable_font, axes=["HGHT", "wght"])
    assert {x_height(space.font(corner, "A")) for corner in itertools.product((0, 1), repeat=2)} == {0.5}


def test_spacing_adds_the_stated_widths(space):
    sfnt = space.font([0, 1, 1, 1], "A")
    em = 2 * X_HEIGHT_UNITS
    assert advance(sfnt, "n") == pytest.approx(N_ADVANCE / em + 0.07, abs=0.001)
    assert advance(sfnt, " ") == pytest.approx(SPACE_ADVANCE / em + 0.07 + 0.2, abs=0.001)


@pytest.mark.parametrize("source", ["variable_font", "cff_variable_font"])
def test_an_instance_is_a_valid_static_font_under_its_new_name(source, request, tmp_path):
    sfnt = open_space(request.getfixturevalue(source)).font([0.7, 0.2, 0.5, 0.5], "Zoë's (Text)")
    font = TTFont(io.BytesIO(sfnt))
    assert not {"fvar", "gvar", "CFF2", "STAT"} & set(font.keys())
    assert [font["name"].getDebugName(i) for i in (1, 2)] == ["Zoë's (Text)", "Regular"]
    assert font["name"].getDebugName(0).startswith("Copyright Someone")
    assert font["prep"].program.getBytecode() == bytes.fromhex("b801ff85b0048d")  # dropout control
    assert font["name"].getDebugName(6).replace("-", "").isalnum()
    assert not any("Original" in str(record) for record in font["name"].names if record.nameID)
    assert x_height(sfnt) == 0.5
    (tmp_path / "font").write_bytes(sfnt)
    assert ots.sanitize(str(tmp_path / "font"), capture_output=True).returncode == 0


def test_instances_of_one_name_have_their_own_unique_names_and_fit_office(space):
    fonts = (space.font([weight, 0.5, 0.5, 0.5], "Fontwright Wilhelmina Ann 1A2B") for weight in (0.2, 0.8))
    light, bold = (TTFont(io.BytesIO(sfnt))["name"] for sfnt in fonts)
    assert light.getDebugName(3) != bold.getDebugName(3) and len(light.getDebugName(4)) <= 31


def test_an_instance_keeps_every_feature_but_the_ligatures(space):
    font = TTFont(io.BytesIO(space.font([0.5] * 4, "A")))
    features = {record.FeatureTag: record.Feature for record in font["GSUB"].table.FeatureList.FeatureRecord}
    assert set(features) == {"onum", "smcp", "ss01", "tnum"}
    assert font["name"].getDebugName(features["ss01"].FeatureParams.UINameID) == "Other g"


@pytest.mark.parametrize("source", ["variable_font", "cff_variable_font"])
def test_windows_clips_no_glyph_of_a_taller_instance(source, request):
    font = TTFont(io.BytesIO(open_space(request.getfixturevalue(source), axes=["HGHT"]).font([1], "A")))
    glyphs = [font["glyf"][name] for name in font.getGlyphOrder() if font["glyf"][name].numberOfContours]
    assert font["OS/2"].usWinAscent >= max(glyph.yMax for glyph in glyphs) > 1500
    assert font["OS/2"].usWinDescent >= -min(glyph.yMin for glyph in glyphs) > 430


def test_an_instance_may_not_take_a_reserved_name(space):
    with pytest.raises(FontwrightError, match="“Original” belongs to a source font"):
        space.font([0.5] * 4, "My original")


def test_a_stored_space_gives_the_same_fonts(space):
    point = [0.3, 0.6, 0.1, 0.9]
    assert space_from_bytes(space.to_bytes()).font(point, "A") == space.font(point, "A")


def test_characters_are_those_of_the_font(space):
    assert {"ä", "’", " "} <= space.characters
    assert "ß" not in space.characters


@pytest.mark.parametrize("point", [[0.5] * 3, [0.5, 0.5, 0.5, 1.01], [0.5, 0.5, 0.5, float("nan")]])
def test_a_point_outside_the_cube_is_refused(space, point):
    assert not space.allows(point)
    with pytest.raises(FontwrightError, match="4 numbers from 0 to 1"):
        space.font(point, "A")


def test_a_static_font_is_refused(liberation):
    with pytest.raises(FontwrightError, match="static font"):
        open_space(liberation / "LiberationSans-Regular.ttf")
