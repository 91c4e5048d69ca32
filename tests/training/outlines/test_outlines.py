"""One file, so that one process compiles the matcher."""

from dataclasses import replace

import numpy as np
import pytest

from fontwright.errors import FontwrightError
from fontwright.generation import draw, make_font, recipe_for
from fontwright.generation.styling import style_of
from fontwright.glyphs.outline import straight_rows
from fontwright.glyphs.proportions import proportions_of
from fontwright.model.anatomy import Anatomy
from fontwright.model.model import load_model
from fontwright.model.outlines.school import School, Segments
from fontwright.training.corpus.intake import pack_folder
from fontwright.training.corpus.notes import Notes
from fontwright.training.corpus.packed import read_corpus
from fontwright.training.outlines import stage
from fontwright.training.outlines.character import characters
from fontwright.training.outlines.grouping import UNJUDGED, are_twins, companies
from fontwright.training.outlines.letters.gathering import DOUBTFUL_COST
from fontwright.training.outlines.letters.looks import Looks, look_of
from fontwright.training.outlines.letters.shapes import DISTINCT
from fontwright.training.outlines.letters.strokes import Drawings, Strokes, on_model, shared_misses
from fontwright.training.outlines.matching.cuts import matched
from fontwright.training.outlines.matching.likeness import unlikeness
from fontwright.training.outlines.matching.rings import CORNER, EXTREME, rings_of
from fontwright.training.outlines.matching.templates import template_of
from fontwright.training.outlines.merits import judged_merits
from fontwright.training.outlines.series import text_series
from fontwright.training.outlines.tidying.arms import with_arms_joined
from fontwright.training.outlines.tidying.feet import on_one_foot
from fontwright.training.outlines.tidying.figures import without_poor_figures
from fontwright.training.outlines.tidying.fit import tightened
from fontwright.training.outlines.tidying.harmony import harmonised
from fontwright.training.outlines.tidying.simplifying import simplified

NAMES = ("Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch")


def polygon(*corners):
    corners = np.array(corners, complex)
    return straight_rows(corners, np.roll(corners, -1))


def rings(rows):
    return rings_of(rows, np.array([len(rows)]))


def letter_l(stem, width=400):
    return 0, width, width + stem * 1j, stem + stem * 1j, stem + 700j, 700j


def test_a_template_has_only_corners_and_extremes():
    template, rows = template_of(rings(polygon(0, 200, *letter_l(80)[1:])))
    assert (template.kinds.tolist(), template.straight.all()) == ([CORNER] * 6, True)
    nodes = 250 * np.exp(1j * (0.2 + np.pi / 6 * np.arange(12)))  # twelve arcs, none of which ends at an extreme
    arcs = np.column_stack([nodes, nodes * (1 + 0.1755j), np.roll(nodes, -1) * (1 - 0.1755j)])
    template, rows = template_of(rings(arcs))
    assert template.kinds.tolist() == [EXTREME] * 4
    assert np.abs(rows[:, 0] - 250 * 1j ** np.arange(1, 5)).max() < 5


def test_a_bolder_glyph_is_cut_at_the_same_corners_wherever_it_starts():
    template, rows = template_of(rings(polygon(*letter_l(80))))
    bold = letter_l(150, 470)
    assert matched(template, rows, rings(polygon(*bold[3:], *bold[:3])))[0][:, 0].tolist() == list(bold)


def test_another_shape_does_not_match():
    template, rows = template_of(rings(polygon(*letter_l(80))))
    letter_t = polygon(160, 240, 240 + 620j, 400 + 620j, 400 + 700j, 700j, 620j, 160 + 620j)
    assert matched(template, rows, rings(letter_t)) is None


