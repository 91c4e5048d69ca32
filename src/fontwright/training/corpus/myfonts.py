"""The MyFonts data set (Chen et al., Large-scale Tag-based Font Retrieval, ICCV 2019), as the entries of a corpus.

`fontimage/FONT_a.png` and `fontimage/FONT_AA.png` picture a and A; `taglabel/FONT` holds tags between spaces; and
`fontset/trainset`, `valset` and `testset` name a font on each line.
"""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import LETTERS
from fontwright.sources.pictures import glyphs_from_pictures, read_picture
from fontwright.spreadsheet import read_text
from fontwright.training.corpus.columns import FULL_SCORE
from fontwright.training.corpus.notes import Notes
from fontwright.training.corpus.packed import Entry
from fontwright.training.corpus.packing import MAX_PACKING_SECONDS, PackedFont, pack_glyphs
from fontwright.training.corpus.tagging import Tagging
from fontwright.workers import in_workers

PICTURES, TAGS, LISTS = "fontimage", "taglabel", "fontset"
HELD_OUT = {"trainset": False, "valset": True, "testset": True}


def myfonts_root(folder: Path) -> Path | None:
    """The data set's folder, if it is this one or the `dataset` in it that the archive unpacks to."""
    return next((root for root in (folder, folder / "dataset") if (root / PICTURES).is_dir()), None)


class MyFonts:
    """The labels are the data set's own, with none measured, so that results compare with the papers'."""

    def __init__(self, root: Path, tagging: Tagging, notes: Notes) -> None:
        self.root, self.tagging, self.notes = root, tagging, notes
        pictured = {name.rpartition("_")[0] for name in _names_in(root / PICTURES) if name.endswith(".png")} - {""}
        if not pictured:
            raise FontwrightError(f"There are no pictures of letters in {root / PICTURES}.")
        self.tagged = set(_names_in(root / TAGS))
        self.held_out = {
            name: held
            for file, held in HELD_OUT.items()
            if (root / LISTS / file).is_file()
            for line in read_text(root / LISTS / file).splitlines()
            if (name := line.strip())
        }
        self.names = sorted(pictured.intersection(self.held_out) if self.held_out else pictured)
        for name in sorted(pictured.difference(self.names)):
            notes.skip(f"{name} is in none of the lists in {root / LISTS}.")
        for name in sorted(self.held_out.keys() - pictured):
            notes.skip(f"{name} has no pictures in {root / PICTURES}.")
        notes.unmatched += sorted(self.tagged - pictured)

    def entries(self, progress: Callable[[int, int], None]) -> Iterator[Entry]:
        packed = in_workers(partial(_pack_pictures, self.root / PICTURES), self.names, MAX_PACKING_SECONDS)
        for done, (name, font) in enumerate(zip(self.names, packed, strict=True), start=1):
            progress(done, len(self.names))
            if not isinstance(font, PackedFont):
                self.notes.skip(font or f"{name} crashed or stalled the process that read it.")
                continue
            own = read_text(self.root / TAGS / name).casefold().split() if name in self.tagged else []
            tags = dict.fromkeys(own, FULL_SCORE) | self.tagging.scores([name], {})
            yield Entry(name, name, font, tags, self.held_out.get(name))


def _names_in(folder: Path) -> Iterator[str]:
    try:
        with os.scandir(folder) as entries:
            yield from (entry.name for entry in entries if not entry.name.startswith(".") and entry.is_file())
    except OSError as error:
        raise FontwrightError(f"Cannot read {folder}: {error.strerror}.") from error


def _pack_pictures(folder: Path, name: str) -> PackedFont | str:
    paths = {letter: folder / f"{name}_{letter * 2 if letter.isupper() else letter}.png" for letter in LETTERS}
    try:
        pictures = {letter: read_picture(path) for letter, path in paths.items() if path.exists()}
        return pack_glyphs(glyphs_from_pictures(pictures), name, measured=False)
    except FontwrightError as error:
        return f"{name}: {error}"
    except Exception:  # a picture of noise trips whatever library meets its outline first
        return f"{name} has pictures that cannot be traced."
