from functools import cache
from pathlib import Path

import ots
import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from hypothesis import settings

from fontwright.sources.extract import extract_glyphs
from fontwright.sources.source import open_font, read_sfnt

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

LATIN_1 = (*range(0x20, 0x100), *map(ord, "–—‘’“”\u0301\u0308"))


@pytest.fixture(scope="session")
def system_font():
    """The path of an installed Liberation or DejaVu font, by its file's name."""
    return lambda name: next(Path("/usr/share/fonts").rglob(f"{name}.ttf"))


@pytest.fixture(scope="session")
def real_glyphs(system_font):
    return cache(lambda name: extract_glyphs(open_font(read_sfnt(system_font(name)))))


@pytest.fixture(scope="session")
def sanitise(tmp_path_factory):
    """Fails unless the OpenType Sanitizer accepts the font without a warning."""
    path = tmp_path_factory.mktemp("sanitise") / "font"

    def check(font):
        path.write_bytes(font)
        result = ots.sanitize(str(path), capture_output=True, text=True)
        assert (result.returncode, result.stderr) == (0, "")

    return check


@pytest.fixture(scope="session")
def cut_down(system_font, tmp_path_factory):
    """The path of a copy of an installed font that has only some code points. Its hints and features are kept."""
    folder = tmp_path_factory.mktemp("cut")

    @cache
    def cut(name, codes=LATIN_1, without=()):
        font = TTFont(system_font(name))
        options = subset.Options(layout_features=["*"], name_IDs=["*"], legacy_kern=True, glyph_names=True)
        options.drop_tables += ["FFTM", *without]
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=codes)
        subsetter.subset(font)
        font.save(path := folder / f"{name}-{len(codes)}-{len(without)}.ttf")
        return path

    return cut
