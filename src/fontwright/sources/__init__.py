"""Real fonts and pictures to glyphs."""
