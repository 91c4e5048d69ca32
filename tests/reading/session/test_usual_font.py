import io
import string
from pathlib import Path

import pytest
from fontTools.ttLib import TTCollection, TTFont

from fontwright.errors import FontwrightError
from fontwright.reading.setting.usual_font import drawn_characters, usual_font

LIBERATION = Path("/usr/share/fonts/truetype/liberation")
CHARACTERS = frozenset(string.ascii_letters + " ")


@pytest.fixture
def install(monkeypatch):
    def only(*paths):
        monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", lambda: [str(path) for path in paths])

    return only


@pytest.mark.parametrize(
    ("wanted", "name"),
    [
        ("liberation  SANS", "Liberation Sans"),
        ("Liberation Serif Bold", "Liberation Serif Bold"),
        (None, "Liberation Sans"),
    ],
)
def test_a_family_gives_its_regular_face_and_a_full_name_that_face(install, wanted, name):
    install(*LIBERATION.iterdir(), "gone.ttf", __file__)
    font = usual_font(wanted, CHARACTERS)
    assert font.name == name
    assert drawn_characters(font.sfnt) == CHARACTERS


def test_a_family_that_is_not_installed_is_never_replaced_by_a_look_alike(install):
    install(*LIBERATION.iterdir())
    with pytest.raises(FontwrightError, match="No font family called 'Arial'"):
        usual_font("Arial", CHARACTERS)
    with pytest.raises(FontwrightError, match="Did you mean 'Liberation Serif'"):
        usual_font("Liberaton Serif", CHARACTERS)


def test_there_is_a_default_on_a_machine_without_fonts(install):
    install()
    assert usual_font(None, CHARACTERS).name == "DejaVu Sans"


def test_a_face_is_found_inside_a_collection(install, tmp_path):
    collection = TTCollection()
    collection.fonts = [TTFont(LIBERATION / f"LiberationMono-{style}.ttf") for style in ("Bold", "Regular")]
    collection.save(tmp_path / "mono.ttc")
    install(tmp_path / "mono.ttc")
    assert TTFont(io.BytesIO(usual_font("Liberation Mono", CHARACTERS).sfnt))["OS/2"].usWeightClass == 400


def test_a_variable_font_is_fixed_at_regular(space, tmp_path):
    (tmp_path / "bars.TTF").write_bytes(space.sfnt)
    assert "fvar" not in TTFont(io.BytesIO(usual_font(str(tmp_path / "bars.TTF"), CHARACTERS).sfnt))


def test_a_file_that_is_no_font_is_refused(tmp_path):
    (tmp_path / "font.ttf").write_text("not a font")
    with pytest.raises(FontwrightError, match="not a readable font"):
        usual_font(str(tmp_path / "font.ttf"), CHARACTERS)
