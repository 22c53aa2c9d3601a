"""Lets the user say what the unknown columns hold."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from garou_desk.campaign.records import OwnField
from garou_desk.exchange.columns import ALL_SCORE_KEYS, BONUS_KEYS, CARDS, CHARACTERS, PICTURE, RATINGS, STYLE
from garou_desk.exchange.own_fields import NEW_FIELDS, key_of, terms
from garou_desk.exchange.reading import Place, UnknownColumn, column_letters
from garou_desk.exchange.tables import NEW_SECTION
from garou_desk.ui.settings.theme import px
from garou_desk.ui.widgets.basics import clear, column, label, scrolling, tip
from garou_desk.ui.widgets.fields import ChoiceField

_ACROSS = 4
_MOST = 120


class ColumnMapper(QWidget):
    """``choices`` is the column key chosen for each heading's place."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self.choices: dict[Place, str] = {}
        self.fields: list[ChoiceField[str]] = []
        self._changed = changed
        self._shown: dict[Place, tuple[str, bool]] = {}
        self._own: Sequence[OwnField] = ()
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, px(4), 0)
        self._grid.setSpacing(px(8))
        for index in range(_ACROSS):
            self._grid.setColumnStretch(index, 1)
        self._area = scrolling(self._grid)
        self.setLayout(column(label("Unknown columns: say what each holds, or leave it out", "heading"), self._area))
        self.hide()

    def offer(self, unknown: Sequence[UnknownColumn], own: Sequence[OwnField]) -> bool:
        """Say whether the fields are new. A choice is dropped when its column is no longer the same."""
        unknown = unknown[:_MOST]
        shown = {each.place: (each.heading, each.of_cards) for each in unknown}
        if shown == self._shown and own == self._own:
            return False
        self.choices = {
            at: key for at, key in self.choices.items() if at in shown and shown[at][0] == self._shown[at][0]
        }
        self._shown, self._own = shown, own
        clear(self._grid)
        self.fields = [self._field(each) for each in unknown]
        for index, field in enumerate(self.fields):
            self._grid.addWidget(field, *divmod(index, _ACROSS))
        self._area.setFixedHeight(px(56 if len(unknown) <= _ACROSS else 118))
        self.setVisible(bool(unknown))
        return True

    def _field(self, unknown: UnknownColumn) -> ChoiceField[str]:
        layout = CARDS if unknown.of_cards else CHARACTERS
        # The many scores go last, where they hide nothing else.
        columns = sorted(
            (*layout.columns, PICTURE), key=lambda each: each.key in ALL_SCORE_KEYS or each.key in BONUS_KEYS.values()
        )
        options = [("", "Leave out")]
        if not unknown.of_cards:
            options += [(key_of(each), f"Field: {each.name}") for each in self._own]
            # The heading is the new field's name.
            options += [(key, f"New field: {terms(*each)}") for key, each in NEW_FIELDS.items() if unknown.heading]
            options += [(NEW_SECTION, "A section of her sheet")] if unknown.heading else []
        options += [(each.key, each.title) for each in columns]
        options += [] if unknown.of_cards else [(each.key, each.title) for each in (STYLE, *RATINGS.values())]
        caption = f"{column_letters(unknown.place.column or 0)}: {unknown.heading[:80] or 'no heading'}"
        field = ChoiceField(caption, options, self.choices.get(unknown.place, ""), partial(self._choose, unknown.place))
        field.box.setToolTip(tip(f"{unknown.place}\nIt holds {unknown.example}"))
        return field

    def _choose(self, place: Place, key: str) -> None:
        self.choices[place] = key
        self._changed()
