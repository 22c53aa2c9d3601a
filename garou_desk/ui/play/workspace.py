"""The Play workspace: a tab for each fight, the pull bag and the latest of the chronicle."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from garou_desk.campaign.chronicle import Line
from garou_desk.campaign.desk import Scope
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.history import Step
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.state import Table
from garou_desk.rules.systems import Feature
from garou_desk.ui.play.bag_panel import BagPanel
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.play.panels import PANELS
from garou_desk.ui.play.prompts import Prompts
from garou_desk.ui.play.setup import SetupPage
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace, bind_keys
from garou_desk.ui.widgets.basics import column, finish_typing, holder, label, literal, panel, row
from garou_desk.ui.widgets.overlays import hand_focus
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import explain, tell

_RECENT_LINES = 60
_NARROWEST_FIGHT = 760


class PlayWorkspace(Workspace):
    """``key`` is the fight on show, or empty for the page that starts one."""

    switched = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.key = session.preferences.recall("play/fight") or next(iter(session.campaign.fights), "")
        self.panels: dict[str, FightPanel[Any]] = {}
        self._keys: list[str] = []
        # Whether the round has moved on, so that the bag should follow it again.
        self._recall_bag = False
        self._bag_wanted = False
        self._setup: SetupPage | None = None
        self.tabs = QTabBar(
            expanding=False, drawBase=False, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideMiddle
        )
        self.tabs.setMinimumWidth(px(200))
        self.tabs.setAccessibleName("Fights")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.tabBarClicked.connect(lambda index: self.reveal(self._keys[index]) if index >= 0 else None)
        self._stack = QStackedWidget()
        self.bag = BagPanel(session)
        self.bag.left.connect(lambda: self.reveal(self.key))
        self.prompts = Prompts(session, self.bag)
        self.recent = RowList(
            "Latest in the chronicle", Density.WRAPPED, Columns(lead=38), "What happens is written here."
        )
        self.recent.marks_current = False
        self.recent.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.recent.setMinimumHeight(px(30))
        chronicle = panel(label("Chronicle", "heading"), (self.recent, 1), gap=2, margin=12)
        self._side = holder(column(self.bag, (chronicle, 1), gap=10))
        self._side.setFixedWidth(min(px(320), 350))
        self.setLayout(row((column(self.tabs, self.prompts, (self._stack, 1), gap=6), 1), self._side, gap=10))
        bind_keys(self, self._own_commands())

    @property
    def setup(self) -> SetupPage:
        if self._setup is None:
            self._setup = SetupPage(self.session)
            self._stack.addWidget(self._setup)
        return self._setup

    @property
    def panel(self) -> FightPanel[Any] | None:
        return self.panels.get(self.key)

    def commands(self) -> list[Command]:
        answer = Command("Answer a prompt: frenzy, or hurt to carry over…", self.prompts.choose, "Z")
        prompts = [answer] if self._has_prompts() else []
        if self.bag.isAncestorOf(self.focusWidget() or self):
            return [*self.bag.commands(), *self._own_commands()]
        return [*(self.panel.commands() if self.panel else []), *prompts, *self._own_commands()]

    def undo_scope(self) -> Scope:
        """Everything but the other fights, which go on undisturbed."""
        others = {key for key in self.session.campaign.fights if key != self.key} if self.key else set()
        return lambda change: change.fight not in others

    def reveal(self, key: str) -> None:
        finish_typing(self)
        self.key, self._bag_wanted = key, False
        self.refresh()
        self.setFocus()

    def begin(self, style: str = "") -> None:
        self.reveal("")
        if style:
            self.setup.begin(style)

    def to_bag(self) -> None:
        if self.session.campaign.has(Feature.PULL_BAG):
            self._bag_wanted = True
            self.refresh()
            self.bag.setFocus(Qt.FocusReason.TabFocusReason)

    def take(self, step: Step) -> None:
        """A fight that has just started, or come back by undo, comes to the front."""
        for edit in step.change.edits:
            if edit.table is Table.FIGHTS and edit.before is None:
                self.key = edit.key
                if self._setup:
                    self._setup.clear()
            elif edit.table is Table.FIGHTS and edit.key == self.key:
                if edit.after is None:
                    self.key = next(reversed(list(self.session.campaign.fights)), "")
                elif self.panel and type(edit.before) is type(edit.after) is type(self.panel.fight):
                    self._recall_bag |= self.panel.wants_bag_back(edit.before, edit.after)

    def refresh(self) -> None:
        campaign = self.session.campaign
        # Another campaign may have been open last.
        self.key = self.key if not self.key or self.key in campaign.fights else next(iter(campaign.fights), "")
        self._show_tabs()
        for key, old in list(self.panels.items()):
            if type(campaign.fights.get(key)) is not type(old.fight):
                self._stack.removeWidget(self.panels.pop(key))
                old.deleteLater()
        page: QWidget = self._panel_for(campaign.fights[self.key]) if self.key else self.setup
        arrived = page is not self.focusProxy()
        self._side.setVisible(self._has_room())
        self._stack.setCurrentWidget(page)
        if self.panel:
            self.panel.refresh(campaign.fights[self.key])
        else:
            self.setup.refresh()
        if arrived:
            self._arrive(page)
        elif self._recall_bag and not self.bag.fight:
            self._follow()
        self._recall_bag = False
        self.prompts.fight = self.key
        self.prompts.refresh()
        if not self._side.isHidden():
            self.bag.setVisible(campaign.has(Feature.PULL_BAG))
            self.bag.refresh()
            self.recent.show_rows(LazyRows(campaign.chronicle[: -_RECENT_LINES - 1 : -1], _recent_row))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().upper() == "Z" and self._has_prompts():
            self.prompts.choose()
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.panel and self._side.isHidden() == self._has_room():
            self.refresh()

    def _has_prompts(self) -> bool:
        return self.session.campaign.has(Feature.FRENZY) or bool(self.prompts.rows)

    def _has_room(self) -> bool:
        """Whether the bag and the chronicle fit beside the fight. F2 brings them back in any case."""
        narrow = self.width() - self._side.maximumWidth() < px(_NARROWEST_FIGHT)
        return self._bag_wanted or not self.panel or not (self.panel.WIDE or narrow)

    def _own_commands(self) -> list[Command]:
        return [
            Command("Next fight", partial(self._step, 1), "Ctrl+PgDown"),
            Command("Previous fight", partial(self._step, -1), "Ctrl+PgUp"),
        ]

    def _step(self, by: int) -> None:
        self.reveal(self._keys[(self._keys.index(self.key) + by) % len(self._keys)])

    def _arrive(self, page: QWidget) -> None:
        self.setFocusProxy(page)
        self.session.preferences.remember("play/fight", self.key)
        self._follow()
        self.switched.emit(self.key)
        if self.isVisible():
            hand_focus(self)

    def _panel_for(self, fight: Fight) -> FightPanel[Any]:
        if fight.id not in self.panels:
            made = self.panels[fight.id] = PANELS[type(fight)](self.session, fight)
            made.moved.connect(self._follow)
            self._stack.addWidget(made)
        return self.panels[fight.id]

    def _follow(self) -> None:
        current = self.panel
        self.bag.follow(*((current.key, current.who) if current and current.FILLS_BAG else ("", "")))

    def _show_tabs(self) -> None:
        fights = self.session.campaign.fights
        self._keys = (
            [key for key in self._keys if key in fights] + [key for key in fights if key not in self._keys] + [""]
        )
        words = [
            _tab_words(fights[key], brief=len(fights) > 2 and key != self.key) if key else "+ New" for key in self._keys
        ]
        while self.tabs.count() > len(words):
            self.tabs.removeTab(0)
        for index, text in enumerate(map(literal, words)):
            if index == self.tabs.count():
                self.tabs.addTab(text)
            elif self.tabs.tabText(index) != text:
                self.tabs.setTabText(index, text)
        self.tabs.setCurrentIndex(self._keys.index(self.key))


def _tab_words(fight: Fight, brief: bool) -> str:
    longest = 14 if brief else 26
    name = fight.name if len(fight.name) <= longest else f"{fight.name[: longest - 1].rstrip()}…"
    said = [name] if brief or name.casefold().startswith(fight.style) else [name, fight.style]
    if fight.over:
        said.append("over")
    elif (kind := kind_of(fight)).phases:
        said.append(str(fight.round) if brief else f"{kind.round_noun} {fight.round}")
    return " · ".join(said)


def _recent_row(line: Line) -> Row:
    text = tell(line.fact) if line.amount is None else f"{tell(line.fact)}: {line.amount}"
    hint = f"{text}\n{explain(line.reasons)}".strip()
    return Row(
        key=line.id, lead=meters.clock(line.time), lead_tone="muted", title=text, struck=bool(line.struck), hint=hint
    )
