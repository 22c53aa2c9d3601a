"""What an import would add, change and skip. Nothing changes until it is accepted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from garou_desk.campaign.records import Card, Character
from garou_desk.exchange import report
from garou_desk.exchange.plan import Plan, apply_plan, make_plan
from garou_desk.exchange.reading import Finding, Verdict
from garou_desk.exchange.sources import Source
from garou_desk.rules.errors import Refusal
from garou_desk.storage import library
from garou_desk.ui.exchange.excerpt import Excerpt
from garou_desk.ui.exchange.mapping import ColumnMapper
from garou_desk.ui.exchange.pictures import ImportedPictures
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import breakable, button, column, label, row, scrolling
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import tell

_TONES = {Verdict.PROBLEM: "bad", Verdict.NOTE: "warning", Verdict.ADD: "good", Verdict.CHANGE: "DF"}
_WIDTH, _HEIGHT = 1080, 660


def read_or_refuse(session: Session, read: Callable[[], Source]) -> Source | None:
    """Reads under a wait cursor. A refusal is shown, and gives None."""
    try:
        with _busy():
            return read()
    except Refusal as refusal:
        session.refuse(f"{tell(refusal.fact)} Nothing was imported.")
        return None


class ImportPreview(Overlay):
    """``reread`` opens the files again, once the user has mended them."""

    def __init__(self, parent: QWidget, session: Session, source: Source, reread: Callable[[], Source] | None) -> None:
        self._session, self._source, self._reread = session, source, reread
        self._pictures = ImportedPictures()
        self._summary = label(role="title", wrap=True)
        self.list = RowList("What the import would do", Density.TWO_LINES, Columns(lead=66))
        self.list.empty = "The headings were found, but no rows under them. Add a row for each character."
        self._where, self._text = label(role="heading", wrap=True), label(wrap=True)
        self._details = label(role="muted", wrap=True)
        self.excerpt = Excerpt()
        self._left_out: set[str] = set()
        self._leave = button("", self._toggle_sheet, "link")
        told = (self._where, self._text, self.excerpt, self._details, row(self._leave, None), None)
        detail = scrolling(column(*told, gap=10, margin=6))
        self._mapper = ColumnMapper(self._replan)
        self._advice = label(role="muted", wrap=True)
        again = [button("Read again", self._read_again, hint="After you have mended and saved the file")]
        self._buttons = [*(again if reread else ()), button("Cancel", self.dismiss)]
        self._accept = button("Import  ↵", self.accept, "primary")
        super().__init__(
            parent,
            f"Import {source.name[:80]}",
            self._summary,
            (row((self.list, 4), (detail, 3), gap=14), 1),
            self._mapper,
            row((self._advice, 1), *self._buttons, self._accept),
            width=_WIDTH,
        )
        self._fit()
        for earlier, later in pairwise((self.list, self._leave, *self._mapper.stops, *self._buttons, self._accept)):
            QWidget.setTabOrder(earlier, later)
        self.list.moved.connect(lambda key: self._mapper.point_at(self.plan.findings[int(key)].place))
        self.list.moved.connect(self._explain)
        # An undo behind the preview changes what the import would do.
        session.changed.connect(self._replan)
        self._replan()
        self.list.setFocus()

    def accept(self) -> None:
        session, plan = self._session, self.plan
        if not self._accept.isEnabled():
            return
        try:
            session.store.back_up("import")
        except (Refusal, OSError) as error:
            self._advice.setText(f"Nothing was imported, since no backup could be made first. {error}")
            return
        try:
            self._pictures.keep(plan, session.store.path)
        except Refusal as refusal:
            self._advice.setText(f"Nothing was imported. {tell(refusal.fact)}")
            return
        self.dismiss()
        if session.do(apply_plan, plan):
            if shown := [record for record in plan.records if isinstance(record, Character | Card)]:
                first = min(shown, key=lambda record: isinstance(record, Card))
                session.show("cast" if isinstance(first, Character) else "cards", first.id)
            session.say(f"Imported {plan.name}: {report.summary(plan.findings, done=True)}. Undo takes it all back.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.card.setFixedSize(min(px(_WIDTH), self.width() - px(40)), min(px(_HEIGHT), self.height() - px(40)))

    def _read_again(self) -> None:
        if self._reread and (source := read_or_refuse(self._session, self._reread)):
            self._source, self._pictures = source, ImportedPictures()
            self._replan()
        else:
            self.dismiss()

    def _toggle_sheet(self) -> None:
        name = self.plan.findings[int(self.list.current)].place.sheet
        self._left_out ^= {name}
        self._replan()
        self.list.select_at(next((i for i, each in enumerate(self.plan.findings) if each.place.sheet == name), 0))
        self._explain()
        self.list.setFocus()

    def _replan(self) -> None:
        if self.isHidden():
            return
        self.plan = self._make_plan()
        self._mapper.offer(self.plan.outline, self._session.campaign.settings.own_fields)
        findings, problems = self.plan.findings, self.plan.count(Verdict.PROBLEM)
        self._summary.setText(report.summary(findings))
        self._accept.setEnabled(self.plan.changes_anything and not problems)
        if problems:
            then = "save the file and choose Read again" if self._reread else "copy and paste the cells again"
            self._advice.setText(f"Nothing can be imported while there is a problem. Mend each one, then {then}.")
        elif self.plan.changes_anything:
            self._advice.setText(
                "Nothing has changed yet. Wounds and burned skills are kept, and one undo takes it back."
            )
        elif findings:
            self._advice.setText("There is nothing to import: the campaign has all of this already.")
        else:
            self._advice.clear()
        self.list.show_rows(LazyRows(range(len(findings)), lambda index: _row(index, findings[index])))
        self.list.select_at(0)
        self._explain()

    def _make_plan(self) -> Plan:
        desk, source = self._session.desk, self._source.without(self._left_out)
        with _busy():
            choices, take_in = self._mapper.choices, self._pictures.take_in
            return make_plan(source, desk.campaign, library.template, desk.world.new_id, choices, take_in)

    def _explain(self) -> None:
        self.excerpt.hide()
        self._leave.hide()
        for each in (self._where, self._text, self._details):
            each.clear()
        if not self.list.current:
            return
        finding = self.plan.findings[int(self.list.current)]
        place = finding.place
        self._where.setText(_breakable(f"{finding.verdict}  ·  {place}"))
        self._text.setText(_breakable(finding.text))
        self._details.setText(_breakable("\n".join(finding.details)))
        self._details.setVisible(bool(finding.details))
        sheet = next((sheet for sheet in self._source.sheets if sheet.name == place.sheet), None)
        if sheet and (len(self._source.sheets) > 1 or sheet.name in self._left_out):
            self._leave.setText("Read this sheet after all" if sheet.name in self._left_out else "Leave this sheet out")
            self._leave.show()
        if sheet and place.row is not None:
            self.excerpt.point_at(sheet, place.row, place.column or 0, _TONES.get(finding.verdict, "text"))


@contextmanager
def _busy() -> Iterator[None]:
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()


def _row(index: int, finding: Finding) -> Row:
    return Row(
        key=str(index),
        # A short lead would be drawn large, as a figure.
        lead=finding.verdict.center(9),
        lead_tone=_TONES.get(finding.verdict, "muted"),
        title=finding.text,
        detail="; ".join(finding.details[:8]) or str(finding.place),
        dim=finding.verdict is Verdict.SAME,
    )


def _breakable(text: str) -> str:
    """The column of details is narrow."""
    return breakable(text, 24)
