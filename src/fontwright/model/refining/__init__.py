"""The controls of an anatomy that work on finished outlines, whatever drew them."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from fontwright.glyphs.outline import Outlines
from fontwright.glyphs.reshaping import Reshaping, reshaped
from fontwright.model.anatomy import Anatomy
from fontwright.model.controls import ONE_STOREY
from fontwright.model.refining.bending import bounced, with_waist
from fontwright.model.refining.corners import rounded
from fontwright.model.refining.distinguishing import with_distinct_il1, with_slashed_zero
from fontwright.model.refining.gauging import Gauge, can_gauge, gauge_of
from fontwright.model.refining.grafting import with_one_storey
from fontwright.model.refining.matching import matched, wanted_gauge
from fontwright.model.refining.spacing import with_tabular_figures

__all__ = ["refined", "refined_masters", "with_distinct_il1"]

MOST_WAIST, MOST_BOUNCE = 1.9, 1.7  # in the plain amounts of `bending`

Place = TypeVar("Place", bound=Hashable)


def refined(drawn: Outlines, anatomy: Anatomy) -> Outlines:
    """With all of the anatomy but its slant, its two-storey forms and its redrawn letters."""
    if not anatomy.settings or not can_gauge(drawn.glyphs):
        return drawn
    if anatomy.is_measured:
        drawn = matched(drawn, wanted_gauge(gauge_of(drawn), anatomy))
    return edited(drawn, anatomy, gauge_of(drawn))


def refined_masters(masters: Mapping[Place, Outlines], default: Place, anatomy: Anatomy) -> dict[Place, Outlines]:
    """The same for the masters of a variable font, which stay compatible."""
    if anatomy.is_measured:
        masters = {at: matched(one, wanted_gauge(gauge_of(one), anatomy)) for at, one in masters.items()}
    return edited_masters(masters, default, anatomy, {at: gauge_of(one) for at, one in masters.items()})


def edited(drawn: Outlines, anatomy: Anatomy, gauge: Gauge) -> Outlines:
    """With the anatomy's waist, forms, roundness and bounce. Only the forms and roundness change a glyph's nodes."""
    for edit in _edits(anatomy):
        drawn = edit(drawn, gauge, None)
    return drawn


def edited_masters(
    masters: Mapping[Place, Outlines], default: Place, anatomy: Anatomy, gauges: Mapping[Place, Gauge]
) -> dict[Place, Outlines]:
    for edit in _edits(anatomy):
        masters = {at: edit(one, gauges[at], masters[default]) for at, one in masters.items()}
    return dict(masters)


def _edits(anatomy: Anatomy) -> Iterator[Callable[[Outlines, Gauge, Outlines | None], Outlines]]:
    if anatomy.waist:
        yield lambda own, gauge, guide: own if gauge.pixel else _with_even_waist(own, MOST_WAIST * anatomy.waist)
    for key in "ag":
        if getattr(anatomy, key) == ONE_STOREY and key not in dict(anatomy.redrawn):
            yield partial(with_one_storey, key=key)
    if anatomy.distinct_il1:
        yield with_distinct_il1
    if anatomy.slashed_zero:
        yield with_slashed_zero
    if anatomy.figures:
        yield lambda outlines, gauge, guide: with_tabular_figures(outlines, gauge.pixel)
    if anatomy.roundness:
        yield partial(rounded, amount=anatomy.roundness)
    if anatomy.bounce:
        yield lambda own, gauge, guide: bounced(own, MOST_BOUNCE * anatomy.bounce, 0)


def _with_even_waist(outlines: Outlines, amount: float) -> Outlines:
    """The strokes keep their thickness."""
    return reshaped(outlines, Reshaping(), with_waist(outlines, amount))
