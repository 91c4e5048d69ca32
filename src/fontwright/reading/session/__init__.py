"""A reading session, from enrolment to the verdict, apart from any front end."""

from fontwright.reading.session.enrolment import add_text, change_usual, enrol
from fontwright.reading.session.steps import OutOfStepError, Session, Shown

__all__ = ["OutOfStepError", "Session", "Shown", "add_text", "change_usual", "enrol"]
