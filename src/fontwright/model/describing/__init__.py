"""A real font's impressions, and the style code that comes nearest to it."""

from os import PathLike
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import Floats, GlyphSet
from fontwright.model.codes.pinning import PINNED, pinned
from fontwright.model.describing import describer
from fontwright.model.describing.features import Features, features_of
from fontwright.model.model import Model, ModelPath, load_model
from fontwright.sources.faces import Instance, Member, letters_of, open_face


def describe(
    path: str | PathLike[str], *, member: Member = None, instance: Instance = None, model: ModelPath = None
) -> dict[str, float]:
    """The probability of each label for a font file, the likeliest first."""
    loaded = load_model(model)
    check_describes(loaded)
    return describe_glyphs(open_face(Path(path), member, instance).letters, loaded)


def describe_font(sfnt: bytes, model: Model) -> dict[str, float]:
    return describe_glyphs(letters_of(sfnt), model)


def describe_glyphs(glyphs: GlyphSet, model: Model) -> dict[str, float]:
    """The probability of each of the model's labels, the likeliest first. The glyphs must include A–Z."""
    check_describes(model)
    return _described(features_of(glyphs), model)


def style_of_glyphs(glyphs: GlyphSet, model: Model) -> Floats:
    return impressions_and_style(glyphs, model)[1]


def impressions_and_style(glyphs: GlyphSet, model: Model) -> tuple[dict[str, float], Floats]:
    """What `describe_glyphs` gives, and a style code to start from."""
    check_describes(model)
    features = features_of(glyphs)
    impressions = _described(features, model)
    pins = {label: chance > 0.5 for label, chance in impressions.items() if label in PINNED}
    return impressions, pinned(model.weights, describer.code(model.weights, features), pins)


def check_describes(model: Model) -> None:
    model.check_codes("describe fonts or start from one")
    if describer.CENTRES not in model.weights:
        raise FontwrightError(
            "This model is from an earlier release, and cannot describe fonts or start from one. "
            "Use the shipped model, or train this one again."
        )
    describer.check(model.weights)


def _described(features: Features, model: Model) -> dict[str, float]:
    probabilities = describer.probabilities(model.weights, features).tolist()
    return dict(sorted(zip(model.description.labels, probabilities, strict=True), key=lambda pair: -pair[1]))
