import io
import plistlib
from dataclasses import replace
from functools import cache
from string import ascii_letters, ascii_uppercase

import numpy as np
import pytest
from fontTools.ttLib import TTFont

import fontwright
from fontwright.generation import draw, make_font, recipe_for, style_of
from fontwright.generation.api import recipe_like
from fontwright.generation.deriving.source import Source
from fontwright.generation.deriving.treatment import TREATED
from fontwright.generation.fonts import info_of, make_variable
from fontwright.glyphs.measure import measure
from fontwright.glyphs.proportions import proportions_of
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


def test_a_font_of_capitals_gives_a_font_of_capitals(cut_down):
    recipe = recipe_like(open_face(cut_down(SANS, tuple(ascii_uppercase.encode()))), "bolder", 0, None)
    font = make_font(recipe)
    glyphs = font.design.glyphs
    assert len(glyphs["ﬀ"].contours) == 2 and glyphs["ﬀ"].advance == pytest.approx(2 * glyphs["F"].advance, abs=1)
    assert glyphs["б"].box() == pytest.approx(glyphs["Б"].box(), abs=12)
    assert measure(letters_of(font.to_bytes())).small_caps and set("7?é") <= font.design.characters.keys()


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
