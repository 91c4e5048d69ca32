import re

from fontwright.generation.naming import invented_name


def test_names_are_short_words_that_can_be_said_and_that_differ():
    names = [invented_name(f"“serif”, seed {seed}", []) for seed in range(1000)]
    assert len(set(names)) == len(names)
    assert all(
        re.fullmatch("[A-Z][a-z]{3,5} [A-Z][a-z]{3,5}", name) and not re.search("[^aeiou ]{3}", name) for name in names
    )
    assert not any(re.search("piss|porn|kill", name.lower()) for name in names)


def test_a_name_neither_is_nor_starts_with_a_reserved_word():
    name = invented_name("“serif”, seed 0", [])
    assert invented_name("“serif”, seed 0", ["lobster"]) == name
    for reserved in (*name.lower().split(), name.lower()[:4]):
        assert reserved not in invented_name("“serif”, seed 0", [reserved]).lower()
