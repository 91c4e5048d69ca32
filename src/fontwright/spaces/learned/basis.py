"""The components of a learned space, and the fonts that they were learned from."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fontwright.errors import FontwrightError
from fontwright.glyphs.charset import ALPHANUMERIC
from fontwright.glyphs.glyphset import FIELD_RANGE, FIELD_SIZE, METRIC_COUNT, Floats
from fontwright.sources.licensing import reserved_names
from fontwright.spaces.learned.frame import FRAME_SIZE, KNOTS

FIELD_LEVELS = 127  # on each side of the outline


@dataclass(frozen=True)
class Source:
    name: str
    copyright: str
    licence: str
    shares: tuple[float, ...]  # of each component; they sum to 1
    stem: float  # of l, in x-heights
    advance: float  # mean of a to z, in x-heights


@dataclass(frozen=True, eq=False)
class Basis:
    names: tuple[str, ...]  # one for each component
    characters: str
    fields: Floats  # (components, characters, FRAME_SIZE, FRAME_SIZE), in the common frame
    warps: Floats  # (components, characters, 2, KNOTS, KNOTS), in font units
    metrics: Floats  # (components, characters, METRIC_COUNT)
    word_spaces: Floats  # (components,)
    slants: Floats  # (components,)
    sources: tuple[Source, ...]
    lightest: tuple[float, ...] = ()  # the least stem that each component bears, in x-heights, where that is known

    @property
    def rank(self) -> int:
        return len(self.names)

    def bearable(self, stem: float, shares: Sequence[float]) -> float:
        """`stem`, or as near to it as the blend can be drawn with its thin strokes whole."""
        return max(stem, round(float(np.dot(shares, self.lightest)), 9)) if self.lightest else stem

    @cached_property
    def reserved_names(self) -> tuple[str, ...]:
        return reserved_names(notice for source in self.sources for notice in (source.copyright, source.licence))


def store_basis(basis: Basis) -> tuple[dict[str, Any], dict[str, bytes]]:
    header = {
        "components": basis.names,
        "characters": basis.characters,
        "field_size": FIELD_SIZE,
        "sources": [asdict(source) for source in basis.sources],
        "lightest": basis.lightest,
    }
    arrays = {name: getattr(basis, name).astype("<f4") for name in ("warps", "metrics", "word_spaces", "slants")}
    levels = np.rint(np.clip(basis.fields / FIELD_RANGE, -1, 1) * FIELD_LEVELS).astype(np.int8)
    # Neighbouring rows are nearly equal, so their differences, modulo 256, compress to half the size.
    arrays["fields"] = np.diff(levels, axis=2, prepend=np.int8(0))
    members = {}
    for name, array in arrays.items():
        stored = io.BytesIO()
        np.save(stored, array, allow_pickle=False)
        members[f"{name}.npy"] = stored.getvalue()
    return header, members


def restore_basis(header: Mapping[str, Any], members: Mapping[str, bytes]) -> Basis:
    names, characters = tuple(map(str, header["components"])), str(header["characters"])
    sources = tuple(Source(**{**source, "shares": tuple(source["shares"])}) for source in header["sources"])
    lightest = tuple(map(float, header.get("lightest", ())))
    counts = {len(lightest or names), *(len(source.shares) for source in sources)}
    if counts != {len(names)} or not np.isfinite(lightest).all() or not set(ALPHANUMERIC) <= set(characters):
        raise ValueError("the header does not fit itself")
    if (size := header.get("field_size", 64)) != FIELD_SIZE:  # the first spaces do not record it
        raise FontwrightError(f"The space holds fields of {size} cells, and this Fontwright draws {FIELD_SIZE}.")

    def array(name: str, *shape: int) -> Floats:
        values: Floats = np.load(io.BytesIO(members[f"{name}.npy"]), allow_pickle=False)
        if values.shape != (len(names), *shape) or not values.size or not np.isfinite(values).all():
            raise ValueError(f"{name} does not fit the header")
        return values

    levels = np.cumsum(array("fields", len(characters), FRAME_SIZE, FRAME_SIZE), axis=2, dtype=np.int8)
    return Basis(
        names,
        characters,
        levels * np.float32(FIELD_RANGE / FIELD_LEVELS),
        array("warps", len(characters), 2, KNOTS, KNOTS),
        array("metrics", len(characters), METRIC_COUNT),
        array("word_spaces"),
        array("slants"),
        sources,
        lightest,
    )
