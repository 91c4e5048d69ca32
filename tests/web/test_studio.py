"""The studio's routes."""

import base64
import io
import shlex
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from unittest.mock import AsyncMock
from urllib.parse import quote_plus, urlencode

import numpy as np
import pytest
import uharfbuzz as hb
from fastapi import Request
from fastapi.testclient import TestClient
from fontTools.ttLib import TTFont
from fontTools.ufoLib import UFOReader
from typer.testing import CliRunner

import fontwright
from fontwright.cli import app as commands
from fontwright.model.controls import AMOUNTS, CHOICES
from fontwright.reading.store import Store
from fontwright.sources.source import open_font
from fontwright.web.site import Site, site_at
from fontwright.web.studio import shelf
from fontwright.web.studio.app import create_studio_app, studio_workers
from fontwright.web.studio.commands import design_at
from fontwright.web.studio.links import Link
from fontwright.workers import Workers

TUNED = {"words": "bold sans", "strengths": "0.5,1", "with_words": "slab", "share": 0.3, "width": -0.5, "slant": 8}


@pytest.fixture(scope="module")
def pool():
    with studio_workers(None, 1) as started:
        yield started


@pytest.fixture(scope="module")
def client(pool, tmp_path_factory):
    store, site = Store(tmp_path_factory.mktemp("data")), Site()
    with TestClient(create_studio_app(store, site, None, pool), base_url="http://127.0.0.1/api/studio") as client:
        client.get(site.owner_link)
        yield client


def get(client, route, **query):
    return client.get(route, params=query).raise_for_status()


def shown(client, **recipe):
    return base64.b64decode(get(client, "preview", **recipe).json()["ttf"])


def nested(depth):
    return urlencode({"with_words": "slab", "with_tuning": nested(depth - 1)}) if depth else ""


def unzipped(response):
    archive = zipfile.ZipFile(io.BytesIO(response.content))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("words", ["elegant vintage", "stencil", "cursive"])
def test_an_untouched_candidate_is_the_font_that_generate_gives(client, words):
    expected = fontwright.generate(words, seed=3).to_bytes()
    assert shown(client, words=words, seed=3) == get(client, "download", words=words, seed=3).content == expected


def test_an_untouched_family_is_the_one_that_generate_gives(client):
    files = unzipped(get(client, "download", words="sans", name="Harbour", family=True))
    family = fontwright.generate_family("sans", name="Harbour")
    assert files == {f"{font.info.postscript_name}.ttf": font.to_bytes() for font in family}


def test_a_variable_download_is_a_font_with_axes_or_a_refusal(client):
    response = get(client, "download", words="monospace", name="Code", variable=True)
    assert response.headers["content-disposition"] == 'attachment; filename="Code-variable.ttf"'
    fonts = [open_font(response.content, {"wght": weight}) for weight in (200, 400, 800)]
    assert len({font.get_glyph_h_advance(font.get_nominal_glyph(ord(c))) for font in fonts for c in "iMď"}) == 1
    assert "Only a text face" in client.get("download", params={"words": "handwriting", "variable": True}).text


def test_a_tuned_font_downloads_as_shown_in_every_format(client, sanitise, tmp_path):
    ttf = shown(client, **TUNED)
    assert get(client, "download", **TUNED).content == ttf
    advance = TTFont(io.BytesIO(ttf))["hmtx"]["H"][0]
    for format, signature in (("otf", b"OTTO"), ("woff2", b"wOF2")):
        file = get(client, "download", **TUNED, format=format).content
        sanitise(file)
        assert (file[:4], TTFont(io.BytesIO(file))["hmtx"]["H"][0]) == (signature, advance)
    zipfile.ZipFile(io.BytesIO(get(client, "download", **TUNED, format="ufo", name="A").content)).extractall(tmp_path)
    assert f'<advance width="{advance}"'.encode() in UFOReader(tmp_path / "A.ufo").getGlyphSet().getGLIF("H")


@pytest.mark.parametrize(
    ("recipe", "text"),
    [(TUNED, "AVATAR, office 1!"), ({"words": "monospace"}, "Tiny jig"), ({"words": "serif"}, "“Tålé”")],
)
def test_a_preview_of_some_characters_sets_them_as_the_whole_font_does(client, recipe, text):
    def set_in(file):
        font, buffer = hb.Font(hb.Face(file)), hb.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        boxes = [tuple(font.get_glyph_extents(glyph.codepoint)) for glyph in buffer.glyph_infos]
        return np.array(boxes), np.array([at.x_advance for at in buffer.glyph_positions])

    small, whole = shown(client, **recipe, only=text), shown(client, **recipe)
    (boxes, advances), (whole_boxes, whole_advances) = set_in(small), set_in(whole)
    assert boxes == pytest.approx(whole_boxes, abs=1)
    if text.isascii():  # accented letters are kerned with their whole class
        assert advances == pytest.approx(whole_advances, abs=1)
    assert len(small) < len(whole) / 4


