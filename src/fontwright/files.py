"""Reading users' text files, and writing files and folders so that they appear whole or not at all."""

import hashlib
import itertools
import math
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from fontwright.errors import FontwrightError

WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
# Strictest first: almost any bytes are valid Windows-1252.
TEXT_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
HEAD_BYTES = 1 << 20  # of a file, to tell its kind
SYSTEM_LITTER = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini")  # what file managers leave in a folder
SEAL = Path("data", "org.fontwright.sha256")  # where a UFO keeps what belongs to one program


class Kind(NamedTuple):
    """A kind of file that a command writes, and so may replace."""

    name: str  # as in “it is not a font”
    start: bytes  # a regular expression that such a file starts with


FONT_FILE = Kind("a font", rb"\x00\x01\x00\x00|OTTO|wOF[F2]")


def decode_text(data: bytes, name: str | Path) -> str:
    """The text of the file called `name`, as Notepad or Excel may have saved it, without its byte order mark."""
    from charset_normalizer import from_bytes  # most commands read no text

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


def check_replaceable(path: Path, kind: Kind) -> None:
    """As `check_writable`, and refuse a path that holds anything but an empty file or one of this kind."""
    check_writable(path)
    if path.is_dir():
        raise FontwrightError(f"Cannot write {path}: it is a folder.")
    if path.exists():
        with _writing(path), path.open("rb") as file:
            if (head := file.read(HEAD_BYTES)) and not re.match(kind.start, head, re.DOTALL):
                raise FontwrightError(f"{path} exists and is not {kind.name}. Name another file, or delete it first.")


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


def write_replacing(path: Path, data: bytes, kind: Kind) -> None:
    """Write at a path that the user named, in place of nothing but a file of the same kind."""
    check_replaceable(path, kind)
    write_atomically(path, data)


@contextmanager
def staged_sealed(folder: Path) -> Iterator[Path]:
    """As `staged`, for a folder that people go on to edit. It replaces only one that is still as it was written."""
    with staged(folder) as temporary:
        if folder.is_file():
            raise FontwrightError(f"{folder} is a file, where a folder is needed.")
        seal = folder / SEAL
        if any(_contents(folder)) and not (seal.is_file() and seal.read_bytes() == _digest(folder)):
            raise FontwrightError(f"{folder} may hold work of yours. Name another folder, or delete it first.")
        yield temporary
        (temporary / SEAL).parent.mkdir(exist_ok=True)
        (temporary / SEAL).write_bytes(_digest(temporary))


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


def _contents(folder: Path) -> Iterator[Path]:
    return (path for path in folder.rglob("*") if not SYSTEM_LITTER.fullmatch(path.name) and path != folder / SEAL)


def _digest(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for name, path in sorted((path.relative_to(folder).as_posix(), path) for path in _contents(folder)):
        digest.update(os.fsencode(name) + hashlib.sha256(path.read_bytes() if path.is_file() else b"").digest())
    return digest.hexdigest().encode()


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem}-{number}")
