"""The GPOS table: one `kern` feature with one class-based pair lookup.

It is packed here because fontTools makes an object of each of the 9,000 class pairs, which takes longer than all
the rest of a font.
"""

import struct
from collections.abc import Mapping

import numpy as np

from fontwright.fontfile.kerning import Kerning

PAIR_ADJUSTMENT = 2
X_ADVANCE = 0x0004


def pack_gpos(kerning: Kerning, glyph_ids: Mapping[str, int]) -> bytes:
    """`glyph_ids` maps characters to glyph indices."""
    script = _words(4, 0, 0, 0xFFFF, 1, 0)  # a default language system with feature 0
    scripts = struct.pack(">H4sH4sH", 2, b"DFLT", 14, b"latn", 14) + script
    features = struct.pack(">H4sH", 1, b"kern", 8) + _words(0, 1, 0)
    lookups = _words(1, 4, PAIR_ADJUSTMENT, 0, 1, 8) + _pair_subtable(kerning, glyph_ids)
    return _words(1, 0, 10, 10 + len(scripts), 10 + len(scripts) + len(features)) + scripts + features + lookups


def _pair_subtable(kerning: Kerning, glyph_ids: Mapping[str, int]) -> bytes:
    values = np.pad(kerning.values, ((1, 0), (1, 0))).astype(">i2")  # class 0 is every other glyph
    covered = sorted(glyph_ids[character] for members in kerning.firsts for character in members)
    parts = [_words(1, len(covered), *covered), *(_classes(c, glyph_ids) for c in (kerning.firsts, kerning.seconds))]
    coverage = 16 + values.nbytes
    firsts = coverage + len(parts[0])
    header = _words(2, coverage, X_ADVANCE, 0, firsts, firsts + len(parts[1]), *values.shape)
    return header + values.tobytes() + b"".join(parts)


def _classes(classes: list[list[str]], glyph_ids: Mapping[str, int]) -> bytes:
    numbers = {glyph_ids[character]: number for number, members in enumerate(classes, 1) for character in members}
    span = range(min(numbers), max(numbers) + 1)
    return _words(1, span.start, len(span), *(numbers.get(glyph, 0) for glyph in span))


def _words(*values: int) -> bytes:
    return struct.pack(f">{len(values)}H", *values)
