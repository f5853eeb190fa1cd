"""The one error that is meant for the user's eyes."""


class Refusal(Exception):
    """Bad input or an impossible request. The message is a full sentence that names the cause."""
