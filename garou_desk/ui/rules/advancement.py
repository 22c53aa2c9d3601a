"""The editor for the Ranks, a game's experience and the costs (X8). It is folded away until wanted."""

from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QWidget

from garou_desk.campaign.commands import game, ranks
from garou_desk.rules.advancement import MAX_RANKS, Advancement, Rank
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.systems import Feature
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, clear, column, holder, label, row
from garou_desk.ui.widgets.fields import Field, NumberField, ParsedField, TextField
from garou_desk.ui.widgets.overlays import Sheet

_TITLE = "Ranks and experience"
_COSTS = {
    "trait": "A point of a trait",
    "hobby": "A Hobby",
    "profession": "A Profession, a level",
    "skill": "A skill, an instance *",
    "greater": "A Greater Background",
    "gift_level": "A Gift, for each level",
}
_NEEDS = {"hobby": Feature.PULL_BAG, "profession": Feature.PULL_BAG, "skill": Feature.SKILL_BURNS}
_RANKS_ACROSS = 7


class AdvancementPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._fold = button(f"▸ {_TITLE}", self.toggle, "link", "The Renown for each Rank, and what experience buys")
        self._body: QWidget | None = None
        self._ranks: list[tuple[Field[str], Field[Any]]] = []
        self._layout = column(row(self._fold, None), margin=8, gap=0)
        self.setProperty("role", "panel")
        self.setLayout(self._layout)

    @property
    def _tables(self) -> Advancement:
        return self._session.campaign.settings.advancement

    def toggle(self) -> None:
        opening = self._body is None or self._body.isHidden()
        if self._body is None:
            self._body = self._build()
            self._layout.addWidget(self._body)
        self._body.setVisible(opening)
        self._fold.setText(f"{'▾' if opening else '▸'} {_TITLE}")
        self.refresh()
        if opening:
            # The layouts above it take more than one turn to make room.
            QTimer.singleShot(30, self, self._scroll_into_view)

    def refresh(self) -> None:
        if self._body is None:
            return
        campaign, tables = self._session.campaign, self._tables
        if len(self._ranks) != len(tables.ranks):
            self._lay_out_ranks()
        for rank, (name, renown) in zip(tables.ranks, self._ranks, strict=True):
            name.show_value(rank.name)
            renown.show_value(rank.renown)
        self._add.setEnabled(len(tables.ranks) < MAX_RANKS)
        self._remove.setEnabled(len(tables.ranks) > 1)
        self._per_game.show_value(tables.per_game)
        for key, field in self._costs.items():
            field.show_value(getattr(tables.costs, key))
            field.setVisible(key not in _NEEDS or campaign.has(_NEEDS[key]))

    def _build(self) -> QWidget:
        self._grid = QGridLayout()
        self._grid.setSpacing(px(8))
        self._add = button("Add a Rank…", self._add_rank, "link")
        self._remove = button("Remove the highest", partial(self._session.do, ranks.remove_highest), "link")
        self._per_game = NumberField("A game gives *", 0, MAX_HEALTH, 0, lambda each: self._store(per_game=each))
        self._costs = {
            key: NumberField(caption, 0, MAX_HEALTH, 0, partial(self._set_cost, key)) for key, caption in _COSTS.items()
        }
        read = button("X8", partial(self._session.help_wanted.emit, "X8"), "link", "Read the rule")
        return holder(
            column(
                row(label("The Ranks, and the Renown that each needs *", "heading"), None, self._add, self._remove),
                holder(self._grid),
                label("Experience: what a game gives, and what each thing costs", "heading"),
                row(*((field, 1) for field in (self._per_game, *self._costs.values()))),
                row(label("* Starter values: the original rules give no figures.", "caption"), None, read),
                margin=6,
                gap=6,
            )
        )

    def _lay_out_ranks(self) -> None:
        clear(self._grid)
        self._ranks = []
        last: QWidget = self._remove
        for number in range(len(self._tables.ranks)):
            name = ParsedField(f"Rank {number}", "", partial(self._set_rank, number, "name"), str.strip, str)
            renown = NumberField("", 0, MAX_HEALTH, 0, partial(self._set_rank, number, "renown"))
            renown.editor.setAccessibleName(f"Renown for Rank {number}")
            self._ranks.append((name, renown))
            self._grid.addWidget(holder(column(name, renown, None, gap=4)), *divmod(number, _RANKS_ACROSS))
            for field in (name, renown):
                QWidget.setTabOrder(last, field.editor)
                last = field.editor

    def _scroll_into_view(self) -> None:
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if isinstance(area, QScrollArea):
            area.verticalScrollBar().setValue(self.y())

    def _add_rank(self) -> None:
        def add(name: str, renown: int) -> None:
            self._session.attempt(ranks.set_rank, len(self._tables.ranks), Rank(name, renown))

        needed = NumberField("Renown needed", 0, MAX_HEALTH, self._tables.ranks[-1].renown)
        Sheet(self, "A Rank above the highest", [TextField("Name"), needed], add, "Add")

    def _set_rank(self, number: int, part: str, value: Any) -> bool:
        return self._session.attempt(ranks.set_rank, number, evolve(self._tables.ranks[number], **{part: value}))

    def _set_cost(self, key: str, cost: int) -> bool:
        return self._store(costs=evolve(self._tables.costs, **{key: cost}))

    def _store(self, **changes: Any) -> bool:
        return self._session.attempt(game.edit_settings, advancement=evolve(self._tables, **changes))
