"""Writing files and folders so that they appear whole or not at all."""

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
        if temporary.is_dir():
            shutil.rmtree(temporary, ignore_errors=True)
        elif temporary.exists():
            temporary.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with staged(path) as temporary:
        temporary.write_bytes(data)
