"""The editor for the campaign's forms (C6, F1)."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from garou_desk.campaign.commands import cards, forms
from garou_desk.campaign.forms import form_name, form_names, names_form
from garou_desk.campaign.records import Card, CardKind
from garou_desk.rules.beads.tables import is_starter
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_RATING
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Form
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, clear, column, label, row
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field, NumberField, ParsedField, TextField
from garou_desk.ui.widgets.overlays import Sheet
from garou_desk.wording import counted

_FIGURES = {
    "full_move": "Full move",
    "short_move": "Short move",
    "rage": "Rage bonus",
    "toughness": "Toughness",
    "fire": "Fire beads",
}
_TICKS = {"hands": "Has hands", "everyone": "Every Garou"}


def _steps(text: str) -> float:
    try:
        return float(text.replace(",", ".").replace("½", ".5"))
    except ValueError:
        raise Malformed(f"“{text[:20]}” is not a number of steps.") from None


class FormsPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._layout_for: object = None
        # By form and column.
        self._cells: dict[tuple[str, str], Field[Any]] = {}
        self._links: list[tuple[QWidget, str, str]] = []
        self._table = column()
        self._note = label(role="caption", wrap=True)
        self._add = button("Add a form…", self.add_form, "link")
        self.setProperty("role", "panel")
        self.setLayout(column(row(label("Forms", "title"), None, self._add), self._table, self._note, margin=14, gap=6))

    def refresh(self) -> None:
        campaign = self._session.campaign
        table, names, figures = campaign.settings.tables.forms, form_names(campaign), campaign.has(Feature.FORM_TABLE)
        if (wanted := (list(table), set(campaign.form_cards), figures)) != self._layout_for:
            self._layout_for = wanted
            self._rebuild({"name": "Name", **(_FIGURES if figures else {}), **_TICKS})
        for (form, name), field in self._cells.items():
            field.show_value(names[form] if name == "name" else getattr(table[form], name))
        for widget, form, words in self._links:
            widget.setAccessibleName(f"{names[form]}: {words}")
        if figures:
            self._note.setText("A shift passes through them in this order. * A starter value (F1).")
        else:
            self._note.setText("A form's bonuses are on its card. One with no card is not offered in a fight.")

    def add_form(self) -> None:
        names = form_names(self._session.campaign)
        fields: list[Field[Any]] = [TextField("Name"), ChoiceField("Comes after", names.items(), list(names)[-1])]
        note = "Every Garou gets it. It starts with the figures of the form before it."
        Sheet(
            self,
            "Add a form",
            [fields],
            lambda name, after: self._session.attempt(forms.add_form, name, after),
            "Add",
            note,
        )

    def _rebuild(self, columns: dict[str, str]) -> None:
        clear(self._table)
        self._cells, self._links = {}, []
        grid = QGridLayout()
        grid.setHorizontalSpacing(px(2))
        grid.setVerticalSpacing(px(4))
        self._table.addLayout(grid)
        # Each column is followed by one for its star.
        for place, (name, words) in enumerate(columns.items()):
            heading = label(words.replace(" ", "\n").replace("Toughness", "Tough-\nness"), "caption")
            grid.addWidget(heading, 0, 2 * place, 1, 2, Qt.AlignmentFlag.AlignBottom)
            grid.setColumnMinimumWidth(2 * place + 1, px(22 if name in _TICKS else 7))
        grid.setColumnStretch(0, 1)
        tabbed: list[QWidget] = [self._add]
        for line, form in enumerate(self._session.campaign.settings.tables.forms, 1):
            for place, (name, words) in enumerate(columns.items()):
                field = self._cells[form, name] = self._cell(form, name)
                grid.addWidget(field, line, 2 * place)
                self._links.append((field.editor, form, words))
                tabbed.append(field.editor)
                if name in _FIGURES and name != "fire" and is_starter(form, name):
                    grid.addWidget(label("*", "warning"), line, 2 * place + 1)
            for place, (words, action) in enumerate(self._actions(form), 2 * len(columns)):
                link = button("✕" if words == "Remove" else words, action, "link", words)
                grid.addWidget(link, line, place)
                self._links.append((link, form, words))
                tabbed.append(link)
        for first, second in pairwise(tabbed):
            QWidget.setTabOrder(first, second)

    def _cell(self, form: str, name: str) -> Field[Any]:
        def commit(value: Any) -> bool:
            return self._session.attempt(forms.edit_form, form, **{name: value})

        field: Field[Any]
        if name == "name":
            field = TextField("", "", lambda typed: self._session.attempt(forms.rename_form, form, typed))
            field.setMinimumWidth(px(80))
        elif name in _TICKS:
            field = CheckField("", False, commit)
            field.setEnabled(name != "everyone" or form != Form.HOMID)
        else:
            steps = name.endswith("move")
            field = (
                ParsedField[float]("", 0, commit, _steps, "{:g}".format)
                if steps
                else NumberField("", -MAX_RATING, MAX_RATING, 0, commit)
            )
            field.editor.setFixedWidth(px(44))
        return field

    def _actions(self, form: str) -> list[tuple[str, Callable[[], object]]]:
        """Homid has no card, and stays."""
        if form == Form.HOMID:
            return []
        words = "Card" if form in self._session.campaign.form_cards else "+ Card"
        return [(words, partial(self._open_card, form)), ("Remove", partial(self._remove, form))]

    def _open_card(self, form: str) -> None:
        session = self._session
        if form not in session.campaign.form_cards:
            session.do(
                cards.add_card, Card(id="new", name=form_name(session.campaign, form), kind=CardKind.FORM, form=form)
            )
        if card := session.campaign.form_cards.get(form):
            session.show("cards", card.id)

    def _remove(self, form: str) -> None:
        name = form_name(self._session.campaign, form)
        self._add.setFocus()
        if self._session.do(forms.remove_form, form):
            naming = [card.name for card in self._session.campaign.cards_by_name() if names_form(card, form)]
            left = f" Effects on {counted(len(naming), 'card')} need it, such as {naming[0]}." if naming else ""
            self._session.say(f"Removed {name}.{left} Ctrl+Z undoes it.")
