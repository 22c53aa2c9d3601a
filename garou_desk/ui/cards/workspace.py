"""The Cards workspace: every card, its editor, and the card as it will print."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from garou_desk.campaign.commands import cards, cast, studio
from garou_desk.campaign.records import CardKind
from garou_desk.rules.cards.grid import Grid
from garou_desk.rules.systems import Feature
from garou_desk.ui.cards import compare
from garou_desk.ui.cards.attribute_page import AttributePage
from garou_desk.ui.cards.bulk import BulkSheet
from garou_desk.ui.cards.card_page import CardPage
from garou_desk.ui.cards.collection import Collection
from garou_desk.ui.cards.grid import GridEditor
from garou_desk.ui.cards.make import entry as making
from garou_desk.ui.cards.place import BEADS, CHARACTER, Place
from garou_desk.ui.cards.proof import Proof
from garou_desk.ui.cards.tree import CardTree
from garou_desk.ui.cast.sheet import CharacterSheet
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import large_changes, wanted_cards
from garou_desk.ui.shared.opening import pick_from_many
from garou_desk.ui.shared.runner import Steps, work_ahead
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace, bind_keys
from garou_desk.ui.widgets.basics import (
    ENTER_KEYS,
    Elided,
    button,
    column,
    finish_typing,
    holder,
    join_tab_order,
    label,
    panel,
    row,
)
from garou_desk.ui.widgets.keyboard import deletes
from garou_desk.ui.widgets.links import Links
from garou_desk.ui.widgets.overlays import Choice, Picker

W = TypeVar("W", bound=QWidget)
# Rage, Will and Gnosis are among the fields of identity, so a bead card needs those too.
_SECTIONS = {CHARACTER: ("identity", "cards", "holds"), BEADS: ("identity", "beads", "holds")}


class CardsWorkspace(Workspace):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.place = Place()
        # What the user last chose. It opens again if an undo brings it back.
        self._wanted = session.preferences.recall("cards/open")
        self.collection = Collection(self, session, self._begin_editing)
        self.search = QLineEdit(placeholderText="Search cards", clearButtonEnabled=True)
        self.search.setAccessibleName("Search cards")
        self.search.textChanged.connect(self._search)
        self.tree = CardTree()
        self.tree.moved.connect(self.open)
        new = button("New…", self.collection.choose_new, hint="A new card (Ctrl+Shift+N)")
        keep = button("Library…", self._offer_library, hint="Keep cards for another campaign, or add some")
        left = panel(self.search, (self.tree, 1), row(new, keep, gap=6), margin=8)
        left.setMinimumWidth(px(180))
        self._name, self._part = Elided(role="title"), label(role="title")
        self._links = Links(
            [
                Choice("Make…", self._make),
                Choice("Start from…", self._start_from),
                Choice("Compare…", self._compare),
                Choice("Change many…", self._change_many),
                Choice("Duplicate", self._duplicate),
                Choice("Delete", self._delete),
            ]
        )
        self._sheets: dict[str, CharacterSheet] = {}
        advice = label("There are no cards yet. Choose New…, under the list.", "muted", wrap=True)
        self._empty = holder(column(advice, None))
        self._page: QWidget = self._empty
        head = (row(self._name, self._part, None, gap=0), self._links)
        self._middle = column(*head, (self._empty, 1), gap=4)
        self.proof = Proof(session)
        self.setLayout(row((left, 20), (holder(self._middle), 44), (self.proof, 34), gap=10))
        self.setFocusProxy(self.tree)
        bind_keys(self, self._navigation() + self._card_shortcuts())
        work_ahead(self, lambda: self._loose_card_page, lambda: self.card_page)

    @cached_property
    def attribute_page(self) -> AttributePage:
        return self._add_page(AttributePage(self.session))

    @cached_property
    def card_page(self) -> CardPage:
        return self._add_page(self._loose_card_page)

    @cached_property
    def _loose_card_page(self) -> CardPage:
        """To add it takes as long as to build it."""
        return CardPage(self.session)

    def preparing(self) -> Steps:
        self.attribute_page.ensurePolished()
        yield 0.8
        self.tree.show_cards(self.session.campaign, "")
        yield 0.85

    def commands(self) -> list[Command]:
        on_card = [
            Command("Start this card from another…", self._start_from),
            Command("Delete this card", self._delete),
            *self._card_shortcuts(),
        ]
        found = [command for command in on_card if self._applies(command.run)]
        if self.place:
            found.append(Command("Print this packet…" if self.place.who else "Print this card…", self.proof.open_print))
        if self.place.card:
            found.append(Command("This card's picture, colour and emblem", self.card_page.look.reveal))
        if self.place.card and not self.card_page.public.isHidden():
            found.append(Command("This card's public face", self.card_page.public.reveal))
        found.append(Command("Theme: colours, emblems, typefaces and the back…", self.proof.open_theme))
        if self.session.campaign.has(Feature.ATTRIBUTE_CARDS):
            found += making.commands(self, self.session, [node.key for node in self.tree.nodes])
        return self._navigation() + found + self._library_commands()

    def reveal(self, key: str) -> None:
        """Where the editor starts with a name, the keyboard stays in the list, so that a stray key renames nothing."""
        if other := {"theme": self.proof.open_theme, "writings": self.proof.open_writings}.get(key):
            other()
            return
        if people := wanted_cards.people_in(key):
            self._bring_up(people[0])
            making.open_maker(self, self.session, people)
            return
        if not self._bring_up(key):
            return
        if self.place.attribute:
            self._edit()
        else:
            self.tree.setFocus()

    def open(self, key: str) -> None:
        finish_typing(self)
        self._wanted = key
        self.refresh()

    def refresh(self) -> None:
        campaign = self.session.campaign
        self.tree.empty = "Nothing matches. Clear the search." if self.search.text() else "No cards yet."
        # A card that has gone gives way to its neighbour.
        beside = self.tree.neighbour(1) if self.place.card and self.place.card not in campaign.cards else ""
        self.tree.show_cards(campaign, self.search.text())
        found = (Place.find(campaign, key) for key in (self._wanted, self.place.key, beside, self.tree.first()))
        place = self.place = next(filter(None, found), Place())
        self.tree.select(place)
        self.session.preferences.remember("cards/open", place.key)
        self._name.setText(campaign.name(place.record) if place else "Cards")
        self._part.setText(place.suffix)
        self._links.offer(self._applies)
        self._show_page()
        self.proof.show_place(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus, key = self.focusWidget(), event.key()
        if key == Qt.Key.Key_Escape and focus in (self.search, self.tree):
            self.search.clear()
            self.tree.setFocus()
        elif key == Qt.Key.Key_Escape or (focus is self.search and key == Qt.Key.Key_Down):
            self.tree.setFocus()
        elif focus in (self.search, self.tree) and key in ENTER_KEYS:
            self._edit()
        elif focus is self.tree and deletes(event, Key.DELETE_CARD):
            self._delete()
        elif focus is self.tree and event.text().isalnum():
            self.search.setFocus()
            self.search.setText(event.text())
        else:
            event.ignore()

    def _navigation(self) -> list[Command]:
        return [
            Command.of(Key.NEW_CARD, self.collection.choose_new),
            Command.of(Key.SEARCH_CARDS, partial(self.search.setFocus, Qt.FocusReason.ShortcutFocusReason)),
            Command.of(Key.NEXT_CARD, partial(self._step, 1)),
            Command.of(Key.PREVIOUS_CARD, partial(self._step, -1)),
        ]

    def _card_shortcuts(self) -> list[Command]:
        return [
            Command.of(Key.MAKE_HER_CARDS, self._make),
            Command.of(Key.DUPLICATE_CARD, self._duplicate),
            Command.of(Key.COMPARE, self._compare),
            Command.of(Key.CHANGE_MANY, self._change_many),
        ]

    def _library_commands(self) -> list[Command]:
        collection, campaign = self.collection, self.session.campaign
        found = [
            Command("Add cards from my library…", collection.choose_from_library),
            Command("Add cards from a file or another campaign…", collection.choose_from_file),
            Command("Add cards from the built-in library…", collection.choose_built_in),
        ]
        this = "this character" if self.place.who else "this card"
        shared = [leaf.key for node in self.tree.nodes for leaf in node.leaves or ()]
        listed = shared + [node.key for node in self.tree.nodes if node.key in campaign.characters]
        opened = [self.place.record] if self.place else []
        for words, keys in ((this, opened), (f"all {len(listed)} listed", listed)):
            if keys:
                found.append(Command(f"Keep {words} in my library", partial(collection.keep_in_library, keys)))
                found.append(Command(f"Save {words} to a card file…", partial(collection.keep_in_file, keys)))
        return [*found, Command("Remove a card from my library…", collection.choose_to_discard)]

    def _applies(self, run: Callable[[], object]) -> bool:
        """Whether this applies to the open card."""
        campaign, place = self.session.campaign, self.place
        card, cells = campaign.cards.get(place.card), place.cells(campaign) if place else None
        offered: dict[object, bool] = {
            self._start_from: isinstance(cells, Grid) or place.attribute is not None,
            self._make: bool(place.who) and campaign.has(Feature.ATTRIBUTE_CARDS),
            self._compare: bool(place) and bool(cells or not place.attribute),
            self._change_many: campaign.has(Feature.ATTRIBUTE_CARDS),
            self._duplicate: card is not None and card.kind is not CardKind.FORM,
            self._delete: bool(card or cells),
        }
        return offered[run]

    def _add_page(self, page: W) -> W:
        """Each editor is built when it is first wanted."""
        page.hide()
        self._middle.addWidget(page, 1)
        join_tab_order(self._links.more, page)
        return page

    def _sheet(self, part: str) -> CharacterSheet:
        if part not in self._sheets:
            self._sheets[part] = self._add_page(CharacterSheet(self.session, _SECTIONS[part]))
        return self._sheets[part]

    def _show_page(self) -> None:
        place, page = self.place, self._empty
        had_focus = self._page.isAncestorOf(self.window().focusWidget() or self)
        if place.part in _SECTIONS:
            page = self._sheet(place.part)
            page.show_for(place.who)
        elif place:
            page = self.attribute_page if place.attribute else self.card_page
            page.show_place(place)
        before, self._page = self._page, page
        if page is not before:
            if had_focus:
                self.tree.setFocus()
            before.hide()
            page.show()

    def _bring_up(self, key: str) -> bool:
        """Open a card and show it in the list, if there is one with this key."""
        if not (place := Place.find(self.session.campaign, key)):
            return False
        self.open(place.key)
        if not self.tree.lists(place):
            self.search.clear()
        self.tree.select(place, insist=True)
        if place.attribute:
            self.attribute_page.grid.editor.go_home()
        return True

    def _begin_editing(self, key: str) -> None:
        """For a card that has just been made, and wants its name."""
        if self._bring_up(key):
            self._edit()

    def _edit(self) -> None:
        (self._page if self.place else self.tree).setFocus(Qt.FocusReason.TabFocusReason)
        # Qt does this itself only if the name did not have the keyboard already.
        if isinstance(name := self.focusWidget(), QLineEdit):
            name.selectAll()

    def _search(self) -> None:
        self.refresh()
        if self.tree.nodes and not self.tree.lists(self.place):
            self.open(self.tree.first())

    def _step(self, by: int) -> None:
        editing = self.focusWidget() not in (self.tree, self.search)
        self.open(self.tree.neighbour(by))
        self.tree.select(self.place, insist=True)
        if editing:
            self._edit()

    def _offer_library(self) -> None:
        Picker(self, "Library", [Choice(command.label, command.run) for command in self._library_commands()])

    def _start_from(self) -> None:
        campaign, place = self.session.campaign, self.place

        def take(grid: Grid) -> None:
            if Place.find(self.session.campaign, place.key) != place:
                return
            if place.attribute:
                self.session.do(cast.set_grid, place.who, place.attribute, grid)
            else:
                self.session.do(studio.set_cells, place.card, grid)

        title = f"Start {place.title(campaign)} from"
        pick_from_many(self, title, compare.models(campaign, place, take), partial(Picker, self, title))

    def _make(self) -> None:
        if self._applies(self._make):
            making.open_maker(self, self.session, [self.place.who], self.place.attribute)

    def _compare(self) -> None:
        if self._applies(self._compare):
            compare.choose_rival(self, self.session.campaign, self.place)

    def _change_many(self) -> None:
        if self._applies(self._change_many):
            editor = self._page.findChild(GridEditor)
            BulkSheet(self, self.session, self.place, editor.chosen if editor and editor.isVisible() else ())

    def _duplicate(self) -> None:
        if self._applies(self._duplicate):
            self._begin_editing(self.session.desk.do(cards.add_card, self.session.campaign.cards[self.place.card]))

    def _delete(self) -> None:
        if not self._applies(self._delete):
            return
        place = self.place
        title = place.title(self.session.campaign)
        card = self.session.campaign.cards.get(place.card)
        if card and card.form:
            title = f"the card for {title}. The form itself stays until it is removed in Rules"
        session, said = self.session, f"Deleted {title}. Ctrl+Z undoes it."
        if not place.attribute:
            holders, delete = session.campaign.holders(place.card), partial(cards.delete_card, key=place.card)
            large_changes.do(self, session, len(holders), delete, lambda _: session.say(said))
        elif session.do(cast.set_grid, place.who, place.attribute, None):
            session.say(said)
