import string
from dataclasses import replace
from functools import cache

import numpy as np
import pathops
import pytest

from fontwright.fontfile.compose import compose
from fontwright.fontfile.compose.edits import fitted, polygon
from fontwright.fontfile.compose.ink import Ink
from fontwright.fontfile.compose.strokes import circle
from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs import repertoire as r
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Glyph, decomposed
from fontwright.glyphs.outlined import CYRILLIC, GREEK
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font, read_sfnt

SANS, SERIF, ITALIC, MONO = (
    f"Liberation{name}" for name in ("Sans-Bold", "Serif-Regular", "Serif-Italic", "Mono-Regular")
)
# Code points, as glyphsets 1.1.3 lists them.
LATIN_CORE = """
20-7E A0-A3 A5 A7-AB AE-B0 B4 B6-B8 BA-BB BF-107 10A-113 116-11B 11E-123 126-127 12A-12B 12E-131 136-137 139-13E
141-148 150-155 158-15B 15E-161 164-165 16A-16B 16E-17E 218-21B 237 2C6-2C7 2D8-2DD 300-304 306-308 30A-30C 326-328
1E80-1E85 1E9E 1EF2-1EF3 2013-2014 2018-201A 201C-201E 2022 2026 2039-203A 20AC 2122 2212
"""
VIETNAMESE = """
21-23 25-3B 3F-5B 5D 61-7A C0-C3 C8-CA CC-CD D2-D5 D9-DA DD E0-E3 E8-EA EC-ED F2-F5 F9-FA FD 102-103 110-111 128-129
168-169 1A0-1A1 1AF-1B0 300-303 306 309 31B 323 1EA0-1EF9 2013-2014 2018-2019 201C-201D 2026
"""


@pytest.fixture(scope="module")
def traced(real_glyphs):
    return cache(lambda name: outlines_of(real_glyphs(name)))


@pytest.fixture(scope="module")
def composed(traced):
    return cache(lambda name: compose(traced(name)))


@pytest.fixture(scope="module")
def text_face(traced, system_font):
    """The serif, with its Greek and Cyrillic shapes."""
    real = real_outlines(open_font(read_sfnt(system_font(SERIF))), tuple(GREEK + CYRILLIC))
    return replace(traced(SERIF), glyphs=traced(SERIF).glyphs | real.glyphs)


def without(outlines, keys):
    return replace(outlines, glyphs={key: glyph for key, glyph in outlines.glyphs.items() if key not in keys})


def path_of(glyphs, key):
    path = pathops.Path()
    for contour in decomposed(glyphs[key], glyphs).contours:
        contour.draw(path.getPen())
    return path


def box(glyphs, key):
    return np.array(path_of(glyphs, key).bounds)


def pieces(glyphs, key):
    return sum(not contour.clockwise for contour in pathops.simplify(path_of(glyphs, key)).contours)


def part_boxes(glyphs, key):
    return [box(glyphs, part) + np.array([at.real, at.imag] * 2) for part, at in glyphs[key].components]


def listed(ranges):
    ends = ([int(end, 16) for end in word.split("-")] for word in ranges.split())
    return {chr(code) for span in ends for code in range(span[0], span[-1] + 1)}


@pytest.mark.parametrize("name", [SANS, ITALIC, MONO])
def test_the_drawn_characters_give_latin_core_vietnamese_and_windows_1252(composed, name):
    windows = set(bytes(range(0x20, 0x100)).decode("cp1252", "ignore")) - {"\x7f"}
    wanted = listed(LATIN_CORE) | listed(VIETNAMESE) | windows | set("\u2009\u202f\u2010\u2011")
    assert wanted - set(composed(name)) - set(r.ALIASES) == set()


def test_a_font_of_ascii_gets_its_marks_from_the_pen(traced):
    glyphs = compose(without(traced(SANS), [key for key in traced(SANS).glyphs if not key.isascii()]))
    assert {letter: pieces(glyphs, letter) for letter in "éêñåçøıžöő"} == dict(
        zip("éêñåçøıžöő", (2, 2, 2, 2, 1, 1, 1, 2, 3, 3), strict=True)
    )


def test_a_font_of_capitals_keeps_them(traced):
    capitals = without(traced(SANS), set(traced(SANS).glyphs) - set(string.ascii_uppercase))
    assert set(string.ascii_uppercase) < set(compose(capitals))


@pytest.mark.parametrize("name", [SANS, SERIF, ITALIC, MONO])
def test_no_built_glyph_overlaps_itself(traced, composed, name):
    glyphs, overlapping = composed(name), []
    for key in glyphs.keys() - traced(name).glyphs.keys():
        path = path_of(glyphs, key)
        summed = sum(-contour.area if contour.clockwise else contour.area for contour in path.contours)
        overlapping += [key] * (abs(summed - pathops.simplify(path).area) > 30)
    assert overlapping == []


