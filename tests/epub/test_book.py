import random
import unicodedata

import pytest

from fontwright.epub import Heading, container, open_book, read_book
from fontwright.epub import book as books
from fontwright.epub.markup import plain_text
from fontwright.errors import FontwrightError

CHAPTER = "OPS/text/1.xhtml"


def encryption(algorithm):
    return (
        '<encryption xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
        f'<EncryptedData xmlns="http://www.w3.org/2001/04/xmlenc#"><EncryptionMethod Algorithm="{algorithm}"/>'
        '<CipherData><CipherReference URI="OPS/font.otf"/></CipherData></EncryptedData></encryption>'
    )


def first_text(data):
    book = open_book(data, "ferry.epub")
    return plain_text(book.document(book.spine[0].item).find("{*}body"))


@pytest.mark.parametrize("version", [2, 3])
def test_a_book_gives_its_title_order_and_contents(make_epub, version):
    book = open_book(make_epub("<p>One</p>", "<p>Notes</p>", version=version, spine=["", 'linear="no"']), "a.epub")
    assert (book.version, book.title, book.language) == (version, "The Ferry", "en")
    assert [(part.item.path, part.linear) for part in book.spine] == [(CHAPTER, True), ("OPS/text/2.xhtml", False)]
    assert book.contents == (Heading("Chapter 1", CHAPTER, "", 0), Heading("Chapter 2", "OPS/text/2.xhtml", "", 0))


def test_contents_keep_their_depth_and_find_files_however_they_are_spelt(make_epub):
    navigation = (
        '<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"><body>'
        '<nav epub:type="landmarks"><ol><li><a href="text/1.xhtml">Start</a></li></ol></nav>'
        '<nav epub:type="toc"><ol><li><a href="./Text/1.xhtml">Part <i>One</i></a><ol>'
        '<li><a href="caf%C3%A9%202.xhtml#s%C3%BCd">South</a></li><li><a href="gone.xhtml">Gone</a></li>'
        "</ol></li></ol></nav></body></html>"
    )
    from_a_mac = unicodedata.normalize("NFD", "OPS/café 2.xhtml")
    book = open_book(make_epub("<p>One</p>", files={"OPS/nav.xhtml": navigation, from_a_mac: "<html/>"}), "a.epub")
    assert book.contents == (Heading("Part One", CHAPTER, "", 0), Heading("South", from_a_mac, "süd", 1))


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [("UTF-8", "utf-8"), ("UTF-8", "utf-8-sig"), ("UTF-16", "utf-16"), ("ISO-8859-1", "latin-1")],
)
def test_a_chapter_reads_the_same_in_any_encoding_and_with_named_entities(make_epub, declared, encoding):
    body = "<p>Café &mdash; &lt;b&gt; &amp;amp; <![CDATA[&eacute;]]></p>"
    chapter = f'<?xml version="1.0" encoding="{declared}"?>\r\n<html><body>{body}</body></html>'.encode(encoding)
    assert first_text(make_epub("", files={CHAPTER: chapter})) == "Café — <b> &amp; &eacute;"


def test_a_chapter_cannot_take_in_a_file_or_swell(make_epub, tmp_path):
    (private := tmp_path / "private.txt").write_text("private")
    swelling = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities in (f'<!ENTITY e9 SYSTEM "{private.as_uri()}">', f'<!ENTITY e0 "ha">{swelling}'):
        with pytest.raises(FontwrightError, match="not well-formed"):
            first_text(make_epub("", files={CHAPTER: f"<!DOCTYPE html [{entities}]><html><body>&e9;</body></html>"}))


