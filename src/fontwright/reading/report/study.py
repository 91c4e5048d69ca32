"""What the report says about several readers together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from fontwright.reading.analysis.group import Manova, analyse_group, manova
from fontwright.reading.report import charts
from fontwright.reading.report.reader import Section
from fontwright.reading.report.specimens import Download, Specimens, download
from fontwright.reading.searching.region import Array, Region, squared_distances
from fontwright.reading.setting.making import drawn

GROUP_FAMILY = "Fontwright Group"
REFERENCE_POINTS = 200


@dataclass(frozen=True)
class Comparison:
    """Of the readers who searched the same space."""

    numbers: list[int]  # their places in the report, from 1
    members: list[Section]
    distances: Array  # between their fonts, in sides of the cube
    mean_distance: float
    random_distance: float  # between two random fonts of the space
    log_bayes_factor: float
    manova: Manova | None
    settings: dict[str, float]  # this and the next two: the best font for the group
    family: str | None  # None if it cannot be made
    download: Download | None


@dataclass(frozen=True)
class Study:
    verdicts_chart: str | None
    comparisons: list[Comparison]
    left_out: list[Section]  # too few trials, or alone in their space


def describe_study(sections: Sequence[Section], specimens: Specimens) -> Study:
    by_space: dict[object, dict[int, Section]] = defaultdict(dict)
    for number, section in enumerate(sections, start=1):
        if section.model:
            settings = section.reader.settings
            by_space[section.space_bytes, settings.rules, settings.layout_axes][number] = section
    comparisons = [_compare(members, specimens) for members in by_space.values() if len(members) > 1]
    compared = {number for comparison in comparisons for number in comparison.numbers}
    tested = {f"Reader {n}": section.verdict for n, section in enumerate(sections, start=1) if section.verdict.pairs}
    return Study(
        charts.intervals(list(tested.values()), list(tested), sections[0].subject, fade=False) if tested else None,
        comparisons,
        [section for number, section in enumerate(sections, start=1) if number not in compared],
    )


def _compare(members: dict[int, Section], specimens: Specimens) -> Comparison:
    sections = list(members.values())
    space = sections[0].space
    region = Region(len(space.axes), space.allows)
    models = [section.model for section in sections if section.model]
    group = analyse_group([model.posterior for model in models], region)
    distances = _distances(np.array([section.found.point for section in sections if section.found]))
    font = drawn(space, group.best, GROUP_FAMILY)
    return Comparison(
        numbers=list(members),
        members=sections,
        distances=distances,
        mean_distance=_mean_between(distances),
        random_distance=_mean_between(_distances(region.sample(REFERENCE_POINTS, np.random.default_rng(0)))),
        log_bayes_factor=group.log_bayes_factor,
        manova=manova([model.clusters[0][0].points for model in models if model.clusters]),
        settings=space.values(group.best),
        family=specimens.add(font.sfnt, sections[0].line + sections[0].paragraph) if font else None,
        download=download(font.sfnt) if font else None,
    )


def _distances(points: Array) -> Array:
    return np.sqrt(squared_distances(points, points))


def _mean_between(distances: Array) -> float:
    return float(distances[np.triu_indices(len(distances), 1)].mean())
