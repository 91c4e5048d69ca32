"""The `fontwright` command. Each command imports what it needs when it runs, so that start-up stays quick."""

import sys

import typer

from fontwright.errors import FontwrightError

app = typer.Typer(
    help="Make installable fonts to order: from impression words, or for one reader.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)


def main() -> None:
    try:
        app()
    except FontwrightError as error:
        print(f"fontwright: {error}", file=sys.stderr)
        sys.exit(1)
