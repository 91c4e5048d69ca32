import hashlib
import io
import shutil
import subprocess
import zipfile
from itertools import cycle
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from fontwright.epub import open_book
from fontwright.epub.markup import plain_text
from fontwright.errors import FontwrightError
from fontwright.takeaway import book as books
from fontwright.takeaway.book import restyled_book, restyled_name

FAMILY = "Fontwright Reading"
LONG = "They waited on the pier for an hour, and watched the gulls, and no boat came round the point that day."
FIXED = 'properties="rendition:layout-pre-paginated"'
PUBLISHER = """
@import url("base.css");
@font-face { font-family: "House"; src: url("house.ttf"); }
@font-face { font-family: "F2"; src: url("house.ttf"); }
html { font-size: 62.5%; }
img, map, area { font-family: serif; }
body { margin: 0 5%; font-size: 1.2rem; }
p.text { font: 10pt/11pt House, serif; text-align: justify; letter-spacing: 0.1em; }
body p#insistent { font-family: "DejaVu Serif" !important; line-height: 1 !important; }
.small { font-size: 0.75em; }
.initial { float: left; font-size: 3em; line-height: 0.8; }
.fleuron { font-family: F2; text-align: center; }
@media print { p.text { font-size: 30pt; } }
"""
BASE = '.shell { font-family: "DejaVu Sans Mono", monospace; } h1 { font-family: sans-serif; font-size: 20pt; }'
CHAPTER = f"""
<h1 id="heading">The last ferry</h1>
<p class="text" id="text"><span class="initial" id="initial">T</span>{LONG}
<i id="italic">Café</i> <b id="bold">No</b></p>
<p class="text">{LONG} <span class="small" id="small">A note</span> <code id="code">wait(5)</code>
<span class="shell" id="shell">ls -l</span> <span style="color: red; font-family: Georgia" id="inline">red</span></p>
<p class="text" id="insistent">{LONG}</p>
<p class="fleuron" id="fleuron">k</p>
<pre id="listing">for boat in harbour:
    boat.moor()</pre>
<div><map id="places"NAME><area href="#text" alt="Text" shape="default"/></map>
<svg xmlns="http://www.w3.org/2000/svg" width="90" height="20"><text id="drawing" y="15">Pier</text></svg></div>
"""
MATH = '<p><math xmlns="http://www.w3.org/1998/Math/MathML"><mi id="math">x</mi></math></p>'


@pytest.fixture(scope="module")
def published(make_epub, cut_down):
    """Books as publishers make them: with style sheets and an obfuscated font, and in EPUB 3 a page of fixed layout."""
    font = cut_down("LiberationSerif-Regular").read_bytes()
    key = hashlib.sha1(b"urn:uuid:0b0c6b0e-5d3e-4c59-9a55-3f1c2a7d8e90").digest()
    files = {
        "OPS/style.css": PUBLISHER,
        "OPS/base.css": BASE,
        "OPS/house.ttf": bytes(byte ^ mask for byte, mask in zip(font[:1040], cycle(key))) + font[1040:],
        "META-INF/encryption.xml": '<encryption xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
        '<EncryptedData xmlns="http://www.w3.org/2001/04/xmlenc#">'
        '<EncryptionMethod Algorithm="http://www.idpf.org/2008/embedding"/>'
        '<CipherData><CipherReference URI="OPS/house.ttf"/></CipherData></EncryptedData></encryption>',
    }
    manifest = "".join(f'<item id="{name}" href="{name}.css" media-type="text/css"/>' for name in ("style", "base"))
    manifest += '<item id="house" href="house.ttf" media-type="application/vnd.ms-opentype"/>'
    options = {
        "files": files,
        "manifest": manifest,
        "head": '<link rel="stylesheet" type="text/css" href="../style.css"/>',
    }
    sized = options | {"head": '<meta name="viewport" content="width=600, height=800"/>' + options["head"]}
    return {
        2: make_epub(CHAPTER.replace("NAME", ""), "<p>The&nbsp;end &mdash; at last.<br/></p>", version=2, **options),
        3: make_epub(
            CHAPTER.replace("NAME", ' name="places"') + MATH, '<p class="text">A map</p>', spine=["", FIXED], **sized
        ),
    }


@pytest.fixture(scope="module")
def restyle(kit):
    return lambda data: restyled_book(open_book(data, "ferry.epub"), kit)


