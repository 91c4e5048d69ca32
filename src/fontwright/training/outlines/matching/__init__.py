"""Drawing real glyphs with one set of segments, so that they can be averaged point by point."""
