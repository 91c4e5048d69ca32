"""`fontwright train`."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from fontwright.cli.progress import progress_bars
from fontwright.errors import FontwrightError

LINES_PER_STAGE = 20  # where there is no terminal to draw a bar on


def train(
    corpus: Annotated[Path, typer.Argument(help="A folder from `fontwright corpus`.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The run's folder. Give it again to resume.")],
    preset: Annotated[str, typer.Option(help="shipped (hours) or quick (minutes, and rough).")] = "shipped",
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1)] = 0,
    cmle: Annotated[bool, typer.Option(help="Complete labels from their co-occurrence.")] = True,
    ilsc: Annotated[bool, typer.Option(help="Compress the classifier's label space.")] = True,
    withhold: Annotated[str, typer.Option(help="Labels not to offer, parted by commas.")] = "",
) -> None:
    """Train a model on a corpus."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise FontwrightError("Training needs the `train` extra. In Fontwright's folder, run: pip install '.[train]'")
    import torch

    from fontwright.training.corpus import read_corpus
    from fontwright.training.run import PRESETS, model_path, train_model

    if preset not in PRESETS:
        raise FontwrightError(f"The preset must be {' or '.join(PRESETS)}, not “{preset}”.")
    torch.set_flush_denormal(True)  # a processor is many times slower on these
    settings = replace(PRESETS[preset], seed=seed, gan=replace(PRESETS[preset].gan, cmle=cmle, ilsc=ilsc))
    with progress_bars() as bar:
        tasks = {}
        for now in train_model(read_corpus(corpus), output, settings, withhold.lower().replace(",", " ").split()):
            if now.stage not in tasks:
                tasks[now.stage] = bar.add_task(now.stage, total=now.steps, figure="")
            bar.update(tasks[now.stage], completed=now.step, figure=now.figure)
            if not bar.console.is_terminal and now.step % max(1, now.steps // LINES_PER_STAGE) == 0:
                bar.console.out(f"{now.stage} {now.step}/{now.steps}: {now.figure}")
    typer.echo(model_path(output, settings))
