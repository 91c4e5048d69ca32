"""The field decoder: a style code to signed distance fields, which are repaired, adjusted and traced."""

from fontwright.model.fields.decoder import FieldDecoder

__all__ = ["FieldDecoder"]
