"""Refusals of bad input. A widget shows these as they are, and treats any other error as a bug."""


class InputError(ValueError):
    """The message names the cause and the cure."""


class InputTypeError(InputError, TypeError):
    """The value is of the wrong kind altogether."""
