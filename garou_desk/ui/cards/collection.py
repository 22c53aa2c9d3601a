"""Making cards: blank, from the libraries or from a file. And keeping them for another campaign."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from garou_desk.campaign.commands import cards, cast, studio
from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.grid import AVERAGE_HUMAN
from garou_desk.rules.errors import Refusal
from garou_desk.rules.traits import Form
from garou_desk.storage import card_files, library, places
from garou_desk.storage.loading import read_campaign
from garou_desk.ui.cards.place import CHARACTER, kinds
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.wording import counted, tell

_FILTER = "Cards and campaigns (*.json);;All files (*)"


class Collection:
    def __init__(self, source: QWidget, session: Session, reveal: Callable[[str], None]) -> None:
        self.source, self.session, self._reveal = source, session, reveal

    def choose_new(self) -> None:
        campaign = self.session.campaign
        blanks = [
            Card(id="new", name=f"New {kind.lower()}", kind=kind, grid=None if kind.holdable else AVERAGE_HUMAN)
            for kind in kinds(campaign)
            if kind is not CardKind.FORM
        ]
        choices = [Choice(card.kind.value, partial(self._add, card), "blank") for card in blanks]
        for form in list(Form)[1:] if CardKind.FORM in kinds(campaign) else ():
            if not campaign.form_cards.get(form):
                card = Card(id="new", name=form.value, kind=CardKind.FORM, form=form)
                choices.append(Choice(f"Form: {form}", partial(self._add, card), "blank"))
        for model in (*library.library().cast(), *(each for each in campaign.cast() if each.template)):
            choices.append(Choice(f"Character: {model.name}", partial(self._add_character, model), "template"))
        for card in self._usable_cards(library.library()):
            if card.kind is not CardKind.FORM:
                choices.append(Choice(f"Like {card.name}", partial(self._add, card), f"built-in {card.kind.lower()}"))
        Picker(self.source, "New card", choices)

    def choose_built_in(self) -> None:
        self._choose_from(library.library(), "the built-in library")

    def choose_from_library(self) -> None:
        self._attempt(lambda: self._choose_from(card_files.read_library(), "my library"))

    def choose_from_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self.source, "Add cards from a file", self._folder(), _FILTER)
        if name:
            self.session.preferences.remember("cards/folder", str(Path(name).parent))
            self._attempt(lambda: self._choose_from(read_campaign(Path(name)).campaign, Path(name).name))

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
        def discard(record: Card | Character) -> None:
            copy = card_files.discard(card_files.library_path(), record.id)
            self.session.say(f"Removed {record.name} from my library. {copy.name} still has it.")

        def choose() -> None:
            kept = card_files.read_library()
            records: list[Card | Character] = [*sorted(kept.cards.values(), key=lambda card: card.name), *kept.cast()]
            if not records:
                raise Refusal("My library is empty.")
            choices = [Choice(each.name, partial(self._attempt, partial(discard, each)), each.kind) for each in records]
            Picker(self.source, "Remove from my library", choices)

        self._attempt(choose)

    def _folder(self) -> str:
        return self.session.preferences.recall("cards/folder", str(Path.home()))

    def _usable_cards(self, source: Campaign) -> list[Card]:
        order = kinds(self.session.campaign)
        usable = (card for card in source.cards.values() if card.kind in order)
        return sorted(usable, key=lambda card: (order.index(card.kind), card.name.casefold()))

    def _choose_from(self, source: Campaign, where: str) -> None:
        records: list[Card | Character] = [*self._usable_cards(source), *source.cast()]
        if not records:
            raise Refusal(f"There is nothing for this campaign's rules in {where}. Library… keeps the open card.")
        choices = [Choice(each.name, partial(self._adopt, source, [each.id]), each.kind) for each in records]
        if len(records) > 1:
            choices.append(Choice(f"All {len(records)}", partial(self._adopt, source, [each.id for each in records])))
        Picker(self.source, f"Add from {where}", choices)

    def _adopt(self, source: Campaign, keys: Sequence[str]) -> None:
        before = self.session.campaign
        added = self.session.desk.do(studio.adopt, source, keys)
        self._reveal(added[0])
        after = self.session.campaign
        new = len(after.cards) + len(after.characters) - len(before.cards) - len(before.characters)
        replaced = [card.name for key, card in before.cards.items() if after.cards[key] != card]
        what = after.name(added[0]) if new == len(keys) == 1 else counted(new, "card")
        said = [f"Added {what}."] if new else []
        said += [f"Replaced the form card {name}." for name in replaced]
        self.session.say(" ".join(said) or "That is in this campaign already.")

    def _keep(self, path: Path, keys: Sequence[str], where: str) -> None:
        campaign = self.session.campaign
        if any(key not in campaign.cards and key not in campaign.characters for key in keys):
            raise Refusal("A card has left the campaign since it was chosen. Nothing was written.")
        names = card_files.keep(path, campaign, keys)
        self.session.say(f"Kept {names[0] if len(names) == 1 else counted(len(names), 'card')} in {where}.")

    def _add(self, card: Card) -> None:
        self._reveal(self.session.desk.do(cards.add_card, card))

    def _add_character(self, model: Character) -> None:
        self._reveal(f"{self.session.desk.do(cast.add_character, model, model.name)}/{CHARACTER}")

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refusal as refusal:
            self.session.refuse(tell(refusal.fact))