def test_a_glyph_that_lacks_a_detail_is_another_shape_and_one_that_has_it_smaller_is_not():
    def footed(reach):
        return polygon(0, 80 + reach, 80 + reach + 40j, 80 + 40j, 80 + 700j, 700j)

    template, rows = template_of(rings(footed(40)))
    assert unlikeness(template, rows, footed(25)) < DOUBTFUL_COST / 10
    assert unlikeness(template, rows, footed(2)) > 0.8 * DOUBTFUL_COST


def test_loose_letters_are_set_closer_and_none_is_made_to_touch():
    rows = np.concatenate([polygon(*letter_l(80)) + left for left in (50, 8, -10)])
    segments = Segments(tuple("ovj "), np.array([1, 1, 1, 0]), np.full(3, 6), np.ones(18, bool), np.zeros(18, bool))
    points, advances = tightened(segments, np.array([rows, rows]), np.array([[500.0, 416, 440, 240]] * 2), 1)
    assert points[0, ::6, 0].real == pytest.approx([39, 5, -10])
    assert advances[0] == pytest.approx([478, 410, 429, 240])
    assert (points[1] == rows).all()  # a direction


@pytest.mark.parametrize(
    ("own", "count", "narrowing", "kept"), [(1, 10, 0, 11), (0, 10, 0, 1), (1, 9, 0, 1), (1, 10, 90, 1)]
)
def test_old_style_figures_stay_only_as_a_whole_set_of_the_members_own_that_fits(own, count, narrowing, kept):
    keys = ("L", *(f"{digit}.osf" for digit in range(count)))
    flags = np.ones(6 * len(keys), bool)
    segments = Segments(keys, np.ones(len(keys), int), np.full(len(keys), 6), flags, ~flags)
    rows = np.tile(polygon(*letter_l(80)), (len(keys), 1))
    advances = np.outer([480, -narrowing], np.ones(len(keys)))
    school = School(segments, np.array([[80.0]]), np.array([rows, 0 * rows]), advances)
    assert len(without_poor_figures(school, own).segments.keys) == kept


def test_a_faint_cup_and_a_tiny_chamfer_are_simplified_away():
    rows = polygon(0, 150 + 1j, 297, 300 + 3j, 300 + 700j, 700j)
    segments = Segments(("l",), np.array([1]), np.array([6]), np.ones(6, bool), np.zeros(6, bool))
    _, points = simplified(segments, rows[None], 1)
    assert np.abs(points[0, :, 0] - [0, 300, 300 + 700j, 700j]).max() < 0.1


def test_the_foot_of_n_is_given_to_h_k_and_m():
    def stem(reach, left):
        return left + polygon(500j, 50j, -reach + 50j, -reach, 80 + reach, 80 + reach + 50j, 80 + 50j, 80 + 500j)

    rows = np.concatenate([stem(60, 100), stem(40, 130), stem(45, 100), stem(70, 90)])
    segments = Segments(tuple("nhkm"), np.ones(4, int), np.full(4, 8), np.ones(32, bool), np.zeros(32, bool))
    _, points = on_one_foot(segments, rows[None], 1)
    for nodes, left in zip(points[0, :, 0].reshape(4, 8), (100, 130, 100, 90), strict=True):
        assert {*nodes} == {*stem(60, left)[:, 0]}


@pytest.mark.parametrize("tip", [[190 + 350j], [190 + 355j, 190 + 345j]], ids=["sharp", "flat"])
@pytest.mark.parametrize(("away", "pieces"), [(0, 1), (60, 2)])
def test_the_arms_of_k_are_joined_to_a_stem_that_they_nearly_touch(tip, away, pieces):
    stem, arms = polygon(100, 180, 180 + 700j, 100 + 700j), polygon(*tip, 450, 550, 290 + 350j, 550 + 700j, 450 + 700j)
    rows = np.concatenate([arms + away, stem, stem])
    flags = np.ones(len(rows), bool)
    segments = Segments(("K", "I"), np.array([2, 1]), np.array([len(arms), 4, 4]), flags, ~flags)
    school = with_arms_joined(School(segments, np.full((1, 6), 80.0), rows[None], np.full((1, 2), 600.0)))
    assert school.segments.contour_counts.tolist() == [pieces, 1]
    assert (school.points[0, -4:] == stem).all()
    if pieces == 1:
        assert school.points[0, :5, 0].tolist() == [100, 180, 180 + 339j, 450, 550]
        assert school.points[0, 7:11, 0].tolist() == [450 + 700j, 180 + 361j, 180 + 700j, 100 + 700j]
        assert school.points[0, 5, 0].real - 180 == pytest.approx(290 - tip[0].real)  # the arms are as thick as before


