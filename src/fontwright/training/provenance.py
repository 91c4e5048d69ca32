"""What a model file says of its training, so that an evaluation can name it and keep to unseen families."""

import hashlib
from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.model.description import Description
from fontwright.training.corpus.packed import Corpus, superfamily

DIGEST_LENGTH = 8


def family_digests(families: Iterable[str]) -> list[str]:
    """For each family, a digest of its superfamily. A model thus carries no list of a foundry's families."""
    names = (superfamily(family).encode(errors="replace") for family in families)
    return [hashlib.sha256(name).hexdigest()[:DIGEST_LENGTH] for name in names]


def check_withheld(withheld: Collection[str], labels: Iterable[str]) -> None:
    if unknown := sorted({*withheld}.difference(labels)):
        raise FontwrightError(f"There is no label {', '.join(unknown)} to withhold.")


def offered_without(offered: Iterable[str], withheld: Collection[str], labels: Iterable[str]) -> list[str]:
    """`labels` are all that the model has, or will have."""
    check_withheld(withheld, labels)
    return [label for label in offered if label not in withheld]


def withholding(old: Description, withheld: Collection[str]) -> Description:
    return replace(old, offered=offered_without(old.offered, withheld, old.labels))


def with_families_of(old: Description, corpus: Corpus) -> Description:
    """For a model that has gone on to learn from this corpus too."""
    families = {*old.training.get("families", ()), *family_digests(np.array(corpus.families)[~corpus.test])}
    return replace(old, training=old.training | {"families": sorted(families)})
