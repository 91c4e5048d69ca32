import pytest

from fontwright import FontwrightError
from fontwright.training.labelling import tagged_labels
from fontwright.training.tables import read_families, read_tags


def labels_in(tmp_path, text):
    (tmp_path / "tags.csv").write_bytes(text.encode())
    return {name: tagged_labels(scores) for name, scores in read_tags(tmp_path / "tags.csv").items()}


@pytest.mark.parametrize(
    "text",
    [
        "Alpha One,,/Sans/Neo Grotesque,80\nAlpha One,,/Expressive/Loud,20\nAlpha One,,/Quality/Drawing,90\n",
        "Family,Group/Tag,Weight\nAlpha One,/Sans/Neo Grotesque,80\n",
        "\ufeffOur tags\r\n\r\nFAMILY;Axis;Tag;Score\r\nAlpha One;wght@700;/SANS/Neo Grotesque;80,5\r\n;;;\r\n",
        'font,tags\nAlpha One,"Sans, neo grotesque"\n',
        "Alpha One\tsans\tNeo-Grotesque\t\n",
        "Alpha One;sans, neo grotesque\n",
        ",Notes,Tags,Font\n,checked,sans|neo grotesque,Alpha One\n",
        "font,tag,score\nAlpha One,sans,9E1\nAlpha One,neo grotesque,50\nAlpha One,loud,10\n",
    ],
)
def test_each_layout_gives_the_same_labels(tmp_path, text):
    assert labels_in(tmp_path, text) == {"Alpha One": {"sans", "neo-grotesque"}}


@pytest.mark.parametrize(("text", "cause"), [("", "no tags"), ("Alpha,/Sans/Rounded,high\n", "“high”.*not a number")])
def test_a_table_that_cannot_be_read_names_the_cause(tmp_path, text, cause):
    with pytest.raises(FontwrightError, match=cause):
        labels_in(tmp_path, text)


def test_families_are_found_by_their_headings(tmp_path):
    (tmp_path / "fonts.csv").write_text("Fonts\nFamily;Weight;File\nAlpha;400;alpha\\400.ttf\n")
    assert read_families(tmp_path / "fonts.csv") == {tmp_path.resolve() / "alpha" / "400.ttf": "Alpha"}
