"""A recipe as the parameters of a URL. The server remembers nothing else, so a link outlives it."""

import base64
from dataclasses import dataclass, replace

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.generation import Recipe, Style, recipe_for
from fontwright.generation.commands import strengths_in
from fontwright.generation.deriving.treatment import UNTREATED, Treatment
from fontwright.model.anatomy import FINISHES, Anatomy
from fontwright.model.model import Model
from fontwright.web.studio.shelf import Shelf

CODE_TYPE = "<f2"
MAX_CODE_VALUE = 100.0  # far beyond any real font's
DERIVED, SOURCE = "derived", "source-"


@dataclass(frozen=True)
class Link:
    words: str = ""
    seed: int = 0
    like: str = ""  # from `style_text`
    strengths: str = ""  # with commas between them
    with_words: str = ""  # this and the next two: the font to blend with
    with_seed: int = 0
    with_like: str = ""
    share: float = 0.0
    weight: float = 0.0
    width: float = 0.0
    slant: float = 0.0


def recipe_of(link: Link, model: Model, shelf: Shelf) -> Recipe:
    def plain(words: str, seed: int, like: str) -> Recipe:
        return recipe_for(words, seed, model, _style(like, model, shelf) if like else None)

    return replace(
        plain(link.words, link.seed, link.like),
        strengths=strengths_in(link.strengths),
        partner=plain(link.with_words, link.with_seed, link.with_like) if link.with_words or link.with_like else None,
        share=link.share,
        anatomy=Anatomy(link.weight, link.width, link.slant),
    )


def style_text(style: Style) -> str:
    """The code in base 64, and after it a full stop before each of its marks. A source's treatment follows the code."""
    numbers = np.concatenate([style.code, style.treatment.sound if style.source else ()])
    code = base64.urlsafe_b64encode(numbers.astype(CODE_TYPE).tobytes()).decode()
    source = [SOURCE + style.source.digest] if style.source else []
    return ".".join([code, *style.finishes, *[DERIVED] * style.derived, *source])


def _style(text: str, model: Model, shelf: Shelf) -> Style:
    damaged = FontwrightError("The style in this link is damaged, or belongs to another model.")
    packed, *marks = text.split(".")
    digest = marks.pop().removeprefix(SOURCE) if marks and marks[-1].startswith(SOURCE) else None
    try:
        numbers = np.frombuffer(base64.urlsafe_b64decode(packed), CODE_TYPE).astype(np.float32)
    except ValueError as error:
        raise damaged from error
    size = model.code_size + (0 if digest is None else len(UNTREATED))
    whole = len(numbers) == size and (np.abs(numbers) <= MAX_CODE_VALUE).all()
    if not whole or not {*FINISHES, DERIVED}.issuperset(marks):
        raise damaged
    code, finishes = numbers[: model.code_size], tuple(finish for finish in FINISHES if finish in marks)
    if digest is None:
        return Style(code, finishes, DERIVED in marks)
    return Style(code, finishes, True, shelf.get(digest), Treatment(*numbers[model.code_size :].tolist()))
