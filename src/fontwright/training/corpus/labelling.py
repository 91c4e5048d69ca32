"""A font's labels, from its tags and from its measures."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fontwright.glyphs.measure import Measures
from fontwright.training.corpus.tables import Scores

MIN_SCORE = 50  # lower scores in the Google Fonts table are near noise
# Nearly every family has a score for this one, and a quarter have 50 to 59, which there means “neither”.
MIN_SCORES = {"/expressive/rugged": 60}
USUAL_QUALITY = 70.0
CLASSES = ("serif", "sans", "slab", "script")
# These groups rate craft, or describe a font's other scripts.
NOT_IMPRESSIONS = ("quality", "arabic", "hebrew", "indic", "sinhala", "south east asian (thai, khmer, lao)")
# Leaves that would be misread without their group. None keeps the group alone.
RENAMED = {
    "/serif/modern": "modern-serif",
    "/serif/humanist venetian": "venetian",
    "/serif/old style garalde": "old-style",
    "/slab/geometric": None,
    "/slab/humanist": None,
    "/seasonal/valentine's day": "valentines",
}


def label_matrix(tags: Sequence[Scores], measures: Sequence[Measures | None]) -> tuple[list[str], NDArray[np.bool_]]:
    """The labels' names in order, and which font has which."""
    labels = [tagged_labels(scores) for scores in tags]
    # Where the tags name classes, a font without one is a display face that belongs to none.
    untagged = set(CLASSES).difference(*labels)
    for own, measured in zip(labels, measures, strict=True):
        if measured:
            own |= measured_labels(measured) | ({measured_class(measured)} & untagged)
    columns = {name: column for column, name in enumerate(sorted(set().union(*labels)))}
    matrix = np.zeros((len(labels), len(columns)), bool)
    for row, own in zip(matrix, labels, strict=True):
        row[[columns[name] for name in own]] = True
    return list(columns), matrix


def tagged_labels(scores: Scores) -> set[str]:
    labels = set()
    for tag, score in scores.items():
        group, _, leaf = tag[1:].partition("/") if tag.startswith("/") else ("", "", tag)
        if score < MIN_SCORES.get(tag, MIN_SCORE) or group in NOT_IMPRESSIONS:
            continue
        if group in CLASSES:
            labels.add(group)
        if label := RENAMED.get(tag, "-".join(re.findall(r"[^\W_]+", leaf.replace("'", "")))):
            labels.add(label)
    return labels


def quality(scores: Scores) -> float:
    """How well the font is drawn, from 0 to 100."""
    return scores.get("/quality/drawing", USUAL_QUALITY)


def measured_labels(measures: Measures) -> set[str]:
    """The bounds lie between the corpus's weight classes 300 and 400 and 400 and 700, and at its outer tenths."""
    holds = {
        "thin": measures.stem < 55,
        "bold": measures.stem >= 130,
        "black": measures.stem >= 190,
        "narrow": measures.width < 0.66,
        "wide": measures.width > 1.02,
        "italic": measures.slant >= 6,
        "high-contrast": measures.contrast >= 3.2,
        "monoline": measures.contrast <= 1.1,
        "monospace": measures.monospace,
        "small-caps": measures.small_caps,
    }
    return {label for label, true in holds.items() if true}


def measured_class(measures: Measures) -> str:
    """One of `CLASSES`, for collections whose tags name none."""
    if measures.joined:
        return "script"
    if measures.serif < 60:
        return "sans"
    return "serif" if measures.contrast >= 1.55 else "slab"
