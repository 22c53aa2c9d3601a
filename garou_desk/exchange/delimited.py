"""CSV, TSV and pasted cells."""

import csv
import io
import re

from garou_desk.exchange.cells import Cell, is_blank
from garou_desk.exchange.columns import CARDS, is_heading
from garou_desk.exchange.sheets import Sheet, check_extent
from garou_desk.rules.errors import Refusal

# The tab comes first, so that a lone column of names keeps its commas.
_SEPARATORS = "\t,;|"
_SAMPLE = 50_000


class _BadQuotes(Refusal):
    """Worth a second try, more leniently."""


def read_delimited(text: str, name: str, title: str) -> Sheet:
    # A code fence comes along when a table is copied from a chat. Its lines stay, so that rows keep their numbers.
    if fenced := re.fullmatch(r"\s*```\w*([\r\n].*)```\s*", text, re.DOTALL):
        text = fenced[1]
    if stated := re.match(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = _separator(text[:_SAMPLE])
    if separator in '"\r ':
        raise Refusal(f"{name} names a separator that cannot be used. Save it with commas, semicolons or tabs.")
    try:
        rows = _rows(text, separator, name)
    except _BadQuotes:
        if separator == "\t" and not any(cell.count('"') % 2 for cell in re.split(r"[\t\r\n]", text)):
            # Copied cells are not always quoted, so these quotation marks are the text's own.
            rows = _rows(text, separator, name, quoted=False)
        else:
            rows = _rows(re.sub(rf'" +(?={re.escape(separator)}|\r|\n|\Z)', '"', text), separator, name)
    return Sheet(name, title, rows, delimited=True)


def _separator(sample: str) -> str:
    """The one that sets the most known headings apart or, if none is known, the commonest."""
    lines = [line for line in sample.splitlines() if line.strip(_SEPARATORS + " ")][:40]
    # Effects such as “Silver; Gun” read as headings too, so nothing below the Effects heading has a say.
    for index, line in enumerate(lines):
        if any(CARDS.find(cell) is CARDS.by_key["effects"] for cell in re.split(f"[{_SEPARATORS}]", line)[1:]):
            lines = lines[: index + 1]
            break

    def fit(separator: str) -> tuple[int, int]:
        split = (line.split(separator) for line in lines)
        known, width = max(((sum(map(is_heading, cells)), len(cells)) for cells in split), default=(0, 0))
        return known, width if known else sample.count(separator)

    return max(_SEPARATORS, key=fit)


def _rows(text: str, separator: str, name: str, quoted: bool = True) -> list[list[Cell]]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    rows: list[list[Cell]] = []
    count = width = 0
    try:
        for count, row in enumerate(reader, 1):
            if is_blank("".join(row)):
                continue
            width = max(width, len(row))
            check_extent(name, count, width)
            rows += [[] for _ in range(count - 1 - len(rows))]
            rows.append(list(row))
    except csv.Error as error:
        cause = "a cell is too long, or " if "limit" in str(error) else ""
        raise _BadQuotes(
            f"{name}, row {count + 1}: {cause}a quotation mark is not closed, or has text straight after it. "
            "Mend that row, or save the file again from a spreadsheet."
        ) from error
    return rows
