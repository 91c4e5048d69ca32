"""`fontwright extend`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli.options import ModelOption, one_thread
from fontwright.files import FONT_FILE, check_not_source, check_replaceable, write_beside


def extend(
    font: Annotated[Path, typer.Argument(help="A static TTF, OTF, WOFF or WOFF2 file.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A file of the font's format, or .woff or .woff2.")],
    languages: Annotated[
        list[str] | None, typer.Option(help="Codes or names, as in pl,uk. Default: all that can be added.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="A new family name. Default: its own, unless reserved.")] = None,
    proof: Annotated[bool, typer.Option(help="Also write a PNG picture of the new letters.")] = True,
    model: ModelOption = None,
) -> None:
    """Add the letters that a font of yours lacks, in its own style."""
    check_not_source(output, font)
    check_replaceable(output, FONT_FILE)
    one_thread()
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # the original's oddities are kept, and are no news
    from fontwright.extending import extend as extend_file

    extension = extend_file(font, languages, name=name, model=model)
    picture = extension.proof() if proof else None
    paths = [extension.save(output), *([write_beside(output.with_suffix(".png"), picture)] if picture else [])]
    typer.echo("\n".join(map(str, [*extension.report(), *paths])))
