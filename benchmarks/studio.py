"""How long the studio takes, in Chromium, from the Enter key to fonts on the screen.

    python benchmarks/studio.py [WORDS]...

Needs `chromium` on the path, and an idle machine. Each prompt is new to the server, so nothing comes from a cache.
Exits with 1 if a median misses its target.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

PROMPTS = ["serif", "bold sans", "formal script", "playful", "art deco", "elegant thin", "monospace", "western", "cute"]
COMMAND = [sys.executable, "-m", "fontwright", "studio", "--no-browser", "--port", "0", "--data"]
# Sets `timing` to a promise: the seconds from the next key press until each selector matches, and a frame is painted.
START_TIMING = """selectors => {
    const pressed = new Promise(done => addEventListener("keydown", event => done(event.timeStamp), { once: true }));
    const painted = selector => new Promise(done => {
        const observer = new MutationObserver(() => {
            if (!document.querySelector(selector)) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => done(performance.now())));
        });
        observer.observe(document.body, { subtree: true, attributeFilter: ["class", "aria-busy"] });
    });
    window.timing = pressed.then(at => Promise.all(selectors.map(async one => (await painted(one) - at) / 1000)));
}"""
TARGET_SECONDS = {"first font": 0.2, "twelve fonts": 1}
ALL_CARDS = "#cards:not(:has(.waiting, .failed))"
DESIGN = "#bench:not(.blank, [aria-busy])"


def timed(page, key, *selectors):
    page.evaluate(START_TIMING, selectors)
    page.keyboard.press(key)
    return page.evaluate("timing")


def measure(page, url, prompt):
    page.goto(url)
    page.wait_for_selector("#example-cards:has(.ready):not(:has(.waiting))")
    page.fill("#words", prompt)
    first, twelve = timed(page, "Enter", "#cards .ready", ALL_CARDS)
    page.click("#cards .opener")
    page.wait_for_selector(DESIGN)
    moves = []
    for slider in ("#strengths input", "#shape input"):
        page.focus(slider)
        moves += timed(page, "PageUp", DESIGN)
    return {"first font": first, "twelve fonts": twelve, "a word's strength": moves[0], "weight": moves[1]}


def main():
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        server = subprocess.Popen([*COMMAND, data], stdout=subprocess.PIPE, text=True)
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.set_default_timeout(120_000)
            rows = [measure(page, url, prompt) for prompt in sys.argv[1:] or PROMPTS]
        finally:
            server.terminate()
            server.wait()
    for name in rows[0]:
        seconds = [row[name] for row in rows]
        print(f"{name}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s, over {len(rows)} prompts")
    return int(any(median(row[name] for row in rows) > target for name, target in TARGET_SECONDS.items()))


if __name__ == "__main__":
    sys.exit(main())
