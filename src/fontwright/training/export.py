"""Trained networks to a model file."""

import re
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from fontwright.model.codes.relations import Relations
from fontwright.model.description import EARLY_RANKING, Description
from fontwright.model.weights import write_weights
from fontwright.training.corpus.packed import Corpus
from fontwright.training.gan.prompts import PromptSampler
from fontwright.training.gan.trainer import Gan, posteriors
from fontwright.training.provenance import family_digests

CORRELATED = 30  # the commonest labels, as in the paper's Figure 3


def description_of(
    corpus: Corpus, generator: str, method: str, seed: int, steps: int, removed: float = 0.0
) -> Description:
    """It offers every label that a training font has."""
    offered = np.array(corpus.label_names)[corpus.labels[~corpus.test].any(0)].tolist()
    first_words = {word for family in corpus.families for word in re.findall(r"[^\W_]+", family.casefold())[:1]}
    families = sorted(set(family_digests(np.array(corpus.families)[~corpus.test])))
    training = {"generator": generator, "method": method, "removed": removed, "seed": seed, "steps": steps}
    return Description(
        corpus.characters,
        corpus.label_names,
        offered,
        sorted(first_words),
        training=training | {"families": families},
        field_size=corpus.fields.shape[-1],
        ranking=EARLY_RANKING,
    )


def export_model(
    path: Path, gan: Gan, prompts: PromptSampler, others: Mapping[str, np.ndarray], description: Description
) -> None:
    """`others` are the arrays of the networks that turn the generator's output into a font."""
    arrays = {**others, **gan.arrays()}
    arrays |= Relations(prompts.shares, prompts.implies, prompts.conspicuous)._asdict()
    if gan.method.classifier:
        commonest = np.argsort(-prompts.labels.sum(0), kind="stable")[:CORRELATED]
        found = posteriors(gan, len(prompts.labels), commonest)
        standard = (found - found.mean(0)) / (found.std(0) + 1e-9)
        arrays |= {"correlated": commonest, "correlations": standard.T @ standard / len(standard)}
    write_weights(path, arrays, description)
