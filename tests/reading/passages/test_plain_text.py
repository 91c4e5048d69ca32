import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fontwright.reading.passages import LANGUAGES, built_in
from fontwright.reading.passages.prose import prose

E_BOOK = """The Project Gutenberg eBook of The Ferry

Anyone may read this book, and it costs nothing. This sentence stands in
for the notice that such a book begins with.

*** START OF THE PROJECT GUTENBERG EBOOK THE FERRY ***

Produced by a team of proofreaders, who worked from pictures of the pages
and from much else.

[Illustration]

THE FERRY.

by Nobody

Contents

 CHAPTER I.     The Harbour in the Grey of a Morning in November
 CHAPTER II.    Who Rang the Bell?

The Harbour, and What Was Seen There by the Keeper of the Light . . . . 1
The Bell, and How It Came to Be Rung at So Early an Hour             14

CHAPTER I.
The Harbour

The ferry left at a _quarter past_ six, while the harbour was grey, and
Captain Holm, who had not slept,[1] stood at the rail and watched _the
Old Light_ shrink behind him.

[Illustration: “He stood at the rail,
and watched.” [From a drawing.]]

“STOP!”

      *      *      *      *      *

Part of the crew[Pg 2] came up. It was 1848.

[1] He never did before a crossing, as his log shows on every one of its
many pages.

[Footnote 2: Nor after one.]

CHAPTER II.

Who Rang the Bell?

Nobody knew, and nobody cared to ask, how so great a noise could be
produced by so small a bell. They had with them:

* a rope, which was long enough to reach from the deck to the quay, and
  which was new.
* a lamp.

Chapter 3 tells what they did.

THE END.

*** END OF THE PROJECT GUTENBERG EBOOK THE FERRY ***

Here the licence would go on for some pages, in whole sentences.
"""


@pytest.mark.parametrize("space", [" ", "\u00a0"])
def test_of_an_e_book_only_the_story_is_kept(space):
    assert prose(E_BOOK.replace(" ", space).encode(), "ferry.txt") == (
        "The ferry left at a quarter past six, while the harbour was grey, and Captain Holm, who had not slept, "
        "stood at the rail and watched the Old Light shrink behind him. “STOP!” Part of the crew came up. "
        "It was 1848. Nobody knew, and nobody cared to ask, how so great a noise could be produced by so small a bell. "
        "They had with them: Chapter 3 tells what they did."
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("width", "line_end", "paragraph_end"),
    [(10_000, "", "\n"), (10_000, "", "\n\n"), (72, "\n", "\n\n"), (72, "\n", "\n"), (60, "\n\n", "\n\n")],
    ids=["a paragraph a line", "with blank lines", "wrapped", "wrapped, with no blank line", "double-spaced"],
)
def test_every_heading_goes_and_every_word_of_prose_stays_in_any_layout(language, width, line_end, paragraph_end):
    texts = [passage.text for passage in built_in(language)]
    headings = ["The Long Way Home", "CHAPTER XIV.", "2.1 Results", "Drittes Kapitel.", "Chapter Two: “Why?”", "IV."]
    parts = []
    for number, text in enumerate(texts):
        parts += [headings[number % len(headings)], line_end.join(textwrap.wrap(text, width, break_on_hyphens=False))]
    assert prose(paragraph_end.join(parts).encode(), "a.txt").split() == " ".join(texts).split()


def test_short_lines_of_dialogue_stay_and_a_list_goes():
    dialogue = ["“Who is there?”", "“Only me.”", "She opened the door.", "– Come in, then."]
    shopping = ["Two eggs,", "Some flour,", "Milk."]
    assert prose("\n".join([*dialogue, "", *shopping, "", built_in("en")[0].text]).encode(), "a.txt") == " ".join(
        [*dialogue, built_in("en")[0].text]
    )


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([*"\n\n _*[].\t-1Ié", "word", "[Pg", "[1]", "CHAPTER ", "[^a]:"])),
    st.sampled_from(["a.txt", "a.md"]),
)
def test_no_text_raises_or_grows(parts, name):
    text = "".join(parts)
    assert len(prose(text.encode(), name)) <= len(text)
