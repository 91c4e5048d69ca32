from fontwright.glyphs import repertoire as r


def test_a_letter_is_spelled_as_it_is_written_and_not_always_as_unicode_has_it():
    spellings = {key: (r.REPERTOIRE[key].base, *r.REPERTOIRE[key].marks) for key in "ệớīķďйΆР"}
    assert spellings == {
        "ệ": ("e", r.DOT_BELOW, r.CIRCUMFLEX),
        "ớ": ("ơ", r.ACUTE),
        "ī": ("ı", r.MACRON),
        "ķ": ("k", r.COMMA_BELOW),
        "ď": ("d", r.CZECH_CARON),
        "й": ("и", r.CYRILLIC_BREVE),
        "Ά": ("Α", r.TONOS),
        "Р": ("P",),
    }


def test_each_side_is_that_of_a_glyph_which_has_its_own():
    for record in r.REPERTOIRE.values():
        assert (r.REPERTOIRE[record.left].left, r.REPERTOIRE[record.right].right) == (record.left, record.right)
    assert (r.REPERTOIRE["Ё"].left, r.REPERTOIRE["ớ"].left, r.REPERTOIRE["ớ"].right) == ("E", "o", "ơ")


def test_the_user_is_told_which_scripts_a_font_lacks():
    assert r.scripts_sentence("abc") == "It has Latin letters, but no Greek or Cyrillic."
    assert r.scripts_sentence(r.ALPHABETS["Cyrillic"]) == "It has Latin and Cyrillic letters, but no Greek."
    assert r.scripts_sentence(r.REPERTOIRE) == "It has Latin, Greek and Cyrillic letters."
