"""The packed corpus: a folder with `corpus.json`, `arrays.safetensors` and two memory-mapped files."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from fontwright.errors import FontwrightError
from fontwright.files import SYSTEM_LITTER, staged
from fontwright.glyphs.charset import DRAWN
from fontwright.glyphs.glyphset import FIELD_SIZE, Floats, GlyphSet
from fontwright.glyphs.outlined import OUTLINED
from fontwright.spreadsheet import csv_bytes
from fontwright.training.corpus import labelling
from fontwright.training.corpus.curves import ROW_SIZE, Curves
from fontwright.training.corpus.packing import PackedFont, unpack_fields
from fontwright.training.corpus.tables import Scores

FORMAT_VERSION = 2
INDEX, ARRAYS, FIELDS, CURVES, NOTES = "corpus.json", "arrays.safetensors", "fields.u8", "curves.i16", "notes.csv"
FIRST_FIELD_SIZE = 64  # version 1 does not record it
TEST_SHARE = 0.1
SCARCE_BELOW = 16  # superfamilies with a label
NO_FIELDS = np.empty((0, FIELD_SIZE, FIELD_SIZE), np.uint8)
NO_ROWS = np.empty((0, ROW_SIZE), np.int16)


@dataclass(frozen=True)
class Entry:
    """A font to pack. One whose `file` came before is a copy, and only adds its tags."""

    file: str
    family: str
    font: PackedFont
    tags: Scores
    test: bool | None = None  # where the collection comes with a split of its own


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
    curves: Curves | None = None  # version 1 has none, and nor has a collection of pictures

    def digest(self) -> str:
        contents = repr((self.files, self.label_names)).encode() + self.labels.tobytes() + self.metrics.tobytes()
        return hashlib.sha256(contents).hexdigest()

    def glyphs(self, font: int) -> GlyphSet:
        present = self.present[font]
        return GlyphSet(
            "".join(character for character, has in zip(self.characters, present, strict=True) if has),
            unpack_fields(self.fields[font][present]),
            self.metrics[font][present],
            float(self.word_space[font]),
            float(self.slant[font]),
        )


def superfamily(family: str) -> str:
    """Relatives share their first word: Roboto, Roboto Slab."""
    return re.split(r"[\s_-]+", family.strip().casefold())[0]


def held_out(families: Sequence[str], labels: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which fonts are kept for testing.

    A superfamily stays on one side. Those with a scarce label always train,
    and so do those that make up more of the corpus than the whole test side should.
    """
    first_words = list(map(superfamily, families))
    names, superfamilies, sizes = np.unique(first_words, return_inverse=True, return_counts=True)
    digests = [hashlib.sha256(name.encode(errors="replace")).digest() for name in names]
    chosen = np.array([digest[0] < 256 * TEST_SHARE for digest in digests]) & (sizes <= TEST_SHARE * len(families))
    for column in labels.T:
        if len(holders := np.unique(superfamilies[column])) < SCARCE_BELOW:
            chosen[holders] = False
    test: NDArray[np.bool_] = chosen[superfamilies]
    return test


def write_corpus(folder: Path, entries: Iterable[Entry], notes: Callable[[], Sequence[Sequence[str]]] = list) -> None:
    """Fields go to disk as they arrive, so memory does not grow with them. `notes` is asked after the last entry."""
    with staged(folder) as temporary:
        _check_replaceable(folder)
        temporary.mkdir()
        kept: dict[str, Entry] = {}
        with (temporary / FIELDS).open("wb") as fields, (temporary / CURVES).open("wb") as curves:
            for entry in entries:
                if earlier := kept.get(entry.file):
                    kept[entry.file] = replace(earlier, tags=entry.tags | earlier.tags)
                else:
                    fields.write(entry.font.fields.tobytes())
                    curves.write(entry.font.curves.rows.astype("<i2").tobytes())
                    light = replace(entry.font, fields=NO_FIELDS, curves=replace(entry.font.curves, rows=NO_ROWS))
                    kept[entry.file] = replace(entry, font=light)
        if not kept:
            raise FontwrightError("None of the files is a usable font.")
        names, arrays = _arrays(list(kept.values()))
        (temporary / ARRAYS).write_bytes(save(arrays))
        files, families = list(kept), [entry.family for entry in kept.values()]
        index = {"version": FORMAT_VERSION, "characters": DRAWN, "labels": names, "files": files, "families": families}
        (temporary / INDEX).write_text(
            json.dumps(index | {"outlined": OUTLINED, "field_size": FIELD_SIZE}), encoding="utf-8"
        )
        if rows := notes():
            (temporary / NOTES).write_bytes(csv_bytes([("note", "about"), *rows]))
        _check_replaceable(folder)  # again, since packing can take an hour


