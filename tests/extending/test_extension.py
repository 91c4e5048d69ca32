import io
import shutil
import string
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import uharfbuzz as hb
from fontTools.fontBuilder import FontBuilder, addFvar
from fontTools.pens.recordingPen import RecordingPen
from fontTools.ttLib import TTCollection, TTFont, newTable
from PIL import Image

from fontwright import FontwrightError, extend
from fontwright.extending.languages import languages_named
from fontwright.fontfile import FontInfo, build_font
from fontwright.fontfile.compose.edits import fitted
from fontwright.fontfile.compose.ink import Ink
from fontwright.fontfile.trace import outlines_of
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.proportions import ink_across
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font

SERIF, ITALIC = "LiberationSerif-Regular", "LiberationSerif-Italic"
POLISH = "ĄĆĘŁŃŚŹŻąćęłńśźż"
TEXT = "AVATAR, Today’s “office” Wave: Täp 1/4 fjord"


@pytest.fixture(scope="module")
def original(cut_down, tmp_path_factory):
    """TrueType, upright or italic; TrueType with only a legacy kern table; or CFF."""

    @cache
    def path(kind):
        if kind != "cff":
            return cut_down(ITALIC if kind == "italic" else SERIF, without=("GPOS",) * (kind == "legacy"))
        outlines = real_outlines(open_font(cut_down(SERIF).read_bytes()))
        font = build_font(outlines, FontInfo("Plain Text"), only=string.printable[:95] + "óÓäé’“”")
        return font.save(tmp_path_factory.mktemp("cff") / "plain.otf")

    return path


@pytest.fixture(scope="module")
def polish(original):
    return cache(lambda kind: extend(original(kind), "pl"))


@pytest.fixture(scope="module")
def odd_italic(cut_down, tmp_path_factory):
    """The upright inks, once it has Russian, of a slanted sans with a one-storey a.

    Its bowls overshoot by 22 units, which is twice what is usual, and its letters stand 50 units right of centre.
    """
    outlines = real_outlines(open_font(cut_down("LiberationSans-Bold").read_bytes()))
    glyphs = dict(outlines.glyphs)
    for bowl, flat in ("ox", "OH"):
        ink, height = Ink.of(glyphs[bowl].contours), Ink.of(glyphs[flat].contours).top
        glyphs[bowl] = replace(
            glyphs[bowl], contours=fitted(glyphs[bowl].contours, ink, (ink.left, -22, ink.right, height + 22))
        )
    glyphs = {key: glyph.mapped(lambda points: points + 50) for key, glyph in (glyphs | {"a": glyphs["o"]}).items()}
    font = build_font(replace(outlines, glyphs=glyphs, slant=12), FontInfo("Odd"), only=string.printable[:95])
    sfnt = extend(font.save(tmp_path_factory.mktemp("odd") / "odd.ttf"), "ru").to_bytes()
    made = real_outlines(open_font(sfnt), tuple("HOmnosuxЗЭЮПвгзинптшэю")).glyphs
    return {key: Ink.of(glyph.contours).moved(-glyph.advance / 2) for key, glyph in made.items()}


def shaped(sfnt, text):
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(open_font(sfnt), buffer)
    return [(info.codepoint, at.x_advance) for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)]


def kerning(sfnt, pair):
    return sum(
        advance - shaped(sfnt, letter)[0][1] for letter, (_, advance) in zip(pair, shaped(sfnt, pair), strict=True)
    )


def drawing(font, glyph):
    font.draw_glyph_with_pen(glyph, pen := RecordingPen())
    return pen.value, font.get_glyph_h_advance(glyph)


def box(sfnt, character):
    font = open_font(sfnt)
    left, top, width, height = font.get_glyph_extents(font.get_nominal_glyph(ord(character)))
    return np.array([left, top + height, left + width, top]) * 1000 / font.face.upem


