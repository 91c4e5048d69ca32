"""Drawing the components that the factorisation found.

A raw component is an extrapolation beyond every font. So each is drawn as the mean of the fonts that lean on it most,
stroke on stroke, and every blend of components lies between real letters. `pull` is (components, fonts): how much
each font counts in each component. It is positive, and its rows sum to 1.
"""

import itertools
from collections.abc import Sequence

import numpy as np

from fontwright.glyphs.glyphset import BOTTOM, RIGHT_BEARING, TOP, Floats, GlyphSet, cell_size
from fontwright.spaces.learned.align import align, to_frame
from fontwright.spaces.learned.frame import topology

MAX_HEIGHT_GAP = 110  # font units between tops or bottoms: parts old-style from lining figures, and the two kinds of J
MISS_DISTANCE = 6  # font units
MAX_MISMATCH = 0.08  # a one-storey a misses a two-storey a by 0.13; most glyphs miss their like by 0.02 or less
MAX_F_OVERHANG = 25  # font units: the fonts have no ligatures, so f must clear i and l
BLEND_STEPS = 4  # from one component to another, when blends are checked


def draw_character(character: str, fonts: Sequence[GlyphSet], pull: Floats) -> tuple[Floats, Floats, Floats]:
    """The field, the warp and the metrics of the character in each component.

    Only glyphs of one construction are mixed: no letter lies between a one-storey and a two-storey g.
    """
    having = [index for index, font in enumerate(fonts) if character in font.characters]
    metrics = np.array([fonts[index].metrics[fonts[index].characters.index(character)] for index in having])
    framed = np.array(
        [to_frame(fonts[index].field(character), own) for index, own in zip(having, metrics, strict=True)]
    )
    group = _commonest_construction(framed, metrics, pull[:, having])
    form = topology(framed[group[0]])
    while True:
        members = [having[index] for index in group]
        mix = pull[:, members] / pull[:, members].sum(axis=1, keepdims=True)
        fields, warps = align(framed[group], mix.mean(axis=0))
        components = np.tensordot(mix, fields, 1)
        mismatch = _mismatch(fields, components[mix.argmax(axis=0)])
        whole = all(topology(np.tensordot(blend, components, 1)) == form for blend in blends(len(pull)))
        if len(group) == 1 or (whole and mismatch.max() <= MAX_MISMATCH):
            break
        dropped = np.clip((mismatch > MAX_MISMATCH).sum(), 1, max(1, len(group) // 4))
        group = [group[index] for index in sorted(np.argsort(mismatch)[:-dropped])]

    blended = mix @ metrics[group]
    if character.islower():
        # Fewer fonts may have drawn this letter than drew p, x and h, and it must stand on their lines all the same.
        lines = np.array([(f.metric("p", BOTTOM), 0, f.metric("x", TOP), f.metric("h", TOP)) for f in fonts])
        for row, own, common in zip(blended, mix @ lines[members], pull @ lines, strict=True):
            row[[BOTTOM, TOP]] += np.interp(row[[BOTTOM, TOP]], own, common - own)
    if character == "f":
        blended[:, RIGHT_BEARING] = np.maximum(blended[:, RIGHT_BEARING], -MAX_F_OVERHANG)
    return components, np.tensordot(mix, warps * cell_size(metrics[group])[:, :, None, None], 1), blended


def _commonest_construction(framed: Floats, metrics: Floats, pull: Floats) -> list[int]:
    """The glyphs with like pieces, counters and heights that serve all the components best."""
    forms = np.array([topology(field) for field in framed])
    heights = metrics[:, [BOTTOM, TOP]]
    alike = (forms[:, None] == forms).all(axis=2) & (np.abs(heights[:, None] - heights) <= MAX_HEIGHT_GAP).all(axis=2)
    support = np.sqrt(pull @ alike).sum(axis=0)
    return [int(index) for index in np.flatnonzero(alike[support.argmax()])]


def _mismatch(fields: Floats, means: Floats) -> Floats:
    """For each glyph, the ink that it or its mean has well outside the other, as a share of its own ink."""
    missed = ((fields > 0) & (means < -MISS_DISTANCE)) | ((means > 0) & (fields < -MISS_DISTANCE))
    share: Floats = missed.sum(axis=(1, 2)) / (fields > 0).sum(axis=(1, 2)).clip(1)
    return share


def blends(rank: int) -> Floats:
    """The sets of shares at which blends are checked."""
    picks = itertools.combinations_with_replacement(range(rank), BLEND_STEPS)
    return np.array([np.bincount(pick, minlength=rank) / BLEND_STEPS for pick in picks], np.float32)
