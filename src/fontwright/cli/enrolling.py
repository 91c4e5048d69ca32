"""The options that set a reader up, which `read` and `study create` share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fontwright.errors import FontwrightError

if TYPE_CHECKING:
    from fontwright.spaces import FontSpace

PANEL = "Fixed when a reader starts"


class ProtocolName(StrEnum):
    """Mirrors `reading.records.Protocol`, whose package would load numpy at the start of every command."""

    DEFAULT = "default"
    ADAPTIFONT = "adaptifont"


class LanguageName(StrEnum):
    EN = "en"
    DE = "de"


Usual = Annotated[
    str | None,
    typer.Option(
        metavar="FONT", help="The font to beat: a file or an installed family.", show_default="Arial or the like"
    ),
]
Language = Annotated[
    LanguageName | None,
    typer.Option(help="Of the passages.", show_default="en", case_sensitive=False, rich_help_panel=PANEL),
]
Words = Annotated[
    str | None,
    typer.Option(help="Search among fonts that give this impression, such as “friendly serif”.", rich_help_panel=PANEL),
]
Model = Annotated[
    Path | None, typer.Option(help="The model that draws --words.", show_default="built in", rich_help_panel=PANEL)
]
Space = Annotated[
    Path | None,
    typer.Option(help="A variable font, or a file from `space fit`.", show_default="built in", rich_help_panel=PANEL),
]
Axes = Annotated[
    list[str] | None,
    typer.Option(help="Search only this axis of the space. Repeat it for more.", rich_help_panel=PANEL),
]
Protocol = Annotated[
    ProtocolName | None,
    typer.Option(
        help="`adaptifont` is the paper's experiment.",
        show_default="default",
        case_sensitive=False,
        rich_help_panel=PANEL,
    ),
]
Trials = Annotated[
    int | None,
    typer.Option(help="Passages in the search.", show_default="50; 95 for adaptifont", rich_help_panel=PANEL),
]
XHeight = Annotated[
    float | None, typer.Option(help="Height of the letter x in CSS pixels.", show_default="10", rich_help_panel=PANEL)
]
Seed = Annotated[
    int | None,
    typer.Option(
        help="Repeats the order of passages and fonts, and varies the space of --words.",
        show_default="random; 0 for the space",
        rich_help_panel=PANEL,
    ),
]


def chosen_space(
    path: Path | None, words: str | None, model: Path | None, seed: int | None, axes: list[str] | None, paper: bool
) -> "FontSpace":
    """Without a seed, all who give the same words get the same space, so that their fonts can be compared."""
    from fontwright.spaces import open_space

    if words is None:
        if model:
            raise FontwrightError("--model goes with --words.")
        return open_space(path, paper=paper, axes=axes)
    if path:
        raise FontwrightError("Give --words or --space, not both.")
    print(f"Drawing the fonts for {words!r}. This can take a minute.", flush=True)
    from fontwright.spaces.from_words import space_from_words

    return space_from_words(words, seed or 0, model).with_axes(axes)
