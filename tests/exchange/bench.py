"""Imports into a campaign in memory."""

import csv
import io
from pathlib import Path, PurePath

import xlsxwriter

from garou_desk.campaign.desk import Desk
from garou_desk.exchange import report
from garou_desk.exchange.choices import Choices
from garou_desk.exchange.export import export
from garou_desk.exchange.plan import apply_plan, make_plan
from garou_desk.exchange.reading import Verdict
from garou_desk.exchange.sources import open_files
from garou_desk.storage import library

SAMPLES = Path(__file__).parents[1] / "fixtures" / "samples"
CAST, CARDS, PACK = ((SAMPLES / name).read_text(encoding="utf-8") for name in ("cast.csv", "cards.csv", "pack.gex"))


def rows_of(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def text_of(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    """A cell is a value, or a function of (sheet, row, column) that writes it."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "default_date_format": "d-mmm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for r, row in enumerate(rows):
                for c, cell in enumerate(row):
                    cell(sheet, r, c) if callable(cell) else sheet.write(r, c, cell)
    return content.getvalue()


class Bench:
    def __init__(self, folder, campaign=None):
        self.folder = folder
        self.desk = Desk(campaign or library.new_campaign("Test"))

    @property
    def campaign(self):
        return self.desk.campaign

    def plan(self, content, name="in.csv", choices=None):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return make_plan(open_files([path]), self.campaign, library.template, self.desk.world.new_id, choices)

    def take(self, content, name="in.csv", choices=None):
        plan = self.plan(content, name, choices)
        self.desk.do(apply_plan, plan)
        return plan

    def mapped(self, content, meanings, name="in.csv", holds=""):
        """The choices that give these meanings, by heading, to the columns of the first table."""
        choices = Choices()
        if holds:
            choices = choices.holding(self.plan(content, name).outline.tables[0], holds)
        for heading, meaning in meanings.items():
            table = self.plan(content, name, choices).outline.tables[0]
            choices = choices.mapping(table, next(each for each in table.columns if each.heading == heading), meaning)
        return choices

    def problems(self, content, name="in.csv"):
        return lines(self.plan(content, name), Verdict.PROBLEM)

    def who(self, name):
        (found,) = (character for character in self.campaign.cast() if character.name == name)
        return found

    def card(self, name):
        (found,) = (card for card in self.campaign.cards.values() if card.name == name)
        return found

    def exported(self, name="out.csv"):
        return export(self.campaign, PurePath(name))


def lines(plan, verdict):
    return [report.line(finding) for finding in plan.findings if finding.verdict is verdict]
