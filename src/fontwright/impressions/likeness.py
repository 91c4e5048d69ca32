"""Style codes near a given one: varied by the seed, and moved by words."""

from collections.abc import Mapping

from fontwright.glyphs.glyphset import Floats
from fontwright.impressions.model import Model

VARIATION = 0.25
MOVE = 0.4


def near(model: Model, like: Floats, labels: Mapping[str, float], seed: int) -> Floats:
    own = {label: 1.0 for label, probability in model.impressions(like).items() if probability > 0.5}
    target = model.code(model.draws(own | dict(labels), seed)[0])
    return like + (MOVE if labels else VARIATION) * (target - like)
