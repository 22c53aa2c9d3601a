"""The editor for a shared card: a form, power, item, difficulty, weapon, armour, Gift or fetish."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from attrs import evolve
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import cards, studio
from garou_desk.campaign.forms import form_names
from garou_desk.campaign.records import Card, CardKind
from garou_desk.rules.cards.grid import Attribute, Cells
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING
from garou_desk.rules.systems import Feature, has
from garou_desk.rules.traits import POOLS, Form, Lasts
from garou_desk.ui.cards.grid import GridPanel
from garou_desk.ui.cards.holders import Holders
from garou_desk.ui.cards.place import Place, kinds
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, finish_typing, holder, label, row, scrolling
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field, NumberField, ParsedField, ProseField, TextField
from garou_desk.ui.widgets.overlays import side_by_side
from garou_desk.wording import effects

_LASTS = {
    Lasts.ROUNDS: "Some rounds",
    Lasts.FIGHT: "The fight",
    Lasts.PERIOD: "The time period",
    Lasts.GAME: "The game",
    Lasts.ALWAYS: "Always",
}
# Nothing is paid for these under the bead rules: they work while they are held.
_GEAR = (CardKind.WEAPON, CardKind.ARMOUR)


class CardPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.place = session, Place()
        # By the path of each within a Card.
        self.fields: dict[str, Field[Any]] = {}
        self._all_systems = False
        name = self._bind("name", TextField, "Name")
        self._kind = ChoiceField("Kind", [], CardKind.ITEM, partial(self._commit, "kind"))
        self.fields["kind"] = self._kind
        form = self._bind("form", ChoiceField, "Form", [(f, f.value) for f in Form if f is not Form.HOMID], None)
        text = self._bind("text", ProseField, "Rules text", lines=3)
        starter = self._bind("starter", CheckField, "Starter values: the rules give none")
        self._heading = label(role="heading")
        attributes = [(each, each.value) for each in Attribute]
        target = self._bind("attribute", ChoiceField, "", attributes, Attribute.PHYSICAL)
        target.editor.setAccessibleName("Modifies")
        target.setMinimumWidth(px(100))
        self.grid = GridPanel("Grid", self._set_cells)
        top = row(self._heading, target, None, self.grid.extraordinary)
        self._grid = holder(column(top, self.grid, gap=2))
        reach = self._bind("range", TextField, "Range", hint="Arm's length")
        hands = self._bind("needs_hands", CheckField, "Needs hands")
        group = self._bind("group", CheckField, "Affects a group")
        owner = self._bind("on_owner", CheckField, "Affects its owner")
        self._reach = holder(side_by_side([reach, holder(column(hands, group, owner, gap=0))]))
        self.effects = self._bind(
            "effects",
            ParsedField,
            "Effects",
            (),
            parse=lambda text: effects.read(text, form_names(session.campaign)),
            write=lambda value: effects.write(value, form_names(session.campaign)),
        )
        costs = [self._bind(f"cost.{pool}", NumberField, f"{pool.capitalize()} cost", 0, MAX_RATING) for pool in POOLS]
        lasts = self._bind("lasts", ChoiceField, "One use lasts", _LASTS.items(), Lasts.ROUNDS)
        rounds = self._bind("rounds", NumberField, "Rounds", 1, MAX_HEALTH, 1)
        self._paid = holder(column(side_by_side(costs), side_by_side([lasts, rounds]), gap=6))
        uses = self._bind("uses", NumberField, "Uses for each holder", 1, MAX_HEALTH, None, blank="No limit")
        self._wear = label("Armour wears out by one use in each fight (W5).", "caption", wrap=True)
        self._other_rules = button("", self._show_all_systems, "link")
        self.holders = Holders(session)
        page = column(
            row((name, 2), (self._kind, 1), (form, 1)),
            self.holders.summary,
            text,
            starter,
            self._grid,
            self._reach,
            self.effects,
            self._paid,
            uses,
            self._wear,
            row(self._other_rules, None),
            self.holders,
            None,
        )
        page.setContentsMargins(0, 0, px(6), 0)
        self._scroll = scrolling(page)
        self.setLayout(column(self._scroll))
        self.setFocusProxy(name.editor)

    def show_place(self, place: Place) -> None:
        another = place != self.place
        if another:
            finish_typing(self)
            self._all_systems = False
            self._scroll.verticalScrollBar().setValue(0)
            for field in self.fields.values():
                field.complain("")
        self.place = place
        campaign, card = self.session.campaign, self._card()
        held = card.kind.holdable
        self._kind.set_choices((kind, kind.value) for kind in kinds(campaign) if kind.holdable)
        for path, field in self.fields.items():
            field.show_value(attrgetter(path)(card))
        self.grid.show_cells(studio.cells_of(card), another)
        self._heading.setText({CardKind.DIFFICULTY: "Scores", CardKind.FORM: "Bonuses"}.get(card.kind, "Adds to"))
        # One card may serve under both systems. The other's fields appear on request, or once they hold something.
        own, systems = card.kind.system, campaign.settings.systems
        filled = {Feature.ATTRIBUTE_CARDS: card.bonus is not None, Feature.PULL_BAG: bool(card.effects)}
        self._all_systems = self._all_systems or any(filled[feature] for feature in filled.keys() - own.rules.features)
        shown = [system for system in systems if system is own or (self._all_systems and held)]
        hidden = [system.rules.name for system in systems if held and system not in shown]
        has_grid = has(shown, Feature.ATTRIBUTE_CARDS)
        for part in (self._kind, self.fields["attribute"], self.fields["uses"], self.holders, self.holders.summary):
            part.setVisible(held)
        for widget, visible in (
            (self.fields["form"], card.kind is CardKind.FORM),
            (self._grid, has_grid),
            (self._reach, has_grid and held),
            (self.effects, has(shown, Feature.PULL_BAG)),
            (self._paid, held and (card.kind not in _GEAR or has_grid or bool(card.cost))),
            (self._wear, card.kind is CardKind.ARMOUR),
            (self._other_rules, bool(hidden)),
        ):
            widget.setVisible(visible)
        self.fields["rounds"].setEnabled(card.lasts is Lasts.ROUNDS)
        self._other_rules.setText(f"Use it under the {' and '.join(hidden)} rules too")
        self.holders.show_for(card.id)

    def _bind(self, path: str, make: Callable[..., Field[Any]], *args: Any, **kwargs: Any) -> Field[Any]:
        self.fields[path] = make(*args, commit=partial(self._commit, path), **kwargs)
        return self.fields[path]

    def _card(self) -> Card:
        if (card := self.session.campaign.cards.get(self.place.card)) is None:
            raise Malformed("That card is no longer in the campaign.")
        return card

    def _commit(self, path: str, value: Any) -> bool:
        card = self._card()
        name, _, pool = path.partition(".")
        if name == "form":
            return self.session.attempt(studio.set_form, card.id, value)
        value = evolve(card.cost, **{pool: value}) if pool else value
        return self.session.attempt(cards.edit_card, card.id, **{name: value})

    def _set_cells(self, cells: Cells, merge: str) -> bool:
        return self.session.attempt(studio.set_cells, self._card().id, cells, merge)

    def _show_all_systems(self) -> None:
        self._all_systems = True
        self.show_place(self.place)
