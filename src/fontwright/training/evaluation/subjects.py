"""What is evaluated: a model, the real fonts as a ceiling, or real fonts with shuffled labels as a floor."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.fontfile.trace import outlines_of
from fontwright.generation import Recipe, draw
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import Outlines
from fontwright.model.decoding import bitmaps
from fontwright.model.decoding.bitmaps import CAPITALS
from fontwright.model.description import Description
from fontwright.model.fields import networks
from fontwright.model.model import Model, seeded_noise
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

    def outlines(self, fonts: Fonts) -> Iterator[Outlines | None]:
        """At least the capitals, as a user would get them. None is one that could not be drawn."""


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

    def outlines(self, fonts: Fonts) -> Iterator[Outlines | None]:
        for glyphs in map(self.corpus.glyphs, fonts.tolist()):
            yield outlines_of(glyphs.only("".join(letter for letter in CAPITALS if letter in glyphs.characters)))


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
        model, names = Model(self.path), np.array(self.corpus.label_names)
        conditions = np.array([model.condition(dict.fromkeys(names[own], 1.0)) for own in labels])
        noise, drawn = seeded_noise(0, len(labels)), []
        for part in _parts(len(labels)):
            codes = model.generated(conditions[part], noise[part])
            if model.draws_bitmaps:
                ink = bitmaps.pictures(model.weights, codes, letters)
            else:
                ink = render(*networks.capitals(model.weights, codes, letters)).numpy()
            drawn.append(_bytes(ink))
        return np.concatenate(drawn)

    def outlines(self, fonts: Fonts) -> Iterator[Outlines | None]:
        model, names = Model(self.path), np.array(self.corpus.label_names)
        for seed, font in enumerate(fonts):
            try:
                yield draw(
                    Recipe(model, Prompt("", dict.fromkeys(names[self.corpus.labels[font]], 1.0)), seed), CAPITALS
                )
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
