"""A sheet of cells, and the limits on its size."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from attrs import field

from garou_desk.exchange.cells import Cell, is_blank
from garou_desk.exchange.reading import Place
from garou_desk.rules.errors import Refusal
from garou_desk.rules.frozen import frozen

MAX_MEGABYTES = 20
MAX_UNPACKED_MEGABYTES = 100
MAX_ROWS = 20_000
MAX_COLUMNS = 1_000
MAX_CELLS = 3_000_000

# A row and a column.
Address = tuple[int, int]


@frozen(kw_only=True)
class Appearance:
    """How a workbook shows one of its sheets. What is folded or filtered away counts as hidden."""

    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    # The columns that each merged cell covers, by its leftmost cell in each of its rows.
    spans: Mapping[Address, range] = field(factory=dict)
    bold: frozenset[Address] = frozenset()


@frozen
class Sheet:
    """``name`` is how the report names it, and ``title`` is its tab or its file's stem."""

    name: str
    title: str
    rows: list[list[Cell]]
    # From text, where a stray separator shifts a row.
    delimited: bool = False
    # Of its file, from which its pictures are found. Pasted cells have none.
    folder: Path | None = None
    appearance: Appearance = field(factory=Appearance)

    def at(self, row: int, column: int) -> Cell:
        inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row])
        return self.rows[row][column] if inside else ""

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        return Place(self.name, row, column)

    def filled(self, row: int) -> Iterator[tuple[int, Cell]]:
        return ((column, cell) for column, cell in enumerate(self.rows[row]) if not is_blank(cell))

    def follows_a_gap(self, row: int) -> bool:
        """Whether the row that the author sees above this one is blank."""
        above = next((each for each in range(row - 1, -1, -1) if each not in self.appearance.hidden_rows), None)
        return above is None or not any(self.filled(above))


def check_extent(name: str, rows: int, columns: int, cells_before: int = 0) -> None:
    """Refuses a sheet that passes the limits, alone or with the ``cells_before`` of earlier sheets."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS or cells_before + rows * columns > MAX_CELLS:
        raise Refusal(
            f"{name} is too large: it reaches row {rows:,} and column {columns:,}. The limit is {MAX_ROWS:,} rows and "
            f"{MAX_COLUMNS:,} columns a sheet, and {MAX_CELLS:,} cells a file. Split it, or clear any far-off cell."
        )
