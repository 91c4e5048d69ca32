"""What is done to a design once its style is chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Any, Literal, TypedDict

from fontwright.errors import FontwrightError
from fontwright.model.controls import AMOUNTS, CHOICES, LENGTHS, MOST_DRAWINGS
from fontwright.prompts.weighing import SCRIPT, SERIF, SLAB

# Labels that are applied by rule, because their detail is finer than a style code holds. With each, the design that
# it is applied to where the prompt names no other.
SMALL_CAPS = "small-caps"
FINISHES = {"pixel": {"sans": 1.0, "superellipse": 0.7}, "stencil": {"sans": 1.0, "bold": 1.0}, SMALL_CAPS: {}}
JOINED = "joined"  # a finish that no label asks for: the design is written with the pointed pen, and its letters join
OTHER_DESIGNS = {*SERIF, *SLAB, *SCRIPT, "blackletter", "monospace", "thin"}
APPLIED_FROM = 0.5  # weight
ITALIC_SLANT, MORE_SLANT = 10.0, 8.0  # degrees: of a slanted roman, and added to a design that leans already

Storeys = Literal["one-storey", "two-storey"]


class Controls(TypedDict, total=False):
    """The keyword arguments that make an anatomy."""

    weight: float
    width: float
    slant: float
    x_height: float
    contrast: float
    spacing: float
    roundness: float
    serifs: float
    ascenders: float
    descenders: float
    waist: float
    bounce: float
    a: Storeys | None
    g: Storeys | None
    figures: Literal["tabular"] | None
    slashed_zero: bool
    distinct_il1: bool
    upright: bool
    redraw: Mapping[str, int]


@dataclass(frozen=True)
class Anatomy:
    """The defaults leave the design as it is. `controls` says what each amount and choice means."""

    weight: float = 0.0
    width: float = 0.0
    slant: float = 0.0
    x_height: float = 0.0
    contrast: float = 0.0
    spacing: float = 0.0
    roundness: float = 0.0
    serifs: float = 0.0
    ascenders: float = 0.0
    descenders: float = 0.0
    waist: float = 0.0
    bounce: float = 0.0
    a: Storeys | None = None
    g: Storeys | None = None
    figures: Literal["tabular"] | None = None
    slashed_zero: bool = False
    distinct_il1: bool = False
    upright: bool = False
    redrawn: tuple[tuple[str, int], ...] = ()  # each character with the number of its drawing, where 0 is its own
    bold: bool = False  # this and the next: the font's place in its family
    italic: bool = False
    finishes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, amount in AMOUNTS.items():
            if not isinstance(value := getattr(self, name), Real) or not amount.least <= float(value) <= amount.most:
                raise FontwrightError(f"The {amount.noun} must be from {amount.least:g} to {amount.most:g}.")
            object.__setattr__(self, name, float(value))  # numpy's compare to no plain bool
        for name, choice in CHOICES.items():
            if getattr(self, name) not in (choice.default, *choice.values):
                raise FontwrightError(f"For {name}, choose {' or '.join(map(str, choice.values))}.")
        for character, number in self.redrawn:
            if len(character) != 1 or not isinstance(number, Integral) or not 0 <= int(number) <= MOST_DRAWINGS:
                raise FontwrightError(f"To redraw, give one character and a number from 0 to {MOST_DRAWINGS}.")

    @classmethod
    def of(cls, controls: Controls) -> "Anatomy":
        if unknown := controls.keys() - Controls.__annotations__.keys():
            raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
        settings: dict[str, Any] = dict(controls)
        redrawn = sorted((character, number) for character, number in settings.pop("redraw", {}).items() if number)
        return cls(**settings, redrawn=tuple(redrawn))

    def factor(self, name: str) -> float:
        """By which that amount multiplies its measure."""
        return float(AMOUNTS[name].factor ** getattr(self, name))

    @property
    def settings(self) -> dict[str, Any]:
        """The controls that are not at their defaults."""
        return {name: value for name in (*AMOUNTS, *CHOICES) if (value := getattr(self, name))}

    @property
    def is_measured(self) -> bool:
        """Whether it changes any length."""
        return any(getattr(self, name) for name in LENGTHS)

    @property
    def needs_fields(self) -> bool:
        """Whether it has a finish that is cut in fields. Small capitals are made from any outlines."""
        return any(finish != SMALL_CAPS for finish in self.finishes)

    @property
    def plain(self) -> "Anatomy":
        """The same style of the family, with no control set."""
        return Anatomy(bold=self.bold, italic=self.italic, finishes=self.finishes)

    def without(self, control: str) -> "Anatomy":
        return replace(self, **{control: getattr(AS_DRAWN, control)})

    def with_drawing(self, character: str, number: int) -> "Anatomy":
        return replace(self, redrawn=Anatomy.of({"redraw": dict(self.redrawn) | {character: number}}).redrawn)

    def changed(self, steps: Mapping[str, float], forms: Mapping[str, str | bool]) -> "Anatomy":
        """With a prompt's comparatives added, as far as the ranges go, and its forms where none is set here."""
        amounts: dict[str, Any] = {
            name: AMOUNTS[name].stepped(getattr(self, name), count) for name, count in steps.items()
        }
        unset: dict[str, Any] = {name: form for name, form in forms.items() if not getattr(self, name)}
        return replace(self, **unset | amounts)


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
