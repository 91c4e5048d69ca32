"""The kerning of a whole font: what its designer or the network asks for, as far as the ink leaves room, in classes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from fontwright.fontfile.kerning.network import USUAL, forward, glyph_inputs, is_kerned, pair_inputs, shipped_weights
from fontwright.fontfile.kerning.profiles import NO_INK, Profiles, band_of, profiles
from fontwright.glyphs.glyphset import Floats
from fontwright.glyphs.outline import NOT_KERNED, Glyph, OwnKerning
from fontwright.glyphs.repertoire import COMMON, REPERTOIRE

UNKERNED_FORMS = (".notdef", ".tf", ".tosf", ".numr", ".dnom")
# Lengths are in units at CAP_HEIGHT.
SMALLEST_KERN = 10
KERN_STEP = 10  # so that many classes are equal, and merge
ROUNDED_DOWN = 0.4  # of a step, at most
COMMON_UP_TO = "ÿ"  # each of these is kerned by its own ink, and so alike in a font of only some characters
CLEARANCE = 24.0  # that kerning leaves between two inks
ACCENT_CLEARANCE = 25.0  # more, beside an accent
TOUCHING, PARTED = 4.0, 16.0  # inks that are nearer than the first are pushed to the second
FURTHEST_PUSH = 200.0
OVERHANG_STEP = 40.0  # accents that stand out from their letter by about as much share a class

Values = NDArray[np.int16]


@dataclass(frozen=True)
class Kerning:
    firsts: list[list[str]]  # classes of keys, each of one script
    seconds: list[list[str]]
    values: Values  # (firsts, seconds)


@dataclass(frozen=True)
class _Side:
    """The glyphs in classes, by their left or by their right side."""

    classes: list[list[str]]
    scripts: NDArray[np.str_]
    models: NDArray[np.intp]  # for each class, the row of the glyph that the network looks at
    ink: Floats  # (masters, classes, BANDS): the tightest profile of any member
    guarded: Floats  # the same, with room around accents


def script_of(key: str) -> str:
    return REPERTOIRE[key].script if key in REPERTOIRE else COMMON


def kern(
    masters: Sequence[Mapping[str, Glyph]], own: Sequence[OwnKerning] = (), pixels: bool = False
) -> list[Kerning | None]:
    """For the upright glyphs of each master, in the same classes. None without a lower case to judge the spacing by.

    `own` has each master's pairs that are decided already. A font of `pixels` gets no others.
    """
    own = own or [NOT_KERNED] * len(masters)
    inked = {key for key, glyph in masters[0].items() if glyph.contours or glyph.components}
    if not inked.issuperset(USUAL) or (pixels and not own[0].pairs):
        return [None] * len(masters)
    keys = [key for key in masters[0] if key in inked and is_kerned(key) and not key.endswith(UNKERNED_FORMS)]
    seen = [profiles(glyphs, keys) for glyphs in masters]
    firsts, seconds = _side(keys, seen, "right", own[0]), _side(keys, seen, "left", own[0])
    values = np.array([_values(keys, one, firsts, seconds, at, own[at], pixels) for at, one in enumerate(seen)])
    first_classes, values = _merged(firsts, values)
    second_classes, turned = _merged(seconds, values.swapaxes(1, 2))
    return [Kerning(first_classes, second_classes, one.T) if turned.any() else None for one in turned]


def _side(keys: list[str], seen: Sequence[Profiles], side: Literal["left", "right"], own: OwnKerning) -> _Side:
    """A glyph goes with the one whose side it has, unless its accents may be in the way: Tä is looser than Ta."""
    rows = {key: row for row, key in enumerate(keys)}
    models = np.array([rows.get(getattr(REPERTOIRE.get(key), side, key), row) for key, row in rows.items()])
    ink = np.array([getattr(one, side) for one in seen])
    added = (ink < ink[:, models] - CLEARANCE) & (ink[:, models] == NO_INK)
    above = added[..., band_of(0) :].any((0, 2)) & np.array([key[0].islower() for key in keys])
    below = added[..., : band_of(0)].any((0, 2))
    overhang = np.ceil((ink[:, models].min(2) - ink.min(2) - TOUCHING).max(0).clip(min=0) / OVERHANG_STEP)
    classes: dict[tuple[object, ...], list[int]] = {}
    traits = zip(map(script_of, keys), models.tolist(), above.tolist(), below.tolist(), overhang.tolist(), strict=True)
    for row, trait in enumerate(traits):
        alone = (keys[row] <= COMMON_UP_TO and len(keys[row]) == 1) or keys[row] in own.characters
        classes.setdefault((*trait, keys[row] * alone), []).append(row)
    order = [row for members in classes.values() for row in members]
    starts = np.cumsum([0, *map(len, classes.values())])[:-1]
    return _Side(
        [[keys[row] for row in members] for members in classes.values()],
        np.array([script for script, *_ in classes]),
        models[order][starts],
        np.minimum.reduceat(ink[:, order], starts, axis=1),
        np.minimum.reduceat((ink - np.float32(ACCENT_CLEARANCE) * added)[:, order], starts, axis=1),
    )


def _values(
    keys: list[str], seen: Profiles, firsts: _Side, seconds: _Side, master: int, own: OwnKerning, pixels: bool
) -> Values:
    """Only pairs within one script, or with a sign, are kerned: no shaper looks across two."""
    glyphs, left, right = glyph_inputs(seen, keys)
    round_and_straight = [keys.index(letter) for letter in "no"]
    joined = _gaps(seen.right[round_and_straight], seen.left[round_and_straight]).mean() < PARTED
    # Ink in the next band up or down is as near as ink alongside.
    padded = np.pad(seconds.guarded[master], ((0, 0), (1, 1)), "edge")
    spread = np.minimum(np.minimum(padded[:, :-2], padded[:, 2:]), padded[:, 1:-1])
    values = np.zeros((len(firsts.classes), len(seconds.classes)))
    for script in np.unique(firsts.scripts):
        rows = firsts.scripts == script
        columns = (seconds.scripts == script) | (seconds.scripts == COMMON) | (script == COMMON)
        ones, one_of = np.unique(firsts.models[rows], return_inverse=True)
        twos, two_of = np.unique(seconds.models[columns], return_inverse=True)
        wanted = forward(shipped_weights(), glyphs[ones], glyphs[twos], pair_inputs(right[ones], left[twos]))
        room = (_gaps(firsts.guarded[master, rows], spread[columns]) - CLEARANCE).clip(min=0)
        block = np.maximum(wanted[np.ix_(one_of, two_of)], -room)
        block[np.abs(block) < SMALLEST_KERN] = 0
        if not joined:
            gaps = _gaps(firsts.ink[master, rows], seconds.ink[master, columns])
            pushes = (PARTED + ROUNDED_DOWN * KERN_STEP - gaps).clip(max=FURTHEST_PUSH)  # rounding must not shorten one
            block = np.where(gaps < TOUCHING, np.maximum(block, pushes), block)
        values[np.ix_(rows, columns)] = block
    if np.ptp([seen.advances[row] for row, key in enumerate(keys) if key.isdigit()] or 0) < 1:  # they are tabular
        values[np.ix_(*([members[0].isdigit() for members in side.classes] for side in (firsts, seconds)))] = 0
    values = KERN_STEP * np.ceil(values / seen.scale / KERN_STEP - ROUNDED_DOWN)
    if own.pairs:
        (rows, lefts), (columns, rights) = (_decided(keys, side, own) for side in (firsts, seconds))
        wanted = np.array([[own.pairs.get(one + two, 0) for two in rights] for one in lefts]).round()
        # The letters may have grown since, and a letter with an accent has only the kerning of its base.
        least = np.ceil((TOUCHING - _gaps(firsts.guarded[master, rows], seconds.guarded[master, columns])) / seen.scale)
        if pixels:
            values, wanted = 0 * values, wanted * (wanted >= least)
        elif not joined:
            wanted = np.maximum(wanted, np.where(least > 0, values[np.ix_(rows, columns)], least))
        values[np.ix_(rows, columns)] = wanted
    return values.astype(np.int16)


def _decided(keys: list[str], side: _Side, own: OwnKerning) -> tuple[NDArray[np.bool_], list[str]]:
    """Which classes have their own kerning, or that of the letter whose side they have; and those characters."""
    pairs = zip((members[0] for members in side.classes), (keys[model] for model in side.models.tolist()), strict=True)
    characters = [key if key in own.characters or script_of(key) != script_of(like) else like for key, like in pairs]
    return np.isin(characters, [*own.characters]), [one for one in characters if one in own.characters]


def _gaps(right: Floats, left: Floats) -> Floats:
    """The least white between each first glyph and each second one."""
    firsts, seconds = (np.ascontiguousarray(side.T, np.int16) for side in (right, left))
    gaps: Floats = (firsts[:, :, None] + seconds[:, None]).min(0).astype(np.float32)
    return gaps


def _merged(side: _Side, values: Values) -> tuple[list[list[str]], Values]:
    """The classes that are kerned at all, with equal ones joined, and their rows of (masters, classes, others)."""
    classes: dict[tuple[str, bytes], list[str]] = {}
    rows = []
    for row, (members, script) in enumerate(zip(side.classes, side.scripts.tolist(), strict=True)):
        if values[:, row].any():
            kept = classes.setdefault((script, values[:, row].tobytes()), [])
            rows += [row] * (not kept)
            kept += members
    return list(classes.values()), values[:, rows]
