"""The shipped model's text faces."""

import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pathops
import pytest

from fontwright.errors import FontwrightError
from fontwright.generation import draw, recipe_for
from fontwright.generation.styling import style_of
from fontwright.glyphs.charset import ALPHANUMERIC, DRAWN
from fontwright.glyphs.outlined import CYRILLIC, GREEK
from fontwright.glyphs.proportions import ink_across, proportions_of
from fontwright.model.anatomy import Anatomy
from fontwright.model.model import load_model
from fontwright.model.outlines import OutlineDecoder
from fontwright.model.outlines.marks import mean_stroke
from fontwright.model.weights import SHIPPED, write_weights

TEXT = [
    "sans",
    "serif",
    "slab",
    "monospace",
    "italic serif",
    "thin sans",
    "black sans",
    "rounded",
    "didone",
    "typewriter",
]


def drawn(words, seed=0, **anatomy):
    return draw(replace(recipe_for(words, seed), anatomy=Anatomy(**anatomy)))


def by_outlines(words, **anatomy):
    code = style_of(recipe_for(words)).code
    return isinstance(load_model().decoder_for(code, Anatomy(**anatomy)), OutlineDecoder)


def test_text_faces_are_drawn_as_outlines_and_the_rest_is_traced():
    assert all(map(by_outlines, TEXT))
    assert not any(map(by_outlines, ["script", "handwritten", "blackletter"]))
    assert not by_outlines("sans", finishes=("stencil",))


def test_the_model_is_within_its_size():
    assert (
        SHIPPED.stat().st_size
        + sum(path.stat().st_size for path in SHIPPED.parents[1].glob("fontfile/**/*.safetensors"))
        <= 45e6
    )


@pytest.mark.parametrize("words", TEXT)
def test_a_text_face_has_three_scripts_and_no_letter_overlaps_itself(words):
    glyphs = drawn(words, 1).glyphs
    assert glyphs.keys() >= {*DRAWN, *GREEK, *CYRILLIC}
    for key in ALPHANUMERIC:
        path = pathops.Path()
        for contour in glyphs[key].contours:
            contour.draw(path.getPen())
        assert len(list(pathops.simplify(path).contours)) == len(glyphs[key].contours), key


@pytest.mark.parametrize("words", ["sans", "serif", "slab"])
def test_stems_and_heights_are_decided_once(words):
    glyphs = drawn(words, 2).glyphs
    stems = np.concatenate([ink_across(glyphs[letter], 220) for letter in "hilmnr"])
    assert np.ptp(stems) < 3
    assert np.ptp([glyphs[letter].box()[3] for letter in "bdhkl"]) < 1
    assert np.ptp([glyphs[letter].box()[3] for letter in "EFHILT"]) < 25  # a T's serifs may rise
    assert [round(glyphs[letter].box()[1]) for letter in "HEhm"] == [0] * 4


@pytest.mark.parametrize("words", ["serif", "slab"])
@pytest.mark.parametrize("seed", range(4))
def test_the_feet_of_a_bold_narrow_cut_do_not_touch(words, seed):
    h = drawn(words, seed, weight=1, width=-1).glyphs["h"]
    assert h.advance - np.ptp(h.samples(4).real[h.samples(4).imag < 40]) > 30


def test_in_every_master_of_every_school_the_letters_stand_on_the_line_and_capitals_are_of_full_height():
    decoder, astray = load_model().decoders[0], []
    for number in range(len(decoder.chooser.favour)):
        school = decoder.school(number)
        school = school.only(np.array([key[0] in ALPHANUMERIC + CYRILLIC for key in school.segments.keys]))
        heights, firsts = school.points[: school.masters].imag, np.unique(school.segments.glyph, return_index=True)[1]
        bottoms = np.minimum.reduceat(heights.min(2), firsts, 1).max(0)
        tops = np.maximum.reduceat(heights.max(2), firsts, 1).min(0)
        rows = zip(school.segments.keys, bottoms, tops, strict=True)
        astray += [(number, key) for key, bottom, top in rows if bottom > 8 or (key[0].isupper() and top < 688)]
    assert not astray


def test_a_fat_face_is_a_black_serif_of_high_contrast():
    for seed in range(4):
        own = proportions_of(draw(recipe_for("fat face", seed)).glyphs)
        assert own.stem > max(180, 3 * own.hairline)


def test_weight_and_width_change_apart():
    plain, bold, narrow = (proportions_of(drawn("sans", **one).glyphs) for one in ({}, {"weight": 1}, {"width": -1}))
    assert bold.stem > 1.4 * plain.stem
    assert narrow.width < 0.88 * plain.width
    assert narrow.stem == pytest.approx(plain.stem, rel=0.03)
    assert bold.x_height == pytest.approx(plain.x_height, abs=3)


