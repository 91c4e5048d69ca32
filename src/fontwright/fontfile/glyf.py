"""Glyphs as records of the TrueType `glyf` table.

They are packed here, a font at a time, because fontTools' point-by-point compiler takes a quarter of a font's time.
"""

import struct
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from fontTools.cu2qu import curve_to_quadratic

from fontwright.glyphs.outline import Glyph

QUADRATIC_ERROR = 1.0  # units
ON_CURVE = 0x01
WORD_OFFSETS, ROUND_TO_GRID, MORE_COMPONENTS, OVERLAPPING = 0x0003, 0x0004, 0x0020, 0x0400


@dataclass(frozen=True)
class Record:
    data: bytes
    box: tuple[int, int, int, int]
    points: int  # this and the next: with those of its components
    contours: int


def pack_glyphs(glyphs: Mapping[str, Glyph]) -> dict[str, Record]:
    records = {name: _simple(glyph) for name, glyph in glyphs.items() if not glyph.components}
    ids = {name: number for number, name in enumerate(glyphs)}
    return {name: records.get(name) or _composite(glyph, records, ids) for name, glyph in glyphs.items()}


def _simple(glyph: Glyph) -> Record:
    if not glyph.contours:
        return Record(b"", (0, 0, 0, 0), 0, 0)
    points: list[tuple[float, float]] = []
    flags, ends = bytearray(), []
    for contour in glyph.contours:
        rows = np.ascontiguousarray(contour.points).view(np.float64).tolist()
        end = rows[0][0], rows[0][1]
        # Backwards, because TrueType has ink on the right.
        for (x, y, x1, y1, x2, y2), straight in zip(rows[::-1], contour.straight.tolist()[::-1], strict=True):
            run = [end] if straight else curve_to_quadratic((end, (x2, y2), (x1, y1), (x, y)), QUADRATIC_ERROR)[:-1]
            points += run
            flags += bytes([ON_CURVE]).ljust(len(run), b"\0")
            end = x, y
        ends.append(len(points) - 1)
    xs, ys = coordinates = np.rint(np.array([(0, 0), *points]).T).astype(np.int16)
    box = int(xs[1:].min()), int(ys[1:].min()), int(xs[1:].max()), int(ys[1:].max())
    header = struct.pack(f">5h{len(ends) + 1}H", len(ends), *box, *ends, 0)  # the 0: no instructions
    steps = (coordinates[:, 1:] - coordinates[:, :-1]).astype(">i2")
    return Record(header + flags + steps.tobytes(), box, len(points), len(ends))


def _composite(glyph: Glyph, records: Mapping[str, Record], ids: Mapping[str, int]) -> Record:
    data, boxes = b"", []
    for number, (name, offset) in enumerate(glyph.components, 1):
        x, y = int(offset.real), int(offset.imag)
        flags = (
            WORD_OFFSETS
            | ROUND_TO_GRID
            | MORE_COMPONENTS * (number < len(glyph.components))
            | OVERLAPPING * (number == 1)
        )
        data += struct.pack(">2H2h", flags, ids[name], x, y)
        boxes.append([edge + shift for edge, shift in zip(records[name].box, (x, y, x, y), strict=True)])
    left, bottom, right, top = zip(*boxes, strict=True)
    box, parts = (min(left), min(bottom), max(right), max(top)), [records[name] for name, _ in glyph.components]
    return Record(
        struct.pack(">5h", -1, *box) + data, box, sum(p.points for p in parts), sum(p.contours for p in parts)
    )
