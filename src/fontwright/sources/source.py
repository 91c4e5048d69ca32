"""Opening a font file that a user brings."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import uharfbuzz as hb
from fontTools.ttLib import TTFont
from fontTools.ttLib.sfnt import SFNTReader, WOFFDirectoryEntry, readTTCHeader, woffDirectorySize
from fontTools.ttLib.woff2 import WOFF2DirectoryEntry, woff2DirectorySize

from fontwright.errors import FontwrightError

MAX_FONT_BYTES = 200_000_000
MAX_MEMBERS = 256  # fonts in one collection
WEIGHTS = (400, 700, 100, 900, 300)  # in order of preference, where an axis is too short to keep them apart
MIN_WEIGHT_STEP = 100
WEB_DIRECTORIES = {b"wOFF": (woffDirectorySize, WOFFDirectoryEntry), b"wOF2": (woff2DirectorySize, WOFF2DirectoryEntry)}

Location = dict[str, float]  # axis tag → value; an axis that is left out stands at its default


def read_font_bytes(path: Path) -> bytes:
    """The file as it is stored."""
    try:
        _check_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(MAX_FONT_BYTES + 1)  # a pipe tells no size
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error
    _check_size(len(data), str(path))
    return data


def read_sfnt(path: Path) -> bytes:
    """The file as an uncompressed TTF or OTF; of a collection, its first font."""
    return sfnt_from_bytes(read_font_bytes(path), str(path))


def sfnt_from_bytes(data: bytes, name: str, member: int = 0) -> bytes:
    """A font file's bytes as an uncompressed TTF or OTF; of a collection, one member. `name` is for messages."""
    _check_size(len(data), name)
    plain = io.BytesIO()
    with readable(name):
        _check_size(_unpacked_size(data, member), f"{name}, unpacked,")
        font = TTFont(io.BytesIO(data), fontNumber=member, recalcBBoxes=False, recalcTimestamp=False)
        font.flavor = None
        font.save(plain, reorderTables=None)
    return plain.getvalue()


def member_count(data: bytes, name: str) -> int:
    """How many fonts a file holds: one, unless it is a collection."""
    if not data.startswith(b"ttcf"):
        return 1
    with readable(name):
        count: int = readTTCHeader(io.BytesIO(data)).numFonts
    if not 0 < count <= MAX_MEMBERS:
        raise FontwrightError(f"{name} holds {count} fonts; a collection may hold 1 to {MAX_MEMBERS}.")
    return count


def member_sfnts(data: bytes, name: str) -> Iterator[bytes]:
    """Each font of a file, as `sfnt_from_bytes` gives it."""
    return (sfnt_from_bytes(data, name, member) for member in range(member_count(data, name)))


def family_name(face: hb.Face) -> str | None:
    kinds = (hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY)
    return next(filter(None, map(face.get_name, kinds)), None)


def chosen_instances(face: hb.Face) -> list[Location]:
    """Up to five weights of a variable font, upright and then slanted if it can be. A static font gives `[{}]`."""
    axes = {axis.tag: axis for axis in face.axis_infos}
    weights: list[float] = []
    if axis := axes.get("wght"):
        for wanted in WEIGHTS:
            weight = float(min(max(wanted, axis.min_value), axis.max_value))
            if all(abs(weight - other) >= MIN_WEIGHT_STEP for other in weights):
                weights.append(weight)
    postures: list[Location] = [{}]
    if axis := axes.get("ital"):
        postures = [{"ital": value} for value in sorted({axis.min_value, axis.max_value})]
    elif (axis := axes.get("slnt")) and axis.min_value < min(0, axis.max_value):
        postures = [{"slnt": min(0.0, axis.max_value)}, {"slnt": axis.min_value}]  # negative leans to the right
    by_weight = [{"wght": weight} for weight in sorted(weights)] or [{}]
    return [posture | weight for posture in postures for weight in by_weight]


def open_font(sfnt: bytes, location: Mapping[str, float] | None = None) -> hb.Font:
    """A font to draw and shape with; `location` picks the instance of a variable font."""
    font = hb.Font(hb.Face(sfnt))
    if location:
        font.set_variations(dict(location))
    return font


def _check_size(size: int, name: str) -> None:
    if size > MAX_FONT_BYTES:
        raise FontwrightError(f"{name} is larger than {MAX_FONT_BYTES // 1_000_000} MB, the limit for a font.")


def _unpacked_size(data: bytes, member: int) -> int:
    """The size that the table directory declares. fontTools unpacks no more than that."""
    file = io.BytesIO(data)
    if data[:4] in WEB_DIRECTORIES:  # read here, since the reader of a web font starts to unpack as it opens
        header_size, kind = WEB_DIRECTORIES[data[:4]]
        file.seek(header_size)
        entries = [kind() for _ in range(int.from_bytes(data[12:14]))]
        for entry in entries:
            entry.fromFile(file)
    else:
        entries = list(SFNTReader(file, fontNumber=member).tables.values())
    return sum(max(entry.length, getattr(entry, "origLength", 0)) for entry in entries)


@contextmanager
def readable(name: str) -> Iterator[None]:
    try:
        yield
    except FontwrightError:
        raise
    except Exception as error:  # fontTools raises whatever a damaged table happens to trip
        raise FontwrightError(f"{name} is not a readable font file.") from error
