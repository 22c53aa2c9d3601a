"""The part of a sheet that holds her values in the designer's own fields."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout, QWidget

from garou_desk.campaign.commands import own_fields
from garou_desk.campaign.records import FieldKind, OwnField
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, clear, column, holder, label, row
from garou_desk.ui.widgets.fields import ParsedField, TextField
from garou_desk.ui.widgets.unsaved import Origin

_ACROSS = 2
# Of a secret field's name, so that the mark after it always shows.
_LONGEST = 28


def add_field(source: QWidget, session: Session) -> None:
    from garou_desk.ui.cast import field_sheets

    field_sheets.add_field(source, session)


def change_fields(source: QWidget, session: Session) -> None:
    from garou_desk.ui.cast import field_sheets

    field_sheets.choose_field(source, session)


class _Counter(ParsedField[str]):
    def __init__(self, caption: str, field: OwnField, commit: Callable[[str], object]) -> None:
        super().__init__(caption, "", commit, partial(own_fields.checked, field), str, "0")
        steps = []
        for sign, words, by in (("−", "less", -1), ("+", "more", 1)):
            step = button(sign, partial(self._step, by))
            step.setAccessibleName(f"{field.name}: 1 {words}")
            step.setFixedWidth(px(38))
            steps.append(step)
        self.steps = steps
        stack = self.layout()
        assert isinstance(stack, QVBoxLayout)
        stack.insertLayout(stack.indexOf(self.line), row((self.line, 1), *steps, gap=4))

    def _step(self, by: int) -> None:
        self.line.setText(str(int(self._kept or 0) + by))
        self.commit_pending()


class OwnValues(QWidget):
    """With no fields, it is one quiet link."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.who = session, ""
        self._editors: dict[OwnField, ParsedField[str]] = {}
        self._first = button("Add a field of your own…", partial(add_field, self, session), "quiet")
        add = button("Add a field…", partial(add_field, self, session), "link")
        self._change = button("Change one…", partial(change_fields, self, session), "link", "Rename, move or delete")
        self._grid = QGridLayout()
        self._grid.setSpacing(px(8))
        for across in range(_ACROSS):
            self._grid.setColumnStretch(across, 1)
        note = label("All but the secret ones go on the page for her player.", "caption", wrap=True)
        heading = row(label("Your own fields", "heading"), None, add, self._change)
        self._body = holder(column(heading, self._grid, note, gap=6))
        self.setLayout(column(row(self._first, None), self._body, gap=0))

    def show_for(self, who: str) -> None:
        campaign, self.who = self.session.campaign, who
        fields = campaign.settings.own_fields
        if fields != tuple(self._editors):
            self._lay_out(fields)
        self._body.setVisible(bool(fields))
        self._first.setVisible(not fields)
        for field, editor in self._editors.items():
            editor.show_part(Origin(who, field.id), own_fields.value_of(campaign, who, field))

    def _lay_out(self, fields: tuple[OwnField, ...]) -> None:
        self._editors = {field: self._editor(field) for field in fields}
        clear(self._grid)
        last: QWidget = self._change
        for place, editor in enumerate(self._editors.values()):
            self._grid.addWidget(editor, *divmod(place, _ACROSS), Qt.AlignmentFlag.AlignTop)
            # Qt would put a new widget last of all.
            for stop in (editor.line, *(editor.steps if isinstance(editor, _Counter) else ())):
                QWidget.setTabOrder(last, stop)
                last = stop

    def _editor(self, field: OwnField) -> ParsedField[str]:
        caption, commit = field.name, partial(self._commit, field)
        if field.secret:
            caption = f"{caption[:_LONGEST]}… (secret)" if len(caption) > _LONGEST else f"{caption} (secret)"
        if field.kind is FieldKind.TEXT:
            return TextField(caption, "", commit)
        if field.kind is FieldKind.COUNTER:
            return _Counter(caption, field, commit)
        return ParsedField(caption, "", commit, partial(own_fields.checked, field), str, "A number")

    def _commit(self, field: OwnField, written: str) -> bool:
        campaign = self.session.campaign
        if self.who not in campaign.characters or field not in campaign.settings.own_fields:
            return False
        return self.session.attempt(own_fields.set_value, self.who, field, written)
