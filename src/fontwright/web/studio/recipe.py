"""A font as the parameters of a URL. The server remembers nothing else, so a link outlives it."""

import base64
from dataclasses import dataclass, replace

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.generation.generation import NO_WORDS, Order, check_seed
from fontwright.generation.tuning import Candidate, Style, Tuning
from fontwright.model.fields.adjusting import Adjustment
from fontwright.model.fields.finishes import BASES
from fontwright.model.model import Model
from fontwright.prompts.prompt import understand

CODE_TYPE = "<f2"
MAX_CODE_VALUE = 100.0  # far beyond any real font's
DERIVED = "derived"


@dataclass(frozen=True)
class Recipe:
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


def tuning_of(recipe: Recipe, model: Model) -> Tuning:
    try:
        strengths = tuple(float(strength) for strength in recipe.strengths.split(",") if strength)
    except ValueError as error:
        raise FontwrightError("The strengths must be numbers, with commas between them.") from error
    blended = recipe.with_words or recipe.with_like
    return Tuning(
        _candidate(recipe.words, recipe.seed, recipe.like, model),
        strengths,
        _candidate(recipe.with_words, recipe.with_seed, recipe.with_like, model) if blended else None,
        recipe.share,
        Adjustment(recipe.weight, recipe.width, recipe.slant),
    )


def unadjusted(recipe: Recipe) -> Recipe:
    """The part that decides the style."""
    return replace(recipe, weight=0.0, width=0.0, slant=0.0)


def style_text(style: Style) -> str:
    """The code in base 64, and after it a full stop before each of its marks."""
    code = base64.urlsafe_b64encode(style.code.astype(CODE_TYPE).tobytes()).decode()
    return ".".join([code, *style.finishes, *[DERIVED] * style.derived])


def _style(text: str, model: Model) -> Style:
    damaged = FontwrightError("The style in this link is damaged, or belongs to another model.")
    packed, *marks = text.split(".")
    try:
        code = np.frombuffer(base64.urlsafe_b64decode(packed), CODE_TYPE).astype(np.float32)
    except ValueError as error:
        raise damaged from error
    whole = code.shape == model.weights["generator.exit.bias"].shape and (np.abs(code) <= MAX_CODE_VALUE).all()
    if not whole or not {*BASES, DERIVED}.issuperset(marks):
        raise damaged
    return Style(code, tuple(finish for finish in BASES if finish in marks), DERIVED in marks)


def _candidate(words: str, seed: int, like: str, model: Model) -> Candidate:
    check_seed(seed)
    prompt = NO_WORDS if like and not words.strip() else understand(words, model.description.offered)
    if not like:
        return Candidate(Order(model, prompt, seed))
    style = _style(like, model)
    return Candidate(Order(model, prompt, seed, style.code, like_is_generated=not style.derived), style.finishes)
