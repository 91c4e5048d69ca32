"""The packed corpus: a folder with `corpus.json`, `arrays.safetensors` and the memory-mapped `fields.u8`."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from fontwright.errors import FontwrightError
from fontwright.files import staged
from fontwright.glyphs.charset import DRAWN
from fontwright.glyphs.glyphset import FIELD_SIZE, Floats, GlyphSet
from fontwright.training import labelling
from fontwright.training.packing import PackedFont, unpack_fields
from fontwright.training.tables import Scores

FORMAT_VERSION = 1
INDEX = "corpus.json"
TEST_SHARE = 0.1
SCARCE_BELOW = 16  # superfamilies with a label


@dataclass(frozen=True)
class Entry:
    file: str
    family: str
    font: PackedFont
    tags: Scores


@dataclass(frozen=True)
class Corpus:
    """N fonts, C characters, K labels."""

    characters: str
    files: list[str]
    families: list[str]
    label_names: list[str]
    fields: NDArray[np.uint8]  # (N, C, size, size): 0 is -FIELD_RANGE and 255 is +FIELD_RANGE
    metrics: Floats  # (N, C, METRIC_COUNT)
    present: NDArray[np.bool_]  # (N, C)
    word_space: Floats  # (N,)
    slant: Floats  # (N,)
    quality: Floats  # (N,)
    labels: NDArray[np.bool_]  # (N, K)
    test: NDArray[np.bool_]  # (N,)

    def glyphs(self, font: int) -> GlyphSet:
        present = self.present[font]
        return GlyphSet(
            "".join(character for character, has in zip(self.characters, present, strict=True) if has),
            unpack_fields(self.fields[font][present]),
            self.metrics[font][present],
            float(self.word_space[font]),
            float(self.slant[font]),
        )


def held_out(families: Sequence[str], labels: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which fonts are kept for testing.

    Relatives share their first word (Roboto, Roboto Slab), and so their side. Those with a scarce label always train.
    """
    superfamilies = np.array([re.split(r"[\s_-]+", family.strip().casefold())[0] for family in families])
    scarce = np.array([len(set(superfamilies[column])) < SCARCE_BELOW for column in labels.T], bool)
    chosen = np.array([hashlib.sha256(name.encode()).digest()[0] < 256 * TEST_SHARE for name in superfamilies])
    test: NDArray[np.bool_] = chosen & ~np.isin(superfamilies, superfamilies[labels[:, scarce].any(1)])
    return test


def write_corpus(folder: Path, entries: Iterable[Entry]) -> None:
    """Fields go to disk as they arrive, so memory does not grow with them."""
    if folder.exists() and not (folder / INDEX).exists() and (folder.is_file() or any(folder.iterdir())):
        raise FontwrightError(f"{folder} exists and is not a corpus. Name a new folder.")
    if (folder / INDEX).exists() and len(list(folder.iterdir())) > 3:
        raise FontwrightError(f"{folder} holds other files beside its corpus. Name a new folder.")
    rows, labels, classes = [], [], []
    with staged(folder) as temporary:
        temporary.mkdir()
        with (temporary / "fields.u8").open("wb") as fields:
            for entry in entries:
                font = entry.font
                fields.write(font.fields.tobytes())
                quality = labelling.quality(entry.tags)
                rows.append(
                    (entry.file, entry.family, font.metrics, font.present, font.word_space, font.slant, quality)
                )
                measured = labelling.measured_labels(font.measures) if font.measures else set()
                labels.append(labelling.tagged_labels(entry.tags) | measured)
                classes.append({labelling.measured_class(font.measures)} if font.measures else set())
        if not rows:
            raise FontwrightError("None of the files is a usable font.")
        # Where the tags name classes, a font without one is a display face that belongs to none.
        untagged = set(labelling.CLASSES).difference(*labels)
        labels = [own | (measured & untagged) for own, measured in zip(labels, classes, strict=True)]
        names = sorted(set().union(*labels))
        files, families, metrics, present, word_space, slant, qualities = zip(*rows, strict=True)
        arrays = {
            "metrics": np.array(metrics, np.float32),
            "present": np.array(present),
            "word_space": np.array(word_space, np.float32),
            "slant": np.array(slant, np.float32),
            "quality": np.array(qualities, np.float32),
            "labels": np.array([[name in own for name in names] for own in labels], bool),
        }
        arrays["test"] = held_out(families, arrays["labels"])
        save_file(arrays, temporary / "arrays.safetensors")
        index = {"version": FORMAT_VERSION, "characters": DRAWN, "labels": names, "files": files, "families": families}
        (temporary / INDEX).write_text(json.dumps(index), encoding="utf-8")


def read_corpus(folder: Path) -> Corpus:
    try:
        index = json.loads((folder / INDEX).read_text(encoding="utf-8"))
        if index["version"] > FORMAT_VERSION:
            raise FontwrightError(f"{folder} was packed by a newer Fontwright. Upgrade to read it.")
        shape = (len(index["files"]), len(index["characters"]), FIELD_SIZE, FIELD_SIZE)
        fields = np.memmap(folder / "fields.u8", np.uint8, "r", shape=shape)
        arrays = load_file(folder / "arrays.safetensors")
        return Corpus(index["characters"], index["files"], index["families"], index["labels"], fields, **arrays)
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise FontwrightError(f"{folder} is not a whole corpus. Make one with `fontwright corpus`.") from error
