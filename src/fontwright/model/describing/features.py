"""A font's letters as numbers, for the describer.

Stored describers were fitted on exactly these numbers, so a change to them needs a new format version of the model.
"""

from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase

import contourpy
import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.glyphset import BOTTOM, FIELD_SIZE, TOP, WIDTH, Floats, GlyphSet, cell_size
from fontwright.glyphs.measure import measure

CASES = {"capitals": ascii_uppercase, "small": ascii_lowercase}
# Labels that a rule gives by a font's measures, in every corpus.
MEASURED_LABELS = frozenset(
    {"thin", "bold", "black", "narrow", "wide", "italic", "high-contrast", "monoline", "monospace", "small-caps"}
)
KINDS = {"shapes": 1664, "outlines": 809, "metrics": 135}  # with the length of a case's block
MEASURE_COUNT = 6
# Outlines are counted apart for straight, round and diagonal letters.
GROUPS = ("EFHILThilmnrtufj", "BCDGJOPQRSUabcdegopqs", "AKMNVWXYZkvwxyz")
THUMBNAIL_SIZE = 8
STEP = 12.0  # units between the samples of an outline
TURN_EDGES = np.radians([-60, -30, -12, -4, -1, 1, 4, 12, 30, 60, 100])
COARSE_TURN_EDGES = np.radians([-45, -12, -2, 2, 12, 45, 80])
DIRECTION_EDGES = np.radians([1, 4, 15, 35, 55, 75, 86, 89, 91, 94, 105, 125, 145, 165, 176, 179])
DEPTHS = np.array([8, 16, 26, 38, 52, 70])  # units into the ink at which a stroke is sounded
HALF_STROKE_EDGES = np.array([10, 14, 19, 25, 32, 41, 51, 61])  # units


@dataclass(frozen=True)
class Features:
    blocks: dict[str, Floats]  # by "case.kind"; a font of capitals has no "small" blocks
    measures: dict[str, Floats]  # of the "capitals" alone and, where there are both cases, of all "letters"


def features_of(glyphs: GlyphSet) -> Features:
    """The font must have A–Z. Its lower case counts only if it is whole."""
    cases = {case: letters for case, letters in CASES.items() if set(letters) <= set(glyphs.characters)}
    blocks = {}
    for case, letters in cases.items():
        own = glyphs.only(letters)
        for kind, block in zip(KINDS, (_shapes(own), _outlines(own), _metrics(own)), strict=True):
            blocks[f"{case}.{kind}"] = block.astype(np.float32)
    measures = {"capitals": _measures(replace(glyphs.only(2 * ascii_uppercase), characters=LETTERS))}
    return Features(blocks, measures | ({"letters": _measures(glyphs)} if "small" in cases else {}))


def _shapes(glyphs: GlyphSet) -> Floats:
    cells = FIELD_SIZE // THUMBNAIL_SIZE
    ink = np.tanh(glyphs.fields / 24).reshape(-1, THUMBNAIL_SIZE, cells, THUMBNAIL_SIZE, cells)
    thumbnails: Floats = ink.sum(2).sum(3).ravel() / cells**2
    return thumbnails


def _metrics(glyphs: GlyphSet) -> Floats:
    """Large values are compressed, so that one swash does not outweigh the alphabet."""
    metrics = glyphs.metrics.astype(np.float64)
    sizes = np.log(np.maximum(metrics[:, [WIDTH, TOP]], 100))
    offsets = np.arcsinh(np.delete(metrics, [WIDTH, TOP], axis=1) / 60) / 5
    feet = np.abs(metrics[:, BOTTOM])
    unevenness = np.log1p(np.quantile(np.abs(metrics[:, TOP] - np.median(metrics[:, TOP])), [0.25, 0.5]))
    whole = [glyphs.slant / 10, np.log(max(glyphs.word_space, 50)), *unevenness / 3, np.log1p(np.median(feet)) / 3]
    return np.concatenate([sizes.ravel(), offsets.ravel(), whole])


def _measures(glyphs: GlyphSet) -> Floats:
    """Each is about 0 for a plain font, and about 1 where a label such as bold or narrow begins."""
    m = measure(glyphs)
    ratios = np.log([m.stem / 90, m.contrast / 1.5, m.width / 0.83]) / [0.4, 0.5, 0.2]
    return np.array([*ratios, m.slant / 5, 2 * m.monospace, 2 * m.small_caps], np.float32).clip(-3, 3)


