"""The Cast workspace: everyone at a glance, and the sheet of one."""

from functools import partial

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit

from garou_desk.campaign import fighters, standing
from garou_desk.campaign.commands import cast, conditions
from garou_desk.campaign.records import Character, Condition
from garou_desk.campaign.standing import Flag
from garou_desk.rules.cards.fighter import needs_care
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Kind
from garou_desk.storage import library
from garou_desk.ui.cast.forms import edit_forms
from garou_desk.ui.cast.sheet import CharacterSheet
from garou_desk.ui.exchange.entry import choose_export, choose_import, import_mime
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.conditions import condition_detail
from garou_desk.ui.shared.meters import DOT
from garou_desk.ui.shared.rulings import Rulings
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace, bind_keys
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, button, column, holder, label, panel, row
from garou_desk.ui.widgets.fields import ChoiceField
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Chip, Density, Gauge, LazyRows, Row

_FILTERS: dict[tuple[Flag, ...], str] = {
    (): "Everyone",
    (Flag.HURT,): "Hurt",
    (Flag.DOWN, Flag.DEAD, Flag.DISABLED): "Down or dead",
    (Flag.FRENZIED,): "In frenzy",
    (Flag.FIGHTING,): "In a fight",
    (Flag.SPENT,): "Spent something",
}
_ALARMS = (Flag.DEAD, Flag.DOWN, Flag.FRENZIED, Flag.DISABLED)


