"""The editor of a campaign's styles, with a card in each."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import styles
from garou_desk.campaign.styles import (
    LEAST_RETREAT,
    LEAST_WEIGHT,
    MIXED_MOVES,
    MOST_RETREAT,
    MOST_WEIGHT,
    Style,
    all_styles,
    starter_styles,
)
from garou_desk.campaign.wishes import Wish
from garou_desk.lab.duel import HUMAN
from garou_desk.lab.make import make_card
from garou_desk.lab.strength import HUMAN_MOB_SCORE
from garou_desk.lab.words import percent
from garou_desk.ui.cards.make.preview import MadePreview
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import undo_keys
from garou_desk.ui.widgets.basics import button, column, finish_typing, label, row
from garou_desk.ui.widgets.fields import NumberField, ParsedField
from garou_desk.ui.widgets.overlays import Overlay, side_by_side
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row

_HOW = "Each change is saved at once, and Ctrl+Z undoes it. Cards that are already made stay as they are."


class StyleEditor(Overlay):
    """``then`` is called when the designer has finished here."""

    def __init__(
        self, source: QWidget, session: Session, key: str = "", then: Callable[[], object] | None = None
    ) -> None:
        self._session, self._key, self._then = session, key, then
        self.list = RowList("Styles", Density.LINE)
        self.list.setFixedWidth(px(210))
        self._name = ParsedField("Name", "", lambda name: self._edit(name=name), str.strip, str)
        self._weights = [
            NumberField(move, LEAST_WEIGHT, MOST_WEIGHT, LEAST_WEIGHT, partial(self._set_weight, index))
            for index, move in enumerate(MIXED_MOVES)
        ]
        self._retreat = NumberField(
            "RT column, in % of the usual", LEAST_RETREAT, MOST_RETREAT, 100, lambda share: self._edit(retreat=share)
        )
        self._shares, self._preview = label(role="muted", wrap=True), MadePreview("A card in this style")
        self._preview.setFixedSize(px(290), px(420))
        self._remove = button("", self._remove_style)
        fields = column(
            self._name,
            label("The weight of each move in her best mix", "heading", wrap=True),
            side_by_side(self._weights),
            *(each.error for each in self._weights),
            self._shares,
            self._retreat,
            None,
        )
        footer = row(button("New style", self._add), self._remove, None, button("Done", self._finish, "primary"))
        body = row(self.list, (fields, 1), self._preview, gap=16)
        super().__init__(source, "Styles", label(_HOW, "muted", wrap=True), body, footer, width=900)
        self._runner = Runner(self)
        self.claim_keys()
        self.list.moved.connect(self._choose)
        session.changed.connect(self._refresh)
        self._refresh()
        self.list.setFocus()

    def own_keys(self) -> dict[Key, Callable[[], object]]:
        return undo_keys(self._session, styles.is_of_styles)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)

    def _style(self) -> Style:
        every = all_styles(self._session.campaign.styles)
        return every.get(self._key) or next(iter(every.values()))

    def _refresh(self) -> None:
        if self.isHidden():
            return
        edited, style = self._session.campaign.styles, self._style()
        self.list.show_rows(
            [
                Row(key=key, title=each.name, caption="" if key in edited else "starter")
                for key, each in all_styles(edited).items()
            ]
        )
        self.list.select(style.id)
        self._name.show_value(style.name)
        for field, weight in zip(self._weights, style.mix, strict=True):
            field.show_value(weight)
        self._retreat.show_value(style.retreat)
        self._shares.setText(
            f"That is {', '.join(f'{move} {percent(share)}' for move, share in style.shares.items())}."
        )
        self._remove.setText("Back to the starter values" if style.id in starter_styles() else "Delete this style")
        self._remove.setEnabled(style.id in edited)
        self._preview.show_instead(self._preview.card, "Making a card…")
        self._runner.run(partial(make_card, Wish(style, HUMAN_MOB_SCORE), HUMAN.health, ""), self._preview.show_made)

    def _choose(self, key: str) -> None:
        finish_typing(self)
        self._key = key
        for field in (self._name, *self._weights, self._retreat):
            field.complain("")
        self._refresh()

    def _edit(self, **changes: object) -> bool:
        return self._session.attempt(styles.edit_style, self._style().id, **changes)

    def _set_weight(self, index: int, weight: int) -> bool:
        return self._edit(mix=tuple(weight if n == index else each for n, each in enumerate(self._style().mix)))

    def _add(self) -> None:
        self._choose(self._session.desk.do(styles.add_style, self._style()))
        self._name.setFocus()
        self._name.line.selectAll()

    def _remove_style(self) -> None:
        self._session.do(styles.remove_style, self._style().id)
        self.list.setFocus()

    def _finish(self) -> None:
        finish_typing(self)
        self.dismiss()
        if self._then:
            self._then()
