"""Opening a space: the shipped one, a stored one, or a variable font."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from fontwright.errors import FontwrightError
from fontwright.sources.source import read_sfnt
from fontwright.spaces import storage
from fontwright.spaces.learned import space as learned
from fontwright.spaces.protocol import FontSpace
from fontwright.spaces.variable import space as variable
from fontwright.spaces.words import space as word_space

SHIPPED_SPACE = Path(__file__).with_name("classics.space")
KEPT_SPACES = 4  # the largest takes 35 MB

AnySpace = variable.VariableSpace | learned.StyleSpace | learned.PaperSpace | word_space.WordSpace
RESTORERS: dict[str, Callable[[dict[str, Any], dict[str, bytes]], AnySpace]] = {
    variable.KIND: variable.restore,
    learned.STYLE_KIND: learned.restore,
    learned.PAPER_KIND: learned.restore,
    word_space.KIND: word_space.restore,
}


def default_space() -> FontSpace:
    return open_space()


def paper_space() -> FontSpace:
    return open_space(paper=True)


def open_space(path: Path | None = None, *, paper: bool = False, axes: Sequence[str] | None = None) -> FontSpace:
    """The space in a file from `space fit` or in a variable font, or else the shipped one.

    `paper` gives learned components the paper's coordinates and bounds. `axes` names the axes to search.
    """
    path = path or SHIPPED_SPACE
    stored = _read_stored(path)
    sfnt = b"" if stored else read_sfnt(path)
    try:
        space = _restore(stored) if stored else variable.variable_space(sfnt, axes)
    except FontwrightError as error:
        raise FontwrightError(f"{path}: {error}") from error
    if isinstance(space, variable.VariableSpace):
        return variable.variable_space(space.sfnt, axes) if stored and axes else space
    if isinstance(space, word_space.WordSpace):
        return space.with_axes(axes)
    if paper and axes:
        raise FontwrightError("The paper's space has no choice of axes: they are its components.")
    if paper:
        return learned.PaperSpace(space.basis)
    return learned.style_space(space.basis, axes) if axes else space


@lru_cache(KEPT_SPACES)
def space_from_bytes(data: bytes) -> FontSpace:
    """The space that `FontSpace.to_bytes` stored. Readers of the same space share one copy in memory."""
    return _restore(data)


def stored_words(data: bytes) -> str | None:
    """The words that a stored space was built from, if any."""
    header, _ = storage.unpack(data, header_only=True)
    return str(header["origin"]["words"]) if header["kind"] == word_space.KIND else None


def _restore(data: bytes) -> AnySpace:
    header, members = storage.unpack(data)
    try:
        return RESTORERS[header["kind"]](header, members)
    except (KeyError, TypeError, ValueError, AttributeError, EOFError) as error:
        raise FontwrightError("The font space is damaged.") from error


def _read_stored(path: Path) -> bytes:
    """The file if it is an archive, and otherwise nothing."""
    try:
        with path.open("rb") as file:
            start = file.read(len(storage.ZIP_SIGNATURE))
            return start + file.read(storage.MAX_UNPACKED_BYTES) if start == storage.ZIP_SIGNATURE else b""
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error
