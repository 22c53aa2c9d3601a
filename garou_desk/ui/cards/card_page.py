"""The editor for a shared card, of any kind."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from attrs import evolve
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import texts
from garou_desk.campaign.commands import cards, studio
from garou_desk.campaign.records import Card, CardKind
from garou_desk.rules.cards.grid import Attribute, Cells
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import POOLS, Lasts
from garou_desk.ui.cards.card_fields import COSTS, PUBLIC, REACH, filled, meaningful
from garou_desk.ui.cards.effect_line import EffectsEditor
from garou_desk.ui.cards.grid import GridPanel
from garou_desk.ui.cards.holders import Holders
from garou_desk.ui.cards.look_fold import LookFold
from garou_desk.ui.cards.place import Place, kinds
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.marked_field import MarkedField
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, finish_typing, holder, label, row, scrolling
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field, NumberField, ProseField, TextField
from garou_desk.ui.widgets.fold import Fold
from garou_desk.ui.widgets.overlays import side_by_side
from garou_desk.ui.widgets.unsaved import Origin

_LASTS = {
    Lasts.ROUNDS: "Some rounds",
    Lasts.FIGHT: "The fight",
    Lasts.PERIOD: "The time period",
    Lasts.GAME: "The game",
    Lasts.ALWAYS: "Always",
}
_TESTS = {None: "None", "gnosis": "Gnosis", "will": "Will", "lore": "Lore"}
_NOTES = {
    CardKind.FORM: "This card's name is the form's name, everywhere. Its effects hold for whoever is in the form.",
    CardKind.ARMOUR: "Armour wears out by one use in each fight (W5).",
    CardKind.FETISH: "With a Gnosis rating, it must be attuned, and may cost 1 Gnosis more to use (X3).",
    CardKind.TALEN: "A talen has one use, and needs no attuning (X3).",
    CardKind.TOTEM: "Its holder's whole pack shares a Totem (X6).",
}
_PUBLIC = "With either of these, it also gets a face that anyone may be shown. All the rest is then its secret face."
_LEGACY = (
    "It was made in the first release. Its grid counts only while it is in play, its Rage is spent under the bead "
    "rules too, and a foe never plays it by itself. Untick this to have it play as a new card does."
)


class CardPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.place = session, Place()
        # By the path of each within a Card.
        self.fields: dict[str, Field[Any]] = {}
        # What has been filled in or asked for stays on show until another card is opened.
        self._kept_open: set[str] = set()
        name = self._bind("name", TextField, "Name")
        self._kind = ChoiceField("Kind", [], CardKind.ITEM, partial(self._commit, "kind"))
        self.fields["kind"] = self._kind
        level = self._bind("level", NumberField, "Level", 0, MAX_RATING)
        rating = self._bind("gnosis", NumberField, "Gnosis rating", 0, MAX_RATING)
        greater = self._bind("greater", CheckField, "Greater")
        self._note = label(role="muted", wrap=True)
        text = self._bind("text", MarkedField, session, "Rules text", lines=3)
        self.effects = EffectsEditor(session)
        self.look = LookFold(session, partial(self._commit, "look"))
        self.public = self._public_part()
        self._add_grid = button("Add a grid of bonuses", self._open_grid, "link", "For the card rules")
        self._grid, self._reach, self._use = self._grid_part(), self._reach_part(), self._use_part()
        starter = self._bind("starter", CheckField, "Starter values: the rules give none")
        legacy = self._bind("legacy", CheckField, "Plays as in the first release")
        self._legacy = holder(column(legacy, label(_LEGACY, "caption", wrap=True), gap=0))
        self.holders = Holders(session)
        page = column(
            row((name, 4), (self._kind, 3), (level, 1), (rating, 2)),
            greater,
            self.holders.summary,
            self._note,
            text,
            self.effects,
            column(self.look, self.public, gap=0),
            row(self._add_grid, None),
            self._grid,
            self._reach,
            self._use,
            self._bind("notes", ProseField, "Storyteller notes", lines=2, hint="Never printed or shown to a player"),
            starter,
            self._legacy,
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
            self._kept_open.clear()
            self._scroll.verticalScrollBar().setValue(0)
        self.place = place
        card = self._card()
        self._kind.set_choices((kind, kind.value) for kind in kinds(self.session.campaign) if kind.holdable)
        for path, field in self.fields.items():
            value = texts.typed_text(card) if path == "text" else attrgetter(path)(card)
            field.show_part(Origin(card.id, path), value)
        self.effects.show_card(card)
        self.look.show_card(card)
        self.public.summary.setText(" ".join(card.public_name.split()))
        if another:
            self.public.set_open(any(self.fields[path].value() for path in PUBLIC))
        self.grid.show_cells(studio.cells_of(card), another)
        self._heading.setText({CardKind.DIFFICULTY: "Scores", CardKind.FORM: "Bonuses"}.get(card.kind, "Adds to"))
        self._note.setText(_NOTES.get(card.kind, ""))
        self._show_parts(card)
        self.holders.show_for(card.id)

    def _public_part(self) -> Fold:
        name = self._bind("public_name", TextField, "Public name", hint="A battered flute")
        text = self._bind("public_text", MarkedField, self.session, "Public text", lines=2)
        content = holder(column(label(_PUBLIC, "caption", wrap=True), name, text, gap=4))
        fold = Fold("Public face", lambda: content, "What others see of it, when the rest is secret")
        # Its fields are filled in with all the others, so they must belong to the page from the start.
        fold.set_open(True)
        fold.set_open(False)
        return fold

    def _grid_part(self) -> QWidget:
        self._heading = label(role="heading")
        attributes = [(each, each.value) for each in Attribute]
        target = self._bind("attribute", ChoiceField, "", attributes, Attribute.PHYSICAL)
        target.editor.setAccessibleName("Modifies")
        target.setMinimumWidth(px(100))
        self.grid = GridPanel("Grid", self._set_cells)
        return holder(column(row(self._heading, target, None, self.grid.extraordinary), self.grid, gap=2))

    def _reach_part(self) -> QWidget:
        reach = self._bind("range", TextField, "Range", hint="Arm's length")
        hands = self._bind("needs_hands", CheckField, "Needs hands")
        group = self._bind("group", CheckField, "Affects a group")
        owner = self._bind("on_owner", CheckField, "Affects its owner")
        return holder(column(side_by_side([reach, holder(column(hands, group, owner, gap=0))])))

    def _use_part(self) -> QWidget:
        costs = [self._bind(f"cost.{pool}", NumberField, f"{pool.capitalize()} cost", 0, MAX_RATING) for pool in POOLS]
        lasts = self._bind("lasts", ChoiceField, "One use lasts", _LASTS.items(), Lasts.ROUNDS)
        rounds = self._bind("rounds", NumberField, "Rounds", 1, MAX_HEALTH, 1)
        uses = self._bind("uses", NumberField, "Uses for each holder", 1, MAX_HEALTH, None, blank="No limit")
        instant = self._bind("instant", CheckField, "Instant: no action (bead rules)")
        test = self._bind("test", ChoiceField, "Test (bead rules)", _TESTS.items(), None)
        needs = self._bind("needs", NumberField, "Successes needed", 0, MAX_RATING, 1)
        challenges = [(None, "None"), *((each, each.value) for each in Attribute)]
        challenge = self._bind("challenge", ChoiceField, "Challenge (card rules)", challenges, None)
        lines = [costs, [lasts, rounds, uses], [test, needs, challenge]]
        untimed = self._bind("untimed", CheckField, "Print no duration: the sheet gave none")
        return holder(column(*(row(*((field, 1) for field in line)) for line in lines), untimed, instant, gap=6))

    def _show_parts(self, card: Card) -> None:
        campaign, held = self.session.campaign, card.kind.holdable
        self._kept_open |= filled(card)
        shown = meaningful(campaign, card) | self._kept_open
        has_grid = bool(shown & {"bonus", "grid"})
        for together in (COSTS, REACH, PUBLIC):
            if shown.intersection(together):
                shown.update(together)
        followers = {
            "attribute": held,
            "rounds": "lasts" in shown and card.lasts is Lasts.ROUNDS,
            "needs": card.test is not None,
            "legacy": card.legacy,
            "untimed": not card.has_stated_time,
        }
        for path, field in self.fields.items():
            field.setVisible(followers.get(path, path in shown))
        for widget, visible in (
            (self._note, card.kind in _NOTES),
            (self.effects, "effects" in shown),
            (self._add_grid, campaign.has(Feature.ATTRIBUTE_CARDS) and not has_grid),
            (self.public, "public_name" in shown),
            (self._grid, has_grid),
            (self._reach, "range" in shown),
            (self._use, held),
            (self._legacy, card.legacy),
            (self.holders, held),
            (self.holders.summary, held),
        ):
            widget.setVisible(visible)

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
        value = evolve(card.cost, **{pool: value}) if pool else value
        return self.session.attempt(cards.edit_card, card.id, **{name: value})

    def _set_cells(self, cells: Cells, merge: str) -> bool:
        return self.session.attempt(studio.set_cells, self._card().id, cells, merge)

    def _open_grid(self) -> None:
        self._kept_open.update(("bonus", *REACH))
        self.show_place(self.place)
        self.grid.editor.setFocus()
