"""One font's glyphs, each made when it is first asked for, and the measures that its rules work to."""

import cmath
import math
import statistics
from collections.abc import Callable, Container, Iterable, Mapping
from functools import cached_property

import numpy as np

from fontwright.fontfile.compose.edits import Shape, fitted, moved, united
from fontwright.fontfile.compose.ink import Ink, length
from fontwright.fontfile.compose.strokes import Knot, stroke
from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import Box, Pen
from fontwright.glyphs.outline import Contour, Glyph, Outlines

PIXEL_ROWS = (4, 25)  # in the height of a capital

Rule = Callable[["Workshop", str], Glyph]


class MissingPartError(Exception):
    """A glyph cannot be made, because the font lacks something that its rule needs."""


class Rules(dict[str, Rule]):
    def making(self, keys: Iterable[str]) -> Callable[[Rule], Rule]:
        def register(rule: Rule) -> Rule:
            self.update(dict.fromkeys(keys, rule))
            return rule

        return register


def fixed_pitch(glyphs: Mapping[str, Glyph]) -> float | None:
    """The advance that all letters share, if they do. Some may have been rounded already."""
    advances = [glyphs[letter].advance for letter in LETTERS if letter in glyphs]
    return round(advances[0]) if len(advances) > 26 and max(advances) - min(advances) <= 0.5 else None


def pixel_size(glyphs: Mapping[str, Glyph]) -> float:
    """The coarsest grid that the letters' heights keep to, or zero if there is none."""
    contours = [contour for key in "HSaes" if key in glyphs for contour in glyphs[key].contours]
    if "H" not in glyphs or not glyphs["H"].contours:
        return 0
    heights, cap_height = np.concatenate([contour.starts.imag for contour in contours]), glyphs["H"].box()[3]
    for rows in range(*PIXEL_ROWS):
        if np.abs((heights * rows / cap_height + 0.5) % 1 - 0.5).max() < 0.1:
            return cap_height / rows
    return 0


def clip(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


class Workshop:
    """`make` gives the glyph for a key.

    With `compatible`, no result's structure depends on the shapes. The drawn glyphs that `finished` names are
    neither moved nor reworked.
    """

    def __init__(self, outlines: Outlines, make: Rule, compatible: bool, finished: Container[str]) -> None:
        self.finished, self.italic = finished, outlines.italic
        self.drawn, self.word_space, self.pen = outlines.glyphs, outlines.word_space, outlines.pen
        self.slant, self.compatible, self.pitch = outlines.slant, compatible, fixed_pitch(outlines.glyphs)
        self.anchors: dict[str, dict[str, complex]] = {}
        self.rises: dict[tuple[str, str], complex] = {}  # of one mark over another
        self.verdicts: dict[str, bool] = {}
        self._make = make
        self._glyphs: dict[str, Glyph | None] = {}
        self._inks: dict[str, Ink] = {}

    def get(self, key: str) -> Glyph | None:
        if key not in self._glyphs:
            self._glyphs[key] = None  # two rules may each offer to stand in for the other
            try:
                self._glyphs[key] = self._make(self, key)
            except MissingPartError:
                return None
        return self._glyphs[key]

    def __getitem__(self, key: str) -> Glyph:
        if (glyph := self.get(key)) is None:
            raise MissingPartError(key)
        return glyph

    def decided(self, question: str, answer: bool | np.bool_) -> bool:
        """The first answer given stands, so that masters which share their `verdicts` are built alike."""
        return self.verdicts.setdefault(question, bool(answer))

    def drawn_shape(self, key: str) -> Shape:
        """The contours as they came; none if the glyph is not drawn."""
        return self.drawn[key].contours if key in self.drawn else ()

    def flattened(self, glyph: Glyph) -> Shape:
        return glyph.contours or tuple(c for key, at in glyph.components for c in moved(self[key].contours, at))

    def shape(self, key: str) -> Shape:
        if not (shape := self.flattened(self[key])):
            raise MissingPartError(key)
        return shape

    def ink(self, key: str) -> Ink:
        if key not in self._inks:
            self._inks[key] = Ink.of(self.shape(key))
        return self._inks[key]

    def assembled(self, advance: float, *parts: tuple[str, complex]) -> Glyph:
        """A glyph of components, which are never themselves made of components."""
        components = ((key, at + by) for part, by in parts for key, at in self[part].components or ((part, 0j),))
        return Glyph(advance, components=tuple(components))

    def joined(self, advance: float, *contours: Contour) -> Glyph:
        return Glyph(advance, contours if self.compatible else united(contours))

    def stroke(self, *knots: Knot, level_start: bool = False) -> Contour:
        return stroke(*knots, round_ends=self.pen in (Pen.ROUNDED, Pen.FREE), level_start=level_start)

    def line(self, start: complex, end: complex, width: float, end_width: float | None = None) -> Contour:
        heading = math.degrees(cmath.phase(end - start))
        return self.stroke((start, heading, width), (end, heading, width if end_width is None else end_width))

    def resized(self, key: str, box: Box, weight: float = 1.0) -> Shape:
        """A letter or figure in another box, with `weight` times the strokes that it had."""
        ink = self.ink(key)
        across, up = (box[2] - box[0]) / ink.width, (box[3] - box[1]) / ink.height
        upright = max(self.stem * (weight - across), -0.7 * self.hairline)
        return fitted(self.shape(key), ink, box, complex(upright, max(weight - up, -0.35) * self.hairline))

    @cached_property
    def x_height(self) -> float:
        overshot = self.ink("o").top
        return clip(self.ink("x").top, overshot - 20, overshot) if self.drawn_shape("x") else overshot

    @cached_property
    def cap_height(self) -> float:
        return self.ink("H").top

    @cached_property
    def small_caps(self) -> bool:
        """The lower case is drawn as capitals."""
        return max(self.ink(letter).top for letter in "bdh") < 1.06 * self.ink("o").top

    @cached_property
    def stem(self) -> float:
        """The lower case's upright strokes."""
        return statistics.median(length(self.ink(letter).widest(0.45 * self.x_height)) for letter in "iln")

    @cached_property
    def cap_stem(self) -> float:
        return clip(length(self.ink("H").widest(0.3 * self.cap_height)), self.stem, 1.3 * self.stem)

    @cached_property
    def hairline(self) -> float:
        """The top of o."""
        o = self.ink("o")
        columns = (o.transposed.runs(o.left + share * o.width) for share in (0.38, 0.5, 0.62))
        return clip(min((length(runs[-1]) for runs in columns if runs), default=self.stem), 8, self.stem)

    @cached_property
    def thick(self) -> float:
        """The full stroke of a mark. The bolder the letters, the further their marks fall behind them."""
        return min(0.9 * self.stem, 30 + 0.4 * self.stem, 130)

    @cached_property
    def thin(self) -> float:
        return self.thick * clip(1.1 * self.hairline / self.stem, 0.33, 0.95)

    @cached_property
    def bar(self) -> float:
        """The stroke that crosses a letter."""
        return self.pixel or clip(self.hairline, 1.15 * self.thin, self.thick)

    @cached_property
    def pixel(self) -> float:
        """The side of a pixel font's pixels, and zero for any other font."""
        return pixel_size(self.drawn) if self.pen is Pen.PIXEL else 0
