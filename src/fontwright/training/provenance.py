"""What a model file says of its training, so that an evaluation can name it and keep to unseen families."""

import hashlib
from collections.abc import Iterable

from fontwright.training.corpus.packed import superfamily

DIGEST_LENGTH = 8


def family_digests(families: Iterable[str]) -> list[str]:
    """For each family, a digest of its superfamily. A model thus carries no list of a foundry's families."""
    names = (superfamily(family).encode(errors="replace") for family in families)
    return [hashlib.sha256(name).hexdigest()[:DIGEST_LENGTH] for name in names]
