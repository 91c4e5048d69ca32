"""A recipe's style.

Other words make the model choose among its candidates afresh. A word's strength and a blend's share move the chosen
design instead, so that a small change of either is a small change of the font.
"""

from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from fontwright.generation.deriving.styling import towards_code, towards_source, treated
from fontwright.generation.likeness import near
from fontwright.generation.recipe import MAX_SEED, Recipe, Style
from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import Floats
from fontwright.model.anatomy import JOINED, SMALL_CAPS, finishes_in
from fontwright.model.blackletter import BlackletterDecoder, ductus_of
from fontwright.model.codes.choosing import chosen
from fontwright.model.decoding.protocol import VariableDecoder
from fontwright.model.model import Draw, Model
from fontwright.model.rounding import fixed_rounding
from fontwright.prompts.hands import Joins

OVERDRIVE = 0.35  # of a word's pull, at the greatest strength; further out, the decoder's letters come apart
TAMING = (1.0, 0.7, 0.4, 0.1)  # shares of their weights at which labels are tried, until they give a text face
FURTHER_SEEDS = 7  # lend their candidates, where a seed has none in the hand that was named
CURSIVE_SLANT = 7.0  # degrees, from which a script need not join to be seen as one
KEPT_CHOICES = 16  # a family, a blend and the studio's sliders come back to the same ones


@dataclass(frozen=True)
class _Choice:
    code: Floats
    draw: Draw | None = None  # what the generator was given, unless the code is a variation on another


@fixed_rounding()
def style_of(recipe: Recipe) -> Style:
    own = _strengthened(recipe)
    if not (recipe.partner and recipe.share):
        return own
    other, share = style_of(recipe.partner), recipe.share
    nearer, further = (own, other) if share < 0.5 else (other, own)
    if nearer.source:
        return _blended_source(recipe.model, nearer, further, min(share, 1 - share))
    code = (1 - share) * own.code + share * other.code
    start, end = _choice(recipe), _choice(recipe.partner)
    if start.draw and end.draw:
        # The condition is interpolated as in the paper's Figure 6, and the noise as in its Figure 7.
        moved = code - ((1 - share) * start.code + share * end.code)
        code = _sound_step(recipe.model, recipe.model.code(start.draw.towards(end.draw, share)) + moved, code)
    return Style(code, nearer.finishes, recipe.derived)


def _blended_source(model: Model, own: Style, other: Style, share: float) -> Style:
    """Outlines of two origins cannot be mixed, so the nearer end's take on that share of the other's measures."""
    assert own.source
    if other.source:
        return replace(own, treatment=towards_source(own.source, own.treatment, other.source, other.treatment, share))
    return replace(own, treatment=towards_code(own.source, own.treatment, model, other.code, share))


def _sound_step(model: Model, generated: Floats, straight: Floats) -> Floats:
    """The generator's way may pass through a training font or a muddle. The step then leans to the straight line."""
    ranking = model.description.ranking
    if model.doubt(generated) < ranking.most_doubt and model.borrowed(generated) <= ranking.most_borrowed:
        return generated
    return chosen([[generated, (generated + straight) / 2, straight]], model.doubt, model.borrowed, ranking)


def _strengthened(recipe: Recipe) -> Style:
    if recipe.like and (source := recipe.source):
        weights = dict(recipe.prompt.weights)
        for labels, strength in zip(recipe.words.values(), recipe.strengths, strict=False) if recipe.strengths else ():
            weights |= {label: weights[label] * strength for label in labels}
        # Whoever says what to change gets just that from the first seed.
        seed = recipe.seed if recipe.seed or not recipe.prompt.text else None
        finishes = tuple(dict.fromkeys([*recipe.like.finishes, *{SMALL_CAPS}.intersection(finishes_in(weights))]))
        return replace(recipe.like, finishes=finishes, treatment=treated(source, recipe.like.treatment, weights, seed))
    code = _choice(recipe).code
    weights = dict.fromkeys(recipe.like.finishes if recipe.like else (), 1.0) | recipe.prompt.weights
    words = list(recipe.words.values()) if recipe.strengths else []
    for labels, strength in zip(words, recipe.strengths, strict=True):
        if strength != 1:
            own = labels.difference(*(other for other in words if other is not labels)) or labels
            code = code + (strength - 1) * (OVERDRIVE if strength > 1 else 1) * _pull(recipe, own)
            weights |= {label: weights[label] * strength for label in own}
    if recipe.model.draws_bitmaps:  # it has learned the finishes like any other label
        return Style(code, (), recipe.derived)
    return Style(code, finishes_in(weights) + (JOINED,) * _is_joined(recipe), recipe.derived)


