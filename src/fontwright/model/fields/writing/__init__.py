"""Joined scripts, written with a pen. Their hairlines and swashes are finer than the decoder's fields can hold."""

from fontwright.model.fields.writing.hand import written

__all__ = ["written"]
