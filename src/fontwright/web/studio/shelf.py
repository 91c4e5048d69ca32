"""The outlines of fonts that were dropped on the page. An address has no room for them, so it names one of these."""

import re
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
    folder: Path

    def put(self, source: Source) -> None:
        write_atomically(self.folder / f"{source.digest}.json", source.to_bytes())
        for path in sorted(self.folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)[KEPT_SOURCES:]:
            path.unlink(missing_ok=True)

    def holds(self, digest: str) -> bool:
        return bool(DIGEST.fullmatch(digest)) and (self.folder / f"{digest}.json").is_file()

    def get(self, digest: str) -> Source:
        path = self.folder / f"{digest}.json"
        try:
            if self.holds(digest):
                path.touch()
                return _read(path)
        except (OSError, ValueError):
            pass
        raise FontwrightError(
            "The font that this link starts from is not kept here. Drop its file on the page, and open the link again."
        )


@lru_cache(4)
def _read(path: Path) -> Source:
    return Source.from_bytes(path.read_bytes())