def test_a_figure_is_brought_to_the_height_of_the_others_with_its_whole_stroke():
    def hook(top):
        return polygon(0, 80, 80 + (top - 80) * 1j, 400 + (top - 80) * 1j, 400 + top * 1j, top * 1j)

    keys = tuple("oO07nhpdzvcHEVC5")
    rows = np.concatenate([hook(700 if key == "5" else 660) for key in keys])
    segments = Segments(keys, np.ones(16, int), np.full(16, 6), np.ones(96, bool), np.zeros(96, bool))
    five = harmonised(segments, rows[None], 1)[1][0, -6:, 0]
    assert sorted({*five.imag.round()}) == [0, 580, 660]


def tied_edges(letter, bottoms, tops):
    """The bottom and top, in two masters, of a stem that stands among letters from 0 to 700."""
    keys = (*"oO07nhpdzvcHEVC", letter)
    ends = [[(0, 700)] * 15 + [own] for own in zip(bottoms, tops, strict=True)]
    tables = [np.concatenate([polygon(a * 1j, 80 + a * 1j, 80 + b * 1j, b * 1j) for a, b in own]) for own in ends]
    segments = Segments(keys, np.ones(16, int), np.full(16, 4), np.ones(64, bool), np.zeros(64, bool))
    heights = harmonised(segments, np.array(tables), 2)[1][:, -4:, 0].imag.round()
    return heights.min(1).tolist(), heights.max(1).tolist()


def test_no_master_of_a_letter_falls_short_of_its_lines():
    assert tied_edges("f", (-60, 25), (700, 700))[0] == [0, 0]
    assert tied_edges("J", (-200, 40), (700, 700))[0] == [-80, -80]
    assert tied_edges("Ь", (0, 0), (698, 650))[1] == [700, 700]
    assert tied_edges("Ф", (-40, -30), (730, 750)) == ([-40, -30], [730, 750])


def test_the_tip_of_a_cupped_serif_goes_to_the_baseline_and_gets_no_overshoot():
    bowl = 350 + 350j + 362 * 1j ** np.arange(4)
    foot = np.array([-5j, 60 - 1j, 120 - 4j, 60 + 700j])
    keys = tuple("oO07nhpdzvcHEVCT")
    rows = np.concatenate([polygon(*(foot if key == "T" else bowl if key in "oO0" else foot + 5j)) for key in keys])
    rows[-4, 1], rows[-1, 2] = 20 - 5j, -20 - 5j
    segments = Segments(keys, np.ones(16, int), np.full(16, 4), np.arange(64) < 60, np.arange(64) == 60)
    assert harmonised(segments, rows[None], 1)[1][0, -4, 0].imag == pytest.approx(0, abs=0.1)


def test_a_look_tells_shapes_apart_and_overlooks_weight_and_width():
    letter_t = polygon(160, 240, 240 + 620j, 400 + 620j, 400 + 700j, 700j, 620j, 160 + 620j)
    light, bold, other = (
        look_of(rows, np.array([len(rows)]))
        for rows in (polygon(*letter_l(70)), polygon(*letter_l(110, 520)), letter_t)
    )
    assert np.linalg.norm(light - bold) < DISTINCT[False] < np.linalg.norm(light - other) / 3


