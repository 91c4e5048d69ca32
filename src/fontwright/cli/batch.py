"""`generate --count`: one font for each seed, on every core. Each worker saves its own, so memory stays level."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache
from multiprocessing import get_context
from pathlib import Path

from fontwright.cli.saving import default_stem, save_css, save_styles, save_unnamed
from fontwright.errors import FontwrightError
from fontwright.generation.generation import Order, make_family, make_font
from fontwright.glyphs.glyphset import Floats
from fontwright.model.model import load_model
from fontwright.processes import cores, follow_parent, interrupts_deferred, interrupts_ignored
from fontwright.prompts.prompt import Prompt

MAX_WORKERS = 61  # the most that a pool may have on Windows

_model = cache(load_model)


@dataclass(frozen=True)
class Batch:
    prompt: Prompt
    like: Floats | None
    model: Path | None
    folder: Path
    format: str
    family: bool

    def make(self, seed: int) -> list[Path]:
        wanted = Order(_model(self.model), self.prompt, seed, self.like)
        fonts = make_family(wanted) if self.family else [make_font(wanted)]
        path = self.folder / f"{default_stem(fonts[0])}-seed{seed}.{self.format}"
        paths = save_styles(fonts, path) if self.family else [save_unnamed(fonts[0], path)]
        return paths + save_css(fonts, paths, path.with_suffix(".css"))

    def run(self, seeds: range) -> Iterator[list[Path]]:
        """The files of each seed, in order."""
        workers = cores(min(len(seeds), MAX_WORKERS))
        pool = ProcessPoolExecutor(workers, get_context("spawn"), follow_parent)
        try:
            with interrupts_deferred():
                results = pool.map(self.make, seeds)
            yield from results
        except BrokenProcessPool as error:
            raise FontwrightError(
                "The system ended a worker, perhaps for want of memory. The same command makes the rest of the fonts."
            ) from error
        finally:
            with interrupts_ignored():
                pool.shutdown(cancel_futures=True)
