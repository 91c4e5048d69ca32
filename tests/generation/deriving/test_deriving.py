import io
import plistlib
import re
from dataclasses import replace
from functools import cache
from string import ascii_letters, ascii_uppercase

import numpy as np
import pytest
import uharfbuzz as hb
from fontTools.ttLib import TTFont

import fontwright
from fontwright.fontfile.compose.workshop import pixel_size
from fontwright.generation import draw, make_font, recipe_for, style_of
from fontwright.generation.api import recipe_like
from fontwright.generation.deriving.source import Source
from fontwright.generation.deriving.treatment import TREATED
from fontwright.generation.fonts import info_of, make_variable
from fontwright.generation.limits import shortfalls
from fontwright.glyphs.measure import measure
from fontwright.glyphs.proportions import proportions_of
from fontwright.glyphs.reshaping.surveying import survey_of
from fontwright.model.anatomy import Anatomy
from fontwright.sources.faces import letters_of, open_face

SANS, SERIF, BOLD, ITALIC = (
    "LiberationSans-Regular",
    "LiberationSerif-Regular",
    "DejaVuSans-Bold",
    "LiberationSerif-Italic",
)


@pytest.fixture(scope="module")
def like(system_font):
    style = cache(lambda name: recipe_like(open_face(system_font(name)), "", 0, None).like)
    return lambda name, words="", seed=0: recipe_for(words, seed, like=style(name))


def measured(recipe):
    return measure(letters_of(make_font(recipe, only=ascii_letters).to_bytes()))


def nodes(outlines, letters="agQ"):
    return np.concatenate([contour.starts for key in letters for contour in outlines.glyphs[key].contours])


@pytest.mark.parametrize(("words", "ratio"), [("bolder", 1.2), ("lighter", 0.82), ("slightly lighter", 0.9)])
def test_a_comparative_is_a_step_from_the_fonts_own_stroke(like, real_glyphs, words, ratio):
    source, made = measure(real_glyphs(BOLD)), measured(like(BOLD, words))
    assert made.stem / source.stem == pytest.approx(ratio, abs=0.03)
    assert made.contrast == pytest.approx(source.contrast, rel=0.08)


@pytest.mark.parametrize("words", ["upright", "not italic"])
def test_an_italic_is_set_upright_with_its_own_letters(like, words):
    recipe = like(ITALIC, words)
    assert recipe.source.outlines.slant > 8 and measured(recipe).slant == 0
    assert nodes(draw(recipe, "")) == pytest.approx(nodes(recipe.source.outlines))


def test_a_label_for_a_measure_is_reached_and_leaves_the_rest(like):
    bold, narrow, italic = (measured(like(SERIF, words)) for words in ("bold", "narrow", "italic"))
    assert bold.stem >= 130 and bold.serif > 60
    assert narrow.width < 0.7 and narrow.stem == pytest.approx(italic.stem, rel=0.05)
    assert italic.slant >= 8


def test_playful_letters_leave_the_line_and_are_still_the_fonts_own(like):
    recipe = like(SANS, "playful")
    own, made = recipe.source.outlines.glyphs, draw(recipe, ascii_letters).glyphs
    rises = [made[key].box()[1] - own[key].box()[1] for key in "ABDEFIKLMNPRTZhiklmnr"]
    assert 12 < np.std(rises) < 45
    assert all(len(made[key].contours) == len(own[key].contours) for key in ascii_letters)


def test_seeds_are_variants_of_one_weight(like):
    made = np.array([proportions_of(draw(like(SANS, "", seed), "").glyphs) for seed in range(4)])
    stems, x_heights, widths = made[:, [0, 4, 7]].T
    assert np.ptp(stems) < 0.03 * stems.mean() and np.ptp(x_heights) > 20 and np.ptp(widths) > 40


def test_every_label_is_a_treatment_or_another_kind_of_letter(like):
    kinds = "blackletter brush clarendon handwritten monospace pixel sans script serif slab small-caps stencil"
    assert set(like(SANS).model.description.offered) - TREATED == {*kinds.split(), "upright-script"}


@pytest.mark.parametrize(("words", "kept"), [("serif", False), ("monospace", False), ("sans", True), ("wedding", True)])
def test_only_a_word_for_another_kind_of_letter_gives_up_the_outlines(like, words, kept):
    assert (style_of(like(SANS, words)).source is not None) == kept


