"""A school: what several superfamilies with like letters have in common, and the main ways in which they differ.

It holds one set of segments for each glyph, and several tables of points for them. The first tables are masters: the
school's average at a few weights. The rest are directions, which are added to a master. Because one sum of tables makes
every glyph of a font, its serifs, terminals and dots agree.
"""

import io
import lzma
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, next_in_contour

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

REGULAR_STEM = 88.0  # units
# A school may have other shapes for these, as "g.shape2". Those of one set and number are as one designer chose them.
SHAPED_SETS, SHAPE = ("&", "Q", "agyultfre", "RPkK", "AMNWw", "GJ", "12345679"), ".shape"
STEPS_PER_UNIT = 2  # as stored
MAX_UNPACKED_BYTES = 20_000_000


@dataclass(frozen=True, eq=False)
class Segments:
    """How the rows of a table make up glyphs."""

    keys: tuple[str, ...]
    contour_counts: Indices  # for each glyph
    segment_counts: Indices  # for each contour
    straight: Flags  # for each segment
    smooth: Flags  # at its start

    @cached_property
    def contour(self) -> Indices:
        return np.repeat(np.arange(len(self.segment_counts)), self.segment_counts)

    @cached_property
    def glyph(self) -> Indices:
        return np.repeat(np.arange(len(self.keys)), self.contour_counts)[self.contour]

    @cached_property
    def firsts(self) -> Indices:
        """Each contour's first row."""
        return np.append(0, self.segment_counts.cumsum())[:-1]

    @cached_property
    def following(self) -> Indices:
        return next_in_contour(self.segment_counts)

    @cached_property
    def preceding(self) -> Indices:
        return np.argsort(self.following)

    def outer(self, nodes: Points) -> Flags:
        """For each contour: whether it bounds ink, and not a counter."""
        return np.bincount(self.contour, (nodes.conj() * nodes[self.following]).imag) > 0

    def only(self, chosen: Flags) -> tuple["Segments", Flags]:
        """The segments of the chosen glyphs, and which rows they are."""
        rows, keys = chosen[self.glyph], tuple(key for key, kept in zip(self.keys, chosen, strict=True) if kept)
        sizes = self.segment_counts[np.repeat(chosen, self.contour_counts)]
        return Segments(keys, self.contour_counts[chosen], sizes, self.straight[rows], self.smooth[rows]), rows


@dataclass(frozen=True, eq=False)
class School:
    segments: Segments
    proportions: Floats  # a row of `Proportions` for each master, from the lightest
    points: Points  # (tables, segments, 3), each as `Contour.points`
    advances: Floats  # (tables, glyphs)

    @property
    def masters(self) -> int:
        return len(self.proportions)

    @property
    def directions(self) -> int:
        return len(self.points) - self.masters

    @property
    def home(self) -> int:
        """The master that is nearest to a regular."""
        return int(np.abs(np.log(self.proportions[:, 0] / REGULAR_STEM)).argmin())

    @property
    def home_stem(self) -> float:
        return float(self.proportions[self.home, 0])

    def only(self, chosen: Flags) -> "School":
        segments, rows = self.segments.only(chosen)
        return School(segments, self.proportions, self.points[:, rows], self.advances[:, chosen])

    def other_shapes(self, characters: str) -> list[str]:
        """Their keys."""
        return [key for key in self.segments.keys if SHAPE in key and key[0] in characters]

    def shapes_by_lot(self, lots: Floats, odds: float = 1.0) -> frozenset[str]:
        """The keys of one font's other shapes, for a number from 0 to 1 for each of `SHAPED_SETS`.

        A shape in two pieces, such as a k whose arms stand clear, is drawn only when it is asked for.
        `odds` are those of the first shape against a single other; against more, they grow as the root of their number.
        """
        chosen, pieces = list[str](), self._pieces()
        for characters, lot in zip(SHAPED_SETS, lots, strict=True):
            others = [key for key in self.other_shapes(characters) if pieces[key] == 1]
            numbers = sorted({key[1:] for key in others})
            place = int(lot * (len(numbers) + odds * len(numbers) ** 0.5))
            chosen += [key for key in others if key[1:] in numbers[place : place + 1]]
        return frozenset(chosen)

    def _pieces(self) -> dict[str, int]:
        segments, outer = self.segments, self.segments.outer(self.points[self.home, :, 0])
        counts = np.bincount(segments.glyph[segments.firsts[outer]], minlength=len(segments.keys))
        return dict(zip(segments.keys, counts.tolist(), strict=True))

    def with_shapes(self, chosen: Collection[str]) -> "School":
        """With one shape for each glyph: the first, unless the key of another is chosen."""
        keys = self.segments.keys
        replaced = {key[0] for key in chosen if key in keys}
        kept = self.only(np.array([key in chosen if SHAPE in key else key not in replaced for key in keys]))
        plain = tuple(key.partition(SHAPE)[0] for key in kept.segments.keys)
        return replace(kept, segments=replace(kept.segments, keys=plain))


