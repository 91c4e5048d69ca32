"""A reader's text or Markdown file as running prose, cut into stretches of about a hundred words."""

import itertools
import re
import unicodedata
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from fontwright.errors import FontwrightError
from fontwright.files import decode_text
from fontwright.reading.passages import plain_text

MAX_TEXT_BYTES = 2_000_000
MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")
DOCUMENT_SUFFIXES = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".htm", ".html")
TARGET_WORDS, MIN_WORDS, MAX_WORDS = 100, 60, 130

ABBREVIATION = re.compile(r"\W*(\w|\d+|(\w\.)+\w|Mr|Mrs|Ms|Dr|Prof|St|Nr|bzw|ca|vgl|vs)\.")
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n\w[\w -]*:.*?\n(---|\.\.\.)[ \t]*\n", re.DOTALL)
FOOTNOTE = re.compile(r"^ {0,3}\[\^[\w.-]+\]:", re.MULTILINE)
FOOTNOTE_MARK = re.compile(r"\[\^[\w.-]+\]|\^\[[^][]*\]")
# Forms that word processors and PDF files leave in a text, and that a font need not hold.
PLAIN_FORMS = str.maketrans(
    {"\u00a0": " ", "\u2010": "-", "\u2011": "-", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)


def read_prose(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return prose(file.read(MAX_TEXT_BYTES + 1), path.name)
    except OSError as error:
        raise FontwrightError(f"Cannot read {path}: {error.strerror}.") from error


def prose(data: bytes, file_name: str) -> str:
    """The file's running prose on one line, without headings, lists, notes, code, tables and pictures."""
    if len(data) > MAX_TEXT_BYTES:
        raise FontwrightError(f"{file_name} is larger than {MAX_TEXT_BYTES // 1_000_000} MB, the limit for a text.")
    if file_name.lower().endswith(DOCUMENT_SUFFIXES):
        raise FontwrightError(f"{file_name} is another kind of document. Save it as plain text or Markdown.")
    text = unicodedata.normalize("NFC", "\n".join(decode_text(data, file_name).splitlines()).translate(PLAIN_FORMS))
    paragraphs = _markdown_paragraphs if file_name.lower().endswith(MARKDOWN_SUFFIXES) else plain_text.paragraphs
    return " ".join(" ".join(paragraphs(plain_text.book_body(text))).split())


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
    return (
        bool(plain_text.SENTENCE_END.search(last)) and not ABBREVIATION.fullmatch(last) and not following[0].islower()
    )


def _markdown_paragraphs(text: str) -> list[str]:
    # A footnote runs on as a list's item does, so it is made one, and left out with them.
    text = FOOTNOTE_MARK.sub("", FOOTNOTE.sub("- ", FRONT_MATTER.sub("", text)))
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    paragraphs, lists = [], 0
    for token, inline in itertools.pairwise(tokens):
        if token.tag == "li":
            lists += token.nesting
        elif token.type == "paragraph_open" and not lists:
            paragraphs.append("".join(map(_visible_text, inline.children or ())).strip())
    return plain_text.running_prose(paragraphs)


def _visible_text(token: Token) -> str:
    if token.type in ("text", "code_inline"):
        return token.content
    return " " if token.type in ("softbreak", "hardbreak") or token.content.startswith("<br") else ""
