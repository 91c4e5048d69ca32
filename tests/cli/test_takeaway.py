import json
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from fontwright.cli import app
from fontwright.epub import read_book
from fontwright.errors import FontwrightError
from fontwright.reading.records import Protocol, Rules, Settings
from fontwright.reading.store import Store
from fontwright.spaces import open_space


@pytest.fixture
def add_reader(tmp_path, variable_font):
    """In a space of few glyphs, whose styles take next to no time."""
    store, space = Store(tmp_path / "data"), open_space(variable_font, axes=["wght"])
    settings = Settings(Protocol.DEFAULT, "en", 50, 0, 10.0, "Usual", rules=Rules.SETTING)
    usual = space.font([0.5], "Usual")
    return lambda name: (store, store.add_reader(name, settings, space=space.to_bytes(), usual=usual))


@pytest.fixture
def take(tmp_path, monkeypatch, add_reader, prefer):
    monkeypatch.chdir(tmp_path)
    prefer(*add_reader("Ada"))
    return lambda *words: CliRunner().invoke(app, ["takeaway", *words, "--data", "data"], catch_exceptions=False).output


def test_fonts_join_those_on_a_device_and_the_same_ones_come_again(take):
    Path("fonts").mkdir()
    Path("fonts/Other.ttf").write_text("mine")
    written = take("fonts", "-o", "fonts").splitlines()
    styles = [path.rpartition("-")[2] for path in written]
    assert styles == ["Regular.ttf", "Italic.ttf", "Bold.ttf", "BoldItalic.ttf", "steps.txt", "licence.txt"]
    steps = Path(written[4]).read_text(encoding="utf-8")
    assert all(word in steps for word in ("Kindle", "Kobo", "KOReader", "Fontwright Ada", " px"))
    assert take("fonts", "-o", "fonts").splitlines() == written
    assert Path("fonts/Other.ttf").read_text() == "mine" and len(list(Path("fonts").iterdir())) == 7


def test_the_extension_is_a_folder_or_a_zip_and_replaces_only_itself(take):
    for _ in range(2):
        assert "Load unpacked" in take("extension")
        take("extension", "-o", "firefox.zip")
    manifest = Path("reading-extension/manifest.json").read_bytes()
    assert zipfile.ZipFile("firefox.zip").read("manifest.json") == manifest
    assert all(Path("reading-extension", name).is_file() for name in json.loads(manifest)["content_scripts"][0]["js"])
    with zipfile.ZipFile("photos.zip", "w") as archive:
        archive.writestr("pier.jpg", "mine")
    for output in ("photos.zip", "data"):
        with pytest.raises(FontwrightError, match="delete it first"):
            take("extension", "-o", output)


def test_a_book_is_copied_and_no_original_is_ever_replaced(take, make_epub):
    original = make_epub("<p>One</p>")
    for name in ("Ferry.epub", "Other.epub"):
        Path(name).write_bytes(original)
    Path("link.epub").symlink_to("Ferry.epub")
    copies = [take("book", "Ferry.epub").strip() for _ in range(2)]
    assert copies == ["Ferry (Fontwright).epub", "Ferry (Fontwright)-2.epub"]
    take("book", "Ferry.epub", "-o", copies[0])
    assert read_book(Path(copies[0])).container.find("OPS/fontwright/Bold.ttf")
    for source, output, message in [
        ("Ferry.epub", "Ferry.epub", "is the file to start from"),
        ("Ferry.epub", "link.epub", "is the file to start from"),
        (copies[0], copies[0], "is the file to start from"),
        ("Ferry.epub", "Other.epub", "is not a book that Fontwright wrote"),
        ("Ferry.epub", "Ferry.pdf", r"must end in \.epub"),
    ]:
        with pytest.raises(FontwrightError, match=message):
            take("book", source, "-o", output)
    assert Path("Ferry.epub").read_bytes() == Path("Other.epub").read_bytes() == original


def test_among_several_readers_one_must_be_named(take, add_reader):
    add_reader("Björn")
    with pytest.raises(FontwrightError, match=r"--reader\. The readers are 'Ada', 'Björn'"):
        take("fonts")
    with pytest.raises(FontwrightError, match="'Björn' has no reading setting yet"):
        take("extension", "--reader", "björn")
    assert [path.name for path in Path().iterdir()] == ["data"]
    assert "Fontwright Ada" in take("fonts", "--reader", "ada")