def packed(school: School) -> NDArray[np.uint8]:
    """Each number is stored as its difference from a neighbour, which is small and often zero, and then compressed."""
    segments, whole = school.segments, np.rint(np.round(STEPS_PER_UNIT * school.points, 2))
    nodes = whole[..., 0]
    handles = np.stack([whole[..., 1] - nodes, whole[..., 2] - nodes[:, segments.following]])[..., ~segments.straight]
    steps = np.hstack([np.diff(nodes, prepend=0), *handles, np.rint(STEPS_PER_UNIT * school.advances)])
    steps[1 : school.masters] = np.diff(steps[: school.masters], axis=0)
    signed = np.stack([steps.real, steps.imag]).astype(np.int16)
    folded = ((signed << 1) ^ (signed >> 15)).astype("<u2")
    file = io.BytesIO()
    for array in (
        np.frombuffer("\n".join(segments.keys).encode(), np.uint8),
        segments.contour_counts.astype("<u2"),
        segments.segment_counts.astype("<u2"),
        np.stack([segments.straight, segments.smooth]),
        school.proportions.astype("<f4"),
        np.stack([folded & 255, folded >> 8]).astype(np.uint8),
    ):
        np.save(file, array)
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 20, "pb": 0}]
    return np.frombuffer(lzma.compress(file.getvalue(), filters=filters), np.uint8)


def unpacked(data: NDArray[np.uint8]) -> School:
    """Raises ValueError if the data is damaged."""
    try:
        file = io.BytesIO(lzma.LZMADecompressor().decompress(data.tobytes(), MAX_UNPACKED_BYTES))
        keys, contour_counts, segment_counts, (straight, smooth), proportions, planes = (
            np.load(file) for _ in range(6)
        )
        counts = contour_counts.astype(np.intp), segment_counts.astype(np.intp)
        names = keys.tobytes().decode().replace(".second", f"{SHAPE}1")  # as format 3 names them
        segments = Segments(tuple(names.split("\n")), *counts, straight, smooth)
        folded = planes[0] + (planes[1].astype(np.int32) << 8)
        signed = (folded >> 1) ^ -(folded & 1)
        steps = (signed[0] + 1j * signed[1]) / STEPS_PER_UNIT
        steps[: len(proportions)] = steps[: len(proportions)].cumsum(0)
        curved = np.count_nonzero(~straight)
        moves, leaving, arriving, advances = np.split(steps, np.cumsum([len(straight), curved, curved]), axis=1)
        nodes = moves.cumsum(1)
        points = np.stack([nodes, nodes, nodes[:, segments.following]], axis=-1)
        points[:, ~straight, 1] += leaving
        points[:, ~straight, 2] += arriving
        if advances.shape[1] != len(segments.keys) or len(segments.glyph) != len(straight):
            raise ValueError("its parts disagree")
    except (lzma.LZMAError, EOFError, IndexError, TypeError) as error:
        raise ValueError(str(error)) from error
    return School(segments, proportions.astype(np.float64), points, advances.real)
