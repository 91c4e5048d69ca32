"""The stored form of a space: a ZIP archive of `space.json` and the binary members that its kind needs."""

import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

from fontwright.errors import FontwrightError
from fontwright.files import Kind

FORMAT = "fontwright-space"
VERSION = 2
HEADER = "space.json"
ZIP_SIGNATURE = b"PK\x03\x04"
SPACE_FILE = Kind("a font space", ZIP_SIGNATURE + b".{26}" + HEADER.encode())  # the name of the first member
MAX_UNPACKED_BYTES = 200_000_000


def pack(header: Mapping[str, Any], members: Mapping[str, bytes], version: int = 1) -> bytes:
    """The archive, as the oldest `version` that can hold it. With no date, the same space gives the same bytes."""
    text = json.dumps({"format": FORMAT, "version": version, **header}, indent=1)
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        for name, content in {HEADER: text.encode(), **members}.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stored.getvalue()


def unpack(data: bytes, *, header_only: bool = False) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The header and the members of an archive of a version that this release knows."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise FontwrightError(
                    f"The font space unpacks to over {MAX_UNPACKED_BYTES // 1_000_000} MB, the limit."
                )
            members = {name: archive.read(name) for name in ([HEADER] if header_only else archive.namelist())}
        header = json.loads(members.pop(HEADER))
        known, version = header["format"] == FORMAT, int(header["version"])
    except FontwrightError:
        raise
    except Exception as error:  # zipfile, zlib and json each raise their own kinds
        raise FontwrightError("This is not a font space, or it is damaged.") from error
    if not known:
        raise FontwrightError("This is not a font space.")
    if version > VERSION:
        raise FontwrightError(
            f"The font space has format version {version}, and this release reads up to {VERSION}: upgrade Fontwright."
        )
    return header, members
