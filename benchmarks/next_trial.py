"""How long a reader waits for the next trial, late in a long session.

A simulated reader takes 90 search trials, and then 20 more in Chromium. The wait runs, on the page's clock, from
the key press that ends a trial until the next can start: stored, point chosen, font made, sent, loaded and checked.
The next font is made while a question is answered. So that the wait without that head start is timed too, the reader
marks the last five fonts unreadable.

    python benchmarks/next_trial.py [--protocol adaptifont] [--space FONT | --words WORDS]
"""

import argparse
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from fontwright.cli.reading.enrolling import chosen_space
from fontwright.reading.records import Outcome, Point, Protocol, Reader
from fontwright.reading.searching.replay import replay
from fontwright.reading.session import enrol
from fontwright.reading.session.schedule import PRACTICE_TRIALS, next_trial
from fontwright.reading.setting.space import SettingSpace
from fontwright.reading.store import Store
from fontwright.spaces import FontSpace

STORED_TRIALS, TIMED_TRIALS, UNREADABLE_TRIALS = 90, 20, 5
NOISE = 0.13  # standard deviation of log speed
ANSWER_MS = 2000  # the reader's time over a question
FONTWRIGHT = "from fontwright.cli import main; main()"
# Key presses are dated late, so that nobody waits for the reading. The loaded font marks the wait's end.
INSTRUMENTS = """
const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return real.call(this) + (window.skipMs ?? 0); } });
addEventListener("keydown", (event) => (window.pressedAt = real.call(event)), true);
const add = FontFaceSet.prototype.add;
FontFaceSet.prototype.add = function (face) {
  setTimeout(() => (window.waitedMs = performance.now() - window.pressedAt));
  return add.call(this, face);
};
"""


def seconds_for(point: Point | None, rng: random.Random) -> float:
    distance = statistics.fmean((value - 0.3) ** 2 for value in point or (0.5,))
    return 24 * (1 + distance) * rng.lognormvariate(0, NOISE)


def store_early_trials(store: Store, reader: Reader, space: FontSpace, rng: random.Random) -> None:
    for _ in range(PRACTICE_TRIALS + STORED_TRIALS):
        trials = store.trials(reader)
        trial = next_trial(reader, trials, [], 0.0)
        assert trial is not None
        point = replay(reader.settings, SettingSpace(space, reader.settings), trials).ask()
        store.add_trial(reader, replace(trial, point=point, outcome=Outcome.COUNTED, seconds=seconds_for(point, rng)))


def settled_screen(page: Page) -> str:
    return page.wait_for_selector("main[data-settled]:not(:has(button:disabled))").get_attribute("data-screen")


def timed_waits(page: Page, store: Store, reader: Reader, rng: random.Random) -> dict[bool, list[float]]:
    """In milliseconds, by whether the trial before had a question."""
    waits: dict[bool, list[float]] = {False: [], True: []}
    trial = None
    while (timed := sum(map(len, waits.values()))) < TIMED_TRIALS:
        screen, key = settled_screen(page), "Space"
        if screen == "ready" and trial:
            waits[store.trials(reader)[-1].choice is not None].append(page.evaluate("waitedMs"))
        elif screen == "reading":
            trial, key = store.trials(reader)[-1], "Enter" if timed < TIMED_TRIALS - UNREADABLE_TRIALS else "u"
            page.evaluate(f"window.skipMs = {1000 * seconds_for(trial.point, rng)}")
        elif screen == "question":
            page.wait_for_timeout(ANSWER_MS)
            key = str(trial.passage.answer + 1)
        elif screen == "interlude":
            trial = None  # the font has had the whole break
        page.keyboard.press(key)
    return waits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--protocol", type=Protocol, choices=list(Protocol), default=Protocol.DEFAULT)
    parser.add_argument("--space", type=Path)
    parser.add_argument("--words")
    options = parser.parse_args()
    space = chosen_space(options.space, options.words, None, None, None, options.protocol is Protocol.ADAPTIFONT)
    rng = random.Random(0)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        store = Store(Path(folder))
        reader, _ = enrol(store, "me", space, protocol=options.protocol, search_trials=120, seed=0)
        store_early_trials(store, reader, space, rng)
        command = [sys.executable, "-c", FONTWRIGHT, "read", "--data", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = next(filter(None, (re.search(r"http://\S+", line) for line in server.stdout)))[0]
                page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
                page.add_init_script(INSTRUMENTS)
                page.goto(url)
                waits = timed_waits(page, store, reader, rng)
            finally:
                server.terminate()
    for asked, values in waits.items():
        if values:
            kind = "after a question" if asked else "with no question"
            print(f"{kind}: median {statistics.median(values):.0f} ms, longest {max(values):.0f} ms, n = {len(values)}")


if __name__ == "__main__":
    main()
