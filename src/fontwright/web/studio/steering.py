"""The workers' answers to a designer who steers: what a design can follow, what words change, and other letters."""

import math
import unicodedata
from dataclasses import dataclass, replace

from fontwright.errors import FontwrightError
from fontwright.generation import Recipe, anatomy_of, redrawings
from fontwright.generation.limits import idle_controls, shortfalls
from fontwright.glyphs.repertoire import REPERTOIRE
from fontwright.model.controls import AMOUNTS
from fontwright.prompts.prompt import Prompt
from fontwright.web.studio.links import Link, spelled

DOTTED = str.maketrans("ıȷ", "ij")


@dataclass(frozen=True)
class Limits:
    idle: dict[str, str]  # the controls that do nothing to this design, each with the reason
    shortfalls: list[str]


@dataclass(frozen=True)
class Drawing:
    character: str  # the one that was asked for, or the one that it is built on
    exists: bool


def limits(recipe: Recipe) -> Limits:
    return Limits(idle_controls(recipe), shortfalls(recipe))


def drawing(recipe: Recipe, typed: str, number: int) -> Drawing:
    """Whether a letter has a drawing of that number. Each takes a while to find, so the page asks for one at a time."""
    character = unicodedata.normalize("NFC", typed)
    if len(character) != 1 or character not in REPERTOIRE:
        raise FontwrightError(f"These fonts have no “{character}”.")
    own = replace(recipe, anatomy=replace(recipe.anatomy, redrawn=()))
    if (base := REPERTOIRE[character].base) and len(redrawings(own, character, 1)) == 1:
        character = base[0].translate(DOTTED)
    return Drawing(character, len(redrawings(own, character, number)) > number)


def is_a_step(prompt: Prompt) -> bool:
    """Whether the words only move controls. Any others ask for another design."""
    return prompt.weights.keys() <= ({"italic"} if prompt.forms.get("upright") else set())


def step(link: Link, recipe: Recipe, prompt: Prompt) -> dict[str, str]:
    """The link's controls that those words change, at values that the sliders can show."""
    before, after = anatomy_of(recipe), anatomy_of(_also_saying(recipe, prompt))
    changed: dict[str, object] = dict(prompt.forms)
    for name in prompt.changes:
        amount, moved = AMOUNTS[name], getattr(after, name) - getattr(before, name)
        notches = math.copysign(max(round(abs(moved) / amount.step), 1), moved) if moved else 0
        changed[name] = min(max(round(getattr(link, name) + notches * amount.step, 2), amount.least), amount.most)
    if prompt.forms.get("upright") and "slant" not in prompt.changes:
        changed["slant"] = 0.0
    return spelled({name: value for name, value in changed.items() if value != getattr(link, name)})


def _also_saying(recipe: Recipe, prompt: Prompt) -> Recipe:
    own = recipe.prompt.changes
    changes = own | {name: own.get(name, 0) + steps for name, steps in prompt.changes.items()}
    partner = recipe.partner and _also_saying(recipe.partner, prompt)
    return replace(recipe, prompt=replace(recipe.prompt, changes=changes), partner=partner)
