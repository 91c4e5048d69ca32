import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from typer.testing import CliRunner

from fontwright.cli import app
from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import BOTTOM, TOP, WIDTH
from fontwright.training.corpus.packed import read_corpus

FONTS = {"plain_sans": "LiberationSans-Regular", "leaning": "LiberationSerif-Italic", "heavy": "LiberationSans-Bold"}


@pytest.fixture(scope="module")
def myfonts(tmp_path_factory, system_font):
    """The corpus of a small data set, with each letter cropped to its ink and set at the left, and what was printed."""
    root = tmp_path_factory.mktemp("myfonts") / "dataset"
    for folder in ("fontimage", "taglabel", "fontset"):
        (root / folder).mkdir(parents=True)
    for name, file in FONTS.items():
        font = ImageFont.truetype(system_font(file), 200)
        for letter in LETTERS:
            left, top, _, bottom = font.getbbox(letter)
            picture = Image.new("L", (500, bottom - top), 255)
            ImageDraw.Draw(picture).text((-left, -top), letter, font=font, fill=0)
            picture.save(root / "fontimage" / f"{name}_{letter * 2 if letter.isupper() else letter}.png")
    (root / "fontimage/heavy_z.png").unlink()
    Image.new("RGB", (500, 100), "white").save(root / "fontimage/heavy_y.png")
    for name in ("broken", "unlisted"):
        (root / f"fontimage/{name}_AA.png").write_bytes(b"not a picture")
    texts = {
        "taglabel/plain_sans": "sans-serif legible 1950s ",
        "taglabel/leaning": "serif elegant\n",
        "taglabel/heavy": "",
        "taglabel/absent": "cute",
        "fontset/trainset": "plain_sans\r\nbroken\r\n",
        "fontset/valset": "heavy\n",
        "fontset/testset": "leaning\n\n",
    }
    for name, text in texts.items():
        (root / name).write_text(text)
    result = CliRunner().invoke(app, ["corpus", str(root.parent), "-o", str(root / "packed")], catch_exceptions=False)
    return read_corpus(root / "packed"), result.output


def test_the_data_sets_own_tags_and_split_are_kept(myfonts):
    corpus, _ = myfonts
    assert dict(zip(corpus.files, corpus.test, strict=True)) == {"heavy": True, "leaning": True, "plain_sans": False}
    assert [set(np.array(corpus.label_names)[row]) for row in corpus.labels] == [
        set(),
        {"serif", "elegant"},
        {"sans-serif", "legible", "1950s"},
    ]


def test_absent_and_blank_letters_are_masked(myfonts):
    assert myfonts[0].glyphs(0).characters == LETTERS[:-2]


@pytest.mark.parametrize("name", ["plain_sans", "leaning"])
def test_pictures_give_nearly_the_glyphs_of_the_font_that_they_show(myfonts, real_glyphs, name):
    traced, real = myfonts[0].glyphs(myfonts[0].files.index(name)), real_glyphs(FONTS[name])
    assert traced.slant == pytest.approx(real.slant, abs=1)
    errors = np.abs(traced.metrics - real.metrics[: len(LETTERS)])[:, [BOTTOM, WIDTH, TOP]]
    assert errors.mean() < 7 and errors.max() < 35  # a pixel is 5 units, and a descender about 200
    ink, real_ink = traced.fields > 0, real.fields[: len(LETTERS)] > 0
    assert (ink & real_ink).sum() / (ink | real_ink).sum() > 0.9


def test_what_was_left_out_is_named(myfonts):
    for line in ("broken_AA.png is not a readable PNG", "unlisted is in none", "no font (1): absent", "(1): heavy"):
        assert line in myfonts[1]
