"""Writing files and folders so that they appear whole or not at all."""

import itertools
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fontwright.errors import FontwrightError


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Yield a temporary name beside `path`, and rename what the block wrote there to `path`.

    The block may make a file or a folder. A folder replaces a folder: the caller decides whether that is allowed.
    """
    path = path.resolve()
    temporary = path.parent / f".{secrets.token_hex(6)}{path.suffix}"
    displaced = path.parent / f".{secrets.token_hex(6)}.old"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield temporary
        if temporary.is_dir() and path.is_dir():
            path.rename(displaced)
        temporary.replace(path)
        shutil.rmtree(displaced, ignore_errors=True)
    except OSError as error:
        raise FontwrightError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        if os.path.isdir(temporary):  # noqa: PTH112 (Path.is_dir raises in a folder that cannot be read)
            shutil.rmtree(temporary, ignore_errors=True)
        elif os.path.lexists(temporary):
            temporary.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with staged(path) as temporary:
        temporary.write_bytes(data)


def unused_path(path: Path) -> Path:
    """`path`, or the same with the first number that is free: for files that the user did not name."""
    return next(candidate for candidate in _numbered(path) if not os.path.lexists(candidate))


def write_beside(path: Path, data: bytes) -> Path:
    """Write at `path` or a numbered form of it, replacing nothing. A file that holds `data` already will do."""
    try:
        for candidate in _numbered(path):
            if not os.path.lexists(candidate):
                write_atomically(candidate, data)
                break
            if candidate.is_file() and candidate.stat().st_size == len(data) and candidate.read_bytes() == data:
                break
    except OSError as error:
        raise FontwrightError(f"Cannot write {path}: {error.strerror}.") from error
    return candidate


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem}-{number}")
