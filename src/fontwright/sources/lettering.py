"""Whether the glyphs that a font has for A–Z are those letters, and not dingbats, symbols or bars.

Any one letter may be drawn in an unheard-of way. But a whole alphabet shows three signs that pictures lack: ink where a
schematic letter has its strokes, kinship between the usual letters (E and F, O and Q), and a narrow i and a wide m.
"""

from statistics import fmean
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np

from fontwright.glyphs.glyphset import BOTTOM, PADDING, TOP, WIDTH, Floats, GlyphSet

COLUMNS, ROWS = 5, 7
MIN_LIKENESS = 0.25
# Each letter fills its own ink box.
CAPITALS = """
..#.. ####. .#### ####. ##### ##### .#### #...# .###. ....# #...# #.... #...#
..#.. #...# #.... #...# #.... #.... #.... #...# .###. ....# #..#. #.... ##.##
.#.#. #...# #.... #...# #.... #.... #.... #...# .###. ....# #.#.. #.... ##.##
.#.#. ####. #.... #...# ####. ####. #..## ##### .###. ....# ###.. #.... #.#.#
.###. #...# #.... #...# #.... #.... #...# #...# .###. ....# #..#. #.... #.#.#
#...# #...# #.... #...# #.... #.... #...# #...# .###. #...# #..#. #.... #.#.#
#...# ####. .#### ####. ##### #.... .###. #...# .###. .###. #...# ##### #...#

#...# .###. ####. .###. ####. .#### ##### #...# #...# #.#.# #...# #...# #####
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #.#.# .#.#. .#.#. ...#.
##..# #...# #...# #...# #...# ##... ..#.. #...# .#.#. #.#.# .###. .#.#. ...#.
#.#.# #...# ####. #...# ####. .###. ..#.. #...# .#.#. ##### ..#.. ..#.. ..#..
#..## #...# #.... #...# #..#. ...## ..#.. #...# .#.#. ##.## .###. ..#.. .#...
#..## #...# #.... .###. #..#. ....# ..#.. #...# ..#.. .#.#. .#.#. ..#.. .#...
#...# .###. #.... ...## #...# ####. ..#.. .###. ..#.. .#.#. #...# ..#.. #####
"""
SMALL_LETTERS = """
.###. #.... .#### ....# .###. ..### .#### #.... .###. ...## #.... .###. #####
....# #.... #.... ....# #...# .#... #...# #.... ..... ..... #.... .###. #.#.#
....# ####. #.... .#### #...# ####. #...# ####. .###. ...## #..#. .###. #.#.#
.#### #...# #.... #...# ##### .#... #...# #...# .###. ...## #.#.. .###. #.#.#
#...# #...# #.... #...# #.... .#... .#### #...# .###. ...## ###.. .###. #.#.#
#...# #...# #.... #...# #.... .#... ....# #...# .###. ...## #..#. .###. #.#.#
.#### ####. .#### .#### .#### .#... .###. #...# .###. ####. #...# .###. #.#.#

####. .###. ####. .#### ##### .#### .#... #...# #...# #.#.# #...# #...# #####
#...# #...# #...# #...# ##... #.... ##### #...# #...# #.#.# .#.#. #...# ...#.
#...# #...# #...# #...# ##... ##... .#... #...# .#.#. #.#.# .###. .#.#. ...#.
#...# #...# #...# #...# ##... .###. .#... #...# .#.#. ##### ..#.. .#.#. ..#..
#...# #...# ####. .#### ##... ...## .#... #...# .#.#. ##.## .###. ..#.. .#...
#...# #...# #.... ....# ##... ....# .#... #...# ..#.. .#.#. .#.#. ..#.. .#...
#...# .###. #.... ....# ##... ####. ..### .#### ..#.. .#.#. #...# ##... #####
"""
WIDTHS = {"i": 0.0, "l": 0.0, "j": 0.3, "m": 2.0, "w": 2.0, "I": 0.0, "J": 0.3, "L": 0.8, "M": 2.0, "W": 2.0}
WIDTH_SHARE = 1 / 3  # of the weight that the other two signs have
PAIRS = np.triu_indices(len(ascii_uppercase), 2)  # not neighbours, which are alike in a font of pictures too


def likeness_to_letters(glyphs: GlyphSet) -> float:
    """About 0.1 by chance, and above 1 for a text face. The glyphs must include A–Z."""
    alphabets = ((ascii_uppercase, CAPITALS), (ascii_lowercase, SMALL_LETTERS))
    return fmean(_likeness(glyphs.only(own), drawn) for own, drawn in alphabets if set(own) <= set(glyphs.characters))


def _likeness(letters: GlyphSet, schematic: str) -> float:
    usual, fields = _distinctive(_strokes(schematic)), _distinctive(letters.fields.reshape(len(letters.fields), -1))
    inks = _distinctive(np.array([_coarse(letters, letter) for letter in letters.characters]))
    strokes = abs(float((inks * usual).sum(1).mean()))  # white on black counts too
    kinship = _correlation((fields @ fields.T)[PAIRS], (usual @ usual.T)[PAIRS])
    widths = _correlation(letters.metrics[:, WIDTH], np.array([WIDTHS.get(c, 1.0) for c in letters.characters]))
    return strokes + kinship + WIDTH_SHARE * widths


def _correlation(first: Floats, second: Floats) -> float:
    return float(np.corrcoef(first, second)[0, 1]) if np.ptp(first) > 1e-3 else 0.0


def _coarse(glyphs: GlyphSet, letter: str) -> Floats:
    """The share of ink in each cell of a grid over the letter's box."""
    field = glyphs.field(letter)
    extents = glyphs.metric(letter, TOP) - glyphs.metric(letter, BOTTOM), glyphs.metric(letter, WIDTH)
    top, left = (int(len(field) * PADDING / (extent + 2 * PADDING)) for extent in extents)
    ink = (field[top : len(field) - top, left : len(field) - left] > 0).astype(np.float32)
    return np.asarray(cv2.resize(ink, (COLUMNS, ROWS), interpolation=cv2.INTER_AREA), np.float32).ravel()


def _strokes(schematic: str) -> Floats:
    cells = np.array([mark == "#" for mark in schematic if mark in "#."], np.float32)
    return cells.reshape(2, ROWS, -1, COLUMNS).transpose(0, 2, 1, 3).reshape(-1, ROWS * COLUMNS)


def _distinctive(letters: Floats) -> Floats:
    """How each letter differs from the alphabet's mean, whatever its weight, as a unit vector."""
    own = letters - letters.mean(0)
    own -= own.mean(1, keepdims=True)
    vectors: Floats = own / (np.linalg.norm(own, axis=1, keepdims=True) + 1e-3)
    return vectors
