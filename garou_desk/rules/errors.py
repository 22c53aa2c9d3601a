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
