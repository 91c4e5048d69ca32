import textwrap

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.books import markup, opening, text
from fontwright.reading.books.opening import book_text
from fontwright.reading.books.text import Style

STORY = [
    "The ferry left at six, as it had on every morning that anyone on the island could remember, and Ines was not "
    "on it. She watched it from the kitchen, where the kettle had long since boiled dry, and counted the gulls that"
    " went after it.",
    "“Late?”",
    "“Not late,” said her brother, who had come down in his coat and had not yet made up his mind to take it off "
    "again. “You cannot be late for a thing that you never meant to catch, and I have known since Tuesday that you "
    "did not.”",
    "She let that pass.",
    "By noon the fog had come in from the sound, and the harbour master, who disliked being asked about the "
    "weather, had hung a sign on his door and gone home to a lunch that nobody had cooked for him in eleven years.",
]


def paragraphs(book):
    return [(paragraph.kind, paragraph.text) for part in book.parts for paragraph in part.paragraphs]


def wrapped(width=70, indent=""):
    return [textwrap.fill(paragraph, width, initial_indent=indent) for paragraph in STORY]


@pytest.fixture
def chapter(make_epub):
    return lambda body, **options: book_text(make_epub(body, **options), "ferry.epub")


def test_an_epub_gives_its_paragraphs_headings_and_emphasis(chapter):
    book = chapter(
        "<h1>One</h1><p>It was\n <em>not <b>her</b></em>\n boat.<sup>1</sup></p><hr/>"
        "<blockquote><p>Row, <br/> row</p></blockquote><div>Loose<p>inner</p>tail<br/><br/>more</div>"
        "<table><tr><td>Tide</td><td>4.2</td></tr></table><pre>a\n  b</pre>"
    )
    assert (book.title, book.language) == ("The Ferry", "en")
    assert paragraphs(book) == [
        *[("heading", "One"), ("prose", "It was not her boat.1"), ("break", "* * *"), ("quote", "Row,\nrow")],
        *[("prose", words) for words in ("Loose", "inner", "tail", "more")],
        *[("lines", "Tide 4.2"), ("lines", "a\nb")],
    ]
    assert book.parts[0].paragraphs[1].runs == (
        *(("It was", Style.PLAIN), (" not", Style.ITALIC), (" her", Style.ITALIC | Style.BOLD)),
        *((" boat.", Style.PLAIN), ("1", Style.RAISED)),
    )


def test_no_script_style_link_or_page_number_comes_with_the_text(chapter):
    book = chapter(
        '<script>alert(1)</script><style>p { color: red }</style><p hidden="">Secret</p><!-- a remark -->'
        '<p onclick="alert(2)"><img alt="G" src="g.png"/>o <a href="javascript:alert(3)">ho<span epub:type="pagebreak">'
        '17</span>me</a> &lt;b&gt;now&lt;/b&gt;.</p><img alt="A map" src="map.png"/>'
    )
    assert paragraphs(book) == [("prose", "Go home <b>now</b>."), ("note", "Picture: A map")]


def test_emphasis_that_only_a_style_sheet_marks_is_kept(chapter):
    book = chapter(
        '<p class="c1">A <span class="x c2">calm</span> <span style="font-weight: 700">sea</span></p>',
        files={"OPS/a.css": "span.c2, h1 .c1 { FONT-STYLE: italic; a: " + "(" * 5000 + " } .c1 { margin: 0 }"},
        manifest='<item id="css" href="a.css" media-type="text/css"/>',
    )
    assert book.parts[0].paragraphs[0].runs == (("A", Style.PLAIN), (" calm", Style.ITALIC), (" sea", Style.BOLD))


@pytest.mark.parametrize("version", [2, 3])
def test_chapters_lead_to_their_places_and_notes_come_last(make_epub, version):
    data = make_epub("<p>Note.</p>", "<p>First.</p>", "<p>Second.</p>", version=version, spine=['linear="no"'])
    book = book_text(data, "renamed.zip")
    assert book.text == "First.\nSecond.\nNote.\n"
    assert book.contents == (("Chapter 2", 0, 0), ("Chapter 3", 7, 0), ("Chapter 1", 15, 0))
    assert [part.start for part in book.parts] == [0, 7, 15]


def test_a_chapter_may_begin_within_a_file(chapter):
    links = '<li><a href="text/1.xhtml">A</a><ol><li><a href="text/1.xhtml#b">B</a></li></ol></li>'
    nav = f'<html xmlns:epub="http://www.idpf.org/2007/ops"><nav epub:type="toc"><ol>{links}</ol></nav></html>'
    book = chapter('<p>One.</p><h2><a id="b"/>Two</h2><p>Three.</p>', files={"OPS/nav.xhtml": nav})
    assert book.contents == (("A", 0, 0), ("B", 5, 1))
    assert [part.text for part in book.parts] == ["One.\n", "Two\nThree.\n"]


