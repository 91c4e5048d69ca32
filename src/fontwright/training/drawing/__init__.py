"""The networks that turn a style code into glyphs and metrics."""
