import io
import struct
from pathlib import Path

import pytest
import uharfbuzz as hb
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph

from fontwright import FontwrightError
from fontwright.sources import source
from fontwright.sources.finding import find_fonts
from fontwright.sources.source import chosen_instances, member_sfnts, read_font_bytes, sfnt_from_bytes


def blank_font(family="Blank", axes=()):
    builder = FontBuilder(1000)
    builder.setupGlyphOrder([".notdef"])
    builder.setupGlyf({".notdef": Glyph()})
    builder.setupHorizontalMetrics({".notdef": (500, 0)})
    builder.setupHorizontalHeader()
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "description": "filler " * 1000})
    if axes:
        builder.setupFvar([(*axis, axis[0]) for axis in axes], [])
    return builder.font


def stored(font, flavor=None):
    file = io.BytesIO()
    font.flavor = flavor
    font.save(file)
    return file.getvalue()


@pytest.mark.parametrize("flavor", ["woff", "woff2"])
def test_a_web_font_is_unpacked_unless_it_would_pass_the_limit(flavor, monkeypatch):
    data = stored(blank_font(), flavor)
    assert TTFont(io.BytesIO(sfnt_from_bytes(data, "web"))).flavor is None
    monkeypatch.setattr(source, "MAX_FONT_BYTES", 2 * len(data))
    with pytest.raises(FontwrightError, match="web, unpacked, is larger"):
        sfnt_from_bytes(data, "web")


def test_the_declared_size_is_refused_before_any_table_is_read():
    data = bytearray(stored(blank_font(), "woff"))
    struct.pack_into(">L", data, 44 + 12, 300_000_000)  # origLength of the first table, by the WOFF specification
    with pytest.raises(FontwrightError, match="larger than 200 MB"):
        sfnt_from_bytes(bytes(data), "web")


def test_a_collection_gives_each_member():
    collection = TTCollection()
    collection.fonts = [blank_font("One"), blank_font("Two")]
    members = member_sfnts(stored(collection), "both.ttc")
    assert [TTFont(io.BytesIO(member))["name"].getDebugName(1) for member in members] == ["One", "Two"]


@pytest.mark.parametrize(
    ("axes", "instances"),
    [
        ([], [{}]),
        ([("wdth", 75, 100, 125)], [{}]),
        ([("wght", 100, 400, 1000)], [{"wght": weight} for weight in (100, 300, 400, 700, 900)]),
        ([("wght", 350, 350, 750)], [{"wght": 400}, {"wght": 700}]),
        ([("slnt", -10, 0, 0)], [{"slnt": 0}, {"slnt": -10}]),
        ([("wght", 400, 400, 450), ("ital", 0, 0, 1)], [{"ital": 0, "wght": 400}, {"ital": 1, "wght": 400}]),
    ],
)
def test_instances_span_the_weights_and_postures(axes, instances):
    assert chosen_instances(hb.Face(stored(blank_font(axes=axes)))) == instances


def test_a_folder_is_searched_once_and_without_hidden_files(tmp_path):
    for name in ("in/z/A.TTF", "in/z/._A.TTF", "in/.git/B.ttf", "linked/C.otf", "beside.ttf"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    folder = tmp_path / "in"
    for link, target in {"alias": "z", "z/loop": "..", "up": "..", "more": "../linked", "gone.ttf": "gone.ttf"}.items():
        (folder / link).symlink_to(target)
    assert find_fonts(folder) == [folder / "more/C.otf", folder / "z/A.TTF"]


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs a device with no end")
def test_a_stream_is_read_only_up_to_the_limit(monkeypatch):
    monkeypatch.setattr("fontwright.sources.source.MAX_FONT_BYTES", 1_000_000)
    with pytest.raises(FontwrightError, match="larger than 1 MB"):
        read_font_bytes(Path("/dev/zero"))
