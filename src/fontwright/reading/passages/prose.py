"""A reader's text or Markdown file as running prose, cut into stretches of about a hundred words."""

import itertools
import re
import unicodedata
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from fontwright.errors import FontwrightError

MAX_TEXT_BYTES = 2_000_000
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")
DOCUMENT_SUFFIXES = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".htm", ".html")
TARGET_WORDS, MIN_WORDS, MAX_WORDS = 100, 60, 130
MAX_HEADING_WORDS = 12

SENTENCE_END = re.compile(r"[.!?…][\"'’”“‘»«›‹)\]]*$")
PARAGRAPH_END = re.compile(r"[.!?…:;,–—\"'’”“‘»«›‹)\]]$")
ABBREVIATION = re.compile(r"\W*(\w|\d+|(\w\.)+\w|Mr|Mrs|Ms|Dr|Prof|St|Nr|bzw|ca|vgl|vs)\.")
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n\w[\w -]*:.*?\n(---|\.\.\.)[ \t]*\n", re.DOTALL)
FOOTNOTE_MARK = re.compile(r"\[\^\w+\]:?")
# Forms that word processors and PDF files leave in a text, and that a font need not hold.
PLAIN_FORMS = str.maketrans(
    {"\u2010": "-", "\u2011": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)


def read_prose(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return prose(file.read(MAX_TEXT_BYTES + 1), path.name)
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error


def prose(data: bytes, file_name: str) -> str:
    """The file's paragraphs on one line. Headings are left out, and so are Markdown's code, tables and pictures."""
    if len(data) > MAX_TEXT_BYTES:
        raise FontwrightError(f"{file_name} is larger than {MAX_TEXT_BYTES // 1_000_000} MB, the limit for a text.")
    not_text = FontwrightError(f"{file_name} is not UTF-8 text. Save it as plain text or Markdown, in UTF-8.")
    try:
        text = "\n".join(data.decode("utf-8-sig").splitlines())
    except UnicodeDecodeError as error:
        raise not_text from error
    if "\0" in text or file_name.lower().endswith(DOCUMENT_SUFFIXES):
        raise not_text
    if file_name.lower().endswith(MARKDOWN_SUFFIXES):
        paragraphs = _markdown_paragraphs(text)
    else:
        paragraphs = _plain_paragraphs(text)
    return " ".join(unicodedata.normalize("NFC", " ".join(paragraphs).translate(PLAIN_FORMS)).split())


def cut(text: str) -> list[str]:
    """Every word of the text, in order. A stretch ends with a sentence wherever one ends near enough."""
    words, start, stretches = text.split(), 0, []
    while (left := len(words) - start) > MAX_WORDS:
        lengths = range(MIN_WORDS, min(MAX_WORDS, left - MIN_WORDS) + 1)
        at_sentences = [length for length in lengths if _ends_sentence(words, start + length)]
        length = min(at_sentences or lengths, key=lambda length: abs(length - TARGET_WORDS))
        stretches.append(" ".join(words[start : start + length]))
        start += length
    return [*stretches, " ".join(words[start:])] if left else stretches


def _ends_sentence(words: list[str], end: int) -> bool:
    last, following = words[end - 1], words[end]
    return bool(SENTENCE_END.search(last)) and not ABBREVIATION.fullmatch(last) and not following[0].islower()


def _plain_paragraphs(text: str) -> list[str]:
    blocks = [block.strip() for block in re.split(r"\n\s*\n", text.strip())]
    return [block for block, following in zip(blocks, [*blocks[1:], ""], strict=True) if not _heads(block, following)]


def _heads(block: str, following: str) -> bool:
    """A heading is a short line that ends without punctuation, and whose sentence does not run on in the next."""
    runs_on = block[:1].islower() or following[:1].islower()
    return not (runs_on or "\n" in block or PARAGRAPH_END.search(block)) and len(block.split()) <= MAX_HEADING_WORDS


def _markdown_paragraphs(text: str) -> list[str]:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = parser.parse(FOOTNOTE_MARK.sub("", FRONT_MATTER.sub("", text)))
    return [
        "".join(map(_visible_text, inline.children or ()))
        for opening, inline in itertools.pairwise(tokens)
        if opening.type == "paragraph_open"
    ]


def _visible_text(token: Token) -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    return " " if token.type in ("softbreak", "hardbreak") or token.content.startswith("<br") else ""
