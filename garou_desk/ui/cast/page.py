"""One character's page: how she stands, and her sheet, her story, her ledger and her notes."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from garou_desk.campaign import fighters, standing
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.records import Condition, Life
from garou_desk.campaign.standing import Flag
from garou_desk.rules.systems import Feature
from garou_desk.ui.cast.forms import edit_forms
from garou_desk.ui.cast.listing import rank_due
from garou_desk.ui.cast.sheet import CharacterSheet
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.conditions import condition_detail
from garou_desk.ui.shared.meters import DOT
from garou_desk.ui.shared.rulings import Rulings
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, button, column, finish_typing, label, row
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Chip, Density, Row

TABS = ("Sheet", "Story", "Renown and XP", "Notes and secrets")
SHEET, STORY, LEDGER, NOTES = range(len(TABS))


class _Tab(Protocol):
    def show_for(self, who: str) -> None: ...


class HerPage(QWidget):
    def __init__(self, session: Session, duplicate: Callable[[], object], delete: Callable[[], object]) -> None:
        super().__init__()
        self.session, self.who = session, ""
        self._name, self._now = Elided(role="title"), label(role="muted", wrap=True)
        heading = row(
            (self._name, 1),
            button("Rule on…", self.rule, hint="Use a card; health, form, conditions, tests (Ctrl+M)"),
            button("Cards", self._open_cards, hint="Edit and preview this character's cards"),
            button("Forms…", self.edit_forms, hint="Which forms this character has, and her names for them"),
        )
        self._in_force = RowList("In force", Density.LINE)
        self._in_force.marks_current = False
        self._in_force.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._for_player = button("Page for her player…", self.save_page, "quiet", "Only what her player may know")
        standing_line = row((self._now, 1), self._for_player)
        standing_line.setAlignment(self._for_player, Qt.AlignmentFlag.AlignTop)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName("Her pages")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabs.setStyleSheet(f"QTabBar::tab {{ padding: {px(4)}px {px(8)}px; margin-right: 0; }}")
        for name in TABS:
            self.tabs.addTab(name)
        self.tabs.currentChanged.connect(self._turn)
        tabs = row((self.tabs, 1), button("Duplicate", duplicate, "quiet"), button("Delete", delete, "quiet"), gap=2)
        self.sheet = CharacterSheet(session)
        self._built: dict[int, _Tab] = {SHEET: self.sheet}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.sheet)
        self.setLayout(column(heading, standing_line, self._in_force, tabs, (self._stack, 1), gap=6))

    @property
    def is_being_edited(self) -> bool:
        return self._stack.isAncestorOf(self.window().focusWidget() or self)

    def enter(self, tab: int | None = None) -> None:
        """Put the keyboard in this tab, or in the one on show."""
        if tab is not None:
            self.tabs.setCurrentIndex(tab)
        shown = self._stack.currentWidget()
        (shown if shown and shown.focusProxy() else self.tabs).setFocus(Qt.FocusReason.TabFocusReason)

    def show_for(self, who: str) -> None:
        campaign, self.who = self.session.campaign, who
        if not who:
            self.sheet.show_for(who)
            return
        self._built[self.tabs.currentIndex()].show_for(who)
        listed = [self._condition_row(each) for each in campaign.status(who).conditions]
        self._in_force.show_rows(listed)
        self._in_force.setFixedHeight(px(Density.LINE.value) * min(4, len(listed)) + 2)
        self._in_force.setVisible(bool(listed))
        self._for_player.setVisible(not campaign.characters[who].template)
        self._name.setText(campaign.name(who))
        self._now.setText(DOT.join(self._marks())[:400])

    def rule(self) -> None:
        if self.who:
            rulings = Rulings(self, self.session, self.who, self.session.campaign.settings.systems)
            Picker(self, rulings.name, [*rulings.choices(), Choice("Change form…", rulings.choose_form)])

    def edit_forms(self) -> None:
        if self.who:
            edit_forms(self, self.session, self.who)

    def save_page(self) -> None:
        from garou_desk.ui.chronicle.reports import choose_page

        choose_page(self, self.session, self.who)

    def _open_cards(self) -> None:
        self.session.show("cards", self.who)

    def _turn(self, tab: int) -> None:
        finish_typing(self)
        if tab not in self._built:
            self._built[tab] = self._build(tab)
        shown = self._built[tab]
        assert isinstance(shown, QWidget)
        if self._stack.indexOf(shown) < 0:
            self._stack.addWidget(shown)
        self._stack.setCurrentWidget(shown)
        self.show_for(self.who)

    def _build(self, tab: int) -> _Tab:
        if tab == STORY:
            from garou_desk.ui.packets.sections import HerSections

            return HerSections(self.session)
        if tab == LEDGER:
            from garou_desk.ui.ledger.page import LedgerPage

            return LedgerPage(self.session)
        from garou_desk.ui.notes.lists import HerNotes

        return HerNotes(self.session)

    def _marks(self) -> list[str]:
        campaign, who = self.session.campaign, self.who
        marks = [flag.capitalize() for flag in standing.flags(campaign, who) if flag in (Flag.DEAD, Flag.DOWN)]
        if campaign.life(who) is Life.RETIRED:
            marks.append("Retired")
        if rank := rank_due(campaign, who):
            marks.append(f"Ready for {rank.name}")
        if campaign.has(Feature.HEALTH_POINTS):
            marks.append(meters.gauge(fighters.card_fighter(campaign, who)).label)
        if campaign.has(Feature.WOUNDS):
            marks.append(meters.track(fighters.bead_fighter(campaign, who)).label)
        in_force = [standing.condition_words(*each) for each in standing.in_force(campaign, who)]
        marks += [mark for mark in standing.state_marks(campaign, who) if mark not in in_force]
        marks += standing.pool_marks(campaign, who)
        marks += standing.skill_marks(campaign, who) if campaign.has(Feature.SKILL_BURNS) else []
        scars = [f"Scar: {scar}" for scar in campaign.status(who).scars]
        return marks + scars + [f"In {fight.name}" for fight in campaign.fights_of(who)]

    def _condition_row(self, condition: Condition) -> Row:
        end = Chip(
            "End", partial(self.session.do, conditions.end_condition, self.who, condition.id), "accent", flat=True
        )
        detail = condition_detail(self.session.campaign, condition)
        return Row(key=condition.id, title=standing.condition_words(condition), detail=detail, chips=(end,))
