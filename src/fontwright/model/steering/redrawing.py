"""Other drawings of one character, in the same design.

A decoder names relatives of a design. A relative's drawing is offered if the rest of its letters pass for the design's,
and the drawing itself does not. It is then brought to the design's own strokes, heights and spacing. Drawings are
numbered on the design as drawn, so a number means the same drawing whatever the anatomy.
"""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.glyphs.glyphset import Floats, Pen
from fontwright.glyphs.outline import Glyph, Outlines, Points
from fontwright.glyphs.repertoire import REPERTOIRE
from fontwright.glyphs.reshaping import Reshaping, reshaped
from fontwright.model.anatomy import SMALL_CAPS, Anatomy
from fontwright.model.controls import ONE_STOREY
from fontwright.model.decoding.protocol import Relative, SteerableDecoder
from fontwright.model.refining.gauging import GAUGED, Gauge, can_gauge, gauge_of
from fontwright.model.refining.grafting import storeys_of
from fontwright.model.refining.matching import matched
from fontwright.model.refining.serifs import WITHOUT_SERIFS
from fontwright.model.refining.trimming import along, cubics_of

RELATIVES_TRIED = 24
WITNESSES = "HITlnpu"  # of a design's serifs, corners and joints
# Distances between outlines, in units.
KINDRED = (17.0, 25.0)  # between the witnesses of two designs: to lend any letter, and one that has no serifs
VISIBLE = 26.0  # between two drawings that are not
FARTHEST = 92  # the percentile of an outline at which they are measured
SAMPLE_STEP = 14.0
WIDTHS = (0.86, 1.16)  # a narrower and a wider drawing come last
KEPT_LISTS = 32


@dataclass(frozen=True)
class Choice:
    relative: Relative | None  # None for the design itself
    width: float = 1.0


def drawing_count(decoder: SteerableDecoder, code: Floats, anatomy: Anatomy, key: str, most: int) -> int:
    """Besides the design's own. The search stops at `most`."""
    return len(_offered(decoder, tuple(code.tolist()), anatomy.finishes, key, most))


def choices_for(decoder: SteerableDecoder, code: Floats, anatomy: Anatomy) -> dict[str, Choice]:
    """For the redrawn characters, and for an a or g that is to have other storeys, if a relative has them."""
    design, choices = (decoder, tuple(code.tolist()), anatomy.finishes), {}
    for key in "ag":
        if (storeys := getattr(anatomy, key)) and (found := _with_storeys(*design, key, storeys)):
            choices[key] = found
    for key, number in anatomy.redrawn:
        if len(offered := _offered(*design, key, number)) < number:
            has = (
                f"{len(offered)} other drawings" if len(offered) > 1 else f"{'one' if offered else 'no'} other drawing"
            )
            hint = _hint(key, anatomy)
            raise FontwrightError(f"This design has {has} of “{key}”, so there is no number {number}.{hint}")
        if number:
            choices[key] = offered[-1]
    return choices


def letter_from(relative: Outlines, key: str, choice: Choice, gauge: Gauge) -> dict[str, Glyph]:
    """The relative's drawing at that gauge; nothing if it has none."""
    if key not in relative.glyphs or not can_gauge(relative.glyphs):
        return {}
    few = _matched(relative, key, gauge) if choice.relative else _few(relative, key, gauge)
    return {key: reshaped(few, Reshaping(width=choice.width)).glyphs[key]}


def _is_small_capital(key: str, anatomy: Anatomy) -> bool:
    return key.islower() and SMALL_CAPS in anatomy.finishes


def _hint(key: str, anatomy: Anatomy) -> str:
    base = REPERTOIRE[key].base if key in REPERTOIRE else ""
    base = (base or key).upper() if _is_small_capital(key, anatomy) else base
    return f" It is built on “{base[0]}”, so redraw that." if base else ""


def _few(outlines: Outlines, key: str, gauge: Gauge) -> Outlines:
    """A fixed pitch shows only in a whole alphabet."""
    kept = outlines.glyphs if gauge.pitch or gauge.pixel else (*GAUGED, key)
    return replace(outlines, glyphs={one: outlines.glyphs[one] for one in kept})


def _matched(relative: Outlines, key: str, gauge: Gauge) -> Outlines:
    few = matched(_few(relative, key, gauge), gauge)
    if key.islower() or gauge.pixel:
        return few
    return reshaped(few, Reshaping(stem=round(gauge.capital_stem / gauge_of(few).capital_stem, 2)))


