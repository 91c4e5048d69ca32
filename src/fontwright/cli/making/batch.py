"""`generate --count`: one font for each seed, on every core. Each worker saves its own, so memory stays level."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from fontwright.cli.making.saving import default_stem, save_css, save_styles, save_unnamed
from fontwright.errors import FontwrightError
from fontwright.generation import Recipe, make_fonts
from fontwright.glyphs.repertoire import lacking_scripts
from fontwright.workers import in_workers


@dataclass(frozen=True)
class Batch:
    recipe: Recipe
    folder: Path
    format: str
    family: bool
    variable: bool = False

    def make(self, seed: int) -> tuple[list[Path], list[str]]:
        recipe = replace(self.recipe, seed=seed)
        fonts = make_fonts(recipe, None, self.family, self.variable)
        path = self.folder / f"{default_stem(fonts[0])}-seed{seed}.{self.format}"
        paths = save_styles(fonts, path) if self.family else [save_unnamed(fonts[0], path)]
        return paths + save_css(fonts, paths, path.with_suffix(".css")), lacking_scripts(fonts[0].design.characters)

    def run(self, seeds: range) -> Iterator[tuple[list[Path], list[str]]]:
        """The files of each seed, in order, and the scripts that its design lacks."""
        for made in in_workers(self.make, seeds):
            if made is None:
                raise FontwrightError(
                    "The system ended a worker, perhaps for want of memory. The same command makes the other fonts."
                )
            yield made
