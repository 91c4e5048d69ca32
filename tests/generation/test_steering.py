"""The anatomy and redrawn letters, from a recipe to a font."""

import importlib.util
import io
import re
from dataclasses import fields, replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import uharfbuzz as hb
from fontTools.ttLib import TTFont

import fontwright
from fontwright.errors import FontwrightError
from fontwright.fontfile.compose.ink import Ink
from fontwright.generation import anatomy_of, draw, make_font, recipe_for, redrawings
from fontwright.generation.limits import idle_controls, shortfalls
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.proportions import ink_across, ink_down, proportions_of
from fontwright.model.anatomy import Anatomy, Controls
from fontwright.model.controls import AMOUNTS, CHOICES
from fontwright.model.refining.gauging import gauge_of

_spec = importlib.util.spec_from_file_location("measuring", Path(__file__).parents[2] / "benchmarks" / "anatomy.py")
measuring = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(measuring)


def steered(words, **controls):
    return replace(recipe_for(words), anatomy=Anatomy.of(controls))


@cache
def as_drawn(words):
    return measuring.measured(recipe_for(words))


def letters(recipe):
    return draw(recipe, ALPHANUMERIC).glyphs


def stem(recipe):
    return proportions_of(letters(recipe)).stem


def same(first, second):
    pairs = zip(first.contours, second.contours, strict=False)
    alike = all(np.array_equal(ours.points, theirs.points) for ours, theirs in pairs)
    return alike and (first.advance, first.components) == (second.advance, second.components)


def test_the_table_the_anatomy_and_the_keywords_name_the_same_controls():
    assert [field.name for field in fields(Anatomy)][: len(AMOUNTS | CHOICES)] == [*AMOUNTS, *CHOICES]
    assert [*Controls.__annotations__] == [*AMOUNTS, *CHOICES, "redraw"]


@pytest.mark.parametrize(
    "controls",
    [
        {"x_height": 1.1},
        {"roundness": -0.1},
        {"weight": float("nan")},
        {"weight": "1"},
        {"a": 1},
        {"redraw": {"g": 7}},
        {"redraw": {"ag": 1}},
    ],
)
def test_a_bad_setting_is_refused(controls):
    with pytest.raises(FontwrightError):
        Anatomy.of(controls)


@pytest.mark.parametrize(
    ("words", "name", "amount", "change"),
    [
        ("serif", "weight", -0.5, 1.7**-0.5 - 1),
        ("sans", "weight", 0.5, 1.7**0.5 - 1),
        ("serif", "width", 0.5, 1.25**0.5 - 1),
        ("sans", "slant", 10, 0.3),
        ("serif", "x_height", -1, 1 / 1.2 - 1),
        ("sans", "contrast", 1, 0.8),
        ("serif", "spacing", 1, 0.6),
        ("serif", "serifs", -1, 1 / 1.6 - 1),
        ("sans", "ascenders", 1, 0.14),
        ("serif", "descenders", 1, 0.35),
        ("handwritten", "ascenders", 1, 0.14),
        ("handwritten", "spacing", 1, 0.6),
        ("stencil", "weight", -0.35, -0.17),
        ("black sans", "weight", 0.35, 0.2),
        ("black sans", "x_height", -1, 1 / 1.2 - 1),
        ("monospace", "weight", 0.35, 0.2),
        ("playful", "weight", 0.35, 0.2),
        ("blackletter", "weight", -1, 1 / 1.7 - 1),
        ("blackletter", "width", 1, 0.25),
        ("blackletter", "contrast", 1, 0.8),
    ],
)
def test_a_control_changes_what_it_names_and_no_other_measure(words, name, amount, change):
    moved = measuring.changes(as_drawn(words), measuring.measured(recipe_for(words), **{name: amount}))
    assert moved.pop(name) == pytest.approx(change, rel=0.12)
    idle = idle_controls(recipe_for(words))
    missed = {other: by for other, by in moved.items() if abs(by) >= 0.03 and other not in idle}
    assert missed == {}


def test_the_measures_see_upright_stems_and_sharp_corners_past_a_blackletters_spurs():
    plain, changed = as_drawn("blackletter"), measuring.measured(recipe_for("blackletter"), slant=5, roundness=1)
    own_slant = draw(recipe_for("blackletter"), "l").slant
    assert (plain["slant"][0], changed["slant"][0]) == pytest.approx((own_slant, own_slant + 5), abs=0.3)
    assert plain["roundness"][0] == 0 < changed["roundness"][0]