def _offered(
    decoder: SteerableDecoder, numbers: tuple[float, ...], finishes: tuple[str, ...], key: str, count: int
) -> list[Choice]:
    found, rest, lock = _search(decoder, numbers, finishes, key)
    with lock:
        try:
            found += islice(rest, max(count - len(found), 0))
        except BaseException:  # a search that was cut short would pass for one that is complete
            _search.cache_clear()
            raise
        return found[:count]


@lru_cache(KEPT_LISTS)
def _search(
    decoder: SteerableDecoder, numbers: tuple[float, ...], finishes: tuple[str, ...], key: str
) -> tuple[list[Choice], Iterator[Choice], threading.Lock]:
    """The drawings found so far, and the rest: each takes up to a second, so the search goes on where it stopped."""
    return [], _different(decoder, np.array(numbers, np.float32), Anatomy(finishes=finishes), key), threading.Lock()


@lru_cache(KEPT_LISTS)
def _with_storeys(
    decoder: SteerableDecoder, numbers: tuple[float, ...], finishes: tuple[str, ...], key: str, storeys: str
) -> Choice | None:
    code, anatomy = np.array(numbers, np.float32), Anatomy(finishes=finishes)
    own = decoder.draw(code, anatomy, key)
    built = storeys == ONE_STOREY and own.pen is Pen.RULED  # from the design's own d or q, which is truer to it
    if built or gauge_of(own).small_caps or storeys_of(key, own.glyphs[key]) == storeys:
        return None
    relatives = _relatives(decoder, code, anatomy, key)
    having = ((relative, drawn) for relative, drawn in relatives if storeys_of(key, drawn.glyphs[key]) == storeys)
    return next((choice for choice, _ in _kindred(having, own, key)), None)


def _different(decoder: SteerableDecoder, code: Floats, anatomy: Anatomy, key: str) -> Iterator[Choice]:
    own = decoder.draw(code, anatomy, key)
    if _is_small_capital(key, anatomy):
        return
    if key not in own.glyphs or not own.glyphs[key].contours or not can_gauge(own.glyphs):
        return
    seen, gauge = [_ring(own.glyphs[key])], gauge_of(own)
    resized = (
        (Choice(None, width), _stretched(seen[0], width)) for width in WIDTHS if not (gauge.pitch or gauge.pixel)
    )
    kindred = _kindred(islice(_relatives(decoder, code, anatomy, key), RELATIVES_TRIED), own, key)
    for choice, ring in chain(kindred, resized):
        if all(_distance(ring, other) > VISIBLE for other in seen):
            seen.append(ring)
            yield choice


def _relatives(
    decoder: SteerableDecoder, code: Floats, anatomy: Anatomy, key: str
) -> Iterator[tuple[Relative, Outlines]]:
    for relative in decoder.relatives(code, key):
        drawn = decoder.draw_relative(code, anatomy, relative)
        if key in drawn.glyphs and can_gauge(drawn.glyphs):
            yield relative, drawn


def _kindred(
    relatives: Iterable[tuple[Relative, Outlines]], own: Outlines, key: str
) -> Iterator[tuple[Choice, Points]]:
    """Those that pass for the design, with their drawings. Stretching stands in for matching, which is slow."""
    width, witnesses = gauge_of(own).width, {one: _ring(own.glyphs[one]) for one in WITNESSES if one != key}
    for relative, drawn in relatives:
        rings = ((_ring(drawn.glyphs[one]), ours) for one, ours in witnesses.items())
        distances = [_distance(_stretched(ring, np.ptp(ours.real) / np.ptp(ring.real)), ours) for ring, ours in rings]
        if np.mean(distances) < KINDRED[key in WITHOUT_SERIFS]:
            yield Choice(relative), _stretched(_ring(drawn.glyphs[key]), width / gauge_of(drawn).width)


def _stretched(ring: Points, factor: float) -> Points:
    return factor * ring.real + 1j * ring.imag


def _ring(glyph: Glyph) -> Points:
    """Even steps along its contours, about its middle."""
    rings = []
    for contour in glyph.contours:
        points = along(cubics_of(contour)).ravel()
        walked = np.append(0, np.abs(np.diff(points)).cumsum())
        rings.append(np.interp(np.arange(0, walked[-1], SAMPLE_STEP), walked, points))
    ring: Points = np.concatenate(rings)
    return ring - complex(ring.real.min() + ring.real.max()) / 2


def _distance(first: Points, second: Points) -> float:
    gaps = np.abs(first[:, None] - second)
    return float(max(np.percentile(gaps.min(0), FARTHEST), np.percentile(gaps.min(1), FARTHEST)))
