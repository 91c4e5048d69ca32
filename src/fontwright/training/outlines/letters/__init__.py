"""Each glyph of a school: which fonts it comes from, and how each of the school's own would draw it."""
