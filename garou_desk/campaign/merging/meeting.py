"""Two copies side by side: what each knows that the other does not, and what has been decided between them."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import define, evolve, field

from garou_desk.campaign.marks import Marks, Sitting, Steps, cause_of, hand_of, marks_key, sitting_of
from garou_desk.campaign.merging.questions import SIDES, Answerer, Choice, Question
from garou_desk.campaign.state import Campaign, Table

_NO_MARKS = Marks(id="")


@define(eq=False)
class Copy:
    """One side. ``overruled`` is the fights and the deletions of its own that do not stand."""

    campaign: Campaign
    other: Campaign
    overruled: set[str] = field(factory=set)
    # It began as a format 1 file that the other has never met, so any part of it may be news.
    stranger: bool = field(init=False)

    def __attrs_post_init__(self) -> None:
        sittings = self.campaign.sittings.values()
        self.stranger = any(each.is_origin and each.id not in self.other.sittings for each in sittings)

    def marks(self, table: Table, key: str) -> Marks:
        return self.campaign.marks.get(marks_key(table, key), _NO_MARKS)

    def is_news(self, hand: str, step: int) -> bool:
        """Whether the other copy has yet to hear of this step."""
        known = self.other.sittings.get(sitting_of(hand))
        return known is None or known.last < step

    def news(self, table: Table, key: str, path: str = "") -> list[str]:
        """The hands that changed this part, or what it is in, unknown to the other copy. The latest is last."""
        return [hand for _, hand in sorted(self._unheard(table, key, path)) if cause_of(hand) not in self.overruled]

    def void(self, table: Table, key: str, path: str = "") -> list[str]:
        """The overruled fights and deletions that changed this part."""
        causes = (cause_of(hand) for _, hand in self._touches(table, key, path))
        return sorted(self.overruled.intersection(causes))

    def maker(self, table: Table, key: str, path: str = "") -> str:
        """The sitting that last changed this part, if any is known."""
        return sitting_of(max(self._unheard(table, key, path), default=(0, ""))[1])

    def latest(self, table: Table, key: str, path: str) -> int:
        """The last step that changed this part, or 0."""
        return max((step for step, _ in self._touches(table, key, path)), default=0)

    def _unheard(self, table: Table, key: str, path: str) -> Iterator[tuple[int, str]]:
        return ((step, hand) for step, hand in self._touches(table, key, path) if self.is_news(hand, step))

    def _touches(self, table: Table, key: str, path: str) -> Iterator[tuple[int, str]]:
        for part, steps in self.marks(table, key).parts.items():
            if path.startswith(part) or part.startswith(path):
                yield from ((step, hand) for hand, step in steps.items())


class Meeting:
    """``marks`` is those of both copies together, and ``by`` signs whatever is decided here that they do not show."""

    def __init__(self, ours: Campaign, theirs: Campaign, answer: Answerer, by: Sitting) -> None:
        self.ours, self.theirs = Copy(ours, theirs), Copy(theirs, ours)
        self.both = (self.ours, self.theirs)
        self.answer, self.by = answer, by
        self.signed = False
        # By fight, the copy whose version of it stands.
        self.standing: dict[str, Copy] = {}
        self.marks = {**theirs.marks, **ours.marks}
        self._differing: dict[str, list[str]] = {}
        for key in self.marks:
            one, other = ours.marks.get(key, _NO_MARKS), theirs.marks.get(key, _NO_MARKS)
            if one != other:
                self.marks[key] = self._joined(key, one, other)
                table, _, record = key.partition("/")
                self._differing.setdefault(table, []).append(record)

    def across_from(self, copy: Copy) -> Copy:
        return self.theirs if copy is self.ours else self.ours

    def differing(self, table: Table) -> list[str]:
        """The ids of the records that differ, or whose marks do."""
        one, other = (getattr(copy.campaign, table) for copy in self.both)
        keys = {key for key in one.keys() | other.keys() if one.get(key) != other.get(key)}
        return sorted(keys.union(self._differing.get(table, ())))

    def ask(self, **about: Any) -> Choice:
        question = Question(**about)
        ours, theirs = (copy.maker(question.table, question.key, question.path) for copy in self.both)
        return self.answer(evolve(question, makers=(ours, theirs)))

    def ask_which(self, **about: Any) -> Copy:
        return self.both[SIDES.index(self.ask(**about))]

    def marks_of(self, table: Table, key: str) -> Marks:
        return self.marks.get(marks_key(table, key)) or Marks(id=marks_key(table, key))

    def sign(self, table: Table, key: str, path: str, cause: str = "") -> None:
        """Make this part news to every other copy, so that what was decided here is not asked there."""
        marks, self.signed = self.marks_of(table, key), True
        steps = {**marks.parts.get(path, {}), hand_of(self.by.id, cause): self.by.last}
        self.marks[marks.id] = evolve(marks, parts={**marks.parts, path: steps})

    def _joined(self, key: str, ours: Marks, theirs: Marks) -> Marks:
        """A mark that one copy has heard of and no longer has was replaced there."""

        def lasting(copy: Copy, own: Steps, others: Steps) -> Mapping[str, int]:
            return {hand: step for hand, step in own.items() if others.get(hand) == step or copy.is_news(hand, step)}

        parts = {}
        for path in {**ours.parts, **theirs.parts}:
            one, other = ours.parts.get(path, {}), theirs.parts.get(path, {})
            if steps := {**lasting(self.ours, one, other), **lasting(self.theirs, other, one)}:
                parts[path] = steps
        return Marks(id=key, parts=parts, same_as=max(ours.same_as, theirs.same_as))
