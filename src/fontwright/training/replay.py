"""A model's own fonts, which fine-tuning rehearses so that the model keeps what it knew."""

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import FIELD_SIZE, Floats
from fontwright.model import networks
from fontwright.model.codes.cmle import complete
from fontwright.model.codes.relations import Relations
from fontwright.model.fields import networks as field_networks
from fontwright.model.weights import Weights
from fontwright.training.corpus.packed import Corpus
from fontwright.training.corpus.packing import pack_fields

REPLAYED = 3000  # fonts
DRAWN = 320  # of them have fields too
STRANGER_SHARE = 0.3  # of prompts have a second label that is picked blindly
NOISE_SIZE = networks.SEMANTIC_SIZE + networks.NOISE_SIZE


def old_conditions(base: Weights, count: int, random: np.random.Generator) -> Floats:
    """Conditions for prompts of the labels that the model offers, in varied company and strength."""
    offered, rows = np.isin(base.description.labels, base.description.offered), np.arange(count)
    shares = Relations.of(base).shares
    leads, strangers = random.choice(np.flatnonzero(offered), (2, count))
    company = random.random((count, len(offered))) < shares[leads] * random.random((count, 1)) ** 2
    asked = (company & offered) * np.minimum(random.uniform(0.2, 1.6, company.shape), 1)
    asked[rows, strangers] = np.maximum(asked[rows, strangers], random.random(count) < STRANGER_SHARE)
    asked[rows, leads] = 1
    return complete(asked.astype(np.float32), shares)


def replayed(base: Weights, seed: int) -> tuple[Corpus, Floats, NDArray[np.intp]]:
    """A corpus of generated fonts, their codes, and their glyphs' variants. Only the first `DRAWN` have fields."""
    random, described = np.random.default_rng(seed), base.description
    noise = random.standard_normal((REPLAYED, NOISE_SIZE), np.float32)
    codes = networks.generator(base, old_conditions(base, REPLAYED, random), noise)
    layouts = [field_networks.layout(base, code) for code in codes]
    variants = np.array([field_networks.ranked_variants(base, layout.variant_scores, 1)[0] for layout in layouts])
    characters = np.arange(len(described.characters))
    fields = np.empty((DRAWN, len(characters), FIELD_SIZE, FIELD_SIZE), np.uint8)
    for font in range(DRAWN):
        fields[font] = pack_fields(field_networks.decoder(base, codes[font], characters, variants[font]))
    metrics = np.array(
        [field_networks.variant_metrics(base, one, characters, own) for one, own in zip(layouts, variants, strict=True)]
    )
    corpus = Corpus(
        described.characters,
        files=[""] * REPLAYED,
        families=[""] * REPLAYED,
        label_names=described.labels,
        fields=fields,
        metrics=metrics.astype(np.float32),
        present=np.tile(field_networks.drawn(base), (REPLAYED, 1)),
        word_space=np.array([one.word_space for one in layouts], np.float32),
        slant=np.array([one.slant for one in layouts], np.float32),
        quality=np.ones(REPLAYED, np.float32),
        labels=networks.label_logits(base, codes) > 0,
        test=np.zeros(REPLAYED, bool),
    )
    return corpus, codes, variants
