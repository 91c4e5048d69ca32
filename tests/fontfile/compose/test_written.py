from dataclasses import replace

import pytest

from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.compose import compose
from fontwright.fontfile.compose.ink import Ink
from fontwright.fontfile.soundness import tangled_glyphs
from fontwright.glyphs.outline import decomposed
from fontwright.glyphs.outlined import OUTLINED
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font, read_sfnt


@pytest.fixture(scope="module")
def sans(system_font):
    return real_outlines(open_font(read_sfnt(system_font("LiberationSans-Regular"))), OUTLINED)


@pytest.fixture(scope="module")
def italic(sans):
    return build_font(replace(sans, slant=10, italic=True), FontInfo("Quay"))


def ink(glyphs, key):
    return Ink.of(decomposed(glyphs[key], glyphs).contours)


def test_an_italic_writes_the_letters_that_were_drawn_upright(sans):
    roman, glyphs = compose(sans, only="вгдитцшщџ"), compose(replace(sans, italic=True), only="вгдитцшщџйs")
    assert [glyphs[key].components[0][0] for key in "ийт"] == ["u", "u", "m"]
    assert ink(glyphs, "д").top > 700 > ink(roman, "д").top and ink(glyphs, "д").bottom > -20
    assert ink(glyphs, "г").width == pytest.approx(ink(glyphs, "s").width)
    assert ink(glyphs, "в").span(30)[0] > ink(glyphs, "в").left + 50
    assert [len(ink(own, "ш").runs(5)) for own in (roman, glyphs)] == [1, 3]
    assert [len(glyphs[key].contours) for key in "вдцщџ"] == [3, 2, 1, 1, 1]
    assert all(ink(glyphs, key).bottom < -100 for key in "цщџ")


def test_a_master_is_built_as_the_first_one_was(sans):
    glyphs = compose(replace(sans, italic=True), only="гд", verdicts={"upright г": False})
    assert glyphs["г"].contours is sans.glyphs["г"].contours and ink(glyphs, "д").top > 700


def test_each_language_gets_its_forms(sans, italic, shape):
    def local(font, language, text):
        names = (name for name, *_ in shape(font.to_bytes(), text, language))
        return "".join(letter for letter, name in zip(text, names, strict=True) if ".locl" in name)

    roman, text = build_font(sans, FontInfo("Quay")), "ДЛабвгджзийклнптцшщюя"
    assert [local(roman, language, text) for language in ("ru", "sr", "bg")] == ["", "", "ДЛвгджзийклптцшщю"]
    assert [local(italic, language, text) for language in ("ru", "sr", "bg")] == ["", "бгдпт", "ДЛвджзклю"]
    assert [name for name in tangled_glyphs(italic.to_bytes(), {}, "вгдцшщџ") if name.startswith("uni04")] == []


def test_a_serif_has_no_bulgarian_forms(text_font):
    assert not any(key.endswith(".loclBGR") for key in text_font.design.glyphs)
