"""The shipped model, judged on the font files of its first seeds."""

import io
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from fontTools.ttLib import TTFont

import fontwright
from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.soundness import broken_glyphs
from fontwright.generation import draw, recipe_for
from fontwright.glyphs.charset import ASCII, LETTERS
from fontwright.glyphs.measure import measure
from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font

SEEDS = range(3)
TEXT = ["sans", "serif", "slab"]


def ring_area(points):
    return np.sum(points.conj() * np.roll(points, -1)).imag / 2


@cache
def font(words, seed=0):
    return fontwright.generate(words, seed).to_bytes()


@cache
def letters(file):
    return extract_glyphs(open_font(file), LETTERS)


def measured(words, name):
    return np.array([getattr(measure(letters(font(words, seed))), name) for seed in SEEDS])


def tables(file):
    return TTFont(io.BytesIO(file))


@pytest.mark.parametrize("words", [*TEXT, "monospace", "formal", "blackletter", "pixel", "stencil"])
def test_a_font_is_valid_has_all_of_ascii_and_sits_on_the_baseline(sanitise, words):
    sanitise(font(words))
    file = tables(font(words))
    glyphs = {character: file["glyf"][file.getBestCmap()[ord(character)]] for character in ASCII}
    assert all(glyph.numberOfContours and glyph.yMax > glyph.yMin for glyph in glyphs.values())
    assert abs(np.median([glyphs[letter].yMin for letter in "hilmnr"])) <= (0 if words in TEXT else 25)


def test_text_fonts_are_whole_legible_and_spare_with_points():
    fonts = [font(words, seed) for words in TEXT for seed in SEEDS]
    assert np.mean([legibility(file) for file in fonts]) >= 0.97
    assert sum(len(broken_glyphs(file)) for file in fonts) <= 0.005 * 62 * len(fonts)
    outlines = [tables(file)["glyf"] for file in fonts]
    assert np.mean([len(glyphs[letter].coordinates) for glyphs in outlines for letter in LETTERS]) <= 60


def test_a_face_is_not_wide_unasked():
    assert measured("geometric monoline sans sincere", "width").max() < measured("wide", "width").min()


def test_labels_steer():
    assert measured("bold", "stem").min() > 2 * measured("thin", "stem").max()
    assert measured("wide", "width").min() > 1.3 * measured("narrow", "width").max()
    assert measured("italic", "slant").min() >= 6
    assert measured("serif", "serif").min() > 80 > 20 > measured("sans", "serif").max()


def test_what_was_not_asked_for_stays_ordinary():
    for words in TEXT:
        assert (measured(words, "slant") == 0).all()
        assert ((measured(words, "stem") > 50) & (measured(words, "stem") < 130)).all()


def test_a_weight_sets_how_much():
    assert (
        measured("sans", "stem").mean()
        < measured("sans bold:0.5", "stem").mean()
        < measured("sans bold", "stem").mean()
    )


def test_monospace_has_one_advance_and_no_kerning():
    for seed in SEEDS:
        file = tables(font("monospace", seed))
        assert len({advance for advance, _ in file["hmtx"].metrics.values()} - {0}) == 1
        assert "kern" not in {record.FeatureTag for record in file["GPOS"].table.FeatureList.FeatureRecord}


def with_counters(words):
    glyphs = draw(recipe_for(words)).glyphs
    areas = {key: [ring_area(contour.starts) for contour in glyphs[key].contours] for key in (*ASCII, *"ÆæŒœß®")}
    return {key for key, own in areas.items() if min(own) < -1000 and max(own) > 1000}


def test_no_white_would_fall_out_of_a_stencil():
    assert with_counters("sans") >= set("&8#Æ")
    assert with_counters("stencil") == with_counters("stencil serif") == set()


def test_a_stencil_is_in_pieces_and_a_pixel_font_is_square():
    assert set("BDOPRbdo") <= set(broken_glyphs(font("stencil")))
    points = np.array(tables(font("pixel"))["glyf"]["O"].coordinates)
    assert np.gcd.reduce(points[:, 1]) > 60


def test_seeds_give_different_fonts_under_different_names():
    fonts = [font("serif", seed) for seed in SEEDS]
    assert len({tables(file)["name"].getDebugName(1) for file in fonts}) == len(fonts)
    for one, other in combinations(fonts, 2):
        assert np.mean((letters(one).fields > 0) != (letters(other).fields > 0)) > 0.03


def test_the_names_say_how_the_font_was_made():
    names = tables(font("an extraordinarily sophisticated Garamond", 5))["name"]
    assert all(names.getDebugName(number) for number in range(7)) and len(names.getDebugName(1)) <= 31
    assert "“an extraordinarily sophisticated Garamond”, seed 5, model " in names.getDebugName(10)
    assert "SIL Open Font License" in names.getDebugName(13)


@pytest.mark.parametrize("words", ["serif", "handwritten"])
def test_a_family_is_linked_and_its_styles_are_what_they_say(words):
    files = [style.to_bytes() for style in fontwright.generate_family(words)]
    assert (letters(files[0]).fields == letters(font(words)).fields).all()
    regular, bold, italic, bold_italic = (measure(letters(file)) for file in files)
    assert bold.stem > 1.2 * regular.stem and bold_italic.stem > 1.2 * italic.stem
    assert italic.slant > regular.slant + 5 and bold_italic.slant > bold.slant + 5
    opened = [tables(file) for file in files]
    assert [file["name"].getDebugName(2) for file in opened] == ["Regular", "Bold", "Italic", "Bold Italic"]
    assert [(file["head"].macStyle, file["OS/2"].fsSelection & 0x61) for file in opened] == [
        (0, 64),
        (1, 32),
        (2, 1),
        (3, 33),
    ]
    assert len({(file["name"].getDebugName(1), file["hhea"].ascent, file["hhea"].descent) for file in opened}) == 1


def test_a_blend_goes_step_by_step_from_one_font_to_the_other():
    steps = [letters(step.to_bytes()) for step in fontwright.blend("thin", "bold", 4)]
    assert (steps[0].fields == letters(font("thin")).fields).all()
    assert (steps[-1].fields == letters(font("bold")).fields).all()
    assert all(measure(one).stem < measure(following).stem for one, following in pairwise(steps))


@pytest.mark.parametrize("seed", [-1, 1.5, 2**64])
def test_a_seed_out_of_range_is_refused(seed):
    with pytest.raises(fontwright.FontwrightError, match="A seed is a whole number"):
        fontwright.generate("sans", seed)
