"""What is done to a design once its style is chosen."""

from collections.abc import Mapping
from dataclasses import dataclass

from fontwright.errors import FontwrightError
from fontwright.prompts.weighing import SCRIPT, SERIF, SLAB

RANGES = {"weight": (-1.0, 1.0), "width": (-1.0, 1.0), "slant": (-15.0, 15.0)}
# Labels that are applied by rule, because their detail is finer than a style code holds. With each, the design that
# it is applied to where the prompt names no other.
FINISHES = {"pixel": {"sans": 1.0, "superellipse": 0.7}, "stencil": {"sans": 1.0, "bold": 1.0}}
OTHER_DESIGNS = {*SERIF, *SLAB, *SCRIPT, "blackletter", "monospace", "thin"}
APPLIED_FROM = 0.5  # weight


@dataclass(frozen=True)
class Anatomy:
    """The defaults leave the design as it is. The glyphs change continuously with each amount."""

    weight: float = 0.0
    width: float = 0.0
    slant: float = 0.0  # degrees, added to the design's own
    bold: bool = False  # this and the next: the font's place in its family
    italic: bool = False
    finishes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, (least, most) in RANGES.items():
            if not least <= getattr(self, name) <= most:
                raise FontwrightError(f"The {name} must be from {least:g} to {most:g}.")


AS_DRAWN = Anatomy()


def finishes_in(labels: Mapping[str, float]) -> tuple[str, ...]:
    return tuple(finish for finish in FINISHES if labels.get(finish, 0) >= APPLIED_FROM)


def underlying(labels: Mapping[str, float]) -> dict[str, float]:
    """The labels that the generator is asked for."""
    plain = {label: weight for label, weight in labels.items() if label not in FINISHES or weight < 0}
    if not any(labels.get(label, 0) >= APPLIED_FROM for label in OTHER_DESIGNS):
        for finish in finishes_in(labels):
            plain = FINISHES[finish] | plain
    return plain
