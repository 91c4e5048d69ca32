"""`fontwright simulate`: the search, the preference route and the blind tests, on simulated readers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fontwright.errors import FontwrightError

if TYPE_CHECKING:
    from fontwright.reading.simulation.study import Seeds

WAVERINGS = (0.1, 0.25)

Row = dict[str, Any]


class Part(StrEnum):
    SEARCH = "search"
    VERDICT = "verdict"
    CLUSTERS = "clusters"
    PREFERENCE = "preference"
    BOOK = "book"
    NOISE = "noise"


class Method(StrEnum):
    DEFAULT = "default"
    ADAPTIFONT = "adaptifont"
    RANDOM = "random"
    FIRST = "0.2.0"


@dataclass(frozen=True)
class Experiment:
    title: str
    readers: int
    gains: tuple[float, ...]  # in percent
    case: dict[str, str]  # a row's key and its heading, for the columns that name a case
    results: dict[str, str]


TIMED = {"gain": "True gain", "noise": "Noise"}
EXPERIMENTS = {
    Part.SEARCH: Experiment(
        "Share of the best setting's gain that the answer recovers (± standard error)",
        100,
        (5, 10, 25),
        TIMED,
        {"method": "Method", "trials": "Trials", "share": "Recovered", "lead": "Over no search"},
    ),
    Part.VERDICT: Experiment(
        "What readers are ever told, looking at the verdict after every block",
        1000,
        (0, 5, 10),
        TIMED,
        {"pairs": "Pairs", "faster": "Faster", "slower": "Slower", "covered": "Every interval right"},
    ),
    Part.CLUSTERS: Experiment(
        "What the paper's cluster test claims when the font has no effect",
        20,
        (0,),
        TIMED,
        {"significant": "Significant", "median_gain": "Median claimed gain"},
    ),
    Part.PREFERENCE: Experiment(
        "Share of the favourite setting's comfort that the answer has (± standard error)",
        100,
        (),
        {"wavering": "Wavering"},
        {"method": "Pairs", "trials": "Choices", "share": "Comfort", "lead": "Over the centre"},
    ),
    Part.BOOK: Experiment(
        "What readers of a book have been told, looking at the verdict after every screen",
        400,
        (0, 5, 10),
        TIMED,
        {"screens": "Screens", "faster": "Faster", "slower": "Slower", "no_difference": "No difference"},
    ),
    Part.NOISE: Experiment(
        "How log speed varies within a sitting",
        400,
        (),
        {"source": "Readers"},
        {"deviation": "SD", "passage_share": "Due to passage", "correlation": "With next", "practice": "Practice"},
    ),
}


def simulate(
    only: Annotated[list[Part] | None, typer.Option(help="Run just this part. May be repeated.")] = None,
    readers: Annotated[
        int | None, typer.Option(min=2, max=100_000, help="Readers in each case. Default: 20 to 1,000, by part.")
    ] = None,
    gain: Annotated[
        float | None, typer.Option(min=0, max=500, help="The better setting's true gain in percent. Default: several.")
    ] = None,
    noise: Annotated[
        float | None, typer.Option(min=1, max=100, help="Trial-to-trial noise in percent. Default: real readers' 22.")
    ] = None,
    times: Annotated[
        Path | None,
        typer.Option(help="Replay real times as the noise: a CSV table with reader, passage, words and seconds."),
    ] = None,
    others: Annotated[
        int, typer.Option(min=0, max=1000, help="Take out the passages' effects, as learned from so many others.")
    ] = 0,
    method: Annotated[
        list[Method] | None, typer.Option(help="Run just this search. May be repeated. Default: all but 0.2.0's.")
    ] = None,
    trials: Annotated[
        list[int] | None, typer.Option(min=1, max=500, help="Trials of a search. May be repeated. Default: 50 and 95.")
    ] = None,
    start_error: Annotated[
        float | None,
        typer.Option(min=0, max=2, help="Start the search from a preference that is off by this SD on each axis."),
    ] = None,
    dimensions: Annotated[int, typer.Option(min=1, max=16, help="Axes of the space.")] = 3,
    relevant: Annotated[int | None, typer.Option(min=1, help="How many axes affect a reader. Default: all.")] = None,
    width: Annotated[float, typer.Option(min=0.05, max=2, help="SD of the patch of faster settings, in axes.")] = 0.3,
    blocks: Annotated[int, typer.Option(min=1, max=50, help="Blocks of ten pairs that each reader goes on to.")] = 20,
    screens: Annotated[int, typer.Option(min=6, max=20_000, help="Screens of a book that each goes on to.")] = 2400,
    seed: Annotated[int, typer.Option(min=0, help="The first reader's seed.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Measure the search, the preference route and the verdicts on simulated readers. All of it takes some minutes."""
    from rich.console import Console
    from rich.progress import track

    from fontwright.reading.simulation import study
    from fontwright.reading.simulation.readers import Population
    from fontwright.reading.simulation.table import MIN_TRIALS, read_times

    if relevant and relevant > dimensions:
        raise FontwrightError(f"--relevant cannot exceed --dimensions, which is {dimensions}.")
    if times and noise:
        raise FontwrightError("--times brings its own noise, so leave out --noise.")
    errors = Console(stderr=True)
    table = read_times(times) if times else None
    if table and (table.untimed or table.too_few):
        typer.echo(
            f"Rows left out: {table.untimed} with no plausible time, and {table.too_few} of readers with fewer than "
            f"{MIN_TRIALS} trials.",
            err=True,
        )
    base = Population(
        noise=noise / 100 if noise else Population.noise,
        dimensions=dimensions,
        relevant=relevant or dimensions,
        width=width,
        times=table.times if table else None,
        others=others,
        start_error=start_error,
    )
    methods = dict.fromkeys(method or (Method.DEFAULT, Method.ADAPTIFONT, Method.RANDOM))

    def run(part: Part, seeds: "Seeds") -> Iterator[Row]:
        if part is Part.NOISE:
            yield from ({"source": name} | asdict(found) for name, found in study.compare_noise(base, seeds).items())
        for wavering in WAVERINGS if part is Part.PREFERENCE else ():
            yield from ({"wavering": wavering} | asdict(row) for row in study.compare_choices(base, wavering, seeds))
        for percent in dict.fromkeys(
            g if gain is None or part is Part.CLUSTERS else gain for g in EXPERIMENTS[part].gains
        ):
            case = replace(base, gain=percent / 100)
            rows: Sequence[Any]
            if part is Part.SEARCH:
                rows = study.compare_searches(case, methods, seeds, sorted(set(trials or study.CHECKPOINTS)))
            elif part is Part.VERDICT:
                rows = study.follow_verdicts(case, blocks, seeds)
            elif part is Part.BOOK:
                rows = study.follow_books(case, screens, seeds)
            else:
                rows = [study.cluster_claims(case, seeds)]
            yield from ({"gain": case.gain, "noise": None if table else case.noise} | asdict(row) for row in rows)

    def seeds(count: int) -> "Seeds":
        numbers = range(seed, seed + count)
        return lambda label: track(numbers, label, console=errors, transient=True, disable=not errors.is_terminal)

    replayed = f", with the times of {len(table.times.readers):,} real ones" if table else ""
    results: dict[Part, list[Row]] = {}
    for part in dict.fromkeys(only or Part):
        count = readers or EXPERIMENTS[part].readers
        results[part] = [row | {"readers": count} for row in run(part, seeds(count))]
        if not as_json:
            timed = EXPERIMENTS[part].case is TIMED
            _print(EXPERIMENTS[part], f"{count:,} simulated readers in each case{replayed * timed}", results[part])
    if as_json:
        typer.echo(json.dumps(results, indent=2))


def _print(experiment: Experiment, subtitle: str, rows: Sequence[Row]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    headings = [*experiment.case.values(), *experiment.results.values()]
    table = Table(*(Column(heading, justify="right") for heading in headings), box=box.SIMPLE_HEAD)
    previous = None
    for row in rows:
        case = [_cell(row[key], "g") for key in experiment.case]
        table.add_row(*(name * (case != previous) for name in case), *(_cell(row[key]) for key in experiment.results))
        previous = case
    Console(highlight=False).print(f"[bold]{experiment.title}[/]\n{subtitle}", table)


def _cell(value: object, digits: str = ".1f") -> str:
    match value:
        case {"value": mean, "error": error}:
            return f"{100 * mean:.1f} ± {_cell(error)}"
        case float():
            return f"{100 * value:{digits}} %"
        case _:
            return "–" if value is None else str(value)
