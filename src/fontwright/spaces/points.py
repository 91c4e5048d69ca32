"""Points of a space as people name them."""

from collections.abc import Sequence

from fontwright.errors import FontwrightError
from fontwright.spaces.axis import plain_label
from fontwright.spaces.protocol import FontSpace, coordinates


def parse_point(space: FontSpace, words: Sequence[str]) -> list[float]:
    """Coordinates parted by spaces or commas, perhaps in brackets. No words at all mean the centre."""
    numbers = " ".join(words).strip("()[] ").replace(",", " ").split()
    try:
        return coordinates([float(number) for number in numbers] or [0.5] * len(space.axes), space.axes)
    except ValueError as error:
        raise FontwrightError(f"{' '.join(words)!r} is not a point: give numbers such as 0.25 0.5.") from error


def between(space: FontSpace, first: str, second: str, share: float) -> list[float]:
    """The point `share` of the way from one landmark to another."""
    landmarks = {plain_label(name): point for name, point in space.landmarks.items()}
    for name in (first, second):
        if plain_label(name) not in landmarks:
            raise FontwrightError(f"The space has no source font {name!r}. It has: {', '.join(space.landmarks)}.")
    ends = zip(landmarks[plain_label(first)], landmarks[plain_label(second)], strict=True)
    return [min(start + share * (end - start), 1.0) for start, end in ends]
