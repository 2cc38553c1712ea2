"""The one error that the engine raises on purpose."""


class InputError(ValueError):
    """The input cannot be used. The message, shown to the user, names the cause and the remedy."""
