"""What an import would add, change and skip. Nothing changes until it is accepted."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.records import Card, Character
from garou_desk.exchange import report
from garou_desk.exchange.answers import Answers
from garou_desk.exchange.plan import Plan, apply_plan, make_plan
from garou_desk.exchange.reading import Finding, Verdict
from garou_desk.exchange.sources import Source
from garou_desk.lab.work import Progress
from garou_desk.rules.errors import Refusal
from garou_desk.storage import library
from garou_desk.storage.rehearsal import Rehearsed
from garou_desk.ui.exchange.for_all import ForAll
from garou_desk.ui.exchange.making import ImportedCards
from garou_desk.ui.exchange.mapping import ColumnMapper
from garou_desk.ui.exchange.particulars import TONES, Particulars, tick
from garou_desk.ui.exchange.pictures import ImportedPictures
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.large_changes import LargeChange
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, label, row
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import tell

_WIDTH, _HEIGHT = 1180, 680


class ImportPreview(Overlay):
    """``read`` opens the source. Files, unlike pasted cells, can be read ``again`` once the user has mended them."""

    def __init__(self, parent: QWidget, session: Session, name: str, read: Callable[[], Source], again: bool) -> None:
        self._session, self._read = session, read
        self._source = self._mended = Source(name)
        self.plan = Plan(name)
        self._answers, self._reading = Answers(), True
        self._pictures = ImportedPictures()
        self._summary = label("Reading…", "title", wrap=True)
        self.list = RowList("What the import would do: Space ticks a row", Density.WRAPPED, Columns(lead=66))
        self._left_out: set[str] = set()
        self._leave = button("", self._toggle_sheet, "link")
        self._leave.hide()
        self.particulars = Particulars(lambda: self._answers, self._leave)
        self._for_all = ForAll(lambda: self._answers, self._answer)
        self._mapper = ColumnMapper(self._replan)
        self._making = ImportedCards(lambda: self._answer(self._answers, False))
        self._advice = label(role="muted", wrap=True)
        reread = [button("Read again", self._read_again, hint="After you have mended and saved the file")]
        self._buttons = [*(reread if again else ()), button("Cancel", self.dismiss)]
        self._accept = button("Import  ↵", self.accept, "primary")
        foot = row((self._advice, 1), *self._buttons, self._accept)
        super().__init__(
            parent,
            f"Import {name[:80]}",
            self._summary,
            (row((column((self.list, 1), self._for_all, gap=2), 8), (self.particulars, 7), gap=14), 1),
            self._mapper,
            self._making,
            foot,
            width=_WIDTH,
        )
        self.runner = Runner(self)
        foot.insertWidget(1, RunnerBar(self.runner, "Progress"))
        self.runner.refused.connect(self._refuse)
        self._fit()
        self._order_tabs()
        self.list.moved.connect(self._explain)
        self.list.moved.connect(self._show_columns)
        self.particulars.answered.connect(self._answer)
        # An undo behind the preview changes what the import would do.
        session.changed.connect(self._campaign_changed)
        self._read_again()
        self.list.setFocus()

    def accept(self) -> None:
        """Until the work is done nothing has changed, and any other answer or change takes its place."""
        plan, path, pictures = self.plan, self._session.store.path, self._pictures
        large = LargeChange(self._session, lambda desk: desk.do(apply_plan, plan), backup="import")

        def work(progress: Progress) -> Rehearsed | Refusal | None:
            try:
                rehearsed = large.work_out(progress)
                pictures.keep(plan, path)
            except Refusal as refusal:
                return refusal
            return rehearsed

        if self._accept.isEnabled():
            self.list.setFocus()
            self._accept.setEnabled(False)
            self._advice.setText("Importing… Cancel leaves the campaign as it is.")
            self.runner.run(work, partial(self._apply, plan, large))

    def _apply(self, plan: Plan, large: LargeChange, outcome: Rehearsed | Refusal | None) -> None:
        session = self._session
        self._accept.setEnabled(True)
        if isinstance(outcome, Refusal):
            self._advice.setText(f"Nothing was imported. {tell(outcome.fact)}")
            return
        self.dismiss()
        if large.take(outcome):
            if shown := [record for record in plan.records if isinstance(record, Character | Card)]:
                first = min(shown, key=lambda record: isinstance(record, Card))
                session.show("cast" if isinstance(first, Character) else "cards", first.id)
            session.say(f"Imported {plan.name}: {report.summary(plan.findings, done=True)}. Undo takes it all back.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.list.hasFocus():
            self._toggle_row()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.card.setFixedSize(min(px(_WIDTH), self.width() - px(40)), min(px(_HEIGHT), self.height() - px(40)))

    def _order_tabs(self) -> None:
        stops = (
            self.list,
            *self.particulars.stops,
            self._leave,
            *self._for_all.stops,
            *self._mapper.stops,
            *self._buttons,
        )
        for earlier, later in pairwise((*stops, self._accept)):
            QWidget.setTabOrder(earlier, later)

    def _refuse(self, reason: str) -> None:
        self.dismiss()
        self._session.refuse(f"{reason} Nothing was imported.")

    def _read_again(self) -> None:
        def done(source: Source) -> None:
            self._source, self._pictures, self._reading = source, ImportedPictures(), False
            self._answers = self._answers.for_new_reading(source)
            self._replan()

        read, self._reading = self._read, True
        self._accept.setEnabled(False)
        self.runner.run(lambda _: read(), done)

    def _campaign_changed(self) -> None:
        """The signal's Step is nothing to ``_replan``."""
        self._replan()

    def _finding(self) -> Finding | None:
        return self.plan.findings[int(self.list.current)] if self.list.current else None

    def _show_columns(self) -> None:
        if finding := self._finding():
            self._mapper.point_at(finding.place)

    def _toggle_sheet(self) -> None:
        if finding := self._finding():
            self._left_out ^= {finding.place.sheet}
            self._replan(lambda each: each.place.sheet == finding.place.sheet)
            self.list.setFocus()

    def _toggle_row(self) -> None:
        if (finding := self._finding()) and finding.subject and finding.listed_as:
            self._answer(self._answers.ticking({finding.subject: not self._is_ticked(finding)}), False)

    def _is_ticked(self, finding: Finding) -> bool:
        """It goes by her answer, so that the box changes before the plan has been made again."""
        usual = finding.verdict is not Verdict.SKIP
        return self._answers.rows.get(finding.subject, usual) if finding.subject else usual

    def _answer(self, answers: Answers, dealt_with: bool) -> None:
        """Once a line is ``dealt_with``, the list goes on to the next that needs her."""
        self._answers, finding = answers, self._finding()
        self.list.viewport().update()
        if dealt_with or finding is None:
            mending = self.particulars.cell.box.hasFocus()
            self.list.setFocus()
            self._replan(_needs_her, mending=mending)
        else:
            self._replan(lambda each: each.subject == finding.subject and not each.likely, stay=True)

    def _replan(
        self, wanted: Callable[[Finding], bool] = lambda _: True, stay: bool = False, mending: bool = False
    ) -> None:
        """Then the list is on the first line that is ``wanted``, unless it is to ``stay`` and she has moved on.

        While she is ``mending`` cells, she can type straight on in the next bad one.
        """
        if self.isHidden() or self._reading:
            return
        desk, source, answers = self._session.desk, self._source.without(self._left_out), self._answers
        campaign, choices, take_in = desk.campaign, self._mapper.choices, self._pictures.take_in
        was_on, make_cards = self.list.current, self._making.for_a_plan()

        def work(progress: Progress) -> Plan:
            templates, new_id = library.template, desk.world.new_id
            return make_plan(source, campaign, templates, new_id, choices, take_in, answers, progress, make_cards)

        def done(plan: Plan) -> None:
            self._mapper.offer(plan.outline, campaign.settings.own_fields)
            place = next((index for index, each in enumerate(plan.findings) if wanted(each)), 0)
            if stay and self.list.current != was_on:
                place = min(self.list.currentIndex().row(), len(plan.findings) - 1)
            first = not self.plan.findings
            self._show(plan, place)
            if first:
                self._show_columns()
            if mending and self.list.hasFocus():
                self.particulars.go_to_bad_cell()

        self._accept.setEnabled(False)
        self.runner.run(work, done)

    def _show(self, plan: Plan, place: int) -> None:
        self.plan, findings = plan, plan.findings
        self._mended = self._answers.laid_over(self._source)
        self._summary.setText(report.summary(findings))
        self._making.catch_up()
        waiting = plan.count(Verdict.PROBLEM) or plan.count(Verdict.ASK) or self._making.busy
        self._accept.setEnabled(plan.worth_applying and not waiting)
        self._advice.setText(_advice(plan, self._making.busy))
        self._for_all.offer(findings)
        self.list.empty = "The headings were found, but no rows under them. Add a row for each character."
        self.list.show_rows(LazyRows(range(len(findings)), lambda index: self._row(index, findings[index])))
        self.list.select_at(place)
        self._explain()

    def _explain(self) -> None:
        finding = self._finding()
        name = finding.place.sheet if finding else None
        sheet, mended = (
            next((each for each in source.sheets if each.name == name), None) for source in (self._source, self._mended)
        )
        self.particulars.explain(finding, sheet, mended, self.plan.absent)
        self._leave.hide()
        if sheet and (len(self._source.sheets) > 1 or sheet.name in self._left_out):
            self._leave.setText("Read this sheet after all" if sheet.name in self._left_out else "Leave this sheet out")
            self._leave.show()

    def _row(self, index: int, finding: Finding) -> Row:
        return Row(
            key=str(index),
            lead=finding.verdict.value,
            lead_tone=TONES.get(finding.verdict, "muted"),
            title=finding.text,
            detail=report.gist(finding),
            chips=(tick(self._is_ticked(finding), self._toggle_row),) if finding.listed_as else (),
            dim=finding.verdict is Verdict.SAME,
        )


def _needs_her(finding: Finding) -> bool:
    return finding.verdict in (Verdict.PROBLEM, Verdict.ASK) or bool(finding.likely)


def _advice(plan: Plan, making_cards: bool) -> str:
    if plan.count(Verdict.PROBLEM):
        return "Nothing can be imported while there is a problem. Mend each one, here or in the sheet, or leave it out."
    if plan.count(Verdict.ASK):
        return "Some values have changed both here and in the sheet since the last import. Choose which to keep."
    if making_cards:
        return "Nothing has changed yet. Import is ready once the cards are made."
    if plan.changes_anything:
        return "Nothing has changed yet. Wounds and burned skills are kept, and one undo takes it back."
    if plan.worth_applying:
        return "No character or card would change. Import to have this remembered for next time."
    if plan.count(Verdict.KEEP) or any(each.listed_as and each.verdict is Verdict.SKIP for each in plan.findings):
        return "There is nothing to import, since no change is ticked."
    return "There is nothing to import: the campaign has all of this already." if plan.findings else ""
