"""The Play workspace: a tab for each fight, the pull bag and the latest of the chronicle."""

from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from garou_desk.campaign import notebook
from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.desk import Scope
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.games import Note
from garou_desk.campaign.history import Step
from garou_desk.campaign.past import PastRound
from garou_desk.campaign.state import Campaign, Table
from garou_desk.rules.systems import Feature
from garou_desk.ui.play.fight_tabs import FightTabs
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.play.panels import PANELS
from garou_desk.ui.play.prompts import Prompts
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.runner import work_ahead
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace, bind_keys
from garou_desk.ui.widgets.basics import button, column, finish_typing, holder, label, panel, row
from garou_desk.ui.widgets.keyboard import is_key
from garou_desk.ui.widgets.overlays import hand_focus
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import explain, tell

if TYPE_CHECKING:
    from garou_desk.ui.play.bag_panel import BagPanel
    from garou_desk.ui.play.correcting import CorrectionPage
    from garou_desk.ui.play.setup import SetupPage

_RECENT_LINES = 60
_NARROWEST_FIGHT = 760


class PlayWorkspace(Workspace):
    """``key`` is the fight on show, or empty for the page that starts one."""

    switched = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.key = session.preferences.recall("play/fight") or next(iter(session.campaign.fights), "")
        self.panels: dict[str, FightPanel[Any]] = {}
        # Whether the round has moved on, so that the bag should follow it again.
        self._recall_bag = False
        self._bag_wanted = False
        self._bag: BagPanel | None = None
        self._setup: SetupPage | None = None
        self._correcting: CorrectionPage | None = None
        self._refreshing = False
        self.tabs = FightTabs(session, self.reveal)
        self._all_fights = button("", self.tabs.list_all, "quiet", "Every fight, with who is in it")
        self._fetch_bag = button(f"[{Key.PULL_BAG.first}] Pull bag", self.to_bag, "quiet")
        for each in (self._all_fights, self._fetch_bag):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._stack = QStackedWidget()
        self.prompts = Prompts(session, lambda: self.bag)
        self.recent = RowList(
            "Latest in the chronicle", Density.WRAPPED, Columns(lead=38), "What happens is written here."
        )
        self.recent.marks_current = False
        self.recent.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.recent.setMinimumHeight(px(30))
        chronicle = panel(label("Chronicle", "heading"), (self.recent, 1), gap=2, margin=12)
        self._side_column = column((chronicle, 1), gap=10)
        self._side = holder(self._side_column)
        self._side.setFixedWidth(min(px(320), 350))
        below = row((column(self.prompts, (self._stack, 1), gap=4), 1), self._side, gap=10)
        self.setLayout(column(row((self.tabs, 1), self._all_fights, self._fetch_bag, gap=2), (below, 1), gap=6))
        bind_keys(self, self._own_commands())
        work_ahead(self, lambda: self.setup, lambda: self.setup.ensurePolished(), lambda: self.bag)

    @property
    def bag(self) -> "BagPanel":
        """Built after the start, like the set-up page, since many a fight shows neither."""
        if self._bag is None:
            from garou_desk.ui.play.bag_panel import BagPanel

            self._bag = BagPanel(self.session)
            self._bag.left.connect(lambda: self.reveal(self.key))
            self._bag.hide()
            self._side_column.insertWidget(0, self._bag)
            # Tab should go from the bag to the fight, whichever was built first.
            self.setTabOrder(self.prompts, self._bag)
        return self._bag

    @property
    def setup(self) -> "SetupPage":
        if self._setup is None:
            from garou_desk.ui.play.setup import SetupPage

            self._setup = SetupPage(self.session)
            self._stack.addWidget(self._setup)
        return self._setup

    @property
    def panel(self) -> FightPanel[Any] | None:
        return self._correcting.panel if self._correcting else self.panels.get(self.key)

    def trial(self) -> Session | None:
        return self._correcting.trial if self._correcting else None

    def commands(self) -> list[Command]:
        answer = Command.of(Key.PROMPT, self.prompts.choose)
        prompts = [answer] if self._has_prompts() else []
        if self._bag and self._bag.isAncestorOf(self.focusWidget() or self):
            return [*self.bag.commands(), *self._own_commands()]
        return [*(self.panel.commands() if self.panel else []), *prompts, *self._own_commands()]

    def undo_scope(self) -> Scope:
        """Everything but the other fights, which go on undisturbed."""
        others = {key for key in self.session.campaign.fights if key != self.key} if self.key else set()
        return lambda change: change.fight not in others

    def reveal(self, key: str) -> None:
        finish_typing(self)
        self._drop_correction()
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
        """A fight that has just started, or come back by undo, comes to the front. Another laptop's does not."""
        # It was worked out from the campaign as it stood.
        self._drop_correction()
        for edit in step.change.edits:
            if edit.table is Table.FIGHTS and edit.before is None and not step.change.brings_copy:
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
        page = self._correcting or page
        arrived = page is not self.focusProxy()
        self._show_side()
        self._stack.setCurrentWidget(page)
        if arrived and (layout := self.layout()):
            # A panel fills itself again whenever its size changes.
            layout.activate()
        # The bag follows the cursor as the panel moves it, but is worked out only once, below.
        self._refreshing = True
        try:
            if self._correcting:
                self._correcting.refresh()
            elif self.panel:
                self.panel.refresh(campaign.fights[self.key])
            else:
                self.setup.refresh()
        finally:
            self._refreshing = False
        # A fight that has grown or shrunk may now need another width.
        self._show_side()
        if arrived:
            self._arrive(page)
        elif self._recall_bag and not self.bag.fight:
            self._follow()
        self._recall_bag = False
        self.prompts.fight = self.key
        self.prompts.refresh()
        if self._bag:
            self._bag.refresh()
        if not self._side.isHidden():
            self.recent.show_rows(LazyRows(notebook.latest(campaign, _RECENT_LINES), partial(_recent_row, campaign)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_key(event, Key.PROMPT) and self._has_prompts():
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
        return self._bag_wanted or self._side_fits()

    def _side_fits(self) -> bool:
        narrow = self.width() - self._side.maximumWidth() < px(_NARROWEST_FIGHT)
        return not self.panel or not (self.panel.WIDE or narrow)

    def _bag_belongs(self) -> bool:
        """Whether the bag is on show without being asked for."""
        return self._side_fits() and not self._correcting and (not self.panel or self.panel.FILLS_BAG)

    def _own_commands(self) -> list[Command]:
        return [
            Command.of(Key.NEXT_FIGHT, partial(self.tabs.step, 1)),
            Command.of(Key.PREVIOUS_FIGHT, partial(self.tabs.step, -1)),
            Command.of(Key.ALL_FIGHTS, self.tabs.list_all),
            Command.of(Key.CLEAR_LEFTOVERS, self.prompts.clear_left_over),
        ]

    def _show_tabs(self) -> None:
        count = len(self.session.campaign.fights)
        self._all_fights.setText(f"[{Key.ALL_FIGHTS.first}] All {count} fights")
        self._all_fights.setVisible(count > 1)
        self.tabs.show_fights(self.key)

    def _show_side(self) -> None:
        """A fight that does not use the bag has it only on request."""
        has_bag, room = self.session.campaign.has(Feature.PULL_BAG), self._has_room()
        shown = has_bag and (self._bag_wanted or self._bag_belongs())
        self._side.setVisible(room)
        if shown or self._bag:
            self.bag.setVisible(shown)
            self.bag.offer_to_go(self._bag_wanted and not self._bag_belongs())
        self._fetch_bag.setVisible(has_bag and not shown)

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
            made.moved.connect(self._cursor_moved)
            made.correction_wanted.connect(self._choose_round)
            self._stack.addWidget(made)
        return self.panels[fight.id]

    def _choose_round(self) -> None:
        from garou_desk.ui.play.correcting import CorrectionPage, choose_round

        def begin(past: PastRound) -> None:
            self._correcting = CorrectionPage(self.session, past, lambda: self.reveal(self.key))
            self._stack.addWidget(self._correcting)
            self.refresh()

        choose_round(self, self.session, self.key, begin)

    def _drop_correction(self) -> None:
        if page := self._correcting:
            self._correcting = None
            self._stack.removeWidget(page)
            page.deleteLater()

    def _cursor_moved(self) -> None:
        self._follow()
        if self._bag and not self._refreshing:
            self._bag.refresh()

    def _follow(self) -> None:
        if self.panel and self.panel.FILLS_BAG:
            self.bag.follow(self.panel.key, self.panel.who)
        elif self._bag:
            self._bag.follow("", "")


def _recent_row(campaign: Campaign, item: Line | Note) -> Row:
    line = notebook.as_line(campaign, item)
    text = tell(line.fact) if line.amount is None else f"{tell(line.fact)}: {line.amount}"
    if line.kind is Entry.NOTE:
        text = f"Note: {' '.join(text[:1500].split())}"
    hint = f"{text}\n{explain(line.reasons)}".strip()
    return Row(
        key=line.id, lead=meters.clock(line.time), lead_tone="muted", title=text, struck=bool(line.struck), hint=hint
    )
