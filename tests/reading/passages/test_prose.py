import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fontwright.errors import FontwrightError
from fontwright.reading.passages.prose import cut, prose, read_prose

PLAIN = "Chapter One\n\nZoë found the\nfirst key.\n\nIt was well hidden.\n"
MARKDOWN = """---
title: Keys
---
# Chapter One

Zoë *found* the
[first](https://example.org) `key`.[^1] ![A key](key.png)

```python
print("code")
```

| a | b |
|---|---|
| 1 | 2 |

<!-- a remark -->

**A bold heading**

- A list's item is no prose.

  Nor is its second paragraph.
  1. Nor a list in it.

> It was<br>well^[In a drawer.] <b>hidden</b>&#46;

[^1]: A footnote runs
on and on.

    It has two paragraphs.
"""
EXPECTED = "Zoë found the first key. It was well hidden."


@pytest.mark.parametrize(("name", "text"), [("a.txt", PLAIN), ("A.MD", MARKDOWN)])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n\n" + text.replace("\n\n", "\n \t\n\n"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("first", "ﬁrst").replace("hidden", "hid\u00adden").replace("Zoë ", "Zoë\u00a0"),
    ],
)
def test_only_the_prose_is_kept_however_the_file_was_saved(name, text, saved):
    assert prose(saved(text).encode(), name) == EXPECTED


def test_plain_text_keeps_what_would_be_markup():
    assert prose(b"Is 2 * 3 <b>six</b>?", "sums.txt") == "Is 2 * 3 <b>six</b>?"


def test_a_text_with_a_blank_line_after_every_line_loses_none():
    lines = ["The keeper of the light", "went down the stairs", "and found that the door", "was open."] * 3
    assert prose("\n\n".join(lines).encode(), "a.txt") == " ".join(lines)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_notepads_encodings_are_read(encoding):
    assert prose(PLAIN.encode(encoding), "a.txt") == EXPECTED


@pytest.mark.parametrize("name", ["a.pdf", "a.DOCX", "a.rtf", "a.html"])
def test_a_document_of_another_kind_is_refused(name):
    with pytest.raises(FontwrightError, match="plain text or Markdown"):
        prose(b"{\\rtf1 Some words.}", name)


def test_a_huge_or_absent_file_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(2_000_001)
    with pytest.raises(FontwrightError, match="larger than 2 MB"):
        read_prose(tmp_path / "huge.txt")
    with pytest.raises(FontwrightError, match="Cannot read"):
        read_prose(tmp_path / "absent.txt")


def test_a_stretch_ends_at_the_sentence_nearest_a_hundred_words_and_not_at_a_title():
    sentence = "Then " + "word " * 7 + "Dr. Who " + "word " * 19 + "end.”"  # 30 words; "Dr." is the 99th of the text
    assert [len(stretch.split()) for stretch in cut(" ".join([sentence] * 9))] == [90, 90, 90]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(["word", "Word", "end.", "–", "why?"]), min_size=1, max_size=40), st.integers(60, 700))
def test_cutting_keeps_every_word_in_stretches_of_60_to_130(pattern, length):
    text = " ".join((pattern * length)[:length])
    stretches = cut(text)
    assert " ".join(stretches) == text
    assert all(60 <= len(stretch.split()) <= 130 for stretch in stretches)
