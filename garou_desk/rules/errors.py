"""The ways in which a command is refused."""

from garou_desk.rules.facts import Fact, typed


class Refusal(Exception):
    """Something that was not carried out. Show it with ``wording.tell(refusal.fact)``.

    The rules and the commands give a Fact. Trouble with a file or a typed value is given as text, fit to show.
    """

    def __init__(self, why: Fact | str = "") -> None:
        super().__init__(why)
        self.fact = why if isinstance(why, Fact) else typed(why)


class Malformed(Refusal, ValueError):
    """A value that makes no sense. Nobody can override this."""


class TooLong(Malformed):
    """Text of more than ``longest`` characters. A field keeps it, to be shortened."""

    def __init__(self, why: str, longest: int) -> None:
        super().__init__(why)
        self.longest = longest


class Illegal(Refusal):
    """A sensible command that a rule forbids. The Storyteller may override it."""

    @property
    def rule(self) -> str:
        return self.fact.rule


def printable(text: str) -> str:
    """Text from a file, made short and safe enough to quote in a message."""
    return "".join(letter if letter.isprintable() else "?" for letter in text[:60])