@pytest.mark.parametrize("name", [SANS, SERIF, ITALIC])
def test_an_ogonek_a_cedilla_a_horn_and_a_bar_are_one_with_their_letter(composed, name):
    glyphs = composed(name)
    assert [letter for letter in "ĄąĘęĮŲųǪǫÇçŞşŢţƠơƯưŁłđĦħŦŧŋẞƒ†‡ﬀ" if pieces(glyphs, letter) != 1] == []
    for letter, base in zip("ąęĄ", "aeA", strict=True):
        left, bottom, right, _ = box(glyphs, letter)
        assert (
            -260 < bottom < -150 and left == pytest.approx(box(glyphs, base)[0]) and right < glyphs[base].advance + 50
        )
    assert box(glyphs, "ơ")[3] > box(glyphs, "o")[3] + 50


@pytest.mark.parametrize("name", [SANS, SERIF])
def test_capitals_take_flatter_marks_and_vietnamese_ones_stack(composed, name):
    glyphs = composed(name)
    small, capital = part_boxes(glyphs, "ê")[1], part_boxes(glyphs, "Ê")[1]
    assert capital[3] - capital[1] < 0.9 * (small[3] - small[1])
    _, circumflex, acute = part_boxes(glyphs, "ế")
    assert acute[0] > circumflex[0] + 100 and circumflex[1] < acute[1] < circumflex[3] < acute[3]
    _, breve, tilde = part_boxes(glyphs, "ẵ")
    assert tilde[1] > breve[1] + 60 and abs(tilde[0] + tilde[2] - breve[0] - breve[2]) < 10
    assert [pieces(glyphs, letter) for letter in "ếẵệỡỵ"] == [3, 3, 3, 2, 2]


def test_czech_and_latvian_letters_take_their_own_marks(composed):
    glyphs = composed(SERIF)
    for letter in "ďľ":
        base, caron = part_boxes(glyphs, letter)
        assert caron[3] == pytest.approx(base[3], abs=1) and caron[2] > base[2] and caron[2] - caron[0] < 130
    assert part_boxes(glyphs, "ģ")[1][1] > box(glyphs, "o")[3]
    assert part_boxes(glyphs, "ķ")[1][3] < -30 and pieces(glyphs, "ș") == 2


def test_a_czech_caron_clears_the_serif_of_a_next_ascender_without_kerning(traced):
    roman = traced(SERIF)
    tight = roman.glyphs["l"].mapped(lambda points: points - roman.glyphs["l"].box()[0])
    glyphs = compose(replace(roman, glyphs=roman.glyphs | {"l": tight}), only="ďľ")
    assert all(box(glyphs, letter)[2] + 10 < glyphs[letter].advance for letter in "ďľ")


def test_a_horn_and_a_czech_caron_keep_to_the_stem_of_a_letter_that_ends_in_a_join(traced):
    def joining(glyph):
        foot, end = glyph.box()[2] - 40, complex(glyph.advance + 500, 360)
        return replace(glyph, contours=(*glyph.contours, polygon(foot, foot + 20, end + 20, end)))

    plain = replace(traced(SANS), pen=Pen.FREE)
    apart = compose(plain, only="ưď")
    joined = compose(replace(plain, glyphs=plain.glyphs | {key: joining(plain.glyphs[key]) for key in "ud"}), only="ưď")
    assert box(joined, "ư")[3] == pytest.approx(box(apart, "ư")[3], abs=2)
    assert part_boxes(joined, "ď")[1] == pytest.approx(part_boxes(apart, "ď")[1], abs=2)


def test_an_italic_has_the_barred_letters_of_serbian_and_macedonian(traced, text_face, system_font):
    real = real_outlines(open_font(read_sfnt(system_font(ITALIC))), tuple(CYRILLIC))
    glyphs = compose(replace(traced(ITALIC), glyphs=traced(ITALIC).glyphs | real.glyphs))
    assert [pieces(glyphs, f"{letter}.loclSRB") for letter in "гптѓ"] == [2, 2, 2, 3]
    assert not any(key.endswith(".loclSRB") for key in compose(text_face))


def test_a_combining_mark_lands_where_the_precomposed_letter_has_it(composed):
    glyphs = composed(SERIF)
    for letter, base, mark, anchor in (
        ("é", "e", r.ACUTE, "top"),
        ("Ż", "Z", r.DOT + ".case", "top"),
        ("ọ", "o", r.DOT_BELOW, "bottom"),
    ):
        offset = glyphs[base].anchors[anchor] - glyphs[mark].anchors[f"_{anchor}"]
        assert glyphs[letter].components == ((base, 0j), (mark, offset)) and glyphs[mark].advance == 0


def test_a_drawn_mark_is_preferred_to_the_rule(traced):
    period = traced(SANS).glyphs["."]
    glyphs = compose(replace(traced(SANS), glyphs=traced(SANS).glyphs | {r.BREVE: period}))
    assert path_of(glyphs, r.BREVE).area == pytest.approx(path_of(glyphs, ".").area, rel=1e-3)


