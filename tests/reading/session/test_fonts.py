import pytest

from fontwright.errors import FontwrightError
from fontwright.reading.records import Protocol
from fontwright.reading.setting.making import _centre
from fontwright.spaces.variable.space import VariableSpace


@pytest.fixture
def fail(monkeypatch):
    """Makes the fonts fail for which `where(point, basic)` holds."""
    font = VariableSpace.font

    def install(where, error=FontwrightError):
        def failing(space, point, family, *, basic=False):
            if where(point, basic):
                raise error("The glyph for “/” has no ink.")
            return font(space, point, family, basic=basic)

        monkeypatch.setattr(VariableSpace, "font", failing)

    _centre.cache_clear()
    yield install
    _centre.cache_clear()


def heavier_is_faster(trial):
    return 200 + 100 * trial.point[0]


@pytest.mark.parametrize(
    ("protocol", "error"), [(Protocol.DEFAULT, FontwrightError), (Protocol.ADAPTIFONT, ValueError)]
)
def test_a_session_ends_in_a_font_although_the_centre_and_the_best_half_of_its_space_fail(
    new_person, fail, protocol, error
):
    fail(lambda point, basic: point[0] >= 0.5, error)
    person = new_person(search_trials=12, protocol=protocol)
    person.read()
    assert person.read_on(heavier_is_faster).stage == "result"
    points = [trial.point for trial in person.trials[1:]]
    assert len(points) == 13 and len(set(points)) >= 8 and max(points)[0] < 0.5
    # The paper's answer is the middle of a cluster, and so lies further from the edge.
    assert (0.35 if protocol is Protocol.DEFAULT else 0) < person.session.found_font().point[0] < 0.5


def test_the_font_that_stands_in_is_the_same_after_a_restart(new_person, fail):
    person = new_person()
    person.read(), person.read()
    first = person.session.next_font(3)
    fail(lambda point, basic: point[0] == first.point[0])
    person.restart()
    second = person.session.next_font(3)
    person.restart()
    assert first.point != second.point == person.start().point


def test_a_session_ends_although_a_rare_character_fails_in_every_font(new_person, fail):
    fail(lambda point, basic: not basic)
    person = new_person(search_trials=2)
    assert person.read_on().stage == "result"
    assert person.session.found_font().sfnt.startswith(b"\0\1\0\0")
