"""From a folder in any of the known layouts to a packed corpus."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.training.corpus import google_fonts
from fontwright.training.corpus.collection import Collection
from fontwright.training.corpus.myfonts import MyFonts, myfonts_root
from fontwright.training.corpus.notes import Notes
from fontwright.training.corpus.packed import Entry, write_corpus
from fontwright.training.corpus.tables import read_tags
from fontwright.training.corpus.tagging import Tagging

USUAL_TAGS, USUAL_FAMILIES = "tags.csv", "fonts.csv"


def usual_tables(folder: Path) -> list[Path]:
    """The tables of tags that are read when the user names none."""
    return [table for table in (google_fonts.tag_table(folder), folder / USUAL_TAGS) if table and table.is_file()]


def pack_folder(
    folder: Path,
    output: Path,
    tables: Sequence[Path],
    families: Path | None,
    notes: Notes,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> None:
    """Write the corpus, and fill in `notes`."""
    tagging = Tagging(read_tags(table, notes.say) for table in tables)
    source: Collection | MyFonts
    if root := myfonts_root(folder):
        if families:
            raise FontwrightError(f"{root} is in the MyFonts layout, which has no use for a table of families.")
        source = MyFonts(root, tagging, notes)
    else:
        usual = folder / USUAL_FAMILIES
        if not families and usual.is_file() and usual.resolve() not in map(Path.resolve, tables):
            families = usual
        source = Collection(folder, tagging, families, notes)

    def entries() -> Iterator[Entry]:
        tagged: dict[str, bool] = {}
        for entry in source.entries(progress):
            tagged[entry.file] = tagged.get(entry.file, False) or bool(entry.tags)
            yield entry
        notes.unmatched += tagging.unused()
        notes.untagged += [file for file, has_tags in tagged.items() if not has_tags]

    write_corpus(output, entries(), notes.rows)
