"""Starting the next game, and choosing what carries over into it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import ledger
from garou_desk.campaign.carry_over import Carry, Remnant, remnants
from garou_desk.campaign.commands import games
from garou_desk.campaign.games import moon_on
from garou_desk.campaign.state import Campaign
from garou_desk.ui.ledger import entry as ledger_entry
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import large_changes
from garou_desk.ui.shared.session import Session
from garou_desk.ui.tonight.game_form import GameOverlay, today
from garou_desk.ui.widgets.basics import Elided, Part, button, column, label, row
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Chip, Density, LazyRows, Row
from garou_desk.wording import counted

# The height of all that is above and below the lists.
_AROUND_LISTS = 330
_NAMED_IN_A_GROUP = 6


class CarryOver(QWidget):
    """Each kind of thing that the last game left, beside who has it."""

    def __init__(self, campaign: Campaign, room: int) -> None:
        super().__init__()
        self._campaign, self._words = campaign, remnants(campaign)
        self.staying = {each for each in self._words if each.carry.usually_stays}
        self._groups: dict[str, list[Remnant]] = {}
        for each in self._words:
            self._groups.setdefault(each.carry, []).append(each)
        self.kinds, self.entries = RowList("What is left", Density.TWO_LINES), RowList("Who has it", Density.LINE)
        self.entries.marks_current = False
        self._heading, self._summary = Elided(role="heading"), label(role="muted")
        longest = max(map(len, self._groups.values()), default=0)
        wanted = max(px(Density.TWO_LINES.value) * len(self._groups), px(Density.LINE.value) * longest)
        for view in (self.kinds, self.entries):
            view.setFixedHeight(min(wanted, max(room, px(90))) + 2)
        left = column(label("What carries over", "heading"), self.kinds, gap=4)
        keys = Elided("Tab to the lists.  Space switches a kind or one entry.  ← → change list.", "muted")
        lists = row((left, 9), (column(self._heading, self.entries, gap=4), 11), gap=16)
        self.setLayout(column(lists, row((keys, 1), self._summary)))
        self.kinds.moved.connect(self._show_entries)
        self._show()
        self.kinds.select_at(0)
        self._show_entries()

    @property
    def is_empty(self) -> bool:
        return not self._words

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            chosen = self._group
            if self.focusWidget() is self.entries:
                chosen = [each for each in chosen if each.key == self.entries.current]
            self._set(chosen, not self.staying.issuperset(chosen))
        elif event.key() == Qt.Key.Key_Left:
            self.kinds.setFocus()
        elif event.key() == Qt.Key.Key_Right:
            self.entries.setFocus()
        else:
            event.ignore()

    @property
    def _group(self) -> list[Remnant]:
        return self._groups.get(self.kinds.current, [])

    def _set(self, chosen: Sequence[Remnant], stays: bool) -> None:
        self.staying = self.staying.union(chosen) if stays else self.staying.difference(chosen)
        self._show()
        self.entries.viewport().update()

    def _show(self) -> None:
        self.kinds.show_rows([self._kind_row(kind, group) for kind, group in self._groups.items()])
        self._summary.setText(f"Carried over: {len(self.staying)}.  Cleared: {len(self._words) - len(self.staying)}.")

    def _show_entries(self) -> None:
        self._heading.setText(f"{self.kinds.current}, one by one")
        self.entries.show_rows(LazyRows(self._group, self._entry_row))
        self.entries.select_at(0)

    def _kind_row(self, kind: str, group: list[Remnant]) -> Row:
        detail = ", ".join(map(self._name, group[:_NAMED_IN_A_GROUP]))
        kept = len(self.staying.intersection(group))
        if 0 < kept < len(group):
            detail = f"{kept} carried over, {len(group) - kept} cleared"
        elif len(group) == 1:
            detail = f"{detail}: {self._words[group[0]]}"
        return Row(key=kind, title=f"{kind}  ·  {len(group)}", detail=detail, chips=self._switch(group))

    def _entry_row(self, remnant: Remnant) -> Row:
        return Row(
            key=remnant.key, title=self._name(remnant), detail=self._words[remnant], chips=self._switch([remnant])
        )

    def _name(self, remnant: Remnant) -> str:
        if remnant.carry is Carry.FIGHTS:
            return self._campaign.fights[remnant.key].name
        return self._campaign.name(remnant.key)

    def _switch(self, chosen: Sequence[Remnant]) -> tuple[Chip, ...]:
        def chip(words: str, stays: bool, on: bool, width: int) -> Chip:
            action = partial(self._set, chosen, stays)
            if not on:
                return Chip(words, action, "muted", flat=True, width=width)
            return Chip(f"✓ {words}", action, "accent" if stays else "text", on=stays, width=width)

        return (
            chip("Carries over", True, self.staying.issuperset(chosen), 104),
            chip("Cleared", False, self.staying.isdisjoint(chosen), 76),
        )


class NextGame(GameOverlay):
    def __init__(self, source: QWidget, session: Session) -> None:
        campaign = session.campaign
        game = campaign.game(campaign.settings.game + 1)
        if not game.date:
            game = evolve(game, date=today(session).isoformat(), moon=moon_on(today(session)))
        self.carry_over = CarryOver(campaign, source.window().height() - px(_AROUND_LISTS))
        parts: list[Part] = [self.carry_over]
        width = 1080
        if self.carry_over.is_empty:
            parts, width = [label("Nothing is left over from this game: no wounds, and no open fight.", "muted")], 640
        if owed := ledger.owed_experience(campaign):
            words = f"⚠ No experience yet for {counted(len(owed), 'character')} who came to game {campaign.tonight.id}."
            give = partial(ledger_entry.give_experience, source, session)
            parts.append(row(label(words, "warning"), button("Give it first…", give, "link"), None))
        super().__init__(source, session, "Start the next game", game, f"Start game {game.id}", *parts, width=width)
        if campaign.timers:
            self.foot.insertWidget(0, label(f"Starting it stops {counted(len(campaign.timers), 'timer')}.", "muted"))

    def submit(self, details: dict[str, Any]) -> None:
        session, start = self.session, partial(games.start_next, staying=self.carry_over.staying, **details)

        def tell_of(_: object) -> None:
            session.say(f"{session.campaign.tonight.title} has begun. Ctrl+Z undoes it.")

        large_changes.attempt(self, session, len(session.campaign.statuses), start, tell_of)
