"""The sheet for one character's own forms."""

from collections.abc import Mapping

from PySide6.QtWidgets import QBoxLayout, QWidget

from garou_desk.campaign.commands import forms
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.forms import form_names, forms_of
from garou_desk.campaign.records import OwnForm
from garou_desk.rules.errors import Malformed
from garou_desk.rules.traits import Form
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, row, scrolling
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field, TextField
from garou_desk.ui.widgets.overlays import Sheet, side_by_side

_MOST_SHOWN = 8


class _FormsField(Field[tuple[OwnForm, ...]]):
    """A tick and a name for each of the campaign's forms."""

    def __init__(self, names: Mapping[str, str], hers: tuple[OwnForm, ...]) -> None:
        self._names = names
        self._rows = {
            form: (CheckField(name[:30]), TextField("", hint="Her own name for it")) for form, name in names.items()
        }
        for form, (_, own_name) in self._rows.items():
            own_name.editor.setAccessibleName(f"Her name for {names[form]}")
        self._rows[Form.HOMID][0].setEnabled(False)
        area = scrolling(column(*map(side_by_side, self._rows.values()), None, gap=4))
        area.setFixedHeight(px(35) * min(_MOST_SHOWN, len(names)))
        super().__init__("", area, hers, None)
        self.first = self._rows[Form.HOMID][1]

    def value(self) -> tuple[OwnForm, ...]:
        hers = tuple(OwnForm(form, name.value()) for form, (tick, name) in self._rows.items() if tick.value())
        if len({(own.name or self._names[own.id]).casefold() for own in hers}) < len(hers):
            raise Malformed("Two of her forms would have the same name.")
        return hers

    def _write(self, value: tuple[OwnForm, ...]) -> None:
        names = {own.id: own.name for own in value}
        for form, (tick, name) in self._rows.items():
            tick.reset(form in names)
            name.reset(names.get(form, ""))


def edit_forms(source: QWidget, session: Session, who: str) -> None:
    character, names = session.campaign.characters[who], form_names(session.campaign)
    own_names = {own.id: own.name for own in character.forms or ()}
    before = tuple(OwnForm(form, own_names.get(form, "")) for form in forms_of(session.campaign, character))

    def submit(hers: tuple[OwnForm, ...], new: str, after: str) -> None:
        def change(draft: Draft) -> None:
            # Left as it was, she goes on following the campaign's forms.
            if hers != before:
                forms.set_own_forms(draft, who, hers)
            if new:
                forms.add_form(draft, new, after, only_for=who)

        if session.attempt(change) and new:
            session.say(f"Added {new}. Its figures and its card are in Rules.")

    def reset() -> None:
        sheet.dismiss()
        session.do(forms.set_own_forms, who, None)

    table = _FormsField(names, before)
    new, after = TextField("A new form, for her alone"), ChoiceField("Comes after", names.items(), before[-1].id)
    note = "Tick the forms that she has."
    sheet = Sheet(source, f"{character.name}'s forms", [table, [new, after]], submit, note=note, width=500)
    table.first.setFocus()
    if character.forms is not None and isinstance(layout := sheet.card.layout(), QBoxLayout):
        layout.insertLayout(
            layout.indexOf(sheet.error), row(button("Back to the campaign's forms", reset, "link"), None)
        )
