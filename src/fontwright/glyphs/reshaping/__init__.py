"""New strokes and proportions for outlines of any origin. Every node is kept, so the results can be interpolated."""

from dataclasses import replace

from fontwright.glyphs.charset import LETTERS
from fontwright.glyphs.outline import Outlines
from fontwright.glyphs.reshaping.change import Reshaping
from fontwright.glyphs.reshaping.surveying import survey_of

__all__ = ["Reshaping", "reshaped"]


def reshaped(outlines: Outlines, change: Reshaping, bent: Outlines | None = None, by_letter: bool = False) -> Outlines:
    """The glyphs must include those of `surveying.SURVEYED`. Each comes out the same whatever others are there.

    `bent` is the same outlines with their points moved. The result then has its shapes, with these strokes.
    Level strokes gain only what an e can spare. With `by_letter` that holds just for such crowded letters, so that the
    face keeps its contrast.
    """
    if change == Reshaping() and (bent is None or bent is outlines):
        return outlines
    from fontwright.glyphs.reshaping.drawing import redrawn  # SciPy is slow to import, and most fonts need none of it

    inked = {key: glyph for key, glyph in outlines.glyphs.items() if glyph.contours}
    advances = [inked[key].advance for key in LETTERS if key in inked]
    pitch = advances[0] if max(advances) - min(advances) < 0.5 else None
    glyphs = outlines.glyphs | redrawn(inked, (bent or outlines).glyphs, survey_of(inked), change, pitch, by_letter)
    return replace(outlines, glyphs=glyphs, word_space=outlines.word_space * change.width ** (1 if pitch else 0.5))
