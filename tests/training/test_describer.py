from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import Ridge as LibraryRidge

from fontwright.model.describing import describer
from fontwright.model.describing.features import features_of
from fontwright.model.model import load_model
from fontwright.training.describing.fitting import extend_describer, fit_describer
from fontwright.training.describing.lacking import lacking_labels
from fontwright.training.describing.regression import Ridge, calibrate


def fit(corpus):
    count = len(corpus.files)
    codes = np.random.default_rng(0).standard_normal((count, 4)).astype(np.float32)
    return fit_describer(corpus, np.arange(count), np.full(count, 1 / count), codes), codes


def chances(arrays, corpus):
    return np.array([describer.probabilities(arrays, features_of(corpus.glyphs(n))) for n in range(len(corpus.files))])


def test_out_of_fold_predictions_are_those_of_scikit_learn():
    random = np.random.default_rng(0)
    basis, targets, weights = random.normal(size=(30, 4)), random.normal(size=(30, 2)), random.uniform(1, 2, 30)
    folds, mean = np.arange(30) % 3, np.average(targets, 0, weights)
    (ours,) = Ridge(basis, weights, 2 * np.eye(4)).out_of_fold(targets, folds, basis)
    theirs = LibraryRidge(2, fit_intercept=False).fit(basis[folds > 0], (targets - mean)[folds > 0], weights[folds > 0])
    assert ours[folds == 0] == pytest.approx(theirs.predict(basis[folds == 0]) + mean, abs=1e-5)


def test_calibration_finds_the_law_that_made_the_labels():
    random = np.random.default_rng(0)
    scores, measures = random.random((5000, 1)), random.normal(size=(5000, 2))
    labels = random.random((5000, 1)) < 1 / (1 + np.exp(1 - 4 * (scores - 0.5) - 2 * measures[:, :1]))
    assert calibrate(scores, measures, labels, np.ones(5000))[0] == pytest.approx([-1, 4, 2, 0], abs=0.25)


@pytest.mark.parametrize("letters", [52, 26])
def test_seven_fonts_of_letters_or_of_capitals_give_one_describer_that_knows_them(corpus, letters):
    corpus = replace(corpus, present=corpus.present & (np.arange(len(corpus.characters)) < letters))
    (arrays, codes), (again, _) = fit(corpus), fit(corpus)
    assert all(np.array_equal(arrays[name], again[name]) for name in arrays)
    calm = corpus.label_names.index("calm")
    said = chances(arrays, corpus)[:, calm]
    assert said[corpus.labels[:, calm]].min() > said[~corpus.labels[:, calm]].max()
    found = np.array([describer.code(arrays, features_of(corpus.glyphs(font))) for font in range(len(codes))])
    assert np.linalg.norm(found - codes) < 0.4 * np.linalg.norm(codes)


def test_a_single_font_can_be_fitted(corpus):
    arrays = fit_describer(corpus, np.array([0]), np.ones(1), np.ones((1, 4), np.float32))
    assert ((chances(arrays, corpus)[0] > 0.5) == corpus.labels[0]).all()


def test_an_extended_describer_keeps_the_old_labels_and_learns_the_new(corpus, real_glyphs):
    base, house = load_model().weights, np.array([["Serif" in file] for file in corpus.files])
    tagged = replace(corpus, label_names=["house"], labels=house)
    arrays = extend_describer(base, tagged, np.arange(len(house)), [*base.description.labels, "house"])
    said = chances(arrays, corpus)
    assert said[:, :-1] == pytest.approx(chances(base, corpus), abs=1e-4)
    unseen = [features_of(real_glyphs(name)) for name in ("LiberationSerif-BoldItalic", "DejaVuSans")]
    serif, sans = (describer.probabilities(arrays, features)[-1] for features in unseen)
    assert serif > 0.5 > sans


def test_the_one_serif_that_is_not_tagged_like_the_others_is_listed(corpus):
    rows = np.tile(np.arange(len(corpus.files)), 4)
    labels = np.array([["Serif" in corpus.files[row]] for row in rows])
    labels[forgotten := np.flatnonzero(labels)[0]] = False
    arrays = {name: getattr(corpus, name)[rows] for name in ("fields", "metrics", "present", "word_space", "slant")}
    names = [f"font{number}" for number in range(len(rows))]
    many = replace(corpus, files=names, families=names, label_names=["bookish"], labels=labels, **arrays)
    assert [(row.file, row.label) for row in lacking_labels(many)] == [(names[forgotten], "bookish")]
