"""`fontwright evaluate`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli.progress import counting
from fontwright.cli.train import GPU, check_extra
from fontwright.errors import FontwrightError


def evaluate(
    corpus: Annotated[Path, typer.Argument(help="A folder from `fontwright corpus`.")],
    models: Annotated[list[str], typer.Argument(help="Model files, runs' folders, or “shipped”.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The report's folder. Give it again to resume.")],
    preset: Annotated[str, typer.Option(help="cpu, or paper, which needs a GPU.")] = "cpu",
    metrics: Annotated[str, typer.Option(help="Parted by commas.")] = "legibility,fid,map,removal,novelty",
    classifier: Annotated[str | None, typer.Option(help="For mAP: small or resnet-50. Default: the preset's.")] = None,
    gpu: GPU = True,
) -> None:
    """Measure models on a corpus's test families, and write a report."""
    check_extra()
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from fontwright.training.corpus.packed import read_corpus
    from fontwright.training.devices import Devices
    from fontwright.training.evaluation import measuring, report
    from fontwright.training.evaluation.classifier import LEARNING_RATES
    from fontwright.training.evaluation.settings import PRESETS
    from fontwright.training.evaluation.table import rows_of

    if not (settings := PRESETS.get(preset.lower())):
        raise FontwrightError(f"The preset must be one of {', '.join(PRESETS)}, not “{preset}”.")
    settings = replace(settings, classifier=(classifier or settings.classifier).lower())
    if settings.classifier not in LEARNING_RATES:
        raise FontwrightError(f"The classifier must be one of {', '.join(LEARNING_RATES)}, not “{classifier}”.")
    paths, names = [path for name in models for path in _model_files(name)], metrics.lower().replace(",", " ").split()
    with counting("measures") as (progress, _):
        found = measuring.evaluate(read_corpus(corpus), paths, output, settings, names, Devices(gpu).device, progress)
    page, rows = report.write_report(found, output), rows_of(found)
    columns = report.measured_columns(rows)
    table = Table("", *(column.title for column in columns), box=None)
    for row in rows:
        table.add_row(Text(row.name), *(report.cell(row, column) for column in columns))
    Console(width=200).print(table)
    typer.echo(page)


def _model_files(name: str) -> list[Path]:
    from fontwright.model.weights import SHIPPED

    if not (path := SHIPPED if name == "shipped" else Path(name)).is_dir():
        return [path]
    if not (found := sorted(path.glob("model*.safetensors"))):
        raise FontwrightError(f"{path} holds no finished model.")
    return found
