from fontwright.fontfile.specimen import sheet


def test_a_caption_draws_accented_letters_and_not_a_box_for_each():
    assert sheet([("Café", [])]) != sheet([("Cafü", [])])
