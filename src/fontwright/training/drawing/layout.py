"""What a style code says beside its glyphs' fields: metrics, variants, labels, and its bold and italic."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import Ridge
from torch import Tensor, nn
from torch.nn import functional

from fontwright.glyphs.glyphset import METRIC_COUNT, Floats
from fontwright.model.fields.networks import METRIC_UNIT, SLANT_UNIT
from fontwright.training.checkpoint import load_checkpoint, save_checkpoint
from fontwright.training.corpus.packed import Corpus
from fontwright.training.devices import Devices
from fontwright.training.drawing.starting_point import CODE_SIZE
from fontwright.training.drawing.train_decoder import Start

WIDTH = 320
BATCH = 128
CODE_NOISE = 0.25
CHECKPOINT_EVERY = 1000
STYLE_RIDGE = 300.0


class Layout(nn.Module):
    def __init__(self, characters: int, variants: int, labels: int) -> None:
        super().__init__()
        self.entry, self.middle = nn.Linear(CODE_SIZE, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.metrics = nn.Linear(WIDTH, characters * METRIC_COUNT)
        self.variant_metrics = nn.Parameter(torch.zeros(variants, METRIC_COUNT))  # as for a J that descends
        self.font = nn.Linear(WIDTH, 2)  # slant and word space
        self.variants = nn.Linear(WIDTH, variants)
        self.labels = nn.Linear(WIDTH, labels)

    def forward(self, codes: Tensor) -> Tensor:
        hidden: Tensor = self.entry(codes)
        hidden = hidden + self.middle(functional.silu(hidden))
        return functional.silu(hidden)


def new_layout(corpus: Corpus, start: Start, seed: int) -> Layout:
    torch.manual_seed(seed)
    layout = Layout(len(corpus.characters), len(start.owners), len(corpus.label_names))
    layout.metrics.bias.data.copy_(torch.from_numpy(np.median(corpus.metrics[start.fonts], 0).ravel() / METRIC_UNIT))
    for head in (layout.metrics, layout.font):
        nn.init.zeros_(head.weight)
    return layout


def train_layout(
    layout: Layout,
    codes: Tensor,
    corpus: Corpus,
    start: Start,
    steps: int,
    checkpoint: Path,
    seed: int,
    devices: Devices,
    pace: float = 1.0,
) -> Iterator[tuple[int, float]]:
    """Train in place. Yields each step's number and the mean error of the metrics, in units."""
    layout.to(devices.device)
    codes, size = codes.to(devices.device), devices.share(BATCH)
    metrics = devices.tensor(corpus.metrics[start.fonts]) / METRIC_UNIT
    present, labels = (devices.tensor(array[start.fonts]).float() for array in (corpus.present, corpus.labels))
    whole = devices.tensor(np.column_stack([corpus.slant / SLANT_UNIT, corpus.word_space / METRIC_UNIT])[start.fonts])
    variants, owners = devices.tensor(start.variants), devices.tensor(start.owners)
    optimiser = torch.optim.AdamW(layout.parameters(), betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    for step in range(load_checkpoint(checkpoint, layout, [optimiser]), steps):
        random = devices.random(seed, step)
        optimiser.param_groups[0]["lr"] = 4e-3 * pace * min((step + 1) / 50, 1 - step / steps)
        fonts = random.choice(len(codes), size, p=start.weights)
        hidden = layout(
            codes[fonts] + CODE_NOISE * devices.tensor(random.standard_normal((size, CODE_SIZE), np.float32))
        )
        has, own = present[fonts], variants[fonts]

        predicted = layout.metrics(hidden).view(size, -1, METRIC_COUNT) + functional.embedding(
            own, layout.variant_metrics
        )
        error = (predicted - metrics[fonts]) * has[..., None]
        advance_error = error[..., ::2].sum(2)  # the bearings and the width
        # A softmax over each character's own variants.
        logits = layout.variants(hidden).clamp(-30, 30)
        totals = torch.zeros_like(has).index_add(1, owners, logits.exp())
        loss = (
            8 * error.abs().mean()
            + advance_error.abs().mean()
            + 0.5 * (layout.font(hidden) - whole[fonts]).abs().mean()
            + ((totals.log() - logits.gather(1, own)) * has).mean()
            + 5 * functional.binary_cross_entropy_with_logits(layout.labels(hidden), labels[fonts])
            + 0.5 * layout.variant_metrics.abs().mean()
        )
        loss.backward()
        devices.step([optimiser])
        if devices.leads and ((step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == steps):
            save_checkpoint(checkpoint, step + 1, layout, [optimiser])
        yield step + 1, METRIC_UNIT * float(error.detach().abs().mean())


def style_steps(codes: Floats, corpus: Corpus, start: Start) -> dict[str, Floats]:
    """Affine maps from a code to the change that makes it bold, or italic, fitted on the styles of real families.

    A corpus with no such pairs gets no map.
    """

    def has(label: str) -> Floats:
        column = corpus.labels[start.fonts, corpus.label_names.index(label)] if label in corpus.label_names else False
        return np.zeros(len(codes)) + column

    styles = np.column_stack([has("bold") + has("black") - has("thin"), has("italic")])
    members = defaultdict(list)
    for row, font in enumerate(start.fonts):
        members[corpus.families[font]].append(row)
    pairs = np.array([pair for rows in members.values() for pair in permutations(rows, 2)], int).reshape(-1, 2)
    # Of several weights in a class, a roman's italic is the one nearest to it.
    steps: dict[str, Floats] = {}
    for name, change in (("bold", (1, 0)), ("italic", (0, 1))):
        matching = pairs[(styles[pairs[:, 1]] - styles[pairs[:, 0]] == change).all(1)]
        nearest_last = matching[np.argsort(-np.linalg.norm(codes[matching[:, 1]] - codes[matching[:, 0]], axis=1))]
        if partners := dict(nearest_last.tolist()):
            before, after = codes[list(partners)], codes[list(partners.values())]
            fit = Ridge(STYLE_RIDGE).fit(before, after - before)
            steps |= {f"{name}.weight": fit.coef_, f"{name}.bias": fit.intercept_}
    return steps
