"""`fontwright report`: readers' results as a web page, or their trials as a table."""

from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli.progress import counting
from fontwright.errors import FontwrightError
from fontwright.files import Kind, check_replaceable, unused_path, write_replacing

REPORT = Kind("a reading report", rb".{,500}<title>Reading report")
TRIALS = Kind("a table of trials", rb"(\xef\xbb\xbf)?reader[,;\t]protocol[,;\t]")
CHOICES = Kind("a table of choices", rb"(\xef\xbb\xbf)?reader[,;\t]choice[,;\t]")
SCREENS = Kind("a table of screens", rb"(\xef\xbb\xbf)?reader[,;\t]test[,;\t]")


def report(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[READER]...", help="Whose results. Not needed with only one reader.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="An .html file for the report, or a .csv file for the trials."),
    ] = None,
    everyone: Annotated[bool, typer.Option("--all", help="Report on all who have begun, as a study.")] = False,
    data: Annotated[Path | None, typer.Option(help="The folder of readers' data, if not the usual one.")] = None,
    unblind: Annotated[
        bool,
        typer.Option("--unblind", help="In a CSV, give the seed, and the fonts and speeds of an unfinished block."),
    ] = False,
    choices: Annotated[
        bool, typer.Option("--choices", help="In a CSV, give the choices between settings instead of the trials.")
    ] = False,
    screens: Annotated[
        bool, typer.Option("--screens", help="In a CSV, give the screens of the reader's books instead of the trials.")
    ] = False,
) -> None:
    """Write a reader's or a study's results as one HTML file, or export the trials as CSV."""
    from fontwright.reading.store import Store

    output = output or unused_path(Path("reading-report.html"))
    suffix = output.suffix.lower()
    if suffix not in (".html", ".htm", ".csv") or output.is_dir():
        raise FontwrightError(f"The output must be a file that ends in .html or .csv, not {output}.")
    if names and everyone:
        raise FontwrightError("Give readers' names or --all, not both.")
    if choices and screens:
        raise FontwrightError("Give --choices or --screens, not both.")
    if (choices or screens) and suffix != ".csv":
        raise FontwrightError(f"{'--choices' if choices else '--screens'} needs an output that ends in .csv.")
    table = CHOICES if choices else SCREENS if screens else TRIALS
    check_replaceable(output, table if suffix == ".csv" else REPORT)
    store = Store(data)
    if not (readers := store.readers()):
        raise FontwrightError(f"There are no readers in {store.path.parent}. `fontwright read` starts one.")
    if names:
        readers = list(dict.fromkeys(store.reader(name) for name in names))
    elif len(readers) > 1 and not everyone:
        known = ", ".join(repr(reader.name) for reader in readers)
        raise FontwrightError(f"Name the reader to report on, or give --all. The readers are {known}.")

    if suffix == ".csv":
        from fontwright.reading.books.export import screens_csv
        from fontwright.reading.export import choices_csv, trials_csv

        blind = not (unblind or store.holds_study())  # a study's folder is the researcher's
        timed_csv = screens_csv if screens else trials_csv
        write_replacing(
            output, choices_csv(store, readers) if choices else timed_csv(store, readers, blind=blind), table
        )
    else:
        from fontwright.reading.report import html_report

        readers = store.begun() if everyone else readers
        with counting("Readers") as (count, _):
            html = html_report(store, readers, count if len(readers) > 1 else None)
        write_replacing(output, html.encode(), REPORT)
    typer.echo(output)
