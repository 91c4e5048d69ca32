"""Everything that the report says about one reader."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from fontwright.reading.analysis import surface
from fontwright.reading.books.summary import Shelf, shelf
from fontwright.reading.judging.confirmation import PAIRS_PER_BLOCK, finished_pairs
from fontwright.reading.judging.verdict import Verdict, judge
from fontwright.reading.records import Arm, Outcome, Phase, Point, Reader, Rules, Trial
from fontwright.reading.report import charts
from fontwright.reading.report.specimens import LINES, PARAGRAPHS, Download, FontFace, Specimens, download
from fontwright.reading.searching.beliefs import beliefs_of
from fontwright.reading.searching.clusters import Cluster, find_clusters
from fontwright.reading.searching.model import Posterior, fit
from fontwright.reading.searching.optimiser import Optimiser
from fontwright.reading.searching.replay import replay, search_trials
from fontwright.reading.session.claims import Claim, claim, reader_verdict, subject
from fontwright.reading.session.fonts import SessionFonts
from fontwright.reading.setting.making import drawn
from fontwright.reading.setting.setting import Setting
from fontwright.reading.setting.space import SettingSpace
from fontwright.reading.store import Store
from fontwright.spaces import X_HEIGHT, stored_words

MIN_MODEL_TRIALS = 5  # with fewer, the pictures would show only the prior
PLANE_AXES = 3
FAMILY = "Fontwright Specimen"

OUTCOMES = {
    Outcome.COUNTED: "Counted",
    Outcome.UNREADABLE: "Marked unreadable",
    Outcome.FAILED_CHECK: "Failed the comprehension check",
    Outcome.TOO_FAST: "Implausibly fast",
    Outcome.TOO_SLOW: "Implausibly slow",
    Outcome.INTERRUPTED: "Interrupted",
}


@dataclass(frozen=True)
class Found:
    point: Point
    settings: dict[str, float]
    family: str
    usual_family: str
    layouts: tuple[str, str]  # as CSS, of the new and the usual setting; empty where only fonts are compared
    claim: Claim
    download: Download | None  # once the choices or the search have ended


@dataclass(frozen=True)
class Modelled:
    posterior: Posterior
    cuts_chart: str
    planes_chart: str | None
    uncertainty: surface.Uncertainty
    uncertainty_chart: str
    clusters: list[tuple[Cluster, str | None]]  # each with the CSS family of its centroid font, if that can be made


@dataclass(frozen=True)
class Section:
    reader: Reader
    space: SettingSpace
    space_bytes: bytes
    line: str
    paragraph: str
    days: list[date]
    timed: list[Trial]
    outcomes: list[tuple[str, list[int]]]  # counts in the search, in the found font and in the usual font
    verdict: Verdict
    verdict_chart: str | None
    speed_chart: str | None
    found: Found | None
    model: Modelled | None
    faces: list[FontFace]
    shelf: Shelf | None  # None in a study

    @property
    def subject(self) -> str:
        return subject(self.reader)

    @property
    def words(self) -> str | None:
        return stored_words(self.space_bytes)


def describe_reader(store: Store, reader: Reader, stored: Sequence[Trial]) -> Section:
    """`stored` is all their trials."""
    specimens = Specimens()
    space_bytes = store.file(reader, "space")
    fonts = SessionFonts(store, reader)
    space = fonts.space(reader)
    pairs = finished_pairs(stored)
    # An unfinished block is left out: its speeds would tell the reader which font is which.
    trials = [t for t in stored if t.ended and (t.phase is Phase.SEARCH if t.pair is None else t.pair < len(pairs))]
    looks = [judge(pairs[:count]) for count in range(PAIRS_PER_BLOCK, len(pairs) + 1, PAIRS_PER_BLOCK)]
    line, paragraph = LINES[reader.settings.language], PARAGRAPHS[reader.settings.language]

    search = replay(reader.settings, space, trials, reader.preferred)
    readable = int(search.observations.readable.sum())
    found = model = None
    if reader.found or reader.preferred or readable >= MIN_MODEL_TRIALS:
        new, usual = fonts.found(reader, trials), fonts.usual(reader)
        assert new.point is not None
        found = Found(
            new.point,
            space.font_values(new.point),
            specimens.add(new.sfnt, line + paragraph),
            specimens.add(usual.sfnt, line + paragraph),
            ("", "") if reader.settings.rules is Rules.FONT else (_css(new), _css(usual)),
            claim(store, reader, trials, new, usual),
            download(new.sfnt) if reader.found or not readable else None,
        )
        if readable >= MIN_MODEL_TRIALS:
            model = _modelled(search, space, new.point, reader.preferred, specimens, line)

    timed = [trial for trial in trials if trial.words_per_minute]
    trend = None
    if model:
        trend = [trial.number for trial in search_trials(trials)], np.exp(model.posterior.trend)
    return Section(
        reader=reader,
        space=space,
        space_bytes=space_bytes,
        line=line,
        paragraph=paragraph,
        days=sorted({date.fromtimestamp(trial.started_at) for trial in trials}),
        timed=timed,
        outcomes=_outcomes(trials),
        verdict=reader_verdict(reader, trials),
        verdict_chart=charts.intervals(looks, [f"{look.pairs} pairs" for look in looks], subject(reader), fade=True)
        if looks
        else None,
        speed_chart=charts.speeds(trials, trend, subject(reader)) if timed else None,
        found=found,
        model=model,
        faces=list(specimens.faces.values()),
        shelf=None if store.holds_study() else shelf(store, reader),
    )


def _modelled(
    search: Optimiser, space: SettingSpace, point: Point, start: Point | None, specimens: Specimens, line: str
) -> Modelled:
    seen, region = search.observations, search.region
    posterior = fit(seen, beliefs_of(space.reader.rules), start)
    cuts = [surface.cut(posterior, region, point, axis) for axis in range(region.dimensions)]
    steepest = sorted(range(region.dimensions), key=lambda axis: -np.abs(np.nan_to_num(cuts[axis].mean)).max())
    planes = {
        axes: surface.plane(posterior, region, point, *axes)
        for axes in itertools.combinations(sorted(steepest[:PLANE_AXES]), 2)
    }
    uncertainty = surface.uncertainty(posterior, region, point)
    fonts = [(cluster, drawn(space, tuple(cluster.centroid), FAMILY)) for cluster in find_clusters(seen)]
    return Modelled(
        posterior,
        charts.cuts(cuts, space.axes, point),
        charts.planes(planes, space.axes, point, seen.points) if planes else None,
        uncertainty,
        charts.uncertainty(uncertainty),
        [(cluster, specimens.add(font.sfnt, line) if font else None) for cluster, font in fonts],
    )


def _css(setting: Setting) -> str:
    """For a specimen, whose font is brought to the standard x-height."""
    return "; ".join(f"{name}: {value}" for name, value in setting.layout_for(X_HEIGHT).css().items())


def _outcomes(trials: Sequence[Trial]) -> list[tuple[str, list[int]]]:
    counts = Counter((trial.outcome, trial.arm) for trial in trials)
    rows = [(name, [counts[outcome, arm] for arm in (None, *Arm)]) for outcome, name in OUTCOMES.items()]
    return [(name, row) for name, row in rows if any(row)]
