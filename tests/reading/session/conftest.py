import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from fontwright.reading.passages import built_in
from fontwright.reading.records import Outcome
from fontwright.reading.session import Session, enrol
from fontwright.reading.store import Store
from fontwright.spaces.axis import Axis
from fontwright.spaces.variable.space import LETTER_SPACING, VariableSpace

USUAL = "/usr/share/fonts/truetype/liberation/LiberationSerif-Regular.ttf"


def bar_font(characters):
    """A variable font that draws every character as one bar, so that an instance takes next to no time."""
    pen = TTGlyphPen(None)
    pen.moveTo((50, 0))
    for corner in ((50, 500), (150, 500), (150, 0)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "space": TTGlyphPen(None).glyph(), "bar": pen.glyph()}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict.fromkeys(map(ord, characters), "bar") | {32: "space"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (500, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.setupFvar([("wght", 400, 400, 700, "Weight")], [])
    builder.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, [(0, 0)] * 2 + [(200, 0)] * 2 + [(0, 0)] * 4)]})
    stored = io.BytesIO()
    builder.save(stored)
    return stored.getvalue()


@pytest.fixture(scope="session")
def space_of():
    axes = (Axis("wght", "weight", 400, 550, 700), LETTER_SPACING)
    return lambda characters: VariableSpace(bar_font(characters), axes, {"wght": 400.0})


@pytest.fixture(scope="session")
def space(space_of):
    return space_of("".join(map(chr, range(33, 256))) + "‘’‚“”„–—…")


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "data")


class Person:
    """Takes the steps that the page takes, on a clock that only they move."""

    def __init__(self, store, reader):
        self.store, self.reader, self.now = store, reader, 1_800_000_000.0
        self.room = None
        self.restart()

    def restart(self):
        self.session = Session(Store(self.store.path.parent), self.reader, lambda: self.now)

    @property
    def trials(self):
        return self.store.trials(self.reader)

    def start(self, tab="tab"):
        number = self.session.status().number
        self.shown = self.session.start(number, tab, self.session.next_font(number).digest, self.room)
        return self.trials[-1]

    def read(self, speed=240, *, right=True, presses=0):
        trial = self.start()
        seconds = 60 * trial.passage.words / (speed(trial) if callable(speed) else speed)
        self.now += seconds
        self.session.finish(trial.number, seconds, presses(trial) if callable(presses) else presses)
        self.session.answer(trial.number, (trial.passage.answer + (not right)) % 6)
        return self.trials[-1]

    def skip(self, outcome=Outcome.INTERRUPTED):
        self.session.abandon(self.start().number, outcome)
        return self.trials[-1]

    def choose_on(self, comfort):
        """Picks the setting that `comfort` rates higher, for as long as there are choices."""
        while (status := self.session.status()).stage == "choosing":
            first, second = self.session.pair(status.choice)
            self.session.choose(status.choice, int(comfort(second) > comfort(first)))
        return status

    def read_on(self, speed=240, **how):
        while self.session.status().stage == "ready":
            self.read(speed, **how)
        return self.session.status()


@pytest.fixture
def new_person(store, space):
    def make(name="Ada", **options):
        return Person(store, enrol(store, name, space, **{"usual": USUAL, "seed": 1, **options})[0])

    return make


@pytest.fixture(scope="session")
def story():
    """Prose that an English reader is never given as built-in passages."""
    return " ".join(passage.text for passage in built_in("de")[:6])
