"""The text faces of a corpus. A series is one family's weights, either upright or italic."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import CAP_HEIGHT, Floats
from fontwright.glyphs.proportions import MEASURED_LETTERS, Proportions, proportions_of
from fontwright.model.outlines.choosing import WIDTH_PER_STEM
from fontwright.model.outlines.school import REGULAR_STEM
from fontwright.training.corpus.curves import Curves
from fontwright.training.corpus.packed import Corpus, superfamily
from fontwright.training.outlines.matching.rings import CORNER, rings_of

TEXT_CLASSES = frozenset({"sans", "serif", "slab", "monospace"})
DISPLAY_LABELS = frozenset(
    {"script", "handwritten", "brush", "blackletter", "halloween", "blobby", "distressed", "inline", "shaded"}
    | {"stencil", "pixel", "small-caps", "tuscan"}
)
# How much it matters that a school has each of these just when the font should.
CHARACTER_LABELS = (
    dict.fromkeys(("rounded", "slab", "didone"), 3.0)
    | dict.fromkeys(("clarendon", "superellipse", "techno", "futuristic", "glyphic", "fat-face", "high-contrast"), 2.0)
    | dict.fromkeys(("geometric", "humanist", "grotesque", "neo-grotesque", "old-style", "venetian"), 1.0)
    | dict.fromkeys(("transitional", "scotch", "modern-serif", "playful", "cute", "art-deco", "woodtype"), 1.0)
)
MAX_MEAN_CUBICS = 90  # of a letter; more is a texture
MIN_QUALITY = 45.0
STEM_RANGE = (12.0, 290.0)  # units
MIN_EXTENDER = 50.0  # units
BASELINE = (-30.0, 10.0)  # the foot of H, which a Latin that was fitted to another script may have elsewhere
CHAMFER, SQUARE = (0.4, 1.15), (1.0, 3.0)  # radians that an outer corner turns
MOST_CHAMFERS = 16  # in four round letters; faceted faces are too few for a school, and spoil one of curves
MOST_SHARP = 5  # square corners in the H of a soft face
ROUND_RADIUS = 0.3


class Build(NamedTuple):
    """Series that differ in this are never members of one school."""

    italic: bool
    monospace: bool
    serifs: bool


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    superfamily: str
    fonts: list[int]  # from the lightest
    proportions: list[Proportions]
    middle: int  # the place in `fonts` of the one nearest to a regular
    labels: frozenset[str]  # that one's
    point: Floats  # and where the describer puts it
    quality: float
    radius: float  # of its outer corners, over its thinnest straight stroke; 0 for a serif

    @property
    def regular(self) -> Proportions:
        return self.proportions[self.middle]

    @property
    def build(self) -> Build:
        monospace = "monospace" in self.labels
        return Build("italic" in self.labels, monospace, not monospace and bool(self.labels & {"serif", "slab"}))

    @property
    def rounded(self) -> bool:
        """Its strokes have round ends, and not only softened corners."""
        return self.radius > ROUND_RADIUS

    @property
    def set_width(self) -> float:
        """What its width would be at a regular weight."""
        return self.regular.width - WIDTH_PER_STEM * (self.regular.stem - REGULAR_STEM) * (
            "monospace" not in self.labels
        )

    def nearest(self, stem: float) -> int:
        return _nearest(self.proportions, stem)


def text_series(corpus: Corpus, fonts: NDArray[np.intp], points: Floats) -> list[Series]:
    """`points` has a row for each of `fonts`."""
    grouped = defaultdict(list)
    for font, point in zip(fonts.tolist(), points, strict=True):
        labels = frozenset(np.array(corpus.label_names)[corpus.labels[font]].tolist())
        if labels & TEXT_CLASSES and not labels & DISPLAY_LABELS and (measured := _measured(corpus, font)):
            grouped[corpus.families[font], "italic" in labels].append((measured, font, labels, point))
    found = []
    for (family, italic), styles in grouped.items():
        proportions, own, own_labels, own_points = zip(*sorted(styles, key=lambda style: style[:2]), strict=True)
        middle = _nearest(list(proportions), REGULAR_STEM)
        described = own_labels[middle], own_points[middle], float(corpus.quality[own[middle]])
        radius = _radius(corpus, own[middle], proportions[middle], own_labels[middle])
        name = family + " Italic" * italic
        found.append(Series(name, superfamily(family), list(own), list(proportions), middle, *described, radius))
    return found


def _radius(corpus: Corpus, font: int, measured: Proportions, labels: frozenset[str]) -> float:
    """By how far the lower corners of H and z stay from those of their boxes. Flared ends do too, but are sharp."""
    assert corpus.curves is not None
    if ("serif" in labels and "slab" not in labels) or _corners(corpus.curves, font, "H", SQUARE) > MOST_SHARP:
        return 0.0
    inks = (corpus.curves.glyph(font, key).samples(8) for key in "Hz")
    gaps = [np.abs(ink - complex(x, ink.imag.min())).min() for ink in inks for x in (ink.real.min(), ink.real.max())]
    return float(np.median(gaps) / (np.sqrt(2) - 1) / min(measured.stem, measured.bar))


def _corners(curves: Curves, font: int, key: str, turns: tuple[float, float]) -> int:
    rings = rings_of(*curves.cubics(font, key))
    turned = np.angle(rings.leaving * rings.arriving.conj())
    return int(np.count_nonzero((rings.kinds == CORNER) & (turned > turns[0]) & (turned < turns[1])))


def _nearest(proportions: list[Proportions], stem: float) -> int:
    return int(np.argmin([abs(one.stem - stem) for one in proportions]))


def _measured(corpus: Corpus, font: int) -> Proportions | None:
    """None if the font is rough, faceted, badly drawn, off the baseline or oddly proportioned."""
    curves = corpus.curves
    if curves is None or corpus.quality[font] < MIN_QUALITY or not all(curves.has(font, key) for key in LETTERS):
        return None
    if curves.counts[font, : len(LETTERS)].mean() > MAX_MEAN_CUBICS:
        return None
    if sum(_corners(curves, font, key, CHAMFER) for key in "BDOo") > MOST_CHAMFERS:
        return None
    if not BASELINE[0] < curves.glyph(font, "H").samples(8).imag.min() < BASELINE[1]:
        return None
    found = proportions_of({key: curves.glyph(font, key) for key in MEASURED_LETTERS})
    strokes = STEM_RANGE[0] < found.stem < STEM_RANGE[1] and min(found.hairline, found.bar, found.capital_stem) > 2
    extenders = min(found.ascender - found.x_height, -found.descender) > MIN_EXTENDER
    return found if strokes and extenders and 0.5 < found.x_height / CAP_HEIGHT < 0.9 else None
