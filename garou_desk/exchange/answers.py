"""What the user has said in an import's preview. Her file itself is never changed."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve, field

from garou_desk.exchange import cells
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.reading import Finding, Place, Subject, Verdict
from garou_desk.exchange.sheets import Sheet
from garou_desk.exchange.sources import Source
from garou_desk.rules.frozen import frozen


class Mend(NamedTuple):
    was: Cell
    now: str


@frozen(kw_only=True)
class Answers:
    mends: Mapping[Place, Mend] = field(factory=dict)
    # Rows that she has left out for a problem, which may have kept them from being anyone's.
    dropped: frozenset[Place] = frozenset()
    # Whether each character or card is imported, and each change by its key, where she has said.
    rows: Mapping[Subject, bool] = field(factory=dict)
    changes: Mapping[Subject, Mapping[str, bool]] = field(factory=dict)
    # The id of the character whom a new name means or, for a newcomer, nothing.
    matches: Mapping[Subject, str] = field(factory=dict)

    def mending(self, sheet: Sheet, row: int, column: int, text: str) -> "Answers":
        """``sheet`` is as it was read. Typing what it says takes the mend back."""
        place, was = sheet.place(row, column), sheet.at(row, column)
        mends = {at: mend for at, mend in self.mends.items() if at != place}
        # A date or an error that is typed out again has become text.
        if text != was:
            mends[place] = Mend(was, text)
        return evolve(self, mends=mends)

    def dropping(self, place: Place) -> "Answers":
        """Leaves out the row of this place, or brings it back."""
        return evolve(self, dropped=self.dropped ^ {Place(place.sheet, place.row)})

    def ticking(self, rows: Mapping[Subject, bool]) -> "Answers":
        return evolve(self, rows={**self.rows, **rows})

    def deciding(self, changes: Mapping[Subject, Mapping[str, bool]]) -> "Answers":
        merged = {subject: {**self.changes.get(subject, {}), **taken} for subject, taken in changes.items()}
        return evolve(self, changes={**self.changes, **merged})

    def matching(self, subject: Subject, who: str) -> "Answers":
        """A character can be only one row's."""
        others = {each: key for each, key in self.matches.items() if not who or key != who}
        return evolve(self, matches=others | {subject: who})

    def for_new_reading(self, source: Source) -> "Answers":
        """Once the file is read again, rows may have moved and values changed. What goes by name still holds."""
        sheets = {sheet.name: sheet for sheet in source.sheets}
        mends = {
            place: mend
            for place, mend in self.mends.items()
            if place.sheet in sheets and sheets[place.sheet].at(place.row or 0, place.column or 0) == mend.was != ""
        }
        return evolve(self, mends=mends, dropped=frozenset(), changes={})

    def laid_over(self, source: Source) -> Source:
        """With her mends made and her dropped rows blank, and a line in the report for each."""
        findings = list(source.findings)
        return evolve(source, sheets=[self._mended(sheet, findings) for sheet in source.sheets], findings=findings)

    def _mended(self, sheet: Sheet, findings: list[Finding]) -> Sheet:
        rows = list(sheet.rows)
        for place, (was, now) in self.mends.items():
            if place.sheet == sheet.name and place.row is not None and place.column is not None:
                line = rows[place.row] = [*rows[place.row]]
                line += [""] * (place.column + 1 - len(line))
                line[place.column] = now
                text = f"You changed {cells.quoted(was)} to {cells.quoted(now)}, for this import only."
                findings.append(Finding(Verdict.NOTE, place, text))
        for place in sorted(self.dropped):
            if place.sheet == sheet.name and place.row is not None:
                rows[place.row] = []
                findings.append(Finding(Verdict.SKIP, place, f"Row {place.row + 1}, which you left out."))
        return evolve(sheet, rows=rows)