def _outlines(glyphs: GlyphSet) -> Floats:
    """How often the outlines turn, run and stand apart by how much: serifs, corners, wobble and contrast."""
    cells = cell_size(glyphs.metrics) @ np.array([1, 1j])
    points, owners, firsts, counts = _samples(glyphs.fields, cells)
    places = np.arange(len(points), dtype=np.intp) - firsts

    def along(values: np.ndarray, steps: int) -> np.ndarray:
        shifted: np.ndarray = values[(firsts + (places + steps) % counts).astype(np.intp)]
        return shifted

    turns = {k: np.angle((along(points, k) - points) * np.conj(points - along(points, -k))) for k in (1, 2, 4, 8)}
    coarse = {k: np.digitize(turn, COARSE_TURN_EDGES) for k, turn in turns.items()}
    heading = np.angle(along(points, 1) - along(points, -1))
    soundings = points + DEPTHS[:, None] * 1j * np.exp(1j * heading)
    rows = np.rint(soundings.imag / cells.imag[owners]).astype(np.intp).clip(0, FIELD_SIZE - 1)
    columns = np.rint(soundings.real / cells.real[owners]).astype(np.intp).clip(0, FIELD_SIZE - 1)
    stroke = np.digitize(glyphs.fields[owners, rows, columns].max(0), HALF_STROKE_EDGES)
    octant = np.rint(heading * 4 / np.pi).astype(np.intp) % 4
    level = (points.imag / cells.imag[owners] * 5 / FIELD_SIZE).astype(np.intp).clip(0, 4)

    turn_bins, stroke_bins = len(COARSE_TURN_EDGES) + 1, len(HALF_STROKE_EDGES) + 1
    tallies = [
        *((np.digitize(turn, TURN_EDGES), len(TURN_EDGES) + 1) for turn in turns.values()),
        (np.digitize(heading % np.pi, DIRECTION_EDGES), len(DIRECTION_EDGES) + 1),
        (octant * stroke_bins + stroke, 4 * stroke_bins),
        (level * turn_bins + coarse[2], 5 * turn_bins),
        (coarse[1] * turn_bins + coarse[4], turn_bins**2),
        (along(coarse[2], 5) * turn_bins + coarse[2], turn_bins**2),
    ]
    groups = np.array([next(n for n, group in enumerate(GROUPS) if c in group) for c in glyphs.characters])[owners]
    totals = np.maximum(np.bincount(groups, minlength=len(GROUPS)), 1)[:, None]
    shares = [
        np.bincount(groups * size + bins, minlength=len(GROUPS) * size).reshape(-1, size) / totals
        for bins, size in tallies
    ]
    amounts = np.log1p([len(points), int((places == 0).sum())]) / 2
    return np.concatenate([np.sqrt(np.hstack(shares)).ravel(), amounts])


def _samples(
    fields: Floats, cells: NDArray[np.complexfloating]
) -> tuple[NDArray[np.complexfloating], NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """Points `STEP` apart on every contour, in units; with each one's glyph, and its contour's first point and size."""
    stacked = np.pad(fields, ((0, 0), (1, 1), (1, 1)), constant_values=-STEP).reshape(-1, FIELD_SIZE + 2)
    contours, owners = [np.zeros(1, complex)], [0]  # so that a font with no ink has features too
    for line in contourpy.contour_generator(z=stacked, line_type="Separate").lines(0.0):
        across, down = np.asarray(line).T
        owner = int(down[0] + 0.5) // (FIELD_SIZE + 2)
        ring = (across - 1) * cells[owner].real + 1j * (down - 1 - owner * (FIELD_SIZE + 2)) * cells[owner].imag
        lengths = np.concatenate([[0], np.abs(ring[1:] - ring[:-1]).cumsum()])
        count = max(3, round(lengths[-1] / STEP))
        contours.append(np.interp(np.arange(count) * (lengths[-1] / count), lengths, ring))
        owners.append(owner)
    counts = np.array([len(contour) for contour in contours])
    firsts = counts.cumsum() - counts
    return np.concatenate(contours), np.repeat(owners, counts), firsts.repeat(counts), counts.repeat(counts)
