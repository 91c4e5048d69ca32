"""The tracer: signed distance fields become outlines."""

from fontwright.fontfile.trace.outlining import outlines_of

__all__ = ["outlines_of"]
