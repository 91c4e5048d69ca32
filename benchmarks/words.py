"""How many of 150 prompts, written without sight of the lexicon, are understood rightly.

    python benchmarks/words.py

A prompt is right if it is accepted, each of its ideas gets an acceptable label, and no wrong label is asked for.
"""

import json
from collections import Counter
from pathlib import Path

from fontwright import FontwrightError
from fontwright.model.model import load_model
from fontwright.prompts.prompt import understand

NOTICEABLE = 0.3  # weight


def judge(case, labels):
    try:
        weights = understand(case["prompt"], labels).weights
    except FontwrightError as error:
        return "refused", str(error)
    asked = {label for label, weight in weights.items() if weight >= NOTICEABLE}
    if wrong := asked.intersection(case["avoids"]):
        return "wrong label", f"{wrong} in {weights}"
    if missed := [idea for idea in case["needs"] if asked.isdisjoint(idea)]:
        return "missed an idea", f"{missed} not in {weights}"
    return "right", ""


if __name__ == "__main__":
    lines = Path(__file__).with_name("prompts.jsonl").read_text(encoding="utf-8").splitlines()
    cases, model = [json.loads(line) for line in lines], load_model().description
    for case in cases:
        verdict, reason = judge(case, model.offered)
        if reason:
            print(f"{verdict}: {case['prompt']}\n    {reason}")
    for name, labels in (("the labels offered", model.offered), ("all of the corpus's labels", model.labels)):
        verdicts = Counter(judge(case, labels)[0] for case in cases)
        print(f"With {name}:", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
