"""`fontwright corpus`."""

from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli.progress import progress_bars


def corpus(
    folder: Annotated[Path, typer.Argument(help="A folder of fonts; those below it count too.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to pack the corpus into.")],
    tags: Annotated[
        list[Path] | None, typer.Option(help="A CSV table of tags; a second corrects it. Default: FOLDER/tags.csv.")
    ] = None,
    families: Annotated[
        Path | None, typer.Option(help="A CSV table with the columns file and family. Default: FOLDER/fonts.csv.")
    ] = None,
) -> None:
    """Pack fonts and their tags into a corpus to train on."""
    from fontwright.training.collection import Collection
    from fontwright.training.corpus import read_corpus, write_corpus

    usual_tags, usual_families = folder / "tags.csv", folder / "fonts.csv"
    if not families and usual_families.is_file() and usual_families.resolve() not in map(Path.resolve, tags or []):
        families = usual_families
    collection = Collection(folder, tags or ([usual_tags] if usual_tags.is_file() else []), families)
    with progress_bars() as bar:
        task = bar.add_task("fonts", total=len(collection.paths), figure="")
        entries = collection.entries(lambda: bar.advance(task), lambda line: bar.console.out(line, highlight=False))
        write_corpus(output, entries)
    packed = read_corpus(output)
    typer.echo(
        f"{output}: {len(packed.files)} fonts in {len(set(packed.families))} families, "
        f"{len(packed.label_names)} labels; {packed.test.sum()} fonts are held out for testing."
    )
