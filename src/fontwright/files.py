"""Reading users' text files, and writing files and folders so that they appear whole or not at all."""

import itertools
import math
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from charset_normalizer import from_bytes

from fontwright.errors import FontwrightError

WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
# Strictest first: almost any bytes are valid Windows-1252.
TEXT_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode_text(data: bytes, name: str | Path) -> str:
    """The text of the file called `name`, as Notepad or Excel may have saved it, without its byte order mark."""
    # With no threshold, a table or a row of stars is not refused for looking unlike prose.
    readings = from_bytes(data, cp_isolation=TEXT_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    text = next(
        (str(one) for encoding in TEXT_ENCODINGS for one in readings if encoding in one.could_be_from_charset), None
    )
    if text is None or "\0" in text:
        raise FontwrightError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as plain text, in UTF-8.")
    return text


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Yield a temporary name beside `path`, and rename what the block wrote there to `path`.

    The block may make a file or a folder. A folder replaces a folder: the caller decides whether that is allowed.
    """
    check_writable(path)
    target = Path(os.path.realpath(path))
    temporary = target.parent / f".{secrets.token_hex(6)}{target.suffix}"
    displaced = target.parent / f".{secrets.token_hex(6)}.old"
    try:
        with _writing(path):
            target.parent.mkdir(parents=True, exist_ok=True)
            yield temporary
            if temporary.is_dir() and target.is_dir():
                target.rename(displaced)
            elif temporary.is_file() and target.is_file():
                with suppress(OSError):  # some file systems have no permissions
                    shutil.copymode(target, temporary)
            temporary.replace(target)
    finally:
        if os.path.lexists(displaced) and not os.path.lexists(target):
            displaced.rename(target)
        for leftover in (temporary, displaced):
            shutil.rmtree(leftover, ignore_errors=True)
            with suppress(OSError):
                leftover.unlink()


def check_writable(path: Path) -> None:
    """Refuse a path that plainly cannot be written, or should not be replaced. Slow work calls this first."""
    with _writing(path):
        folder = next((parent for parent in Path(os.path.realpath(path)).parents if parent.exists()), path)
        if not folder.is_dir():
            raise FontwrightError(f"Cannot write {path}: {folder} is not a folder.")
        if not os.access(folder, os.W_OK):
            raise FontwrightError(f"Cannot write {path}: the folder {folder} is read-only.")
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise FontwrightError(f"Cannot write {path}: it is a device or a pipe.")
        if path.is_file() and not os.access(path, os.W_OK):
            raise FontwrightError(f"Cannot write {path}: the file is read-only.")


def check_not_source(output: Path | None, *sources: Path | None) -> None:
    """Refuse an output that would replace a file that it is made from, under whatever name."""
    if output and output.is_file() and any(one and one.is_file() and one.samefile(output) for one in sources):
        raise FontwrightError(f"{output} is the file to start from. Name another for the result.")


def portable_stem(name: str) -> str:
    """The letters and digits of `name`, as a file name that every system allows."""
    stem = "".join(filter(str.isalnum, name))
    return f"{stem}-font" if WINDOWS_DEVICES.fullmatch(stem) else stem or "font"


def write_atomically(path: Path, data: bytes) -> None:
    with staged(path) as temporary:
        temporary.write_bytes(data)


def unused_path(path: Path) -> Path:
    """`path`, or the same with the first number that is free: for files that the user did not name."""
    return next(candidate for candidate in _numbered(path) if not os.path.lexists(candidate))


def write_beside(path: Path, data: bytes) -> Path:
    """Write at `path` or a numbered form of it, replacing nothing. A file that holds `data` already will do."""
    with _writing(path):
        for candidate in _numbered(path):
            if not os.path.lexists(candidate):
                write_atomically(candidate, data)
                break
            if candidate.is_file() and candidate.stat().st_size == len(data) and candidate.read_bytes() == data:
                break
    return candidate


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FontwrightError(f"Cannot write {path}: {error.strerror or error}.") from error


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem}-{number}")
