import string
from dataclasses import replace
from io import BytesIO

import pathops
import pytest
from fontTools.ttLib import TTFont

from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.soundness import broken_glyphs, lacking_counters, tangled_glyphs
from fontwright.generation import draw, make_font, recipe_for, style_of
from fontwright.glyphs.charset import ALPHANUMERIC, SYMBOLS
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.proportions import ink_across, ink_down
from fontwright.glyphs.repertoire import REPERTOIRE
from fontwright.model.anatomy import Anatomy
from fontwright.model.blackletter import BlackletterDecoder, ductus_of
from fontwright.model.blackletter.nib import Nib, sweep
from fontwright.model.blackletter.uniting import united
from fontwright.model.describing import describe_font
from fontwright.model.weights import Weights


def ink(curve, nib):
    sweep(path := pathops.Path(), [curve], nib)
    return pathops.simplify(path)


def test_a_nib_leaves_its_breadth_across_it_and_its_thickness_along_it():
    nib = Nib(100, 20, 0)
    assert ink((0j, 150j, 300j), nib).area == 100 * 320
    assert ink((0j, 150 + 0j, 300 + 0j), nib).area == 20 * 400


def test_a_curve_that_turns_past_the_nib_leaves_one_piece():
    arch = ink((0j, 200 + 600j, 400 + 0j), Nib(100, 20, 0))
    assert (len(list(arch.contours)), arch.bounds) == (1, pytest.approx((-50, -10, 450, 310)))


@pytest.mark.parametrize(("gap", "pieces"), [(-1, 1), (0, 1), (2, 1), (8, 2)])
def test_strokes_that_graze_are_welded_and_others_are_left_apart(gap, pieces):
    path, lozenge = pathops.Path(), Nib(70.7, 70.7, 45)  # 100 units across
    for place in (0j, 100 + gap + 0j):
        sweep(path, [(place,) * 3], lozenge)
    glyph = Glyph(0, united(path))
    assert len(glyph.contours) == pieces and (pieces == 2 or ink_down(glyph, 50.1 + gap / 2)[0] > 12)


@pytest.mark.parametrize(
    ("words", "seed"), [("blackletter", 0), ("blackletter", 1), ("black blackletter", 2), ("calm blackletter", 3)]
)
def test_a_blackletter_is_whole_and_plainly_one(words, seed):
    recipe = recipe_for(words, seed)
    font = make_font(recipe, only=ALPHANUMERIC + " ,.?").to_bytes()
    assert broken_glyphs(font) == lacking_counters(font) == []
    chances = describe_font(font, recipe.model)
    assert chances["blackletter"] > max(chances[rival] for rival in ("serif", "sans", "slab", "script"))
    assert seed or legibility(font) > 0.95


@pytest.mark.parametrize(
    ("words", "seed", "anatomy"),
    [
        ("blackletter", 0, {}),
        ("blackletter", 15, {"weight": 1}),
        ("blackletter", 18, {"width": 1}),
        ("black blackletter", 43, {"bold": True}),
        ("black blackletter", 47, {"width": -1}),
        ("black blackletter", 62, {"x_height": 1}),
        ("thin blackletter", 70, {}),
        ("thin blackletter", 84, {}),
        ("narrow blackletter", 111, {"roundness": 1}),
        ("bold old english", 137, {"waist": 1}),
    ],
)
def test_no_glyph_touches_or_crosses_itself(words, seed, anatomy):
    font = make_font(replace(recipe_for(words, seed), anatomy=Anatomy(**anatomy))).to_bytes()
    assert tangled_glyphs(font, {}, [key for key in REPERTOIRE if len(key) == 1]) == []
    assert broken_glyphs(font, ",$¢£¥€#§ŋŊẞƏCOT") == []


def test_the_pen_writes_every_sign_that_other_decoders_draw():
    assert {*string.punctuation, *SYMBOLS} - {*ductus_of(style_of(recipe_for("blackletter")).code).characters} == {"¸"}


def test_a_bold_has_a_broader_nib_and_keeps_its_counters():
    recipe = recipe_for("blackletter", 4)
    bold = replace(recipe, anatomy=Anatomy(bold=True))
    thin, thick = (ink_across(draw(one, "l").glyphs["l"], 300)[0] for one in (recipe, bold))
    assert thick > 1.25 * thin and lacking_counters(make_font(bold, only=ALPHANUMERIC).to_bytes()) == []


def test_the_anatomy_steers_it():
    recipe = recipe_for("blackletter")
    plain, tall = (draw(replace(recipe, anatomy=Anatomy(x_height=more)), "n").glyphs["n"].box()[3] for more in (0, 1))
    assert tall > 1.05 * plain


def test_a_taught_blackletter_keeps_its_own_letters():
    recipe = recipe_for("blackletter")
    weights, code = Weights(recipe.model.weights.path), style_of(recipe).code
    assert BlackletterDecoder(weights, recipe.model.field_decoder).can_draw(code, Anatomy())
    weights.description = replace(weights.description, training={"taught": ["blackletter"]})
    assert not BlackletterDecoder(weights, recipe.model.field_decoder).can_draw(code, Anatomy())


@pytest.mark.parametrize("seed", range(2))
def test_a_monospace_blackletter_is_both(seed):
    recipe = recipe_for("monospace blackletter", seed)
    font = make_font(recipe).to_bytes()
    assert isinstance(recipe.model.decoder_for(style_of(recipe).code), BlackletterDecoder)
    assert len({advance for advance, _ in TTFont(BytesIO(font))["hmtx"].metrics.values()} - {0}) == 1
    assert broken_glyphs(font) == tangled_glyphs(font, {}, sorted(ALPHANUMERIC)) == []
