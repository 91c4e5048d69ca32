"""A font's labels, from its tags and from its measures."""

import re

from fontwright.glyphs.measure import Measures
from fontwright.training.tables import Scores

MIN_SCORE = 50  # lower scores in the Google Fonts table are near noise
USUAL_QUALITY = 70.0
CLASSES = ("serif", "sans", "slab", "script")
# Leaves that would be misread without their group. None keeps the group alone.
RENAMED = {
    "/serif/modern": "modern-serif",
    "/serif/humanist venetian": "venetian",
    "/serif/old style garalde": "old-style",
    "/slab/geometric": None,
    "/slab/humanist": None,
    "/seasonal/valentine's day": "valentines",
}


def tagged_labels(scores: Scores) -> set[str]:
    labels = set()
    for tag, score in scores.items():
        group, _, leaf = tag[1:].partition("/") if tag.startswith("/") else ("", "", tag)
        if score < MIN_SCORE or group == "quality":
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
