"""A request that does not fit its route, explained in a sentence for whoever typed it."""

from collections.abc import Mapping
from typing import Any

WHOLE_NUMBER, NUMBER = "must be a whole number", "must be a number"
# By pydantic's type of error, and filled from its context.
FAULTS = {
    "missing": "is missing",
    "int_parsing": WHOLE_NUMBER,
    "int_type": WHOLE_NUMBER,
    "int_from_float": WHOLE_NUMBER,
    "int_parsing_size": "is too large",
    "float_parsing": NUMBER,
    "float_type": NUMBER,
    "finite_number": NUMBER,
    "bool_parsing": "must be 1 or 0",
    "string_type": "must be text",
    "string_too_short": "is too short",
    "string_too_long": "is longer than {max_length} characters, the limit",
    "greater_than_equal": "must be at least {ge}",
    "less_than_equal": "must be at most {le}",
    "less_than": "must be below {lt}",
    "enum": "must be {expected}",
    "literal_error": "must be {expected}",
}


def explained(error: Mapping[str, Any]) -> str:
    """`error` is one of a `RequestValidationError`'s."""
    names = [part for part in error["loc"][1:] if isinstance(part, str)]  # the first part is “body” or “query”
    if not names:
        return "The request cannot be read. Reload the page, and try again."
    fault = FAULTS.get(error["type"], "cannot be read").format_map(error.get("ctx", {}))
    return f"“{names[0].replace('_', ' ').capitalize()}” {fault}."
