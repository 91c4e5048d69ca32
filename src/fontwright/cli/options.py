"""The options and the set-up that the commands which draw fonts share."""

import os
from pathlib import Path
from typing import Annotated

import typer

ModelOption = Annotated[Path | None, typer.Option(help="A model from `fontwright train`. Default: the shipped one.")]
FormatOption = Annotated[str | None, typer.Option(help="ttf, otf, woff2 or ufo, where -o has no extension to tell.")]
MemberOption = Annotated[str | None, typer.Option(help="Of a collection: a number from 0, or a full name. Default: 0.")]
InstanceOption = Annotated[
    str | None, typer.Option(help="Of a variable font: a style's name, or wght=700,wdth=75. Default: regular.")
]
SpecimenOption = Annotated[bool, typer.Option(help="Also write a PNG picture.")]


def one_thread() -> None:
    """The matrices are small: BLAS threads cost more than they give, and would crowd the workers of a batch."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
