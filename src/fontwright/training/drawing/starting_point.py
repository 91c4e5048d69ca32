"""What the decoder's training starts from: how often to draw each font, first style codes, and letter variants."""

from collections import Counter

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from torch.nn import functional

from fontwright.glyphs.charset import ALPHANUMERIC, LETTERS
from fontwright.glyphs.glyphset import Floats
from fontwright.training.corpus.packed import Corpus

SHAPE_DIMENSIONS = 104  # of a style code; these are trained
METRIC_DIMENSIONS = 24  # these stay as they start, so that a code always holds its font's proportions
CODE_SIZE = SHAPE_DIMENSIONS + METRIC_DIMENSIONS
CAPITAL_VARIANTS = 64
SMALL_VARIANTS = 48
OTHER_VARIANTS = 12
LOOSE_BELOW = 0.7  # mean likeness (cosine) of a variant's glyphs to its most typical one
FOCUS = 0.13  # in a loose variant, a glyph's weight falls by e for each this much less likeness
FONTS_PER_VARIANT = 20  # at least, on average
INTRICATE = "&@%§ß©®€£¥æœÆŒð?${}*#øØ"
VARIANT_SPREAD = 0.02  # squared distance from a variant's mean skeleton that counts as one nat against it
THUMBNAIL = 4  # cells of a field to one of its thumbnail


def font_weights(corpus: Corpus, fonts: NDArray[np.intp]) -> Floats:
    """Large families, poor drawing and textures count for less, and fonts with a rare label for more."""
    sizes = Counter(corpus.families[font] for font in fonts)
    family_size = np.array([sizes[corpus.families[font]] for font in fonts])
    labels = corpus.labels[fonts]
    share_of_families = (labels / family_size[:, None]).sum(0) / len(sizes)
    rarest = np.where(labels, share_of_families, 1.0).min(1, initial=1.0)
    rarity = np.clip(np.sqrt(0.07 / rarest), 1, 3.5)
    # Grain, hatching and inlines are finer than a field. They show as many edges along the rows of plain letters.
    plain = [corpus.characters.index(character) for character in "HOnoe"]
    edges = np.array([np.count_nonzero(np.diff(corpus.fields[font][plain] > 127)) for font in fonts])
    texture = np.where(edges > 1.6 * np.median(edges), 0.1, 1.0)
    weights: Floats = family_size**-0.4 * rarity * texture * np.clip(corpus.quality[fonts] / 70, 0.3, 1.2) ** 1.5
    chances: Floats = weights / weights.sum()
    return chances


def character_weights(characters: str) -> Floats:
    weights = np.array([1.0 if c in LETTERS else 0.6 if c.isdigit() or c in INTRICATE else 0.2 for c in characters])
    shares: Floats = weights / weights.sum()
    return shares


def first_codes(corpus: Corpus, fonts: NDArray[np.intp], weights: Floats, seed: int) -> Floats:
    """Principal components of the letters' shapes, then of their metrics."""
    common = [corpus.characters.index(character) for character in ALPHANUMERIC]
    shapes = np.concatenate([_thumbnails(corpus, fonts, character) for character in common], axis=1)
    layout = corpus.metrics[fonts][:, common].reshape(len(fonts), -1)
    layout = np.column_stack([layout, 50 * corpus.slant[fonts], corpus.word_space[fonts]])
    layout = np.clip(layout - np.median(layout, axis=0), -1500, 1500)
    return np.hstack(
        [_components(shapes, weights, SHAPE_DIMENSIONS, seed), _components(layout, weights, METRIC_DIMENSIONS, seed)]
    )


