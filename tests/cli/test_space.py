import shutil
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from PIL import Image
from typer.testing import CliRunner

from fontwright.cli.reading.space import app
from fontwright.errors import FontwrightError
from fontwright.spaces import default_space, open_space, paper_space, x_height

FONTS = Path("/usr/share/fonts/truetype")
SERIF = ["liberation/LiberationSerif-Regular.ttf", "dejavu/DejaVuSerif.ttf"]
SANS = ["liberation/LiberationSans-Regular.ttf", "dejavu/DejaVuSans.ttf"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def folder_of(files):
    Path("mine").mkdir()
    for file in files:
        shutil.copy(FONTS / file, "mine")
    return "mine"


def test_fit_learns_a_usable_space_and_plots_its_ranks():
    folder = folder_of(SERIF + SANS)
    Path("mine/damaged.TTF").write_text("no font")
    Path("mine-rank.png").write_text("the user's own")
    result = run("fit", folder, "--rank", "2", "--plot", "ranks.png")
    assert "damaged.TTF is not a readable font" in result.stderr
    assert Image.open("ranks.png").format == "PNG"
    assert Path("mine-rank.png").read_text() == "the user's own"

    style = {name: point[0] for name, point in open_space(Path("mine.space")).landmarks.items()}
    serif, sans = ([style[Path(file).stem] for file in files] for files in (SERIF, SANS))
    assert min(serif) > max(sans) or max(serif) < min(sans)
    run("font", "--space", "mine.space", "--between", "DejaVuSans", "DejaVuSerif", "-o", "half.ttf")
    assert x_height(Path("half.ttf").read_bytes()) == 0.5
    assert "Bitstream" in TTFont("half.ttf")["name"].getDebugName(0)


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        (SANS[:1], [], "at least 2 usable fonts"),
        (SANS, [], "give --rank"),
        (SANS, ["--rank", "3"], "rank is 1 to 2"),
        (SANS, ["--rank", "2", "--names", "a"], "needs 2 names"),
        (SANS, ["--names", "a,Width"], "names that differ"),
        (SANS, ["--plot", "ranks.doc"], r"\.png"),
        (SANS, ["-o", "."], "such as mine.space"),
        (SANS, ["-o", "mine/DejaVuSans.ttf"], "such as mine.space"),
        (SANS, ["-o", "mine/DejaVuSans.ttf/a.space"], "is not a folder"),
        (SANS, ["-o", "A.png", "--plot", "a.png"], "name of its own"),
    ],
)
def test_fit_names_what_is_wrong_and_writes_nothing(files, options, cause):
    with pytest.raises(FontwrightError, match=cause):
        run("fit", folder_of(files), *options)
    assert [path.name for path in Path().iterdir()] == ["mine"]


def test_font_writes_the_font_of_the_point():
    run("font", "--paper", "(0.2,", "0.3,0.4)", "--family", "My Text")
    assert Path("MyText.ttf").read_bytes() == paper_space().font([0.2, 0.3, 0.4], "My Text")


def test_font_between_two_sources_lies_on_the_line_between_them():
    space = paper_space()
    first, second = (space.settings(space.landmarks[name])["serif"] for name in ("Inter", "EB Garamond"))
    result = run("font", "--between", "inter", "eb-garamond", "--at", "0.25", "-o", "a.WOFF2")
    assert f"serif {0.75 * first + 0.25 * second:.4g}," in result.stdout
    assert TTFont("a.WOFF2").flavor == "woff2"


def test_list_shows_the_axes_and_the_sources():
    listed = run("font", "--list").stdout
    assert all(name in listed for name in (*default_space().axes, "Libre Bodoni"))
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--paper", "0.5"], "3 numbers from 0 to 1"),
        (["bold"], "not a point"),
        (["--between", "Inter", "Comic Sans"], "no source font 'Comic Sans'"),
        (["0.5", "--between", "Inter", "Jost"], "not both"),
        (["--at", "0.5"], "goes with --between"),
        (["-o", "font.png"], r"written as \.ttf"),
        (["--family", " "], "name"),
        (["--space", "FontwrightText.ttf", "-o", "FontwrightText.ttf"], "file to start from"),
        ([], "FontwrightText.ttf exists"),
    ],
)
def test_font_names_what_is_wrong_and_replaces_nothing(arguments, cause):
    Path("FontwrightText.ttf").write_text("the user's own")
    with pytest.raises(FontwrightError, match=cause):
        run("font", *arguments)
    assert [path.read_text() for path in Path().iterdir()] == ["the user's own"]
