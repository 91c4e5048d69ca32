"""From impression words to a new font: the lexicon, and running a trained model."""
