"""How many held-apart prompts and briefs are understood rightly.

    python benchmarks/words.py

One is right if it is accepted, each of its ideas gets an acceptable label or change, and no wrong one is asked for.
"""

import json
from collections import Counter
from pathlib import Path

from fontwright import FontwrightError
from fontwright.model.model import load_model
from fontwright.prompts.prompt import understand

NOTICEABLE = 0.3  # weight
FORMS = {
    "a=single": ("a", "one-storey"),
    "zero=slashed": ("slashed_zero", True),
    "distinct=yes": ("distinct_il1", True),
}


def judge(case, labels):
    try:
        prompt = understand(case["prompt"], labels)
    except FontwrightError as error:
        return "refused", str(error)
    asked = {label for label, weight in prompt.weights.items() if weight >= NOTICEABLE}
    asked |= {"+-"[steps < 0] + name for name, steps in prompt.changes.items()}
    asked |= {name for name, form in FORMS.items() if form in prompt.forms.items()}
    understood = prompt.explain().splitlines()[0]
    if wrong := asked.intersection(case["avoids"]):
        return "wrong label", f"{wrong}. {understood}"
    if missed := [idea for idea in case["needs"] if asked.isdisjoint(idea)]:
        return "missed an idea", f"{missed}. {understood}"
    return "right", ""


def cases_in(name):
    return [json.loads(line) for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()]


if __name__ == "__main__":
    model = load_model().description
    for file in ("prompts.jsonl", "briefs.jsonl", "later_briefs.jsonl"):
        cases = cases_in(file)
        for case in cases:
            verdict, reason = judge(case, model.offered)
            if reason:
                print(f"{verdict}: {case['prompt']}\n    {reason}")
        for name, labels in (("the labels offered", model.offered), ("all of the corpus's labels", model.labels)):
            verdicts = Counter(judge(case, labels)[0] for case in cases)
            print(f"{file}, with {name}:", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
