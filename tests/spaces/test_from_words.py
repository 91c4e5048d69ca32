import io
import itertools

import pytest
from fontTools.ttLib import TTFont
from PIL import ImageOps

from fontwright.errors import FontwrightError
from fontwright.fontfile.legibility import legibility
from fontwright.fontfile.soundness import broken_glyphs, lacking_counters
from fontwright.fontfile.specimen import set_text
from fontwright.reading.passages import built_in
from fontwright.reading.setting.usual_font import drawn_characters
from fontwright.spaces import (
    BASIC_CHARACTERS,
    default_space,
    open_space,
    space_from_bytes,
    storage,
    stored_words,
    x_height,
)
from fontwright.spaces.from_words import space_from_words
from fontwright.spaces.learned.draw import draw, mean_advance, stem_thickness
from fontwright.spaces.readable import NEGLIGIBLE_CHANGE
from fontwright.spaces.words.space import corner_shares

STEPS = (0, 0.25, 0.5, 0.75, 1)
HEAVY = (0.5, 0.5, 0.5, 1, 0.5)


@pytest.fixture(scope="module")
def stored():
    return space_from_words("friendly serif").to_bytes()


@pytest.fixture(scope="module")
def space(stored):
    return space_from_bytes(stored)


def along(space, axis, at):
    return [at if name == axis else 0.5 for name in space.axes]


def test_corners_count_in_binary_from_the_first_axis():
    assert corner_shares([0.25, 1]) == [0, 0.75, 0, 0.25]


@pytest.mark.parametrize("point", [(0, 0, 0, 0, 0), (1, 1, 1, 1, 0), (1, 0, 1, 0, 1)])
def test_corners_are_sound_and_legible_at_the_standard_x_height(space, point):
    font = space.font(point, "Corner")
    assert (broken_glyphs(font), lacking_counters(font), x_height(font)) == ([], [], 0.5)
    assert legibility(font) >= 0.98
    assert "“friendly serif”" in TTFont(io.BytesIO(font))["name"].getDebugName(10)


def test_it_draws_every_character_of_the_passages(space):
    assert (
        set("".join(passage.text for passage in built_in("en") + built_in("de")))
        <= BASIC_CHARACTERS
        <= space.characters
    )


def test_a_basic_font_sets_the_passages_as_the_whole_font_does(space):
    text = " ".join(passage.text for passage in built_in("en")[:5] + built_in("de")[:5])
    whole, basic = (space.font(HEAVY, "A", basic=basic) for basic in (False, True))
    inks = [ImageOps.invert(set_text(font, text, 20)) for font in (whole, basic)]
    assert inks[0].crop(inks[0].getbbox()) == inks[1].crop(inks[1].getbbox())
    assert BASIC_CHARACTERS <= drawn_characters(basic) < drawn_characters(whole)


@pytest.mark.parametrize(
    ("axis", "measure"),
    [
        ("width", mean_advance),
        ("weight", stem_thickness),
        ("ascenders", lambda glyphs: glyphs.metric("h", 3) / glyphs.metric("x", 3)),
    ],
)
def test_an_axis_steadily_raises_what_it_is_named_after(space, axis, measure):
    fonts = (draw(space.basis, space.design(along(space, axis, at)), "abcdefghijklmnopqrstuvwxyz") for at in STEPS)
    values = [measure(glyphs) for glyphs in fonts]
    assert all(after > before for before, after in itertools.pairwise(values))
    assert values[-1] > (1 + NEGLIGIBLE_CHANGE) * values[0]


def test_the_stored_space_is_small_and_needs_no_model(stored, space, tmp_path, monkeypatch):
    monkeypatch.setattr("fontwright.model.weights.Weights.rows", lambda *_: pytest.fail("used a model"))
    monkeypatch.setattr("fontwright.model.weights.Weights.linear", lambda *_: pytest.fail("used a model"))
    (tmp_path / "mine.space").write_bytes(stored)
    narrowed = open_space(tmp_path / "mine.space", axes=["Weight"])
    outlines = [TTFont(io.BytesIO(font)).reader["glyf"] for font in (narrowed.font([1], "A"), space.font(HEAVY, "A"))]
    assert outlines[0] == outlines[1]
    assert len(stored) < 3_000_000 and space.to_bytes() == stored


def test_only_a_space_of_words_takes_the_newer_format(stored):
    plain = default_space().to_bytes()
    assert [(storage.unpack(data)[0]["version"], stored_words(data)) for data in (stored, plain)] == [
        (2, "friendly serif"),
        (1, None),
    ]


def test_a_space_that_unpacks_past_the_limit_is_refused(stored, monkeypatch):
    monkeypatch.setattr(storage, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(FontwrightError, match="unpacks to over 1 MB"):
        storage.unpack(stored)


def test_axes_that_do_not_fit_the_corners_are_damage(stored):
    header, members = storage.unpack(stored)
    with pytest.raises(FontwrightError, match="damaged"):
        space_from_bytes(storage.pack(header | {"axes": header["axes"][1:]}, members))


@pytest.mark.parametrize(("words", "cause"), [("formal script", "flourishes"), ("pixel", "pixel letters")])
def test_words_with_no_readable_part_are_refused_with_the_cause(words, cause):
    with pytest.raises(FontwrightError, match=f"“{words}” are fit for running text: .*{cause}"):
        space_from_words(words)
