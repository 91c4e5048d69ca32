from dataclasses import replace

from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.compose.edits import polygon
from fontwright.fontfile.soundness import pinched_glyphs, tangled_glyphs
from fontwright.fontfile.variable import Location
from fontwright.glyphs.outline import Glyph, rectangle


def test_crossings_and_vanished_strokes_are_found_in_a_file(stretched):
    faults = {
        "a": Glyph(500, (polygon(0, 400, 500j, 450 + 500j),)),
        "b": Glyph(500, (rectangle(0, 0, 100, 700), rectangle(50, 300, 400, 400))),
        "c": Glyph(500, (rectangle(0, 0, 400, 500), rectangle(100, 100, 300, 498).reversed())),
    }
    drawn = stretched[Location()]
    file = build_font(replace(drawn, glyphs=drawn.glyphs | faults), FontInfo("Faults"), "abcH").to_bytes()
    assert (tangled_glyphs(file, {}, ""), tangled_glyphs(file, {}, "abcH")) == (["a"], ["a", "b"])
    assert pinched_glyphs(file, (), "bcH") == ["c"]
