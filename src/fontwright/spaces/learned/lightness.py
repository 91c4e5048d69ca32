"""How light each component of a learned space can be drawn before its thin strokes break.

Weight is changed by taking as much from a hairline as from a stem, so a black face cannot become a Regular.
"""

from itertools import compress

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import Floats, GlyphSet
from fontwright.spaces.learned.basis import Basis
from fontwright.spaces.learned.components import blends
from fontwright.spaces.learned.draw import Mixture, draw, stem_thickness
from fontwright.spaces.learned.frame import topology

STEP = 0.01  # x-heights of stem; this much is also kept in hand
MAX_FRAIL = 2  # letters and digits that may part in a blend of components at their own weights


def lightest_stems(basis: Basis, wanted: float) -> tuple[float, ...]:
    """For each component, the least stem from `wanted` up that leaves it whole, and its blends with the others.

    Raises if letters fall apart between two components whatever the weight.
    """
    components = [draw(basis, Mixture(tuple(shares)), ALPHANUMERIC) for shares in np.eye(basis.rank).tolist()]
    own, pieces = np.array([*map(stem_thickness, components)]), np.array([*map(_pieces, components)])
    stems = np.full(basis.rank, wanted)

    def broken(shares: Floats, margin: float) -> str:
        drawn = draw(basis, Mixture(tuple(shares.tolist()), float(shares @ stems) - margin), ALPHANUMERIC)
        return "".join(compress(ALPHANUMERIC, _pieces(drawn) > pieces[shares > 0].max(0)))

    pairs = (shares for shares in blends(basis.rank) if np.count_nonzero(shares) <= 2)
    for shares in sorted(pairs, key=np.count_nonzero):
        while (thinned := (shares > 0) & (stems < own)).any() and broken(shares, STEP):
            stems[thinned] += STEP
        if not thinned.any() and len(letters := broken(shares, 0)) > MAX_FRAIL:
            leading = (max(basis.sources, key=lambda source: source.shares[n]).name for n in np.flatnonzero(shares))
            raise FontwrightError(
                f"Letters ({letters}) fall apart in blends of {' and '.join(leading)}. Leave out the least usual fonts."
            )
    return tuple(stems.round(3).tolist())


def _pieces(glyphs: GlyphSet) -> list[int]:
    return [topology(field)[0] for field in glyphs.fields]