@pytest.fixture(scope="module")
def types_in(tmp_path_factory):
    """How Chromium sets each element with an id in the first chapter."""
    script = """document.fonts.ready.then(() => Object.fromEntries([...document.querySelectorAll("[id]")].map(one => {
        const style = getComputedStyle(one), size = parseFloat(style.fontSize);
        return [one.id, {
            family: style.fontFamily.split(",")[0].replaceAll('"', ""), size, line: parseFloat(style.lineHeight) / size,
            em: one.getBoundingClientRect().width / size, align: style.textAlign, tracking: style.letterSpacing,
            colour: style.color, loaded: [...document.fonts].filter(face => face.status == "loaded").length,
        }];
    })))"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()

        def types(data):
            zipfile.ZipFile(io.BytesIO(data)).extractall(folder := tmp_path_factory.mktemp("book"))
            page.goto((folder / "OPS/text/1.xhtml").as_uri())
            return page.evaluate(script)

        yield types


def entries(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("version", [2, 3])
def test_the_copy_passes_epubcheck(published, restyle, tmp_path, version):
    (path := tmp_path / "copy.epub").write_bytes(restyle(restyle(published[version])))
    jar = Path(shutil.which("epubcheck")).resolve()
    command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar", jar, "--failonwarnings", path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0 and "No errors or warnings" in result.stdout, result.stderr


@pytest.mark.parametrize("version", [2, 3])
def test_text_takes_the_setting_over_the_publishers_and_the_rest_keeps_its_font(published, restyle, types_in, version):
    before, after = types_in(published[version]), types_in(copy := restyle(published[version]))
    for id in ("text", "insistent"):
        text = after[id]
        assert (text["family"], text["align"], text["tracking"], text["loaded"]) == (FAMILY, "start", "normal", 3)
        assert [text["size"], text["line"], text["em"]] == pytest.approx([24, 1.8, 25], rel=0.002)
    assert {after[id]["family"] for id in ("heading", "italic", "small", "inline")} == {FAMILY}
    assert [after[id]["size"] for id in ("heading", "small", "initial")] == pytest.approx([48, 18, 72], rel=0.002)
    assert after["initial"]["line"] == pytest.approx(0.8)
    assert (after["inline"]["colour"], after["fleuron"]["align"]) == ("rgb(255, 0, 0)", "center")
    for id in ("code", "shell", "listing", "fleuron", *["math"] * (version == 3)):
        assert after[id]["family"] == before[id]["family"], id
    assert after["drawing"]["family"] == "serif"
    for id in ("drawing", "listing"):
        assert after[id]["size"] == pytest.approx(before[id]["size"], rel=0.01), id
    again = types_in(restyle(copy))
    assert [again["text"][key] for key in ("size", "em")] == pytest.approx([24, 25], rel=0.002)


def test_the_words_stay_and_so_do_fixed_pages_style_sheets_and_obfuscated_fonts(published, restyle):
    for version, original in published.items():
        old, new = (open_book(data, "a.epub") for data in (original, restyle(original)))
        for part in old.spine:
            assert plain_text(new.document(part.item)) == plain_text(old.document(part.item))
        assert plain_text(new.package.find(".//{*}identifier")) == plain_text(old.package.find(".//{*}identifier"))
        changed = {name for name, data in entries(original).items() if new.container.read(name) != data}
        assert changed == {"OPS/book.opf", "OPS/text/1.xhtml", *["OPS/text/2.xhtml"] * (version == 2)}


def test_a_chapter_in_another_encoding_declares_its_new_one(make_epub, restyle):
    chapter = (
        '<?xml version="1.0" encoding="ISO-8859-1"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/>'
        '<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1"/></head><body><p>Süß</p></body></html>'
    )
    copy = entries(restyle(make_epub("", files={"OPS/text/1.xhtml": chapter.encode("latin-1")})))["OPS/text/1.xhtml"]
    assert "Süß".encode() in copy and b"8859" not in copy and b"<title></title>" in copy


@pytest.mark.parametrize(
    "styles",
    [
        '@import "1.css"; @import; @import url(); @media; @font-face; p { font: ; font-size: 0; font-family: }',
        "p:unknown, > {} }} p { font-size: calc(1em + 2px); font: 12px/ } x|p { float: left } p { font-size: 1e999px",
        b"\xff\xfep\x00{\x00",
    ],
)
def test_faulty_styles_are_passed_over(make_epub, restyle, styles):
    book = make_epub("<p>One</p>", head='<link rel="stylesheet" href="1.css"/>', files={"OPS/text/1.css": styles})
    assert b"font-size: 150%" in entries(restyle(book))["OPS/text/1.xhtml"]


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        ("<p>A map</p>", {"metadata": '<meta property="rendition:layout">pre-paginated</meta>'}, "has a fixed layout"),
        ('<p><img src="page.png" alt=""/></p>', {}, "has no text to set"),
        ("<p>渡し船はもう出てしまった。A</p>", {}, "lacks most of the letters"),
        ("<p>A</p>" * 1001, {}, "more than 1,000 elements"),
        ("<p>A</p>", {"head": f"<style>{'@media all {' * 20}</style>"}, "nests its styles more than 16 deep"),
        ("<p>A</p>", {"head": f"<style>p {{ font-family: {'(' * 5000} }}</style>"}, "nests its styles"),
        ("<p>A</p>", {"head": f"<style>{' ' * 2_000_001}</style>"}, "more than 2 MB of styles"),
    ],
    ids=range(7),
)
def test_a_book_that_cannot_take_the_font_is_refused(make_epub, restyle, monkeypatch, body, options, message):
    monkeypatch.setattr(books, "MAX_ELEMENTS", 1000)
    with pytest.raises(FontwrightError, match=message):
        restyle(make_epub(body, **options))


def test_the_copy_has_a_name_of_its_own():
    names = [restyled_name(name) for name in ("Vol. 2.EPUB", "Ferry.kepub.epub")]
    assert names == ["Vol. 2 (Fontwright).epub", "Ferry (Fontwright).kepub.epub"]
