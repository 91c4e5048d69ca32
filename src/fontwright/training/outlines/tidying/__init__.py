"""Making the averaged glyphs of a school simple, and of one design."""
