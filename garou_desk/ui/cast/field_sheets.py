"""Adding, renaming, moving and deleting the designer's own fields."""

from functools import partial

from PySide6.QtWidgets import QBoxLayout, QWidget

from garou_desk.campaign.commands import own_fields
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import FieldKind, OwnField
from garou_desk.campaign.state import Campaign
from garou_desk.exchange import cells, columns
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.facts import Fact
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, row
from garou_desk.ui.widgets.fields import ChoiceField, ParsedField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet

_KINDS = {
    FieldKind.TEXT: "Text",
    FieldKind.NUMBER: "A number",
    FieldKind.COUNTER: "A counter, with − and +, kept in her ledger",
}
_SECRECY = {False: "Public: on the page for her player", True: "Secret: for the Storyteller alone"}


def add_field(source: QWidget, session: Session) -> None:
    def submit(name: str, kind: FieldKind, secret: bool) -> None:
        session.attempt(own_fields.add_field, name, kind, secret)
        session.say(f"Every sheet now has {name}, under “Your own fields”.")

    name, kind = _name_field(session.campaign, None), ChoiceField("Holds", _KINDS.items(), FieldKind.TEXT)
    note = "Every character gets it. It can be searched, and is a column in a spreadsheet."
    Sheet(source, "A field of your own", [name, kind, _secrecy_field(False)], submit, "Add", note)


def choose_field(source: QWidget, session: Session) -> None:
    choices = [
        Choice(each.name, partial(_edit_field, source, session, each), f"{each.kind}, {_secrecy(each)}")
        for each in session.campaign.settings.own_fields
    ]
    choices.append(Choice("Add a field…", partial(add_field, source, session)))
    Picker(source, "Rename, move or delete a field", choices)


def _edit_field(source: QWidget, session: Session, field: OwnField) -> None:
    def submit(name: str, secret: bool, place: int) -> None:
        def change(draft: Draft) -> None:
            own_fields.edit_field(draft, field.id, name, secret)
            own_fields.move_field(draft, field.id, place)

        session.attempt(change)

    def delete() -> None:
        sheet.dismiss()
        if session.do(own_fields.delete_field, field.id):
            session.say(f"Deleted {field.name}, and everyone's value in it. Ctrl+Z undoes it.")

    fields = session.campaign.settings.own_fields
    places = ["First", *(f"After {each.name}" for each in fields if each != field)]
    place = ChoiceField("Place on the sheet", enumerate(places), fields.index(field))
    name = _name_field(session.campaign, field)
    sheet = Sheet(source, f"A {field.kind} field", [name, _secrecy_field(field.secret), place], submit)
    if isinstance(layout := sheet.card.layout(), QBoxLayout):
        remove = button("Delete it, with everyone's values", delete, "link")
        layout.insertLayout(layout.indexOf(sheet.error), row(remove, None))


def _secrecy(field: OwnField) -> str:
    return "secret" if field.secret else "public"


def _secrecy_field(secret: bool) -> ChoiceField[bool]:
    return ChoiceField("Who may see it", _SECRECY.items(), secret)


def _name_field(campaign: Campaign, field: OwnField | None) -> ParsedField[str]:
    others = [each for each in campaign.settings.own_fields if each != field]
    parse = partial(_usable_name, others)
    return ParsedField("Name of the field", field.name if field else "", None, parse, str, "Patron, Boons owed")


def _usable_name(others: list[OwnField], typed: str) -> str:
    """A field is exported under its name, so an import must be able to tell that from every other heading."""
    name = " ".join(typed.split())
    if not (heading := cells.keyword(name)):
        raise Malformed("A field needs a short name, with a letter or a digit in it.")
    if column := columns.CHARACTERS.find(name) or columns.CARDS.find(name):
        raise Malformed(
            f"In a spreadsheet, “{name}” heads the built-in column {column.title}, "
            "and a field is exported under its name. Choose another."
        )
    if twin := next((each for each in others if cells.keyword(each.name) == heading), None):
        raise Refusal(Fact("field_name_taken", name=twin.name))
    return name
