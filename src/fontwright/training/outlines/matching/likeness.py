"""Whether a glyph that can be cut like a template is also built like it, so that the two can be averaged."""

import numpy as np

from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Points, next_in_contour, off_axis
from fontwright.training.outlines.matching.cuts import matched
from fontwright.training.outlines.matching.rings import CORNER, Indices, Rings
from fontwright.training.outlines.matching.templates import Template

WORST_COST = 1.0
RULED, TILT = 0.02, (4.0, 0.045)  # a line this near to an axis may tilt by so many units, and more for each of its own
UNLIKE = 110.0  # units by which nodes stray, for a cost of 1
DETAIL, BEND = 16.0, 0.45  # the units of length, or radians of turn, that make a segment a detail
VANISHED, VANISHED_COST = 0.3, 0.45  # the share of either that is as good as none


def redrawn(template: Template, reference: Points, rings: Rings) -> tuple[Points, float] | None:
    """As `matched`, but a glyph that tilts one of the template's level or upright lines does not match."""
    if not (match := matched(template, reference, rings)) or match[1] > WORST_COST:
        return None
    chords = 3 * (match[0][:, 1] - match[0][:, 0]) * template.leaving.conj()
    ruled = template.straight & (off_axis(template.leaving) < RULED)
    return (
        None
        if (ruled & (np.abs(chords.imag) > TILT[0] + TILT[1] * chords.real + 20 * (chords.real < 100))).any()
        else match
    )


def unlikeness(template: Template, reference: Points, rows: Points) -> float:
    """Half of a detail, such as a flick at the foot of n, is a blemish. So each that has vanished counts."""
    following = next_in_contour(np.diff(template.bounds))
    lengths, turns = np.swapaxes([_lengths_and_turns(one, following) for one in (reference, rows)], 0, 1)
    cornered = (template.kinds == CORNER) | (template.kinds[following] == CORNER)
    vanished = cornered & (lengths[0] > DETAIL) & (lengths[1] < VANISHED * lengths[0])
    vanished |= (turns[0] > BEND) & (turns[1] < VANISHED * turns[0])
    return _strayed(reference[:, 0], rows[:, 0]) + VANISHED_COST * float(np.sqrt(vanished.sum()))


def _lengths_and_turns(rows: Points, following: Indices) -> tuple[Floats, Floats]:
    starts, ends = rows[:, 0], rows[following, 0]
    return np.abs(ends - starts), np.abs(np.angle((ends - rows[:, 2]) * (rows[:, 1] - starts).conj()))


def _strayed(reference: Points, nodes: Points) -> float:
    """By the few nodes that lie furthest from where stretching the reference puts them, as in the tail of a Q."""
    gaps = np.zeros(len(nodes))
    for ours, theirs in ((reference.real, nodes.real), (reference.imag, nodes.imag)):
        ours, theirs = ours - ours.mean(), theirs - theirs.mean()
        gaps += (theirs - ours * (ours @ theirs) / (ours @ ours + 1)) ** 2
    return float(np.sort(gaps)[-3:].mean()) / UNLIKE**2