@pytest.mark.parametrize("kind", ["upright", "legacy", "cff"])
def test_the_fonts_own_glyphs_metrics_kerning_and_features_stay(original, polish, sanitise, kind):
    before, after = original(kind).read_bytes(), polish(kind).to_bytes()
    sanitise(after)
    old, new = open_font(before), open_font(after)
    assert (
        set(POLISH) <= set(polish(kind).added) <= set(POLISH + "„…«»–—°")
        and new.face.glyph_count > old.face.glyph_count
    )
    assert all(drawing(old, glyph) == drawing(new, glyph) for glyph in range(old.face.glyph_count))
    assert all(old.get_nominal_glyph(code) == new.get_nominal_glyph(code) for code in old.face.unicodes)
    assert shaped(before, TEXT) == shaped(after, TEXT) and kerning(after, "AV") < 0
    assert old.get_font_extents("ltr") == new.get_font_extents("ltr")
    first, second = TTFont(io.BytesIO(before)), TTFont(io.BytesIO(after))
    assert all(
        first.reader[tag] == second.reader[tag] for tag in {"GSUB", "GDEF", "fpgm", "prep", "cvt "} & {*first.keys()}
    )
    assert [first["name"].getDebugName(entry) for entry in (0, 13)] == [
        second["name"].getDebugName(entry) for entry in (0, 13)
    ]
    if kind != "cff":
        assert all(
            first["glyf"].glyphs[name].__dict__ == second["glyf"].glyphs[name].__dict__
            for name in first.getGlyphOrder()
        )


@pytest.mark.parametrize("kind", ["upright", "legacy", "cff"])
def test_a_new_letter_is_kerned_as_its_base_is(polish, kind):
    sfnt = polish(kind).to_bytes()
    assert kerning(sfnt, "VĄ") == kerning(sfnt, "VA") < -30
    assert kerning(sfnt, "Tę") == kerning(sfnt, "Te") < 0 and kerning(sfnt, "Tc") <= kerning(sfnt, "Tć") <= 0


@pytest.mark.parametrize(("kind", "name"), [("upright", SERIF), ("italic", ITALIC)])
def test_new_letters_lie_where_the_designer_put_them(polish, system_font, kind, name):
    truth = system_font(name).read_bytes()
    for letter in "ćńśźżĆŻęąłŁ":
        assert box(polish(kind).to_bytes(), letter) == pytest.approx(box(truth, letter), abs=65), letter
    assert box(polish(kind).to_bytes(), "ć")[3] == pytest.approx(box(truth, "é")[3], abs=1)


def test_an_accented_letter_is_built_on_the_fonts_own_hinted_glyph(polish):
    font = TTFont(io.BytesIO(polish("upright").to_bytes()))
    assert font["glyf"][font.getBestCmap()[ord("ś")]].components[0].glyphName == "s"
    stated = dict(vars(font["maxp"]))
    font["maxp"].recalc(font)
    assert vars(font["maxp"]) == stated


def test_tables_with_a_row_for_each_glyph_gain_rows(original, sanitise, tmp_path):
    font = TTFont(original("upright"))
    names = font.getGlyphOrder()
    font["head"].flags |= 0x14  # hints may change advances, as these tables presume
    font["LTSH"], font["hdmx"] = newTable("LTSH"), newTable("hdmx")
    font["LTSH"].yPels, font["hdmx"].version, font["hdmx"].hdmx = (
        dict.fromkeys(names, 9),
        0,
        {20: dict.fromkeys(names, 7)},
    )
    builder = FontBuilder(font=font)
    builder.setupVerticalMetrics({name: (2048, 1800 - getattr(font["glyf"][name], "yMax", 0)) for name in names})
    builder.setupVerticalHeader(ascent=1024, descent=-1024)
    font.save(tmp_path / "tables.ttf")
    sanitise(sfnt := extend(tmp_path / "tables.ttf", "pl").to_bytes())
    font = TTFont(io.BytesIO(sfnt))
    new = font.getBestCmap()[ord("ń")]
    assert (font["hdmx"].hdmx[20]["n"], font["hdmx"].hdmx[20][new], font["LTSH"].yPels["n"]) == (
        7,
        10,
        9,
    )  # n is half an em wide
    assert font["vmtx"][new] == (2048, 1800 - font["glyf"][new].yMax)


