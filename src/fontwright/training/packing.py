"""Turning font files into the arrays of a corpus, on every core."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
import uharfbuzz as hb
from numpy.typing import NDArray

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import DRAWN, LETTERS
from fontwright.glyphs.extract import extract_glyphs
from fontwright.glyphs.glyphset import FIELD_RANGE, FIELD_SIZE, METRIC_COUNT, Floats
from fontwright.glyphs.measure import Measures, measure
from fontwright.glyphs.source import open_font, read_sfnt


@dataclass(frozen=True)
class PackedFont:
    """One font with a row for every character of `DRAWN`; `present` masks those that it lacks."""

    family: str
    fields: NDArray[np.uint8]
    metrics: Floats
    present: NDArray[np.bool_]
    word_space: float
    slant: float
    measures: Measures | None  # None for a font with no lower case


def pack_fonts(paths: Sequence[Path]) -> Iterator[PackedFont | str]:
    """For each file in order, its arrays, or a line that says why it is of no use."""
    pool = ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=_one_thread)
    try:
        yield from pool.map(_pack_font, paths, chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)


def unpack_fields(packed: NDArray[np.uint8]) -> Floats:
    return (packed / np.float32(127.5) - 1) * FIELD_RANGE


def _one_thread() -> None:
    cv2.setNumThreads(1)


def _pack_font(path: Path) -> PackedFont | str:
    try:
        font = open_font(read_sfnt(path))
    except FontwrightError as error:
        return str(error)
    try:
        glyphs = extract_glyphs(font)
    except FontwrightError as error:
        return f"{path}: {error}"
    present = np.array([character in glyphs.characters for character in DRAWN])
    fields = np.zeros((len(DRAWN), FIELD_SIZE, FIELD_SIZE), np.uint8)
    fields[present] = np.rint((glyphs.fields / FIELD_RANGE + 1) * 127.5)
    metrics = np.zeros((len(DRAWN), METRIC_COUNT), np.float32)
    metrics[present] = glyphs.metrics
    kinds = (hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY)
    family = next(filter(None, map(font.face.get_name, kinds)), path.stem)
    glyphs = replace(glyphs, fields=unpack_fields(fields[present]))
    measures = measure(glyphs) if glyphs.characters.startswith(LETTERS) else None
    return PackedFont(family, fields, metrics, present, glyphs.word_space, glyphs.slant, measures)
