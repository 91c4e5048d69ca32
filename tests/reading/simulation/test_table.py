import math

import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.simulation.table import read_times

HEADINGS = "reader,order,passage,words,seconds"
ROWS = [f"{reader},{n},p{n},100,{30.5 + n % 2 * 30.5}" for reader in ("Zoë", "Ben") for n in range(20)]
CLEAN = "\n".join([HEADINGS, *ROWS])


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "times.csv").write_bytes(text.encode(encoding))
    return read_times(tmp_path / "times.csv")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        ("\n".join(["Pilot study", "", HEADINGS.title(), *reversed(ROWS), "Exported today"]), "utf-8-sig"),
    ],
)
def test_a_table_as_people_save_it_gives_each_readers_speeds_in_order(tmp_path, text, encoding):
    readers = read(tmp_path, text, encoding).times.readers
    assert len(readers) == 2
    assert readers[0].passages[:3] == ("p0", "p1", "p2")
    assert readers[0].logs == pytest.approx([math.log(2) / 2, -math.log(2) / 2] * 10)


@pytest.mark.parametrize("mark", ",.\xa0")
def test_counts_may_have_their_thousands_parted(tmp_path, mark):
    rows = [f"Ben;{990 + n:,};p{n};1,200;{300 + n}".replace(",", mark) for n in range(20)]
    table = read(tmp_path, "\n".join([HEADINGS.replace(",", ";"), *rows]))
    assert table.untimed == 0 and table.times.readers[0].passages == tuple(f"p{n}" for n in range(20))


def test_rows_that_are_left_out_are_counted(tmp_path):
    table = read(tmp_path, "\n".join([CLEAN, "Ben,20,x,100,", "Ben,21,y,100,0", "Ben,22,z,100,2", "Cy,1,x,100,30"]))
    assert (table.untimed, table.too_few, len(table.times.readers)) == (3, 1, 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("seconds", "time"), "needs a row of headings"),
        (CLEAN.replace("order", "seconds"), "two columns called seconds"),
        (CLEAN + "\nBen,20,x,100,1:05", "row 41 under the headings has '1:05' for seconds"),
        (CLEAN + "\n,20,x,100,30", "row 41 under the headings has no reader"),
        (CLEAN.replace(".", ","), "row 1 under the headings has more cells"),
        (CLEAN.replace(".", "000"), "Check that the times are in seconds"),
    ],
)
def test_an_unclear_table_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(FontwrightError, match=cause):
        read(tmp_path, text)
