"""Opening a user's EPUB, of version 2 or 3. It knows nothing of fonts or of reading."""

from fontwright.epub.book import Book, Heading, Item, Part, open_book, read_book
from fontwright.epub.container import MAX_BYTES
from fontwright.epub.markup import Element, local_name

__all__ = ["MAX_BYTES", "Book", "Element", "Heading", "Item", "Part", "local_name", "open_book", "read_book"]