def test_small_figures_are_bolder_than_a_scaled_copy_and_tabular_ones_are_equal(composed):
    glyphs = composed(SERIF)
    full, small = (Ink.of(glyphs[key].contours) for key in ("0", "0.dnom"))
    stems = [np.ptp(ink.widest(ink.centre.imag)) for ink in (full, small)]
    assert small.height / full.height == pytest.approx(0.58, abs=0.01) and 0.7 < stems[1] / stems[0] < 0.9
    assert box(glyphs, "0.numr")[3] == pytest.approx(full.top) and box(glyphs, "⁰")[3] > full.top
    assert len({glyphs[f"{digit}.tf"].advance for digit in string.digits}) == 1


def test_old_style_figures_become_alternates_of_lining_ones(traced, composed):
    old = {digit: decomposed(composed(SERIF)[f"{digit}.osf"], composed(SERIF)) for digit in string.digits}
    assert old["1"].box()[3] < 560 and old["9"].box()[1] < -120
    glyphs = compose(replace(traced(SERIF), glyphs=traced(SERIF).glyphs | old))
    for digit in string.digits:
        assert box(glyphs, digit)[[1, 3]] == pytest.approx(box(glyphs, "8")[[1, 3]], abs=25)
        assert glyphs[f"{digit}.osf"].contours is old[digit].contours


def test_a_hook_of_f_that_overhangs_takes_the_place_of_the_dot(traced, composed):
    f = traced(SERIF).glyphs["f"]
    tight = replace(traced(SERIF), glyphs=traced(SERIF).glyphs | {"f": replace(f, advance=f.box()[2] - 70)})
    assert (pieces(compose(tight, only="ﬁ"), "ﬁ"), pieces(composed(SANS), "ﬁ")) == (1, 3)


def test_a_script_is_there_whole_or_not_at_all(text_face, composed):
    glyphs = compose(text_face)
    assert r.lacking_scripts(glyphs) == [] and glyphs["Р"].components == (("P", 0j),)
    assert box(glyphs, "Έ")[2] - box(glyphs, "E")[2] > 80 and pieces(glyphs, "ΐ") == 4
    partial = compose(without(text_face, "бΓ"))  # Г stands in for Γ
    assert r.lacking_scripts(partial) == ["Cyrillic"]
    assert not any("\u0400" <= key < "\u0500" for key in partial)
    assert r.lacking_scripts(composed(SERIF)) == ["Greek", "Cyrillic"]


def test_a_missing_cyrillic_letter_is_made_from_its_other_case(text_face):
    truth, made = compose(text_face), compose(without(text_face, "тЮ"))
    for letter in "тЮ":
        assert box(made, letter)[[1, 3]] == pytest.approx(box(truth, letter)[[1, 3]], abs=8)
        assert path_of(made, letter).area == pytest.approx(path_of(truth, letter).area, rel=0.2)


def test_some_characters_alone_are_as_they_are_in_the_whole_font(traced, composed):
    some = compose(traced(SERIF), only="ế\u00a0ж")
    assert set(some) == {".notdef", " ", "e", "ế", r.CIRCUMFLEX + ".stack", r.ACUTE + ".stack"}
    assert some["ế"] == composed(SERIF)["ế"]


def test_compatible_masters_give_compatible_glyphs(text_face):
    def structure(across, gain):
        glyphs = {}
        for key, glyph in text_face.glyphs.items():
            ink = Ink.of(glyph.contours)
            wider = (across * ink.left, ink.bottom, across * ink.right + gain.real, ink.top)
            glyphs[key] = Glyph(across * glyph.advance + gain.real, fitted(glyph.contours, ink, wider, gain))
        return {
            key: ([c.straight.tolist() for c in g.contours], [part for part, _ in g.components], list(g.anchors))
            for key, g in compose(replace(text_face, glyphs=glyphs), compatible=True).items()
        }

    assert structure(0.75, -12 - 4j) == structure(1.2, 70 + 25j)


def test_a_monospace_font_keeps_to_its_cell(composed):
    glyphs = composed(MONO)
    assert {glyph.advance for key, glyph in glyphs.items() if not r.is_mark(key)} == {round(glyphs["a"].advance)}


def test_a_pixel_font_keeps_to_its_grid(real_glyphs):
    glyphs = compose(outlines_of(replace(real_glyphs("LiberationSans-Regular"), pen=Pen.PIXEL)))
    left, bottom, _, top = box(glyphs, ".")
    for letter in "ąŁđďơẩőğ²½†":
        nodes = np.concatenate([contour.starts for contour in decomposed(glyphs[letter], glyphs).contours])
        assert not ((nodes - left).view(float).round(3) % (top - bottom)).any(), letter


def test_the_rings_of_per_mille_keep_their_order_whichever_lies_lower(traced):
    def sizes(offset):
        rings = circle(500 + 150j, 150), circle(500 + 150j + offset, 80).reversed()
        percent = Glyph(700, (circle(150 + 550j, 150), circle(150 + 550j, 80).reversed(), polygon(0, 50, 700j), *rings))
        outlines = replace(traced(SANS), glyphs=traced(SANS).glyphs | {"%": percent})
        return [round(Ink.of([one]).width) for one in compose(outlines, only="‰")["‰"].contours[-2:]]

    assert sizes(3) == sizes(-3) == [300, 160]
