"""A model that draws pictures. A real font's capitals stand in for what its network would draw."""

import string

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont
from typer.testing import CliRunner

import fontwright
from fontwright import FontwrightError
from fontwright.cli import app
from fontwright.model.decoding import bitmaps
from fontwright.model.description import Description
from fontwright.model.weights import write_weights


@pytest.fixture
def model(tmp_path):
    layers = {"semantics.spread": (192, 1), "style": (1, 128), "entry": (16, 1), "to_ink": (4, 1, 3, 3)}
    shapes = {"semantics.vectors": (1, 1), "letters.weight": (26, 1)}
    for layer, shape in (layers | {"growing.0": (1, 1, 4, 4)}).items():
        shapes |= {f"{layer}.weight": shape, f"{layer}.bias": shape[:1]}
    arrays = {f"generator.{name}": np.zeros(shape) for name, shape in shapes.items()}
    arrays |= {"shares": np.eye(1), "implies": np.eye(1), "conspicuous": np.zeros(1), "edge": np.ones(1)}
    write_weights(tmp_path / "model", arrays, Description(string.ascii_uppercase, ["calm"], ["calm"], []))
    return tmp_path / "model"


def test_it_gives_a_font_of_capitals_and_a_picture(model, monkeypatch, system_font, tmp_path):
    face, pictures = ImageFont.truetype(system_font("LiberationSans-Bold"), 60), []
    for letter in string.ascii_uppercase:
        pictures.append(Image.new("L", (64, 64)))
        ImageDraw.Draw(pictures[-1]).text((32, 52), letter, 255, face, "ms")
    monkeypatch.setattr(bitmaps, "pictures", lambda *_: np.array(pictures)[None] / 255)
    CliRunner().invoke(app, ["generate", "calm", f"--model={model}", f"-o{tmp_path}/a.ttf"], catch_exceptions=False)
    assert set(string.ascii_uppercase) <= set(map(chr, TTFont(tmp_path / "a.ttf").getBestCmap()))
    assert Image.open(tmp_path / "a.png").getextrema() == (0, 255)


def test_blank_pictures_are_refused(model, monkeypatch):
    monkeypatch.setattr(bitmaps, "pictures", lambda *_: np.zeros((1, 26, 64, 64)))
    with pytest.raises(FontwrightError, match="blank"):
        fontwright.generate("calm", model=model)


def test_what_needs_style_codes_is_refused(model, system_font):
    for task in (
        lambda: fontwright.generate_family("calm", model=model),
        lambda: fontwright.blend("calm", "calm", model=model),
        lambda: fontwright.generate(like=system_font("DejaVuSans"), model=model),
        lambda: fontwright.describe(system_font("DejaVuSans"), model=model),
    ):
        with pytest.raises(FontwrightError, match="draws capitals as pictures"):
            task()
