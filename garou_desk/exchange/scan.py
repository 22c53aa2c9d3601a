"""A first pass over a workbook's XML, for what calamine does not do.

It sets memory aside for the whole rectangle up to a sheet's last cell, so the size is checked beforehand.
It reads a failed formula as a blank, so here is what each such cell means if it turns out blank.
And it does not tell which rows and columns are hidden, which cells are bold, or which of an ods file are merged.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from pathlib import PurePosixPath
from xml.parsers import expat
from zipfile import ZipFile

from attrs import define, field

from garou_desk.exchange.cells import ErrorCell
from garou_desk.exchange.markup import forbid_entities
from garou_desk.exchange.sheets import Address, check_extent

Attributes = dict[str, str]

FAILED = ErrorCell("The cell holds a spreadsheet error, such as #REF! or #DIV/0!. Mend its formula.")
_UNSTORED = ErrorCell("This formula has no stored value. Open the file in a spreadsheet, and save it again.")
_TRUE = ("1", "true")
# Rows and columns that are dragged shut are not marked as hidden. These are in points, and in letters.
LEAST_HEIGHT, LEAST_WIDTH = 2, 0.2


@define
class SheetScan:
    """Of one sheet. ``merges`` has the first and last cell of each merged range."""

    faults: dict[Address, ErrorCell] = field(factory=dict)
    merges: list[tuple[Address, Address]] = field(factory=list)
    hidden_rows: list[range] = field(factory=list)
    hidden_columns: list[range] = field(factory=list)
    bold: set[Address] = field(factory=set)


def scan_workbook(archive: ZipFile, name: str) -> dict[str, SheetScan]:
    """Of an xlsx or ods file, by sheet name."""
    if "content.xml" in archive.namelist():
        ods = _Ods(name)
        _walk(archive, "content.xml", ods.start, ods.end)
        return ods.scans
    listed: dict[str, list[Attributes]] = {"sheet": [], "Relationship": []}
    for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        _walk(archive, part, lambda tag, attributes: listed.get(_local(tag), []).append(attributes))
    targets = {link["Id"]: link["Target"] for link in listed["Relationship"]}
    scans, styles = {}, _XlsxStyles()
    if "xl/styles.xml" in archive.namelist():
        _walk(archive, "xl/styles.xml", styles.start)
    for sheet in listed["sheet"]:
        target = targets[next(value for key, value in sheet.items() if key.endswith(":id"))]
        xlsx = _Xlsx(f"{name}, sheet {sheet['name']}", styles.bold)
        _walk(archive, str(PurePosixPath("/xl", target)).lstrip("/"), xlsx.start)
        scans[sheet["name"]] = xlsx.scan
    return scans


def _walk(
    archive: ZipFile, part: str, start: Callable[[str, Attributes], None], end: Callable[[str], None] | None = None
) -> None:
    parser = expat.ParserCreate()
    forbid_entities(parser, "The workbook")
    parser.StartElementHandler, parser.EndElementHandler = start, end
    with archive.open(part) as stream:
        parser.ParseFile(stream)


@lru_cache(maxsize=256)
def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


@lru_cache(maxsize=2048)
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1


def _is_hidden(attributes: Attributes, size: str, least: float) -> bool:
    return attributes.get("hidden") in _TRUE or float(attributes.get(size) or least) < least


class _XlsxStyles:
    """``bold`` has the numbers of the cell formats that are."""

    def __init__(self) -> None:
        self.bold: set[str] = set()
        self._bold_fonts: set[str] = set()
        self._list, self._number = "", -1

    def start(self, tag: str, attributes: Attributes) -> None:
        match self._list, _local(tag):
            case _, "fonts" | "fills" | "cellStyleXfs" | "cellXfs" | "dxfs":
                self._list, self._number = _local(tag), -1
            case "fonts", "font":
                self._number += 1
            case "fonts", "b" if attributes.get("val", "1") in _TRUE:
                self._bold_fonts.add(str(self._number))
            case "cellXfs", "xf":
                self._number += 1
                if attributes.get("fontId") in self._bold_fonts:
                    self.bold.add(str(self._number))


class _Xlsx:
    def __init__(self, name: str, bold_formats: set[str]) -> None:
        self.scan = SheetScan()
        self._name, self._bold_formats, self._type = name, bold_formats, ""
        self._row = self._column = -1
        self._height = self._width = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        match _local(tag):
            case "c":
                address = attributes.get("r")
                self._column = _column(address.rstrip("0123456789")) if address else self._column + 1
                self._type = attributes.get("t", "")
                if attributes.get("s") in self._bold_formats:
                    self.scan.bold.add((self._row, self._column))
            case "v" | "is":
                self._check_extent()
                if self._type == "e":
                    self.scan.faults[self._row, self._column] = FAILED
            # A formula of text may well come to nothing.
            case "f" if self._type != "str":
                self._check_extent()
                self.scan.faults[self._row, self._column] = _UNSTORED
            case "extLst":
                # Formulas past this point belong to no cell.
                self._type = "str"
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
                if _is_hidden(attributes, "ht", LEAST_HEIGHT):
                    self.scan.hidden_rows.append(range(self._row, self._row + 1))
            case "col" if _is_hidden(attributes, "width", LEAST_WIDTH):
                self.scan.hidden_columns.append(range(int(attributes["min"]) - 1, int(attributes["max"])))

    def _check_extent(self) -> None:
        if self._row >= self._height or self._column >= self._width:
            self._height, self._width = max(self._height, self._row + 1), max(self._width, self._column + 1)
            check_extent(self._name, self._height, self._width)


class _Ods:
    def __init__(self, name: str) -> None:
        self.scans: dict[str, SheetScan] = defaultdict(SheetScan)
        self._name, self._sheet, self._style = name, "", ""
        self._row = self._next_row = self._column = self._next_column = self._width = 0
        self._bold_styles: set[str] = set()
        # For each group of rows or columns that is being read, whether it is folded.
        self._folded: list[bool] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        match _local(tag):
            case "style":
                self._style = attributes.get("style:name", "")
            case "text-properties" if attributes.get("fo:font-weight") == "bold":
                self._bold_styles.add(self._style)
            case "table":
                self._sheet = attributes.get("table:name", "")
                self._next_row = self._next_column = self._width = 0
            case "table-row-group" | "table-column-group":
                self._folded.append(attributes.get("table:display") == "false")
            case "table-column":
                first = self._next_column
                self._next_column += int(attributes.get("table:number-columns-repeated", 1))
                if self._is_hidden(attributes):
                    self.scans[self._sheet].hidden_columns.append(range(first, self._next_column))
            case "table-row":
                self._row, self._column = self._next_row, 0
                self._next_row += int(attributes.get("table:number-rows-repeated", 1))
                if self._is_hidden(attributes):
                    self.scans[self._sheet].hidden_rows.append(range(self._row, self._next_row))
            case "table-cell" | "covered-table-cell":
                self._cell(attributes, self.scans[self._sheet])

    def end(self, tag: str) -> None:
        if _local(tag) in ("table-row-group", "table-column-group"):
            self._folded.pop()

    def _is_hidden(self, attributes: Attributes) -> bool:
        return attributes.get("table:visibility", "visible") != "visible" or any(self._folded)

    def _cell(self, attributes: Attributes, scan: SheetScan) -> None:
        row, column = self._row, self._column
        self._column += int(attributes.get("table:number-columns-repeated", 1))
        if "office:value-type" in attributes or "table:formula" in attributes:
            self._width = max(self._width, self._column)
            check_extent(f"{self._name}, sheet {self._sheet}", self._next_row, self._width)
        if attributes.get("calcext:value-type") == "error":
            scan.faults[row, column] = FAILED
        if attributes.get("table:style-name") in self._bold_styles:
            scan.bold.add((row, column))
        height = int(attributes.get("table:number-rows-spanned", 1))
        width = int(attributes.get("table:number-columns-spanned", 1))
        if height > 1 or width > 1:
            scan.merges.append(((row, column), (row + height - 1, column + width - 1)))
