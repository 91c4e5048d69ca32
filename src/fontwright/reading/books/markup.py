"""The text of an EPUB or a Markdown file. No tag, attribute, link or style comes with it."""

import re
from collections.abc import Mapping

import tinycss2
from markdown_it import MarkdownIt

from fontwright.epub import Book, Element, local_name
from fontwright.epub.book import EPUB_TYPE, STYLE_TYPE
from fontwright.epub.markup import parse
from fontwright.errors import FontwrightError
from fontwright.reading.books.text import BookText, Flow, Kind, Style
from fontwright.reading.passages.prose import FRONT_MATTER

MAX_ELEMENTS = 1_000_000
MARKDOWN_DEPTH = 20  # the parser drops what lies any deeper, and slows down if that is raised
STYLE_SHEET_BYTES = 500_000  # that are searched for emphasis; any more only lose it
INITIAL_LETTERS = 2  # a picture with no longer a description is a chapter's ornate first letter

UNSEEN = {"head", "script", "style", "template", "svg", "rt", "rp", "annotation", "annotation-xml", "audio", "video"}
KINDS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "hgroup"), Kind.HEADING),
    **dict.fromkeys(("blockquote", "dd"), Kind.QUOTE),
    **dict.fromkeys(("li", "dt", "tr", "pre"), Kind.LINES),
    **dict.fromkeys(("figcaption", "caption", "aside"), Kind.NOTE),
}
BLOCKS = {*KINDS, "p", "div", "section", "article", "header", "footer", "figure", "address", "center", "ul", "ol"}
STYLES = {
    **dict.fromkeys(("em", "i", "cite", "dfn", "var"), Style.ITALIC),
    **dict.fromkeys(("strong", "b", "th"), Style.BOLD),
    "sup": Style.RAISED,
    "sub": Style.LOWERED,
}
DECLARED = {
    re.compile(r"font-style\s*:\s*(italic|oblique)", re.IGNORECASE): Style.ITALIC,
    re.compile(r"font-weight\s*:\s*(bold|[6-9]00)", re.IGNORECASE): Style.BOLD,
    re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE): Style.RAISED,
}
CLASS_SELECTOR = re.compile(r"\s*(\w*\.[\w-]+)\s*")
PAGE_NUMBERS = {"pagebreak", "doc-pagebreak", "pagenum", "x-ebookmaker-pageno"}
LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")


def epub_text(book: Book) -> BookText:
    """What only links lead to, such as notes, comes last."""
    flow, elements = Flow(book.container.name), 0
    for part in book.spine:  # parsing is quick, and so a refusal comes before any of the slow work
        elements += sum(1 for _ in book.document(part.item).iter()) if part.item.is_document else 0
        flow.require(elements, MAX_ELEMENTS, "tags")
    walker, firsts = _Walker(flow, _class_styles(book)), dict[str, dict[str, int]]()
    for part in sorted(book.spine, key=lambda part: not part.linear):
        flow.end_screen()
        firsts[part.item.path] = walker.read(book.document(part.item)) if part.item.is_document else {}
    contents = [
        (heading.title, marks.get(heading.fragment, marks[""]), heading.depth)
        for heading in book.contents
        if (marks := firsts.get(heading.path))
    ]
    return flow.book(book.title, book.language if LANGUAGE_TAG.fullmatch(book.language) else "", contents)


def markdown_text(text: str, title: str, name: str) -> BookText:
    markdown = MarkdownIt("commonmark", {"html": False, "maxNesting": MARKDOWN_DEPTH + 2}).enable("table")
    tokens = markdown.parse(FRONT_MATTER.sub("", text))
    if any(token.level > MARKDOWN_DEPTH for token in tokens):
        raise FontwrightError(f"{name} nests its lists and quotations more than {MARKDOWN_DEPTH} deep.")
    flow = Flow(name)
    _Walker(flow, {}).read(parse(f"<div>{markdown.renderer.render(tokens, markdown.options, {})}</div>".encode(), name))
    return flow.book(title)


