import csv
import string

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from typer.testing import CliRunner

from fontwright.cli import app
from fontwright.glyphs.glyphset import WIDTH
from fontwright.training.corpus.packed import read_corpus

TAGS = """\
Flex,,/Expressive/Calm,80
Flex,wght@400,/Expressive/Loud,10
Flex,wght@900,/Expressive/Loud,90
Flex,wght@550,/Expressive/Cute,90
Flex,wdth@75,/Expressive/Stiff,90
Plain,wght@700,/Expressive/Happy,90
Plain Bold,,/Expressive/Rugged,90
Twin Heavy,,/Theme/Techno,90
Own.woff2,,/Theme/Wacky,90
=Absent,,/Theme/Wacky,90
"""


def bars(family, stem=100, weight=400, style="Regular", variable=False):
    """A font whose every capital is a bar `stem` wide. If variable, the bar grows by 100 from weight 400 to 900."""
    names = [".notdef", *string.ascii_uppercase]
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 700), (stem, 700), (stem, 0)):
        pen.lineTo(point)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(name): name for name in names[1:]})
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (400, 0)))
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": family, "styleName": style, "fullName": f"{family} {style}"})
    builder.setupOS2(usWeightClass=weight)
    if variable:
        builder.setupFvar([("wght", 400, 400, 900, "Weight")], [])
        deltas = [(0, 0), (0, 0), (100, 0), (100, 0), *[(0, 0)] * 4]
        builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, deltas)] for name in names})
    return builder.font


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The corpus of a small google/fonts checkout with some strays, and the rows of its notes."""
    root = tmp_path_factory.mktemp("checkout")
    twins, web = TTCollection(), bars("Own")
    twins.fonts, web.flavor = [bars("Twin"), bars("Twin", 180, 800, "Heavy")], "woff2"
    fonts = {
        "ofl/flex/Flex[wght].ttf": bars("Flex Text", variable=True),
        "ofl/flex/static/FlexText-Medium.ttf": bars("Flex Text", 120, 500),
        "ofl/flex/static/Other.ttf": bars("Other"),
        "ofl/flex/Flex_Bold.ttf": bars("Flex Text", 160, 700),
        "apache/plain/Plain-Regular.ttf": bars("Plain"),
        "apache/plain/Plain-Bold.ttf": bars("Plain", 150, 700),
        "ufl/plainbold/Fat.ttf": bars("Fat", 200),
        "axisregistry/tests/Fixture.ttf": bars("Fixture"),
        "own/Own.ttf": bars("Own"),
        "own/web/Own.woff2": web,
        "own/Own-Wide.ttf": bars("Own", 110),
        "own/twins.ttc": twins,
    }
    texts = {
        "ofl/flex/METADATA.pb": 'name: "Flex"\nfonts {\n  name: "Flex"\n}\n',
        "ufl/plainbold/METADATA.pb": 'name: "Plain Bold"\n',
        "tags/all/families.csv": TAGS,
    }
    for name in (*fonts, *texts):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
    for name, font in fonts.items():
        font.save(root / name)
    for name, text in texts.items():
        (root / name).write_text(text)
    CliRunner().invoke(app, ["corpus", str(root), "-o", str(root / "packed")], catch_exceptions=False)
    notes = (root / "packed/notes.csv").read_text(encoding="utf-8-sig")
    return read_corpus(root / "packed"), list(csv.reader(notes.splitlines()))


def test_each_font_is_packed_once_with_the_tags_of_its_position(checkout):
    corpus, _ = checkout
    names = np.array(corpus.label_names)
    assert {file: set(names[labels]) for file, labels in zip(corpus.files, corpus.labels, strict=True)} == {
        "apache/plain/Plain-Bold.ttf": {"happy"},
        "apache/plain/Plain-Regular.ttf": set(),
        "ofl/flex/Flex[wght].ttf#wght=400": {"calm"},
        "ofl/flex/Flex[wght].ttf#wght=550": {"calm", "cute"},
        "ofl/flex/Flex[wght].ttf#wght=700": {"calm", "loud"},  # 10 + 80 × 3/5 = 58
        "ofl/flex/Flex[wght].ttf#wght=900": {"calm", "loud"},
        "ofl/flex/static/Other.ttf": set(),
        "own/Own-Wide.ttf": set(),
        "own/Own.ttf": {"wacky"},
        "own/twins.ttc#1": set(),
        "own/twins.ttc#2": {"techno"},
        "ufl/plainbold/Fat.ttf": {"rugged"},
    }


def test_an_instance_is_drawn_at_its_weight(checkout):
    corpus, _ = checkout
    bold = corpus.glyphs(corpus.files.index("ofl/flex/Flex[wght].ttf#wght=700"))
    assert bold.metric("H", WIDTH) == pytest.approx(160, abs=0.5)


def test_the_notes_list_all_that_was_left_out_or_unmatched(checkout):
    notes = {kind: {about for other, about in checkout[1] if other == kind} for kind, _ in checkout[1][1:]}
    assert notes["Copies left out"] == {
        "ofl/flex/static/FlexText-Medium.ttf (of ofl/flex/Flex[wght].ttf)",
        "ofl/flex/Flex_Bold.ttf (of ofl/flex/Flex[wght].ttf#wght=700)",
        "own/web/Own.woff2 (of own/Own.ttf)",
    }
    assert notes["Tags with no font"] == {"Flex wdth@75", "'=Absent"}
    assert notes["Fonts with no tags"] == {
        "apache/plain/Plain-Regular.ttf",
        "ofl/flex/static/Other.ttf",
        "own/Own-Wide.ttf",
        "own/twins.ttc#1",
    }
