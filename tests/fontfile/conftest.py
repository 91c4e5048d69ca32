from dataclasses import replace
from functools import cache

import pytest
import uharfbuzz as hb

from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.trace import outlines_of
from fontwright.fontfile.variable import Location, build_variable_family
from fontwright.glyphs.charset import DRAWN
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font, read_sfnt

OTHER_SHAPES = "ΓΔΘΛΞΠΣΦΨΩαβγδεζηθικλμνξπρςστυφχψωБГДЖЗИКЛПУФЦЧШЩЪЫЬЭЮЯЄҐЂЉЊЋЏбвгджзиклмнптфцчшщъыьэюяєґђљњћџ"


@pytest.fixture(scope="session")
def three_scripts(system_font):
    """The outlines of a serif with Greek and Cyrillic."""
    font = open_font(read_sfnt(system_font("LiberationSerif-Regular")))
    return outlines_of(extract_glyphs(font, DRAWN + OTHER_SHAPES))


@pytest.fixture(scope="session")
def text_font(three_scripts):
    return build_font(three_scripts, FontInfo("Quay", "A test."))


@pytest.fixture(scope="session")
def stretched(three_scripts):
    """Masters whose weights only stretch the letters, so that what the font must give is plain."""

    def by(factor):
        few = {key: three_scripts.glyphs[key] for key in "AHOTVXfilnoqx./0123456789\u0308"}
        few |= {key: replace(few[key], advance=few[key].advance - 70) for key in "1f"}  # work for tnum and liga
        return {k: g.mapped(lambda p: p.real * factor + 1j * p.imag, g.advance * factor) for k, g in few.items()}

    factors = {Location(200): 0.9, Location(): 1.0, Location(800): 1.3, Location(400, 75): 0.75}
    return {at: replace(three_scripts, glyphs=by(factor)) for at, factor in factors.items()}


@pytest.fixture(scope="session")
def stretchy_font(stretched):
    return build_variable_family([(stretched, FontInfo("Quay"))])[0]


@pytest.fixture(scope="session")
def shape():
    """What HarfBuzz makes of a text: the name, place and advance of each glyph."""
    face_of = cache(hb.Face)

    def shaped(sfnt, text, language="en", location=None, **features):
        font, buffer = hb.Font(face_of(sfnt)), hb.Buffer()
        font.set_variations(location or {})
        buffer.add_str(text)
        buffer.language = language
        buffer.guess_segment_properties()
        hb.shape(font, buffer, features)
        glyphs, pen = [], 0
        for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append((font.glyph_to_string(info.codepoint), complex(pen + at.x_offset, at.y_offset), at.x_advance))
            pen += at.x_advance
        return glyphs

    return shaped


@pytest.fixture(scope="session")
def kerning(shape):
    def between(sfnt, pair, **options):
        kerned, plain = (shape(sfnt, pair, kern=on, liga=False, **options) for on in (True, False))
        return sum(glyph[2] for glyph in kerned) - sum(glyph[2] for glyph in plain)

    return between
