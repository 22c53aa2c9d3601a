"""Making cards: blank, from the libraries or from a file. And keeping them for another campaign."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.campaign.commands import cards, cast, forms, studio
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.forms import form_names
from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.grid import AVERAGE_HUMAN
from garou_desk.rules.errors import Refusal
from garou_desk.rules.spelling import in_order
from garou_desk.rules.traits import Form, Lasts
from garou_desk.storage import card_files, library, places
from garou_desk.storage.loading import read_campaign
from garou_desk.ui.cards.place import CHARACTER, kinds, search_words
from garou_desk.ui.saving.removals import Removals
from garou_desk.ui.shared import large_changes
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.ui.widgets.fields import ChoiceField, Field, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet
from garou_desk.wording import counted, tell

_FILTER = "Cards and campaigns (*.json);;All files (*)"

# Room for a card's effects beside its name.
_WIDE = 700


def _blank(kind: CardKind) -> Card:
    lasts = Lasts.ALWAYS if kind in (CardKind.BACKGROUND, CardKind.TOTEM) else Lasts.ROUNDS
    grid = None if kind.holdable else AVERAGE_HUMAN
    return Card(id="new", name=f"New {kind.lower()}", kind=kind, lasts=lasts, grid=grid)


def _detail(source: Campaign, record: Card | Character) -> str:
    return ", ".join(search_words(source, record)) if isinstance(record, Card) else record.kind


def _add_form(draft: Draft, name: str, after: str) -> str:
    """Return the id of its card, which it gets even under rules that need none."""
    form = forms.add_form(draft, name, after)
    if card := draft.campaign.form_cards.get(form):
        return card.id
    return cards.add_card(draft, Card(id="new", name=name, kind=CardKind.FORM, form=form))


class Collection:
    def __init__(self, source: QWidget, session: Session, reveal: Callable[[str], None]) -> None:
        self.source, self.session, self._reveal = source, session, reveal

    def choose_new(self) -> None:
        campaign, built_in = self.session.campaign, library.library()
        blanks = [_blank(kind) for kind in kinds(campaign) if kind is not CardKind.FORM]
        choices = [Choice(card.kind.value, partial(self._add, card), "blank") for card in blanks]
        for form, name in form_names(campaign).items():
            if form != Form.HOMID and form not in campaign.form_cards:
                card = Card(id="new", name=name, kind=CardKind.FORM, form=form)
                choices.append(Choice(f"Form: {name}", partial(self._add, card), "a card for this form"))
        choices.append(Choice("New form…", self._ask_for_form, "with its card"))
        for model in (*built_in.cast(), *(each for each in campaign.cast() if each.template)):
            choices.append(Choice(f"Character: {model.name}", partial(self._add_character, model), "template"))
        for card in self._sorted_cards(built_in):
            if card.kind is not CardKind.FORM:
                detail = f"built-in {_detail(built_in, card)}"
                choices.append(Choice(f"Like {card.name}", partial(self._add, card), detail))
        Picker(self.source, "New card", choices, width=_WIDE)

    def choose_built_in(self) -> None:
        self._choose_from(library.library(), "the built-in library")

    def choose_from_library(self) -> None:
        self._attempt(lambda: self._choose_from(card_files.read_library(), "my library", card_files.library_path()))

    def choose_from_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self.source, "Add cards from a file", self._folder(), _FILTER)
        if name:
            self.session.preferences.remember("cards/folder", str(Path(name).parent))
            path = Path(name)
            self._attempt(lambda: self._choose_from(read_campaign(path).campaign, path.name, path))

    def keep_in_library(self, keys: Sequence[str]) -> None:
        self._attempt(partial(self._keep, card_files.library_path(), keys, "my library"))

    def keep_in_file(self, keys: Sequence[str]) -> None:
        campaign = self.session.campaign
        stem = places.file_stem(campaign.name(keys[0]) if len(keys) == 1 else campaign.settings.name)
        # A card file that exists is added to, so there is nothing to confirm.
        name, _ = QFileDialog.getSaveFileName(
            self.source,
            "Save to a card file, new or old",
            str(Path(self._folder()) / f"{stem}.cards.json"),
            _FILTER,
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        if name:
            path = Path(name if Path(name).suffix else f"{name}.cards.json")
            self.session.preferences.remember("cards/folder", str(path.parent))
            self._attempt(partial(self._keep, path, keys, path.name))

    def choose_to_discard(self) -> None:
        removals = self.session.findChild(Removals)
        assert removals

        def choose() -> None:
            kept = card_files.read_library()
            records: list[Card | Character] = [*kept.cards_by_name(), *kept.cast()]
            if not records:
                raise Refusal("My library is empty.")
            choices = [Choice(each.name, partial(removals.remove, each.id), each.kind) for each in records]
            Picker(self.source, "Remove from my library", choices)

        self._attempt(choose)

    def _folder(self) -> str:
        return self.session.preferences.recall("cards/folder", str(Path.home()))

    def _sorted_cards(self, source: Campaign) -> list[Card]:
        order = kinds(self.session.campaign)
        return sorted(source.cards.values(), key=lambda card: (order.index(card.kind), card.level, in_order(card.name)))

    def _choose_from(self, source: Campaign, where: str, path: Path | None = None) -> None:
        records: list[Card | Character] = [*self._sorted_cards(source), *source.cast()]
        if not records:
            raise Refusal(f"There is nothing in {where}. Library… keeps the open card.")

        def adopt(keys: Sequence[str]) -> None:
            self._attempt(partial(self._adopt, source, path, keys))

        choices = [Choice(each.name, partial(adopt, [each.id]), _detail(source, each)) for each in records]
        if len(records) > 1:
            choices.append(Choice(f"All {len(records)}", partial(adopt, [each.id for each in records])))
        Picker(self.source, f"Add from {where}", choices, width=_WIDE)

    def _adopt(self, source: Campaign, path: Path | None, keys: Sequence[str]) -> None:
        folder = self.session.store.pictures

        def adopt(draft: Draft) -> list[str]:
            if path:
                card_files.bring_pictures(path, source, keys, folder)
            return studio.adopt(draft, source, keys)

        large_changes.attempt(
            self.source, self.session, len(keys), adopt, partial(self._adopted, self.session.campaign)
        )

    def _adopted(self, before: Campaign, added: Sequence[str]) -> None:
        after = self.session.campaign
        new = len(after.cards) + len(after.characters) - len(before.cards) - len(before.characters)
        if new and len(added) == 1:
            self._reveal(added[0])
        else:
            # Not to be edited, where a stray key would rename it.
            self.session.show("cards", added[0])
        replaced = [card.name for key, card in before.cards.items() if after.cards[key] != card]
        what = after.name(added[0]) if new == len(added) == 1 else counted(new, "card")
        said = [f"Added {what}."] if new else []
        said += [f"Replaced the form card {name}." for name in replaced]
        self.session.say(" ".join(said) or "That is in this campaign already.")

    def _keep(self, path: Path, keys: Sequence[str], where: str) -> None:
        campaign = self.session.campaign
        if any(key not in campaign.cards and key not in campaign.characters for key in keys):
            raise Refusal("A card has left the campaign since it was chosen. Nothing was written.")

        def tell_of(names: list[str]) -> None:
            self.session.say(f"Kept {names[0] if len(names) == 1 else counted(len(names), 'card')} in {where}.")

        keep = partial(card_files.keep, path, campaign, keys, self.session.store.pictures)
        Waiting(self.source, f"Keeping cards in {where}", keep, tell_of, self.session.refuse)

    def _add(self, card: Card) -> None:
        self._reveal(self.session.desk.do(cards.add_card, card))

    def _ask_for_form(self) -> None:
        def add(name: str, after: str) -> None:
            self._reveal(self.session.desk.do(_add_form, name, after))

        names = form_names(self.session.campaign)
        fields: list[Field[Any]] = [TextField("Name"), ChoiceField("Comes after", names.items(), list(names)[-1])]
        note = "Every Garou can take it. It starts with the figures of the form before it, which Rules can change."
        Sheet(self.source, "New form", fields, add, "Add", note)

    def _add_character(self, model: Character) -> None:
        self._reveal(f"{self.session.desk.do(cast.add_character, model, model.name)}/{CHARACTER}")

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            self.session.refuse(tell(refusal.fact))
