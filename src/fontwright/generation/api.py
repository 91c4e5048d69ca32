"""`fontwright.generate`, `generate_family`, `generate_variable` and `blend`."""

import warnings
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Unpack

from fontwright.errors import FontwrightError
from fontwright.fontfile import Font
from fontwright.fontfile.variable import VariableFont
from fontwright.generation.fonts import make_blend, make_family, make_font, make_variable
from fontwright.generation.limits import shortfalls
from fontwright.generation.recipe import Recipe, Words, recipe_for, style_like
from fontwright.model.anatomy import Anatomy, Controls
from fontwright.model.model import Model, ModelPath, load_model
from fontwright.sources.faces import Face, Instance, Member, open_face

FontPath = str | PathLike[str] | None


def generate(
    words: Words = "",
    seed: int = 0,
    *,
    like: FontPath = None,
    member: Member = None,
    instance: Instance = None,
    name: str | None = None,
    model: ModelPath = None,
    **controls: Unpack[Controls],
) -> Font:
    """A new font. The same words, seed and model give the same font.

    `like` is a font file to start from, whose licence then governs the result; `member` and `instance` pick its face.
    `controls` steer the design, as in `weight=0.4, g="two-storey", redraw={"Q": 2}`. One that it cannot follow warns.
    """
    return make_font(_steered(recipe_like(face_for(like, member, instance), words, seed, model), controls), name)


def generate_family(
    words: Words = "",
    seed: int = 0,
    *,
    like: FontPath = None,
    member: Member = None,
    instance: Instance = None,
    name: str | None = None,
    model: ModelPath = None,
    **controls: Unpack[Controls],
) -> list[Font]:
    """Regular, Bold, Italic and Bold Italic of the design that `generate` gives."""
    return make_family(_steered(recipe_like(face_for(like, member, instance), words, seed, model), controls), name)


def generate_variable(
    words: Words = "",
    seed: int = 0,
    *,
    italic: bool = False,
    like: FontPath = None,
    member: Member = None,
    instance: Instance = None,
    name: str | None = None,
    model: ModelPath = None,
    **controls: Unpack[Controls],
) -> VariableFont:
    """A text face in every weight, or its italic. The roman and the italic together are a family."""
    return make_variable(
        _steered(recipe_like(face_for(like, member, instance), words, seed, model), controls), name, italic
    )[-1]


def blend(
    first: Words, second: Words, steps: int = 7, seeds: tuple[int, int] = (0, 0), *, model: ModelPath = None
) -> list[Font]:
    """Fonts from the first words and seed to the second, both ends included."""
    start = recipe_for(first, seeds[0], model)
    return list(make_blend(start, recipe_for(second, seeds[1], start.model), steps))


def face_for(like: FontPath, member: Member, instance: Instance) -> Face | None:
    if like is None and (member is not None or instance is not None):
        raise FontwrightError("A member or an instance is chosen from the font to be like, and none was given.")
    return None if like is None else open_face(Path(like), member, instance)


def recipe_like(face: Face | None, words: Words, seed: int, model: Model | ModelPath) -> Recipe:
    loaded = model if isinstance(model, Model) else load_model(model)
    return recipe_for(words, seed, loaded, style_like(face, loaded)[0] if face else None)


def _steered(recipe: Recipe, controls: Controls) -> Recipe:
    recipe = replace(recipe, anatomy=Anatomy.of(controls))
    for sentence in shortfalls(recipe):
        warnings.warn(sentence, stacklevel=3)
    return recipe