def test_small_capitals_are_the_fonts_own_capitals(like):
    recipe = like(SERIF, "small caps")
    made = draw(recipe, "a")
    assert np.allclose(nodes(made, "Q"), nodes(recipe.like.source.outlines, "Q"))
    assert len(nodes(made, "q")) == len(nodes(made, "Q")) and measured(recipe).small_caps


def test_a_blend_leaves_the_source_by_small_steps(like):
    start = like(SANS, "calm")
    blends = (replace(start, partner=recipe_for("black sans"), share=share) for share in (0, 0.05, 0.45))
    first, second, third = (proportions_of(draw(blend, "").glyphs).stem for blend in blends)
    assert first < second < 1.05 * first and third > 1.15 * first


def test_a_font_gains_the_scripts_that_it_lacks_and_keeps_its_own_letters(cut_down, sanitise):
    recipe = recipe_like(open_face(cut_down(SERIF)), "bolder", 0, None)
    font = make_font(recipe)
    sanitise(font.to_bytes())
    assert set("Жяλωłế") <= font.design.characters.keys()
    assert "Ж" in recipe.source.borrowed and set(recipe.source.borrowed).isdisjoint(ascii_letters)


def test_a_font_that_lacks_a_few_small_letters_keeps_the_others(cut_down, like):
    codes = tuple(ord(letter) for letter in ascii_letters if letter not in "qxz")
    source, whole = recipe_like(open_face(cut_down(SERIF, codes)), "", 0, None).source, like(SERIF).source.outlines
    assert set(source.borrowed) & set(ascii_letters) == set("qxz")
    assert nodes(source.outlines, "agn") == pytest.approx(nodes(whole, "agn"))
    for key in "qxz":
        assert source.outlines.glyphs[key].box()[1::2] == pytest.approx(whole.glyphs[key].box()[1::2], abs=25)


def test_a_font_of_capitals_gives_a_font_of_capitals(cut_down):
    recipe = recipe_like(open_face(cut_down(SANS, tuple(ascii_uppercase.encode()))), "bolder", 0, None)
    font = make_font(recipe)
    glyphs = font.design.glyphs
    assert len(glyphs["ﬀ"].contours) == 2 and glyphs["ﬀ"].advance == pytest.approx(2 * glyphs["F"].advance, abs=1)
    assert glyphs["б"].box() == pytest.approx(glyphs["Б"].box(), abs=12)
    assert max(found := kerns(font.to_bytes(), ["AV", "av", "Av"])) == min(found) < -50
    assert measure(letters_of(font.to_bytes())).small_caps and set("7?é") <= font.design.characters.keys()


def kerns(path, pairs):
    """In units of a font whose H is 700 tall."""
    font = hb.Font(hb.Face(path if isinstance(path, bytes) else path.read_bytes()))

    def width(text, kern):
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(font, buffer, {"kern": kern})
        return sum(position.x_advance for position in buffer.glyph_positions)

    height = font.get_glyph_extents(font.get_nominal_glyph(ord("H"))).y_bearing
    return np.array([width(pair, True) - width(pair, False) for pair in pairs]) * 700 / height


def test_the_fonts_own_kerning_is_kept_and_follows_its_width(like, system_font):
    pairs = ["AV", "To", "LT", "P.", "Ya", "r,", "Fo", "Ko", "ГА", "Тд"]
    own = kerns(system_font(SANS), pairs)
    kept, wider = (make_font(like(SANS, words), only="".join(pairs) + "Á").to_bytes() for words in ("upright", "wider"))
    assert own.min() < -100 and own.max() == 0
    assert kerns(kept, pairs) == pytest.approx(own, abs=1)
    assert kerns(kept, ["ÁV"]) == pytest.approx(own[0], abs=1)
    assert 1.1 < kerns(wider, ["To"]) / own[1] < 1.3


def test_strokes_stop_where_letters_would_lose_their_shapes(like):
    recipe = like(BOLD, "thin")
    (sentence,) = shortfalls(recipe)
    share = survey_of(draw(recipe, "").glyphs).stem / recipe.source.survey.stem
    assert 0.4 < share < 0.72 and int(re.search(r"stop at (\d+)%", sentence)[1]) == pytest.approx(100 * share, abs=4)
    assert shortfalls(like(BOLD, "much lighter")) == shortfalls(like(SANS, "bold")) == []