def test_a_face_whose_letters_differ_in_their_white_stays_near_its_spacing_at_its_boldest():
    recipe = recipe_for("playful", 2)  # seed 0 has flared feet, which are kept from touching first
    moved = measuring.changes(measuring.measured(recipe), measuring.measured(recipe, weight=1))
    assert abs(moved["spacing"]) < 0.08


@pytest.mark.parametrize("controls", [{"weight": 1}, {"x_height": -1}])
@pytest.mark.parametrize("seed", [1, 2])  # the aperture of seed 0's e stops short of the middle
def test_a_crowded_letter_stays_open_on_thinner_strokes_than_o(controls, seed):
    glyphs = letters(replace(recipe_for("black sans", seed), anatomy=Anatomy.of(controls)))
    e, o = (Ink.of(glyphs[key].contours) for key in "eo")
    strokes, bowl = e.transposed.runs(e.centre.real), o.transposed.runs(o.centre.real)
    assert len(strokes) == 3
    assert min(upper[0] - lower[1] for lower, upper in pairwise(strokes)) > 30
    assert np.diff(strokes).mean() < 0.85 * np.diff(bowl).mean()


def test_a_design_that_stops_short_says_how_far_it_went():
    [sentence] = shortfalls(recipe := steered("black sans", weight=1))
    said = int(re.search(r"Weight can change by only (\d+)%", sentence)[1]) / 100
    assert stem(recipe) / stem(steered("black sans")) - 1 == pytest.approx(said, abs=0.03)


def test_an_amount_may_be_one_of_numpys():
    assert same(*(letters(steered("handwritten", width=amount))["n"] for amount in (0.5, np.float32(0.5))))


def test_the_heaviest_gets_bolder_and_the_thinnest_lighter():
    assert stem(steered("black:2 sans", weight=1)) > 1.12 * stem(steered("black:2 sans"))
    assert stem(steered("thin:2 sans", weight=-1)) < 0.8 * stem(steered("thin:2 sans"))


@pytest.mark.parametrize("words", ["sans", "handwritten"])
def test_a_comparative_is_a_step_of_a_fifth_on_top_of_the_options(words):
    recipe = recipe_for(words)
    bolder = replace(recipe, prompt=replace(recipe.prompt, changes={"weight": 1}))
    assert stem(bolder) / stem(recipe) == pytest.approx(1.2, abs=0.04)
    assert stem(replace(bolder, anatomy=Anatomy(weight=0.2))) > 1.05 * stem(bolder)


@pytest.mark.parametrize("bold_italic", [False, True])
def test_heights_reach_accents_greek_and_cyrillic(bold_italic):
    anatomies = (Anatomy(x_height=amount, bold=bold_italic, italic=bold_italic) for amount in (0, -1))
    before, after = (make_font(replace(recipe_for("sans"), anatomy=one), only="xéπж") for one in anatomies)
    fonts = [hb.Font(hb.Face(font.to_bytes())) for font in (before, after)]
    for letter in "xéπж":
        tops = [font.get_glyph_extents(font.get_nominal_glyph(ord(letter))).y_bearing for font in fonts]
        assert tops[0] - tops[1] == pytest.approx(before.design.x_height / 6, abs=12)


@pytest.mark.parametrize("amount", [-1, 1])
def test_a_waist_moves_the_bar_and_keeps_its_thickness(amount):
    before, after = (letters(steered("sans", waist=one)) for one in (0, amount))
    ((foot, top),), ((new_foot, new_top),) = (
        Ink.of(one["H"].contours).transposed.runs(one["H"].advance / 2) for one in (before, after)
    )
    assert (new_foot - foot) * amount == pytest.approx(0.16 * 700, rel=0.15)
    assert new_top - new_foot == pytest.approx(top - foot, abs=4)
    assert after["O"].box() == pytest.approx(before["O"].box(), abs=1)


def test_a_bounce_takes_letters_off_the_line_and_keeps_the_fonts_heights():
    plain, bouncing = (make_font(steered("sans", bounce=one), only="aceinorsuz") for one in (0, 1))
    feet = [[draw(steered("sans", bounce=one), "k").glyphs[key].box()[1] for key in "inrmhk"] for one in (0, 1)]
    assert np.ptp(feet[0]) < 1 and np.ptp(feet[1]) > 50
    assert bouncing.design.x_height == pytest.approx(plain.design.x_height, rel=0.08)


