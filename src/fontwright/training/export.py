"""Trained networks to a model file."""

import re
from collections.abc import Collection
from pathlib import Path

import numpy as np
from torch import nn

from fontwright.glyphs.glyphset import Floats
from fontwright.impressions.weights import Description, write_weights
from fontwright.training.corpus import Corpus
from fontwright.training.decoder import Decoder
from fontwright.training.gan import Gan
from fontwright.training.layout import Layout, style_steps
from fontwright.training.prompts import PromptSampler
from fontwright.training.train_decoder import Start


def export_model(
    path: Path,
    corpus: Corpus,
    start: Start,
    networks: tuple[Decoder, Layout, Gan],
    prompts: PromptSampler,
    shares: Floats,
    withheld: Collection[str],
) -> None:
    """The training fonts' own codes stay behind: a model draws new fonts only."""
    decoder, layout, gan = networks
    arrays = _arrays("decoder", decoder) | _arrays("layout", layout) | _arrays("generator", gan.average)
    arrays |= style_steps(arrays.pop("decoder.codes.weight"), corpus, start)
    arrays |= {"owners": start.owners, "shares": shares, "conspicuous": prompts.conspicuous, "implies": prompts.implies}
    arrays["drawn"] = corpus.present[start.fonts].sum(0) > 0
    seen = prompts.labels.sum(0) > 0
    offered = [label for label, known in zip(corpus.label_names, seen, strict=True) if known and label not in withheld]
    first_words = {word for family in corpus.families for word in re.findall(r"[^\W_]+", family.casefold())[:1]}
    write_weights(path, arrays, Description(corpus.characters, corpus.label_names, offered, sorted(first_words)))


def _arrays(prefix: str, network: nn.Module) -> dict[str, np.ndarray]:
    return {f"{prefix}.{name}": value.cpu().numpy() for name, value in network.state_dict().items()}
