"""Sheets and pick lists for what someone holds: how many, her own note, and items that change hands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import cards
from garou_desk.campaign.records import Card
from garou_desk.rules.limits import MAX_HELD
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.fields import NumberField, ProseField
from garou_desk.ui.widgets.overlays import Sheet


def edit_copy(source: QWidget, session: Session, who: str, card: Card) -> None:
    character = session.campaign.characters[who]
    count, title = character.count_of(card.id), f"{character.name}'s {card.name}"
    note = ProseField("Note on this copy", character.card_notes.get(card.id, ""), hint="Taught by her grandmother")
    said = "The note prints on this holder's card alone. Text between [ST] and [/ST] moves to the Storyteller notes."

    def submit(count: int, text: str) -> bool:
        return session.attempt(cards.set_copy, who, card.id, count, text)

    if card.kind.countable or count > 1:
        Sheet(source, title, [NumberField("How many", 1, MAX_HELD, count), note], submit, "Save", said)
    else:
        Sheet(source, title, [note], partial(submit, 1), "Save", said)


def with_how_many(source: QWidget, title: str, held: int, then: Callable[[int], object]) -> None:
    """It asks only of someone who holds several."""
    if held > 1:
        Sheet(source, title, [NumberField(f"How many, of {held}", 1, held, 1)], then)
    else:
        then(1)
