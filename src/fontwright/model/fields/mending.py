"""Repairs to fields: faint hairlines are strengthened, breaks bridged, openings cleared and crumbs removed."""

import heapq
import math
from itertools import takewhile

import cv2
import numpy as np

from fontwright.glyphs.glyphset import Floats, GlyphSet

# The most pieces that a character should have, where that is not one.
PIECES = dict.fromkeys('ij0!?:;"=¢™#$\u0308', 2) | {"÷": 3, "%": 3, "*": 6, "±": 2, "¶": 2, "¤": 5, "©": 3, "®": 3}
# The most counters that a letter of a ruled design should have, for those whose openings close first.
COUNTERS = dict.fromkeys("CEFGSZcsz235!:;", 0) | dict.fromkeys("ae", 1)
DOTTED_SIGNS, DOTTED_LETTERS = "!?:;", "ij"
SLIT = 5.0  # units; half the width of an opening that is as good as closed
SOLID = 0.91  # of its hull; an s, or the tail of a g, with more ink has no openings left
G_BOWL = 0.57  # of a field's rows; the tail is below
THINNINGS = (4.0, 8.0, 12.0, 16.0)  # units on each side
HAIRLINE = 8.5  # units; half the width to which a faint stroke is restored
FAINT = 9.0  # units; a ridge of the field that is no further below zero is a stroke
MAX_GAP_DEPTH = 30.0  # units below zero that a bridge may cross
HAZE_BAND = 24.0  # units
CRUMB_SHARE = 0.03  # of a glyph's ink


def strengthen(field: Floats, cell: tuple[float, float]) -> Floats:
    """Lift the field's ridges, where it stays near zero, to the height of a hairline.

    An unsure decoder draws a thin stroke as a ridge that is too low. A true gap between two inks is a valley.
    """
    smooth = cv2.GaussianBlur(field, (5, 5), 1.0)
    crest = (field - smooth > 0.2 * max(cell)) & (field > -FAINT) & (field < HAIRLINE)
    top = cv2.dilate(field, np.ones((5, 5), np.uint8))  # wide enough to see that a corner belongs to a thick stroke
    lift = (np.maximum(HAIRLINE - top, 0) * crest).astype(np.float32)
    lifted: Floats = field + cv2.GaussianBlur(cv2.dilate(lift, np.ones((3, 3), np.uint8)), (5, 5), 1.0)
    return lifted


def surplus_pieces(character: str, field: Floats) -> int:
    """How many pieces too many the character has. No ink at all counts as many."""
    pieces = _pieces(field)
    return max(0, pieces - PIECES.get(character, 1)) if pieces else field.size


def _pieces(field: Floats, level: float = 0) -> int:
    return int(cv2.connectedComponents((field > level).view(np.uint8), connectivity=4)[0]) - 1


def is_clogged(character: str, field: Floats) -> bool:
    """Whether an opening has closed, as that of a black s may, or the gap beside a dot."""
    if character in DOTTED_SIGNS + DOTTED_LETTERS and _pieces(field, -SLIT) < 2:
        return True
    open_part = field[int(G_BOWL * len(field)) :] if character == "g" else field
    if character in "gsS" and len(ink := np.argwhere(open_part > 0).astype(np.int32)) > 2:
        hull = cv2.convexHull(ink)
        if len(ink) > SOLID * (cv2.contourArea(hull) + cv2.arcLength(hull, True) / 2):
            return True
    most = COUNTERS.get(character)
    return most is not None and any(counters(field, level) > most for level in (-SLIT, 0, SLIT))


def counters(field: Floats, level: float = 0) -> int:
    """The closed ones, where ink is what lies above that level."""
    white = cv2.copyMakeBorder((field < level).view(np.uint8), 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=1)
    return int(cv2.connectedComponents(white, connectivity=4)[0]) - 2


