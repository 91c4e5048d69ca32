"""Finding the font files in a folder."""

import os
from collections.abc import Callable
from pathlib import Path

from fontwright.errors import FontwrightError

FONT_SUFFIXES = (".ttf", ".otf", ".woff", ".woff2", ".ttc", ".otc")


def find_fonts(folder: Path, skipped: Callable[[str], None] = lambda line: None) -> list[Path]:
    """Every font file in the folder and below it, sorted, without hidden files and folders.

    Links are followed, but into no folder twice and never upwards. `skipped` is told of a folder that cannot be read.
    """
    if not folder.is_dir():
        raise FontwrightError(f"{folder} is not a folder.")

    def unreadable(error: OSError) -> None:
        skipped(f"Cannot read {error.filename}: {error.strerror}.")

    paths, starts, seen = [], [folder], set(folder.resolve().parents)
    for start in starts:  # grows by each link, so that a folder goes by its own name where it has one
        for parent, folders, files in os.walk(start, onerror=unreadable):
            if (real := Path(parent).resolve()) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            starts += [Path(parent, name) for name in folders if Path(parent, name).is_symlink()]
            paths += [Path(parent, name) for name in files if not name.startswith(".")]
    return sorted(path for path in paths if path.suffix.lower() in FONT_SUFFIXES and os.path.isfile(path))  # noqa: PTH113 (Path.is_file raises where it may not look)
