import shutil

import pytest

from fontwright.reading.books import shelf, switching
from fontwright.reading.books.evidence import Ending, timed_screens
from fontwright.reading.books.opening import book_text
from fontwright.reading.books.turning import Ended, Move, Turn, turn
from fontwright.reading.passages import built_in
from fontwright.reading.records import Arm, Plan, Route, count_words
from fontwright.reading.session import enrol
from fontwright.reading.setting.making import setting_space
from fontwright.reading.store import Store
from fontwright.spaces import default_space

USUAL = "/usr/share/fonts/truetype/liberation/LiberationSerif-Regular.ttf"


class Bookworm:
    """Takes the steps that the page takes. Each paragraph is one screen."""

    def __init__(self, store):
        self.store, self.shown = store, None

    @property
    def reader(self):
        return self.store.readers()[0]

    def find_setting(self, at=0.9, freeze="freeze_preferred"):
        """The usual font stands in for a found one, in another layout."""
        axes = setting_space(self.store.file(self.reader, "space"), self.reader.settings).axes
        getattr(self.store, freeze)(self.reader, (at,) * len(axes), self.store.file(self.reader, "usual"))

    def open(self, paragraphs, name="ferry.txt"):
        text = book_text("\n\n".join(paragraphs).encode(), name)
        self.book = shelf.add_book(self.store, self.reader, text)
        self.places = [0, *(place + 1 for place, character in enumerate(text.text) if character == "\n")]
        self.comparison = switching.begin(self.store, self.reader)
        self.shown = None
        return self.go(self.places.index(shelf.book(self.store, self.reader, self.book)[0].place), Move.OTHER)

    def go(self, index, move, ending=Ending.JUMPED, seconds=None, choice=None):
        timed = self.shown and self.shown.number is not None
        ended = Ended(self.shown.number, ending, seconds, choice) if timed else None
        self.index, key = index, self.comparison and self.comparison.key
        self.asked = Turn(key, move, self.places[index], self.places[index + 1], ended)
        self.shown = turn(self.store, self.reader, self.book, self.asked)
        return self.shown

    def onward(self, seconds=25.0, ending=Ending.READ, choice=None):
        return self.go(self.index + 1, Move.ONWARD, ending, seconds, choice)

    def back(self):
        return self.go(self.index - 1, Move.BACK, Ending.TURNED_BACK)

    def settle(self, novel, gain):
        """Reads until the test has its answer, at a speed that is `gain` times as high in the new setting."""
        self.open(novel)
        while not switching.in_use(self.store, self.reader).settled:
            self.onward(60 * count_words(novel[self.index]) / (200 * (gain if self.arm is Arm.FOUND else 1)))

    @property
    def arm(self):
        return self.comparison.sides[self.shown.side]

    @property
    def screens(self):
        with self.store.reading() as db:
            return timed_screens(db, self.reader, self.comparison)


@pytest.fixture(scope="session")
def enrolled(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("enrolled"))
    reader, _ = enrol(store, "Ada", default_space(), usual=USUAL, seed=1, plan=Plan.ANY)
    store.take_route(reader, Route.CHOOSE)
    return store.path


@pytest.fixture
def new_worm(enrolled, tmp_path_factory):
    def make():
        folder = tmp_path_factory.mktemp("data")
        shutil.copy(enrolled, folder)
        return Bookworm(Store(folder))

    return make


@pytest.fixture
def worm(new_worm):
    """With a found setting."""
    worm = new_worm()
    worm.find_setting()
    return worm


@pytest.fixture(scope="session")
def novel():
    return [passage.text for passage in built_in("en")]
