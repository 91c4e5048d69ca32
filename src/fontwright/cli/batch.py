"""`generate --count`: one font for each seed, on every core. Each worker saves its own, so memory stays level."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fontwright.cli.saving import default_stem, save_css, save_styles, save_unnamed
from fontwright.errors import FontwrightError
from fontwright.generation.generation import Order, make_family, make_font
from fontwright.glyphs.glyphset import Floats
from fontwright.model.model import load_model
from fontwright.prompts.prompt import Prompt
from fontwright.workers import in_workers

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
        for paths in in_workers(self.make, seeds):
            if paths is None:
                raise FontwrightError(
                    "The system ended a worker, perhaps for want of memory. The same command makes the other fonts."
                )
            yield paths
