"""Training prompts: a few of a font's labels, as a user would give them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.glyphset import Floats
from fontwright.model.codes.cmle import co_occurrence

Labels = NDArray[np.bool_]

# A font that has one of these shows it at a glance, so a prompt that is silent about it means a font without it.
CONSPICUOUS = frozenset(
    {"thin", "bold", "black", "narrow", "wide", "italic", "monospace", "small-caps", "high-contrast", "script"}
    | {"blackletter", "blobby", "distressed", "inline", "pixel", "shaded", "stencil", "techno", "tuscan", "wacky"}
    | {"art-deco", "medieval", "woodtype", "awkward", "innovative"}
)
SCARCE_SHARE = 0.0075  # of fonts
EMPTY_SHARE = 0.02  # of prompts
RARITY_POWER = 0.4  # a label leads a prompt in proportion to this power of its frequency


def implications(labels: Labels, shares: Floats) -> Labels:
    """[i, j]: asking for i makes j no surprise, as a formal script is expected to slant. `shares` is CMLE's T."""
    # A scarce label cannot spare the fonts that a stricter bar would leave out.
    bar = np.where(labels.mean(0)[:, None] < SCARCE_SHARE, 0.2, np.minimum(0.25 + 1.3 * labels.mean(0), 0.95))
    expected: Labels = shares > bar
    return expected


class PromptSampler:
    """`shares` is CMLE's matrix; without CMLE, one that adds nothing. Only `leading` labels lead a prompt."""

    def __init__(
        self,
        labels: Labels,
        weights: Floats,
        conspicuous: Labels,
        implies: Labels,
        shares: Floats,
        leading: Labels | bool = True,
    ) -> None:
        self.labels, self.conspicuous, self.implies = labels, conspicuous, implies.astype(np.float32)
        self.shares, self.empty_share = shares, EMPTY_SHARE if np.all(leading) else 0
        # Choosing a leading label and then one of its fonts comes to one table of chances.
        mass = weights @ labels
        chances = (labels & leading) * weights[:, None] * np.maximum(mass, 1e-12) ** (RARITY_POWER - 1)
        self.fonts, self.leads = np.nonzero(chances)
        self.cumulative = np.cumsum(chances[self.fonts, self.leads])

    def sample(self, count: int, random: np.random.Generator, whole: bool = False) -> tuple[NDArray[np.intp], Labels]:
        """Fonts, and a prompt for each: all its labels if `whole`."""
        chosen = np.searchsorted(self.cumulative, random.random(count) * self.cumulative[-1])
        own = self.labels[self.fonts[chosen]]
        if whole:
            return self.fonts[chosen], own
        prompts = own & (random.random(own.shape) < random.random((count, 1)) ** 3)
        prompts[np.arange(count), self.leads[chosen]] = True
        prompts[random.random(count) < self.empty_share] = False
        return self.fonts[chosen], prompts | (own & self.conspicuous & (prompts @ self.implies == 0))


def prompt_sampler(labels: Labels, names: Sequence[str], weights: Floats, cmle: bool) -> PromptSampler:
    shares, conspicuous = co_occurrence(labels), np.array([name in CONSPICUOUS for name in names])
    return PromptSampler(labels, weights, conspicuous, implications(labels, shares), shares * cmle)


def with_labels_removed(labels: Labels, families: Sequence[str], share: float, seed: int) -> Labels:
    """Each label is lost with this chance. A family loses it as a whole, or its other styles would make up for it."""
    names, family = np.unique(families, return_inverse=True)
    kept: Labels = labels & (np.random.default_rng(seed).random((len(names), labels.shape[1])) >= share)[family]
    return kept
