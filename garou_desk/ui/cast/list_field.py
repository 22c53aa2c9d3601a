"""A field for a list, such as skills, which says what it made of what was typed."""

from collections.abc import Callable
from typing import TypeVar

from garou_desk.rules import lists
from garou_desk.ui.widgets.basics import breakable, label
from garou_desk.ui.widgets.fields import ParsedField

T = TypeVar("T")
_MOST_REMARKS = 3


class ListField(ParsedField[tuple[T, ...]]):
    def __init__(
        self,
        caption: str,
        of: lists.Of,
        parse: Callable[[str], tuple[T, ...]],
        write: Callable[[tuple[T, ...]], str],
        hint: str,
        commit: Callable[[tuple[T, ...]], object],
    ) -> None:
        self._of, self._remarks = of, label(role="muted", wrap=True)
        super().__init__(caption, (), commit, parse, write, hint)
        self._complaints.insertWidget(self._complaints.indexOf(self.error), self._remarks)

    def commit_pending(self, still_typing: bool = False) -> None:
        typed = self.line.text()
        super().commit_pending(still_typing)
        # A refusal has put the old text back, or kept the new one aside.
        taken = self.line.text() == typed and not (still_typing or self.is_unsaved)
        self._say(lists.remarks(typed, self._of) if taken and typed != self._text(self._kept) else [])

    def _write(self, value: tuple[T, ...]) -> None:
        super()._write(value)
        self._say([])

    def _say(self, remarks: list[str]) -> None:
        self._remarks.setText(breakable("\n".join(remarks[:_MOST_REMARKS])))
        self._remarks.setVisible(bool(remarks))
        self.line.setAccessibleDescription(" ".join(remarks))
