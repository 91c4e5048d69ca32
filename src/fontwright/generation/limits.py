"""What a design cannot follow of an anatomy, in words for its user."""

import math
from dataclasses import replace

from fontwright.generation.deriving.bearing import bearable
from fontwright.generation.deriving.drawing import asked_stem
from fontwright.generation.fonts import anatomy_of, draw
from fontwright.generation.recipe import Recipe
from fontwright.generation.styling import style_of
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import Pen
from fontwright.glyphs.outline import Outlines
from fontwright.glyphs.reshaping import Reshaping
from fontwright.model.anatomy import Anatomy
from fontwright.model.controls import AMOUNTS, CHOICES, LENGTHS
from fontwright.model.refining.corners import can_round
from fontwright.model.refining.gauging import Gauge, can_gauge, gauge_of
from fontwright.model.refining.grafting import storeys_of
from fontwright.model.refining.matching import wanted_gauge
from fontwright.model.refining.serifs import has_serifs

ON_ITS_GRID = "A pixel font keeps to its grid. Only its slant, spacing and bounce can change, or it can be bolder."
NOTICED = 0.75  # of the change that was asked for; a design that gives less is said to fall short
ADVICE = {"serifs": " More spacing makes room for longer ones.", "spacing": " Shorter serifs make room."}


def idle_controls(recipe: Recipe) -> dict[str, str]:
    """The controls that can do nothing to this design, each with the reason."""
    return _idle(draw(recipe.plain, ALPHANUMERIC), recipe)


def shortfalls(recipe: Recipe, variable: bool = False) -> list[str]:
    """A sentence for each control that the recipe or its words set, and that has little or no effect."""
    anatomy, sentences = recipe.whole_anatomy, _of_its_source(recipe)
    if not anatomy.settings or recipe.model.draws_bitmaps:
        return sentences
    anatomy = replace(anatomy, serifs=anatomy_of(recipe).serifs)
    idle = _idle(plain := draw(recipe.plain, ALPHANUMERIC), recipe)
    if variable:
        idle["weight"] = "a variable font has every weight"
    for key in "ag":
        storeys = getattr(anatomy, key)
        if storeys and key not in idle and storeys_of(key, draw(recipe, key).glyphs[key]) != storeys:
            redrawn = key in dict(anatomy.redrawn)
            idle[key] = f"the redrawn {key} comes first" if redrawn else f"no {storeys} {key} suits this design"
    # A font of the user's gets wider to make room for its weight, and pixels are their decoder's business.
    unlimited = ["weight", "width"] if plain.pen is Pen.PIXEL else ["weight"] if recipe.source else []
    for name in anatomy.settings:
        label = (AMOUNTS.get(name) or CHOICES[name]).label
        if name in idle:
            sentences.append(f"{label} cannot change: {idle[name]}.")
        elif name in unlimited:
            continue
        elif name in LENGTHS and (change := _too_little(gauge_of(plain), anatomy, name)) is not None:
            advice = ADVICE.get(name, "") if has_serifs(plain) else ""
            sentences.append(f"{label} can change by only {change:.0%}: this design has no more room.{advice}")
    return sentences


def _of_its_source(recipe: Recipe) -> list[str]:
    """What a user's font cannot follow of all that is asked of it, by moods too."""
    if not (recipe.derived and (source := (style := style_of(recipe)).source)):
        return []
    asked = asked_stem(source, style.treatment, recipe.whole_anatomy)
    if source.outlines.pen is Pen.PIXEL:
        return [ON_ITS_GRID] * (asked < 1 or style.treatment.reshaping._replace(stem=1) != Reshaping())
    borne = bearable(source, asked)
    sentence = f"The strokes stop at {borne:.0%} of the font's own: further, its letters would lose their shapes."
    return [sentence] * (borne != asked)


def _idle(plain: Outlines, recipe: Recipe) -> dict[str, str]:
    if not can_gauge(plain.glyphs):
        return dict.fromkeys((*AMOUNTS, *CHOICES), "this font has no lower case to measure")
    gauge = gauge_of(plain)
    reasons = (
        (not has_serifs(plain), ["serifs"], "this design has no serifs"),
        (not can_round(plain), ["roundness"], "this design has no sharp corners"),
        (gauge.joined and not gauge.pitch, ["spacing"], "the letters join, and would come apart"),
        (plain.pen is Pen.FREE, ["waist"], "the letters are written by hand"),
        (gauge.small_caps, ["ascenders", "descenders", "a", "g"], "the lower case is drawn as capitals"),
        (
            gauge.pixel,
            ["x_height", "contrast", "roundness", "serifs", "ascenders", "descenders", "waist"]
            + ["width"] * bool(recipe.source),
            "the letters must keep to their pixels",
        ),
    )
    return {name: reason for holds, names, reason in reasons if holds for name in names}


def _too_little(own: Gauge, anatomy: Anatomy, name: str) -> float | None:
    """The share by which the control changes its measure, if that is much less than was asked."""
    with_it, without = (wanted_gauge(own, one).named(name) for one in (anatomy, anatomy.without(name)))
    factor = with_it / without if without else 1.0
    return abs(factor - 1) if math.log(factor) / math.log(anatomy.factor(name)) < NOTICED else None
