"""How text is set, in the terms of CSS."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from fontwright.errors import FontwrightError

# Of the standard layout, in x-heights. The reading page's style sheet has them too.
LEADING, MEASURE = 3.2, 67.2
# What a reader may give for their usual setting: the name for people, the least, the most and the unit.
LIMITS = {
    "size_px": ("size", 6.0, 160.0, " px"),
    "line_spacing": ("line spacing", 0.8, 3.0, ""),
    "line_length": ("line length", 10.0, 80.0, " em"),
    "word_spacing": ("word spacing", -0.1, 1.0, " em"),
    "letter_spacing": ("letter spacing", -0.05, 0.5, " em"),
}


@dataclass(frozen=True)
class Layout:
    """It belongs with one font, since fonts of the same size differ in x-height. An em is `size_px`."""

    size_px: float
    line_spacing: float  # em, from baseline to baseline
    line_length: float  # em, or the width of the screen if that is less
    word_spacing: float = 0.0  # em added to each space
    letter_spacing: float = 0.0  # em added to each character, the space too

    @classmethod
    def standard(cls, x_height_px: float, x_height_em: float = 0.5) -> Self:
        """The one that gives fonts of any `x_height_em` the same x-height, line spacing and column."""
        return cls(x_height_px / x_height_em, LEADING * x_height_em, MEASURE * x_height_em)

    @property
    def line_px(self) -> float:
        return self.line_length * self.size_px

    def css(self) -> dict[str, str]:
        """The properties of a paragraph. Give them to the element that holds the text, whose size an em is."""
        return {
            "font-size": f"{self.size_px:.6g}px",
            "line-height": f"{self.line_spacing:.4g}",
            "max-width": f"{self.line_length:.4g}em",
            "word-spacing": f"{round(self.word_spacing, 4):g}em",
            "letter-spacing": f"{round(self.letter_spacing, 4):g}em",
        }


def require_possible(parts: Mapping[str, float]) -> None:
    """`parts` holds some fields of a `Layout`."""
    for part, value in parts.items():
        name, least, most, unit = LIMITS[part]
        if not least <= value <= most:
            raise FontwrightError(f"The {name} must be {least:g} to {most:g}{unit}, not {value:g}.")