class CastWorkspace(Workspace):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.who = session.preferences.recall("cast/who")
        self._shown: list[Character] = []
        self.search = QLineEdit(placeholderText="Search the cast", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the cast")
        self.search.textChanged.connect(self.refresh)
        self.filter = ChoiceField("", _FILTERS.items(), (), lambda _: self.refresh())
        self.filter.box.setAccessibleName("Show")
        self.filter.box.setMinimumContentsLength(11)
        self.list = RowList("The cast", Density.COMPACT, Columns(meter=150, figure=84))
        self.list.moved.connect(self._choose)
        self._count = Elided(role="muted")
        footer = row(
            button("Import…", partial(choose_import, self, session)),
            button("Export…", partial(choose_export, self, session)),
            (self._count, 1),
            button("New character", self._new, "primary", "Ctrl+Shift+N"),
        )
        self._name, self._now = Elided(role="title"), label(role="muted", wrap=True)
        actions = row(
            button("Rule on…", self._rule, hint="Use a card; health, form, conditions, tests (Ctrl+M)"),
            button("Cards", lambda: session.show("cards", self.who), hint="Edit and preview this character's cards"),
            button("Forms…", self._forms, hint="Which forms this character has, and her names for them"),
            None,
            button("Duplicate", self._duplicate),
            button("Delete", self._delete),
        )
        self.sheet = CharacterSheet(session)
        self._in_force = RowList("In force", Density.LINE)
        self._in_force.marks_current = False
        self._in_force.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._detail = holder(column(self._name, self._now, self._in_force, actions, (self.sheet, 1)))
        left = column(row((self.search, 1), self.filter), (self.list, 1), footer)
        self.setLayout(row((left, 11), (panel((self._detail, 1)), 10), gap=10))
        self.setFocusProxy(self.list)
        bind_keys(self, self.commands())

    def commands(self) -> list[Command]:
        return [
            Command("New character…", self._new, "Ctrl+Shift+N"),
            Command("Search the cast", self.search.setFocus, "Ctrl+F"),
            Command("Rule on this character…", self._rule, "Ctrl+M"),
            Command("This character's forms…", self._forms),
            Command("Duplicate this character", self._duplicate, "Ctrl+D"),
            Command("Delete this character", self._delete),
        ]

    def reveal(self, key: str) -> None:
        self.who = key
        self.filter.show_value(())
        self.search.clear()
        self.refresh()

    def refresh(self) -> None:
        campaign = self.session.campaign
        everyone = campaign.cast()
        words, wanted = self.search.text().casefold().split(), set(self.filter.value())
        self._shown = [
            each
            for each in everyone
            if all(word in _searchable(each) for word in words)
            if not wanted or not wanted.isdisjoint(standing.flags(campaign, each.id))
        ]
        keys = [each.id for each in self._shown]
        # Someone who is being edited stays open, even if the edit takes her out of the search.
        editing = self.sheet.isAncestorOf(self.focusWidget() or self) and self.who in campaign.characters
        if self.who not in keys and not editing:
            self.who = keys[min(max(0, self.list.currentIndex().row()), len(keys) - 1)] if keys else ""
        self.list.empty = (
            "Nobody matches. Clear the search, or show everyone."
            if everyone
            else "The cast is empty. Choose New character, or import a spreadsheet: drop it here, or paste its cells."
        )
        self.list.show_rows(LazyRows(self._shown, self._row))
        self.list.select_at(keys.index(self.who) if self.who in keys else -1)
        self._count.setText(f"{len(keys)} of {len(everyone)}")
        self._show_one()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if focus is self.search and event.key() in (Qt.Key.Key_Down, *ENTER_KEYS):
            self.list.setFocus()
        elif focus is not self.list:
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.Paste):
            import_mime(self, self.session, QApplication.clipboard().mimeData() or QMimeData())
        elif event.key() == Qt.Key.Key_Delete:
            self._delete()
        elif event.key() in ENTER_KEYS:
            self.sheet.setFocus(Qt.FocusReason.TabFocusReason)
        elif event.text().isalnum():
            self.search.setFocus()
            self.search.setText(event.text())
        else:
            event.ignore()

    def _row(self, character: Character) -> Row:
        campaign, who = self.session.campaign, character.id
        if who not in campaign.characters:
            return Row(key=who, title=character.name)
        flags = standing.flags(campaign, who)
        marks = standing.state_marks(campaign, who) + standing.spending_marks(campaign, who)
        if needs_care(fighters.card_fighter(campaign, who)):
            marks.append("needs care")
        meter = meters.meter(campaign, who)
        if isinstance(meter, Gauge) and campaign.status(who).wounds:
            marks.insert(0, meters.track(fighters.bead_fighter(campaign, who)).label)
        about = ["Template" if character.template else "", character.player, character.pack or character.kind]
        alarm = next((flag for flag in flags if flag in _ALARMS), None)
        caption = "in a fight" if Flag.FIGHTING in flags else ""
        return Row(
            key=who,
            title=character.name,
            detail=DOT.join(marks or filter(None, about)),
            meter=meter,
            figure="⚔" if Flag.FIGHTING in flags else "",
            caption=alarm.upper() if alarm else caption,
            alarm=alarm is not None,
            tone="bad" if alarm else "accent",
            dim=Flag.DEAD in flags,
        )

    def _choose(self, who: str) -> None:
        self.who = who
        self._show_one()

    def _show_one(self) -> None:
        campaign, who = self.session.campaign, self.who
        self._detail.setVisible(bool(who))
        self.sheet.show_for(who)
        if not who:
            return
        self.session.preferences.remember("cast/who", who)
        status = campaign.status(who)
        marks = [flag.capitalize() for flag in standing.flags(campaign, who) if flag in (Flag.DEAD, Flag.DOWN)]
        if campaign.has(Feature.HEALTH_POINTS):
            marks.append(meters.gauge(fighters.card_fighter(campaign, who)).label)
        if campaign.has(Feature.WOUNDS):
            marks.append(meters.track(fighters.bead_fighter(campaign, who)).label)
        listed = [self._condition_row(each) for each in status.conditions]
        self._in_force.show_rows(listed)
        self._in_force.setFixedHeight(px(Density.LINE.value) * min(4, len(listed)) + 2)
        self._in_force.setVisible(bool(listed))
        in_force = [standing.condition_words(*each) for each in standing.in_force(campaign, who)] if listed else []
        marks += [mark for mark in standing.state_marks(campaign, who) if mark not in in_force]
        marks += standing.pool_marks(campaign, who)
        marks += standing.skill_marks(campaign, who) if campaign.has(Feature.SKILL_BURNS) else []
        marks += [f"Scar: {scar}" for scar in status.scars] + [f"In {f.name}" for f in campaign.fights_of(who)]
        self._name.setText(campaign.name(who))
        self._now.setText(DOT.join(marks)[:400])

    def _condition_row(self, condition: Condition) -> Row:
        end = Chip(
            "End", partial(self.session.do, conditions.end_condition, self.who, condition.id), "accent", flat=True
        )
        detail = condition_detail(self.session.campaign, condition)
        return Row(key=condition.id, title=standing.condition_words(condition), detail=detail, chips=(end,))

    def _forms(self) -> None:
        if self.who:
            edit_forms(self, self.session, self.who)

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
        self.sheet.fields["name"].editor.setFocus(Qt.FocusReason.TabFocusReason)

    def _delete(self) -> None:
        name = self.session.campaign.name(self.who)
        if self.who and self.session.do(cast.delete_character, self.who):
            self.session.say(f"Deleted {name}. Ctrl+Z undoes it.")

    def _rule(self) -> None:
        if self.who:
            rulings = Rulings(self, self.session, self.who, self.session.campaign.settings.systems)
            Picker(self, rulings.name, [*rulings.choices(), Choice("Change form…", rulings.choose_form)])


def _searchable(character: Character) -> str:
    said = (character.name, character.player, character.kind, character.pack, character.tribe, character.auspice)
    return " ".join((*said, character.rank, character.breed, *(skill.name for skill in character.skills))).casefold()
