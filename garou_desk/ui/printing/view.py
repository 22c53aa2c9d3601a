"""The print view: what to print, how, and the pages as they will come out."""

from collections.abc import Callable, Collection
from functools import partial

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from garou_desk.campaign.commands.prints import is_of_prints, record_print
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.history import Step
from garou_desk.campaign.state import Table
from garou_desk.printing.job import Extra, Job, Order
from garou_desk.printing.preflight import findings
from garou_desk.rules.errors import Refusal
from garou_desk.storage.rehearsal import Rehearsed
from garou_desk.ui.printing import destinations
from garou_desk.ui.printing.album import album_of
from garou_desk.ui.printing.chooser import Chooser
from garou_desk.ui.printing.contents import Contents, Signals
from garou_desk.ui.printing.destinations import Delivery
from garou_desk.ui.printing.options import Options
from garou_desk.ui.printing.preview import Pager, PageView
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.large_changes import LargeChange
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import undo_keys
from garou_desk.ui.widgets.basics import ENTER_KEYS, button, column, label, row, scrolling
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.wording import counted, tell

# The first page is laid out before the preflight competes with it.
_CHECK_AFTER_MS = 150
_WIDTH = 1240
Ask = Callable[[QWidget, Session, Job], Delivery | None]


class PrintView(Overlay):
    def __init__(
        self,
        source: QWidget,
        session: Session,
        open_preflight: Callable[[QWidget, Session], None],
        chooser: Chooser,
        changed_only: bool,
    ) -> None:
        self.session = session
        self._delivery: Delivery | None = None
        self._extras: Collection[Extra] = ()
        self.chooser, self.job = chooser, Job(session.campaign, Order())
        self.contents, self._signals = Contents(session), Signals(session)
        self.options = Options(session.preferences, self._signals)
        self.page, self.pager = PageView("The page as printed"), Pager("Page")
        self.summary = label(role="muted", wrap=True)
        self._shortened = label(role="warning", wrap=True)
        self.outcome, self.error = label(wrap=True), label(role="error", wrap=True)
        for line in (self.outcome, self.error):
            # A long path must not push the buttons away.
            line.setMinimumWidth(px(80))
        self._preflight = button("Preflight", lambda: open_preflight(self, session))
        self._close = button("Close", self._cancel_or_close)
        self._export_buttons = [
            button("Printer…", partial(self._send, destinations.ask_for_printer)),
            button("Export PNG…", partial(self._send, destinations.ask_for_pngs)),
            button("Export PDF…  ↵", partial(self._send, destinations.ask_for_pdf), "primary"),
        ]
        choices = scrolling(column(self.options))
        choices.setFixedWidth(px(285))
        preview = column((self.page, 1), row((self.summary, 1), self.pager), self._shortened, gap=4)
        self._links = (
            button("Theme…", partial(self._go_to, "theme"), "link", "Colours, typefaces and the back"),
            button("Sheets and handouts…", partial(self._go_to, "writings"), "link", "Write what goes with the cards"),
        )
        packets = column((self.chooser, 1), self.contents, row(*self._links, None, gap=0), gap=2)
        body = row((packets, 4), choices, (preview, 5), gap=16)
        report = column(self.outcome, self.error, gap=2)
        foot = row(self._preflight, (report, 1), self._close, *self._export_buttons)
        super().__init__(source, "Print", (body, 1), foot, width=_WIDTH)
        self.planner, self.exporter, self._checker = Runner(self), Runner(self), Runner(self, _CHECK_AFTER_MS)
        preview.addWidget(RunnerBar(self.planner, "Laying out", wide=True))
        report.addWidget(RunnerBar(self.exporter, "Exporting", wide=True))
        self._fit()
        if changed_only:
            self.options.changed_only.show_value(True)
        self.chooser.changed.connect(self._choices_changed)
        self.options.changed.connect(self._choices_changed)
        self.pager.turned.connect(self._show_page)
        self.planner.progressed.connect(self._show_plan)
        for runner in (self.planner, self.exporter):
            runner.refused.connect(self._failed)
        session.changed.connect(self._campaign_changed)
        session.said.connect(self._report)
        session.refused.connect(self._refused)
        self.claim_keys()
        self._report("")
        self._shortened.hide()
        self.options.show_restyled(0)
        self._show_campaign()
        self._plan()
        self.chooser.tree.setFocus()

    def own_keys(self) -> dict[Key, Callable[[], object]]:
        if self.chooser.search.hasFocus() and self.chooser.search.isUndoAvailable():
            return {}
        actions = undo_keys(self.session, is_of_prints)
        # A job on its way out is counted against the prints that it was planned from.
        return dict.fromkeys(actions, lambda: None) if self._delivery else actions

    def keyPressEvent(self, event: QKeyEvent) -> None:
        typing = isinstance(self.focusWidget(), QLineEdit)
        if event.key() in ENTER_KEYS and not typing:
            self._export_buttons[-1].click()
        elif event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.pager.turn(-1 if event.key() == Qt.Key.Key_PageUp else 1)
        elif event.key() == Qt.Key.Key_Escape:
            self._cancel_or_close()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # A stray click must not throw a long export away.
        if not self._delivery:
            super().mousePressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def hideEvent(self, event: QHideEvent) -> None:
        # A minimised window carries on.
        if not event.spontaneous():
            self.planner.cancel()
            self._cancel()
            self._let_go()

    def _let_go(self) -> None:
        """To free the layout of thousands of cards at once would hold the window."""
        if self.job.faces:
            runner = Runner(self.window())
            runner.run(self.job.emptying(), lambda _: runner.deleteLater())

    def _fit(self) -> None:
        self.card.setFixedSize(min(px(_WIDTH), self.width() - 24), min(px(980), self.height() - 24))

    def _cancel_or_close(self) -> None:
        if self._delivery:
            self._cancel()
        else:
            self.dismiss()

    def _go_to(self, place: str) -> None:
        self.dismiss()
        self.session.show("cards", place)

    def _show_campaign(self) -> None:
        self.contents.show_campaign()
        self._signals.show_campaign()
        self.options.show_campaign(self.session.campaign)
        campaign = self.session.campaign
        self._checker.run(lambda _: bool(findings(campaign)), self._warn)

    def _warn(self, wanted: bool) -> None:
        self._preflight.setText("⚠ Preflight has warnings" if wanted else "Preflight")

    def _campaign_changed(self, step: Step) -> None:
        if self.isHidden():
            return
        if step.change.touches(Table.CHARACTERS, Table.CARDS, Table.SETTINGS, Table.WRITINGS):
            self.chooser.show_campaign(self.session.campaign)
            self._show_campaign()
        self._choices_changed()

    def _choices_changed(self) -> None:
        """A job that is on its way out keeps the campaign that it began with."""
        if not self._delivery:
            self._report("")
            self._plan()

    def _plan(self) -> None:
        self.page.album = album_of(self.session)
        self._renew(Job(self.session.campaign, self.options.order(self.chooser.selection), self.page.album))
        added = [extra for extra in self.job.order.extras if extra not in self._extras]
        self._extras = self.job.order.extras
        self.planner.run(self.job.plan(), lambda _: self._turn_to(added[0]) if added else self._show_plan())
        self._enable()

    def _renew(self, job: Job) -> None:
        self._let_go()
        self.job = job

    def _turn_to(self, extra: Extra) -> None:
        """A page that has just been ticked is shown, wherever it falls."""
        self.pager.index = self.job.starts[extra]
        self._show_plan()

    def _show_plan(self) -> None:
        job, pages = self.job, len(self.job.pages)
        self.page.empty = "Laying out…" if self.planner.busy else self._why_empty()
        self.summary.setText("Counting…" if self.planner.busy else job.contents)
        self._shortened.setText(f"⚠ The roster shortens the rows of {counted(job.shortened, 'character')}, at each …")
        self._shortened.setVisible(job.shortened > 0)
        if not self.planner.busy:
            self.options.show_restyled(job.restyled)
        if not self.planner.busy or pages > self.pager.index:
            self.pager.set_count(pages)
            self._show_page()
        self._enable()

    def _why_empty(self) -> str:
        campaign, order = self.job.campaign, self.job.order
        if not (campaign.cast() or campaign.cards):
            return "There is nothing to print yet. Add characters in Cast."
        if self.job.restyled:
            return "The ticked cards say what they said. To print them in their new look, tick that under Cards."
        if order.changed_only and order.selection:
            return "None of the ticked cards has changed since it was last printed."
        return "Tick a packet, a card or an extra page."

    def _show_page(self) -> None:
        pages = self.job.pages
        self.page.show_page(pages[self.pager.index]() if self.pager.index < len(pages) else None)

    def _enable(self) -> None:
        sending = self._delivery is not None
        if sending:
            self._close.setFocus()
        self._close.setText("Cancel" if sending else "Close")
        for widget in (self.chooser, self.contents, self.options, self._preflight, *self._links):
            widget.setEnabled(not sending)
        for each in self._export_buttons:
            each.setEnabled(not sending and (self.planner.busy or bool(self.job.pages)))
        if self.job.order.setup.shop:
            self._export_buttons[0].setEnabled(False)

    def _send(self, ask: Ask) -> None:
        """Whatever is left of the layout is done first, in view and open to Cancel."""
        if self.planner.busy:
            self.planner.cancel()
            self._renew(Job(self.job.campaign, self.job.order, self.job.album))
            self._start(Delivery(self.job.plan(), "", "Cancelled."), partial(self._planned, ask))
            return
        try:
            delivery = ask(self, self.session, self.job) if self.job.pages else None
        except Refusal as refusal:
            self._refused(refusal)
            # Whatever stood in the way, Enter now offers a PDF.
            self._export_buttons[-1].setFocus()
            return
        if delivery:
            self._start(delivery, partial(self._sent, delivery, self.job))

    def _start(self, delivery: Delivery, done: Callable[[], object]) -> None:
        self._delivery = delivery
        self._report("Working…")
        self._enable()
        self.exporter.run(delivery.steps, lambda _: done())

    def _planned(self, ask: Ask) -> None:
        self._delivery = None
        self._report("")
        self._show_plan()
        self._send(ask)

    def _sent(self, delivery: Delivery, job: Job) -> None:
        if not self.options.record.value():
            self._end(delivery.done)
            return

        def record(desk: Desk) -> None:
            if (prints := job.prints) or job.collected:
                desk.do(record_print, prints, job.collected)

        def take(rehearsed: Rehearsed | None) -> None:
            if rehearsed is None:
                self._end(delivery.done)
            elif large.is_stale:
                self._sent(delivery, job)
            elif large.take(rehearsed):
                self._end(f"{delivery.done}\nIt now counts as printed. Ctrl+Z takes that back.")

        # It has come out, so Cancel can only keep it from counting.
        self._delivery = evolve(delivery, cancelled=f"{delivery.done}\nIt does not count as printed.")
        large = LargeChange(self.session, record)
        self.exporter.run(large.work_out, take)

    def _failed(self, reason: str) -> None:
        self._delivery = None
        self._report(reason, failed=True)
        self._show_plan()

    def _refused(self, refusal: Refusal) -> None:
        self._report(tell(refusal.fact), failed=True)

    def _cancel(self) -> None:
        if self._delivery:
            self.exporter.cancel()
            self._end(self._delivery.cancelled)

    def _end(self, said: str) -> None:
        self._delivery = None
        self._report(said)
        if self.isVisible():
            self._plan()

    def _report(self, text: str, failed: bool = False) -> None:
        for line, shown in ((self.outcome, not failed), (self.error, failed)):
            line.setText(text if shown else "")
            line.setVisible(shown)