@pytest.mark.parametrize(
    ("options", "fixed"),
    [
        ({"metadata": '<meta property="rendition:layout">pre-paginated</meta>'}, [True, True]),
        ({"metadata": '<meta name="fixed-layout" content="true"/>'}, [True, True]),
        ({"files": {books.APPLE_OPTIONS: '<o><option name="fixed-layout">true</option></o>'}}, [True, True]),
        ({"spine": ['properties="rendition:layout-pre-paginated"']}, [True, False]),
    ],
)
def test_fixed_pages_are_known(make_epub, options, fixed):
    assert [part.fixed for part in open_book(make_epub("", "", **options), "a.epub").spine] == fixed


@pytest.mark.parametrize(
    "files",
    [
        {container.ENCRYPTION: encryption("http://www.w3.org/2001/04/xmlenc#aes128-cbc")},
        {container.ENCRYPTION: encryption("http://itunes.apple.com/dataenc")},
        {"rights.xml": "<kdrm/>", CHAPTER: random.Random(0).randbytes(200)},
    ],
)
def test_drm_is_refused(make_epub, files):
    with pytest.raises(FontwrightError, match=r"ferry\.epub is protected by DRM"):
        first_text(make_epub("<p>One</p>", files=files))


@pytest.mark.parametrize(
    "files",
    [
        {container.ENCRYPTION: encryption("http://www.idpf.org/2008/embedding")},
        {container.ENCRYPTION: encryption("http://ns.adobe.com/pdf/enc#RC")},
        {"META-INF/rights.xml": "<rights/>"},
    ],
)
def test_an_obfuscated_font_or_a_statement_of_rights_is_not_drm(make_epub, files):
    assert first_text(make_epub("<p>One</p>", files=files)) == "One"


@pytest.mark.parametrize(
    ("body", "files", "message"),
    [
        ("<div>" * 300 + "</div>" * 300, {}, "nests its markup more than 256 deep"),
        (" " * 10_000_001, {}, "larger than 10 MB"),
        ("", dict.fromkeys(map(str, range(10_000)), ""), "more than 10,000 files"),
        ("<p>One<br></p>", {}, r"'OPS/text/1\.xhtml' in ferry\.epub is not well-formed XML: .* line 3"),
        ("", {CHAPTER: None}, r"it lacks 'text/1\.xhtml'"),
        ("", {"OPS/book.opf": None}, "lacks the list of its files"),
        ("", {container.CONTAINER: None}, "is not an EPUB"),
        ("", {container.CONTAINER: None, "ferry/META-INF/container.xml": ""}, "with a book inside"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_book_that_cannot_be_used_is_refused_with_its_cause(make_epub, body, files, message):
    with pytest.raises(FontwrightError, match=message):
        first_text(make_epub(body, files=files))


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [(container, "MAX_UNPACKED_BYTES", "unpacks to more than 1 MB"), (books, "MAX_TEXT_BYTES", "1 MB of text")],
)
def test_a_small_file_that_unpacks_to_too_much_is_refused(make_epub, monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 1_000_000)
    with pytest.raises(FontwrightError, match=message):
        open_book(make_epub(" " * 600_000, " " * 600_000), "a.epub")


def test_other_files_are_named_for_what_they_are(make_epub, tmp_path):
    path = tmp_path / "ferry.epub"
    for data, message in [
        (b"%PDF-1.7", "is a PDF"),
        (bytes(60) + b"BOOKMOBI", "is a Kindle book"),
        (b'<fulfillmentToken xmlns="http://ns.adobe.com/adept"/>', "ticket for a book with DRM"),
        (make_epub("")[:-100], "not downloaded whole"),
        (b"", "is not an EPUB"),
    ]:
        path.write_bytes(data)
        with pytest.raises(FontwrightError, match=message):
            read_book(path)
    with path.open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(FontwrightError, match="larger than 200 MB"):
        read_book(path)


def test_any_damage_gives_the_text_or_one_line(make_epub):
    whole, chance = make_epub("<p>One</p>"), random.Random(0)
    for _ in range(1500):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        try:
            assert first_text(bytes(damaged)) == "One"
        except FontwrightError as error:
            assert "\n" not in str(error)
