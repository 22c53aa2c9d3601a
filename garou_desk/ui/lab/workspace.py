"""The Lab workspace."""

from collections.abc import Generator
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTabWidget

from garou_desk.rules.systems import Feature
from garou_desk.ui.lab.beads import BeadsPage
from garou_desk.ui.lab.challenges import ChallengesPage
from garou_desk.ui.lab.duels import DuelsPage
from garou_desk.ui.lab.groups import GroupsPage
from garou_desk.ui.lab.page import Page
from garou_desk.ui.lab.tune import TunePage
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.opening import once_prepared
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace
from garou_desk.ui.widgets.basics import ENTER_KEYS, column, holder

P = TypeVar("P", bound=Page)
_REMEMBERED = "lab/page"
# Each page's name, and the feature that it needs, if any.
_PAGES: dict[type[Page], tuple[str, Feature | None]] = {
    DuelsPage: ("Duels", Feature.ATTRIBUTE_CARDS),
    ChallengesPage: ("Challenges", Feature.ATTRIBUTE_CARDS),
    BeadsPage: ("Bead fights", Feature.PULL_BAG),
    GroupsPage: ("Groups", None),
    TunePage: ("Tune", None),
}


class LabWorkspace(Workspace):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Lab pages")
        self._rooms = {kind: column() for kind in _PAGES}
        for kind, (name, _) in _PAGES.items():
            self._rooms[kind].setContentsMargins(0, px(8), 0, 0)
            self.tabs.addTab(holder(self._rooms[kind]), name)
            if name == session.preferences.recall(_REMEMBERED):
                self.turn_to(kind)
        self.tabs.currentChanged.connect(self._page_changed)
        self.setLayout(column(self.tabs))
        self.setFocusProxy(self.tabs)

    @property
    def page(self) -> Page:
        return self.page_of(self._kind)

    def page_of(self, kind: type[P]) -> P:
        """It is built when it is first wanted."""
        if (page := self.findChild(kind)) is None:
            page = kind(self.session)
            self._rooms[kind].addWidget(page)
        page.show()
        return page

    def turn_to(self, kind: type[Page]) -> None:
        self.tabs.setCurrentIndex(list(_PAGES).index(kind))

    def refresh(self) -> None:
        offered = self._offered()
        if self._kind not in offered:
            self.turn_to(offered[0])
        for index, kind in enumerate(_PAGES):
            self.tabs.setTabVisible(index, kind in offered)
            self.tabs.setTabEnabled(index, kind in offered)
        self.page.refresh()

    def reveal(self, key: str) -> None:
        if key not in self.session.campaign.characters:
            return
        for kind in self._offered():
            if kind not in (GroupsPage, TunePage):
                self.page_of(kind).reveal(key)
        if self._kind in (GroupsPage, TunePage):
            self.turn_to(self._offered()[0])
        self.page.refresh()

    def commands(self) -> list[Command]:
        page = self.page
        found = [Command(f"Lab: {_PAGES[kind][0]}", partial(self.turn_to, kind)) for kind in self._offered()]
        if isinstance(page, DuelsPage):
            found.append(Command("Show the findings", partial(page.side.setCurrentWidget, page.findings)))
            found.append(Command("Compare a selection…", page.who.ask))
            found.append(Command("Open the row's card", page.open_card))
        if isinstance(page, GroupsPage):
            found += [Command(f"Add to {side.name}…", side.ask) for side in page.sides]
            found.append(Command.of(Key.SIMULATE, page.calculate))
        return [*found, Command.of(Key.CANCEL, page.cancel)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page = self.page
        if event.key() == Qt.Key.Key_Escape and page.runner.busy:
            page.cancel()
        elif event.key() in ENTER_KEYS and isinstance(page, GroupsPage | TunePage):
            page.run_button.click()
        else:
            super().keyPressEvent(event)

    @property
    def _kind(self) -> type[Page]:
        return list(_PAGES)[self.tabs.currentIndex()]

    def _offered(self) -> list[type[Page]]:
        return [kind for kind, (_, needs) in _PAGES.items() if needs is None or self.session.campaign.has(needs)]

    def _page_changed(self) -> None:
        self.session.preferences.remember(_REMEMBERED, _PAGES[self._kind][0])
        if self.isVisible() and self.findChild(self._kind) is None:
            once_prepared(self, "Opening the page", self._build(self._kind), Page.show)
        else:
            self.page.refresh()

    def _build(self, kind: type[Page]) -> Generator[float, None, Page]:
        made = kind(self.session)
        yield 0.2
        # A command may have wanted the page meanwhile.
        if (page := self.findChild(kind)) is None:
            page = made
            page.hide()
            self._rooms[kind].addWidget(page)
        yield 0.4
        page.ensurePolished()
        yield 0.6
        page.refresh()
        yield 0.9
        return page
