"""How far the strokes of a user's font can change while its letters keep their shapes."""

import math
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np
import pathops

from fontwright.generation.deriving.source import Source
from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.outline import Glyph
from fontwright.glyphs.reshaping import Reshaping, reshaped

# Factors on the strokes, from one that any font bears to the furthest that words and controls reach.
THINNER = (0.7, 0.6, 0.51, 0.43, 0.33, 0.25, 0.19)
THICKER = (1.7, 2.1, 2.7, 3.6, 5.5, 9.5)
MOST_UNEVEN = 1.16  # a thinned letter's share of its ink, over the usual share: beyond it, some part has stayed thick
MOST_TANGLED = 2  # letters
SPECK = 60.0  # square units


def bearable(source: Source, factor: float) -> float:
    """That factor on the strokes, or else the nearest that the letters are found to bear."""
    rungs = THINNER if factor < 1 else THICKER
    passed = sum(abs(math.log(rung)) < abs(math.log(factor)) for rung in rungs)
    for at in range(min(passed, len(rungs) - 1), 0, -1):
        if _bears(_ByDigest(source.digest, source), rungs[at]):
            return factor if at == passed else rungs[at]
    return rungs[0] if passed else factor


@dataclass(frozen=True)
class _ByDigest:
    """A worker gets a new copy of the source with each job."""

    digest: str
    source: Source = field(compare=False)


@lru_cache(16)
def _bears(known: _ByDigest, factor: float) -> bool:
    own = replace(known.source.outlines, glyphs={key: known.source.outlines.glyphs[key] for key in LETTERS})
    before, after = ([*map(_path, one.glyphs.values())] for one in (own, reshaped(own, Reshaping(factor))))
    shares = [new.area / old.area for old, new in zip(before, after, strict=True)]
    even = factor > 1 or max(shares) <= MOST_UNEVEN * float(np.median(shares))
    return even and sum(map(_is_tangled, after)) <= MOST_TANGLED


def _path(glyph: Glyph) -> pathops.Path:
    path = pathops.Path()
    for contour in glyph.contours:
        contour.draw(path.getPen())
    return path


def _is_tangled(path: pathops.Path) -> bool:
    """Its strokes have run into each other."""
    try:
        return bool(abs(pathops.simplify(path).area - path.area) > SPECK)
    except pathops.PathOpsError:
        return True
