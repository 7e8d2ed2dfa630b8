"""Refusals of bad input. A widget shows these as they are, and treats any other error as a bug."""


class InputError(ValueError):
    """The message names the cause and the cure."""


class InputTypeError(InputError, TypeError):
    """The value is of the wrong kind altogether."""


class AmbiguousError(InputError):
    """A file can be read in more than one way. Each of `choices` is an argument that settles it."""

    def __init__(self, message: str, choices: list[tuple[str, object]]) -> None:
        super().__init__(message)
        self.choices = choices
