"""A change of strokes and proportions."""

from typing import NamedTuple


class Reshaping(NamedTuple):
    """Each is a factor, and changes nothing else."""

    stem: float = 1.0  # on all strokes, as far as the counters allow; a letter grows outwards
    contrast: float = 1.0  # hairlines are divided by it
    width: float = 1.0  # between the middles of stems
    x_height: float = 1.0
    ascender: float = 1.0  # on its height from the baseline
    descender: float = 1.0

    def then(self, other: "Reshaping") -> "Reshaping":
        return Reshaping(*(ours * theirs for ours, theirs in zip(self, other, strict=True)))
