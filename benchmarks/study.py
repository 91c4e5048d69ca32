"""Twenty simulated participants at once, on a real `fontwright study serve`: is a trial lost, and how long is the wait?

    python benchmarks/study.py [--participants N] [--seconds S] [--words WORDS]

Half of them are in the middle of a search of 100 trials, and half near its end. They send what the page sends. A wait
runs from the request that ends a trial until the next font has arrived.

Paced: each takes 10 to 20 s over a passage, which is about twice the speed of a real reader, and 1.5 to 4 s over the
question. They answer one question in ten wrongly, and mark one font in twenty unreadable.
Together: all end a passage in the same instant, and all answer 2 s later.
No head start: all answer in the same instant as they end the passage, so no font can be made ahead.

Exits with 1 if a trial is lost, or if the 95th percentile of the paced waits is 2 s or more.
"""

import argparse
import itertools
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import httpx
import numpy as np

from fontwright.reading.records import Outcome, Reader
from fontwright.reading.session.schedule import PRACTICE_TRIALS, next_trial
from fontwright.reading.study import StudyStore

FONTWRIGHT = [sys.executable, "-m", "fontwright"]
SEARCH_TRIALS = 100
STORED_TRIALS = (40, 85)  # of the two halves
AXES = 9
ROOM = {"width": 1200, "height": 560}  # for text, in a laptop's window
READING_SECONDS, ANSWER_SECONDS = (10, 20), (1.5, 4)
WRONG_SHARE, UNREADABLE_SHARE = 0.1, 0.05
TOGETHER_ANSWER_SECONDS = 2
ROUNDS = 2  # of each kind in which all act together
TARGET_SECONDS = 2


class Participant:
    def __init__(self, store: StudyStore, reader: Reader, origin: str, stored_trials: int) -> None:
        self.store, self.reader, self.rng = store, reader, random.Random(reader.name)
        self.client = httpx.Client(base_url=f"{origin}/r/{reader.token}/", timeout=60, trust_env=False)
        trials = []
        for _ in range(PRACTICE_TRIALS + stored_trials):
            trial = next_trial(reader, trials, [], time.time())
            point = tuple(self.rng.random() for _ in range(AXES))
            trials.append(replace(trial, point=point, outcome=Outcome.COUNTED, seconds=self.stated_seconds()))
            store.add_trial(reader, trials[-1])
        self.expected = [(trial.outcome, trial.seconds) for trial in trials]

    def stated_seconds(self) -> float:
        return 25 * self.rng.lognormvariate(0, 0.13)

    def send(self, step: str, **body: object) -> None:
        self.client.post(f"trials/{self.number}/{step}", json=body).raise_for_status()

    def load_font(self) -> None:
        self.number = len(self.expected) + 1
        self.digest = self.client.get(f"trials/{self.number}/font").raise_for_status().headers["Font-Digest"]

    def trial(
        self, read: Callable[[], object], answer_seconds: float, *, right: bool = True, unreadable: bool = False
    ) -> float:
        """`read` returns when the passage has been read. Gives the wait for the next trial."""
        self.send("start", tab="benchmark", font_digest=self.digest, room=ROOM)
        answer, seconds = self.store.trials(self.reader)[-1].passage.answer, self.stated_seconds()
        read()
        began = time.perf_counter()
        if unreadable:
            self.send("abandon", outcome=Outcome.UNREADABLE)
            self.expected.append((Outcome.UNREADABLE, None))
        else:
            self.send("finish", seconds=seconds)
            time.sleep(answer_seconds)
            self.send("answer", choice=answer if right else (answer + 1) % 6)
            self.expected.append((Outcome.COUNTED if right else Outcome.FAILED_CHECK, seconds))
        self.load_font()
        return time.perf_counter() - began - (0 if unreadable else answer_seconds)

    def paced(self, until: float) -> list[float]:
        """Begins somewhere within a passage, as those who started at different times would."""
        waits, reading = [], self.rng.uniform(0, READING_SECONDS[1])
        while time.perf_counter() + reading < until:
            right, unreadable = self.rng.random() >= WRONG_SHARE, self.rng.random() < UNREADABLE_SHARE
            pause, answering = partial(time.sleep, reading), self.rng.uniform(*ANSWER_SECONDS)
            waits.append(self.trial(pause, answering, right=right, unreadable=unreadable))
            reading = self.rng.uniform(*READING_SECONDS)
        return waits

    def together(self, barrier: threading.Barrier, answer_seconds: float) -> list[float]:
        return [self.trial(partial(barrier.wait, 60), answer_seconds) for _ in range(ROUNDS)]

    def lost(self) -> int:
        stored = [(trial.outcome, trial.seconds) for trial in self.store.trials(self.reader)]
        return sum(sent != kept for sent, kept in itertools.zip_longest(self.expected, stored))


def measure(people: list[Participant], seconds: float) -> dict[str, list[float]]:
    with ThreadPoolExecutor(len(people)) as threads:
        list(threads.map(Participant.load_font, people))
        barrier, until = threading.Barrier(len(people)), time.perf_counter() + seconds
        behaviours = {
            "Paced": lambda person: person.paced(until),
            "Together": lambda person: person.together(barrier, TOGETHER_ANSWER_SECONDS),
            "No head start": lambda person: person.together(barrier, 0),
        }
        return {name: [wait for own in threads.map(act, people) for wait in own] for name, act in behaviours.items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--participants", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=50, help="of paced reading")
    parser.add_argument("--words", help="search the space of these words")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        settings = [f"--participants={options.participants}", f"--trials={SEARCH_TRIALS}", "--seed=0"]
        settings += [f"--words={options.words}"] if options.words else []
        subprocess.run([*FONTWRIGHT, "study", "create", folder, *settings], check=True, stdout=subprocess.DEVNULL)
        store = StudyStore(Path(folder))
        command = [*FONTWRIGHT, "study", "serve", folder, "--port=0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                origin = re.search(r"http://[^/]+", server.stdout.readline())[0]
                stored = itertools.cycle(STORED_TRIALS)
                people = [Participant(store, reader, origin, next(stored)) for reader in store.readers()]
                waits = measure(people, options.seconds)
            finally:
                server.terminate()
        lost = sum(person.lost() for person in people)
    print("| Participants act | Trials | Median wait | 95th percentile | Longest |\n|---|---|---|---|---|")
    for name, values in waits.items():
        print(f"| {name} | {len(values)} |", *(f"{wait:.2f} s |" for wait in np.percentile(values, (50, 95, 100))))
    print(f"Trials lost or changed: {lost}")
    return int(lost > 0 or np.percentile(waits["Paced"], 95) >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
