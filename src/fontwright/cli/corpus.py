"""`fontwright corpus`."""

from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli.progress import progress_bars
from fontwright.errors import FontwrightError


def corpus(
    folder: Annotated[Path, typer.Argument(help="A folder of fonts, a google/fonts checkout or the MyFonts data set.")],
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The folder to pack the corpus into.")] = None,
    tags: Annotated[
        list[Path] | None, typer.Option(help="A CSV table of tags; a second corrects it. Default: FOLDER/tags.csv.")
    ] = None,
    families: Annotated[
        Path | None, typer.Option(help="A CSV table with the columns file and family. Default: FOLDER/fonts.csv.")
    ] = None,
) -> None:
    """Pack fonts and their tags into a corpus to train on."""
    from fontwright.training.intake import usual_tables

    if not output:
        raise FontwrightError("Name the folder to pack the corpus into, with -o.")
    _pack(folder, output, tags or usual_tables(folder), families)


def _pack(folder: Path, output: Path, tables: list[Path], families: Path | None) -> None:
    from fontwright.training.corpus import NOTES, read_corpus
    from fontwright.training.intake import pack_folder
    from fontwright.training.notes import Notes

    bar = progress_bars()
    task = bar.add_task("fonts", total=None, figure="")
    notes = Notes(lambda line: bar.console.out(line, highlight=False))

    def progress(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        bar.start()  # only now, so that a refusal stands alone

    try:
        pack_folder(folder, output, tables, families, notes, progress)
    finally:
        if bar.live.is_started:
            bar.stop()
    for line in notes.summary():
        notes.say(line)
    if notes.rows():
        notes.say(f"The full lists are in {output / NOTES}.")
    packed = read_corpus(output)
    typer.echo(
        f"{output}: {len(packed.files)} fonts in {len(set(packed.families))} families, "
        f"{len(packed.label_names)} labels; {packed.test.sum()} fonts are held out for testing."
    )
