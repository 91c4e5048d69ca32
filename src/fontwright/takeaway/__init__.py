"""A reader's setting in daily life: fonts for an e-reader, a browser extension, and their own books."""
