"""Learning the outline decoder from the curves of a corpus."""
