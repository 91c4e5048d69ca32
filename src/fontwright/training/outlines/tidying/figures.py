"""Leaving out old-style figures that are worse than those which the back end builds from a font's lining ones."""

import numpy as np

from fontwright.glyphs.outlined import OLD_STYLE
from fontwright.model.outlines.choosing import CHARACTER
from fontwright.model.outlines.school import School


def without_poor_figures(school: School, own: bool) -> School:
    """They stay only if a member has them, all ten were matched, and no mix makes one wider than its advance."""
    old_style = np.array([key.endswith(OLD_STYLE) for key in school.segments.keys])
    if own and old_style.sum() == 10:
        figures = school.only(old_style)
        home, directions = np.eye(len(school.points))[school.home], np.eye(len(school.points))[school.masters :]
        mixes = home + CHARACTER * np.vstack([directions, -directions])
        xs = mixes @ figures.points[..., 0].real
        inks = np.column_stack([np.ptp(xs[:, figures.segments.glyph == glyph], axis=1) for glyph in range(10)])
        if (inks < mixes @ figures.advances).all():
            return school
    return school.only(~old_style)
