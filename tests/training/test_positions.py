import pytest

from fontwright.training.corpus.positions import parse_position, score_at

CORNERS = {"wght,wdth@600,75": 20, "wght,wdth@600,100": 10, "wght,wdth@800,75": 80, "wght,wdth@800,100": 70}


@pytest.mark.parametrize(
    ("scores", "place", "expected"),
    [
        ({"wght@400": 40, "wght@900": 90}, {"wght": 700}, 70),
        ({"wght@700": 70, "wght@900": 90}, {"wght": 400}, None),
        ({"wght@700": 70, "": 20}, {"wght": 400}, 20),
        ({"wght@700": 70, "": 20}, {"wght": 700}, 70),
        ({"MONO@1": 100}, {"wght": 400}, None),
        (CORNERS, {"wght": 700, "wdth": 87.5}, 45),
        (CORNERS, {"wght": 400, "wdth": 100}, None),
    ],
)
def test_a_score_is_linear_between_positions_and_does_not_reach_beyond(scores, place, expected):
    assert score_at({parse_position(text) or (): score for text, score in scores.items()}, place) == expected
