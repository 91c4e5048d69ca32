"""Positions in a family's design space, such as `wght@700`, and a tag's score between those that a table gives."""

import re
from collections.abc import Mapping

import numpy as np

Position = tuple[tuple[str, float], ...]  # axes in lower case and in order, each with its value
Profile = dict[Position, float]  # one tag's scores in one family

EVERYWHERE: Position = ()
NUMBER = r"-?\d+(?:\.\d+)?"
NOTATION = re.compile(rf"(\w{{4}}(?:,\w{{4}})*)@({NUMBER}(?:,{NUMBER})*)")


def parse_position(text: str) -> Position | None:
    """`wght@700` or `wdth,wght@75,700`; None for any other text."""
    if not (match := NOTATION.fullmatch("".join(text.casefold().split()))):
        return None
    axes, values = match[1].split(","), match[2].split(",")
    return tuple(sorted(zip(axes, map(float, values), strict=True))) if len(axes) == len(values) else None


def position_text(position: Position) -> str:
    return f"{','.join(axis for axis, _ in position)}@{','.join(f'{value:g}' for _, value in position)}"


def score_at(profile: Profile, place: Mapping[str, float]) -> float | None:
    """Linear between the scored positions that surround `place`; beyond them, the whole family's score if it has one.

    Positions that name more axes say more, and so come first.
    """
    by_axes: dict[tuple[str, ...], Profile] = {}
    for position, score in profile.items():
        by_axes.setdefault(tuple(axis for axis, _ in position), {})[position] = score
    scores = (_interpolated(by_axes[axes], place) for axes in sorted(by_axes, key=len, reverse=True))
    return next((score for score in scores if score is not None), None)


def _interpolated(profile: Profile, place: Mapping[str, float]) -> float | None:
    """One axis at a time, in a profile whose positions all name the same axes."""
    if EVERYWHERE in profile:
        return profile[EVERYWHERE]
    slices: dict[float, Profile] = {}
    for position, own in profile.items():
        axis, value = position[0]
        slices.setdefault(value, {})[position[1:]] = own
    known = {value: score for value in sorted(slices) if (score := _interpolated(slices[value], place)) is not None}
    if not known or axis not in place or not min(known) <= place[axis] <= max(known):
        return None
    return float(np.interp(place[axis], list(known), list(known.values())))
