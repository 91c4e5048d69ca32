"""The controls of an `Anatomy`, by the names of its fields. The command, Python and the studio all offer these."""

from dataclasses import dataclass

ONE_STOREY, TWO_STOREY = "one-storey", "two-storey"
MOST_DRAWINGS = 6  # of a redrawn character, besides the design's own


@dataclass(frozen=True)
class Amount:
    """A slider. At 0 the design is as drawn, and the glyphs change continuously from there."""

    label: str
    help: str
    comparative: float  # how far a word such as “bolder” moves it
    factor: float = 1.0  # by which an amount of 1 multiplies its measure, and -1 divides it
    least: float = -1.0
    most: float = 1.0
    step: float = 0.05
    default: float = 0.0

    @property
    def noun(self) -> str:
        return self.label.lower()

    def stepped(self, amount: float, comparatives: float) -> float:
        return min(max(amount + comparatives * self.comparative, self.least), self.most)


@dataclass(frozen=True)
class Choice:
    """Besides its values it has a default, which leaves the design as drawn."""

    label: str
    help: str
    values: tuple[str | bool, ...] = (True,)

    @property
    def default(self) -> bool | None:
        return False if self.values == (True,) else None


AMOUNTS = {
    "weight": Amount("Weight", "Lighter or bolder strokes.", 0.35, 1.7),
    "width": Amount("Width", "Narrower or wider letters, with the same strokes.", 0.75, 1.25),
    "slant": Amount("Slant", "Degrees to the right, added to the design's own.", 5.0, least=-15.0, most=15.0, step=1.0),
    "x_height": Amount("X-height", "A shorter or taller lower case.", 0.6, 1.2),
    "contrast": Amount("Contrast", "Sturdier or finer thin strokes, with the same stems.", 0.35, 1.8),
    "spacing": Amount("Spacing", "Less or more white between the letters.", 0.4, 1.6),
    "roundness": Amount("Roundness", "Rounded corners. At 1, a stem ends in a half circle.", 0.5, least=0.0),
    "serifs": Amount("Serif length", "Shorter or longer serifs.", 0.45, 1.6),
    "ascenders": Amount("Ascenders", "A shorter or taller b, d, f, h, k and l.", 0.5, 1.14),
    "descenders": Amount("Descenders", "A shallower or deeper g, j, p, q and y.", 0.6, 1.35),
    "waist": Amount("Waist", "Lower or higher middle bars, in capitals such as E, H and R.", 0.4),
    "bounce": Amount("Bounce", "Letters that tilt, and hop off the line.", 0.5, least=0.0),
}
LENGTHS = tuple(name for name, amount in AMOUNTS.items() if amount.factor != 1)
CHOICES = {
    "a": Choice("Form of a", "A round a, or one with a hook above its bowl.", (ONE_STOREY, TWO_STOREY)),
    "g": Choice("Form of g", "A g with a hook, or one with a closed loop.", (ONE_STOREY, TWO_STOREY)),
    "figures": Choice("Figures", "Figures of one width, for columns.", ("tabular",)),
    "slashed_zero": Choice("Slashed zero", "A zero that cannot be taken for O."),
    "distinct_il1": Choice("Distinct I, l and 1", "Bars on the I, a tail on the l and a flag on the 1."),
    "upright": Choice("Upright", "Without the design's own slant."),
}


def option_for(name: str) -> str:
    return f"--{name.replace('_', '-')}"
