"""xlsx, xls and ods files, through calamine."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from garou_desk.exchange.scan import FAILED, LEAST_HEIGHT, LEAST_WIDTH, SheetScan, scan_workbook
from garou_desk.exchange.sheets import MAX_UNPACKED_MEGABYTES, Address, Appearance, Sheet, check_extent
from garou_desk.rules.errors import Refusal

ZIP_MARK = b"PK\x03\x04"
XLS_MARK = b"\xd0\xcf\x11\xe0"
# An xlsx file with a password is kept under this name, in the container of an xls file.
_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")
_ODS_MANIFEST = "META-INF/manifest.xml"
_ZIP_ENCRYPTED = 0x1
_NORMAL_WEIGHT = 400


def read_workbook(content: bytes, name: str) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets, cells = [], 0
    with _refusing_damage(name):
        scans = _scan_archive(content, name) if content.startswith(ZIP_MARK) else _scan_xls(content, name)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            for about in book.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet:
                    continue
                found, label = book.get_sheet_by_name(about.name), f"{name}, sheet {about.name}"
                height, width = (last + 1 for last in found.end or (-1, -1))
                check_extent(label, height, width, cells)
                cells += height * width
                rows: list[list[Any]] = found.to_python(skip_empty_area=False) if height else []
                scan = scans.get(about.name, SheetScan())
                _mark_faults(rows, scan, label)
                appearance = Appearance(
                    hidden=about.visible != SheetVisibleEnum.Visible,
                    hidden_rows=_within(scan.hidden_rows, len(rows)),
                    hidden_columns=_within(scan.hidden_columns, max(map(len, rows), default=0)),
                    spans=_spread(rows, found.merged_cell_ranges or scan.merges, width),
                    bold=frozenset(scan.bold),
                )
                sheets.append(Sheet(label, about.name, rows, appearance=appearance))
    return sheets


def _mark_faults(rows: list[list[Any]], scan: SheetScan, label: str) -> None:
    for (row, column), error_cell in scan.faults.items():
        check_extent(label, row + 1, column + 1)
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        if rows[row][column] == "":
            rows[row][column] = error_cell


def _spread(rows: list[list[Any]], merges: Iterable[tuple[Address, Address]], width: int) -> dict[Address, range]:
    """A cell merged down several rows, such as a pack's name, speaks for each. Gives the spans of those across."""
    spans = {}
    for (top, left), (bottom, right) in merges:
        for row in range(top, min(bottom + 1, len(rows)) if left < width else 0):
            rows[row][left : left + 1] = rows[top][left : left + 1]
            if right > left:
                spans[row, left] = range(left, right + 1)
    return spans


def _within(runs: Iterable[range], end: int) -> frozenset[int]:
    """A run may go on to the last row that a spreadsheet has."""
    return frozenset(index for run in runs for index in range(run.start, min(run.stop, end)))


def _scan_archive(content: bytes, name: str) -> dict[str, SheetScan]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise Refusal(f"{name} is too large: unpacked, it passes the limit of {MAX_UNPACKED_MEGABYTES} MB.")
        if _ODS_MANIFEST in archive.namelist() and b"encryption-data" in archive.read(_ODS_MANIFEST):
            raise _locked(name)
        if any(part.flag_bits & _ZIP_ENCRYPTED for part in archive.infolist()):
            raise _locked(name)
        return scan_workbook(archive, name)


def _scan_xls(content: bytes, name: str) -> dict[str, SheetScan]:
    import xlrd

    try:
        # xlrd would print its warnings, and refuse small flaws that calamine accepts.
        book = xlrd.open_workbook(
            file_contents=content,
            logfile=io.StringIO(),
            ragged_rows=True,
            formatting_info=True,
            ignore_workbook_corruption=True,
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error) or _ENCRYPTED_XLSX in content:
            raise _locked(name) from error
        raise
    bold_fonts = {index for index, font in enumerate(book.font_list) if font.weight > _NORMAL_WEIGHT}
    bold_formats = {each.xf_index for each in book.xf_list if each.font_index in bold_fonts}
    scans = {sheet.name: SheetScan() for sheet in book}
    for sheet in book:
        scan = scans[sheet.name]
        for row in range(sheet.nrows):
            for column, cell_type in enumerate(sheet.row_types(row)):
                if cell_type == xlrd.XL_CELL_ERROR:
                    scan.faults[row, column] = FAILED
                elif cell_type == xlrd.XL_CELL_TEXT and sheet.cell_xf_index(row, column) in bold_formats:
                    scan.bold.add((row, column))
        # Heights are in twentieths of a point, and widths in 256ths of a letter.
        for row, about in sheet.rowinfo_map.items():
            if about.hidden or (about.height_mismatch and about.height < LEAST_HEIGHT * 20):
                scan.hidden_rows.append(range(row, row + 1))
        for column, about in sheet.colinfo_map.items():
            if about.hidden or about.width < LEAST_WIDTH * 256:
                scan.hidden_columns.append(range(column, column + 1))
    return scans


def _locked(name: str) -> Refusal:
    return Refusal(f"{name} is protected by a password. Open it in a spreadsheet, and save a copy without one.")


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    # A damaged file can fail in the archive, its XML, xlrd or calamine, whose panics are not Exceptions.
    except BaseException as error:
        raise Refusal(
            f"{name} is damaged, or is no xlsx, xls or ods workbook. "
            "Open it in a spreadsheet, and save a plain copy as xlsx or CSV."
        ) from error
