"""A source, its treatment and an anatomy to outlines."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.fontfile.compose import fixed_pitch
from fontwright.fontfile.compose.edits import moved
from fontwright.fontfile.compose.rules.ligatures import FOLLOWERS
from fontwright.generation.deriving.bearing import bearable
from fontwright.generation.deriving.borrowing import fitted
from fontwright.generation.deriving.pixels import heavier
from fontwright.generation.deriving.source import Source
from fontwright.generation.deriving.treatment import Treatment
from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Glyph, Outlines
from fontwright.glyphs.repertoire import LIGATURES
from fontwright.glyphs.reshaping import Reshaping, reshaped
from fontwright.model.anatomy import ITALIC_SLANT, MORE_SLANT, SMALL_CAPS, Anatomy
from fontwright.model.controls import AMOUNTS, TWO_STOREY
from fontwright.model.model import Model
from fontwright.model.refining import refined, refined_masters
from fontwright.model.refining.bending import bounced, flared, squared, with_waist
from fontwright.model.refining.capitals import with_small_capitals
from fontwright.model.refining.gauging import gauge_of
from fontwright.model.refining.grafting import storeys_of

BOLDER = ((30.0, 85.0, 130.0, 220.0), (2.0, 1.65, 1.4, 1.2))  # a stem in units, and the factor that makes its bold
BOLDEST = ((120.0, 230.0), (1.7, 1.3))  # the same, and the most that the weight control multiplies it by
LIGHT = 0.72  # the factor on the stem of a variable font's lightest master
MASTER_WIDTHS = (85, 100, 115)  # per cent
PARTS = "01689"  # the back end judges the kind of figures by these
LEANING = 4.0  # degrees, from which a design is slanted already


def drawn(
    source: Source, treatment: Treatment, model: Model, code: Floats, anatomy: Anatomy, characters: str | None
) -> Outlines:
    """All the glyphs, or at least those characters."""
    outlines, treatment = _with_models_letters(source.outlines, model, code, anatomy), treatment.sound
    if characters is not None and all(key in outlines.glyphs or key in LIGATURES or key == " " for key in characters):
        wanted = {*LETTERS, *characters, *characters.upper(), *PARTS, *LIGATURES}
        outlines = replace(outlines, glyphs={key: one for key, one in outlines.glyphs.items() if key in wanted})
    if outlines.pen is Pen.PIXEL:
        return _finished(_on_its_grid(outlines, source.survey.stem, treatment, anatomy), treatment, anatomy)
    stem = bearable(source, asked_stem(source, treatment, anatomy))
    stem *= _bolder(source.survey.stem * stem / anatomy.factor("weight")) if anatomy.bold else 1
    outlines = _reshaped(outlines, treatment, treatment.reshaping._replace(stem=stem), anatomy)
    return _finished(refined(outlines, _whole(anatomy, treatment)), treatment, anatomy)


def masters(
    source: Source, treatment: Treatment, model: Model, code: Floats, anatomy: Anatomy
) -> dict[tuple[int, int], Outlines]:
    """By weight class and width in per cent. The design as it is stands at 400."""
    if source.outlines.pen is Pen.PIXEL:
        raise FontwrightError("A pixel font cannot be variable: the weights between would leave its grid.")
    outlines, treatment = _with_models_letters(source.outlines, model, code, anatomy), treatment.sound
    own = treatment.reshaping._replace(stem=bearable(source, treatment.reshaping.stem))
    stems = {300: LIGHT, 400: 1.0, 700: _bolder(source.survey.stem * own.stem)}
    made = {
        (weight, width): _reshaped(outlines, treatment, own.then(Reshaping(stem, width=width / 100)), anatomy)
        for width, (weight, stem) in product(MASTER_WIDTHS, stems.items())
    }
    made = refined_masters(made, (400, 100), _whole(anatomy, treatment))
    return {at: _finished(one, treatment, anatomy) for at, one in made.items()}


def asked_stem(source: Source, treatment: Treatment, anatomy: Anatomy) -> float:
    """The factor on the source's strokes, before a family's bold."""
    treated = treatment.sound.reshaping.stem
    stem = source.survey.stem * treated
    most = float(np.interp(stem * (_bolder(stem) if anatomy.bold else 1), *BOLDEST))
    return treated * min(anatomy.factor("weight"), most)


def _bolder(stem: float) -> float:
    return float(np.interp(stem, *BOLDER))


def _on_its_grid(outlines: Outlines, stem: float, treatment: Treatment, anatomy: Anatomy) -> Outlines:
    outlines = heavier(outlines, stem, treatment.reshaping.stem * anatomy.factor("weight"))
    outlines = heavier(outlines, stem, _bolder(stem)) if anatomy.bold else outlines
    return refined(outlines, replace(_whole(anatomy, treatment), width=0))


def _reshaped(outlines: Outlines, treatment: Treatment, change: Reshaping, anatomy: Anatomy) -> Outlines:
    outlines = replace(outlines, kerning=outlines.kerning.scaled(change.width * anatomy.factor("width")))
    return reshaped(outlines, change, with_waist(squared(outlines, treatment.squareness), treatment.waist))


def _whole(anatomy: Anatomy, treatment: Treatment) -> Anatomy:
    """What is left to do. The weight is not, for here a heavy letter may get wider to make room for it."""
    amounts = {
        name: float(np.clip(getattr(anatomy, name) + getattr(treatment, name), AMOUNTS[name].least, AMOUNTS[name].most))
        for name in ("spacing", "roundness", "serifs")
    }
    return replace(
        anatomy, weight=0, spacing=amounts["spacing"], roundness=amounts["roundness"], serifs=amounts["serifs"]
    )


def _finished(outlines: Outlines, treatment: Treatment, anatomy: Anatomy) -> Outlines:
    slant = 0.0 if anatomy.upright else outlines.slant + treatment.slant
    if anatomy.italic:
        slant = slant + MORE_SLANT if slant >= LEANING else ITALIC_SLANT
    if SMALL_CAPS in anatomy.finishes and not gauge_of(outlines).small_caps:
        outlines = with_small_capitals(outlines)
    outlines = bounced(flared(outlines, treatment.flare), treatment.bounce, treatment.beat)
    return replace(outlines, glyphs=_untied(outlines.glyphs), slant=slant + anatomy.slant)


def _untied(glyphs: Mapping[str, Glyph]) -> dict[str, Glyph]:
    """A ligature that the font does not have is its letters side by side, or the back end would tie them."""
    whole = dict(glyphs)
    for key, follower in FOLLOWERS.items() if fixed_pitch(glyphs) is None else ():
        if key not in whole:
            f, rest = whole["f"], whole[follower]
            whole[key] = Glyph(f.advance + rest.advance, (*f.contours, *moved(rest.contours, f.advance)))
    return whole


def _with_models_letters(own: Outlines, model: Model, code: Floats, anatomy: Anatomy) -> Outlines:
    """A redrawn letter, or a second storey, is no change of the font's own letter, so the model draws it."""
    redrawn = {key for key, number in anatomy.redrawn if number}
    if redrawn and own.pen is Pen.PIXEL:
        raise FontwrightError("A letter of your pixel font cannot be redrawn: the model's would leave its grid.")
    formed = {key for key in "ag" if (form := getattr(anatomy, key)) and form != storeys_of(key, own.glyphs[key])}
    raised = {key for key in formed if getattr(anatomy, key) == TWO_STOREY}
    own = replace(own, kerning=own.kerning.without(redrawn | formed))
    if not (redrawn or raised) or own.pen is Pen.PIXEL:
        return own
    forms = Anatomy(a=anatomy.a, g=anatomy.g, redrawn=anatomy.redrawn, finishes=anatomy.finishes)
    theirs = model.draw(code, forms, LETTERS + "".join(sorted(redrawn)))
    keys = redrawn | {key for key in raised if storeys_of(key, theirs.glyphs[key]) == TWO_STOREY}
    kept = {key: glyph for key, glyph in own.glyphs.items() if keys.isdisjoint(LIGATURES.get(key, ""))}
    return replace(own, glyphs=kept | fitted(theirs, own, keys))