def test_a_head_start_draws_the_font_once_and_takes_half_typed_words_quietly(client, monkeypatch):
    begun, call, query = [], Workers.__call__, {"words": "sturdy slab", "only": "Ab"}
    monkeypatch.setattr(Workers, "__call__", lambda *arguments: begun.append(1) or call(*arguments))
    assert get(client, "head-start", words="sturdy sla qq").status_code == 204 and not begun
    with ThreadPoolExecutor() as threads:
        early, asked = threads.map(lambda route: get(client, route, **query), ("head-start", "preview"))
    assert (early.content, asked.json()["characters"].count("b"), len(begun)) == (b"", 1, 1)


def test_a_link_has_every_control_with_its_default():
    defaults = {one.name: one.default for one in fields(Link)}
    assert {name: one.default for name, one in (AMOUNTS | CHOICES).items()}.items() <= defaults.items()


def test_a_blend_takes_its_share_of_the_other_fonts_tuning(client):
    blend = {"words": "sans", "width": 0.2, "with_words": "slab", "with_tuning": "width=0.4&slant=10&slashed_zero=1"}
    tunings = [get(client, "preview", **blend, share=share, only="a").json()["tuning"] for share in (0.25, 1)]
    assert tunings == [{"width": "0.3", "slant": "2.5"}, {"width": "0.6", "slant": "10", "slashed_zero": "1"}]


def test_more_like_a_font_keeps_what_its_words_changed(client):
    assert get(client, "preview", words="sans, wider", only="a").json()["tuning"] == {"width": "0.75"}


@pytest.mark.parametrize(
    ("present", "said", "moved"),
    [
        ({"width": -0.5}, "wider", {"width": "0.25"}),
        ({"spacing": 0.1}, "slightly tighter, slashed zero", {"spacing": "-0.1", "slashed_zero": "1"}),
        ({"slant": 8}, "upright", {"slant": "0", "upright": "1"}),
        ({"width": 1}, "wider", {}),
        ({}, "more playful", None),
    ],
)
def test_a_comparative_is_a_step_from_the_present_design(client, present, said, moved):
    assert get(client, "step", words="sans", **present, said=said).json() == moved


def test_an_accented_letter_is_redrawn_through_the_one_that_it_is_built_on(client):
    assert get(client, "drawing", words="sans", letter="y\u0301", number=0).json() == {"character": "y", "exists": True}
    assert "no “漢”" in client.get("drawing?words=sans&letter=漢&number=0").json()["error"]


def test_a_wordmark_is_the_one_that_generate_gives(client):
    response = get(client, "wordmark", words="sans", text='Łódź & "Co"')
    assert response.headers["content-disposition"] == 'attachment; filename="LodzCo.svg"'
    assert response.text == fontwright.generate("sans").wordmark('Łódź & "Co"').svg


def made_by(command, output):
    """The shell only says which arguments it would pass."""
    script = f"fontwright() {{ printf '%s\\0' \"$@\"; }}; {command}"
    passed = subprocess.run(["sh", "-c", script], capture_output=True, text=True, check=True, cwd=output.parent)
    assert passed.stdout.split("\0")[:-1] == shlex.split(command)[1:] and not passed.stderr
    result = CliRunner().invoke(commands, [*shlex.split(command)[1:], "--no-specimen", "-o", str(output)])
    assert result.exit_code == 0, result.output
    return output.read_bytes()


def test_the_command_makes_the_font_on_the_page(client, tmp_path):
    design = TUNED | {"with_tuning": "slant=2", "slashed_zero": 1, "name": "Kim's & Co; 1", "format": "otf"}
    command = get(client, "command", **design).json()
    assert command == (
        'fontwright generate "bold sans" --strengths "0.5,1" --with slab --with-seed 0 --share 0.3 --width -0.5'
        """ --slant 8.6 --slashed-zero --name "Kim's & Co; 1" --format otf"""
    )
    assert made_by(command, tmp_path / "a.otf") == get(client, "download", **design).content


def test_a_font_that_no_options_spell_is_made_from_its_address(client, tmp_path):
    design = {"like": get(client, "preview", words="sans", only="a").json()["style"], "seed": 2, "name": "$(echo)`x`"}
    command = get(client, "command", **design).json()
    assert made_by(command, tmp_path / "a.ttf") == get(client, "download", **design).content


