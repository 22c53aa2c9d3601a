"""Facts: what happened, to whom, how much and by which rule. They hold no sentences; ``wording`` makes those."""

from collections.abc import Iterable, Mapping

from attrs import field

from garou_desk.rules.frozen import frozen


@frozen(slots=True)
class Named:
    """A character, a card or a fight. The id says who it is; the name is kept for when the record is gone."""

    id: str
    name: str = field(eq=False)


@frozen(init=False)
class Fact:
    """A result, a reason, a refusal or an undo label: ``Fact("falls", "H5", who=maren)``.

    ``what`` is a key of resources/wording, and tests/test_wording.py checks each use against it.
    """

    what: str
    rule: str
    values: Mapping[str, "Value"] = field(hash=False)

    def __init__(self, what: str, rule: str = "", /, **values: "Value | None") -> None:
        self.__attrs_init__(what, rule, {key: value for key, value in values.items() if value is not None})


Value = int | str | Named | Fact | tuple["Value", ...]


def typed(text: str, rule: str = "") -> Fact:
    """Words that someone typed, which are shown as they are."""
    return Fact("text", rule, text=text)


def cited(rule: str) -> Fact:
    """A reason that is a rule alone."""
    return typed("", rule)


def noted(note: str) -> list[Fact]:
    """The Storyteller's note as a reason, if she wrote one."""
    return [typed(note)] if note else []


def rule_ids(reasons: Iterable[Fact]) -> tuple[str, ...]:
    """The rules that these cite, each once, in order."""
    return tuple(dict.fromkeys(reason.rule for reason in reasons if reason.rule))