def test_a_serifs_italic_has_its_capitals_and_a_cursive_lower_case():
    roman, italic = drawn("serif"), drawn("serif", italic=True)
    assert (roman.slant, italic.slant > 6) == (0, True)
    assert np.array_equal(italic.glyphs["H"].contours[0].points, roman.glyphs["H"].contours[0].points)
    assert italic.glyphs["f"].box()[1] < -100 < roman.glyphs["f"].box()[1]
    assert proportions_of(italic.glyphs).x_height == pytest.approx(proportions_of(roman.glyphs).x_height, abs=6)


def test_a_typewriter_has_serifs_and_one_pitch():
    glyphs = drawn("typewriter").glyphs
    assert len({glyphs[key].advance for key in ALPHANUMERIC + GREEK + CYRILLIC}) == 1
    assert ink_across(glyphs["H"], 8).sum() > 1.6 * ink_across(glyphs["H"], 180).sum()


@pytest.mark.parametrize("seed", range(3))
def test_a_bold_typewriters_widest_letters_are_not_pale(seed):
    glyphs = drawn("bold typewriter", seed).glyphs
    assert min(mean_stroke(glyphs[wide]) / mean_stroke(glyphs[usual]) for wide, usual in ("WV", "mn", "MH")) > 0.72


def test_another_q_is_drawn_only_when_it_is_asked_for():
    decoder, codes = load_model().decoders[0], [style_of(recipe_for("sans", seed)).code for seed in range(12)]
    chosen = {key[0] for code in codes for key in decoder._plan(code, Anatomy()).shapes}
    assert "&" in chosen and "Q" not in chosen
    assert any(decoder.school(decoder.school_for(code)).other_shapes("Q") for code in codes)


def test_some_characters_are_shaped_as_in_the_whole_font():
    whole, some = drawn("serif").glyphs, draw(recipe_for("serif"), "Ag").glyphs
    assert "ж" not in some
    assert all(np.allclose(some[key].contours[0].points, whole[key].contours[0].points) for key in "Ag")


def test_a_kindred_school_draws_a_glyph_that_one_lacks_and_the_tracer_one_that_all_do(monkeypatch):
    recipe = recipe_for("sans", 0, SHIPPED)
    decoder, code = recipe.model.decoders[0], style_of(recipe).code
    own, whole, before = decoder.school_for(code), decoder.school, draw(recipe).glyphs["κ"]

    def lacking(number):
        school = whole(number)
        return school.only(np.array([key[0] not in "&" + "κ" * (number == own) for key in school.segments.keys]))

    monkeypatch.setattr(decoder, "school", lacking)
    glyphs = decoder.draw(code, Anatomy()).glyphs
    traced = recipe.model.field_decoder.draw(code, Anatomy(), "&").glyphs["&"]
    assert np.array_equal(glyphs["&"].contours[0].points, traced.contours[0].points)
    assert glyphs["κ"].box() != before.box()
    assert glyphs["κ"].box()[3] == pytest.approx(before.box()[3], abs=15)


@pytest.mark.parametrize(("words", "letter", "like"), [("didone", "λ", "χ"), ("light slab", "κ", "k")])
def test_a_glyph_that_its_school_has_only_at_another_weight_is_cut_from_a_kindred_one(words, letter, like):
    masters = load_model().decoders[0].masters(style_of(recipe_for(words)).code, Anatomy())
    for glyphs in (drawn(words).glyphs, masters[400, 100].glyphs):
        assert mean_stroke(glyphs[letter]) / mean_stroke(glyphs[like]) == pytest.approx(1, abs=0.3)
    assert mean_stroke(masters[800, 100].glyphs[letter]) > 1.3 * mean_stroke(masters[400, 100].glyphs[letter])


def test_a_model_that_is_replaced_while_open_is_not_mixed_with_the_new_one(tmp_path):
    model = load_model(path := shutil.copy(SHIPPED, tmp_path))
    write_weights(Path(path), model.weights.arrays(), replace(model.description, offered=["sans"]))
    with pytest.raises(FontwrightError, match="was replaced"):
        draw(recipe_for("sans", 0, model))


def test_a_damaged_school_gives_one_line(tmp_path):
    model = load_model()
    arrays = {name: array[:-50] if ".school." in name else array for name, array in model.weights.arrays().items()}
    write_weights(tmp_path / "cut.safetensors", arrays, model.description)
    with pytest.raises(FontwrightError, match=r"damaged: its school \d+ cannot be read"):
        draw(recipe_for("sans", 0, tmp_path / "cut.safetensors"))
