"""One side of a simulated fight: who is on it, and how it fights."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from garou_desk.campaign.standing import life_note
from garou_desk.lab.groups import Aim, Team
from garou_desk.lab.words import shortened
from garou_desk.lab.work import LARGEST_SIDE
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Form, Temperament
from garou_desk.ui.lab.page import Page, offer
from garou_desk.ui.widgets.basics import Elided, button, column, row
from garou_desk.ui.widgets.keyboard import deletes
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Chip, Density, Row
from garou_desk.wording import counted

_TEMPERAMENTS = {Temperament.BEST: "Best play", Temperament.RANDOM: "At random"}


class SideEditor(QFrame):
    def __init__(self, page: Page, name: str) -> None:
        super().__init__()
        self._page, self.name = page, name
        self._members = Counter[str]()
        self._heading = Elided(role="strong")
        self.add_button = button("Add…", self.ask, hint="Add a character or a whole pack")
        self.add_button.setAccessibleName(f"Add to {name}")
        self.list = RowList(name, Density.LINE, Columns(figure=40), "Nobody yet. Add a character or a whole pack.")
        self.list.setAccessibleDescription("Plus adds a copy, minus takes one away, and Delete removes them all.")
        self.form = page.choice("Garou form", [], str(Form.HOMID))
        self.aim = page.choice("Targets", [(aim, aim.value) for aim in Aim], Aim.SPREAD)
        temperaments = [(each, _TEMPERAMENTS.get(each, each.capitalize())) for each in Temperament]
        self.temperament = page.choice("Moves", temperaments, Temperament.BEST)
        for field in (self.form, self.aim, self.temperament):
            field.box.setAccessibleName(f"{name}: {field.caption}")
        tactics = column(row((self.form, 1), (self.temperament, 1)), self.aim)
        self.setProperty("role", "panel")
        self.setLayout(column(row((self._heading, 1), self.add_button), (self.list, 1), tactics, margin=12))

    @property
    def title(self) -> str:
        """What to call the side: its one character, its one pack, or else its letter."""
        characters = [self._page.session.campaign.characters[who] for who in self._members]
        names = {character.name if len(characters) == 1 else character.pack for character in characters}
        return (shortened(names.pop()) if len(names) == 1 else "") or self.name

    @property
    def head_count(self) -> int:
        return sum(count for who, count in self._members.items() if who in self._page.session.campaign.characters)

    def team(self, feature: Feature) -> Team:
        """Bring the side up to date with the campaign, and return it. ``feature`` is what the fight is played with."""
        campaign = self._page.session.campaign
        self._members = Counter({who: n for who, n in self._members.items() if n > 0 and who in campaign.characters})
        self.list.show_rows([self._row(who, count) for who, count in self._members.items()])
        self._heading.setText(f"{self.name}  ·  {counted(self._members.total(), 'fighter')}")
        self.temperament.setVisible(feature is Feature.ATTRIBUTE_CARDS)
        form = offer(self.form, self._page.form_choices(feature))
        return Team(tuple(self._members.elements()), form, self.aim.value(), self.temperament.value())

    def ask(self) -> None:
        campaign = self._page.session.campaign
        cast = campaign.active_first()
        packs: dict[str, list[str]] = {}
        for character in sorted(cast, key=lambda each: in_order(each.pack)):
            packs.setdefault(character.pack, []).append(character.id)
        choices = [Choice(pack, partial(self.add, ids), f"pack of {len(ids)}") for pack, ids in packs.items() if pack]
        for each in cast:
            detail = life_note(campaign, each.id) or each.pack or each.kind
            choices.append(Choice(campaign.name(each.id), partial(self.add, [each.id]), detail))
        Picker(self, f"Add to {self.name}", choices)

    def add(self, members: Iterable[str]) -> None:
        members = list(members)
        if len(members) > (room := LARGEST_SIDE - self._members.total()):
            self._page.session.say(f"The Lab simulates up to {LARGEST_SIDE} a side.")
        self._members.update(members[:room])
        self._page.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        who = self.list.current if self.list.hasFocus() else ""
        if who and event.text() in ("+", "="):
            self.add([who])
        elif who and event.text() == "-":
            self._remove(who, 1)
        elif who and deletes(event):
            self._remove(who, self._members[who])
        else:
            super().keyPressEvent(event)

    def _remove(self, who: str, count: int) -> None:
        self._members[who] -= count
        self._page.refresh()

    def _row(self, who: str, count: int) -> Row:
        fewer = Chip("−", partial(self._remove, who, 1), width=26, hint="One fewer (−)")
        more = Chip("+", partial(self.add, [who]), width=26, hint="One more (+)")
        name = self._page.session.campaign.name(who)
        return Row(key=who, title=name, chips=(fewer, more), figure=f"× {count}", tone="text")