def read_corpus(folder: Path) -> Corpus:
    try:
        index = json.loads((folder / INDEX).read_text(encoding="utf-8"))
        if index["version"] > FORMAT_VERSION:
            raise FontwrightError(f"{folder} was packed by a newer Fontwright. Upgrade to read it.")
        size = index["field_size"] if index["version"] > 1 else FIRST_FIELD_SIZE
        shape = (len(index["files"]), len(index["characters"]), size, size)
        fields = np.memmap(folder / FIELDS, np.uint8, "r", shape=shape)
        arrays = load_file(folder / ARRAYS)
        if arrays["labels"].shape != (len(index["families"]), len(index["labels"])) or len(arrays["test"]) != shape[0]:
            raise ValueError("its files disagree")
        curves = _curves(folder, index["outlined"], arrays) if index["version"] > 1 else None
        characters, files, families = index["characters"], index["files"], index["families"]
        return Corpus(characters, files, families, index["labels"], fields, **arrays, curves=curves)
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise FontwrightError(f"{folder} is not a whole corpus. Make one with `fontwright corpus`.") from error


def _curves(folder: Path, keys: list[str], arrays: dict[str, NDArray[Any]]) -> Curves | None:
    """Takes its own arrays out of `arrays`."""
    counts, advances = arrays.pop("curve_counts"), arrays.pop("advances")
    if not counts.any():
        return None
    return Curves(tuple(keys), np.memmap(folder / CURVES, "<i2", "r", shape=(counts.sum(), ROW_SIZE)), counts, advances)


def _check_replaceable(folder: Path) -> None:
    if not folder.exists():
        return
    paths = [folder] if folder.is_file() else folder.iterdir()
    held = {path.name for path in paths if not SYSTEM_LITTER.fullmatch(path.name)}
    if held and not held >= {INDEX, FIELDS}:
        raise FontwrightError(f"{folder} exists and is not a corpus. Name a new folder.")
    if held - {INDEX, ARRAYS, FIELDS, CURVES, NOTES}:
        raise FontwrightError(f"{folder} holds other files beside its corpus. Name a new folder.")


def _arrays(entries: Sequence[Entry]) -> tuple[list[str], dict[str, NDArray[Any]]]:
    """The labels' names, and the arrays of `Corpus` but for the fields."""
    fonts = [entry.font for entry in entries]
    names, labels = labelling.label_matrix([entry.tags for entry in entries], [font.measures for font in fonts])
    given = [entry.test for entry in entries]
    return names, {
        "metrics": np.array([font.metrics for font in fonts], np.float32),
        "present": np.array([font.present for font in fonts]),
        "word_space": np.array([font.word_space for font in fonts], np.float32),
        "slant": np.array([font.slant for font in fonts], np.float32),
        "quality": np.array([labelling.quality(entry.tags) for entry in entries], np.float32),
        "curve_counts": np.concatenate([font.curves.counts for font in fonts]),
        "advances": np.concatenate([font.curves.advances for font in fonts]),
        "labels": labels,
        "test": held_out([entry.family for entry in entries], labels) if None in given else np.array(given),
    }
