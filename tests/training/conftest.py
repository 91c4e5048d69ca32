import shutil

import pytest
from typer.testing import CliRunner

from fontwright.cli import app
from fontwright.training.corpus.packed import read_corpus

FONTS = [f"Liberation{kind}-{style}" for kind in ("Sans", "Serif") for style in ("Regular", "Bold", "Italic")]


@pytest.fixture(scope="session")
def packing(tmp_path_factory, system_font):
    """The folder of a corpus of seven fonts, and what the command printed."""
    folder = tmp_path_factory.mktemp("fonts")
    for name in [*FONTS, "LiberationMono-Regular"]:
        shutil.copy(system_font(name), folder)
    (folder / "damaged.ttf").write_bytes(b"not a font")
    (folder / "tags.csv").write_text("liberation sans,calm\nLiberationSerif-Bold.ttf,loud\nAbsent,cute\n")
    result = CliRunner().invoke(app, ["corpus", str(folder), "-o", str(folder / "packed")], catch_exceptions=False)
    return folder / "packed", result.output


@pytest.fixture(scope="session")
def corpus(packing):
    return read_corpus(packing[0])