def test_by_default_all_the_latin_is_added_and_declared(original, sanitise):
    extension = extend(original("upright"))
    sanitise(extension.to_bytes("woff2"))
    assert set(POLISH + "ďřůğışőțệởỹ") < set(extension.added) and "é" not in extension.added
    assert {1, 4} < TTFont(io.BytesIO(extension.to_bytes()))["OS/2"].getCodePageRanges()  # Central European, Turkish
    assert "licence" in extension.report()[-1]


def test_a_font_with_russian_gets_belarusian_from_its_own_letters(cut_down):
    extension = extend(cut_down(SERIF, (*range(0x20, 0x7F), *range(0x410, 0x450))), "be")
    assert set("ЁёЎўІі") <= set(extension.added) and not set(extension.drawn) & set("ЁёЎўІі")
    assert box(extension.to_bytes(), "ў")[3] == pytest.approx(box(extension.to_bytes(), "й")[3], abs=2)


def test_cyrillic_is_drawn_to_the_fonts_stems_and_heights_and_kerned(cut_down, sanitise):
    extension = extend(cut_down("LiberationSans-Bold"), "uk")
    sanitise(sfnt := extension.to_bytes())
    assert set("ЖҐЩжґщ") <= set(extension.drawn) and not set("АРІЇаріїо") & set(extension.drawn)
    glyphs = real_outlines(open_font(sfnt), tuple("пnПH")).glyphs
    for new, own, level in (("п", "n", 200), ("П", "H", 200)):
        assert ink_across(glyphs[new], level) == pytest.approx(ink_across(glyphs[own], level), rel=0.08)
    assert [box(sfnt, letter)[3] for letter in "пП"] == pytest.approx(
        [box(sfnt, letter)[3] for letter in "xH"], rel=0.02
    )
    assert kerning(sfnt, "Г.") < -50 and kerning(sfnt, "ТА") == kerning(sfnt, "TA")


def test_a_plain_sans_is_matched_even_if_the_classifier_doubts_its_class(cut_down):
    assert "ж" in extend(cut_down("LiberationSans-Regular", range(0x20, 0x7F)), "ru").drawn


def test_an_italic_lends_its_own_letters_to_the_cursive_ones(original):
    sfnt = extend(original("italic"), "ru").to_bytes()
    assert all(box(sfnt, new) == pytest.approx(box(sfnt, own), abs=1) for new, own in ("иu", "пn", "тm"))


def test_a_true_italic_gets_cursive_letters_whichever_forms_the_model_has(odd_italic):
    assert [odd_italic[new].width for new in "ипт"] == pytest.approx([odd_italic[own].width for own in "unm"], abs=1)
    assert all(odd_italic[letter].bottom < -5 for letter in "вгш")  # the upright forms stand flat on the baseline


def test_new_bowls_overshoot_as_the_fonts_own_do_and_stems_do_not(odd_italic):
    for own, letters in (("o", "зэю"), ("O", "ЗЭЮ"), ("x", "н"), ("H", "П")):
        for ink in map(odd_italic.get, letters):
            assert (ink.bottom, ink.top) == pytest.approx((odd_italic[own].bottom, odd_italic[own].top), abs=4), own


def test_new_letters_stand_as_far_off_centre_as_an_italics_own(odd_italic):
    assert [odd_italic[letter].centre.real for letter in "гнПш"] == pytest.approx([50] * 4, abs=15)