def test_a_predicted_stroke_gets_the_thickness_of_its_fonts_pen():
    def bar(thickness):
        return polygon(0, 400 + 500j, 400 + 500j + thickness * (-0.78 + 0.62j), thickness * (-0.78 + 0.62j))

    template, rows = template_of(rings(bar(80)))
    real = Drawings(np.array([rows, bar(120)]), np.array([80.0, 120]), np.array([80.0, 120]))
    own = Drawings(bar(12)[None], np.array([30.0]), np.array([30.0]))
    for predicted, thickness in ((1, 30), (0, 12)):
        nodes = Strokes(template, real, np.ones(2), own, np.array([predicted])).summed(np.eye(1), own.points)[0, :, 0]
        assert abs(nodes[3] - nodes[0]) == pytest.approx(thickness, abs=4)


def test_a_stroke_is_mended_where_it_misses_for_some_way_and_not_where_one_probe_has_strayed():
    misses = np.array([[0, 0, 25, 0, 0, 0, -9, -9, -9, -9, 0, 0, 70, 70, 70, 0.0]])
    assert shared_misses(misses, np.full(misses.shape, 90.0)).tolist() == [[0] * 6 + [-9] * 4 + [0] * 6]


def test_a_narrow_y_like_v_is_not_laid_on_u():
    u = template_of(rings(polygon(0, 300, 300 + 520j, 210 + 520j, 210 + 80j, 90 + 80j, 90 + 520j, 520j)))
    y = template_of(rings(polygon(-180j + 70, -180j + 160, 320 + 520j, 230 + 520j, 160 + 130j, 90 + 520j, 520j, 110)))
    assert on_model(y[0], y[1][None], u[0], u[1][None]) is None


def test_only_a_glyph_that_is_built_like_its_model_is_laid_on_it():
    model = template_of(rings(polygon(*letter_l(80))))
    heavier = polygon(*letter_l(80)[:3], 100 + 80j, 100 + 700j, 700j)
    barred = polygon(*letter_l(80)[:4], 80 + 260j, 300 + 260j, 300 + 340j, 80 + 340j, 80 + 700j, 700j)
    for rows in (heavier, model[1]):
        assert on_model(model[0], rows[None], model[0], model[1][None])[0, 3, 0].real == pytest.approx(80, abs=1)
    template, rows = template_of(rings(barred))
    assert on_model(template, rows[None], model[0], model[1][None]) is None


@pytest.fixture(scope="module")
def sans_corpus(tmp_path_factory):
    """Seven families in two weights, each from another school of the shipped model."""
    folder, decoder, recipes = tmp_path_factory.mktemp("sans"), load_model().decoders[0], {}
    for seed in range(30):
        recipes.setdefault(decoder.school_for(style_of(recipe := recipe_for("sans", seed)).code), recipe)
    for name, recipe in zip(NAMES, recipes.values(), strict=False):
        for bold in (False, True):
            make_font(replace(recipe, anatomy=Anatomy(bold=bold)), name).save(folder / f"{name}-{bold}.ttf")
    pack_folder(folder, folder / "packed", [], None, Notes(print))
    return replace(corpus := read_corpus(folder / "packed"), test=np.zeros_like(corpus.test))


def test_a_model_learns_outlines_from_a_corpus_and_resumes(sans_corpus, tmp_path, monkeypatch):
    path, learners = tmp_path / "model.safetensors", iter([lambda *_: None, stage.learn_school])
    monkeypatch.setattr(stage, "learn_school", lambda *given: next(learners)(*given))  # the first company cannot agree
    figures = [step.figure for step in stage.add_outlines(load_model(), sans_corpus, path, 2, ["cute"])]
    assert figures == ["0 schools", "1 schools"]
    model, first = load_model(path), path.read_bytes()
    decoder, code = model.decoders[0], style_of(recipe_for("sans", 0, model)).code
    assert decoder.school_for(code) == 0
    assert decoder.school_for(style_of(recipe_for("serif", 0, model)).code) is None
    glyphs = draw(recipe_for("sans", 0, model)).glyphs
    assert {"ж", "λ", "3.osf"} <= glyphs.keys()
    real = [
        proportions_of({key: sans_corpus.curves.glyph(font, key) for key in "aehnosuEHOSbdlpq"})
        for font in range(len(sans_corpus.files))
    ]
    assert min(one.stem for one in real) * 0.8 < proportions_of(glyphs).stem < max(one.stem for one in real)
    assert not model.is_shipped
    assert {*load_model().description.offered} - {*model.description.offered} == {"cute"}

    monkeypatch.setattr(stage, "learn_school", None)
    list(stage.add_outlines(load_model(), sans_corpus, path, 2, ["cute"]))
    assert path.read_bytes() == first


