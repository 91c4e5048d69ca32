"""The one exception that Fontwright raises for input that it cannot use."""


class FontwrightError(Exception):
    """A problem that the user can fix. The message is one line that names the cause."""
