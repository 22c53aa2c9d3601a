"""A first pass over a workbook's XML, for three things that calamine does not do.

It sets memory aside for the whole rectangle up to a sheet's last cell, so the size is checked beforehand.
It reads a failed formula as a blank, so here is what each such cell means if it turns out blank.
And it does not tell which cells of an ods file are merged.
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
from garou_desk.exchange.sheets import check_extent

# A row and a column.
Address = tuple[int, int]
Attributes = dict[str, str]

FAILED = ErrorCell("The cell holds a spreadsheet error, such as #REF! or #DIV/0!. Mend its formula.")
_UNSTORED = ErrorCell("This formula has no stored value. Open the file in a spreadsheet, and save it again.")


@define
class SheetScan:
    """Of one sheet. ``merges`` has the first and last cell of each merged range."""

    faults: dict[Address, ErrorCell] = field(factory=dict)
    merges: list[tuple[Address, Address]] = field(factory=list)


def scan_workbook(archive: ZipFile, name: str) -> dict[str, SheetScan]:
    """The faults and merged cells of an xlsx or ods file, by sheet name."""
    if "content.xml" in archive.namelist():
        ods = _Ods(name)
        _walk(archive, "content.xml", ods.start)
        return ods.scans
    listed: dict[str, list[Attributes]] = {"sheet": [], "Relationship": []}
    for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        _walk(archive, part, lambda tag, attributes: listed.get(_local(tag), []).append(attributes))
    targets = {link["Id"]: link["Target"] for link in listed["Relationship"]}
    scans = {}
    for sheet in listed["sheet"]:
        target = targets[next(value for key, value in sheet.items() if key.endswith(":id"))]
        xlsx = _Xlsx(f"{name}, sheet {sheet['name']}")
        _walk(archive, str(PurePosixPath("/xl", target)).lstrip("/"), xlsx.start)
        scans[sheet["name"]] = SheetScan(xlsx.faults)
    return scans


def _walk(archive: ZipFile, part: str, start: Callable[[str, Attributes], None]) -> None:
    parser = expat.ParserCreate()
    forbid_entities(parser, "The workbook")
    parser.StartElementHandler = start
    with archive.open(part) as stream:
        parser.ParseFile(stream)


@lru_cache(maxsize=256)
def _local(tag: str) -> str:
    return tag.rpartition(":")[2]


@lru_cache(maxsize=2048)
def _column(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1


class _Xlsx:
    def __init__(self, name: str) -> None:
        self.faults: dict[Address, ErrorCell] = {}
        self._name, self._type = name, ""
        self._row = self._column = -1
        self._height = self._width = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        match _local(tag):
            case "c":
                address = attributes.get("r")
                self._column = _column(address.rstrip("0123456789")) if address else self._column + 1
                self._type = attributes.get("t", "")
            case "v" | "is":
                self._check_extent()
                if self._type == "e":
                    self.faults[self._row, self._column] = FAILED
            # A formula of text may well come to nothing.
            case "f" if self._type != "str":
                self._check_extent()
                self.faults[self._row, self._column] = _UNSTORED
            case "extLst":
                # Formulas past this point belong to no cell.
                self._type = "str"
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1

    def _check_extent(self) -> None:
        if self._row >= self._height or self._column >= self._width:
            self._height, self._width = max(self._height, self._row + 1), max(self._width, self._column + 1)
            check_extent(self._name, self._height, self._width)


class _Ods:
    def __init__(self, name: str) -> None:
        self.scans: dict[str, SheetScan] = defaultdict(SheetScan)
        self._name, self._sheet = name, ""
        self._row = self._next_row = self._column = self._width = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        match _local(tag):
            case "table":
                self._sheet, self._next_row, self._width = attributes.get("table:name", ""), 0, 0
            case "table-row":
                self._row, self._column = self._next_row, 0
                self._next_row += int(attributes.get("table:number-rows-repeated", 1))
            case "table-cell" | "covered-table-cell":
                first = self._column
                self._column += int(attributes.get("table:number-columns-repeated", 1))
                if "office:value-type" in attributes or "table:formula" in attributes:
                    self._width = max(self._width, self._column)
                    check_extent(f"{self._name}, sheet {self._sheet}", self._next_row, self._width)
                if attributes.get("calcext:value-type") == "error":
                    self.scans[self._sheet].faults[self._row, first] = FAILED
                if (height := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                    self.scans[self._sheet].merges.append(((self._row, first), (self._row + height - 1, first)))
