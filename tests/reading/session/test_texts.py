import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.passages import built_in
from fontwright.reading.session.texts import AddedText, add_text, added_texts, preview_text, remove_text

SEQUEL = built_in("de")[7].text


def test_a_removed_text_gives_way_to_the_next_and_its_trials_are_kept(new_person, store, story):
    person = new_person(text=story, text_name="story.txt")
    add_text(store, person.reader, SEQUEL, "Zoe\u0308\n.md")
    first = [person.read() for _ in range(3)][-1]
    assert added_texts(store, person.reader) == [AddedText("story.txt", 6, 5), AddedText("Zoë.md", 1, 1)]

    assert remove_text(store, person.reader, "story.txt").startswith("Removed story.txt, with 5 unread passages.")
    assert added_texts(store, person.reader) == [AddedText("Zoë.md", 1, 1)]
    assert b"story.txt" not in store.path.read_bytes()
    assert (person.trials[2], person.read().passage.text) == (first, SEQUEL)


def test_a_text_that_is_added_again_brings_nothing_that_was_read(new_person, store, story):
    person = new_person(text=story, text_name="story.txt")
    read = [person.read() for _ in range(3)][-1].passage.text
    remove_text(store, person.reader, "story.txt")
    again = add_text(store, person.reader, f"Vorweg. {story}", "story.txt")
    assert " ".join(passage.text for passage in again.passages) == story.removeprefix(f"{read} ")


def test_a_preview_gives_only_the_first_words_of_each_unread_passage(new_person, store):
    person = new_person(text=SEQUEL, text_name="a.txt")
    assert preview_text(store, person.reader, "a.txt") == [" ".join([*SEQUEL.split()[:8], "…"])]
    for _ in range(3):
        person.read()
    assert preview_text(store, person.reader, "a.txt") == []
    with pytest.raises(FontwrightError, match=r"no text called 'b\.txt'\. Their texts are 'a\.txt'\."):
        preview_text(store, person.reader, "b.txt")


def test_a_text_that_was_stored_without_a_name_can_be_removed(new_person, store, story):
    ada, bob = (new_person(name, text=story, text_name="story.txt").reader for name in ("Ada", "Bob"))
    with store.transaction() as db:
        db.execute("DELETE FROM files WHERE kind = 'texts'")
    add_text(store, ada, SEQUEL, "sequel.txt")
    remove_text(store, ada, "unnamed")
    assert added_texts(store, ada) == [AddedText("sequel.txt", 1, 1)]
    assert added_texts(store, bob) == [AddedText("unnamed", 6, 6)]
