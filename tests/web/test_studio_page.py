"""The page in Chromium, against `fontwright studio`."""

import io
import json
import re
import subprocess
import sys
from dataclasses import asdict
from urllib.parse import parse_qsl, urljoin, urlsplit

import pytest
import uharfbuzz as hb
from fontTools.ttLib import TTFont
from playwright.sync_api import expect
from safetensors.numpy import load_file, save_file

from fontwright.model.description import FORMAT_VERSION
from fontwright.model.weights import SHIPPED, read_description
from fontwright.processes import cores
from fontwright.web.studio.links import link_in

PHONE = {"viewport": {"width": 340, "height": 640}, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x onerror=alert(1)>"
DROP = """name => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["no font"], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
LINE_WIDTH_EMS = """line => {
    const range = document.createRange();
    range.selectNodeContents(line);
    return range.getBoundingClientRect().width / parseFloat(line.style.fontSize);
}"""


def start(folder, *options):
    command = [sys.executable, "-m", "fontwright", "studio", "--no-browser", "--port", "0", "--data", folder, *options]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    return process, re.search(r"http://\S+", process.stdout.readline())[0]  # the owner's link


def kill(process):
    """SIGKILL. The workers hold the server's output open too, so this returns only when they have ended."""
    process.kill()
    process.communicate(timeout=30)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def owners_link(data):
    process, link = start(data)
    yield link
    kill(process)


@pytest.fixture
def url(owners_link):
    """With no token, as in a bookmark."""
    return urljoin(owners_link, "/")


@pytest.fixture
def device():
    return {}


@pytest.fixture
def page(open_page, device):
    return open_page(**device)


def names(page, cards="#cards"):
    page.wait_for_selector(f"{cards}:has(.ready):not(:has(.waiting))")
    return page.locator(f"{cards} .ready .opener").all_text_contents()


def design_name(page):
    page.wait_for_selector("#bench:not(.blank, [aria-busy])")
    return page.text_content("#design-name")


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def press_download(page, what="the font"):
    open_tab(page, "Download")
    page.get_by_role("button", name=f"Download {what}").press("Enter")


def downloaded(page, what="the font"):
    with page.expect_download() as download:
        press_download(page, what)
    return download.value


@pytest.mark.skipif(cores(2) < 2, reason="one worker is kept for what is asked")
def test_the_first_candidate_is_begun_while_its_words_are_typed(page, url):
    def link_and_text(request):
        query = dict(parse_qsl(urlsplit(request.url).query))
        return link_in(query), query["only"]

    page.goto(f"{url}?words=sans&weight=0.2&text=Hello")
    with page.expect_request("**/head-start?words=slab&*") as early:
        page.fill("#words", "slab ")
    with page.expect_request("**/preview?words=slab&*") as asked:
        page.keyboard.press("Enter")
    assert link_and_text(early.value) == link_and_text(asked.value)


def test_by_keyboard_from_words_to_a_tuned_font_that_downloads_as_shown(page, url, assert_accessible):
    page.goto(url)
    words = page.get_by_role("combobox", name="What should it look like?")
    expect(words).to_be_focused()
    assert len(names(page, "#example-cards")) == 9
    assert_accessible(page)
    page.keyboard.type("elegant vint")
    expect(page.get_by_role("option", name="vintage", exact=True)).to_be_visible()
    page.keyboard.press("ArrowDown")
    assert_accessible(page)
    page.keyboard.press("Enter")
    listed = names(page)
    assert len(set(listed)) == 12
    expect(page.locator("#understood")).to_contain_text("elegant → high-contrast")
    page.get_by_role("textbox", name="Your text").fill("AVATAR Tokyo 漢")
    expect(page.locator("#lacking")).to_have_text(re.compile(": 漢$"))
    page.keyboard.press("Backspace"), page.keyboard.press("Backspace")
    assert_accessible(page)

    page.get_by_role("link", name=listed[1], exact=True).press("Enter")
    assert design_name(page) == listed[1]
    for slider in ("“elegant”", "Weight", "Width"):
        page.get_by_role("slider", name=slider).press("PageUp")
    page.keyboard.press("PageUp")
    tuned = design_name(page)
    assert_accessible(page)
    page.get_by_role("tab", name="Tune").press("End")
    page.get_by_text("What is it nearest to?").press("Enter")
    expect(page.locator("#nearest-families")).to_contain_text("training families")
    assert_accessible(page)
    font = downloaded(page).path().read_bytes()
    assert TTFont(io.BytesIO(font))["name"].getDebugName(1) == tuned != listed[1]
    buffer = hb.Buffer()
    buffer.add_str("AVATAR Tokyo")
    buffer.guess_segment_properties()
    hb.shape(hb.Font(hb.Face(font)), buffer)
    ems = sum(glyph.x_advance for glyph in buffer.glyph_positions) / 1000
    assert page.eval_on_selector("#waterfall .sample", LINE_WIDTH_EMS) == pytest.approx(ems, rel=0.002)

    page.wait_for_url(re.compile("width=0.4"))
    page.reload()
    assert design_name(page) == tuned
    page.go_back()
    expect(page.get_by_role("slider", name="Width")).to_have_value("0.2")
    for _ in range(4):  # one step for each move of a slider, and one to the candidates
        page.go_back()
    assert names(page) == listed
    expect(page.get_by_role("link", name=listed[1], exact=True)).to_be_focused()
    page.go_forward()
    assert design_name(page) == listed[1]


@pytest.mark.parametrize("device", [PHONE], ids=["phone"])
def test_on_a_phone_a_blend_gives_a_named_family_and_more_like_it(page, url, assert_accessible):
    page.goto(f"{url}?words=elegant+vintage&seed=0&weight=0.5")
    alone = design_name(page)
    open_tab(page, "Blend")
    page.get_by_role("button", name="Choose a font").tap()
    partner = names(page, "#partner-cards")[0]
    assert_accessible(page)
    page.get_by_role("button", name=partner).tap()
    expect(page.get_by_role("slider", name="Share")).to_have_value("0.5")
    blended = design_name(page)
    assert blended not in (alone, partner)

    open_tab(page, "Download")
    page.get_by_role("textbox", name="Name").fill(MARKUP)
    page.get_by_role("radio", name="OTF").tap()
    page.get_by_role("checkbox", name="Family").tap()
    expect(page.locator("#design-name")).to_have_text(MARKUP)
    assert downloaded(page).suggested_filename == "imgsrcxonerroralert1-otf.zip"
    page.get_by_role("checkbox", name="Variable").tap()
    expect(page.get_by_role("radio", name="OTF")).to_be_disabled()
    expect(page.get_by_role("radio", name="TTF")).to_be_checked()
    assert_accessible(page)

    page.get_by_role("link", name="More like this").tap()
    expect(page.locator("#origin-name")).to_have_text(blended)
    page.wait_for_selector("#cards .ready")
    assert "weight=0.5" in page.get_attribute("#cards .opener", "href")
    assert_accessible(page)


def test_fonts_grow_to_hold_what_is_typed_and_what_is_scrolled_to(page, url):
    def typefaces(selector):
        """Those that Chromium drew the element's text with: True for one that the page loaded."""
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
        return {font["isCustomFont"] for font in tools.send("CSS.getPlatformFontsForNode", node)["fonts"]}

    page.goto(f"{url}?words=elegant+vintage")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable"), tools.send("CSS.enable")
    names(page)
    assert typefaces("#cards .sample") == {True}
    page.get_by_role("textbox", name="Your text").fill("Zwölf 7 漢")
    expect(page.locator("#lacking")).to_have_text("Not in these fonts, so shown in another: 漢")
    page.get_by_role("textbox", name="Your text").fill("Zwölf 7")
    expect(page.locator("#lacking")).to_be_empty()
    assert typefaces("#cards .sample") == {True}
    page.click("#cards .opener")
    design_name(page)
    page.locator("#glyphs-title").scroll_into_view_if_needed()
    expect(page.locator("#glyphs")).to_contain_text("þ")
    expect(page.locator("#design-scripts")).to_contain_text("It has Latin")
    assert typefaces("#tongues [lang=vi]") == {True}


def test_a_download_waits_for_a_pending_preview_and_is_the_font_on_the_page(page, url):
    page.goto(f"{url}?words=elegant+vintage&seed=0")
    first, held, requests = design_name(page), [], []
    page.route("**/preview?*weight=*", lambda route: held.append(route))
    page.on("request", lambda request: requests.append(request.url))
    page.get_by_role("slider", name="Weight").press("PageUp")
    press_download(page)
    expect(page.locator("#waterfall .sample").first).to_have_css("color", "rgb(98, 93, 84)")
    assert page.text_content("#design-name") == first and not any("/download" in one for one in requests)
    with page.expect_download() as download:
        held.pop().continue_()
    assert TTFont(download.value.path())["name"].getDebugName(1) == page.text_content("#design-name") != first

    page.route("**/preview?*", lambda route: route.fulfill(status=400, json={"error": "It cannot be drawn."}))
    open_tab(page, "Tune")
    page.get_by_role("slider", name="Weight").press("PageUp")
    press_download(page)
    expect(page.locator("#download-status")).to_have_text("There is no font to download.")


def test_readers_need_the_commands_link_and_a_usual_font_can_be_a_file(page, url, owners_link, system_font):
    page.goto(f"{url}?view=reading")
    expect(page.locator("#trouble")).to_contain_text("Readers are private.")
    page.goto(f"{owners_link}&view=reading")
    assert page.url == f"{url}?view=reading"
    page.get_by_role("textbox", name="Name").fill("Picker")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a file").press("Enter")
    chooser.value.set_files(system_font("LiberationMono-Bold"))
    expect(page.get_by_label("Your usual font")).to_have_value("LiberationMono-Bold.ttf")
    page.get_by_role("button", name="Start reading").press("Enter")
    page.wait_for_url("**/r/*/")
    assert page.request.get(f"{page.url}status").json()["usual_name"] == "Liberation Mono Bold"


def test_markup_and_unknown_words_get_a_message_in_plain_text(page, url, assert_accessible):
    page.goto(f"{url}?words=elegnt&text={MARKUP}")
    expect(page.locator("#words-problem")).to_contain_text("does not know “elegnt”")
    expect(page.locator("#cards")).to_be_hidden()
    assert_accessible(page)
    page.get_by_role("button", name="elegant", exact=True).press("Enter")
    expect(page.locator("#words")).to_have_value("elegant")
    expect(page.locator("#understood")).to_be_visible()
    page.evaluate(DROP, MARKUP)
    expect(page.locator("#trouble")).to_have_text(f"{MARKUP} is not a readable font file.")
    page.goto(f"{url}?words=elegant+vintage&seed=0&text={MARKUP}{'x' * 200}")
    expect(page.locator("#waterfall .sample").first).to_have_text(MARKUP.ljust(200, "x"))  # cut at the limit
    assert page.locator("main img").count() == 0


def test_a_font_file_gets_the_letters_that_it_lacks(page, url, cut_down, assert_accessible):
    page.goto(url)
    page.set_input_files("#file", cut_down("LiberationSerif-Regular"))
    page.get_by_role("textbox", name="Languages").fill(MARKUP)
    page.get_by_role("button", name="Add letters").click()
    expect(page.locator("#extension-status")).to_contain_text("“<img” is no language", timeout=60_000)
    page.get_by_role("textbox", name="Languages").fill("Polish")
    page.keyboard.press("Enter")
    expect(page.locator("#added-letters")).to_contain_text("Ł ł", timeout=60_000)
    expect(page.locator("#extension-status")).to_contain_text("licence")
    assert_accessible(page)
    with page.expect_download() as download:
        page.click("#save-extension")
    assert ord("ł") in TTFont(download.value.path()).getBestCmap()
    page.click("#forget-origin")
    expect(page.locator("#extension")).to_be_hidden()
    page.go_back()
    page.get_by_role("button", name="Delete them").press("Enter")
    expect(page.locator("#notice")).to_contain_text("Its outlines are deleted.")
    expect(page.locator("#origin")).to_be_hidden()


def test_a_font_file_is_described_and_its_link_and_the_shortlist_outlive_the_server_and_the_model(
    page, url, owners_link, data, system_font, tmp_path, assert_accessible
):
    page.goto(f"{owners_link}&words=elegant+vintage")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Start from a font file").press("Enter")
    chooser.value.set_files(system_font("LiberationMono-Regular"))
    page.wait_for_selector("#impressions li")
    expect(page.locator("#impressions")).to_contain_text("monospace")
    expect(page.locator("#origin")).to_contain_text("The licence of LiberationMono-Regular.ttf governs")
    page.wait_for_selector("#cards .ready")
    assert_accessible(page)
    page.click("#cards .ready .opener")
    name = design_name(page)
    font = downloaded(page).path().read_bytes()
    with page.expect_response("**/shortlist?*like=*"):
        page.get_by_role("button", name="Keep").click()

    other = tmp_path / "other.safetensors"  # the same networks under another id
    described = {"version": FORMAT_VERSION} | asdict(read_description(SHIPPED)) | {"id": "other"}
    save_file(load_file(SHIPPED), other, {"fontwright": json.dumps(described)})
    process, elsewhere = start(data, "--model", other)
    try:
        page.goto(page.url.replace(f"{url}?", f"{elsewhere}&"))
        design_name(page)
        expect(page.locator("#trouble")).to_contain_text("another model")
        expect(page.locator("#design-licence")).to_contain_text("LiberationMono-Regular.ttf governs")
        again = TTFont(downloaded(page).path())
        assert again.getTableData("glyf") == TTFont(io.BytesIO(font)).getTableData("glyf")
        assert "model other" in again["name"].getDebugName(10)

        page.get_by_role("link", name="Shortlist").click()
        expect(page.locator("#kept-cards .ready", has_text=name)).to_contain_text("Made with another model.")
        assert_accessible(page)
        with page.expect_download() as download:
            page.get_by_role("button", name=f"TTF: {name}").press("Enter")
        assert download.value.path().read_bytes() == font
    finally:
        kill(process)


@pytest.mark.parametrize("device", [PHONE], ids=["phone"])
def test_a_design_is_steered_kept_compared_and_blended_with(page, owners_link, assert_accessible):
    page.goto(f"{owners_link}&words=sans&seed=0&text=Regal")
    design_name(page)
    page.get_by_role("combobox", name="Say a change").fill("more slanted")
    page.keyboard.press("Enter"), page.keyboard.press("Enter")
    expect(page.get_by_role("slider", name="Slant")).to_have_value("10")
    expect(page.get_by_role("slider", name="Serif length")).to_be_disabled()
    page.get_by_role("slider", name="Descenders").focus()
    expect(page.locator("#hero")).to_be_in_viewport(ratio=1)

    open_tab(page, "Letters")
    page.get_by_role("radio", name="R", exact=True).check()
    page.get_by_role("radio", name="Drawing 1 of R").check()
    page.get_by_role("checkbox", name="Slashed zero").check()
    assert_accessible(page)
    name = design_name(page)
    assert "R redrawn as 1" in downloaded(page, "your text").path().read_text()
    page.locator("#command").scroll_into_view_if_needed()
    expect(page.locator("#command")).to_have_text("fontwright generate sans --slant 10 --slashed-zero --redraw R=1")
    with page.expect_response("**/shortlist?*redraw=*"):
        page.get_by_role("button", name="Keep").tap()

    page.click("#back")
    expect(page.locator("#tuned")).to_contain_text("Slant +10°")
    first, second = (page.locator("#cards .opener").nth(at).get_attribute("href") for at in (0, 1))
    assert "redraw=R" in first and "redraw" not in second and "slant=10" in second

    page.get_by_role("link", name="Shortlist").tap()
    assert name in names(page, "#kept-cards")
    page.get_by_role("button", name=f"Remove: {name}").press("Enter")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#kept-cards .ready", has_text=name)).to_contain_text("Regal")
    assert_accessible(page)

    page.goto(f"{owners_link}&words=slab&seed=0")
    design_name(page)
    open_tab(page, "Blend")
    page.get_by_role("button", name="Choose a font").tap()
    page.get_by_role("button", name=name).tap()
    page.wait_for_url(re.compile("with_words=sans.*with_tuning=slant%3D10"))


def test_an_address_of_the_last_release_keeps_its_shape(page, url):
    page.goto(f"{url}?words=sans&shape=0,0,5")
    expect(page.locator("#tuned-settings")).to_have_text("Slant +5°")
    assert "slant=5" in page.get_attribute("#cards .opener", "href")


def test_by_keyboard_from_words_to_their_reading_session_and_its_report_and_back(page, owners_link, assert_accessible):
    page.goto(f"{owners_link}&words=calm+sans")
    page.get_by_role("link", name="Which do I read fastest?").press("Enter")
    page.get_by_role("textbox", name="Name").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("main[data-screen=routes]")).to_contain_text("The look: calm sans")
    assert_accessible(page)
    page.get_by_role("button", name="Menu").press("Enter")
    page.get_by_role("link", name="Open the report").press("Enter")
    expect(page.locator("main > header")).to_contain_text("fonts for “calm sans”")
    expect(page.locator("h1")).to_have_text(MARKUP)
    assert_accessible(page)
    page.get_by_role("link", name="For reading").press("Enter")
    expect(page.get_by_role("link", name=f"Carry on: {MARKUP}")).to_be_visible()
    page.set_viewport_size(PHONE["viewport"])
    assert_accessible(page)