def find_variants(
    corpus: Corpus, fonts: NDArray[np.intp], weights: Floats, seed: int
) -> tuple[NDArray[np.int64], NDArray[np.int64], Floats]:
    """Cluster each character's glyphs by their skeleton, as into one- and two-storey g.

    A decoder that is told the variant need not average shapes that have nothing between them. Variants are numbered
    through all characters. Returns each glyph's variant (fonts, characters), each variant's character, and how often
    to draw each glyph (fonts, characters).
    """
    variants = np.zeros((len(fonts), len(corpus.characters)), np.int64)
    owners: list[int] = []
    shares = corpus.present[fonts] * weights[:, None]
    for index, character in enumerate(corpus.characters):
        has = corpus.present[fonts, index]
        most = (
            OTHER_VARIANTS if character not in LETTERS else CAPITAL_VARIANTS if character.isupper() else SMALL_VARIANTS
        )
        count = max(1, min(most, has.sum() // FONTS_PER_VARIANT))
        variants[:, index] = len(owners)
        if count > 1:
            skeletons = _skeletons(corpus, fonts[has], index)
            clusters = KMeans(count, n_init=1, max_iter=30, random_state=seed)
            found = clusters.fit_predict(skeletons, sample_weight=weights[has])
            variants[has, index] += found
            shares[has, index] = _shares(skeletons, weights[has], found)
        owners += [index] * count
    return variants, np.array(owners, np.int64), shares


def known_variants(
    corpus: Corpus, fonts: NDArray[np.intp], weights: Floats, scores: Floats, owners: NDArray[np.int64]
) -> tuple[NDArray[np.int64], Floats]:
    """Each glyph's variant among those of a trained model, and how often to draw it, as from `find_variants`.

    `scores` (fonts, variants) are the layout network's. Where its choice is wrong, the glyph's skeleton overrules it.
    """
    variants = np.tile(np.searchsorted(owners, np.arange(len(corpus.characters))), (len(fonts), 1))
    shares = np.zeros(variants.shape)
    for index in np.flatnonzero(corpus.present[fonts].any(0)).tolist():
        has = corpus.present[fonts, index]
        skeletons, own = _skeletons(corpus, fonts[has], index), scores[:, owners == index][has]
        members = softmax(own, axis=1) * weights[has, None] + 1e-30
        means = members.T @ skeletons / members.sum(0)[:, None]
        found = np.argmax(own + (2 * skeletons @ means.T - np.square(means).sum(1)) / VARIANT_SPREAD, axis=1)
        variants[has, index] += found
        shares[has, index] = _shares(skeletons, weights[has], found)
    return variants, shares


def _skeletons(corpus: Corpus, fonts: NDArray[np.intp], character: int) -> Floats:
    ink = torch.from_numpy(corpus.fields[fonts, character] > 127).float()[:, None]
    blurred = functional.avg_pool2d(functional.avg_pool2d(ink, THUMBNAIL), 3, 1, 1).flatten(1)
    return functional.normalize(blurred - blurred.mean(1, keepdim=True)).numpy()


def _shares(skeletons: Floats, weights: Floats, variants: NDArray[np.intp]) -> Floats:
    shares = weights.copy()
    for members in (variants == variant for variant in np.unique(variants)):
        shares[members] = _focused(skeletons[members], weights[members])
    return shares


def _focused(skeletons: Floats, weights: Floats) -> Floats:
    """One variant's weights. Unlike glyphs, such as swash capitals, average to a smear; a few alike do not."""
    likeness = skeletons @ skeletons[np.argmax(skeletons @ (weights @ skeletons))]
    if np.average(likeness, weights=weights) >= LOOSE_BELOW:
        return weights
    focused: Floats = weights * np.exp((likeness - 1) / FOCUS)
    rescaled: Floats = focused * (weights.sum() / focused.sum())
    return rescaled


def _thumbnails(corpus: Corpus, fonts: NDArray[np.intp], character: int) -> Floats:
    fields = torch.from_numpy(corpus.fields[fonts, character]).float()[:, None]
    return functional.avg_pool2d(torch.tanh((fields - 127.5) / 48), THUMBNAIL).flatten(1).numpy()


def _components(rows: Floats, weights: Floats, count: int, seed: int) -> Floats:
    """Half-whitened: the first components stay the largest, but do not drown the rest. `rows` is centred in place."""
    centred = np.subtract(rows, weights.astype(np.float32) @ rows, out=rows)
    analysis = PCA(min(count, *rows.shape), copy=False, svd_solver="randomized", iterated_power=2, random_state=seed)
    analysis.fit(centred * np.sqrt(weights, dtype=np.float32)[:, None])
    scores = centred @ analysis.components_.T / np.sqrt(analysis.singular_values_ + 1e-6)
    return np.pad(scores / (scores.std() + 1e-6), ((0, 0), (0, count - scores.shape[1]))).astype(np.float32)
