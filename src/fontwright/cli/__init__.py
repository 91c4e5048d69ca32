"""The `fontwright` command. Each command imports what it needs when it runs, so that start-up stays quick."""

import io
import sys
from typing import Annotated

import typer

from fontwright.cli import corpus, describe, generate, read, report, simulate, space, studio, study, train
from fontwright.errors import FontwrightError

INTERRUPTED = 130

app = typer.Typer(
    help="Make installable fonts to order: from impression words, or for one reader.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    generate.generate,
    generate.labels,
    generate.blend,
    describe.describe,
    read.read,
    report.report,
    simulate.simulate,
    studio.studio,
    corpus.corpus,
    train.train,
):
    app.command()(command)
app.add_typer(space.app, name="space")
app.add_typer(study.app, name="study")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"fontwright {version('fontwright')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Show the version.")] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # users' words, on a terminal that lacks their letters
    try:
        status = app(sys.argv[1:] or ["--help"], standalone_mode=False)
        _fail("Stopped." if status == INTERRUPTED else "", status or 0)  # Typer turns Ctrl-C into a silent status
    except FontwrightError as error:
        _fail(str(error), 1)
    except (typer.Abort, KeyboardInterrupt):
        _fail("Stopped.", INTERRUPTED)
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)


def _fail(message: str, status: int) -> None:
    if message:
        print("fontwright:", " ".join(message.split()), file=sys.stderr)
    sys.exit(status)
