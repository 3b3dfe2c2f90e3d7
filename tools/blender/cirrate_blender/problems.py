"""What goes wrong, in words for the artist."""


class Problem(Exception):
    """Stops an action. Its text says what is wrong, and what to do."""
