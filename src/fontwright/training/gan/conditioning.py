"""The paper's conditioning, for any generator: ILSC, and the perturbed semantic vector. There are K labels."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import Floats

SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MAX_VECTOR_SIZE = 300
COMPRESSED_SIZE = 300  # the paper's d
UNPERTURBED = -50.0  # a log σ so low that no gradient moves it


def label_head(features: int, labels: int, ilsc: bool) -> nn.Module:
    """The auxiliary classifier's last layer, which gives y_Aux, and then ILSC (section IV-C). Both are logits."""
    compressed = COMPRESSED_SIZE if labels > COMPRESSED_SIZE else max(1, labels * 3 // 5)
    compressor = [nn.Linear(labels, compressed), nn.Linear(compressed, labels)] if ilsc else []
    return nn.Sequential(nn.Linear(features, labels), *compressor)


class Semantics(nn.Module):
    """Label weights → s, their sum of word vectors → s' = μ(s) + σ(s)·ε (section IV-E-1)."""

    vectors: Tensor

    def __init__(self, vectors: Floats, size: int, perturbed: bool) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.tensor(vectors, dtype=torch.float32))
        self.spread = nn.Linear(vectors.shape[1], 2 * size)
        nn.init.normal_(self.spread.weight[:size], std=0.7)
        nn.init.constant_(self.spread.bias[size:], -2.0 if perturbed else UNPERTURBED)

    def forward(self, labels: Tensor, noise: Tensor) -> Tensor:
        mean, log_deviation = self.spread(labels @ self.vectors).chunk(2, dim=1)
        perturbed: Tensor = mean + log_deviation.exp() * noise
        return perturbed


def embed_labels(labels: Sequence[str]) -> Floats:
    """A vector for each label, from a sentence encoder that is downloaded on first use."""
    from transformers import AutoModel, AutoTokenizer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    try:
        tokenizer, encoder = (
            AutoTokenizer.from_pretrained(SENTENCE_ENCODER),
            AutoModel.from_pretrained(SENTENCE_ENCODER),
        )
    except OSError as error:
        raise FontwrightError(f"Cannot download {SENTENCE_ENCODER}, which gives the labels their vectors.") from error
    tokens = tokenizer([label.replace("-", " ") for label in labels], padding=True, return_tensors="pt")
    with torch.no_grad():
        states = encoder(**tokens).last_hidden_state
    mask = tokens["attention_mask"][..., None]
    vectors: Floats = ((states * mask).sum(1) / mask.sum(1)).numpy()
    return vectors


def separate(vectors: Floats) -> Floats:
    """Unit vectors, half-whitened. Like words stay near, but not so near that a rare label is lost in a common one."""
    directions, sizes, _ = np.linalg.svd(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), full_matrices=False)
    spread = (directions * np.sqrt(sizes))[:, :MAX_VECTOR_SIZE]
    separated: Floats = (spread / np.linalg.norm(spread, axis=1, keepdims=True)).astype(np.float32)
    return separated
