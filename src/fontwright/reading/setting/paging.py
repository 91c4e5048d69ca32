"""Parting a passage into screens, so that no setting is timed with more turns of the page than its rival."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Self

import uharfbuzz as hb

from fontwright.reading.setting.layout import Layout
from fontwright.reading.setting.setting import Setting

ORDINARY_ADVANCE = 0.5  # em a character, in a font whose x-height is half an em
SLACK = 0.99  # of a line's length: browsers round, and kern across spaces
MIN_WORDS = 6  # on a screen. With less room than that the page scrolls
STOPS = ((".", "!", "?"), (",", ";", ":"))  # the places to turn the page, the best first
CLOSERS = "\"')’”“»«"
STOP_REACH = 0.3  # of a screen's words: how far a turn may move to meet a stop


@dataclass(frozen=True)
class Room:
    """For text on the reader's screen, in CSS pixels."""

    width: float
    height: float


@dataclass(frozen=True)
class Measure:
    """How much room text takes in one setting."""

    layout: Layout
    advance: Callable[[str], float] = lambda text: ORDINARY_ADVANCE * len(text)  # em, without the layout's spacing

    @classmethod
    def of(cls, setting: Setting) -> Self:
        font = hb.Font(hb.Face(setting.sfnt))
        known: dict[str, float] = {}

        def advance(text: str) -> float:
            if text not in known:
                buffer = hb.Buffer()
                buffer.add_str(text)
                buffer.guess_segment_properties()
                hb.shape(font, buffer, {"liga": not setting.layout.letter_spacing})
                known[text] = sum(glyph.x_advance for glyph in buffer.glyph_positions) / font.face.upem
            return known[text]

        return cls(setting.layout, advance)

    def width(self, text: str) -> float:
        """In em, on one line."""
        return self.advance(text) + self.layout.letter_spacing * len(text) + self.layout.word_spacing * text.count(" ")

    def line_length(self, room_px: float | None) -> float:
        """In em."""
        return min(self.layout.line_length, (room_px or math.inf) / self.layout.size_px)

    def fits(self, words: Sequence[str], room: Room) -> bool:
        length, space = SLACK * self.line_length(room.width), self.width(" ")
        lines, used = 0, math.inf
        for width in map(self.width, words):
            used += space + width
            if used > length:
                lines, used = lines + math.ceil(width / length), width % length
        return lines * self.layout.line_spacing * self.layout.size_px <= room.height


def parted(text: str, room: Room, measures: Sequence[Measure]) -> list[str]:
    """The fewest screens, of like length, each of which fits the room in every one of the settings."""
    words = text.split(" ")
    ends = list(accumulate(len(word) + 1 for word in words))
    screens = [words]
    for count in range(1, len(words) // MIN_WORDS + 1):
        even = [_nearest(ends, turn * ends[-1] / count) + 1 for turn in range(1, count)]
        reach = int(STOP_REACH * len(words) / count)
        for turns in ([_at_stop(words, turn, reach) for turn in even], even):
            screens = [words[start:end] for start, end in pairwise([0, *turns, len(words)]) if start < end]
            if all(measure.fits(screen, room) for measure in measures for screen in screens):
                return list(map(" ".join, screens))
    return list(map(" ".join, screens))


def _nearest(values: Sequence[int], wanted: float) -> int:
    return min(range(len(values)), key=lambda index: abs(values[index] - wanted))


def _at_stop(words: Sequence[str], turn: int, reach: int) -> int:
    near = sorted(range(max(1, turn - reach), min(len(words), turn + reach + 1)), key=lambda at: abs(at - turn))
    return next((at for stops in STOPS for at in near if words[at - 1].rstrip(CLOSERS).endswith(stops)), turn)
