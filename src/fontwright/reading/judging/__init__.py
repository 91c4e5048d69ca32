"""The blind tests: their order, their verdicts, and what they can show."""
