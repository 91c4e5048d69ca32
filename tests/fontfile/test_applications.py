"""A generated family in the programs that use fonts. `benchmarks/libreoffice.py` does the same for LibreOffice."""

import os
import shutil
import subprocess
from dataclasses import replace
from xml.sax.saxutils import escape

import pytest
import uharfbuzz as hb
from playwright.sync_api import sync_playwright

import fontwright
from fontwright.cli.making.saving import save_css, save_styles
from fontwright.fontfile import FontInfo, build_font

FORMATS = ("ttf", "otf", "woff2")
TEXT = "AVATAR Today, Wäve"
PLACES = {"Regular": "", "Bold": "bold", "Italic": "italic", "BoldItalic": "italic bold"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The family "Quay FORMAT" in each format. `fonts.conf` installs the TTF and the OTF, and no other font."""
    folder = tmp_path_factory.mktemp("applications")
    family = fontwright.generate_family("serif")
    for format in FORMATS:
        fonts = [replace(font, info=replace(font.info, family=f"Quay {format}")) for font in family]
        save_css(fonts, save_styles(fonts, folder / format / f"Quay.{format}"), folder / format / "Quay.css")
    at = escape(str(folder))
    (folder / "fonts.conf").write_text(
        f"<fontconfig><dir>{at}/ttf</dir><dir>{at}/otf</dir><cachedir>{at}/cache</cachedir></fontconfig>", "utf-8"
    )
    return folder


@pytest.fixture(scope="module")
def regular(three_scripts):
    return build_font(three_scripts, FontInfo("Few"), only="")


@pytest.fixture(scope="module")
def environment(folder):
    return os.environ | {"FONTCONFIG_FILE": str(folder / "fonts.conf")}


@pytest.fixture(scope="module")
def page(folder, environment):
    lines = "".join(
        f"""<p><span id="{format}-{style}" style="font: {place} 1000px 'Quay {format}'">{TEXT}</span>"""
        for format in FORMATS
        for style, place in PLACES.items()
    )
    head = '<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="woff2/Quay.css">'
    (folder / "page.html").write_text(f'{head}<body style="white-space: nowrap">{lines}', "utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), env=environment).new_page()
        page.goto((folder / "page.html").as_uri())
        page.evaluate("document.fonts.ready")
        yield page


def width(path, kerned):
    buffer = hb.Buffer()
    buffer.add_str(TEXT)
    buffer.guess_segment_properties()
    hb.shape(hb.Font(hb.Face(path.read_bytes())), buffer, {"kern": kerned})
    return sum(position.x_advance for position in buffer.glyph_positions)


@pytest.mark.parametrize("format", ["ttf", "otf"])
@pytest.mark.parametrize(("style", "place"), PLACES.items())
def test_fontconfig_finds_each_style_by_weight_and_slant(folder, environment, format, style, place):
    pattern = ":".join([f"Quay {format}", *place.split()])
    found = subprocess.check_output(["fc-match", "--format", "%{file}", pattern], env=environment, text=True)
    assert found == str(folder / format / f"Quay-{style}.{format}")


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("style", PLACES)
def test_chromium_sets_each_style_from_its_own_file_and_kerns_it(folder, page, format, style):
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": f"#{format}-{style}"})
    used = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
    assert [font["postScriptName"] for font in used] == [f"Quay{format}-{style}"]

    kerned, plain = (width(folder / "ttf" / f"Quay-{style}.ttf", kerned) for kerned in (True, False))
    assert kerned < plain - 200
    assert page.locator(f"#{format}-{style}").bounding_box()["width"] == pytest.approx(kerned, abs=5)


@pytest.mark.parametrize("name", ["Bread & Butter", "St. Clair", "Piekarnia Łódź", 'Ça "va" \\ 1 </style>'])
def test_chromium_finds_a_web_font_under_the_name_that_was_typed(page, tmp_path, regular, name):
    font = replace(regular, info=replace(regular.info, family=name))
    save_css([font], [font.save(tmp_path / "a b.woff2")], tmp_path / "a.css")
    (tmp_path / "page.html").write_text('<meta charset="windows-1252"><link rel="stylesheet" href="a.css">')
    other = page.context.browser.new_page()
    other.goto((tmp_path / "page.html").as_uri())
    assert other.evaluate("name => document.fonts.load(`9px ${JSON.stringify(name)}`).then(f => f.length)", name) == 1


def test_chromium_applies_the_features_and_the_axes_as_harfbuzz_does(page, tmp_path, stretchy_font, shape):
    save_css([stretchy_font], [stretchy_font.save(tmp_path / "a.woff2")], tmp_path / "a.css")
    settings = {
        "": {},
        "font-weight: 650": {"location": {"wght": 650}},
        "font-stretch: 80%": {"location": {"wdth": 80}},
        "font-variant-ligatures: none": {"liga": False},
        "font-variant-numeric: tabular-nums": {"tnum": True},
        "font-variant-numeric: diagonal-fractions": {"frac": True},
    }
    text = "AVAT" + 4 * "fi" + "11/4"
    lines = "".join(f"""<p><span style="font: 1000px Quay; {style}">{text}</span>""" for style in settings)
    (tmp_path / "page.html").write_text(
        f'<link rel="stylesheet" href="a.css"><body style="white-space: nowrap">{lines}'
    )
    other = page.context.browser.new_page()
    other.goto((tmp_path / "page.html").as_uri())
    other.evaluate("document.fonts.load('9px Quay')")
    expected = [sum(glyph[2] for glyph in shape(stretchy_font.to_bytes(), text, **one)) for one in settings.values()]
    assert min(abs(width - expected[0]) for width in expected[1:]) > 15, expected
    assert [span.bounding_box()["width"] for span in other.locator("span").all()] == pytest.approx(expected, abs=7)
