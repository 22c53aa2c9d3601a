"""The Cast workspace: everyone at a glance, and the page of one or the rulings on several."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from garou_desk.campaign import cast_search
from garou_desk.campaign.cast_search import Found
from garou_desk.campaign.commands import cast
from garou_desk.campaign.records import Character
from garou_desk.rules.traits import Kind
from garou_desk.storage import library
from garou_desk.ui.cast.listing import EVERYONE, FILTERS, cast_row, filters_offered
from garou_desk.ui.cast.own_values import add_field, change_fields
from garou_desk.ui.cast.page import LEDGER, NOTES, SHEET, STORY, HerPage
from garou_desk.ui.cast.selecting import SelectingList
from garou_desk.ui.exchange.entry import choose_export, choose_import, import_mime
from garou_desk.ui.packets.entry import open_writings
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared import wanted_cards
from garou_desk.ui.shared.dropped import holds_a_picture
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace, bind_keys, key_words
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, button, column, holder, panel, row
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.ui.widgets.keyboard import deletes
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.ui.widgets.yielding import YieldingLine

if TYPE_CHECKING:
    from garou_desk.ui.cast.selection_page import SelectionPage

_SELECT_HINT = "Rule on several at once. Space, or Shift or Ctrl with a click, selects too"


class CastWorkspace(Workspace):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.who = session.preferences.recall("cast/who")
        # Where the cursor last was, for when she who was there leaves the list.
        self._place = 0
        self.search = YieldingLine(placeholderText="Search names, cards and skills", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the cast")
        self.search.textChanged.connect(self._searched)
        self.filter = ChoiceField("", [(EVERYONE, EVERYONE)], EVERYONE, lambda _: self.refresh())
        self.filter.box.setAccessibleName("Show")
        self.filter.box.setMinimumContentsLength(13)
        self.list = SelectingList("The cast", Density.COMPACT, Columns(meter=150, figure=84))
        self.list.moved.connect(self._choose)
        self.list.selection_changed.connect(self._show_right)
        self._count = Elided(role="muted")
        self._select = button("Select several", self._begin_selecting, "quiet", _SELECT_HINT)
        footer = row(
            button("Import…", partial(choose_import, self, session)),
            button("Export…", partial(choose_export, self, session)),
            (self._count, 1),
            self._select,
            button("New character", self._new, "primary", key_words(Key.NEW_CHARACTER.spelt)),
        )
        self.page = HerPage(session, self._duplicate, self._delete)
        self._selection: SelectionPage | None = None
        self._right = column((self.page, 1))
        left = column(row((self.search, 1), self.filter), (self.list, 1), footer)
        self.setLayout(row((left, 11), (panel((holder(self._right), 1)), 10), gap=10))
        self.setFocusProxy(self.list)
        bind_keys(self, self.commands())

    def commands(self) -> list[Command]:
        return [
            Command.of(Key.NEW_CHARACTER, self._new),
            Command.of(Key.SEARCH_CAST, self.search.setFocus),
            Command.of(Key.RULE_ON, self._rule),
            Command("Select several characters", self._begin_selecting),
            Command.of(Key.SELECT_ALL, self._select_all),
            Command("This character's forms…", self.page.edit_forms),
            Command.of(Key.MAKE_CARDS, self._make_cards),
            Command("This character's story: the sections of her printed sheet", partial(self._open_tab, STORY)),
            Command("This character's Renown and experience", partial(self._open_tab, LEDGER)),
            Command("This character's notes and secrets", partial(self._open_tab, NOTES)),
            Command("A page for this character's player…", self.page.save_page),
            Command("Add a field to every character…", partial(add_field, self, self.session)),
            Command("Rename, move or delete a field…", partial(change_fields, self, self.session)),
            Command.of(Key.DUPLICATE_CHARACTER, self._duplicate),
            Command("Delete this character, or those selected", self._delete),
        ]

    def reveal(self, key: str) -> None:
        if key in self.session.campaign.writings:
            open_writings(self, self.session, key)
            return
        self.list.stop_selecting()
        self.who = key
        self.filter.show_value(EVERYONE)
        self.search.clear()
        self.page.tabs.setCurrentIndex(SHEET)
        self.refresh()

    def refresh(self) -> None:
        campaign, chosen = self.session.campaign, self.filter.value()
        self.filter.set_choices((name, name) for name in filters_offered(campaign, chosen))
        passes = FILTERS[chosen]
        shown = [hit for hit in cast_search.search(campaign, self.search.text()) if passes(campaign, hit.character.id)]
        keys = self.list.keys = [hit.character.id for hit in shown]
        # Someone who is being edited stays open, even if the edit takes her out of the search.
        if self.who not in keys and not (self.page.is_being_edited and self.who in campaign.characters):
            self.who = keys[min(self._place, len(keys) - 1)] if keys else ""
        everyone = sum(not each.extra for each in campaign.characters.values())
        self.list.empty = (
            "Nobody matches. Clear the search, or show everyone."
            if everyone
            else "The cast is empty. Choose New character, or import a spreadsheet: drop it here, or paste its cells."
        )
        self.list.show_rows(LazyRows(shown, self._row))
        if self.who in keys:
            self._place = keys.index(self.who)
        self.list.select_at(self._place if self.who in keys else -1)
        self._count.setText(f"{len(keys)} of {everyone}")
        self._select.setEnabled(everyone > 0)
        self._show_right()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if event.key() == Qt.Key.Key_Escape and self.list.selecting:
            self._stop_selecting()
        elif focus is self.search and event.key() in (Qt.Key.Key_Down, *ENTER_KEYS):
            self.list.setFocus()
        elif focus is not self.list:
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self._paste(event)
        elif deletes(event, Key.DELETE_CHARACTER):
            self._delete()
        elif event.key() in ENTER_KEYS and self.list.selecting:
            self._rule()
        elif event.key() in ENTER_KEYS:
            self.page.enter()
        elif event.text().isalnum():
            self.search.setFocus()
            self.search.setText(event.text())
        else:
            event.ignore()

    def _row(self, found: Found) -> Row:
        campaign, who = self.session.campaign, found.character.id
        if who not in campaign.characters:
            return Row(key=who, title=found.character.name)
        return cast_row(campaign, found, who in self.list.selected)

    def _searched(self, text: str) -> None:
        """The cursor goes to the best match."""
        if text.strip():
            self.who, self._place = "", 0
        self.refresh()

    def _choose(self, who: str) -> None:
        self.who, self._place = who, self.list.currentIndex().row()
        self._show_right()

    def _show_right(self) -> None:
        selecting = self.list.selecting
        self._select.setVisible(not selecting)
        # Hidden first, since the window would grow to hold both for a moment.
        if self._selection and not selecting:
            self._selection.hide()
        self.page.setVisible(bool(self.who) and not selecting)
        self.page.show_for(self.who)
        if self.who:
            self.session.preferences.remember("cast/who", self.who)
        if selecting:
            self._selection_page().refresh()
            self._selection_page().show()

    def _selection_page(self) -> "SelectionPage":
        if self._selection is None:
            from garou_desk.ui.cast.selection_page import SelectionPage

            self._selection = SelectionPage(self.session, self.list, self._select_all, self._stop_selecting)
            self._right.addWidget(self._selection, 1)
        return self._selection

    def _begin_selecting(self) -> None:
        self.list.setFocus()
        self.list.set_selected(self.list.selected)

    def _select_all(self) -> None:
        self.list.setFocus()
        self.list.set_selected([*self.list.selected, *self.list.keys])

    def _stop_selecting(self) -> None:
        self.list.setFocus()
        self.list.stop_selecting()

    def _open_tab(self, tab: int) -> None:
        self.list.stop_selecting()
        if self.who:
            self.page.enter(tab)

    def _new(self) -> None:
        own = [each for each in self.session.campaign.cast() if each.template]
        choices = [Choice(kind, partial(self._add, library.template(kind), f"New {kind}"), "built in") for kind in Kind]
        choices += [Choice(each.name, partial(self._add, each, each.name), "template") for each in own]
        Picker(self, "Start the new character from", choices)

    def _add(self, model: Character, name: str) -> None:
        self._edit_name(self.session.desk.do(cast.add_character, model, name))

    def _duplicate(self) -> None:
        if self.who:
            self._edit_name(self.session.desk.do(cast.duplicate_character, self.who))

    def _edit_name(self, who: str) -> None:
        self.reveal(who)
        self.page.enter()

    def _make_cards(self) -> None:
        chosen = self.list.selected if self.list.selecting else {self.who}
        people = [each.id for each in self.session.campaign.cast() if each.id in chosen]
        wanted_cards.ask(self.session, people)

    def _paste(self, event: QKeyEvent) -> None:
        """Rows are imported. A picture is left for the frame, which gives it to whoever is open."""
        pasted = QApplication.clipboard().mimeData() or QMimeData()
        if holds_a_picture(pasted):
            event.ignore()
        else:
            import_mime(self, self.session, pasted)

    def _delete(self) -> None:
        name = self.session.campaign.name(self.who)
        if self.list.selecting:
            self._selection_page().delete()
        elif self.who and self.session.do(cast.delete_character, self.who):
            self.session.say(f"Deleted {name}. Ctrl+Z undoes it.")

    def _rule(self) -> None:
        if self.list.selecting:
            self._selection_page().choose_ruling()
        else:
            self.page.rule()
