"""The cast as a CSV file or a workbook. Neither holds an id or a time, so the same cast gives the same bytes."""

import csv
import datetime as dt
import io
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from pathlib import PurePath
from typing import Any

from garou_desk.campaign.records import Card, CardKind, Character, OwnField, Settings
from garou_desk.campaign.state import Campaign
from garou_desk.exchange import cells
from garou_desk.exchange.careers import career_values
from garou_desk.exchange.columns import CARDS, CHARACTERS, HELD_KEYS, Column
from garou_desk.exchange.flat import NameIndex, values_of
from garou_desk.exchange.form_cards import form_values
from garou_desk.exchange.own_fields import column_of
from garou_desk.exchange.secret_marks import public_cell, with_added
from garou_desk.exchange.sections import exported_columns, section_values
from garou_desk.rules.errors import Refusal
from garou_desk.rules.spelling import in_order

SUFFIXES = (".xlsx", ".csv")
_WIDE = ("name", "skills", "effects", "professions", "attributes")
_SPARE_ROWS = 200
Row = list[str | float]
# Called for each row.
Step = Callable[[], None]


def export(campaign: Campaign, target: PurePath, progress: Callable[[float], object] = lambda share: None) -> bytes:
    """The content for a file of this name. A workbook has a second sheet, of every card."""
    suffix = target.suffix.lower()
    if suffix not in SUFFIXES:
        raise Refusal(f"{target.name} was not written. Give it a name that ends in .csv or .xlsx.")
    names = NameIndex(campaign)
    columns = (*CHARACTERS.columns, *map(column_of, campaign.settings.own_fields), *exported_columns(campaign.cast()))
    # A workbook's rows are made, then written, and then packed, which takes about as long again.
    steps = len(campaign.characters) if suffix == ".csv" else 3 * (len(campaign.characters) + len(names.cards))
    taken = count()

    def step() -> None:
        progress(next(taken) / steps)

    cast = _rows(campaign, campaign.cast(), columns, names, step)
    if suffix == ".csv":
        return _csv(columns, cast)
    return _workbook(columns, cast, _rows(campaign, names.cards.values(), CARDS.columns, names, step), step)


def blank_template(target: PurePath, fields: tuple[OwnField, ...] = ()) -> bytes:
    return export(Campaign(settings=Settings(own_fields=fields)), target)


def _rows(
    campaign: Campaign, records: Iterable[Character | Card], columns: Sequence[Column], names: NameIndex, step: Step
) -> list[Row]:
    ordered = []
    prose = [column.key for column in columns if column.read is cells.long_text and not column.secret]
    for record in records:
        step()
        values = values_of(record, names)
        if isinstance(record, Character):
            values |= career_values(campaign, record.id) | section_values(record)
        elif record.kind is CardKind.FORM and record.form:
            values |= form_values(campaign, record.form)
        _move_secrets(values, prose)
        # Namesakes stay in the order of their ids, however each is spelt.
        name = in_order(cells.name_key(values["name"]))
        order = record.kind if isinstance(record, Card) else "", name, record.id
        ordered.append((order, [column.cell(values.get(column.key)) for column in columns]))
    return [row for _, row in sorted(ordered, key=lambda pair: pair[0])]


def _move_secrets(values: dict[str, Any], prose: Iterable[str]) -> None:
    """Marks that were typed into the campaign are exported as an import would leave them."""
    secrets: list[str] = []
    for key in prose:
        values[key] = public_cell(values.get(key, ""), secrets)
    for key in filter(values.get, HELD_KEYS.values()):
        values[key] = [held._replace(note=str(public_cell(held.note or "", secrets)) or None) for held in values[key]]
    values["notes"] = with_added(values["notes"], secrets)


def _csv(columns: Sequence[Column], rows: list[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.title for column in columns)
    writer.writerows([cells.escape(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Without the byte-order mark, Excel misreads accents.
    return text.getvalue().encode("utf-8-sig")


def _workbook(columns: Sequence[Column], cast: list[Row], cards: list[Row], step: Step) -> bytes:
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": dt.datetime(2000, 1, 1)})
        _sheet(book, "Cast", columns, cast, step)
        _sheet(book, "Cards", CARDS.columns, cards, step)
    return content.getvalue()


def _sheet(book: Any, name: str, columns: Sequence[Column], rows: list[Row], step: Step) -> None:
    sheet = book.add_worksheet(name)
    heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True, "valign": "top"})
    # Text stays text when it is edited, too.
    text = book.add_format({"num_format": "@"})
    sheet.freeze_panes(1, 1)
    sheet.set_row(0, 32)
    for index, column in enumerate(columns):
        sheet.write_string(0, index, column.title, heading)
        width = 28 if column.key in _WIDE or column.read is cells.long_text else max(11, len(column.title) // 2 + 4)
        sheet.set_column(index, index, width, text if column.blank in ("", ()) else None)
        if column.choices:
            choices = {"validate": "list", "source": list(column.choices)}
            sheet.data_validation(1, index, len(rows) + _SPARE_ROWS, index, choices)
    for number, row in enumerate(rows, 1):
        step()
        for index, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write_number(number, index, cell)
            elif cell:
                sheet.write_string(number, index, cells.escape(cell, typed=True), text)
