"""Words to a font, a family or a blend."""
