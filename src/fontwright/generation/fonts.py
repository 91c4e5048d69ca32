"""The one way from a recipe to outlines, and from there to a font, a family or the steps of a blend."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.fontfile import Font, FontInfo, build_font
from fontwright.fontfile.compose.parts import parts_of
from fontwright.fontfile.font import build_family
from fontwright.fontfile.variable import Location, VariableFont, build_variable_family
from fontwright.generation.deriving import drawing as derived
from fontwright.generation.naming import invented_name
from fontwright.generation.recipe import Recipe
from fontwright.generation.styling import style_of
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Outlines
from fontwright.glyphs.repertoire import LIGATURES
from fontwright.model.anatomy import Anatomy
from fontwright.model.controls import AMOUNTS, MOST_DRAWINGS
from fontwright.model.decoding.protocol import SteerableDecoder
from fontwright.model.refining.gauging import can_gauge, gauge_of
from fontwright.model.refining.matching import wanted_gauge
from fontwright.model.refining.serifs import has_serifs
from fontwright.model.rounding import fixed_rounding
from fontwright.model.steering.redrawing import drawing_count

MAX_BLEND_STEPS = 1000
SPACING_SLACK = 1.03


@fixed_rounding()
def draw(recipe: Recipe, characters: str | None = None) -> Outlines:
    """All the glyphs, or at least those characters."""
    if (style := style_of(recipe)).source:
        return derived.drawn(style.source, style.treatment, recipe.model, *_code_and_anatomy(recipe), characters)
    return recipe.model.draw(*_code_and_anatomy(recipe), characters)


@fixed_rounding()
def make_font(recipe: Recipe, name: str | None = None, only: str | None = None) -> Font:
    """`only` makes a small font of those characters quickly. Its kerning has other classes, so it differs a little."""
    info = info_of(recipe, name)
    if only is None:
        return build_font(draw(recipe), info)
    only += "".join(ligature for ligature, parts in LIGATURES.items() if set(parts) <= set(only))
    return build_font(draw(recipe, parts_of(only)), info, only)


@fixed_rounding()
def make_family(recipe: Recipe, name: str | None = None) -> list[Font]:
    """Regular, Bold, Italic and Bold Italic."""
    recipe.model.check_codes("make a family")
    places = (replace(recipe.anatomy, bold=bold, italic=italic) for italic in (False, True) for bold in (False, True))
    styles = (replace(recipe, anatomy=anatomy) for anatomy in places)
    return build_family([(draw(style), info_of(style, name)) for style in styles])


@fixed_rounding()
def make_variable(recipe: Recipe, name: str | None = None, with_italic: bool = False) -> list[VariableFont]:
    """The roman, and then the italic."""
    recipe.model.check_codes("make a variable font")
    styles = []
    for italic in (False, True)[: 1 + with_italic]:
        style = replace(recipe, anatomy=replace(recipe.anatomy, italic=italic))
        info, masters = info_of(style, name), _masters(style)
        styles.append(({Location(*at): outlines for at, outlines in masters.items()}, info))
    return build_variable_family(styles)


def make_fonts(recipe: Recipe, name: str | None, family: bool, variable: bool) -> Sequence[Font | VariableFont]:
    if variable:
        return make_variable(recipe, name, with_italic=family)
    return make_family(recipe, name) if family else [make_font(recipe, name)]


@fixed_rounding()
def redrawings(recipe: Recipe, character: str, most: int = MOST_DRAWINGS) -> list[Recipe]:
    """The recipe with each drawing of a character, by their numbers up to `most`. The first has the design's own."""
    recipe.model.check_codes("redraw a letter")
    if (source := style_of(recipe).source) and source.outlines.pen is Pen.PIXEL:
        return [recipe]
    code, anatomy = _code_and_anatomy(recipe)
    decoder = recipe.model.decoder_for(code, anatomy)
    count = drawing_count(decoder, code, anatomy, character, most) if isinstance(decoder, SteerableDecoder) else 0
    return [replace(recipe, anatomy=recipe.anatomy.with_drawing(character, number)) for number in range(count + 1)]


@fixed_rounding()
def anatomy_of(recipe: Recipe) -> Anatomy:
    """As it is drawn: with what the words change."""
    return _code_and_anatomy(recipe)[1]


def make_blend(first: Recipe, second: Recipe, steps: int) -> Iterator[Font]:
    if not 2 <= steps <= MAX_BLEND_STEPS:
        raise FontwrightError(f"A blend has 2 to {MAX_BLEND_STEPS} steps.")
    first.model.check_codes("blend")
    provenance = f"{steps} steps from {first.provenance} to {second.provenance}"
    name = invented_name(provenance, first.model.description.reserved_words)
    for step, share in enumerate(np.linspace(0, 1, steps).tolist(), 1):
        yield make_font(replace(first, partner=second, share=share), f"{name} {step}")


def info_of(recipe: Recipe, name: str | None = None) -> FontInfo:
    design = replace(recipe, anatomy=replace(recipe.anatomy, redrawn=()))  # another g does not make another family
    source = style_of(recipe).source if recipe.derived else None
    terms = source.terms if source else None
    theirs = " ".join([terms.family, *terms.reserved]).lower().split() if terms else []
    return FontInfo(
        invented_name(design.provenance, [*recipe.model.description.reserved_words, *theirs]) if name is None else name,
        f"Generated by Fontwright: {recipe.provenance}.",
        bold=recipe.anatomy.bold,
        italic=recipe.anatomy.italic,
        derived=recipe.derived or not recipe.model.is_shipped,
        terms=terms,
    )


def _masters(recipe: Recipe) -> dict[tuple[int, int], Outlines]:
    if (style := style_of(recipe)).source:
        return derived.masters(style.source, style.treatment, recipe.model, *_code_and_anatomy(recipe))
    return recipe.model.masters(*_code_and_anatomy(recipe))


def _code_and_anatomy(recipe: Recipe) -> tuple[Floats, Anatomy]:
    style, anatomy = style_of(recipe), recipe.whole_anatomy
    anatomy = replace(anatomy, finishes=tuple(dict.fromkeys(style.finishes + anatomy.finishes)))
    if recipe.changes.get("slant", 0) < 0:  # “less slanted” stops at upright
        own = 0.0 if anatomy.upright else draw(recipe.plain, "").slant
        anatomy = replace(anatomy, slant=max(anatomy.slant, min(-own, recipe.anatomy.slant)))
    if (steps := recipe.changes.get("spacing", 0)) < 0 and not anatomy.serifs and _serifs_nearly_touch(recipe):
        anatomy = replace(anatomy, serifs=AMOUNTS["serifs"].stepped(0, steps))
    return style.code, anatomy


def _serifs_nearly_touch(recipe: Recipe) -> bool:
    """Whether they leave no room for the spacing that is asked. Whoever says “tighter” wants it all the same."""
    plain, anatomy = draw(recipe.plain, ""), recipe.whole_anatomy
    if not (can_gauge(plain.glyphs) and has_serifs(plain)):
        return False
    own = gauge_of(plain)
    return wanted_gauge(own, anatomy).named("spacing") > SPACING_SLACK * anatomy.factor("spacing") * own.named(
        "spacing"
    )
