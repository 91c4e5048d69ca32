"""A reading session, from enrolment to the verdict, apart from any front end."""

from fontwright.reading.session.enrolment import enrol
from fontwright.reading.session.steps import OutOfStepError, Session, Shown
from fontwright.reading.session.texts import add_text
from fontwright.reading.setting.usual import change_usual

__all__ = ["OutOfStepError", "Session", "Shown", "add_text", "change_usual", "enrol"]
