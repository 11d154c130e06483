class Conflict(Exception):
    """The request was sound, but the audit has moved on since it was made."""
