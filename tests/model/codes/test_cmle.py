import numpy as np
import pytest

from fontwright.model.codes.cmle import co_occurrence, complete

# Four fonts; the labels are script, handwritten and bold.
LABELS = np.array([[1, 1, 0], [1, 1, 1], [1, 0, 0], [0, 0, 1]], bool)


def test_equation_1_on_a_worked_example():
    assert co_occurrence(LABELS) == pytest.approx(np.array([[1, 2 / 3, 1 / 3], [1, 1, 1 / 2], [1 / 2, 1 / 2, 1]]))


@pytest.mark.parametrize(
    ("attached", "completed"),
    [
        ([1, 0, 0], [1, 2 / 3, 1 / 3]),
        ([1, 0, 1], [1, (2 / 3 + 1 / 2) / 2, 1]),
        ([1, 1, 0], [1, 1, (1 / 3 + 1 / 2) / 2]),
        ([0, 0, 0.5], [1 / 4, 1 / 4, 1 / 2]),
        ([0, 0, 0], [0, 0, 0]),
    ],
)
def test_equation_2_on_a_worked_example(attached, completed):
    assert complete(np.array(attached, float), co_occurrence(LABELS)) == pytest.approx(completed)
