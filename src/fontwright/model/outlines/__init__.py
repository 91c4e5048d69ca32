"""The outline decoder, which draws text faces as curves."""

from fontwright.model.outlines.decoder import OutlineDecoder, has_outlines

__all__ = ["OutlineDecoder", "has_outlines"]
