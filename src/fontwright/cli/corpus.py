"""`fontwright corpus`."""

from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli.progress import counting
from fontwright.errors import FontwrightError
from fontwright.files import Kind, check_replaceable, write_replacing

LACKING_HEADINGS = ("file", "family", "tag", "probability")
LACKING_LIST = Kind("a list of lacking labels", rb"(\xef\xbb\xbf)?" + "[,;\t]".join(LACKING_HEADINGS).encode())


def corpus(
    folder: Annotated[Path, typer.Argument(help="A folder of fonts, a google/fonts checkout or the MyFonts data set.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The folder to pack the corpus into.")] = None,
    tags: Annotated[
        list[Path] | None, typer.Option(help="A CSV table of tags; a second corrects it. Default: FOLDER/tags.csv.")
    ] = None,
    families: Annotated[
        Path | None, typer.Option(help="A CSV table with the columns file and family. Default: FOLDER/fonts.csv.")
    ] = None,
    lacking: Annotated[
        Path | None,
        typer.Option(help="Write the labels that the fonts probably lack to this CSV file. FOLDER may be a corpus."),
    ] = None,
) -> None:
    """Pack fonts and their tags into a corpus to train on."""
    from fontwright.training.corpus.intake import USUAL_FAMILIES, usual_tables
    from fontwright.training.corpus.packed import INDEX

    tables = tags or usual_tables(folder)
    inputs = [*tables, families or folder / USUAL_FAMILIES]
    if lacking:
        if lacking.exists() and any(table.exists() and table.samefile(lacking) for table in inputs):
            raise FontwrightError(f"{lacking} is one of the collection's tables. Name another file for --lacking.")
        check_replaceable(lacking, LACKING_LIST)
    if (folder / INDEX).is_file():
        if output or tags or families or not lacking:
            raise FontwrightError(f"{folder} is a packed corpus, which takes only --lacking.")
        output = folder
    elif output:
        _pack(folder, output, tables, families)
    else:
        raise FontwrightError("Name the folder to pack the corpus into, with -o.")
    if lacking:
        _write_lacking(output, lacking)


def _pack(folder: Path, output: Path, tables: list[Path], families: Path | None) -> None:
    from fontwright.training.corpus.intake import pack_folder
    from fontwright.training.corpus.notes import Notes
    from fontwright.training.corpus.packed import NOTES, read_corpus

    with counting("fonts") as (progress, say):
        pack_folder(folder, output, tables, families, notes := Notes(say), progress)
    for line in notes.summary():
        notes.say(line)
    if notes.rows():
        notes.say(f"The full lists are in {output / NOTES}.")
    packed = read_corpus(output)
    typer.echo(
        f"{output}: {len(packed.files)} fonts in {len(set(packed.families))} families, "
        f"{len(packed.label_names)} labels; {packed.test.sum()} fonts are held out for testing."
    )


def _write_lacking(folder: Path, path: Path) -> None:
    from fontwright.spreadsheet import csv_bytes
    from fontwright.training.corpus.labelling import CLASSES
    from fontwright.training.corpus.packed import read_corpus
    from fontwright.training.describing.lacking import lacking_labels

    # A class that came back as a tag would stop that class from being measured, for every other font.
    found = [gap for gap in lacking_labels(read_corpus(folder)) if gap.label not in CLASSES]
    rows = [(gap.file, gap.family, gap.label, f"{gap.probability:.2f}") for gap in found]
    write_replacing(path, csv_bytes([LACKING_HEADINGS, *rows]), LACKING_LIST)
    advice = " Delete the wrong rows, and give the file as one more --tags, after the collection's own."
    typer.echo(f"{path}: {len(rows)} labels that are probably lacking.{advice if rows else ''}")
