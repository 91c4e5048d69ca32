"""From labels to a style code: completing them, keeping their class, and choosing a code that is no copy."""