@pytest.mark.parametrize("words", ["pixel", "pixel monospace"])
def test_a_pixel_font_keeps_to_its_grid(words, tmp_path, sanitise):
    plain = recipe_like(open_face(fontwright.generate(words).save(tmp_path / "a.ttf")), "upright", 0, None)
    own, recipe = plain.source.outlines.glyphs, recipe_for("playful, bolder", 3, like=plain.like)
    pixel, made = pixel_size(own), draw(recipe)
    for key in ascii_letters:
        places = (nodes(made, key) - own[key].box()[0]).view(float) / pixel
        assert np.abs(places - places.round()).max() < 0.05
    assert survey_of(made.glyphs).stem == pytest.approx(plain.source.survey.stem + pixel, abs=2)
    assert len({round(made.glyphs[key].box()[1]) for key in "ABDEFIKLMNPRTZ"}) > 1
    assert "keeps to its grid" in shortfalls(recipe)[0]
    font = make_font(recipe)
    sanitise(font.to_bytes())
    assert font.design.monospace == ("monospace" in words)
    with pytest.raises(fontwright.FontwrightError, match="cannot be variable"):
        make_variable(recipe)


def test_a_familys_styles_come_from_the_source(like):
    regular = like(SERIF, "calm")
    plain, styled = measured(regular), measured(replace(regular, anatomy=Anatomy(bold=True, italic=True)))
    assert styled.stem > 1.5 * plain.stem and styled.slant >= 8


def test_a_redrawn_letter_has_the_fonts_heights_and_changes_no_other(like):
    recipe = like(SERIF, "calm")
    before, after = (draw(replace(recipe, anatomy=Anatomy(redrawn=(("g", number),))), "g") for number in (0, 1))
    assert nodes(after, "aQe") == pytest.approx(nodes(before, "aQe"), abs=0.01)
    assert len(nodes(after, "g")) != len(nodes(before, "g"))
    assert after.glyphs["g"].box()[1] == pytest.approx(before.glyphs["g"].box()[1], abs=30)


def test_a_source_can_be_variable(like, sanitise):
    recipe = like(SANS, "loud")
    own = recipe.source.outlines
    letters = replace(recipe.source, outlines=replace(own, glyphs={key: own.glyphs[key] for key in ascii_letters}))
    (font,) = make_variable(replace(recipe, like=replace(recipe.like, source=letters)))
    sanitise(font.to_bytes())
    assert font.axes == {"wdth": (85, 115), "wght": (300, 700)}


def test_a_stored_source_gives_the_same_letters(like):
    recipe = like(SANS, "wide")
    stored = Source.from_bytes(recipe.source.to_bytes())
    again = replace(recipe, like=replace(recipe.like, source=stored))
    assert stored.outlines.kerning == recipe.source.outlines.kerning
    assert stored.digest == recipe.source.digest and (nodes(draw(again, "")) == nodes(draw(recipe, ""))).all()


def test_the_result_keeps_its_sources_terms_and_takes_none_of_its_names(cut_down, tmp_path):
    source = TTFont(cut_down(SANS))
    source["name"].removeNames(nameID=0)
    source["name"].setName('Copyright 2020 Ann Example, with Reserved Font Name "Harbour".', 0, 3, 1, 0x409)
    source["OS/2"].fsType = 4
    source.save(path := tmp_path / "mine.ttf")
    recipe = recipe_like(open_face(path), "upright", 0, None)
    font = make_font(recipe, only="a")
    made = TTFont(io.BytesIO(font.to_bytes()))
    copyright, family, licence = map(made["name"].getDebugName, (0, 1, 13))
    assert copyright.startswith("Copyright 2020 Ann Example") and made["OS/2"].fsType == 4
    assert "whose licence governs" in licence and source["name"].getDebugName(13) in licence
    assert "Liberation" not in family
    ufo = plistlib.loads((font.save(tmp_path / "a.ufo") / "fontinfo.plist").read_bytes())
    assert (ufo["copyright"], ufo["openTypeNameLicense"], ufo["openTypeOS2Type"]) == (copyright, licence, [2])
    with pytest.raises(fontwright.FontwrightError, match="“Harbour” belongs to a source font"):
        info_of(recipe, "Harbour Light")


def test_a_new_design_near_a_users_font_does_not_claim_the_ofl(like):
    assert "Their licences govern" in info_of(like(SANS, "serif")).licence