@pytest.mark.parametrize("words", ["sans for “$HOME”", "sans, bold!", 'sans for "A`x`\\"', "sans for “A\x15B”"])
def test_words_that_a_shell_would_act_on_are_encoded(client, words):
    assert get(client, "command", words=words).json() == f'fontwright generate --address "words={quote_plus(words)}"'


@pytest.mark.parametrize(
    "pasted",
    [
        "words=sans&name=Why?&seed=3",
        "127.0.0.1:8347/?name=Why?&words=sans&seed=3#top",
        " <http://127.0.0.1:8347/?words=sans&name=Why%3F&seed=3>\r\n",
        '"http://127.0.0.1:8347/?words=sans&amp;name=Why%3F&amp;seed=3"',
    ],
)
def test_an_address_is_read_as_people_paste_it(pasted, tmp_path):
    recipe, name = design_at(pasted, None, tmp_path)
    assert (recipe.prompt.text, recipe.seed, name) == ("sans", 3, "Why?")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["sans", "--data", "mine"], "goes with --address"),
        (["--address", "http://127.0.0.1:8347/?view=reading"], "names no font"),
        (["--address", "http://127.0.0.1:8347/?words=sans&model=other"], "another model"),
        (["--address", "words=sans", "--weight", "1"], "holds a whole design"),
    ],
)
def test_an_address_that_would_give_another_font_is_refused(options, message):
    result = CliRunner().invoke(commands, ["generate", *options])
    assert result.exit_code and message in f"{result.exception}{result.output}"


def test_the_shortlist_holds_the_font_as_downloaded_and_is_private(client):
    (kept,) = client.post("shortlist?seed=0&slant=4.0&words=sans&name=Mine&text=x").json()
    assert kept == {"number": 1, "name": "Mine", "link": "words=sans&slant=4", "notes": "name=Mine", "lost": ""}
    assert get(client, "shortlist/1").content == get(client, "download", words="sans", slant=4, name="Mine").content
    for method, path in (("get", ""), ("post", "?words=sans"), ("get", "/1"), ("delete", "/1"), ("put", "/1")):
        response = client.request(method, f"shortlist{path}", headers={"cookie": ""})
        assert response.status_code == 403 and "The shortlist is private" in response.text


def test_different_fonts_get_different_names(client):
    changes = [{}, {"slant": 9}, {"strengths": "0.5,0.9"}, {"with_seed": 1}]
    assert len({get(client, "preview", **TUNED | change).json()["name"] for change in changes}) == len(changes)


def test_more_like_a_pixel_font_is_pixel_and_free_to_use(client):
    style = get(client, "preview", words="pixel").json()["style"]
    similar = get(client, "preview", like=style, seed=1).json()
    assert similar["style"].endswith(".pixel") and similar["style"] != style
    assert "Open Font License" in TTFont(io.BytesIO(base64.b64decode(similar["ttf"])))["name"].getDebugName(13)


def test_a_preview_says_which_scripts_the_design_lacks(client):
    assert get(client, "preview", words="pixel").json()["scripts"] == "It has Latin letters, but no Greek or Cyrillic."
    assert (
        get(client, "preview", words="sans", only="aαб").json()["scripts"]
        == "It has Latin, Greek and Cyrillic letters."
    )
    assert get(client, "preview", words="sans", only="a").json()["scripts"] == ""


def test_an_upload_is_described_and_its_licence_follows_its_style(client, system_font):
    described = client.post("description", content=system_font("LiberationMono-Bold").read_bytes()).json()
    assert described["impressions"]["monospace"] > 0.5
    names = TTFont(io.BytesIO(shown(client, like=described["style"])))["name"]
    assert "whose licence governs" in names.getDebugName(13) and "Red Hat" in names.getDebugName(0)

    command = get(client, "command", like=described["style"], words="wider", file="My Mono.ttf").json()
    assert command == 'fontwright generate wider --like "My Mono.ttf"'

    bouncing = get(client, "preview", like=described["style"], words="playful", only="a").json()["style"]
    packed, _, source = bouncing.partition(".")
    assert source == described["style"].partition(".")[2] and packed != described["style"].partition(".")[0]
    assert "Drop its file" in client.get("preview", params={"like": bouncing[:-4] + "0000"}).text


