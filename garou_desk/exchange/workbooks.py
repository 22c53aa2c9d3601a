"""xlsx, xls and ods files, through calamine."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from garou_desk.exchange.scan import FAILED, SheetScan, scan_workbook
from garou_desk.exchange.sheets import MAX_UNPACKED_MEGABYTES, Sheet, check_extent
from garou_desk.rules.errors import Refusal

ZIP_MARK = b"PK\x03\x04"
XLS_MARK = b"\xd0\xcf\x11\xe0"


def read_workbook(content: bytes, name: str) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    sheets, cells = [], 0
    with _refusing_damage(name):
        scans = _scan_archive(content, name) if content.startswith(ZIP_MARK) else {}
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            if content.startswith(XLS_MARK):
                scans = _scan_xls(content)
            for about in book.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                found, label = book.get_sheet_by_name(about.name), f"{name}, sheet {about.name}"
                height, width = (last + 1 for last in found.end or (-1, -1))
                check_extent(label, height, width, cells)
                cells += height * width
                rows: list[list[Any]] = found.to_python(skip_empty_area=False) if height else []
                scan = scans.get(about.name, SheetScan())
                for (row, column), error_cell in scan.faults.items():
                    check_extent(label, row + 1, column + 1)
                    rows += [[] for _ in range(row + 1 - len(rows))]
                    rows[row] += [""] * (column + 1 - len(rows[row]))
                    if rows[row][column] == "":
                        rows[row][column] = error_cell
                # A cell merged down several rows, such as a pack's name, speaks for each of them.
                for (top, left), (bottom, _) in found.merged_cell_ranges or scan.merges:
                    if left < width:
                        for below in rows[top + 1 : bottom + 1]:
                            below[left : left + 1] = rows[top][left : left + 1]
                sheets.append(Sheet(label, about.name, rows))
    return sheets


def _scan_archive(content: bytes, name: str) -> dict[str, SheetScan]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise Refusal(f"{name} is too large: unpacked, it passes the limit of {MAX_UNPACKED_MEGABYTES} MB.")
        return scan_workbook(archive, name)


def _scan_xls(content: bytes) -> dict[str, SheetScan]:
    """Finds the cells that hold an error, which calamine reads as blanks."""
    import xlrd

    # xlrd would print its warnings, and refuse small flaws that calamine has already accepted.
    book = xlrd.open_workbook(
        file_contents=content, logfile=io.StringIO(), ragged_rows=True, ignore_workbook_corruption=True
    )
    scans = {sheet.name: SheetScan() for sheet in book}
    for sheet in book:
        for row in range(sheet.nrows):
            for column, cell_type in enumerate(sheet.row_types(row)):
                if cell_type == xlrd.XL_CELL_ERROR:
                    scans[sheet.name].faults[row, column] = FAILED
    return scans


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    # A damaged file can fail in the archive, its XML, xlrd or calamine, whose panics are not Exceptions.
    except BaseException as error:
        locked = "password" in f"{type(error).__name__} {error}".lower()
        cause = "is protected by a password" if locked else "is damaged, or is no xlsx, xls or ods workbook"
        raise Refusal(f"{name} {cause}. Open it in a spreadsheet, and save a plain copy as xlsx or CSV.") from error
