"""The options of `fontwright generate` that steer a design: its anatomy, redrawn letters, strengths and a blend."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from fontwright.errors import FontwrightError
from fontwright.files import write_beside
from fontwright.model.controls import AMOUNTS, CHOICES, option_for

if TYPE_CHECKING:
    from fontwright.generation import Recipe

ANATOMY, BLEND = "Anatomy: 0 is the design as drawn", "As in the studio"
HALF_WAY = 0.5
SHEET_SIZE = 150  # pixels

Command = TypeVar("Command", bound=Callable[..., None])


def with_steering(command: Command) -> Command:
    """Give a command's `**steering` an option for each control."""
    signature = inspect.signature(command)
    *own, _ = signature.parameters.values()
    command.__signature__ = signature.replace(parameters=[*own, *_parameters()])  # type: ignore[attr-defined]
    return command


def steered(recipe: "Recipe", options: Mapping[str, Any], count: int) -> "Recipe":
    from fontwright.generation.api import face_for, recipe_like
    from fontwright.generation.commands import redraws_in, strengths_in
    from fontwright.model.anatomy import Anatomy

    redraws = redraws_in(options["redraw"] or ())
    if redraws and count > 1:
        raise FontwrightError("--redraw numbers the drawings of one design, so it does not go with --count.")
    controls: Any = {name: options[name] for name in (*AMOUNTS, *CHOICES)}
    controls["redraw"] = {character: 1 if number is None else number for character, number in redraws.items()}
    recipe = replace(recipe, anatomy=Anatomy.of(controls), strengths=strengths_in(options["strengths"]))
    words, like, seed, share = (options[name] for name in ("with_words", "with_like", "with_seed", "share"))
    if words is None and like is None:
        if seed is not None or share is not None:
            raise FontwrightError("--with-seed and --share go with a font to blend: give --with WORDS.")
        return recipe
    partner = recipe_like(face_for(like, None, None), words or "", seed or 0, recipe.model)
    return replace(recipe, partner=partner, share=HALF_WAY if share is None else share)


def say_shortfalls(recipe: "Recipe", variable: bool, count: int) -> None:
    from fontwright.generation.limits import shortfalls

    for sentence in shortfalls(recipe, variable):
        typer.echo(sentence if count == 1 else f"With seed {recipe.seed}: {sentence}")


def write_drawings(recipe: "Recipe", options: Mapping[str, Any], beside: Path, wordmark: str = "") -> None:
    """A numbered sheet of the drawings of each character that `--redraw` names without a number."""
    from fontwright.fontfile.design import glyph_name
    from fontwright.fontfile.specimen import sheet
    from fontwright.fontfile.wordmark import one_line
    from fontwright.generation import make_font, redrawings
    from fontwright.generation.commands import redraws_in

    for character in (one for one, number in redraws_in(options["redraw"] or ()).items() if number is None):
        text = ("{0} no{0}en" if character.islower() else "H{0}O {0}one").format(character)
        text = one_line(wordmark) if character in wordmark else text
        fonts = (make_font(one, only=text).to_bytes() for one in redrawings(recipe, character))
        rows = [(f"--redraw {character}={number}", [font]) for number, font in enumerate(fonts)]
        path = write_beside(
            beside.with_name(f"{beside.stem}-{glyph_name(character)}.png"), sheet(rows, text, SHEET_SIZE)
        )
        typer.echo(
            f"This has drawing 1 of “{character}”. Choose from 0 to {len(rows) - 1}, which are shown in:\n{path}"
        )


def _parameters() -> Iterator[inspect.Parameter]:
    def option(
        name: str, kind: Any, default: Any, help: str, panel: str = ANATOMY, flag: str = "", **more: Any
    ) -> inspect.Parameter:
        declared = typer.Option(flag or option_for(name), help=help, rich_help_panel=panel, show_default=False, **more)
        return inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, declared]
        )

    for name, amount in AMOUNTS.items():
        yield option(name, float, amount.default, amount.help, metavar=f"{amount.least:g}..{amount.most:g}")
    for name, choice in CHOICES.items():
        if choice.default is False:
            yield option(name, bool, False, choice.help)
        else:
            yield option(name, str | None, None, choice.help, metavar="|".join(map(str, choice.values)))
    yield option(
        "redraw", list[str] | None, None, "g shows the other drawings of g, and g=2 takes one.", metavar="CHAR[=N]"
    )
    yield option("strengths", str, "", "How much each word counts, from 0 to 2: 1,0.5.", BLEND)
    yield option("with_words", str | None, None, "The words of a font to blend with.", BLEND, "--with")
    yield option("with_like", Path | None, None, "A font file that it starts from.", BLEND)
    yield option("with_seed", int | None, None, "Its seed. Default: 0.", BLEND)
    yield option("share", float | None, None, "Its share, from 0 to 1. Default: 0.5.", BLEND)
