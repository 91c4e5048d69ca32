"""The report's charts. Each function returns an SVG picture as a data URL."""

import functools
import io
import itertools
import math
import threading
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec

import matplotlib
import numpy as np
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from fontwright.reading.analysis.surface import STEPS, Cut, Uncertainty
from fontwright.reading.judging.verdict import Finding, Verdict
from fontwright.reading.records import Arm, Point, Trial
from fontwright.reading.report.specimens import data_url
from fontwright.reading.searching.region import Array

INK, MUTED, RULE, GREY = "#1e1c19", "#625d54", "#e3ddd0", "#a39d90"
FOUND, USUAL = "#1d5c54", "#b04e22"
FINDING_COLOURS = {Finding.FASTER: FOUND, Finding.SLOWER: USUAL, Finding.NO_DIFFERENCE: INK}
SURFACE = LinearSegmentedColormap.from_list("speed", ["#f7f3ea", "#c5dccf", "#6ba592", FOUND])
WIDTH_INCHES = 8.0
VERDICT_WIDTH_INCHES = 4.4  # a phone shows this one whole
CUTS_PER_ROW = 4
Z_95 = 1.96

STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "fontwright",
    "text.parse_math": False,  # an axis name from a user's font may hold a dollar sign
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 9.5,
    "text.color": MUTED,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "grid.color": RULE,
    "xtick.color": GREY,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "ytick.major.size": 0,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
}

_Arguments = ParamSpec("_Arguments")
_drawing = threading.Lock()  # Matplotlib's settings are global, and the server makes reports in threads


