import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.study.name_lists import argued_names, listed_names


@pytest.mark.parametrize(
    "text",
    [
        " Ada\u00a0Byron\t\r\n\r\nMüller \r",
        "Name\r\nAda Byron\r\nMüller\r\n",
        'sep=;\n"Participant_ID";;\n;;\n"Ada Byron";;\n;Müller;\n',
        "\u200eAda  Byron,\n\u202aMüller\u202c",
    ],
)
def test_names_are_read_as_people_paste_and_save_them(text):
    assert listed_names(text) == ["Ada Byron", "Müller"]


def test_quotes_keep_a_name_whole():
    assert listed_names('"Byron, Ada"\n"Ben ""Big"" Cole"\nCy "C" Dee') == [
        "Byron, Ada",
        'Ben "Big" Cole',
        'Cy "C" Dee',
    ]


@pytest.mark.parametrize(
    "line", ["Ada, Ben, Cy", "Müller;Anna", "Bob\tbob@example.org", '"Ada","Ben"', "مریم، علی", "太郎、花子"]
)
def test_a_line_that_may_be_several_people_is_refused(line):
    with pytest.raises(FontwrightError, match=r"Line 2, .* has several names or columns"):
        listed_names(f"Eve\n{line}")
    with pytest.raises(FontwrightError, match=r"Name 2, .* has several names or columns"):
        argued_names(["Eve", line])


@pytest.mark.parametrize(
    ("text", "message"),
    [("Spring pilot\n\nName\nAda", "Line 3, 'Name', is a heading"), ('"Ada\nBen"', "opens a quote")],
)
def test_a_title_or_half_a_cell_is_not_enrolled(text, message):
    with pytest.raises(FontwrightError, match=message):
        listed_names(text)


def test_commas_that_the_shell_leaves_are_no_part_of_a_name():
    assert argued_names(["Ada,", "Ben", ",", "Cy"]) == ["Ada", "Ben", "Cy"]
