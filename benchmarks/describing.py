"""How well `describe` and `corpus --lacking` do, on families that the shipped model never saw.

Usage: python benchmarks/describing.py CORPUS FONTS [held-out] [folds]

CORPUS is the packed corpus that the model trained on, and FONTS the folder that it was packed from.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import average_precision_score

import fontwright
from fontwright.model.describing import describe_glyphs, describer
from fontwright.model.describing.features import CASES, MEASURED_LABELS
from fontwright.model.model import load_model
from fontwright.sources.faces import open_face
from fontwright.training.corpus.packed import read_corpus
from fontwright.training.describing.fitting import basis_of, fit_basis, label_ridge, measures_of, sample_of
from fontwright.training.describing.lacking import lacking_among
from fontwright.training.describing.regression import calibrate

EXPRESSIVE = """active artistic awkward business calm childlike competent cute excited fancy futuristic happy innovative
loud playful rugged sincere sophisticated stiff vintage""".split()  # noqa: SIM905
RESAMPLES = 300


def mean_precision(labels, scores, weights=None):
    seen = (labels if weights is None else labels[weights > 0]).any(0)
    return average_precision_score(labels[:, seen], scores[:, seen], sample_weight=weights)


def report(title, corpus, fonts, scores):
    """Labels that none of the fonts has are left out. Chance is the labels' mean share, the mAP of a constant."""
    columns = [corpus.label_names.index(label) for label in EXPRESSIVE]
    labels, scores = corpus.labels[fonts][:, columns], scores[:, columns]
    _, families, sizes = np.unique(np.array(corpus.families)[fonts], return_inverse=True, return_counts=True)
    counts = np.random.default_rng(0).multinomial(len(sizes), np.ones(len(sizes)) / len(sizes), RESAMPLES)
    low, high = np.quantile([mean_precision(labels, scores, count[families]) for count in counts], [0.025, 0.975])
    print(
        f"{title}: {len(fonts)} fonts, {len(sizes)} families, {labels.any(0).sum()} labels;",
        f"mAP {mean_precision(labels, scores):.3f} ({low:.3f} to {high:.3f}),",
        f"chance {labels.mean(0)[labels.any(0)].mean():.3f};",
        f"each family once {mean_precision(labels, scores, 1 / sizes[families]):.3f}",
    )


def held_out(corpus, folder):
    fonts, model = np.flatnonzero(corpus.test), load_model()
    whole = table(corpus, [fontwright.describe(folder / corpus.files[font]) for font in fonts])
    report("held out", corpus, fonts, whole)
    # The capitals come first among a face's letters.
    letters = (open_face(folder / corpus.files[font]).letters for font in fonts)
    capitals = [describe_glyphs(replace(glyphs, characters=CASES["capitals"]), model) for glyphs in letters]
    report("by capitals alone", corpus, fonts, table(corpus, capitals))
    labels, measured = corpus.labels[fonts], np.isin(corpus.label_names, list(MEASURED_LABELS))
    print(f"measured labels right: {((whole > 0.5) == labels)[:, measured].mean():.2%}")
    bands = np.digitize(whole[:, ~measured], [0.1, 0.3, 0.5, 0.7, 0.9])
    for rows in (bands == band for band in range(6)):
        print(f"said {whole[:, ~measured][rows].mean():.2f}, tagged {labels[:, ~measured][rows].mean():.2f}")


def folds(corpus, _):
    """Five folds of the training fonts' superfamilies; then whole families lose tags, which are to be found again."""
    sample = sample_of(corpus, np.flatnonzero(~corpus.test))
    arrays, labels, measures = fit_basis(sample), corpus.labels[sample.fonts], measures_of(sample, "letters")
    ridge = label_ridge(arrays, basis_of(arrays, sample.features), sample)
    (scores,) = ridge.out_of_fold(labels, sample.folds, ridge.basis)
    chances = describer.calibrated(calibrate(scores, measures, labels, sample.weights), scores, measures)
    report("cross-validated", corpus, sample.fonts, chances)

    names, families = np.unique(corpus.families, return_inverse=True)
    lots = np.random.default_rng(0).random((len(names), len(corpus.label_names)))[families]
    tags = corpus.labels & ~np.isin(corpus.label_names, list(MEASURED_LABELS)) & ~corpus.test[:, None]
    for share in (0.0, 0.2, 0.5, 0.8):
        hidden = tags & (lots < share)
        rows = lacking_among(replace(corpus, labels=corpus.labels & ~hidden), sample)
        hits = [hidden[corpus.files.index(row.file), corpus.label_names.index(row.label)] for row in rows]
        print(f"{hidden.sum()} hidden ({share:.0%}): {len(rows)} listed, {sum(hits)} of them hidden;", end=" ")
        print(f"of the first 200, {sum(hits[:200])}")


def table(corpus, descriptions):
    return np.array([[described[label] for label in corpus.label_names] for described in descriptions])


if __name__ == "__main__":
    parts = {"held-out": held_out, "folds": folds}
    for part in sys.argv[3:] or parts:
        parts[part](read_corpus(Path(sys.argv[1])), Path(sys.argv[2]))
