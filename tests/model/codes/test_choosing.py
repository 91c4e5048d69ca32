import pytest

from fontwright.model.codes.choosing import chosen
from fontwright.model.description import Ranking

COPY, OWN = 0.8, 0.1


@pytest.mark.parametrize(
    ("shortlists", "expected"),
    [
        ([[(3, OWN), (1.2, OWN), (1, OWN)]], (1.2, OWN)),
        ([[(1, COPY), (1.2, OWN)], [(0.5, OWN)]], (1.2, OWN)),
        ([[(1, COPY), (4, OWN)], [(1.5, OWN)]], (1.5, OWN)),
        ([[(1, COPY), (4, OWN)], [(3, 0.3)], []], (3, 0.3)),
        ([[(6, OWN), (5, OWN)], [(2, OWN)]], (2, OWN)),
        ([[(1, COPY)], [(2, 0.5)], [(1, 0.6)]], (2, 0.5)),
    ],
    ids=["clear", "no copy", "a later clear one", "hazy before a copy", "no muddle", "only copies"],
)
def test_the_choice_among_candidates_of_some_doubt_and_some_borrowing(shortlists, expected):
    assert chosen(shortlists, lambda one: one[0], lambda one: one[1], Ranking()) == expected