def test_dropped_outlines_are_private_spared_for_the_shortlist_and_can_be_deleted(
    pool, cut_down, tmp_path, monkeypatch
):
    monkeypatch.setattr(shelf, "KEPT_SOURCES", 1)
    folder, site = tmp_path / "dropped-fonts", Site()
    with TestClient(
        create_studio_app(Store(tmp_path), site, None, pool), base_url="http://127.0.0.1/api/studio"
    ) as own:
        own.get(site.owner_link)
        style = own.post("description", content=cut_down("LiberationSans-Regular").read_bytes()).json()["style"]
        (kept,) = folder.iterdir()
        assert folder.stat().st_mode & 0o077 == 0
        own.post("shortlist", params={"like": style, "name": "Secret"}).raise_for_status()
        (folder / f"{'0' * 24}.json").touch()
        own.post("description", content=cut_down("LiberationMono-Bold").read_bytes()).raise_for_status()
        assert kept.exists() and len(list(folder.iterdir())) == 2

        own.delete("description", params={"like": style}).raise_for_status()
        assert not kept.exists() and "Drop its file" in own.get("preview", params={"like": style}).text
        assert "no longer kept" in own.get("shortlist").json()[0]["lost"]
        own.delete("shortlist/1")
    assert b"Secret" not in (tmp_path / "shortlist.sqlite3").read_bytes()


def test_markup_in_a_name_stays_out_of_headers_and_paths(client):
    name = '../<b>"é";x=漢'
    response = get(client, "download", words="sans", name=name)
    assert response.headers["content-disposition"] == 'attachment; filename="bexHan.ttf"'
    assert TTFont(io.BytesIO(response.content))["name"].getDebugName(1) == name


def test_a_download_is_named_in_letters_that_can_be_read(client):
    response = get(client, "download", words="sans", name="Piekarnia Łódź")
    assert response.headers["content-disposition"] == 'attachment; filename="PiekarniaLodz.ttf"'


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"words": ""}, "Give some words"),
        ({"words": "bold " * 101}, "the limit is 500"),
        ({"with_words": "xqzzy"}, "does not know “xqzzy”."),
        ({"words": "the"}, "; the down arrow key lists them all."),
        ({"g": "three-storey"}, "choose one-storey or two-storey"),
        ({"redraw": "g=9"}, "a number from 0 to"),
        ({"with_words": "slab", "with_tuning": "width=3"}, "The width must be"),
        ({"with_words": "slab", "with_tuning": nested(4)}, "5 fonts at most"),
        ({"seed": -1}, "A seed is"),
        ({"weight": "nan"}, "The weight must be"),
        ({"share": 2}, "share must be"),
        ({"strengths": "1,1"}, "one strength for each word"),
        ({"strengths": "inf"}, "strength must be"),
        ({"strengths": "much"}, "must be numbers"),
        ({"like": "AAAA"}, "damaged"),
        ({"like": "é"}, "damaged"),
        ({"like": base64.urlsafe_b64encode(b"\xff" * 256).decode()}, "damaged"),
        ({"name": "n" * 32}, "1 to 31"),
        ({"name": "a\r\nSet-Cookie: b"}, "printable"),
        ({"format": "exe"}, "“Format” must be 'ttf', 'otf'"),
        ({"with_seed": "x"}, "“With seed” must be a whole number."),
    ],
)
def test_input_past_a_limit_is_refused_without_a_worker(client, monkeypatch, query, message):
    monkeypatch.delattr(Workers, "__call__")
    response = client.get("download", params={"words": "sans"} | query)
    assert response.status_code == 400
    assert message in response.json()["error"]


@pytest.mark.parametrize(
    ("size", "message"),
    [(0, "a.ttf is not a readable font file."), (30_000_001, "That is larger than 30 MB, the limit.")],
)
def test_an_upload_that_is_no_font_or_too_large_is_refused(client, size, message):
    assert client.post("description?name=a.ttf", content=bytes(size)).json() == {"error": message}


def test_where_tokens_are_demanded_no_route_answers_without_one(pool, tmp_path):
    site = site_at("127.0.0.1", 80, None, shared=True)
    app = create_studio_app(Store(tmp_path), site, None, pool)
    routes = [(method, path) for path, methods in app.openapi()["paths"].items() for method in methods]
    assert {("get", "/"), ("post", "/api/readers"), ("get", "/api/studio/preview")} < set(routes)
    with TestClient(app, base_url="http://127.0.0.1") as stranger:
        for method, path in routes:
            assert stranger.request(method, path).status_code == (404 if path.startswith("/r/") else 403)
        stranger.get(site.owner_link)
        assert stranger.get("/api/studio/about").status_code == 200


def test_a_job_that_nobody_waits_for_is_dropped(client, monkeypatch):
    monkeypatch.setattr(Request, "is_disconnected", AsyncMock(return_value=True))
    monkeypatch.delattr(Workers, "__call__")
    assert "Nobody is waiting" in client.get("preview?words=thin").json()["error"]
