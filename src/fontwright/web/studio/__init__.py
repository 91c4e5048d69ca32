"""The server of the studio: fonts from words, and the way into the reading session."""
