"""The Lab workspace."""

from functools import partial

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
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace
from garou_desk.ui.widgets.basics import ENTER_KEYS, column

_REMEMBERED = "lab/page"


class LabWorkspace(Workspace):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.duels, self.challenges = DuelsPage(session), ChallengesPage(session)
        self.beads, self.groups = BeadsPage(session), GroupsPage(session)
        self.tune = TunePage(session)
        # Each page's name, and the feature that it needs, if any.
        self._pages: dict[Page, tuple[str, Feature | None]] = {
            self.duels: ("Duels", Feature.ATTRIBUTE_CARDS),
            self.challenges: ("Challenges", Feature.ATTRIBUTE_CARDS),
            self.beads: ("Bead fights", Feature.PULL_BAG),
            self.groups: ("Groups", None),
            self.tune: ("Tune", None),
        }
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("Lab pages")
        for page, (name, _) in self._pages.items():
            page.setContentsMargins(0, px(8), 0, 0)
            self.tabs.addTab(page, name)
            if name == session.preferences.recall(_REMEMBERED):
                self.tabs.setCurrentWidget(page)
        self.tabs.currentChanged.connect(self._page_changed)
        self.setLayout(column(self.tabs))
        self.setFocusProxy(self.tabs)

    @property
    def page(self) -> Page:
        return list(self._pages)[self.tabs.currentIndex()]

    def refresh(self) -> None:
        offered = self._offered()
        if self.page not in offered:
            self.tabs.setCurrentWidget(offered[0])
        for index, page in enumerate(self._pages):
            self.tabs.setTabVisible(index, page in offered)
            self.tabs.setTabEnabled(index, page in offered)
        self.page.refresh()

    def reveal(self, key: str) -> None:
        if key not in self.session.campaign.characters:
            return
        for page in self._offered():
            page.reveal(key)
        if self.page in (self.groups, self.tune):
            self.tabs.setCurrentWidget(self._offered()[0])
        self.page.refresh()

    def commands(self) -> list[Command]:
        show = self.tabs.setCurrentWidget
        found = [Command(f"Lab: {self._pages[page][0]}", partial(show, page)) for page in self._offered()]
        if self.page is self.duels:
            found.append(Command("Show the findings", partial(self.duels.side.setCurrentWidget, self.duels.findings)))
            found.append(Command("Compare a selection…", self.duels.who.ask))
            found.append(Command("Open the row's card", self.duels.open_card))
        if self.page is self.groups:
            found += [Command(f"Add to {side.name}…", side.ask) for side in self.groups.sides]
            found.append(Command.of(Key.SIMULATE, self.groups.calculate))
        return [*found, Command.of(Key.CANCEL, self.page.cancel)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.page.runner.busy:
            self.page.cancel()
        elif event.key() in ENTER_KEYS and self.page is self.groups:
            self.groups.run_button.click()
        elif event.key() in ENTER_KEYS and self.page is self.tune:
            self.tune.run_button.click()
        else:
            super().keyPressEvent(event)

    def _offered(self) -> list[Page]:
        return [page for page, (_, needs) in self._pages.items() if needs is None or self.session.campaign.has(needs)]

    def _page_changed(self) -> None:
        self.session.preferences.remember(_REMEMBERED, self._pages[self.page][0])
        self.page.refresh()
