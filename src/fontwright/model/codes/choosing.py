"""Choosing among a seed's candidates: one that is drawn clearly, and that follows no training family.

The two pull against each other, since a decoder is surest of the fonts that it has by heart. So the shortlists are
tried in turn, and each one that holds only copies and muddles makes a little more doubt acceptable.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TypeVar

from fontwright.model.description import Ranking

_Option = TypeVar("_Option")

PATIENCE = 1.12  # the acceptable doubt grows by this with each shortlist


def chosen(
    shortlists: Iterable[Sequence[_Option]],
    doubt: Callable[[_Option], float],
    borrowed: Callable[[_Option], float],
    ranking: Ranking,
) -> _Option:
    """If every candidate is a copy, the one that borrows least."""
    seen: list[_Option] = []
    unsure, share = cache(lambda index: doubt(seen[index])), cache(lambda index: borrowed(seen[index]))
    acceptable = None
    for shortlist in shortlists:
        seen += shortlist
        if acceptable is None:
            acceptable = min(ranking.doubt_margin * min(map(unsure, range(len(seen)))), ranking.most_doubt)
        else:  # the best fits would not do, so whatever is good enough will
            acceptable = PATIENCE * max(acceptable, 1)
        for index, candidate in enumerate(seen):
            if unsure(index) <= acceptable and share(index) <= ranking.most_borrowed:
                return candidate
    return seen[min(range(len(seen)), key=lambda index: (max(share(index), ranking.most_borrowed), unsure(index)))]
