"""What the author could not see: hidden sheets, and rows and columns that are hidden, folded or filtered away."""

from collections.abc import Iterator, Mapping
from itertools import filterfalse, groupby, islice

from attrs import evolve

from garou_desk.exchange import cells
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.choices import Choices
from garou_desk.exchange.reading import Finding, HiddenPart, Place, Reading, Verdict, column_letters
from garou_desk.exchange.sheets import Sheet
from garou_desk.wording import counted

# How many rows or columns of a run are named in its line. The details have them all.
_NAMED = 3
_CELLS_SHOWN = 3


def visible_part(sheet: Sheet, choices: Choices, reading: Reading) -> Sheet:
    """The sheet with blanks for what is hidden, unless she has included it. Whatever that leaves out is listed."""
    look = sheet.appearance
    if look.hidden and (count := sum(any(sheet.filled(row)) for row in range(len(sheet.rows)))):
        part = HiddenPart(sheet.place(), f"The sheet {sheet.title}", counted(count, "row"))
        if _leaves_out(part, "is hidden", (), choices, reading):
            return evolve(sheet, rows=[])
    if not look.hidden_rows and not look.hidden_columns:
        return sheet

    rows, columns = set[int](), set[int]()
    across = {row: _start([cell for _, cell in sheet.filled(row)]) for row in look.hidden_rows}
    down = {column: _start([sheet.at(row, column) for row in range(len(sheet.rows))]) for column in look.hidden_columns}
    for run in _runs(across):
        if _leaves_out_run(sheet.place(run[0]), "Row", {str(row + 1): across[row] for row in run}, choices, reading):
            rows.update(run)
    for run in _runs(down):
        lines = {column_letters(column): down[column] for column in run}
        if _leaves_out_run(sheet.place(None, run[0]), "Column", lines, choices, reading):
            columns.update(run)
    seen = [
        [] if row in rows else ["" if column in columns else cell for column, cell in enumerate(line)]
        for row, line in enumerate(sheet.rows)
    ]
    return evolve(
        sheet, rows=seen, appearance=evolve(look, hidden_rows=frozenset(rows), hidden_columns=frozenset(columns))
    )


def _start(line: list[Cell]) -> list[str]:
    """The first few things in a row or a column, by which she will know it."""
    return [cells.quoted(cell) for cell in islice(filterfalse(cells.is_blank, line), _CELLS_SHOWN)]


def _runs(starts: Mapping[int, list[str]]) -> Iterator[list[int]]:
    """Neighbours, as they were hidden together. Those that hold nothing are not worth a word."""
    for _, run in groupby(enumerate(sorted(starts)), lambda pair: pair[1] - pair[0]):
        if filled := [index for _, index in run if starts[index]]:
            yield filled


def _leaves_out_run(
    place: Place, what: str, lines: Mapping[str, list[str]], choices: Choices, reading: Reading
) -> bool:
    """``lines`` has the start of each row or column, by its number or letter."""
    first, *others = lines
    if not others:
        part = HiddenPart(place, f"{what} {first}", ", ".join(lines[first]))
        return _leaves_out(part, "is hidden or folded", (), choices, reading)
    named = ", ".join(start[0] for start in islice(lines.values(), _NAMED))
    more = f" and {len(lines) - _NAMED:,} more" if len(lines) > _NAMED else ""
    details = tuple(f"{what} {number}: {', '.join(start)}" for number, start in lines.items())
    part = HiddenPart(place, f"{what}s {first} to {others[-1]}", named + more)
    return _leaves_out(part, "are hidden or folded", details, choices, reading)


def _leaves_out(part: HiddenPart, state: str, details: tuple[str, ...], choices: Choices, reading: Reading) -> bool:
    reading.outline.hidden.append(part)
    if choices.includes(part):
        return False
    reading.findings.append(Finding(Verdict.SKIP, part.place, f"{part.title} {state}: {part.holds}.", details))
    return True
