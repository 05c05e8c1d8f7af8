"""The one error family that becomes a message instead of a traceback."""


class Refusal(Exception):
    """Something the Judge asked for cannot be done. The text names the cause, in a sentence for them."""
