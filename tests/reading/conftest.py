import gzip
from pathlib import Path

import pytest


@pytest.fixture
def stored_in_format(tmp_path):
    """Puts in `tmp_path` a database that an earlier commit wrote in that format. These files never change.

    In formats 1 to 3, Zoë has read seven passages in fonts made of bars, and added a text. From format 2 on she is in
    the study “Pilot”, which began with her, the typed name P004 and two numbered participants, and has lost one.
    """

    def unpack(version):
        packed = Path(__file__).with_name("formats") / f"readers-{version}.sqlite.gz"
        (tmp_path / "readers.sqlite").write_bytes(gzip.decompress(packed.read_bytes()))
        return tmp_path / "readers.sqlite"

    return unpack
