"""Finds the rows that head a table, and those that only head a part of one, as a pack's name does."""

import re
from collections.abc import Mapping, Sequence
from itertools import islice

from garou_desk.exchange import cells, sections
from garou_desk.exchange.cells import Cell
from garou_desk.exchange.columns import CARD_KIND_WORDS, CARDS, CHARACTERS, HELD_KEYS, KIND_WORDS, is_heading
from garou_desk.exchange.own_fields import is_field_heading
from garou_desk.exchange.reading import Reading
from garou_desk.exchange.sheets import Sheet

_NAMES = (CHARACTERS.by_key["name"], CARDS.by_key["name"])
_NAME_WORDS = {cells.keyword(word) for column in _NAMES for word in (column.title, *column.aliases)}
# These head the names only where nothing else does.
ROLE_WORDS = ("pc", "pcs", "npc", "npcs", "char")

_DECORATED = re.compile(r"[-=*#~_–—─]{2,}.*|([-=*~–—]) .* \1|\[.*\]|.*:")
_GROUP = re.compile(
    r"(?:.* )?(?:n?pcs|characters|mortals|humans|spirits|creatures|werewolves|antagonists|villains|extras|elders|cubs)"
    r"|.+ pack|(?:pack|sept|tribe|group|team|act) ?(?:of |:|[0-9]).*|garou|kinfolk|players|others",
    re.IGNORECASE,
)
_GROUPING_KEYS = ("pack", "tribe", "auspice", "breed", "rank", "kind")
_KINDS_OF_CARDS = {"gear", "equipment", *map(cells.keyword, HELD_KEYS.values())}


def is_name(cell: Cell) -> bool:
    return cells.keyword(cell) in _NAME_WORDS


def heading_rows(sheet: Sheet, rows: Sequence[int]) -> list[int]:
    tops: list[int] = []
    for row in rows:
        words = set(map(cells.keyword, sheet.rows[row]))
        if words.isdisjoint(_NAME_WORDS) and words.isdisjoint(KIND_WORDS) and words.isdisjoint(ROLE_WORDS):
            continue
        filled = [cell for _, cell in sheet.filled(row)]
        known = sum(is_heading(cell) or is_field_heading(cell) or bool(sections.heading_in(cell)) for cell in filled)
        # A column headed Weapon, say, names the cards of that kind.
        kinds = [cells.keyword(cell) in KIND_WORDS for cell in filled]
        named = any(map(is_name, filled)) or (kinds[0] and sum(kinds) == 1) or cells.keyword(filled[0]) in ROLE_WORDS
        # Any but the first must not pass for a row of data.
        sure = not tops or (known > len(filled) / 2 and not any(cells.shown(cell).isdigit() for cell in filled))
        if named and known >= 2 and sure and not _names_its_kind(sheet, tops[-1] if tops else rows[0], row):
            tops.append(row)
    return tops


def _names_its_kind(sheet: Sheet, top: int, row: int) -> bool:
    """Whether it is a card under these headings, although “Weapon, Dagger, Silver” could head a table itself."""
    under_kind = (index for index, heading in sheet.filled(top) if CARDS.find(heading) is CARDS.by_key["kind"])
    unbroken = not sheet.follows_a_gap(row)
    return unbroken and any(cells.keyword(sheet.at(row, index)) in CARD_KIND_WORDS for index in under_kind)


def likeliest_heading(sheet: Sheet, rows: Sequence[int]) -> int:
    def fit(row: int) -> tuple[bool, int, int]:
        filled = [cell for _, cell in sheet.filled(row)]
        known = sum(map(is_heading, filled))
        return any(map(is_name, filled)), known if known > 1 else 0, min(3, len(filled))

    return max(rows[:30], key=fit)


class Subheadings:
    """Within one table. ``positions`` has the column of each key.

    A name alone is enough for a character, so a lone cell is a heading only if something else says so.
    """

    def __init__(self, sheet: Sheet, top: int, body: Sequence[int], positions: Mapping[str, int]) -> None:
        self._sheet, self._name = sheet, positions["name"]
        self._headed = [column for column, _ in sheet.filled(top)]
        self._read = set(positions.values())
        starts = {row: list(islice(sheet.filled(row), 2)) for row in body}
        self._lone = {row: start[0] for row, start in starts.items() if len(start) == 1}
        full = [row for row in body if row not in self._lone]
        self._mostly_full = len(full) >= len(self._lone)
        self._last_full = max(full, default=-1)
        self._names_are_bold = any((row, self._name) in sheet.appearance.bold for row in full)
        self._names_are_capitals = any(cells.shown(sheet.at(row, self._name)).isupper() for row in full)
        grouping = [positions[key] for key in _GROUPING_KEYS if key in positions]
        self._groups = {_bare(sheet.at(row, column)) for row in full for column in grouping} if self._lone else set()

    def skips(self, row: int, reading: Reading) -> bool:
        """Whether this row is a heading, which is then listed."""
        if row not in self._lone and not self._sheet.appearance.spans:
            return False
        column, cell = next(self._sheet.filled(row))
        if sign := self._sign(row, column, cells.one_line(cells.shown(cell))):
            reading.skip(self._sheet.place(row, column), f"{cells.quoted(cell)} is taken for a heading: {sign}.")
        return bool(sign)

    def note_doubt(self, row: int, reading: Reading) -> None:
        """For a row that was read."""
        if row in self._lone and self._mostly_full and row < self._last_full and len(self._headed) > 2:
            text = (
                f"{cells.quoted(self._lone[row][1])} is only a name, and is imported. If it is a heading, leave it out."
            )
            reading.note(self._sheet.place(row, self._name), text)

    def _sign(self, row: int, column: int, text: str) -> str:
        """What marks the row's first cell as a heading, if anything does."""
        span = self._sheet.appearance.spans.get((row, column), ())
        covered = sum(each in span for each in self._headed)
        if row not in self._lone:
            # Such as one with the pack's totals beside it.
            read = any(each != column and each in self._read for each, _ in self._sheet.filled(row))
            wide = covered > (2 if read else 1)
            return "it is merged across the columns" if wide and self._name in span else ""
        if covered > 1:
            return "it is merged across the columns"
        if _DECORATED.fullmatch(text):
            return "it stands alone, and is written as one"
        if row > self._last_full or (column != self._name and column > self._headed[0]):
            return ""
        if (row, column) in self._sheet.appearance.bold and not self._names_are_bold:
            return "it stands alone, in bold"
        if _GROUP.fullmatch(text) or cells.keyword(text) in _KINDS_OF_CARDS or (_bare(text) or text) in self._groups:
            return "it stands alone, and names a group"
        if text.isupper() and sum(map(str.isalpha, text)) > 3 and not self._names_are_capitals:
            return "it stands alone, in capitals"
        return ""


def _bare(cell: Cell) -> str:
    return cells.keyword(cell).removeprefix("the").removesuffix("s")
