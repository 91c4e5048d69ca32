"""A folder of fonts and its tables, as the entries of a corpus."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.glyphs.source import find_fonts
from fontwright.training.corpus import Entry
from fontwright.training.packing import pack_fonts
from fontwright.training.tables import Scores, name_key, read_families, read_tags

NAMES_SHOWN = 5


class Collection:
    """Tags are matched to a font by its file's name or its family. A later table's score replaces an earlier one."""

    def __init__(self, folder: Path, tags: Sequence[Path], families: Path | None) -> None:
        self.folder, self.paths = folder, find_fonts(folder)
        if not self.paths:
            raise FontwrightError(f"There are no font files in {folder}.")
        self.families = read_families(families) if families else {}
        self.tags: dict[str, Scores] = {}
        self.names: dict[str, str] = {}
        for name, scores in (row for table in tags for row in read_tags(table).items()):
            self.tags.setdefault(name_key(name), {}).update(scores)
            self.names[name_key(name)] = name

    def entries(self, advance: Callable[[], None], say: Callable[[str], None]) -> Iterator[Entry]:
        unused, untagged = dict(self.names), []
        for path, font in zip(self.paths, pack_fonts(self.paths), strict=True):
            advance()
            if isinstance(font, str):
                say(f"Skipped: {font}")
                continue
            file = path.relative_to(self.folder).as_posix()
            family = self.families.get(path.resolve(), font.family)
            keys = [key for key in map(name_key, (family, path.stem, path.name, file)) if key in self.tags]
            for key in keys:
                unused.pop(key, None)
            untagged += [] if keys else [file]
            yield Entry(file, family, font, {tag: score for key in keys for tag, score in self.tags[key].items()})
        for what, names in (("Tags with no font", list(unused.values())), ("Fonts with no tags", untagged)):
            if names and self.tags:
                say(f"{what} ({len(names)}): {', '.join(names[:NAMES_SHOWN])}{', …' * (len(names) > NAMES_SHOWN)}")
