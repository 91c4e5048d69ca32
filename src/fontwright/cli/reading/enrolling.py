"""The options that set a reader up, which `read` and `study create` share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer
from typer.models import OptionInfo

from fontwright.errors import FontwrightError

if TYPE_CHECKING:
    from fontwright.spaces import FontSpace

PANEL = "Fixed when a reader starts"
USUAL = "The usual setting, which a new one has to beat"


class ProtocolName(StrEnum):
    """Mirrors `reading.records.Protocol`, whose package would load numpy at the start of every command."""

    DEFAULT = "default"
    ADAPTIFONT = "adaptifont"


class LanguageName(StrEnum):
    EN = "en"
    DE = "de"


class RouteName(StrEnum):
    """Mirrors `reading.records.Plan`."""

    ANY = "any"
    CHOOSE = "choose"
    SEARCH = "search"
    BOTH = "both"


class PartName(StrEnum):
    SIZE = "size"
    LINE_SPACING = "line-spacing"
    LINE_LENGTH = "line-length"
    WORD_SPACING = "word-spacing"
    LETTER_SPACING = "letter-spacing"
    LAYOUT = "layout"


def _usual_part(help: str, metavar: str, default: str) -> OptionInfo:
    return cast("OptionInfo", typer.Option(help=help, metavar=metavar, show_default=default, rich_help_panel=USUAL))


Usual = Annotated[str | None, _usual_part("Its font: a file or an installed family.", "FONT", "Arial or the like")]
UsualSize = Annotated[float | None, _usual_part("Its font size, in CSS pixels.", "PX", "about 19")]
UsualLineSpacing = Annotated[float | None, _usual_part("From baseline to baseline.", "EM", "about 1.7")]
UsualLineLength = Annotated[float | None, _usual_part("An em holds about two characters.", "EM", "about 35")]
UsualWordSpacing = Annotated[float | None, _usual_part("Added between words.", "EM", "0")]
UsualLetterSpacing = Annotated[float | None, _usual_part("Added between letters.", "EM", "0")]
Route = Annotated[
    RouteName | None,
    typer.Option(
        help="`choose` for comfort, `search` by speed, `both` in turn, or `any` that the reader likes.",
        show_default="any; search in a study",
        case_sensitive=False,
        rich_help_panel=PANEL,
    ),
]
Keep = Annotated[
    list[PartName] | None,
    typer.Option(
        metavar="PART",
        help="Leave size, line-spacing, line-length, word-spacing, letter-spacing or the whole layout as is usual.",
        case_sensitive=False,
        rich_help_panel=PANEL,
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
    typer.Option(help="Search only this axis of the font, and no layout. Repeat it for more.", rich_help_panel=PANEL),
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
    float | None,
    typer.Option(help="The usual size, as the height of an x in CSS pixels.", show_default="10", rich_help_panel=PANEL),
]
Seed = Annotated[
    int | None,
    typer.Option(
        help="Repeats the order of passages and fonts, and varies the space of --words.",
        show_default="random; 0 for the space",
        rich_help_panel=PANEL,
    ),
]


def layout_parts(*values: float | None) -> dict[str, float]:
    """Those given, of the fields of a `Layout` in their order."""
    from fontwright.reading.setting.layout import LIMITS, require_possible

    parts = {part: value for part, value in zip(LIMITS, values, strict=True) if value is not None}
    require_possible(parts)
    return parts


def kept_parts(keep: list[PartName] | None, axes: list[str] | None) -> list[str]:
    whole = axes or PartName.LAYOUT in (keep or ())
    return [part.replace("-", " ") for part in (PartName if whole else keep or ())]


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