def test_a_company_that_was_judged_well_comes_first_if_the_corpus_has_its_members(sans_corpus):
    curves, fonts = sans_corpus.curves, np.arange(len(sans_corpus.files))
    series, liked = text_series(sans_corpus, fonts, np.zeros((len(fonts), 2))), ("Larch", "Fir", "Birch", "Alder")
    judged = {liked: 0.3, ("Oak", *liked[1:]): 0.9, ("Fir", *liked[1:]): 0.9}
    first, *others = companies(curves, Looks(curves), series, 7, judged)
    assert (first.names, first.merit) == (liked, 0.3)
    assert all(other.merit == UNJUDGED for other in others)


def test_the_judged_companies_are_of_the_shipped_models_training_families():
    names = {name.removesuffix(" Italic") for company in judged_merits() for name in company}
    assert len(names & {*load_model().description.families}) == len(names) > 500


@pytest.mark.parametrize(
    ("cost", "cosine", "twins"),
    [(0.061, 0.89, True), (0.075, 0.82, True), (0.16, 0.88, False), (0.07, 0.5, False)],
    ids=["Benne and EB Garamond", "Mina and Exo", "Chivo and Archivo Black", "two plain sans"],
)
def test_a_latin_that_was_retouched_for_another_script_is_a_twin_of_its_original(cost, cosine, twins):
    assert are_twins(np.array(cost), np.array(cosine)) == twins


@pytest.fixture(scope="module")
def varied_series(tmp_path_factory):
    folder, changes = tmp_path_factory.mktemp("varied"), [{}, {}, {}, {"width": -1}, {"width": -1}, {"roundness": 1}]
    for seed, (name, change) in enumerate(zip(NAMES, changes, strict=False)):
        recipe = replace(recipe_for("humanist sans", seed % 3), anatomy=Anatomy(**change))
        make_font(recipe, name).save(folder / f"{name}.ttf")
    (folder / "tags.csv").write_text("font,tags\n" + "".join(f"{name}.ttf,sans\n" for name in NAMES[:6]))
    pack_folder(folder, folder / "packed", [folder / "tags.csv"], None, Notes(print))
    corpus = read_corpus(folder / "packed")
    series = text_series(corpus, np.arange(6), np.zeros((6, 2)))
    return corpus.curves, sorted(series, key=lambda one: corpus.families[one.fonts[0]])


def test_two_designs_that_are_narrowed_share_a_character_that_their_originals_lack(varied_series):
    curves, series = varied_series
    character = characters(curves, Looks(curves), series)
    assert character[3] @ character[4] > max(character[0] @ character[4], character[1] @ character[3])


def test_round_ends_are_measured_whatever_the_tags_say(varied_series):
    assert [one.rounded for one in varied_series[1]] == [False] * 5 + [True]


def test_a_corpus_of_too_few_superfamilies_is_refused(corpus, tmp_path):
    with pytest.raises(FontwrightError, match="no 4 superfamilies"):
        list(stage.add_outlines(load_model(), corpus, tmp_path / "run" / "model.safetensors", 1))
    with pytest.raises(FontwrightError, match="Pack it again"):
        list(stage.add_outlines(load_model(), replace(corpus, curves=None), tmp_path / "model.safetensors", 1))
