"""A form card's row, which also says which form it is for and holds that form's line of the table of forms."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import evolve

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.exchange import cells, report
from garou_desk.exchange.columns import CARDS, FIGURE_KEYS
from garou_desk.exchange.flat import NameIndex
from garou_desk.exchange.reading import Entry, Reading
from garou_desk.exchange.review import Review
from garou_desk.rules.errors import Malformed
from garou_desk.rules.forms import FORMS, MAX_FORMS, FormStats
from garou_desk.rules.traits import Form

Table = dict[str, FormStats]


def form_values(campaign: Campaign, form: str) -> dict[str, Any]:
    """By column key. A form of the designer's own says where in the table it stands."""
    table = campaign.settings.tables.forms
    values = {key: getattr(table[form], figure) for key, figure in FIGURE_KEYS.items()}
    if form in FORMS:
        return values | {"standard_form": Form(form)}
    order, cards = list(table), campaign.form_cards
    # Only a form that an import can find again.
    earlier = [each for each in order[: order.index(form)] if each in cards or each in FORMS]
    follows = (cards[each].name if each in cards else each for each in reversed(earlier))
    return values | {"follows": cells.one_line(next(follows, ""))}


class FormPlanner:
    """Finds or makes the form of each form card. That comes first, since any card's effects may name it."""

    def __init__(self, campaign: Campaign, names: NameIndex, new_id: Callable[[], str], reading: Reading) -> None:
        self.table: Table = dict(campaign.settings.tables.forms)
        # For the preview, by form: what is said of a new one.
        self._details: dict[str, list[str]] = {}
        self._campaign, self._names, self._new_id, self._reading = campaign, names, new_id, reading
        self._rows: dict[str, Entry] = {}
        rows = [entry for entry in reading.entries if entry.card is CardKind.FORM]
        reading.entries = [entry for entry in reading.entries if entry.card is not CardKind.FORM]
        # Those that rename a form go first, and leave its old name free.
        for entry in sorted(rows, key=lambda entry: "standard_form" not in entry.values):
            self._attempt(self._identify, entry)
        self._place_new_forms()
        reading.entries[:0] = [entry for entry in self._rows.values() if self._attempt(self._fill_in, entry)]

    def _attempt(self, step: Callable[[Entry], None], entry: Entry) -> bool:
        try:
            step(entry)
        except Malformed as error:
            self._reading.problem(entry.place, f"{entry.name}: {error}")
            return False
        return True

    def _named(self, name: str) -> str:
        """One of the first five also answers to the name that it started with."""
        key, forms = cells.name_key(name), self._names.forms
        current = [form for form, each in forms.items() if cells.name_key(each) == key]
        return next(iter(current or [form for form in FORMS if cells.name_key(form) == key]), "")

    def _identify(self, entry: Entry) -> None:
        standard = entry.values.get("standard_form")
        form = str(standard or self._named(entry.name))
        if not standard and form in self._rows and cells.name_key(self._rows[form].name) != cells.name_key(entry.name):
            # That form has a row under its present name, so this is another.
            form = ""
        if form == Form.HOMID:
            raise Malformed("Homid has no form card, since her own cards are her Homid ones (C6).")
        if form in self._rows:
            raise Malformed(f"A form has one card, and {self._rows[form].place} is for this form too.")
        form = form or self._new_id()
        if len({*self.table, *self._rows, form}) > MAX_FORMS:
            raise Malformed(f"A campaign can have at most {MAX_FORMS} forms.")
        self._rows[form], entry.values["form"] = entry, form
        name = self._names.forms.setdefault(form, entry.name)
        if standard and cells.name_key(name) != cells.name_key(entry.name):
            name = self._names.forms[form] = entry.values["name"] = entry.name
        # A form and its card have one name.
        entry.name = name
        if card := self._campaign.form_cards.get(form):
            self._names.refile(card, CardKind.FORM, name)

    def _place_new_forms(self) -> None:
        """Each after the form that it follows, and with that form's figures until its row says otherwise."""
        waiting = {form: entry for form, entry in self._rows.items() if form not in self.table}
        while waiting:
            ready = (form for form, entry in waiting.items() if self._follows(form, entry) not in waiting)
            form = next(ready, next(iter(waiting)))
            entry = waiting.pop(form)
            if (after := self._follows(form, entry)) not in self.table:
                after = list(self.table)[-1]
                if said := entry.values.get("follows"):
                    self._reading.note(entry.where("follows"), f"There is no form “{said}”, so {entry.name} goes last.")
            lines = list(self.table.items())
            stats = evolve(FORMS.get(form, self.table[after]), name=entry.name, everyone=True)
            lines.insert(list(self.table).index(after) + 1, (form, stats))
            self.table = dict(lines)
            self._details[form] = [f"A new form, after {self._names.forms[after]}."]
            if form not in FORMS and not entry.values.keys() >= FIGURE_KEYS.keys():
                self._details[form].append("Where the row does not say, it has that form's figures.")

    def _follows(self, form: str, entry: Entry) -> str:
        if form in FORMS:
            standard = list(FORMS)
            return [each for each in standard[: standard.index(form)] if each in self.table][-1]
        return self._named(entry.values.get("follows", ""))

    def _fill_in(self, entry: Entry) -> None:
        form, forms = entry.values["form"], self._names.forms
        if sum(cells.name_key(name) == cells.name_key(forms[form]) for name in forms.values()) > 1:
            raise Malformed("Another form has this name.")
        before = self.table[form]
        said = {key: entry.values[key] for key in FIGURE_KEYS if key in entry.values}
        figures = {FIGURE_KEYS[key]: value for key, value in said.items()}
        self.table[form] = evolve(before, name=entry.values.get("name", before.name), **figures)

    def weigh(self, card: Card, review: Review) -> list[str]:
        """Leave in its form's line only the changes that are taken, and give those in words."""
        form = str(card.form)
        had, line = self._campaign.settings.tables.forms.get(form), self.table[form]
        if had is None:
            review.agree({key: getattr(line, figure) for key, figure in FIGURE_KEYS.items()})
            return self._details[form]
        details, said = [], self._rows[form].values
        kept: dict[str, Any] = {"name": had.name} if said.get("name", card.name) != card.name else {}
        for key in (key for key in FIGURE_KEYS if key in said):
            column, old, new = CARDS.by_key[key], getattr(had, FIGURE_KEYS[key]), said[key]
            if old == new:
                review.agree({key: new})
            elif review.takes(column.title, column.cell(old), column.cell(new), {key: new}):
                details.append(report.change(column.title, column.cell(old), column.cell(new)))
            else:
                kept[FIGURE_KEYS[key]] = old
        self.table[form] = evolve(line, **kept)
        return details


def put_forms(draft: Draft, planned: Mapping[str, FormStats], records: Iterable[object]) -> None:
    """The lines of those forms whose cards are imported."""
    settings = draft.campaign.settings
    taken = {record.form for record in records if isinstance(record, Card) and record.form}
    if taken:
        had = settings.tables.forms
        table = {
            form: planned[form] if form in taken else had[form] for form in planned if form in taken or form in had
        }
        draft.put(evolve(settings, tables=evolve(settings.tables, forms=table)))
