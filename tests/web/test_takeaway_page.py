import zipfile

from playwright.sync_api import expect

from fontwright.epub import read_book


def test_the_result_page_gives_fonts_an_extension_and_a_book(server, open_page, prefer, make_epub, assert_accessible):
    url = server.start("Ada", route="choose")
    prefer(server.store, server.reader)
    page = open_page(url, viewport={"width": 360, "height": 740})

    def downloaded(act):
        with page.expect_download() as waiting:
            act()
        return waiting.value

    def choose(name, data):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose an EPUB").click()
        chooser.value.set_files({"name": name, "mimeType": "application/epub+zip", "buffer": data})

    fonts = downloaded(page.get_by_role("button", name="Download the four styles").click)
    family = zipfile.ZipFile(fonts.path()).namelist()[0].removesuffix("-Regular.ttf")
    page.locator("summary", has_text="Kobo").press("Enter")
    expect(page.locator("details[open]")).to_contain_text(f"choose {family} as the font face")
    extension = downloaded(page.get_by_role("button", name="Download the extension").click)
    assert "manifest.json" in zipfile.ZipFile(extension.path()).namelist()

    locked = make_epub("", files={"META-INF/encryption.xml": "<encryption><EncryptedData/></encryption>"})
    choose("<b>Locked.epub", locked)
    expect(page.locator("#take-book-outcome")).to_contain_text("<b>Locked.epub is protected by DRM")
    assert_accessible(page)
    book = downloaded(lambda: choose("Fähre; 100%.epub", make_epub("<p>One</p>")))
    expect(page.locator("#take-book-outcome")).to_have_text("Downloaded Fähre; 100% (Fontwright).epub.")
    assert read_book(book.path()).container.find("OPS/fontwright/Regular.ttf")
