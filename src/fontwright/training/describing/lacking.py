"""The labels that a collection probably lacks. N fonts, K labels.

Each font is judged by a describer that has not seen its superfamily, and by the labels that it does have.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.model.describing.describer import calibrated
from fontwright.model.describing.features import MEASURED_LABELS
from fontwright.training.corpus.packed import Corpus
from fontwright.training.describing.fitting import Sample, basis_of, fit_basis, label_ridge, measures_of, sample_of
from fontwright.training.describing.regression import calibrate

LISTED_FROM = 0.6  # probability
COMPANY_RIDGE = 60.0
SUREST_SHARE = 0.1  # of the number of labels given
PRIOR_HITS = 3  # so that a small collection counts as fully labelled until it shows otherwise
MIN_LIFT = 1.5


class Lacking(NamedTuple):
    file: str
    family: str
    label: str
    probability: float  # that the label suits a font with these looks and these other labels


def lacking_labels(corpus: Corpus, least: float = LISTED_FROM) -> list[Lacking]:
    """The likeliest first. Labels that a rule gives, such as bold, are never lacking."""
    return lacking_among(corpus, sample_of(corpus, np.arange(len(corpus.files))), least)


def lacking_among(corpus: Corpus, sample: Sample, least: float = LISTED_FROM) -> list[Lacking]:
    tagged = [column for column, name in enumerate(corpus.label_names) if name not in MEASURED_LABELS]
    labels = corpus.labels[sample.fonts][:, tagged]
    if not labels.any():
        return []
    given = _chances_of_being_given(sample, labels)
    suits = np.minimum(given / _completeness(given, labels), 1)
    # Where looks say nothing, every font's chance is the label's share, and that is no sign of a gap.
    shares = labels.mean(0)
    telling = given >= np.minimum(MIN_LIFT * shares, (1 + shares) / 2)
    rows, columns = np.nonzero(~labels & telling & (suits >= least))
    order = np.argsort(-given[rows, columns], kind="stable")
    return [
        Lacking(
            corpus.files[font], corpus.families[font], corpus.label_names[tagged[column]], float(suits[row, column])
        )
        for row, font, column in zip(rows[order], sample.fonts[rows[order]], columns[order], strict=True)
    ]


def _chances_of_being_given(sample: Sample, labels: NDArray[np.bool_]) -> Floats:
    arrays = fit_basis(sample)
    ridge = label_ridge(arrays, basis_of(arrays, sample.features), sample)
    (scores,) = ridge.out_of_fold(labels, sample.folds, ridge.basis)
    surprises = labels - scores
    for rows in (sample.folds == fold for fold in np.unique(sample.folds)):
        scores[rows] += surprises[rows] @ _company(surprises[~rows], sample.weights[~rows])
    measures = measures_of(sample, "letters")
    return calibrated(calibrate(scores, measures, labels, sample.weights), scores, measures)


def _company(surprises: Floats, weights: Floats) -> Floats:
    """(K, K): a ridge regression for each label, of what looks leave unexplained, on the same for the other labels.

    This is CMLE's idea, without counting twice what a font's looks have said. One inverse gives all K regressions.
    """
    inverse = np.linalg.inv((surprises.T * weights) @ surprises + COMPANY_RIDGE * np.eye(surprises.shape[1]))
    slopes: Floats = np.eye(len(inverse)) - inverse / np.diag(inverse)
    return slopes


def _completeness(given: Floats, labels: NDArray[np.bool_]) -> float:
    """The share of fitting labels that the collection gives: how often it gives those that are surest to fit."""
    count = max(1, round(SUREST_SHARE * labels.sum()))
    surest = given >= np.partition(given.ravel(), -count)[-count]
    return float((labels[surest].sum() + PRIOR_HITS) / (surest.sum() + PRIOR_HITS))