@pytest.mark.parametrize(
    "saved",
    [
        "\n\n".join(STORY).encode(),
        "\n".join(STORY).encode("cp1252"),
        "\n\n".join(wrapped()).replace("\n", "\r\n").encode("utf-16"),
        "\n".join(wrapped(indent="   ")).encode("utf-8-sig"),
        "\n".join(wrapped(72)).encode(),
        "\n\n".join(wrapped()).replace("\n", "\n\n").encode(),
    ],
    ids=["blank lines", "one a line", "wrapped", "indented", "short last lines", "double spaced"],
)
def test_a_plain_text_has_the_same_paragraphs_however_it_was_saved(saved):
    assert paragraphs(book_text(saved, "ferry.txt")) == [("prose", paragraph) for paragraph in STORY]


def test_a_plain_text_has_chapters_verse_and_emphasis():
    body = "\n\n".join(wrapped())
    saved = (
        "Title: The Ferry\n\n*** START OF THE PROJECT GUTENBERG EBOOK THE FERRY ***\n\n"
        f"CHAPTER I.\n\nThe Kettle\n\n{body}\n\n  *  *  *\n\nRow, row,\n  and _never_ rest\n\n"
        f"Chapter 2: Fog\n\n{body}\n\n1. Buy the milk.\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***\nA licence."
    )
    book = book_text(saved.encode(), "pg1.txt")
    assert book.title == "The Ferry"
    assert [(title, book.text[place:][:9]) for title, place, _ in book.contents] == [
        ("CHAPTER I. The Kettle", "CHAPTER I"),
        ("Chapter 2: Fog", "Chapter 2"),
    ]
    assert paragraphs(book)[7:9] == [("break", "* * *"), ("lines", "Row, row,\nand never rest")]
    assert (" never", Style.ITALIC) in book.parts[0].paragraphs[8].runs
    assert paragraphs(book)[-1] == ("prose", "1. Buy the milk.")


def test_markdown_has_chapters_and_its_html_stays_text():
    book = book_text(
        b"---\ntitle: x\n---\n# One\n\nA *calm*\n[sea](http://a.test) <img src=x>\n\n# Two\n\nEnd.", "a.md"
    )
    assert book.text == "One\nA calm sea <img src=x>\nTwo\nEnd.\n"
    assert book.contents == (("One", 0, 0), ("Two", 27, 0))


def test_a_no_break_space_is_kept_only_beside_french_punctuation():
    typed = "«~Il~est~parti~!~» dit-elle.".replace("~", "\u00a0")
    assert book_text(typed.encode(), "a.txt").text.replace("\u00a0", "~") == "«~Il est parti~!~» dit-elle.\n"


def test_a_text_without_paragraphs_comes_in_parts_and_loses_no_word():
    book = book_text(b"tide and fog " * 20_000, "long.txt")
    assert book.text.split() == ["tide", "and", "fog"] * 20_000
    assert max(len(part.text) for part in book.parts) < 100_000


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"%PDF-1.7", "scan.txt", "another kind of document"),
        (b"BOOKMOBI", "a.AZW3", "Convert it to EPUB"),
        (b"<fulfillmentToken/>", "loan.acsm", "DRM"),
        (b"words", "a.epub", "a.epub"),
        (b" \n* * *\n", "a.txt", "has no text to read"),
        (b"a" * (opening.MAX_TEXT_FILE_BYTES + 1), "a.txt", "larger than 5 MB"),
        (b"a\n" * 900_000, "a.txt", "more than 800,000 lines"),
        (b">" * 300 + b" deep", "a.md", "more than 20 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_book_is_refused_in_one_line(data, name, message):
    with pytest.raises(FontwrightError, match=message):
        book_text(data, name)


def test_an_epub_that_is_locked_too_deep_or_only_pictures_is_refused(chapter):
    lock = (
        '<encryption xmlns:e="http://www.w3.org/2001/04/xmlenc#"><e:EncryptedData>'
        '<e:EncryptionMethod Algorithm="http://www.w3.org/2001/04/xmlenc#aes128-cbc"/>'
        '<e:CipherData><e:CipherReference URI="OPS/text/1.xhtml"/></e:CipherData></e:EncryptedData></encryption>'
    )
    with pytest.raises(FontwrightError, match="protected by DRM"):
        chapter("<p>Text.</p>", files={"META-INF/encryption.xml": lock})
    with pytest.raises(FontwrightError, match="more than 256 deep"):
        chapter("<div>" * 300 + "Text." + "</div>" * 300)
    assert chapter("<div>" * 250 + "Text." + "</div>" * 250).text == "Text.\n"
    with pytest.raises(FontwrightError, match="no text to read"):
        chapter('<img alt="Page one" src="1.png"/>')


@pytest.mark.parametrize(
    ("module", "limit", "things"),
    [
        (markup, "MAX_ELEMENTS", "tags"),
        (text, "MAX_CHARACTERS", "characters"),
        (text, "MAX_PARAGRAPHS", "paragraphs"),
        (text, "MAX_CHAPTERS", "chapters"),
    ],
)
def test_each_limit_is_named(chapter, monkeypatch, module, limit, things):
    monkeypatch.setattr(module, limit, 20)
    with pytest.raises(FontwrightError, match=f"ferry.epub has more than 20 {things}, which is the limit"):
        chapter("<h1>A</h1><p>b</p>" * 21)
