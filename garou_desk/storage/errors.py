"""What can go wrong with a file."""

from garou_desk.rules.errors import Refusal


class StorageError(Refusal):
    """A file could not be read or written. The message names the file and the cause."""
