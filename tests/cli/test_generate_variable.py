import subprocess
import sys
from pathlib import Path
from string import ascii_letters

import numpy as np
import pytest
from fontTools.ttLib import TTFont

from fontwright.fontfile import FontInfo
from fontwright.fontfile.soundness import broken_glyphs, lacking_counters
from fontwright.glyphs.proportions import proportions_of
from fontwright.sources.contours import real_outlines
from fontwright.sources.source import open_font
from fontwright.spaces import open_space
from fontwright.spaces.variable.instance import cut_instance

COMMAND = Path(sys.executable).with_name("fontwright")


def generate(folder, *words):
    return subprocess.run([COMMAND, "generate", *words], cwd=folder, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("variable")
    assert generate(folder, "sans", "--seed", "1", "--variable", "--name", "Quay").returncode == 0  # its K is joined
    assert sorted(path.name for path in folder.iterdir()) == ["Quay.png", "Quay[wdth,wght].ttf"]
    return folder / "Quay[wdth,wght].ttf"


def test_the_font_is_valid_and_has_three_scripts(path, sanitise):
    sanitise(path.read_bytes())
    assert all(ord(letter) in TTFont(path).getBestCmap() for letter in "łếλж")


def test_stems_grow_evenly_from_200_to_800(path):
    fonts = (open_font(path.read_bytes(), {"wght": weight}) for weight in range(200, 900, 200))
    stems = [proportions_of(real_outlines(font, tuple(ascii_letters)).glyphs).stem for font in fonts]
    assert stems[-1] > 3 * stems[0] and np.diff(stems) == pytest.approx(np.diff(stems).mean(), rel=0.3)


@pytest.mark.parametrize(("weight", "width"), [(200, 115), (300, 92), (600, 100), (800, 85)])
def test_letters_are_whole_along_both_axes(path, weight, width):
    instance = cut_instance(path.read_bytes(), {"wght": weight, "wdth": width}, 0, 0, FontInfo("Cut"))
    assert broken_glyphs(instance) == lacking_counters(instance) == []


def test_a_reader_can_search_it(path, sanitise):
    space = open_space(path)
    assert space.axes[:2] == ("weight", "width")
    sanitise(space.font([0.3] * len(space.axes), "Read"))


@pytest.mark.parametrize(
    ("words", "message"),
    [(["handwriting"], "Only a text face can be variable"), (["sans", "-o", "a.otf"], ".ttf, .woff2, .designspace")],
)
def test_what_cannot_be_variable_is_refused_in_a_line(tmp_path, words, message):
    result = generate(tmp_path, *words, "--variable")
    assert (result.returncode, result.stderr.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])
    assert message in result.stderr
