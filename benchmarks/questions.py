"""Whether the built-in questions can be guessed without their passages, and answered with them.

    python benchmarks/questions.py sheet SHEET KEY [--language en] [--count 60] [--seed 0] [--with-passages]
    python benchmarks/questions.py score KEY ANSWERS

A judge gets SHEET alone, so keep KEY in another folder. ANSWERS has a line for each question, such as "12 C". One seed
gives the same questions with and without passages, so the two sheets need different judges.
"""

import argparse
import json
import random
import re
from dataclasses import replace
from pathlib import Path

from scipy.stats import binomtest

from fontwright.reading.passages import LANGUAGES, built_in

LETTERS = "ABCDEF"
ANSWER = re.compile(rf"\W*(\d+)\W*([{LETTERS}])\W*", re.IGNORECASE)
WITHOUT_PASSAGES = "Each question is about a short passage that you cannot see. Guess as well as you can."
WITH_PASSAGES = "Read each passage once, and answer its question."
HOW_TO_ANSWER = 'One option is right. Answer every question, each on a line of its own, such as "12 C".'


def drawn(language, count, seed):
    """Passages by lot, each with its options in a new order."""
    lot = random.Random(seed)
    for passage in lot.sample(built_in(language), count):
        options = tuple(lot.sample(passage.options, len(passage.options)))
        yield replace(passage, options=options, answer=options.index(passage.options[passage.answer]))


def sheet(passages, with_passages):
    blocks = [f"{WITH_PASSAGES if with_passages else WITHOUT_PASSAGES}\n{HOW_TO_ANSWER}"]
    for number, passage in enumerate(passages, 1):
        text = f"{passage.text}\n" if with_passages else ""
        options = (f"   {letter}  {option}" for letter, option in zip(LETTERS, passage.options, strict=True))
        blocks.append("\n".join([f"{number}. {text}{passage.question}", *options]))
    return "\n\n".join(blocks) + "\n"


def read_answers(path, count):
    """The letters in the sheet's order. A gap is refused, since it would pass for a question that is hard to guess."""
    answers = []
    for line in filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines()):
        if not (match := ANSWER.fullmatch(line)):
            raise SystemExit(f'{path}: {line!r} is not an answer such as "12 C".')
        answers.append((int(match[1]), match[2].upper()))
    if sorted(number for number, _ in answers) != list(range(1, count + 1)):
        raise SystemExit(f"{path} must answer each question from 1 to {count} once.")
    return [letter for _, letter in sorted(answers)]


def write_sheet(arguments):
    if not 1 <= arguments.count <= (available := len(built_in(arguments.language))):
        raise SystemExit(f"--count must be from 1 to {available}.")
    passages = list(drawn(arguments.language, arguments.count, arguments.seed))
    key = {passage.id: LETTERS[passage.answer] for passage in passages}
    for path, text in ((arguments.sheet, sheet(passages, arguments.with_passages)), (arguments.key, json.dumps(key))):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def score(arguments):
    key = json.loads(arguments.key.read_text(encoding="utf-8"))
    given = dict(zip(key, read_answers(arguments.answers, len(key)), strict=True))
    right = {id for id in key if given[id] == key[id]}
    low, high = binomtest(len(right), len(key)).proportion_ci(method="wilson")
    print(
        f"{len(right)} of {len(key)} right: {len(right) / len(key):.0%} (95% interval {low:.0%} to {high:.0%}). "
        f"Chance is {1 / len(LETTERS):.0%}."
    )
    print("Right:", *sorted(right))
    print("Wrong:", *sorted(key.keys() - right))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    writing = commands.add_parser("sheet", help="write a sheet of questions, and its key")
    writing.add_argument("sheet", type=Path)
    writing.add_argument("key", type=Path)
    writing.add_argument("--language", choices=LANGUAGES, default="en")
    writing.add_argument("--count", type=int, default=60)
    writing.add_argument("--seed", type=int, default=0)
    writing.add_argument("--with-passages", action="store_true")
    writing.set_defaults(run=write_sheet)
    scoring = commands.add_parser("score", help="score a judge's answers")
    scoring.add_argument("key", type=Path)
    scoring.add_argument("answers", type=Path)
    scoring.set_defaults(run=score)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
