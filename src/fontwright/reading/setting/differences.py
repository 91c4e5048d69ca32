"""What differs between a new setting and the usual one, as a table and in words."""

import math
from dataclasses import dataclass

from fontwright.reading.setting.paging import Measure
from fontwright.reading.setting.setting import Setting

PLAIN_TEXT = "Most of the passengers went inside for coffee, but a few stayed by the rail to watch the lighthouse. "
SEEN_RATIO = 0.03  # a smaller difference in size, line spacing or line length goes unmentioned
SEEN_EM = 0.004  # the same for added spacing


@dataclass(frozen=True)
class Row:
    part: str
    new: str
    usual: str


@dataclass(frozen=True)
class Differences:
    rows: tuple[Row, ...]
    phrases: tuple[str, ...]  # what the new setting has, such as “wider line spacing”; none if only the font differs

    @property
    def sentence(self) -> str:
        if not self.phrases:
            return "The two settings differ in the font alone, or too little in their layout to see."
        *most, last = "another font", *self.phrases
        return f"Against the usual setting, the new one has {', '.join(most)} and {last}."


def differences(new: Setting, usual: Setting, room_px: float | None = None) -> Differences:
    """`room_px` is the width of the screen, which cuts longer lines short."""
    pair = new, usual
    characters = [characters_a_line(setting, room_px) for setting in pair]
    leading = [setting.layout.line_spacing * setting.layout.size_px / setting.x_height_px for setting in pair]
    rows = (
        Row("Font size", *(f"{round(setting.layout.size_px, 1):g} px" for setting in pair)),
        Row("Height of an x", *(f"{round(setting.x_height_px, 1):g} px" for setting in pair)),
        Row("Line spacing", *(f"{round(setting.layout.line_spacing, 2):g}" for setting in pair)),
        Row("Characters a line", *(f"{count:.0f}" for count in characters)),
        Row("Added word spacing", *(_em(setting.layout.word_spacing) for setting in pair)),
        Row("Added letter spacing", *(_em(setting.layout.letter_spacing) for setting in pair)),
    )
    size = new.x_height_px / usual.x_height_px - 1
    changes = (
        (size, SEEN_RATIO, f"letters {abs(size) * 100:.0f}\N{NO-BREAK SPACE}% {{}}", "larger", "smaller"),
        (leading[0] / leading[1] - 1, SEEN_RATIO, "{} line spacing", "wider", "tighter"),
        (_column(new, room_px) / _column(usual, room_px) - 1, SEEN_RATIO, "a {} column", "wider", "narrower"),
        (new.layout.word_spacing - usual.layout.word_spacing, SEEN_EM, "{} space between words", "more", "less"),
        (new.layout.letter_spacing - usual.layout.letter_spacing, SEEN_EM, "{} space between letters", "more", "less"),
    )
    seen = (
        phrase.format(up if change > 0 else down) for change, least, phrase, up, down in changes if abs(change) > least
    )
    return Differences(rows, tuple(seen))


def _column(setting: Setting, room_px: float | None) -> float:
    return min(setting.layout.line_px, room_px or math.inf)


def characters_a_line(setting: Setting, room_px: float | None) -> float:
    measure = Measure.of(setting)
    return len(PLAIN_TEXT) * measure.line_length(room_px) / measure.width(PLAIN_TEXT)


def _em(value: float) -> str:
    return f"{round(value, 3):g} em".replace("-", "\N{MINUS SIGN}") if round(value, 3) else "none"