def unclogged(character: str, field: Floats) -> Floats:
    """Thinned as little as will open it. If it would break first, it is left."""
    thinned = (field - np.float32(units) for units in THINNINGS)
    whole = takewhile(lambda one: not surplus_pieces(character, one - np.float32(HAIRLINE)), thinned)
    return next((one for one in whole if not is_clogged(character, one)), field)


def mend(character: str, field: Floats, cell: tuple[float, float]) -> Floats:
    """Join the smallest surplus piece to its nearest neighbour, or drop it if it is a crumb, until none is left."""
    if field.max() < HAIRLINE / 2:
        field = field + (HAIRLINE - field.max())
    for _ in range(surplus_pieces(character, field)):
        _, pieces, statistics, _ = cv2.connectedComponentsWithStats((field > 0).view(np.uint8), connectivity=4)
        areas = statistics[1:, cv2.CC_STAT_AREA]
        if len(areas) <= PIECES.get(character, 1):
            break
        piece = pieces == 1 + areas.argmin()
        crumb = areas.min() < CRUMB_SHARE * areas.sum()
        if path := _ridge_path(field, piece, FAINT if crumb else MAX_GAP_DEPTH):
            field = np.maximum(field, _stroke(np.array(path), field.shape[0], cell))
        elif crumb:
            field = np.where(piece, -field - 1, field)
        else:
            break
    return field


def _ridge_path(field: Floats, piece: np.ndarray, depth: float) -> list[tuple[int, int]]:
    """The cheapest way from the piece to other ink, as cells, keeping to where the field is highest."""
    heights, own, size = field.tolist(), piece.tolist(), len(field)
    queue = [(0.0, (row, column), (row, column)) for row, column in np.argwhere(piece).tolist()]
    came_from: dict[tuple[int, int], tuple[int, int]] = {}
    while queue:
        cost, cell, previous = heapq.heappop(queue)
        if cell in came_from:
            continue
        came_from[cell] = previous
        row, column = cell
        if heights[row][column] > 0 and not own[row][column]:
            path = [cell]
            while came_from[path[-1]] != path[-1]:
                path.append(came_from[path[-1]])
            return path
        for r in range(max(row - 1, 0), min(row + 2, size)):
            for c in range(max(column - 1, 0), min(column + 2, size)):
                if heights[r][c] > -depth and (r, c) not in came_from and not own[r][c]:
                    step = math.hypot(r - row, c - column) * (4 + max(0, -heights[r][c]))
                    heapq.heappush(queue, (cost + step, (r, c), cell))
    return []


def _stroke(path: np.ndarray, size: int, cell: tuple[float, float]) -> Floats:
    """The field of a hairline along a smoothed path of cells."""
    points = path[:, 1] * cell[0] + 1j * path[:, 0] * cell[1]
    t = np.linspace(0, 1, len(points))
    points = np.polyval(np.polyfit(t, points, min(2, len(points) - 1)), np.linspace(-0.1, 1.1, 4 * len(points)))
    grid = np.arange(size) * cell[0] + 1j * np.arange(size)[:, None] * cell[1]
    stroke: Floats = (max(HAIRLINE, 0.8 * max(cell)) - np.abs(grid[..., None] - points).min(2)).astype(np.float32)
    return stroke


def haze(field: Floats, cell: tuple[float, float]) -> float:
    """How unsure the decoder was: just outside the ink a true field has slope 1, and a mean of shapes less."""
    inner = field[1:-1, 1:-1]
    band = (inner < 0) & (inner > -HAZE_BAND)
    across, down = (field[1:-1, 2:] - field[1:-1, :-2])[band], (field[2:, 1:-1] - field[:-2, 1:-1])[band]
    slope = np.hypot(across / (2 * cell[0]), down / (2 * cell[1]))
    return float(np.square(1 - np.minimum(slope, 1)).mean()) if band.any() else 1.0


def mean_haze(draft: GlyphSet) -> float:
    return float(np.mean([haze(draft.field(letter), draft.cell_size(letter)) for letter in draft.characters]))
