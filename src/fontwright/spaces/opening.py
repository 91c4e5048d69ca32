"""Opening a space: the shipped one, a stored one, or a variable font."""

from collections.abc import Sequence
from pathlib import Path

from fontwright.errors import FontwrightError
from fontwright.glyphs.source import read_sfnt
from fontwright.spaces import storage, variable
from fontwright.spaces.protocol import FontSpace


def open_space(path: Path, *, paper: bool = False, axes: Sequence[str] | None = None) -> FontSpace:
    return variable.variable_space(read_sfnt(path), axes)


def space_from_bytes(data: bytes) -> FontSpace:
    """The space that `FontSpace.to_bytes` stored."""
    header, members = storage.unpack(data)
    try:
        return variable.restore(header, members)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise FontwrightError("The font space is damaged.") from error
