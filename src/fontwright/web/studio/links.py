"""A recipe as the parameters of a URL. They hold all of it, so a link outlives the server."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

import numpy as np
from pydantic import TypeAdapter, ValidationError

from fontwright.errors import FontwrightError
from fontwright.generation import Recipe, Style, recipe_for
from fontwright.generation.commands import redraws_in, strengths_in
from fontwright.generation.deriving.treatment import UNTREATED, Treatment
from fontwright.model.anatomy import AS_DRAWN, FINISHES, JOINED, Anatomy
from fontwright.model.controls import AMOUNTS, CHOICES
from fontwright.model.model import Model
from fontwright.web.studio.shelf import Shelf
from fontwright.web.validation import explained

CODE_TYPE = "<f2"
MAX_CODE_VALUE = 100.0  # far beyond any real font's
DERIVED, SOURCE = "derived", "source-"
MAX_BLENDED = 5  # fonts in one blend of blends
HALF_WAY = 0.5


@dataclass(frozen=True)
class Link:
    words: str = ""
    seed: int = 0
    like: str = ""  # from `style_text`
    strengths: str = ""  # with commas between them
    with_words: str = ""  # this and the next three: the font to blend with
    with_seed: int = 0
    with_like: str = ""
    with_tuning: str = ""  # the rest of its link, as a query
    share: float = 0.0
    weight: float = 0.0  # from here on: the controls of an `Anatomy`
    width: float = 0.0
    slant: float = 0.0
    x_height: float = 0.0
    contrast: float = 0.0
    spacing: float = 0.0
    roundness: float = 0.0
    serifs: float = 0.0
    ascenders: float = 0.0
    descenders: float = 0.0
    waist: float = 0.0
    bounce: float = 0.0
    a: str | None = None
    g: str | None = None
    figures: str | None = None
    slashed_zero: bool = False
    distinct_il1: bool = False
    upright: bool = False
    redraw: str = ""  # as in “g=2 Q=1”

    @property
    def query(self) -> str:
        """The one spelling of it, without defaults."""
        return urlencode(
            spelled({one.name: value for one in fields(self) if (value := getattr(self, one.name)) != one.default})
        )

    @property
    def partner(self) -> "Link | None":
        if not (self.with_words or self.with_like):
            return None
        rest = link_in(dict(parse_qsl(self.with_tuning)))
        return replace(rest, words=self.with_words, seed=self.with_seed, like=self.with_like, redraw="")

    @property
    def sources(self) -> list[str]:
        """The digests of the dropped fonts that it needs."""
        own = [mark.removeprefix(SOURCE) for mark in self.like.split(".")[1:] if mark.startswith(SOURCE)]
        return own + (self.partner.sources if self.partner else [])


_LINKS = TypeAdapter(Link)


def link_in(parameters: Mapping[str, str]) -> Link:
    """Those that are no part of a link are passed over."""
    try:
        return _LINKS.validate_python(dict(parameters))
    except ValidationError as error:
        fault = error.errors()[0]
        raise FontwrightError(explained({**fault, "loc": ("query", *fault["loc"])})) from error


def spelled(values: Mapping[str, object]) -> dict[str, str]:
    return {name: _spelled(value) for name, value in values.items()}


def recipe_of(link: Link, model: Model, shelf: Shelf, room: int = MAX_BLENDED) -> Recipe:
    """`room` is the number of fonts that it may be a blend of."""
    if not room:
        raise FontwrightError(f"A blend can be of {MAX_BLENDED} fonts at most. Blend with one that is less of a mix.")
    recipe = recipe_for(link.words, link.seed, model, _style(link.like, model, shelf) if link.like else None)
    controls: Any = {name: getattr(link, name) for name in (*AMOUNTS, *CHOICES)}
    controls["redraw"] = {one: 1 if number is None else number for one, number in redraws_in([link.redraw]).items()}
    recipe = replace(recipe, strengths=strengths_in(link.strengths), share=link.share, anatomy=Anatomy.of(controls))
    if not link.partner:
        return recipe
    partner = recipe_of(link.partner, model, shelf, room - 1)
    anatomy = _tuned_towards(recipe.anatomy, partner.anatomy, link.share)
    return replace(recipe, anatomy=anatomy, partner=replace(partner, anatomy=AS_DRAWN))


def _tuned_towards(own: Anatomy, other: Anatomy, share: float) -> Anatomy:
    """With that share of the other's amounts and, from half way, its choices: a blend ends at the other font."""
    amounts: dict[str, Any] = {
        name: min(max(round(getattr(own, name) + share * getattr(other, name), 4), amount.least), amount.most)
        for name, amount in AMOUNTS.items()
        if getattr(other, name)
    }
    forms = {name: value for name, value in other.settings.items() if name in CHOICES and share >= HALF_WAY}
    return replace(own, **amounts).changed({}, forms)


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "1" * value
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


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
    if not whole or not {*FINISHES, JOINED, DERIVED}.issuperset(marks):
        raise damaged
    code, finishes = numbers[: model.code_size], tuple(finish for finish in (*FINISHES, JOINED) if finish in marks)
    if digest is None:
        return Style(code, finishes, DERIVED in marks)
    return Style(code, finishes, True, shelf.get(digest), Treatment(*numbers[model.code_size :].tolist()))
