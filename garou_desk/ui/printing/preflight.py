"""The list of what to mend before printing. Each line leads to where it is mended."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from garou_desk.printing.finding import Finding, Where
from garou_desk.printing.preflight import findings
from garou_desk.printing.proof import proofread
from garou_desk.ui.printing.options import card_size
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.album import album_of
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.shared.session import Session
from garou_desk.ui.themes.entry import open_themes
from garou_desk.ui.widgets.basics import breakable, button, label, row
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import counted


class PreflightView(Overlay):
    def __init__(self, source: QWidget, session: Session, open_print: Callable[[QWidget, Session], None]) -> None:
        self._open_print = open_print
        self.session = session
        self.found: list[Finding] = []
        self.summary = label(role="muted", wrap=True)
        self.list = RowList("Findings", Density.LINE)
        self.list.setFixedHeight(px(Density.LINE.value) * 10 + 2)
        self.in_full = label(wrap=True)
        self.in_full.setMinimumHeight(px(40))
        self.list.moved.connect(self._show_in_full)
        print_button = button("Print…", lambda: open_print(self, session), "primary")
        buttons = row(button("Close", self.dismiss), print_button)
        super().__init__(source, "Preflight", self.summary, self.list, self.in_full, buttons, width=780)
        self.checker = Runner(self)
        buttons.insertWidget(0, RunnerBar(self.checker, "Checking", wide=True), 1)
        self.list.clicked.connect(self._go)
        self.checker.progressed.connect(self._show)
        self.checker.refused.connect(self.summary.setText)
        session.changed.connect(self._check)
        self._check()
        self.list.setFocus()

    def accept(self) -> None:
        if self.found:
            self._go()
        elif not self.checker.busy:
            self._open_print(self, self.session)

    def _check(self) -> None:
        self._size = card_size(self.session.preferences)
        campaign, self.found = self.session.campaign, []
        self.checker.run(lambda _: findings(campaign), self._proofread)
        self._show()

    def _proofread(self, found: list[Finding]) -> None:
        self.found = found
        album = album_of(self.session)
        self.checker.run(proofread(self.session.campaign, self._size, self.found, album), lambda _: self._show())
        self._show()

    def _show(self) -> None:
        self.list.empty = "" if self.checker.busy else "Nothing to mend. The cards are ready to print."
        texts = [each.text for each in self.found]
        self.list.show_rows(LazyRows(range(len(texts)), lambda index: Row(key=str(index), title=texts[index])))
        if not self.list.current:
            self.list.select("0")
        self._show_in_full()
        looked = "missing cards, duplicate names, effects that cannot work, unknown words in braces, poor contrast, "
        looked += f"missing or coarse pictures, missing typefaces and letters, and overflow ({self._size.words})."
        if self.checker.busy:
            self.summary.setText(f"Looking for {looked}")
        elif self.found:
            self.summary.setText(
                f"{counted(len(self.found), 'thing')} to check. Click one, or press Enter, to go to it."
            )
        else:
            self.summary.setText(f"Looked for {looked}")

    def _show_in_full(self) -> None:
        """The list cuts a long finding short."""
        text = self.found[int(self.list.current)].text if self.list.current else ""
        self.in_full.setText(breakable(text[:400]))

    def _go(self) -> None:
        if not self.list.current:
            return
        finding = self.found[int(self.list.current)]
        self.dismiss()
        if finding.where is Where.THEME:
            open_themes(self, self.session, finding.key)
        else:
            self.session.show(finding.where, finding.key)
