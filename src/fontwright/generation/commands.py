"""The command that makes a recipe's font, and the spelling of its options."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Iterator

from fontwright.errors import FontwrightError
from fontwright.generation.recipe import Recipe
from fontwright.model.controls import option_for

FONT = "FONT"  # stands for a file whose path the recipe does not know


def command_for(recipe: Recipe, like: str = FONT, partner_like: str = FONT) -> str:
    """For a POSIX shell. `like` and `partner_like` are the files that the recipe and its partner start from, if any."""
    words, options = [recipe.prompt.text] * bool(recipe.prompt.text), list(_options(recipe, like, partner_like))
    parts = [*options, "--", *words] if recipe.prompt.text.startswith("-") else [*words, *options]
    return shlex.join(["fontwright", "generate", *parts])


def redraws_in(texts: Iterable[str]) -> dict[str, int | None]:
    """From such texts as “g=2” and “Q &=3”. A character without a number has None."""
    redraws: dict[str, int | None] = {}
    for word in unicodedata.normalize("NFC", " ".join(texts)).split():
        if not (found := re.fullmatch(r"(.)(?:[=:]([0-9]{1,3}))?", word)):
            raise FontwrightError(f"To redraw, give one character, or one with its number, as in g=2; not “{word}”.")
        redraws[found[1]] = int(found[2]) if found[2] else None
    return redraws


def strengths_in(text: str) -> tuple[float, ...]:
    try:
        return tuple(float(strength) for strength in text.split(",") if strength)
    except ValueError as error:
        raise FontwrightError("The strengths must be numbers, with commas between them.") from error


def _options(recipe: Recipe, like: str, partner_like: str) -> Iterator[str]:
    if recipe.seed:
        yield from ("--seed", str(recipe.seed))
    if recipe.like:
        yield from ("--like", like)
    if not recipe.model.is_shipped:
        yield from ("--model", str(recipe.model.weights.path))
    if any(strength != 1 for strength in recipe.strengths):
        yield from ("--strengths", ",".join(map(_number, recipe.strengths)))
    if (partner := recipe.partner) and recipe.share:
        yield from ("--with", partner.prompt.text) if partner.prompt.text else ()
        yield from ("--with-like", partner_like) if partner.like else ()
        yield from ("--with-seed", str(partner.seed), "--share", _number(recipe.share))
    for name, value in recipe.anatomy.settings.items():
        yield option_for(name)
        yield from () if value is True else [value if isinstance(value, str) else _number(value)]
    for character, number in recipe.anatomy.redrawn:
        yield from ("--redraw", f"{character}={number}")


def _number(value: float) -> str:
    """With every digit."""
    return repr(float(value)).removesuffix(".0")
