"""Finding the serifs, terminals and other small parts that a glyph has in common with a model letter."""

from typing import NamedTuple

import numpy as np

from fontwright.glyphs.outline import Points
from fontwright.model.outlines.school import Segments

MODELS = ("nhpdzvc", "HEVC")  # for the lower case and for capitals; each may itself follow those before it
LONGEST_PART = 125.0  # units
CONTEXT = 60.0  # units of a longer neighbour that count
SLACK = (9.0, 0.14)  # units by which each segment may differ, and more for each unit of its length
MIRRORS = ((1, False), (-1, False), (1, True), (-1, True))  # as it is, turned, and mirrored on either axis


class Part(NamedTuple):
    row: int  # of the model's segment
    sign: int
    mirrored: bool  # and so run through backwards

    def turned(self, vectors: Points) -> Points:
        return self.sign * (vectors.conj() if self.mirrored else vectors)


def shared_parts(segments: Segments, masters: Points) -> dict[int, Part]:
    """For each segment that runs, with both its neighbours, as a model's does in every master. `masters` are nodes."""
    chords, before, after = masters[:, segments.following] - masters, segments.preceding, segments.following
    lengths = np.abs(chords).mean(0)
    clipped = chords * np.minimum(1, CONTEXT / (np.abs(chords) + 1e-9))
    runs = np.stack([clipped[:, before], chords, clipped[:, after]], axis=-1).swapaxes(0, 1)
    marks = np.column_stack([segments.straight, segments.smooth, segments.smooth[after]])
    # The end of a stroke, or the sole of its foot, sets how thick it is, and that is the glyph's own affair.
    left_turns = (chords * chords[:, before].conj()).imag.mean(0) > -1
    spans = (
        segments.straight
        & left_turns
        & left_turns[after]
        & (lengths > 1.5 * np.minimum(lengths[before], lengths[after]))
    )
    small = (lengths < LONGEST_PART) & ~spans & (np.minimum(lengths[before], lengths[after]) < LONGEST_PART)

    parts: dict[int, Part] = {}
    for models, in_case in zip(MODELS, (str.islower, str.isupper), strict=True):
        ranks = np.array([models.index(key) if key in set(models) else len(models) for key in segments.keys])[
            segments.glyph
        ]
        theirs = np.flatnonzero(small & (ranks < len(models)))
        theirs = theirs[np.argsort(ranks[theirs], kind="stable")]
        ours = np.flatnonzero(small & np.array([in_case(key[0]) for key in segments.keys])[segments.glyph])
        best = np.ones(len(ours))
        for sign, mirrored in MIRRORS if len(theirs) else ():
            turned = Part(0, sign, mirrored).turned(runs[theirs][..., :: -1 if mirrored else 1])
            alike = (marks[ours, None] == marks[theirs][:, [0, 2, 1] if mirrored else [0, 1, 2]]).all(2)
            alike &= np.abs(runs[ours, None, 0, 1] - turned[:, 0, 1]) < SLACK[0] + SLACK[1] * LONGEST_PART
            one, other = np.nonzero(alike & (ranks[theirs] < ranks[ours, None]))
            slack = SLACK[0] + SLACK[1] * np.abs(turned[other])
            gaps = (np.abs(runs[ours[one]] - turned[other]) / slack).max((1, 2), initial=0)
            gaps = np.where(
                gaps < 1, 0.5 * gaps + 0.04 * ranks[theirs[other]] + 0.15 * ((sign, mirrored) != MIRRORS[0]), 1
            )
            for pair in np.flatnonzero(gaps < 1).tolist():
                if gaps[pair] < best[one[pair]]:
                    best[one[pair]], parts[int(ours[one[pair]])] = (
                        gaps[pair],
                        Part(int(theirs[other[pair]]), sign, mirrored),
                    )
    return parts
