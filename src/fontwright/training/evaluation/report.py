"""An evaluation as one HTML page, and as a table with a row for each model."""

import base64
from pathlib import Path

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from fontwright.files import write_atomically
from fontwright.spreadsheet import csv_bytes
from fontwright.training.evaluation import charts, inception
from fontwright.training.evaluation.measuring import Evaluation
from fontwright.training.evaluation.table import COLUMNS, Column, Effect, Row, effects_of, rows_of
from fontwright.training.gan.methods import Method

PAGE, TABLE = "report.html", "models.csv"


def write_report(evaluation: Evaluation, folder: Path) -> Path:
    rows, corpus = rows_of(evaluation), evaluation.corpus
    columns = measured_columns(rows)
    lines = [
        (row.name, path, *(measures.get(column.key, "") for column in columns))
        for row in rows
        for path, measures in zip([str(model.path) for model in row.models] or [""], row.measures, strict=True)
    ]
    write_atomically(folder / TABLE, csv_bytes([("name", "file", *(column.key for column in columns)), *lines]))

    trained = [row for row in rows if row.models]
    fewest = [row for row in trained if row.removed == min(row.removed for row in trained)]
    full = [row for row in fewest if row.models[0].description.training.get("method") == Method().title] or fewest
    frequencies = dict(zip(corpus.label_names, corpus.labels[~corpus.test].sum(0).tolist(), strict=True))
    measured = trained[0].measures[0]
    environment = Environment(loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined)
    environment.filters["base64"] = lambda png: base64.b64encode(png).decode()
    page = environment.get_template(PAGE).render(
        evaluation=evaluation,
        families=len({corpus.families[font] for font in evaluation.test}),
        unrecorded=[model.path for model in evaluation.models if "families" not in model.description.training],
        inception=inception.WEIGHTS,
        columns=columns,
        rows=rows,
        cell=cell,
        effects=effects_of(evaluation),
        effect_cell=effect_cell,
        removal="removal" in measured and charts.removal(fewest),
        correlations=[(row.name, png) for row in full if (png := charts.correlations(row.models[0]))],
        by_label=[
            (row.name, charts.precision_by_frequency(row, frequencies)) for row in full if "by_label" in measured
        ],
        samples=[(row.name, charts.samples(evaluation, row)) for row in (rows[0], *fewest)],
    )
    write_atomically(folder / PAGE, page.encode(errors="replace"))
    return folder / PAGE


def measured_columns(rows: list[Row]) -> list[Column]:
    return [column for column in COLUMNS if any(len(row.values(column.key)) for row in rows)]


def cell(row: Row, column: Column) -> str:
    """The mean, and the standard deviation if there are several seeds."""
    if not len(values := row.values(column.key)):
        return "–"
    figures = (values.mean(), np.std(values, ddof=1)) if len(values) > 1 else values
    return " ± ".join(f"{figure:.{column.decimals}f}" for figure in figures)


def effect_cell(effect: Effect, column: Column) -> tuple[str, str]:
    """The interval, and a word if it leaves zero out."""
    mean, margin = effect.intervals[column.key]
    verdict = {1: "better", -1: "worse", 0: ""}[int(np.sign(mean)) * column.better * (abs(mean) > margin)]
    return f"{mean:+.{column.decimals}f} ± {margin:.{column.decimals}f}", verdict
