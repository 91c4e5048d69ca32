import io

import pytest
from fontTools.ttLib import TTFont

from fontwright.fontfile import FontInfo, build_font


@pytest.mark.parametrize("format", ["ttf", "otf"])
@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("fi fl ffi", {}, "uniFB01 space uniFB02 space uniFB03"),
        ("fi", {"liga": False}, "f i"),
        ("fi", {"language": "tr"}, "f i.loclTRK"),
        ("şŢ", {"language": "ro"}, "uni0219 uni021A"),
        ("ş", {"language": "tr"}, "scedilla"),
        ("l·l a·l", {"language": "ca"}, "l periodcentered.loclCAT l space a periodcentered l"),
        ("пѓ", {"language": "mk"}, "uni043F uni0453"),
        ("1", {}, "one"),
        ("1", {"onum": True}, "one.osf"),
        ("1", {"tnum": True}, "one.tf"),
        ("1", {"onum": True, "tnum": True}, "one.tosf"),
        ("1", {"lnum": True, "pnum": True}, "one"),
        ("2 11/32", {"frac": True}, "two space one.numr one.numr fraction three.dnom two.dnom"),
        ("1/2", {"frac": True, "tnum": True}, "one.numr fraction two.dnom"),
        ("1/12/9", {"frac": True}, "one slash one two slash nine"),
        ("1⁄2", {}, "one.numr fraction two.dnom"),
        ("2", {"sups": True}, "uni00B2"),
        ("1a a", {"ordn": True}, "one ordfeminine space a"),
        ("j\u0301", {}, "uni0237 acutecomb"),
        ("j\u0323\u0301", {}, "uni0237 dotbelowcomb acutecomb"),
        ("j\u0323", {}, "j dotbelowcomb"),
        ("Q\u0301\u0303", {}, "Q acutecomb.case tildecomb.case"),
        ("я\u0306", {}, "uni044F uni0306.cyr"),
    ],
)
def test_harfbuzz_makes_the_substitution(text_font, shape, format, text, options, expected):
    assert " ".join(name for name, _, _ in shape(text_font.to_bytes(format), text, **options)) == expected


def test_tabular_figures_stay_in_their_columns(text_font, shape):
    assert len({advance for _, _, advance in shape(text_font.to_bytes(), "1174709", tnum=True)}) == 1


@pytest.mark.parametrize("base", "qXλж")
def test_marks_stand_over_their_letter_and_over_each_other(text_font, shape, base):
    outlines = TTFont(io.BytesIO(text_font.to_bytes()))["glyf"]
    letter, lower, upper = (
        (at.real + (glyph.xMin + glyph.xMax) / 2, at.imag + glyph.yMin, at.imag + glyph.yMax)
        for name, at, _ in shape(text_font.to_bytes(), f"{base}\u0308\u0304")
        for glyph in [outlines[name]]
    )
    for below, above in ((letter, lower), (lower, upper)):
        assert abs(above[0] - below[0]) < 70 and 10 < above[1] - below[2] < 140


def test_each_script_has_the_features_and_marks_are_classed(text_font):
    file = TTFont(io.BytesIO(text_font.to_bytes()))
    for tag, wanted in (("GPOS", {"kern", "mark", "mkmk"}), ("GSUB", {"ccmp", "liga", "tnum", "onum", "frac"})):
        table = file[tag].table
        scripts = {record.ScriptTag: record.Script.DefaultLangSys for record in table.ScriptList.ScriptRecord}
        assert list(scripts) == ["DFLT", "cyrl", "grek", "latn"]
        for language in scripts.values():
            assert wanted <= {table.FeatureList.FeatureRecord[index].FeatureTag for index in language.FeatureIndex}
    classes = file["GDEF"].table.GlyphClassDef.classDefs
    assert (classes["a"], classes["uniFB01"], classes["acutecomb"]) == (1, 2, 3)


def test_a_font_of_a_few_characters_has_only_the_rules_that_it_can_use(three_scripts, sanitise, shape, kerning):
    font = build_font(three_scripts, FontInfo("Few"), only="AVfi1").to_bytes()
    sanitise(font)
    assert [name for name, _, _ in shape(font, "fi1z", onum=True)] == ["f", "i", "one", ".notdef"]
    assert kerning(font, "AV") < -30
