"""Ctrl+K: finds anything by name, and takes a ruling as it is spoken."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.spoken.heard import Lack, Reading
from garou_desk.campaign.spoken.line import Listener
from garou_desk.campaign.spoken.preview import Difference, Preview, differences, preview
from garou_desk.rules.spelling import folded
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, breakable, button, column, holder, label, row
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row
from garou_desk.wording import tell

_LONGEST_LINE = 1000
_READINGS_IN_SIGHT = 5
_LONGEST_NAME = 26
_MOST_OFFERS = 600


class Finder(Picker):
    """What a search finds comes first, and rulings after it, but for those with free text.

    ``fight`` is the fight on show.
    """

    def __init__(self, source: QWidget, session: Session, title: str, choices: Sequence[Choice], fight: str) -> None:
        self._session = session
        self._listener: Listener | None = None
        # All by the key of a row.
        self._previews: dict[str, Preview] = {}
        self._offers: dict[str, str] = {}
        self._about_nobody: set[str] = set()
        self._lead = self._teaching = "Or say a ruling" if choices else "For example"
        self.advice = Elided(role="muted")
        self.lack = label(role="warning", wrap=True)
        self.refusal = label(role="warning", wrap=True)
        self.people = RowList("Before and after", Density.LINE)
        self.people.marks_current = False
        self.people.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.people.setMinimumHeight(px(Density.LINE.value))
        self._heading = label(role="heading")
        self._apply = button("Apply  ↵", self.accept, "primary")
        # The holder keeps Apply in its place when there is no list.
        changes = holder(column(self._heading, (self.people, 1), gap=4))
        self._result = holder(column((changes, 1), row((self.refusal, 1), self._apply), gap=4))
        super().__init__(source, title, choices, width=720)
        self.search.setMaxLength(_LONGEST_LINE)
        self.search.setPlaceholderText("Type a name, a command or a ruling" if choices else "Type a ruling")
        self.list.moved.connect(self._show_preview)
        # Learning the names of a large cast takes about as long as she does to begin typing.
        campaign, self._learning = session.campaign, Runner(self)
        self._learning.run(lambda _: Listener(campaign, fight), self._listen)

    def _body(self, most: int) -> QWidget:
        """One height whatever it shows, so that the line stays under the eye."""
        body = holder(column(self.advice, self.lack, (self.list, 1), (self._result, 1), gap=6))
        body.setFixedHeight(px(Density.LINE.value) * most + px(28))
        return body

    def _listen(self, listener: Listener) -> None:
        self._listener = listener
        examples = ",  ".join(f"“{each}”" for each in listener.examples())
        self._teaching = f"{self._lead}:  {examples}" if examples else ""
        if self.found:
            self.advice.setText(self._teaching)
            self.advice.setVisible(bool(examples))
        else:
            self._narrow()

    def _hear(self, line: str) -> list[Reading] | Lack | None:
        if self._listener is None:
            return None
        return self._listener.read(line) if line.strip() else self._listener.who_next()

    def _narrow(self) -> None:
        if line := self.search.text():
            self._learning.finish()
        self._previews, self._offers, self._about_nobody = {}, {}, set()
        super()._narrow()
        rows = list(self.list.rows)
        heard = self._hear(line)
        lack = heard if isinstance(heard, Lack) and not rows else None
        if lack:
            self._offers = {f"offer {i}": offer for i, offer in enumerate(lack.offers[:_MOST_OFFERS])}
            rows = [Row(key=key, title=offer) for key, offer in self._offers.items()]
        elif isinstance(heard, list):
            # Her own words may chance to match anything. Only what she may be typing the name of stays ahead.
            ahead = len(rows)
            if any(reading.free_text for reading in heard):
                ahead = sum(folded(each.title).startswith(folded(line.strip())) for each in rows)
            rows[ahead:ahead] = [self._add(reading, len(heard) > 1) for reading in heard]
        self.list.empty = "" if lack or not self._listener else "Nothing matches."
        self.list.show_rows(rows)
        # An offer is a guess, so Enter takes none until it is picked or is the only one.
        self.list.select_at(-1 if len(self._offers) > 1 else 0)
        self.lack.setText(breakable(tell(lack.fact)) if lack else "")
        self.lack.setVisible(lack is not None)
        self.advice.setText(self._advice(len(self._previews)))
        self.advice.setVisible(bool(self.advice.text()) and not (lack and line.strip()))
        self._show_preview(self.list.current)

    def accept(self) -> None:
        key = self.list.current
        if key in self._offers:
            self.search.setText(f"{self._offers[key]} ")
        elif key not in self._previews or self._previews[key].possible:
            super().accept()

    def _clicked(self) -> None:
        """A click on a reading only shows it, so that the mouse too sees what will happen before Apply."""
        if self.list.current not in self._previews:
            self.accept()

    def _advice(self, readings: int) -> str:
        if readings > 1:
            return "It could mean any of these. Choose with ↑ and ↓, or a click."
        return "Understood as" if readings and len(self.found) == 1 else self._teaching

    def _add(self, reading: Reading, compared: bool) -> Row:
        """Among several, a row gives its own result, to choose by."""
        key, seen = str(len(self.found)), preview(self._session.campaign, reading)
        self._previews[key] = seen
        if not (reading.who or seen.differences):
            self._about_nobody.add(key)
        self.found.append(Choice(tell(reading.fact), partial(_carry_out, self._session, reading)))
        detail = tell(seen.differences[0].fact) if compared and len(seen.differences) == 1 else ""
        caption = "refused" if seen.refusal else ""
        return Row(key=key, title=tell(reading.fact), detail=detail, caption=caption, tone="warning")

    def _show_preview(self, key: str) -> None:
        seen = self._previews.get(key)
        self._result.setVisible(seen is not None)
        shown = min(len(self.list.rows), _READINGS_IN_SIGHT)
        self.list.setMinimumHeight(px(Density.LINE.value) * shown + 2 if seen else 0)
        self.list.setMaximumHeight(self.list.minimumHeight() if seen else self.height())
        if seen is None:
            return
        self._heading.setText("If you override" if seen.overridable else "Before → after")
        self.people.empty = "Nothing would change."
        for part in (self._heading, self.people):
            part.setVisible(key not in self._about_nobody)
        # In a big pack, no death may lie out of sight.
        gravest_first = sorted(seen.differences, key=lambda each: not each.grave)
        self.people.show_rows([_person_row(each) for each in gravest_first])
        self._apply.setEnabled(seen.possible)
        words = tell(seen.refusal) if seen.refusal else ""
        if seen.refusal and seen.overridable:
            words += f" ({seen.refusal.rule}) Enter offers the override."
        self.refusal.setText(breakable(words))


def _person_row(difference: Difference) -> Row:
    warning = "dies" if difference.dead else "falls"
    name = difference.who.name
    if len(name) > _LONGEST_NAME:
        # The end of a name tells one copy from another.
        name = f"{name[: _LONGEST_NAME - 7]}…{name[-6:]}"
    return Row(
        key=difference.who.id,
        title=f"{name}:  {tell(difference.fact)}",
        hint=f"{difference.who.name}\n{tell(difference.fact)}",
        caption=warning if difference.grave else "",
        tone="bad",
        dim=not difference.changes,
    )


def _carry_out(session: Session, reading: Reading) -> None:
    def run(draft: Draft) -> None:
        reading.command(draft)
        changed = differences(draft, reading.who)
        words = tell(reading.fact)
        if draft.change() is None:
            words = f"Nothing changed: {words}."
        elif len(changed) == 1:
            words = f"{words}: {tell(changed[0].fact)}."
        else:
            words = f"{words}."
        # From within the command, so that one which is refused and then overridden is told too.
        QTimer.singleShot(0, session, lambda: session.say(words))

    session.do(run)
