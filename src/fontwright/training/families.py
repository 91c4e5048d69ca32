"""The table of training families that `model.codes.families` reads."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.silhouettes import SIZE, silhouettes
from fontwright.model.codes.families import AXES, ITALICS, MEANS, PROTECTED, RELATIVES, SKETCHES, sketched
from fontwright.model.fields.styles import ITALIC_FROM, TEXT_CLASSES
from fontwright.model.weights import Weights
from fontwright.training.corpus.packed import Corpus, superfamily
from fontwright.training.provenance import family_digests

COMPONENTS = 16  # of a letter; 44 agree no better with whole silhouettes
FONTS_PER_FAMILY = 1.5  # on average
TRACED_FIRST = 20.0  # times the squared distance
PROTECTED_FROM = 100  # superfamilies; among fewer, even an unrelated font has most of its letters nearest to one


@dataclass(frozen=True)
class Families:
    names: list[str]  # one for each row
    arrays: dict[str, np.ndarray]


def family_table(corpus: Corpus, named: bool) -> Families:
    """Of the training fonts that have both cases. Unless they are `named`, a digest stands for each family's name."""
    fonts, pictures = _silhouettes(corpus)
    if not len(fonts):
        return Families([], {})
    means = pictures.mean(0)
    centred = (pictures[:, letter] - mean for letter, mean in enumerate(means))
    axes = np.array([np.linalg.eigh(rows.T @ rows)[1].T[::-1][:COMPONENTS] for rows in centred])
    protected = len({superfamily(corpus.families[font]) for font in fonts}) >= PROTECTED_FROM
    table = _table(corpus, fonts, sketched(pictures, means, axes), named, protected)
    return Families(table.names, table.arrays | {MEANS: means, AXES: axes.reshape(-1, SIZE**2)})


def extended_table(base: Weights, corpus: Corpus, named: bool) -> Families:
    """A model's table with the fonts that it is taught. It is meant to follow those, so they are not protected."""
    if not base.description.families:
        return Families([], {})
    fonts, pictures = _silhouettes(corpus)
    sketches = sketched(pictures, base[MEANS], base[AXES].reshape(len(LETTERS), -1, SIZE**2))
    added = _table(corpus, fonts, sketches, named, protected=False)
    added.arrays[RELATIVES] += int(base[RELATIVES].max()) + 1
    arrays = {name: np.concatenate([base[name].astype(rows.dtype), rows]) for name, rows in added.arrays.items()}
    return Families(base.description.families + added.names, arrays | {name: base[name] for name in (MEANS, AXES)})


def _silhouettes(corpus: Corpus) -> tuple[NDArray[np.intp], Floats]:
    """The fonts, and their pictures: (fonts, letters, pixels)."""
    whole = corpus.present[:, [corpus.characters.index(letter) for letter in LETTERS]].all(1)
    fonts = np.flatnonzero(whole & ~corpus.test)
    pictures = np.empty((len(fonts), len(LETTERS), SIZE**2), np.float32)
    for row, font in enumerate(fonts.tolist()):
        pictures[row] = silhouettes(corpus.glyphs(font), LETTERS)
    return fonts, pictures


def _table(corpus: Corpus, fonts: NDArray[np.intp], sketches: Floats, named: bool, protected: bool) -> Families:
    families, sloped = np.array(corpus.families)[fonts], corpus.slant[fonts] >= ITALIC_FROM
    italics = sloped & np.isin(families, families[~sloped])
    traced = np.asarray(~corpus.labels[fonts][:, np.isin(corpus.label_names, TEXT_CLASSES)].any(1))
    rows = sketches.reshape(len(families), len(LETTERS) * sketches.shape[-1])
    kept = _representatives(families, italics, traced, rows)
    names = families[kept].tolist()
    relatives = np.unique(list(map(superfamily, names)), return_inverse=True)[1].astype(np.int32)
    return Families(
        names if named else [f"unnamed family {digest}" for digest in family_digests(names)],
        {SKETCHES: rows[kept], RELATIVES: relatives, PROTECTED: np.full(len(kept), protected), ITALICS: italics[kept]},
    )


def _representatives(
    families: np.ndarray, italics: NDArray[np.bool_], traced: NDArray[np.bool_], sketches: Floats
) -> list[int]:
    """Each family's most typical font that is no italic, and then the fonts that are furthest from any before them.

    Among those, the styles of scripts and display faces come first, since they are the ones that get copied.
    """
    kept = []
    for members in (np.flatnonzero((families == family) & ~italics) for family in np.unique(families)):
        kept.append(int(members[np.linalg.norm(sketches[members] - sketches[members].mean(0), axis=1).argmin()]))
    lengths, gaps = np.square(sketches).sum(1), np.full(len(sketches), np.inf)
    for count in range(min(len(sketches), round(FONTS_PER_FAMILY * len(kept)))):
        if count == len(kept):
            kept.append(int(np.argmax(np.where(traced, TRACED_FIRST, 1) * gaps)))
        gaps = np.minimum(gaps, lengths + lengths[kept[count]] - 2 * sketches @ sketches[kept[count]])
    return kept