class _Walker:
    def __init__(self, flow: Flow, class_styles: Mapping[str, Style]) -> None:
        self._flow, self._class_styles = flow, class_styles
        self._marks: dict[str, int] = {}

    def read(self, root: Element) -> dict[str, int]:
        """Gives the paragraph in which each id lies, and the document's first under the empty id."""
        self._marks = {"": len(self._flow.paragraphs)}
        self._walk(root, Kind.PROSE, Style.PLAIN, keep_lines=False)
        self._flow.end_paragraph()
        return self._marks

    def _walk(self, element: Element, kind: Kind, style: Style, *, keep_lines: bool) -> None:
        flow, tag = self._flow, local_name(element).lower()
        if tag in BLOCKS:
            flow.end_paragraph()
        if mark := element.get("id") or element.get("name") if tag else None:
            self._marks.setdefault(mark, len(flow.paragraphs))
        if not tag or tag in UNSEEN or element.get("hidden") is not None or _is_page_number(element):
            return
        kind, style = KINDS.get(tag, kind), style | self._style(element, tag)
        keep_lines |= tag == "pre"
        if tag == "br":
            flow.end_line()
        elif tag == "hr":
            flow.end_scene()
        elif tag == "img":
            self._picture(element.get("alt", "").strip(), kind, style)
        elif tag in ("td", "th"):
            flow.add(" ", kind)
        self._text(element.text, kind, style, keep_lines)
        for child in element:
            self._walk(child, kind, style, keep_lines=keep_lines)
            self._text(child.tail, kind, style, keep_lines)
        if tag in BLOCKS:
            flow.end_paragraph()

    def _text(self, text: str | None, kind: Kind, style: Style, keep_lines: bool) -> None:
        first, *others = text.split("\n") if text and keep_lines else [text]
        self._flow.add(first, kind, style)
        for line in others:
            self._flow.end_line()
            self._flow.add(line, kind, style)

    def _picture(self, description: str, kind: Kind, style: Style) -> None:
        if len(description) <= INITIAL_LETTERS or kind is Kind.HEADING:
            self._flow.add(description, kind, style)
        else:
            self._flow.end_paragraph()
            self._flow.add(f"Picture: {description}", Kind.NOTE)
            self._flow.end_paragraph()

    def _style(self, element: Element, tag: str) -> Style:
        style = STYLES.get(tag, Style.PLAIN)
        if declarations := element.get("style"):
            style |= _declared(declarations)
        for name in element.get("class", "").split():
            style |= self._class_styles.get(f".{name}", 0) | self._class_styles.get(f"{tag}.{name}", 0)
        return style | Style.RAISED if "noteref" in element.get(EPUB_TYPE, "") else style


def _is_page_number(element: Element) -> bool:
    """Of the printed edition. Some makers wrap the page's text in the mark."""
    names = " ".join(element.get(attribute, "") for attribute in (EPUB_TYPE, "role", "class")).split()
    return not PAGE_NUMBERS.isdisjoint(names) and len(element) <= 1 and _is_label(element)


def _is_label(element: Element) -> bool:
    return len("".join(map(str, element.itertext())).strip()) <= len("[Page xxviii]")


def _class_styles(book: Book) -> dict[str, Style]:
    """By selectors such as `.calibre5` and `span.it`: converters often mark emphasis in no other way."""
    styles, room = dict[str, Style](), STYLE_SHEET_BYTES
    for item in book.items.values():
        if item.media_type != STYLE_TYPE or (room := room - book.container.entries[item.path].file_size) < 0:
            continue
        for rule in tinycss2.parse_stylesheet_bytes(book.container.read_document(item.path), skip_comments=True)[0]:
            if rule.type == "qualified-rule" and (style := _declared(_flat(rule.content))):
                selectors = map(CLASS_SELECTOR.fullmatch, _flat(rule.prelude).split(","))
                styles |= {found[1]: styles.get(found[1], Style.PLAIN) | style for found in selectors if found}
    return styles


def _flat(tokens: list[tinycss2.ast.Node]) -> str:
    """Without what brackets hold, which may nest without end."""
    return "".join("()" if token.type.endswith(("block", "function")) else token.serialize() for token in tokens)


def _declared(declarations: str) -> Style:
    return Style(sum(style for pattern, style in DECLARED.items() if pattern.search(declarations)))
