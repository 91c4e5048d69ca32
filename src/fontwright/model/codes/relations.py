"""What a model knows of how its labels go together."""

from typing import NamedTuple

import numpy as np

from fontwright.model.weights import Weights


class Relations(NamedTuple):
    """The fields have the names of their arrays in a model file."""

    shares: np.ndarray  # (labels, labels): CMLE's matrix
    implies: np.ndarray  # (labels, labels): 1 where asking for the first makes the second no surprise
    conspicuous: np.ndarray  # (labels,): 1 for one that a font should have only if it is asked for or implied

    @classmethod
    def of(cls, weights: Weights) -> "Relations":
        labels = len(weights.description.labels)
        for name, shape in zip(cls._fields, ((labels, labels), (labels, labels), (labels,)), strict=True):
            weights.expect(name, *shape)
        return cls(*(weights[name] for name in cls._fields))
