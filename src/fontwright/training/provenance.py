"""What a model file says of its training, so that an evaluation can name it and keep to unseen families."""

import hashlib
import re
from collections.abc import Iterable

DIGEST_LENGTH = 8


def family_digests(families: Iterable[str]) -> list[str]:
    """For each family, a digest of its superfamily. A model thus carries no list of a foundry's families."""
    first_words = (re.split(r"[\s_-]+", family.strip().casefold())[0] for family in families)
    return [hashlib.sha256(word.encode()).hexdigest()[:DIGEST_LENGTH] for word in first_words]
