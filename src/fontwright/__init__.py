"""Installable fonts made to order: from impression words, or for one reader."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from fontwright.errors import FontwrightError

if TYPE_CHECKING:
    from fontwright import reading
    from fontwright.extending import extend
    from fontwright.generation.api import blend, generate, generate_family, generate_variable
    from fontwright.model.describing import describe

__all__ = [
    "FontwrightError",
    "blend",
    "describe",
    "extend",
    "generate",
    "generate_family",
    "generate_variable",
    "reading",
]


def __getattr__(name: str) -> Any:
    """Load numpy and the rest on first use, so that the command starts quickly."""
    if name == "reading":
        return import_module("fontwright.reading")
    if name == "describe":
        return import_module("fontwright.model.describing").describe
    if name == "extend":
        return import_module("fontwright.extending").extend
    if name in __all__:
        return getattr(import_module("fontwright.generation.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
