"""What a style code does not say, such as the angle of a nib, is drawn by lot from the code itself."""

import numpy as np

from fontwright.glyphs.glyphset import Floats

TURN = 2.0  # radians, for each unit that the code moves a lot's way


def lots(code: Floats, count: int) -> list[float]:
    """Numbers from 0 up to 1, evenly spread over seeds. They change smoothly with the code, and unrelatedly."""
    ways = np.random.default_rng(0).standard_normal((count, len(code))) / np.sqrt(len(code))
    drawn: list[float] = np.minimum(np.arccos(np.sin(TURN * ways @ code)) / np.pi, 0.999).tolist()
    return drawn
