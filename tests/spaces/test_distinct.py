"""I, l and 1 in each kind of space, judged by their pictures."""

import io
from itertools import combinations

import numpy as np
import pytest
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from fontwright.reading.records import Protocol, Rules, Settings
from fontwright.reading.setting.making import setting_space
from fontwright.sources.source import open_font
from fontwright.spaces import default_space, open_space, paper_space
from fontwright.spaces.variable.distinguishing import distinguish

SANS = "/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf"
ALIKE = 0.8  # the share of their ink that two letters have in common, laid stem on stem


def picture(font, character):
    image = Image.new("L", (200, 260))
    ImageDraw.Draw(image).text((60, 220), character, 255, font, "ls")
    ink = np.asarray(image) > 127
    return np.roll(ink, 100 - round(np.flatnonzero(ink[170]).mean()), axis=1)


def likeness(sfnt):
    font = ImageFont.truetype(io.BytesIO(sfnt), 200)
    return max((a & b).sum() / (a | b).sum() for a, b in combinations([picture(font, c) for c in "Il1"], 2))


@pytest.mark.parametrize(
    "point", [(0, 1, 0.5, 0.5, 0.5), (0, 0, 1, 0, 0), (0.3, 0.5, 0, 1, 1), (1, 0.5, 0.5, 0.5, 0.5)]
)
def test_they_differ_throughout_the_default_space(point):
    assert likeness(default_space().font(point, "A", basic=True)) < ALIKE


@pytest.mark.parametrize("file", ["variable_font", "cff_variable_font"])
def test_they_differ_in_a_variable_font_that_has_them_alike(request, file):
    space = open_space(request.getfixturevalue(file))
    point = space.landmarks["Regular"]
    assert likeness(space.font(point, "A")) < ALIKE < likeness(space.distinguishing(False).font(point, "A"))


def test_an_accent_stays_over_the_stem_and_another_sign_that_borrows_the_bar_keeps_it():
    font = TTFont(SANS)
    pen = TTGlyphPen(font.getGlyphSet())
    pen.addComponent("I", (1, 0, 0, 1, 0, 0))
    font["glyf"]["bar"] = pen.glyph()
    bar = list(font["glyf"]["I"].coordinates)

    def accent_from_middle():
        points, ends, _ = font["glyf"]["Idieresis"].getCoordinates(font["glyf"])
        xs = np.array(points)[:, 0]
        return np.ptp(xs[: ends[0] + 1]) / 2 + xs[: ends[0] + 1].min() - xs[ends[0] + 1 :].mean()

    before, advance = accent_from_middle(), font["hmtx"]["I"][0]
    distinguish(font, open_font(font.reader.file.getvalue()))
    assert font["hmtx"]["Idieresis"][0] == font["hmtx"]["I"][0] > advance
    assert accent_from_middle() == pytest.approx(before, abs=2)
    assert list(font["glyf"]["bar"].coordinates) == bar


@pytest.mark.parametrize(("letter", "base"), ["łl", "ĺl", "ŀl", "ĮI"])
def test_a_letter_that_is_drawn_whole_gets_the_new_foot_too(letter, base):
    font = TTFont(SANS)
    name, glyphs = font.getBestCmap()[ord(letter)], font.getGlyphSet()
    glyphs[name].draw(recording := DecomposingRecordingPen(glyphs))
    recording.replay(pen := TTGlyphPen(None))
    font["glyf"][name] = pen.glyph()

    def pictures():
        font.save(stored := io.BytesIO())
        drawn = ImageFont.truetype(io.BytesIO(stored.getvalue()), 200)
        return stored.getvalue(), picture(drawn, letter), picture(drawn, base)

    sfnt, old, _ = pictures()
    distinguish(font, open_font(sfnt))
    _, new, model = pictures()
    foot = slice(195, 215)
    assert new[foot].sum() > 1.2 * old[foot].sum()
    assert new[foot].sum() == pytest.approx(model[foot].sum(), rel=0.06)
    assert new[100:190].sum() == pytest.approx(old[100:190].sum(), rel=0.06)  # its slash or dot is still there


def test_earlier_readers_and_the_paper_keep_the_letters_of_the_sources():
    settings = Settings(Protocol.DEFAULT, "en", 50, 0, 10, "Any", Rules.FONT)
    earlier = setting_space(default_space().to_bytes(), settings)
    assert likeness(earlier.font((0, 1, 0.5, 0.5, 0.5), "A", basic=True)) > ALIKE
    assert likeness(paper_space().font((0, 0.9, 0), "A", basic=True)) > ALIKE
