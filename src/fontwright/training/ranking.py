"""How a newly trained model is to rank its candidates."""

from dataclasses import replace

import numpy as np

from fontwright.model.description import EARLY_RANKING, Ranking
from fontwright.training.corpus.packed import Corpus, superfamily

FEW_SUPERFAMILIES = 12  # or fewer; the generator then repeats them
FEW_SHARE = 0.02  # of the superfamilies; in a small corpus, no label is singled out


def ranking_for(corpus: Corpus) -> Ranking:
    """The corpus shows which labels have few examples. What kind of thing a label is does not depend on it."""
    relatives, labels = np.array(list(map(superfamily, corpus.families)))[~corpus.test], corpus.labels[~corpus.test]
    most = min(FEW_SUPERFAMILIES, FEW_SHARE * len(set(relatives)))
    columns = zip(corpus.label_names, labels.T, strict=True)
    return replace(
        EARLY_RANKING, few_examples=tuple(name for name, has in columns if 0 < len(set(relatives[has])) <= most)
    )
