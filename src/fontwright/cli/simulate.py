"""`fontwright simulate`: the search and its verdict, on simulated readers."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fontwright.errors import FontwrightError

if TYPE_CHECKING:
    from fontwright.reading.simulation.readers import Population
    from fontwright.reading.simulation.study import Seeds

# Gain and noise, in percent.
SEARCH_CASES = ((25.0, 13.0), (10.0, 13.0), (25.0, 20.0))
VERDICT_CASES = ((0.0, 13.0), (10.0, 13.0), (0.0, 20.0), (10.0, 20.0))
SEARCH_READERS = 100
VERDICT_READERS = 1000
CLUSTER_READERS = 20

Row = dict[str, Any]


class Part(StrEnum):
    SEARCH = "search"
    VERDICT = "verdict"
    CLUSTERS = "clusters"


class Method(StrEnum):
    DEFAULT = "default"
    ADAPTIFONT = "adaptifont"
    RANDOM = "random"


def simulate(
    only: Annotated[list[Part] | None, typer.Option(help="Run just this part. May be repeated.")] = None,
    readers: Annotated[
        int | None,
        typer.Option(
            min=2,
            max=100_000,
            help=f"Readers in each case. Default: {SEARCH_READERS} for the search, {VERDICT_READERS} for the verdict, "
            f"{CLUSTER_READERS} for the clusters.",
        ),
    ] = None,
    gain: Annotated[
        float | None, typer.Option(min=0, max=500, help="The better font's true gain in percent. Default: several.")
    ] = None,
    noise: Annotated[
        float | None, typer.Option(min=1, max=100, help="Trial-to-trial noise in percent. Default: 13 and 20.")
    ] = None,
    method: Annotated[list[Method] | None, typer.Option(help="Run just this search. May be repeated.")] = None,
    dimensions: Annotated[int, typer.Option(min=1, max=16, help="Axes of the font space.")] = 3,
    relevant: Annotated[int | None, typer.Option(min=1, help="How many axes affect a reader. Default: all.")] = None,
    width: Annotated[float, typer.Option(min=0.05, max=2, help="SD of the patch of faster fonts, in axes.")] = 0.3,
    blocks: Annotated[int, typer.Option(min=1, max=50, help="Blocks of ten pairs that each reader goes on to.")] = 20,
    seed: Annotated[int, typer.Option(min=0, help="The first reader's seed.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Measure the search and its verdict on simulated readers. The whole set takes a few minutes."""
    from rich.console import Console
    from rich.progress import track

    from fontwright.reading.simulation import study
    from fontwright.reading.simulation.readers import Population

    if relevant and relevant > dimensions:
        raise FontwrightError(f"--relevant cannot exceed --dimensions, which is {dimensions}.")
    base = Population(dimensions=dimensions, relevant=relevant or dimensions, width=width)
    errors = Console(stderr=True)

    def cases(standard: Iterable[tuple[float, float]]) -> list[Population]:
        chosen = dict.fromkeys((g if gain is None else gain, noise or n) for g, n in standard)
        return [replace(base, gain=g / 100, noise=n / 100) for g, n in chosen]

    def seeds(count: int) -> "Seeds":
        numbers = range(seed, seed + count)
        return lambda label: track(numbers, label, console=errors, transient=True, disable=not errors.is_terminal)

    def run(part: Part, count: int) -> Iterator[Row]:
        if part is Part.SEARCH:
            for case in cases(SEARCH_CASES):
                for row in study.compare_searches(case, dict.fromkeys(method or Method), seeds(count)):
                    yield _row(case, count) | asdict(row)
        elif part is Part.VERDICT:
            for case in cases(VERDICT_CASES):
                for told in study.follow_verdicts(case, blocks, seeds(count)):
                    yield _row(case, count) | asdict(told)
        else:
            case = replace(base, gain=0.0, noise=noise / 100 if noise else base.noise)
            yield _row(case, count) | asdict(study.cluster_claims(case, seeds(count)))

    counts = {Part.SEARCH: SEARCH_READERS, Part.VERDICT: VERDICT_READERS, Part.CLUSTERS: CLUSTER_READERS}
    results: dict[Part, list[Row]] = {}
    for part in dict.fromkeys(only or Part):
        results[part] = list(run(part, readers or counts[part]))
        if not as_json:
            _print(part, results[part])
    if as_json:
        typer.echo(json.dumps(results, indent=2))


def _row(case: "Population", readers: int) -> Row:
    return {"gain": case.gain, "noise": case.noise, "readers": readers}


def _print(part: Part, rows: Sequence[Row]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    if part is Part.SEARCH:
        title = "Share of the best font's gain that the answer recovers (± standard error)"
        headers = ["Method", "Trials", "Recovered"]
        cells = [
            [
                row["method"],
                str(row["trials"]),
                f"{100 * row['share']['value']:.1f} ± {_percent(row['share']['error'])}",
            ]
            for row in rows
        ]
    elif part is Part.VERDICT:
        title = "What readers are ever told, looking at the verdict after every block"
        headers = ["Pairs", "Faster", "Slower", "Every interval right"]
        cells = [[str(row["pairs"]), *(_percent(row[key]) for key in ("faster", "slower", "covered"))] for row in rows]
    else:
        title = "What the paper's cluster test claims when the font has no effect"
        headers = ["Significant", "Median claimed gain"]
        cells = [[_percent(row["significant"]), _percent(row["median_gain"])] for row in rows]

    table = Table(
        *(Column(header, justify="right") for header in ["True gain", "Noise", *headers]), box=box.SIMPLE_HEAD
    )
    previous = None
    for row, line in zip(rows, cells, strict=True):
        case = [f"{100 * row[key]:g} %" for key in ("gain", "noise")]
        table.add_row(*(["", ""] if case == previous else case), *line)
        previous = case
    console = Console(highlight=False)
    console.print(f"[bold]{title}[/]\n{rows[0]['readers']:,} simulated readers in each case", table)


def _percent(fraction: float) -> str:
    return f"{100 * fraction:.1f} %"
