"""Opening a space: the shipped one, a stored one, or a variable font."""

from collections.abc import Sequence
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.glyphs.source import read_sfnt
from fontwright.spaces import learned, storage, variable
from fontwright.spaces.protocol import FontSpace

SHIPPED_SPACE = Path(__file__).with_name("classics.space")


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
    if paper and axes:
        raise FontwrightError("The paper's space has no choice of axes: they are its components.")
    if paper:
        return learned.PaperSpace(space.basis)
    return learned.style_space(space.basis, axes) if axes else space


def space_from_bytes(data: bytes) -> FontSpace:
    """The space that `FontSpace.to_bytes` stored."""
    return _restore(data)


def _restore(data: bytes) -> variable.VariableSpace | learned.StyleSpace | learned.PaperSpace:
    header, members = storage.unpack(data)
    try:
        kinds = {variable.KIND: variable, learned.STYLE_KIND: learned, learned.PAPER_KIND: learned}
        if kinds[header["kind"]] is variable:
            return variable.restore(header, members)
        return learned.restore(header, members)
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
