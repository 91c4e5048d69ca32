"""Reading one's own book, a screen at a time, while the found setting and the usual one take turns."""
