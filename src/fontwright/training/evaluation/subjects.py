"""What is evaluated: a model, the real fonts as a ceiling, or real fonts with shuffled labels as a floor."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.generation.generation import Order, draw_order
from fontwright.glyphs.glyphset import Floats, GlyphSet
from fontwright.model import bitmaps, networks
from fontwright.model.cmle import condition_for
from fontwright.model.model import Model, seeded_noise
from fontwright.model.weights import Description
from fontwright.prompts.prompt import Prompt
from fontwright.training.corpus.packed import Corpus
from fontwright.training.gan.prompts import Labels
from fontwright.training.pictures import real_pictures, render

Fonts = NDArray[np.intp]  # rows of the corpus
Pictures = NDArray[np.uint8]  # ink, as (fonts, letters, 64, 64)

FONTS_AT_ONCE = 128


class Subject(Protocol):
    """It stands in for real fonts. A model is told only their labels, in the corpus's columns."""

    @property
    def key(self) -> str: ...

    def pictures(self, fonts: Fonts, labels: Labels, letters: str) -> Pictures: ...

    def glyphs(self, fonts: Fonts) -> Iterator[GlyphSet | None]:
        """Whole fonts, as a user would get them. None is one that could not be drawn."""


@dataclass(frozen=True)
class RealFonts:
    corpus: Corpus
    shuffled: bool = False

    @property
    def key(self) -> str:
        return "shuffled" if self.shuffled else "real"

    def pictures(self, fonts: Fonts, labels: Labels, letters: str) -> Pictures:
        fonts = np.random.default_rng(0).permutation(fonts) if self.shuffled else fonts
        return np.concatenate(
            [_bytes(real_pictures(self.corpus, fonts[part], letters).numpy()) for part in _parts(len(fonts))]
        )

    def glyphs(self, fonts: Fonts) -> Iterator[GlyphSet | None]:
        return map(self.corpus.glyphs, fonts.tolist())


@dataclass(frozen=True)
class Trained:
    """The file is opened for each use, so that memory does not grow with the number of models."""

    corpus: Corpus
    path: Path
    description: Description

    @property
    def key(self) -> str:
        return self.description.id

    def pictures(self, fonts: Fonts, labels: Labels, letters: str) -> Pictures:
        """As the generator gives them, with none of the choosing and mending that `generate` adds."""
        weights, columns = Model(self.path).weights, dict(zip(self.corpus.label_names, labels.T, strict=True))
        asked = np.stack([columns.get(label, np.zeros(len(labels))) for label in self.description.labels], 1)
        conditions, noise = condition_for(asked.astype(np.float32), weights["shares"]), seeded_noise(0, len(labels))
        drawn = []
        for part in _parts(len(labels)):
            if bitmaps.draws_bitmaps(weights):
                ink = bitmaps.pictures(weights, conditions[part], noise[part], letters)
            else:
                codes = networks.generator(weights, conditions[part], noise[part])
                ink = render(*networks.capitals(weights, codes, letters)).numpy()
            drawn.append(_bytes(ink))
        return np.concatenate(drawn)

    def glyphs(self, fonts: Fonts) -> Iterator[GlyphSet | None]:
        model, names = Model(self.path), np.array(self.corpus.label_names)
        for seed, font in enumerate(fonts):
            try:
                yield draw_order(Order(model, Prompt("", dict.fromkeys(names[self.corpus.labels[font]], 1.0)), seed))
            except FontwrightError:
                yield None


def open_subject(corpus: Corpus, path: Path) -> Trained:
    description = Model(path).description
    if set(description.labels).isdisjoint(corpus.label_names):
        raise FontwrightError(f"{path} has none of the corpus's labels.")
    return Trained(corpus, path, description)


def _parts(count: int) -> Iterator[slice]:
    return (slice(first, first + FONTS_AT_ONCE) for first in range(0, count, FONTS_AT_ONCE))


def _bytes(ink: Floats) -> Pictures:
    return np.rint(255 * ink).astype(np.uint8)