def test_serifs_give_way_to_the_word_tighter_but_not_to_the_option():
    def spacing(recipe):
        return gauge_of(draw(recipe, "")).named("spacing")

    assert spacing(recipe_for("serif, tight spacing")) / spacing(recipe_for("serif")) == pytest.approx(0.83, abs=0.05)
    assert shortfalls(recipe_for("serif, tight spacing")) == []
    assert anatomy_of(steered("serif", spacing=-0.4)).serifs == anatomy_of(recipe_for("sans, tighter")).serifs == 0


def test_less_slanted_stops_at_upright():
    def lessened(words):
        recipe = recipe_for(words)
        return draw(replace(recipe, prompt=replace(recipe.prompt, changes={"slant": -1})), "a").slant

    assert lessened("sans") == 0
    assert lessened("italic serif") == pytest.approx(draw(recipe_for("italic serif"), "a").slant - 5)


def test_upright_takes_out_only_the_designs_own_slant():
    assert draw(steered("italic serif"), "a").slant > 5
    assert draw(steered("italic serif", upright=True, slant=2), "a").slant == 2


def test_tabular_figures_are_set_in_columns():
    font = hb.Font(hb.Face(make_font(steered("sans", figures="tabular")).to_bytes()))
    buffer = hb.Buffer()
    buffer.add_str("".join(f"{number:02}" for number in range(100)))
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    assert len({position.x_advance for position in buffer.glyph_positions}) == 1


@pytest.mark.parametrize(("storeys", "strokes"), [("one-storey", [2, 3]), ("two-storey", [3, 4])])
def test_a_and_g_take_either_form(storeys, strokes):
    glyphs = letters(steered("humanist sans", a=storeys, g=storeys))
    assert [len(ink_down(glyphs[key], 0.45 * glyphs[key].advance)) for key in "ag"] == strokes


def test_a_control_that_cannot_apply_says_so():
    assert shortfalls(steered("sans", serifs=1, weight=0.3)) == [
        "Serif length cannot change: this design has no serifs."
    ]
    assert "serifs" in idle_controls(recipe_for("blackletter"))
    assert "serifs" not in idle_controls(recipe_for("serif"))
    assert "pixels" in idle_controls(recipe_for("pixel"))["x_height"]
    assert "every weight" in shortfalls(steered("sans", weight=1), variable=True)[0]
    with pytest.warns(UserWarning, match="no serifs"):
        fontwright.generate("sans", serifs=1)


def test_a_redrawn_letter_changes_only_what_is_built_on_it():
    before, after = (make_font(steered("serif", x_height=0.3, redraw={"g": number})) for number in (0, 1))
    glyphs = before.design.glyphs
    assert {key for key in glyphs if not same(glyphs[key], after.design.glyphs[key])} <= {*"gĝğġģǧǵ", "д.loclSRB"}
    assert not same(glyphs["g"], after.design.glyphs["g"])
    assert after.info.family == before.info.family


def test_other_drawings_differ_and_have_the_designs_stem_and_height():
    def stem_top(glyph):  # a bowl may overshoot it
        return Ink.of(glyph.contours).transposed.runs(glyph.box()[0] + 15)[-1][1]

    own, *others = (letters(recipe)["R"] for recipe in redrawings(steered("sans", weight=0.5), "R"))
    assert len(others) >= 2
    for glyph in others:
        assert np.abs(glyph.samples(8)[:, None] - own.samples(40)).min(1).max() > 20
        assert ink_across(glyph, 150)[0] == pytest.approx(ink_across(own, 150)[0], rel=0.04)
        assert stem_top(glyph) == pytest.approx(stem_top(own), abs=6)


def test_a_traced_letter_can_be_redrawn():
    before, after = (letters(steered("handwritten", redraw={"k": number})) for number in (0, 1))
    assert [key for key in before if not same(before[key], after[key])] == ["k"]


def test_an_accented_letter_is_redrawn_through_its_base():
    with pytest.raises(FontwrightError, match="built on “e”"):
        draw(steered("sans", redraw={"é": 1}))


def test_a_variable_font_has_the_forms_in_every_weight(sanitise):
    font = fontwright.generate_variable("sans", roundness=0.5, slashed_zero=True, distinct_il1=True, redraw={"Q": 1})
    sanitise(font.to_bytes())
    table = TTFont(io.BytesIO(font.to_bytes()))
    assert all(table["gvar"].variations[name] for name in ("zero", "I", "l", "Q"))
    bars = [np.ptp(master.glyphs["I"].samples(4).real) for at, master in font.masters.items() if at[1] == 100]
    assert 150 < bars[0] < bars[1] < bars[2]
