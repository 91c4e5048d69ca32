"""The outlines of fonts that were dropped on the page. An address has no room for them, so it names one of these."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.files import write_atomically
from fontwright.generation.deriving.source import Source

FOLDER_NAME = "dropped-fonts"  # in the data folder
KEPT_SOURCES = 100  # the latest used, of about 0.4 MB each
DIGEST = re.compile("[0-9a-f]{24}")


@dataclass(frozen=True)
class Shelf:
    """Only its owner's account can read the folder. A digest is the key to one font, and none are listed."""

    folder: Path

    def put(self, source: Source) -> None:
        with suppress(OSError):  # writing then says why
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(self._path(source.digest), source.to_bytes())

    def holds(self, digest: str) -> bool:
        return bool(DIGEST.fullmatch(digest)) and os.access(self._path(digest), os.R_OK)

    def get(self, digest: str) -> Source:
        if self.holds(digest):
            with suppress(OSError):  # a folder that is read-only still serves
                os.utime(self._path(digest))
            with suppress(OSError, ValueError):
                return _read(self._path(digest))
        raise FontwrightError(
            "The font that this link starts from is not kept here. Drop its file on the studio's page, and try again."
        )

    def forget(self, digest: str) -> None:
        try:
            if self.holds(digest):
                self._path(digest).unlink(missing_ok=True)
        except OSError as error:
            raise FontwrightError(f"Cannot delete {self._path(digest)}: {error.strerror}.") from error

    def trim(self, spared: Collection[str]) -> None:
        """Forget those that were used longest ago."""
        with suppress(FileNotFoundError):  # another request is trimming it
            latest = sorted(self.folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
            for digest in {path.stem for path in latest[KEPT_SOURCES:]}.difference(spared):
                self.forget(digest)

    def _path(self, digest: str) -> Path:
        return self.folder / f"{digest}.json"


@lru_cache(4)
def _read(path: Path) -> Source:
    return Source.from_bytes(path.read_bytes())
