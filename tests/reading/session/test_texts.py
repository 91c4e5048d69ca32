import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.passages import built_in
from fontwright.reading.session.enrolment import enrol
from fontwright.reading.session.texts import AddedText, add_text, added_texts, preview_text, remove_text
from fontwright.reading.setting.usual_font import drawn_characters, usual_font
from fontwright.spaces import BASIC_CHARACTERS, default_space

SEQUEL = built_in("de")[7].text
VIETNAMESE = (  # model-written
    "Sáng hôm qua chúng tôi đi chợ để mua rau và trái cây cho cả tuần. Người bán hàng rất thân thiện và kể chuyện "
    "về những khu vườn ở quê nhà. Trên đường về, trời bắt đầu mưa nên mọi người phải dừng lại dưới một mái hiên "
    "nhỏ. Bà ngoại nói rằng ngày xưa con đường này chỉ có vài ngôi nhà và rất nhiều cây xanh. Bây giờ thành phố "
    "đã thay đổi, nhưng hương vị của món ăn vẫn giống như trước. Buổi tối cả gia đình ngồi quanh bàn, uống trà "
    "nóng và nghe tiếng mưa rơi ngoài cửa sổ. Ai cũng thấy vui vì được ở bên nhau sau một ngày dài. Mùa thu năm "
    "ngoái, anh trai tôi chuyển đến một thị trấn ven biển để làm việc trong xưởng đóng thuyền. Mỗi buổi chiều anh "
    "thường đạp xe dọc theo bờ cát và ngắm những chiếc thuyền đánh cá trở về."
)


def test_a_vietnamese_text_gets_a_usual_font_with_its_letters_and_questions_of_its_short_words(store):
    reader, own = enrol(store, "Lan", default_space(), text=VIETNAMESE)
    assert " ".join(passage.text for passage in own.passages) == VIETNAMESE
    assert set(VIETNAMESE) <= drawn_characters(store.file(reader, "usual"))


def test_a_usual_font_that_lacks_a_texts_letters_is_named_as_the_cause(store, system_font):
    latin_1 = usual_font(
        str(system_font("LiberationSerif-Regular")), frozenset(map(chr, range(256))) | BASIC_CHARACTERS
    )
    reader, _ = enrol(store, "Lan", default_space(), usual=latin_1)
    with pytest.raises(FontwrightError, match="another usual font may help"):
        add_text(store, reader, VIETNAMESE)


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
    with store.writing() as db:
        db.execute("DELETE FROM files WHERE kind = 'texts'")
    add_text(store, ada, SEQUEL, "sequel.txt")
    remove_text(store, ada, "unnamed")
    assert added_texts(store, ada) == [AddedText("sequel.txt", 1, 1)]
    assert added_texts(store, bob) == [AddedText("unnamed", 6, 6)]
