import string
from pathlib import Path

import pytest
from fontTools import varLib
from fontTools.designspaceLib import DesignSpaceDocument
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from fontwright.sources.source import open_font
from fontwright.spaces import default_space

LIBERATION = Path("/usr/share/fonts/truetype/liberation")
CHARACTERS = " " + string.ascii_letters + string.digits + "ä’"
COPYRIGHT = "Copyright Someone, with Reserved Font Name ‘Original’."
FEATURES = """
feature tnum { sub uni0031 by uni0037; } tnum;
feature onum { sub uni0030 by uni006F; } onum;
feature smcp { sub uni0061 by uni0041; } smcp;
feature ss01 { featureNames { name "Other g"; }; sub uni0067 by uni0071; } ss01;
feature liga { sub uni0066 uni0069 by uni0068; } liga;
"""


def master(cff, across=1.0, up=1.0, smear=0):
    """Liberation Sans, scaled, and drawn twice `smear` units apart to make it bolder."""
    source = open_font((LIBERATION / "LiberationSans-Regular.ttf").read_bytes())
    names = {ord(character): f"uni{ord(character):04X}" for character in CHARACTERS}
    glyphs, metrics = {}, {}
    for code, name in {0: ".notdef", **names}.items():
        glyph = source.get_nominal_glyph(code) or 0
        pen = T2CharStringPen(None, None, CFF2=True) if cff else TTGlyphPen(None)
        for shift in (0, smear):
            source.draw_glyph_with_pen(glyph, TransformPen(pen, (across, 0, 0, up, shift, 0)))
        glyphs[name] = pen.getCharString(optimize=False) if cff else pen.glyph()
        left = source.get_glyph_extents(glyph).x_bearing
        metrics[name] = round(source.get_glyph_h_advance(glyph) * across + smear), round(left * across)
    builder = FontBuilder(2048, isTTF=not cff)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupNameTable({"familyName": "Original", "styleName": "Thin", "copyright": COPYRIGHT})
    builder.setupCFF2(glyphs) if cff else builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=1854, descent=-434)
    builder.setupOS2(usWinAscent=1484, usWinDescent=425)  # those of b and g
    builder.setupPost(keepGlyphNames=False)
    builder.addOpenTypeFeatures(FEATURES)
    return builder.font


def write_variable_font(path):
    """Weight smears by up to 500 units, Squeeze goes down to a tenth of the width, and the hidden Height scales y."""
    cff = path.suffix == ".otf"
    document = DesignSpaceDocument()
    document.addAxisDescriptor(tag="SQZE", name="Squeeze", minimum=10, default=100, maximum=100)
    document.addAxisDescriptor(tag="wght", name="Weight", minimum=400, default=400, maximum=900)
    document.addAxisDescriptor(tag="HGHT", name="Height", minimum=100, default=100, maximum=105, hidden=True)
    for location, shape in (
        ({}, {}),
        ({"Squeeze": 10}, {"across": 0.1}),
        ({"Weight": 900}, {"smear": 500}),
        ({"Height": 105}, {"up": 1.05}),
    ):
        document.addSourceDescriptor(font=master(cff, **shape), location=location)
    varLib.build(document, optimize=False)[0].save(path)
    return path


@pytest.fixture(scope="session")
def variable_font(tmp_path_factory):
    return write_variable_font(tmp_path_factory.mktemp("variable") / "Original.ttf")


@pytest.fixture(scope="session")
def cff_variable_font(tmp_path_factory):
    return write_variable_font(tmp_path_factory.mktemp("variable") / "Original.otf")


@pytest.fixture(scope="session")
def liberation():
    return LIBERATION


@pytest.fixture(scope="session")
def shipped():
    return default_space()
