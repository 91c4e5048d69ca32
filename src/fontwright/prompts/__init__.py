"""English to weighted labels. It knows no network."""
