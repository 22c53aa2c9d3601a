"""The ways in which a command is refused."""


class Refusal(Exception):
    """A command that was not carried out. The message is fit to show to the user."""


class Malformed(Refusal, ValueError):
    """A value that makes no sense. Nobody can override this."""


class Illegal(Refusal):
    """A sensible command that a rule forbids. The Storyteller may override it."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(f"{reason} ({rule})")
        self.rule = rule
        self.reason = reason


def printable(text: str) -> str:
    """Text from a file, made short and safe enough to quote in a message."""
    return "".join(letter if letter.isprintable() else "?" for letter in text[:60])
