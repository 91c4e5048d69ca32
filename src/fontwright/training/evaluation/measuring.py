"""An evaluation, in a folder from which it can resume."""

import hashlib
import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from fontwright.errors import FontwrightError
from fontwright.files import write_atomically
from fontwright.training.corpus.packed import Corpus
from fontwright.training.evaluation.bench import METRICS, Bench, Measures
from fontwright.training.evaluation.settings import EvaluationSettings
from fontwright.training.evaluation.subjects import Fonts, RealFonts, Subject, Trained, open_subject
from fontwright.training.provenance import family_digests

MEASURES = "measures"
METHOD_VERSION = 1  # raise it when a metric changes, so that stored measures are taken again
MIN_TEST_FONTS = 5
POINTLESS = {"real": {"removal"}, "shuffled": {"removal", "legibility", "novelty"}}


@dataclass(frozen=True)
class Evaluation:
    corpus: Corpus
    test: Fonts
    settings: EvaluationSettings
    models: list[Trained]
    measures: dict[str, Measures]  # by the subjects' keys


def evaluate(
    corpus: Corpus,
    paths: Sequence[Path],
    folder: Path,
    settings: EvaluationSettings,
    metrics: Collection[str],
    device: torch.device,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Evaluation:
    """What the folder has measured in the same way before is not measured again."""
    if not metrics or set(metrics) - set(METRICS):
        raise FontwrightError(f"The metrics are some of {', '.join(METRICS)}, parted by commas.")
    models = list({model.key: model for model in (open_subject(corpus, path) for path in paths)}.values())
    test = unseen_fonts(corpus, models)
    _claim(folder)
    bench = Bench(corpus, test, settings, device)
    subjects: list[Subject] = [RealFonts(corpus), RealFonts(corpus, shuffled=True), *models]
    conditions = (METHOD_VERSION, corpus.digest(), test.tolist(), settings)
    tasks = [(one, name) for one in subjects for name in METRICS if name in metrics]
    tasks = [(one, name) for one, name in tasks if name not in POINTLESS.get(one.key, ())]
    measures: dict[str, Measures] = {subject.key: {} for subject in subjects}
    for done, (subject, name) in enumerate(tasks):
        digest = hashlib.sha256(repr((subject.key, conditions)).encode()).hexdigest()[:16]
        if not (stored := folder / MEASURES / f"{digest}-{name}.json").exists():
            progress(done, len(tasks))
            write_atomically(stored, json.dumps(METRICS[name](bench, subject)).encode())
        try:
            measures[subject.key] |= json.loads(stored.read_bytes())
        except (OSError, ValueError, TypeError) as error:
            raise FontwrightError(f"{stored} is damaged. Delete it, and it is measured again.") from error
    progress(len(tasks), len(tasks))
    return Evaluation(corpus, test, settings, models, measures)


def unseen_fonts(corpus: Corpus, models: Sequence[Trained]) -> Fonts:
    """The corpus's labelled test fonts, less those with a relative that one of the models trained on."""
    seen = {digest for model in models for digest in model.description.training.get("families", ())}
    unseen = np.array([digest not in seen for digest in family_digests(corpus.families)])
    labelled = corpus.labels[:, corpus.labels[~corpus.test].any(0)].any(1)
    if len(test := np.flatnonzero(corpus.test & unseen & labelled)) < MIN_TEST_FONTS:
        raise FontwrightError(
            f"An evaluation needs {MIN_TEST_FONTS} labelled test fonts that no model trained on, and this corpus has "
            f"{len(test)}. About a tenth of a corpus's families are kept for testing."
        )
    return test


def _claim(folder: Path) -> None:
    try:
        if folder.exists() and not (folder / MEASURES).is_dir() and (folder.is_file() or any(folder.iterdir())):
            raise FontwrightError(f"{folder} exists and is not an evaluation. Name a new folder.")
        (folder / MEASURES).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FontwrightError(f"Cannot write {folder}: {error.strerror}.") from error
