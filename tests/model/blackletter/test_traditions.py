from dataclasses import replace

import numpy as np
import pytest

from fontwright.fontfile.compose.ink import Ink
from fontwright.fontfile.legibility import legibility
from fontwright.generation import draw, make_font, recipe_for, style_of
from fontwright.glyphs.charset import ALPHANUMERIC, LETTERS
from fontwright.model.anatomy import Anatomy
from fontwright.model.blackletter import ductus_of
from fontwright.model.blackletter.ductus import Ductus
from fontwright.model.blackletter.hand import Hand, letter
from fontwright.model.blackletter.traditions import TRADITIONS
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font

EVERY_FILE = [
    Ductus("textura", "doubled"),
    Ductus("textura", "straight"),
    Ductus("fraktur", "flourished"),
    Ductus("schwabacher", "plain"),
    Ductus("rotunda", "uncial"),
]


def pieces(glyph):
    return sum((contour.starts.conj() * contour.ends).imag.sum() > 0 for contour in glyph.contours)


def test_every_pairing_has_the_same_characters():
    pairings = [Ductus(name, capitals) for name, tradition in TRADITIONS.items() for capitals in tradition.capitals]
    assert len({ductus.characters for ductus in pairings}) == 1
    assert {ductus.capitals for ductus in pairings} == {ductus.capitals for ductus in EVERY_FILE}


@pytest.mark.parametrize("ductus", EVERY_FILE, ids=lambda ductus: ductus.capitals)
def test_every_form_holds_together_under_the_finest_nib(ductus):
    for form in range(3):
        forms = {name: min(form, count - 1) for name, count in ductus.form_counts.items()}
        hand = Hand(42, 230, 10, 500, 720, -210, 38, ductus, forms, 1.1, small_caps=False, waist=-45, shoulder=1.2)
        counts = {key: pieces(letter(key, hand)) for key in ductus.characters if key.isalnum()}
        assert {key: count for key, count in counts.items() if count != 1} == {"i": 2, "j": 2}


def test_seeds_lie_as_far_apart_as_those_of_traced_faces():
    fonts = (make_font(recipe_for("blackletter", seed), only=LETTERS).to_bytes() for seed in range(8))
    inks = np.array([extract_glyphs(open_font(font), LETTERS).fields > 0 for font in fonts])
    thumbnails = inks.reshape(8, -1, 16, 4, 16, 4).mean((3, 5)).reshape(8, -1)
    apart = np.sqrt(np.square(thumbnails[:, None] - thumbnails).mean(2)) + np.eye(8)
    assert np.median(apart.min(1)) >= 0.2


@pytest.mark.parametrize("name", TRADITIONS)
def test_a_hand_that_is_named_is_given_and_can_be_read(name):
    codes = [style_of(recipe_for(f"bold {name.title()}", seed)).code for seed in range(3)]
    assert {ductus_of(code).lower for code in codes} == {name} and len({code.tobytes() for code in codes}) == 3
    assert legibility(make_font(recipe_for(name), only=ALPHANUMERIC + " ,.?").to_bytes()) > 0.95


def test_old_english_has_doubled_capitals_and_a_refused_hand_is_not_asked_for():
    assert ductus_of(style_of(recipe_for("Old English tattoo", 1)).code) == Ductus("textura", "doubled")
    assert recipe_for("serif, not fraktur").prompt.hand == ()


@pytest.mark.parametrize(("seed", "bold", "stem"), [(0, False, 100), (1, False, 100), (1, True, 150)])
def test_a_pixel_blackletter_has_even_stems_and_can_be_read(seed, bold, stem):
    recipe = replace(recipe_for("pixel blackletter", seed), anatomy=Anatomy(bold=bold))
    glyphs = draw(recipe, "hilmnu").glyphs
    stems = [right - left for key in "ilmnu" for left, right in Ink.of(glyphs[key].contours).runs(225)]
    assert stems == pytest.approx([stem] * 9)
    assert legibility(make_font(recipe, only=ALPHANUMERIC + " ,.?").to_bytes()) > 0.9