def _is_joined(recipe: Recipe) -> bool:
    """Never at a fixed pitch, nor in a script that the model was taught, which is wanted for its own letters."""
    prompt, description = recipe.prompt, recipe.model.description
    taught = any(prompt.weights.get(label, 0) > 0 for label in description.training.get("taught", ()))
    if taught or {*prompt.classes} - {"script"} or not {*LETTERS} <= {*description.characters}:
        return False
    if recipe.like and JOINED in recipe.like.finishes:
        return prompt.weights.get("script", 0) >= 0
    if not prompt.classes or prompt.joins is Joins.AS_DRAWN:
        return False
    slant = recipe.model.field_decoder.first_draft(_choice(recipe).code, "n").slant
    return prompt.joins is Joins.ALWAYS or slant < CURSIVE_SLANT


def _pull(recipe: Recipe, labels: set[str]) -> Floats:
    """How far those labels move the chosen design: its code, less that of the same noise without them."""
    chosen, rest, model = _choice(recipe), recipe.prompt.without(labels), recipe.model
    if not chosen.draw:
        return chosen.code - _choice(replace(recipe, prompt=rest, strengths=())).code
    without = model.condition(model.asking(rest.weights, rest.classes))
    return chosen.code - model.code(replace(chosen.draw, condition=without))


def _choice(recipe: Recipe) -> _Choice:
    if recipe.like and recipe.source:
        return _Choice(recipe.like.code)
    prompt, like = recipe.prompt, tuple(recipe.like.code.tolist()) if recipe.like else ()
    labels = tuple(prompt.weights.items())
    choice = _kept_choice(recipe.model, labels, prompt.classes, recipe.seed, like)
    if not choice.draw or recipe.model.draws_bitmaps:
        return choice
    return _text_face(recipe, choice) if prompt.scripts else _in_hand(recipe, choice) if prompt.hand else choice


def _in_hand(recipe: Recipe, choice: _Choice) -> _Choice:
    """The best candidate that the broad pen writes in the hand that was named, if there is one."""
    model, prompt = recipe.model, recipe.prompt
    asked = model.asking(prompt.weights, prompt.classes)
    seeds = [recipe.seed, *np.random.default_rng(recipe.seed).integers(MAX_SEED, size=FURTHER_SEEDS).tolist()]
    count = model.description.ranking.candidates
    for draw in (draw for seed in seeds for draw in model.draws(asked, seed, count, prompt.classes)):
        code = model.code(draw)
        if {*prompt.hand} <= {*astuple(ductus_of(code))} and isinstance(model.decoder_for(code), BlackletterDecoder):
            return _Choice(code, draw)
    return choice


def _text_face(recipe: Recipe, choice: _Choice) -> _Choice:
    """Only a text face has Greek and Cyrillic. If the seed's choice is none, its best that is one and no copy."""
    model, prompt = recipe.model, recipe.prompt
    if isinstance(model.decoder_for(choice.code), VariableDecoder):
        return choice
    count = model.description.ranking.candidates
    asked = model.asking(prompt.weights, prompt.classes)
    tries = (
        {label: one if label in prompt.classes else share * one for label, one in asked.items()} for share in TAMING
    )
    draws = (draw for labels in tries for draw in model.draws(labels, recipe.seed, count, prompt.classes))
    choices = (_Choice(model.code(draw), draw) for draw in draws)
    faces = (one for one in choices if isinstance(model.decoder_for(one.code), VariableDecoder))
    if (best := next(faces, None)) is None:
        return choice
    shortlists = ([one] for one in chain([best], islice(faces, count)))
    ranking = model.description.ranking
    return chosen(shortlists, lambda one: model.doubt(one.code), lambda one: model.borrowed(one.code), ranking)


@lru_cache(KEPT_CHOICES)
def _kept_choice(
    model: Model, labels: tuple[tuple[str, float], ...], classes: tuple[str, ...], seed: int, like: tuple[float, ...]
) -> _Choice:
    if like:
        return _Choice(near(model, np.array(like, np.float32), dict(labels), seed, classes))
    chosen = model.choose(dict(labels), seed, classes)
    return _Choice(model.code(chosen), chosen)
