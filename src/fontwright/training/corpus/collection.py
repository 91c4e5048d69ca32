"""A folder of font files and its tables, as the entries of a corpus."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.sources.finding import find_fonts
from fontwright.training.corpus import google_fonts
from fontwright.training.corpus.columns import name_key
from fontwright.training.corpus.copies import Originals
from fontwright.training.corpus.notes import Notes
from fontwright.training.corpus.packed import Entry
from fontwright.training.corpus.packing import MAX_PACKING_SECONDS, FontFile, Style, pack_file
from fontwright.training.corpus.tables import read_families
from fontwright.training.corpus.tagging import Tagging
from fontwright.workers import in_workers


class Collection:
    """Tags are matched to a font by its family or its file's name."""

    def __init__(self, folder: Path, tagging: Tagging, families: Path | None, notes: Notes) -> None:
        self.tagging, self.notes = tagging, notes
        paths = google_fonts.without_tools(folder, find_fonts(folder, notes.skip))
        if not paths:
            raise FontwrightError(f"There are no font files in {folder}.")
        listed = {_path_key(path): family for path, family in read_families(families).items()} if families else {}
        if listed and listed.keys().isdisjoint(map(_path_key, paths)):
            notes.say(f"{families} names none of the files. Its paths start at its own folder.")
        declared, static = google_fonts.declared_families(paths), google_fonts.static_copies(paths)
        self.files: list[FontFile] = []
        for path in paths:
            family = listed.get(_path_key(path)) or declared.get(path)
            source = FontFile(path, path.relative_to(folder).as_posix(), family)
            if path in static and not any(name in tagging for name in source.names):
                notes.copy(source.file, static[path].relative_to(folder).as_posix())
            else:
                self.files.append(source)
        self.families = {name_key(source.family) for source in self.files if source.family}

    def entries(self, progress: Callable[[int, int], None]) -> Iterator[Entry]:
        originals = Originals()
        packed = in_workers(partial(pack_file, scored=self.tagging.positions()), self.files, MAX_PACKING_SECONDS)
        for done, (source, styles) in enumerate(zip(self.files, packed, strict=True), start=1):
            progress(done, len(self.files))
            for style in styles or [f"{source.path} crashed or stalled the process that read it."]:
                if isinstance(style, str):
                    self.notes.skip(style)
                    continue
                if (original := originals.of(style)) != style.file:
                    self.notes.copy(style.file, original)
                tags = self.tagging.scores(self._names(source, style), style.place)
                yield Entry(original, style.font.family, style.font, tags)

    def _names(self, source: FontFile, style: Style) -> list[str]:
        """From the widest to the narrowest. Archivo-Black.ttf does not take the tags of the family Archivo Black."""
        own = (*source.names, style.member_name, style.file)
        return [style.font.family, *(name for name in own if name and name_key(name) not in self.families)]


def _path_key(path: Path) -> str:
    """A table made on a Mac or on Windows may spell a file's accents and letter case otherwise than the disk does."""
    return unicodedata.normalize("NFC", str(path.resolve())).casefold()