def test_a_style_that_cannot_be_matched_gets_its_accents_and_a_reason_for_the_rest(real_glyphs, tmp_path):
    outlines = outlines_of(replace(real_glyphs("LiberationSans-Regular"), pen=Pen.PIXEL))
    path = build_font(outlines, FontInfo("Game"), only=string.printable[:95]).save(tmp_path / "game.ttf")
    with pytest.raises(FontwrightError, match=r"Ukrainian needs б .* cannot match this style"):
        extend(path, "pl,uk")
    extension = extend(path)
    assert set(POLISH) < set(extension.added) and not any("Ͱ" <= c <= "ӿ" for c in extension.added)
    assert extension.notes[0].startswith("Not added: Greek, Russian, Ukrainian")


def test_a_font_of_capitals_gets_capitals(cut_down):
    extension = extend(cut_down("LiberationSans-Bold", tuple(range(0x20, 0x5B))), "pl,bg")
    assert {c for c in extension.added if c.isalpha()} == set("ĄĆĘŁŃÓŚŹŻАБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЬЮЯ")


def test_a_reserved_name_is_given_up_and_any_other_is_kept(original, polish, tmp_path):
    assert polish("cff").family == "Plain Text"
    shutil.copy(original("cff"), tmp_path / "plain.otf")
    (tmp_path / "OFL.txt").write_text('Copyright A Foundry, with Reserved Font Name "Plain".', "utf-16")
    extension = extend(tmp_path / "plain.otf", "pl")
    font = TTFont(io.BytesIO(extension.to_bytes()))
    titles = [str(record) for record in font["name"].names if record.nameID in (1, 3, 4, 6, 16)]
    assert not any("Plain" in title for title in [*titles, *font["CFF "].cff.fontNames])
    assert f"now called {extension.family}" in " ".join(extension.notes)
    with pytest.raises(FontwrightError, match="“Plain”"):
        extend(tmp_path / "plain.otf", "pl", name="Plain Polski")


def test_the_proof_shows_new_letters_in_colour_among_the_old(polish):
    red, green, _ = np.asarray(Image.open(io.BytesIO(polish("upright").proof()))).T.astype(int)
    assert (red - green > 100).sum() > 5000 and (red < 50).sum() > 5000


def test_the_original_is_never_replaced_and_outlines_are_never_converted(original, polish, tmp_path):
    with pytest.raises(FontwrightError, match="file to start from"):
        polish("upright").save(original("upright"))
    with pytest.raises(FontwrightError, match=r"saved as \.otf"):
        polish("cff").save(tmp_path / "font.ttf")
    assert not list(tmp_path.iterdir())


def test_what_cannot_be_done_is_refused_with_its_reason(original, polish, tmp_path):
    font, collection = TTFont(original("upright")), TTCollection()
    collection.fonts = [font, font]
    collection.save(tmp_path / "two.ttc")
    addFvar(font, [("wght", 400, 400, 700, "Weight")], [])
    font.save(tmp_path / "variable.ttf")
    (tmp_path / "cut.ttf").write_bytes(original("upright").read_bytes()[:3000])
    for path, languages, reason in (
        (tmp_path / "two.ttc", None, "collection"),
        (tmp_path / "variable.ttf", None, "variable font"),
        (tmp_path / "cut.ttf", None, "not a readable font"),
        (polish("upright").save(tmp_path / "done.ttf"), "pl", "has every letter of Polish"),
        (original("upright"), "ar", "Arabic is not written in Latin"),
        (original("upright"), "xx", "“xx” is no language"),
        (original("upright"), "ha", "Hausa needs .*ɓ"),
    ):
        with pytest.raises(FontwrightError, match=reason):
            extend(path, languages)


@pytest.mark.parametrize(
    "typed", ["pl,uk", "PL, uk,", "pl uk", "Polish;ukrainian", "Polski, українська", ["pl-PL", "uk_Cyrl"]]
)
def test_languages_are_named_as_people_type_them(typed):
    assert [language.name for language in languages_named(typed)] == ["Polish", "Ukrainian"]


def test_serbian_is_cyrillic_unless_latin_is_asked_for():
    cyrillic, latin = languages_named("sr,sr-Latn")
    assert "Ђ" in cyrillic.letters and "Đ" in latin.letters