def _chart(draw: Callable[_Arguments, Figure]) -> Callable[_Arguments, str]:
    @functools.wraps(draw)
    def render(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> str:
        with _drawing, matplotlib.rc_context(STYLE):
            metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
            draw(*args, **kwargs).savefig(svg := io.BytesIO(), format="svg", transparent=True, metadata=metadata)
        return data_url("image/svg+xml", svg.getvalue())

    return render


def _signed_percent() -> FuncFormatter:
    return FuncFormatter(lambda value, _: f"{100 * value:+.3g} %".replace("-", "−") if abs(value) > 1e-9 else "0")


@_chart
def intervals(verdicts: Sequence[Verdict], labels: Sequence[str], subject: str, *, fade: bool) -> Figure:
    """One row for each verdict. `fade` plays down all but the last."""
    figure = Figure((VERDICT_WIDTH_INCHES, 0.7 + 0.28 * len(verdicts)))
    axes = figure.subplots()
    for row, verdict in enumerate(verdicts):
        assert verdict.gain is not None and verdict.low is not None and verdict.high is not None
        faded = fade and row < len(verdicts) - 1
        colour = GREY if faded else FINDING_COLOURS[verdict.finding]
        axes.plot([verdict.low, verdict.high], [row, row], color=colour, lw=2 if faded else 3.5, solid_capstyle="round")
        axes.plot(verdict.gain, row, "o", color=colour, ms=7 if faded else 10, mec="white", mew=1.2)
    left, right = axes.get_xlim()
    margin = (right - left) / 8  # around zero, so that it is always in the picture
    axes.axvline(0, color=INK, lw=0.8, zorder=1)
    axes.set(xlim=(min(left, -margin), max(right, margin)), ylim=(len(verdicts) - 0.4, -0.6))
    axes.set_xlabel(f"Speed in the new {subject}, against the usual {subject}")
    axes.set_yticks(range(len(verdicts)), labels)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(_signed_percent())
    axes.grid(visible=False, axis="y")
    axes.grid(axis="x")
    return figure


@_chart
def speeds(trials: Sequence[Trial], trend: tuple[list[int], Array] | None, subject: str) -> Figure:
    """`trend` holds trial numbers and the speed expected at each."""
    figure = Figure((WIDTH_INCHES, 3.0))
    axes = figure.subplots()
    kinds = (
        (None, "Search", GREY, "o"),
        (Arm.FOUND, f"New {subject}", FOUND, "o"),
        (Arm.USUAL, f"Usual {subject}", USUAL, "D"),
    )
    for arm, label, colour, marker in kinds:
        timed = [(t.number, t.words_per_minute) for t in trials if t.arm is arm and t.words_per_minute]
        if timed:
            axes.plot(*np.transpose(timed), marker, color=colour, ms=4.5 if marker == "o" else 3.8, mew=0, label=label)
    if unreadable := [trial.number for trial in trials if trial.words_per_minute == 0]:
        axes.plot(unreadable, [0] * len(unreadable), "x", color=INK, ms=5, clip_on=False, label="Unreadable")
    if trend:
        axes.plot(*trend, color=INK, lw=1.4, label="Level and practice")
    for before, after in itertools.pairwise(trials):
        if after.sitting != before.sitting:
            axes.axvline(after.number - 0.5, color=GREY, lw=0.8, ls=(0, (2, 3)))
    axes.set(xlabel="Trial", ylabel="Words per minute", ylim=(0, axes.get_ylim()[1] * 1.03))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    figure.legend(loc="outside upper right", ncols=5, handletextpad=0.4, columnspacing=1.4)
    return figure


@_chart
def cuts(along: Sequence[Cut], names: Sequence[str], through: Point) -> Figure:
    rows = math.ceil(len(along) / CUTS_PER_ROW)
    figure = Figure((WIDTH_INCHES, 1.9 * rows))
    panels = figure.subplots(rows, math.ceil(len(along) / rows), sharey=True, squeeze=False).ravel()
    for axes, cut, name, value in zip(panels, along, names, through, strict=False):
        band = np.expm1(cut.mean - Z_95 * cut.deviation), np.expm1(cut.mean + Z_95 * cut.deviation)
        axes.fill_between(STEPS, *band, color=FOUND, alpha=0.14, lw=0)
        axes.plot(STEPS, np.expm1(cut.mean), color=FOUND, lw=1.8)
        axes.plot(value, 0, "o", color=INK, ms=7, mec="white", clip_on=False, zorder=3)
        axes.set(xlabel=name, xlim=(0, 1))
        axes.set_xticks([0, 0.5, 1], ["0", "0.5", "1"])
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(_signed_percent())
    for axes in panels[len(along) :]:
        axes.set_axis_off()
    return figure


@_chart
def planes(grids: dict[tuple[int, int], Array], names: Sequence[str], through: Point, tried: Array) -> Figure:
    figure = Figure((WIDTH_INCHES, 2.5))
    panels = figure.subplots(1, len(grids), squeeze=False).ravel()
    gains = np.expm1(list(grids.values()))
    known = gains[np.isfinite(gains)]
    levels = MaxNLocator(10, steps=[1, 2, 5, 10]).tick_values(known.min(initial=-0.01), known.max(initial=0))
    for axes, (across, up), grid in zip(panels, grids, gains, strict=True):
        filled = axes.contourf(STEPS, STEPS, grid, levels=levels, cmap=SURFACE)
        axes.plot(tried[:, across], tried[:, up], "o", color=INK, ms=2.4, mew=0, alpha=0.45)
        axes.plot(through[across], through[up], "o", color=INK, ms=9, mec="white", mew=1.6, clip_on=False)
        axes.set(xlabel=names[across], ylabel=names[up], xticks=[0, 1], yticks=[0, 1], aspect="equal")
        axes.grid(visible=False)
    figure.colorbar(filled, ax=panels, format=_signed_percent(), shrink=0.85, pad=0.02).ax.set_frame_on(False)
    return figure


@_chart
def uncertainty(fall: Uncertainty) -> Figure:
    figure = Figure((WIDTH_INCHES, 2.2))
    axes = figure.subplots()
    axes.plot(100 * fall.overall, color=GREY, lw=1.8, label="Over the whole space")
    axes.plot(100 * fall.at_answer, color=FOUND, lw=1.8, label="At the answer")
    figure.legend(loc="outside upper right", ncols=2)
    axes.set(
        xlabel="Search trials",
        ylabel="Uncertainty, %",
        xlim=(0, len(fall.overall) - 1),
        ylim=(0, 1.1 * axes.get_ylim()[1]),
    )
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    return figure
