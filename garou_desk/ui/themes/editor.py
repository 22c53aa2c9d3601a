"""The theme editor: its pages, beside a spread of cards that follows each edit."""

from collections.abc import Callable

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from garou_desk.campaign.commands.looks import is_of_looks
from garou_desk.campaign.history import Motion, Step
from garou_desk.printing.finding import Part
from garou_desk.printing.look_checks import look_findings
from garou_desk.rules.errors import Refusal
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.album import album_of
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import undo_keys
from garou_desk.ui.themes import files
from garou_desk.ui.themes.look_pages import CardsPage, GroupsPage, KindsPage
from garou_desk.ui.themes.page import EditorPage
from garou_desk.ui.themes.specimens import specimens
from garou_desk.ui.themes.spread import Spread
from garou_desk.ui.themes.start_page import StartPage
from garou_desk.ui.themes.theme_pages import BackPage, FramePage
from garou_desk.ui.widgets.basics import Elided, breakable, button, column, finish_typing, join_tab_order, label, row
from garou_desk.ui.widgets.fields import CheckField
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.wording import tell

_WIDTH, _PAGE_WIDTH = 1320, 630
_PAGES: dict[Part, tuple[str, Callable[[Session], EditorPage]]] = {
    Part.START: ("Themes", StartPage),
    Part.FRAME: ("Frame and type", FramePage),
    Part.KINDS: ("Kinds of card", KindsPage),
    Part.BACK: ("Back and logo", BackPage),
    Part.GROUPS: ("Packs and tribes", GroupsPage),
    Part.CARDS: ("Single cards", CardsPage),
}


class ThemeEditor(Overlay):
    def __init__(self, source: QWidget, session: Session, key: str = "") -> None:
        """``key`` is as for ``open_themes``."""
        self.session = session
        self.tabs, self._stack = QTabBar(drawBase=False, expanding=False), QStackedWidget()
        self.tabs.setAccessibleName("Parts of the theme")
        self._pages: dict[Part, EditorPage] = {}
        for title, _ in _PAGES.values():
            self.tabs.addTab(title)
        self.spread = Spread(album_of(session))
        self.grey = CheckField("Show in greyscale", False, self.spread.show_grey)
        self.outcome, self.error = Elided(role="muted"), label(role="error", wrap=True)
        self.error.setMinimumWidth(px(80))
        self.warning = label(role="warning", wrap=True)
        self.warning.setAccessibleName("Warnings")
        self._undo = button("Undo", self.undo, hint="Take back the last change of look (Ctrl+Z)")
        save = button("Save to a file…", self._save, hint="With its logo and pictures, for another campaign")
        load = button("Load from a file…", self._load, hint="A theme that was saved from another campaign")
        body = row((column((self._stack, 1), self.warning), 0), (self.spread, 1), gap=16)
        foot = row(save, load, (self.outcome, 1), (self.error, 1), self._undo, button("Close", self.dismiss))
        super().__init__(source, "Card theme", row((self.tabs, 1), self.grey), (body, 1), foot, width=_WIDTH)
        # A click on a button leaves the keyboard in the page.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._fit()
        part, _, which = key.partition("/")
        self.tabs.setCurrentIndex(list(_PAGES).index(Part(part or Part.START)))
        self.tabs.currentChanged.connect(self._turn)
        session.changed.connect(self._campaign_changed)
        session.refused.connect(self._refused)
        session.said.connect(self._report)
        self._turn()
        if which:
            self.page.go(which)
            self._show_spread()
        self.page.setFocus()

    @property
    def page(self) -> EditorPage:
        return self._pages[self._part]

    @property
    def _part(self) -> Part:
        return list(_PAGES)[self.tabs.currentIndex()]

    def accept(self) -> None:
        self.page.accept()

    def dismiss(self) -> None:
        if not self.isHidden():
            finish_typing(self)
        super().dismiss()

    def undo(self) -> None:
        self.session.undo(is_of_looks)

    def own_keys(self) -> dict[Key, Callable[[], object]]:
        tabs = {Key.NEXT_PAGE: lambda: self._step(1), Key.PREVIOUS_PAGE: lambda: self._step(-1)}
        return undo_keys(self.session, is_of_looks) | tabs

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _step(self, by: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + by) % self.tabs.count())
        self.page.setFocus()

    def _fit(self) -> None:
        self.card.setFixedSize(min(px(_WIDTH), self.width() - 24), min(px(900), self.height() - 24))
        for each in (self._stack, self.warning):
            each.setFixedWidth(min(px(_PAGE_WIDTH), self.card.width() * 2 // 3))

    def _turn(self) -> None:
        finish_typing(self)
        if self._part not in self._pages:
            page = self._pages[self._part] = _PAGES[self._part][1](self.session)
            self._stack.addWidget(page)
            page.moved.connect(self._show_spread)
            join_tab_order(self.grey.box, page)
            self.claim_keys()
        self._stack.setCurrentWidget(self.page)
        self._report("")
        self._refresh()

    def _campaign_changed(self, step: Step) -> None:
        if not self.isHidden():
            self._report(tell(step.change.label) if step.motion is Motion.DO else "")
            self._refresh()

    def _refresh(self) -> None:
        self.page.refresh()
        self._undo.setEnabled(self.session.desk.next_undo(is_of_looks) is not None)
        self._show_spread()

    def _show_spread(self) -> None:
        theme = self.page.theme()
        campaign = evolve(self.session.campaign, themes={theme.id: theme})
        self.spread.show_specimens(specimens(campaign, self.page.subject()))
        # A warning about what is being edited comes first.
        found = sorted(look_findings(campaign), key=lambda each: each.key != self._place())
        more = f" Preflight lists {len(found) - 1} more." if found[1:] else ""
        self.warning.setText(f"⚠ {breakable(found[0].text[:260])}{more}" if found else "")
        self.warning.setVisible(bool(found))

    def _place(self) -> str:
        return f"{self._part}/{self.page.which}" if self.page.which else self._part

    def _save(self) -> None:
        self._try(files.save)

    def _load(self) -> None:
        self._try(files.load)

    def _try(self, action: Callable[[QWidget, Session], str]) -> None:
        try:
            self._report(action(self, self.session))
        except Refusal as refusal:
            self._refused(refusal)

    def _refused(self, refusal: Refusal) -> None:
        self.outcome.hide()
        self.error.setText(breakable(tell(refusal.fact)))
        self.error.show()

    def _report(self, text: str) -> None:
        self.error.hide()
        self.outcome.setText(text)
        self.outcome.show()
