"""What a model file says of its training, so that an evaluation can name it and keep to unseen families."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from fontwright.model.description import Description
from fontwright.training.corpus.packed import Corpus, superfamily

DIGEST_LENGTH = 8


def family_digests(families: Iterable[str]) -> list[str]:
    """For each family, a digest of its superfamily. A model thus carries no list of a foundry's families."""
    names = (superfamily(family).encode(errors="replace") for family in families)
    return [hashlib.sha256(name).hexdigest()[:DIGEST_LENGTH] for name in names]


def with_families_of(old: Description, corpus: Corpus) -> Description:
    """For a model that has gone on to learn from this corpus too."""
    families = {*old.training.get("families", ()), *family_digests(np.array(corpus.families)[~corpus.test])}
    return replace(old, training=old.training | {"families": sorted(families)})
