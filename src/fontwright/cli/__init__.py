"""The `fontwright` command. Each command imports what it needs when it runs, so that start-up stays quick."""

import io
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from fontwright.cli import corpus, evaluate, studio, train
from fontwright.cli.making import describe, extend, generate
from fontwright.cli.reading import read, report, simulate, space, study, takeaway
from fontwright.errors import FontwrightError

INTERRUPTED = 130
MAX_MESSAGE_LENGTH = 1000  # characters; a message may quote input of any size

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
    extend.extend,
    read.read,
    report.report,
    simulate.simulate,
    studio.studio,
    corpus.corpus,
    train.train,
    evaluate.evaluate,
):
    app.command()(command)
app.add_typer(space.app, name="space")
app.add_typer(study.app, name="study")
app.add_typer(takeaway.app, name="takeaway")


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
        # Given None, Typer reads the arguments itself, and expands *.ttf and ~ where the shell does not: on Windows.
        status = app(None if sys.argv[1:] else ["--help"], standalone_mode=False)
        _fail("Stopped." if status == INTERRUPTED else "", status or 0)  # Typer turns Ctrl-C into a silent status
    except FontwrightError as error:
        _fail(str(error), 1)
    except (typer.Abort, KeyboardInterrupt):
        _fail("Stopped.", INTERRUPTED)
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except OSError as error:
        _fail(f"Cannot use {error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.", 1)
    except MemoryError:
        _fail("There is not enough memory.", 1)
    except SystemExit as stop:  # Typer and Rich answer a closed pipe in silence, although the work is unfinished
        if isinstance(stop.__context__, BrokenPipeError):
            _fail("Stopped, because the output was closed.", 1)
        raise


def _fail(message: str, status: int) -> None:
    if status == INTERRUPTED:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second Ctrl-C would break into Python's own exit
    line, half = " ".join(message.split()), MAX_MESSAGE_LENGTH // 2
    if len(line) > MAX_MESSAGE_LENGTH:
        line = f"{line[:half]} ... {line[-half:]}"
    for stream, text in ((sys.stdout, ""), (sys.stderr, line and f"fontwright: {line}\n")):
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            with suppress(OSError):
                stream.close()  # or Python would try again as it exits, and complain
    sys.exit(status)
