import io
from xml.etree import ElementTree

import pathops
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

from fontwright.errors import FontwrightError
from fontwright.fontfile.wordmark import missing_from, set_wordmark

SVG = "{http://www.w3.org/2000/svg}"
# Each glyph is a box 500 high: its width, and its advance. An n reaches 50 into its neighbour, as a script's join does.
BOXES = {"A": (400, 500), "V": (400, 500), "n": (350, 300), "f": (200, 300), "i": (100, 200), "f_i": (333, 400)}
BOXES |= dict.fromkeys(["less", "ampersand", "eacute"], (100, 200))


def boxes(flavor=None):
    builder, glyphs = FontBuilder(1000), {}
    for name, (width, _) in ({".notdef": (0, 0), "space": (0, 0)} | BOXES).items():
        pen = TTGlyphPen(None)
        if width:
            pen.moveTo((0, 0)), pen.lineTo((0, 500)), pen.lineTo((width, 500)), pen.lineTo((width, 0)), pen.closePath()
        glyphs[name] = pen.glyph()
    builder.setupGlyphOrder(list(glyphs))
    names = {" ": "space", "<": "less", "&": "ampersand", "é": "eacute"} | {letter: letter for letter in "AVnfi"}
    builder.setupCharacterMap({ord(character): name for character, name in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (BOXES.get(name, (0, 250))[1], 0) for name in glyphs})
    builder.setupHorizontalHeader()
    builder.setupPost()
    addOpenTypeFeaturesFromString(
        builder.font, "feature liga {sub f i by f_i;} liga; feature kern {pos A V -60;} kern;"
    )
    builder.font.flavor = flavor
    builder.save(file := io.BytesIO())
    return file.getvalue()


FONT = boxes()


def contours(text):
    whole = pathops.Path()
    for element in ElementTree.fromstring(set_wordmark(FONT, text).svg).iter(f"{SVG}path"):
        parse_path(element.get("d"), whole.getPen())
    return list(whole.contours)


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("VA", [(20, 420), (520, 920)]),
        ("AV", [(20, 420), (460, 860)]),
        ("fi", [(20, 353)]),
        ("nnn", [(20, 970)]),
        (" A \t A\r\n", [(20, 420), (707.5, 1107.5)]),  # three quarters of a space of 250
    ],
)
def test_letters_are_kerned_ligated_and_joined_into_one_outline(text, spans):
    assert [(contour.bounds[0], contour.bounds[2]) for contour in contours(text)] == spans


def test_the_text_stays_text():
    root = ElementTree.fromstring(set_wordmark(FONT, "<A & e\u0301", "</desc><script>\x00").svg)
    assert [element.tag.removeprefix(SVG) for element in root] == ["title", "desc", *["path"] * 4]
    assert (root[0].text, root[1].text) == ("<A & é", "</desc><script>")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AЖV🎃Ж", "has no “Ж”, “🎃”.$"),
        ("A\x1b", "holds U\\+001B"),
        ("A\udce9", "holds U\\+DCE9"),
        (" ", "cannot be empty"),
        ("\u200b", "cannot be empty"),
        ("A" * 101, "at most 100"),
    ],
)
def test_text_that_cannot_be_set_is_refused_with_its_cause(text, message):
    with pytest.raises(FontwrightError, match=message):
        set_wordmark(FONT, text)


def test_a_web_font_is_searched_like_any_other():
    assert missing_from(boxes("woff2"), "AxV") == ["x"]


def test_a_wordmark_replaces_a_wordmark_and_no_other_drawing(tmp_path):
    path = set_wordmark(FONT, "A").save(tmp_path / "logo.svg")
    assert "<title>V</title>" in set_wordmark(FONT, "V").save(path).read_text(encoding="utf-8")
    path.write_text("<svg/>")
    with pytest.raises(FontwrightError, match="is not a wordmark"):
        set_wordmark(FONT, "A").save(path)
    assert path.read_text() == "<svg/>"
