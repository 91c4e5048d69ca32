"""`fontwright train`."""

from collections.abc import Iterable
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fontwright.cli.progress import progress_bars
from fontwright.errors import FontwrightError
from fontwright.files import write_atomically

if TYPE_CHECKING:
    from rich.progress import TaskID

    from fontwright.training.folder import Progress

LINES_PER_STAGE = 20  # where there is no terminal to draw a bar on
MAX_SEED = 2**31 - 1
GPU = Annotated[bool, typer.Option(help="Use a CUDA GPU, if there is one.")]


def train(
    corpus: Annotated[Path, typer.Argument(help="A folder from `fontwright corpus`.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The run's folder. Give it again to resume.")],
    start_from: Annotated[
        str | None, typer.Option(help="Teach a model your fonts and labels, in minutes: “shipped”, or a model file.")
    ] = None,
    outlines_for: Annotated[
        str | None, typer.Option(help="Learn only the outline decoder, for “shipped” or a model file.")
    ] = None,
    polish: Annotated[
        str | None, typer.Option(help="Only polish the field decoder, of “shipped” or a model file.")
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(help="shipped (the default; hours), quick, compare, pixel-cpu or pixel-paper."),
    ] = None,
    method: Annotated[str, typer.Option(help="full, or a comparison: c-gan, ac-gan, cp-gan, imp2font.")] = "full",
    cmle: Annotated[bool, typer.Option(help="Complete labels from their co-occurrence.")] = True,
    ilsc: Annotated[bool, typer.Option(help="Compress the classifier's label space.")] = True,
    remove_labels: Annotated[float, typer.Option(help="The share of the labels to hide from the GAN.")] = 0,
    seed: Annotated[int, typer.Option(min=0, max=MAX_SEED)] = 0,
    repeat: Annotated[int, typer.Option(min=0, max=MAX_SEED, help="Another seed for the GAN alone.")] = 0,
    withhold: Annotated[str, typer.Option(help="Labels not to offer, parted by commas.")] = "",
    name_families: Annotated[
        bool, typer.Option("--name-families", help="Store the families' names, to say which a font is nearest to.")
    ] = False,
    gpu: GPU = True,
    mixed_precision: Annotated[bool | None, typer.Option(help="bfloat16. Default: on a GPU that has it.")] = None,
) -> None:
    """Train a model on a corpus."""
    check_extra()
    if not 0 <= remove_labels < 1:
        raise FontwrightError("--remove-labels is a share from 0 to below 1, such as 0.5.")
    bases = {"--start-from": start_from, "--outlines-for": outlines_for, "--polish": polish}
    if len(given := [option for option, name in bases.items() if name]) > 1:
        raise FontwrightError(f"Give {given[0]} or {given[1]}, and then the other on the model that it makes.")
    if given and (preset or method != "full" or not (cmle and ilsc) or remove_labels or repeat):
        raise FontwrightError(f"{given[0]} has settings of its own, and does not go with a preset or a comparison.")
    import torch

    from fontwright.training.corpus.packed import read_corpus
    from fontwright.training.devices import Devices
    from fontwright.training.gan.methods import choose_method
    from fontwright.training.run import model_path, train_model
    from fontwright.training.samples import model_sheet
    from fontwright.training.settings import PRESETS, SCHOOLS

    if not (settings := PRESETS.get(preset or "shipped")):
        raise FontwrightError(f"The preset must be one of {', '.join(PRESETS)}, not “{preset}”.")
    chosen = choose_method(method, cmle, ilsc)
    settings = replace(
        settings, seed=seed, method=chosen, removed=remove_labels, repeat=repeat, names_families=name_families
    )
    packed, withheld = read_corpus(corpus), withhold.lower().replace(",", " ").split()
    torch.set_flush_denormal(True)  # a processor is many times slower on these
    devices = Devices(gpu, mixed_precision)
    model = model_path(output, settings)
    if base_name := start_from or outlines_for or polish:
        from fontwright.model.model import load_model
        from fontwright.training.drawing.polishing import polish_model
        from fontwright.training.fine_tuning import fine_tune
        from fontwright.training.outlines.stage import add_outlines

        base = load_model(None if base_name == "shipped" else Path(base_name))
        if start_from:
            run = fine_tune(base, packed, model, seed, devices, withheld, names_families=name_families)
        elif polish:
            run = polish_model(base, packed, model, seed, devices, withheld=withheld)
        else:
            run = add_outlines(base, packed, model, SCHOOLS, withheld) if devices.leads else iter(())
    else:
        run = train_model(packed, output, settings, devices, withheld)
    if devices.leads:
        _show(run, str(devices))
        write_atomically(model.with_suffix(".png"), model_sheet(model))
        typer.echo(model)
    else:
        for _ in run:
            pass
    devices.close()


def check_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers", "accelerate"))):
        raise FontwrightError("This needs the `train` extra. In Fontwright's folder, run: pip install '.[train]'")


def _show(run: Iterable["Progress"], where: str) -> None:
    steps = iter(run)
    first = list(islice(steps, 1))  # before any output, so that a refusal stands alone
    with progress_bars() as bar:
        bar.console.out(f"Training on: {where}", highlight=False)
        tasks: dict[str, TaskID] = {}
        for now in chain(first, steps):
            if now.stage not in tasks:
                tasks[now.stage] = bar.add_task(now.stage, total=now.steps, figure="")
            bar.update(tasks[now.stage], completed=now.step, figure=now.figure)
            if not bar.console.is_terminal and now.step % max(1, now.steps // LINES_PER_STAGE) == 0:
                bar.console.out(f"{now.stage} {now.step}/{now.steps}: {now.figure}")
