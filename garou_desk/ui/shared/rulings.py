"""What the Storyteller can do to one character, from the cast or from any fight."""

from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec

from attrs import frozen
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import fighters, standing
from garou_desk.campaign.card_words import gist
from garou_desk.campaign.commands import cards, cast, conditions, game, pulls, status
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.forms import forms_under
from garou_desk.campaign.play import powers, table
from garou_desk.campaign.records import Card, CardKind, Condition
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.grid import MOVES, Attribute, Bonus
from garou_desk.rules.effects.effect import Effect, Proviso
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING
from garou_desk.rules.systems import Feature, System, has
from garou_desk.rules.traits import POOLS, Kind, Lasts, Pools
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field, NumberField, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet

P = ParamSpec("P")
_SPANS = (
    (Lasts.FIGHT, "The fight"),
    (Lasts.PERIOD, "The time period"),
    (Lasts.ALWAYS, "Until ended"),
)


def note_field() -> TextField:
    return TextField("Note for the chronicle (optional)")


@frozen
class Rulings:
    """With a ``fight``, each ruling is part of that fight's undo and chronicle."""

    source: QWidget
    session: Session
    who: str
    systems: tuple[System, ...]
    fight: str = ""

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    def has(self, feature: Feature) -> bool:
        return has(self.systems, feature)

    @property
    def name(self) -> str:
        return self.campaign.name(self.who)

    def attempt(self, command: Callable[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self.session.attempt(table.within, self.fight, lambda draft: command(draft, *args, **kwargs))

    def later(
        self, command: Callable[Concatenate[Draft, P], object], /, *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[], object]:
        return partial(self.session.do, table.within, self.fight, lambda draft: command(draft, *args, **kwargs))

    def _submit(self, command: Callable[..., object]) -> Callable[..., None]:
        return lambda *values: self.attempt(command, self.who, *values)

    def choices(self) -> list[Choice]:
        character, now = self.campaign.characters[self.who], self.campaign.status(self.who)
        found = []
        if standing.is_dead(self.campaign, self.who):
            found.append(Choice("Resuscitate…", self.resuscitate))
        elif self.has(Feature.HEALTH_POINTS) and now.damage:
            found.append(Choice("Heal…", self.heal))
        found += [
            Choice("Set health, death and pools…", self.rule),
            Choice("Add a modifier or condition…", self.add_condition),
            *(
                Choice(f"End {each.name}", self.later(conditions.end_condition, self.who, each.id))
                for each in now.conditions
            ),
            Choice("Battle scar…", self.scar),
        ]
        if self.has(Feature.HEALTH_POINTS):
            toggle = self.later(status.rule_status, self.who, disabled=not now.disabled)
            found.append(Choice("No longer disabled" if now.disabled else "Mark as disabled", toggle))
        for card in self.campaign.held(self.who):
            if card.kind.portable:
                found.append(Choice(f"Pass on {card.name}…", partial(self.pass_on, card)))
        found += self.card_choices()
        if self.has(Feature.FRENZY) and now.frenzy:
            found.append(Choice("End the frenzy", self.later(pulls.end_frenzy, self.who)))
        elif self.has(Feature.FRENZY) and character.kind is Kind.GAROU:
            found.append(Choice("Frenzy test", self.later(pulls.try_frenzy, self.who), "strong emotion"))
            found.append(Choice("Frenzy, with no test", self.later(pulls.begin_frenzy, self.who)))
        if now.burned or now.used:
            found.append(
                Choice("Restore skills and uses", self.later(status.rule_status, self.who, burned={}, used={}))
            )
        hide = self.later(cast.edit_character, self.who, hidden=not character.hidden)
        found.append(Choice("Show to the players" if character.hidden else "Hide from the players", hide))
        return [*found, Choice("Add a note to the chronicle…", self.note)]

    def card_choices(self) -> list[Choice]:
        """Cards that she can call on outright. In a card fight they go into play instead."""
        now = self.campaign.status(self.who)
        usable = [kind for kind in (CardKind.GIFT, CardKind.FETISH) if kind.system in self.systems]
        return [
            Choice(
                f"Use {card.name}",
                self.later(powers.use_now, self.who, CardUse(card.id), card.kind.system),
                gist(self.session.campaign, card, now),
            )
            for card in self.campaign.held(self.who)
            if not fighters.is_paid(now, card)
            if card.kind in usable or (not self.fight and card.kind.has_grid and (card.cost or card.uses))
        ]

    def choose_form(self) -> None:
        now = self.campaign.status(self.who)
        choices = []
        for form in forms_under(self.campaign, self.systems):
            card = self.campaign.form_cards.get(form) if self.has(Feature.FORM_CARDS) else None
            if form != now.form:
                choices.append(
                    Choice(
                        form,
                        self.later(table.take_form, self.who, form),
                        gist(self.session.campaign, card, now) if card else "",
                    )
                )
        Picker(self.source, f"{self.name} changes from {now.form} to", choices)

    def heal(self) -> None:
        damage = self.campaign.status(self.who).damage
        fields = [NumberField("Health points given back", 1, MAX_HEALTH, max(1, damage)), note_field()]
        Sheet(self.source, f"Heal {self.name}", fields, self._submit(status.heal), "Heal")

    def resuscitate(self) -> None:
        submit = self._submit(status.resuscitate)
        Sheet(
            self.source,
            f"Resuscitate {self.name}",
            [note_field()],
            submit,
            "Resuscitate",
            "Wounds stay, but at least one point is left.",
        )

    def scar(self) -> None:
        submit = self._submit(status.add_scar)
        Sheet(self.source, f"A battle scar for {self.name}", [TextField("The scar")], submit, "Add")

    def note(self) -> None:
        Sheet(
            self.source,
            f"A note on {self.name}",
            [TextField("Note")],
            lambda text: self.attempt(game.add_note, text, [self.who]),
            "Add",
        )

    def pass_on(self, card: Card) -> None:
        fight = self.campaign.fights.get(self.fight)
        others = dict.fromkeys((*(fight.members if fight else ()), *(c.id for c in self.campaign.cast())))
        takers = [(self.campaign.name(who), who) for who in others if who != self.who] + [("Nobody: it is lost", "")]
        choices = [Choice(name, self.later(cards.hand_over, card.id, self.who, who)) for name, who in takers]
        Picker(self.source, f"{card.name} goes to", choices)

    def rule(self) -> None:
        character, now = self.campaign.characters[self.who], self.campaign.status(self.who)
        numbers: dict[str, Field[Any]] = {}
        checks: dict[str, Field[Any]] = {"dead": CheckField("Dead", standing.is_dead(self.campaign, self.who))}
        if self.has(Feature.HEALTH_POINTS):
            most = character.health.points
            numbers["damage"] = NumberField(f"Damage, of {most}", 0, most, min(most, now.damage))
            checks["disabled"] = CheckField("Disabled", now.disabled)
        if self.has(Feature.WOUNDS):
            most = fighters.bead_fighter(self.campaign, self.who).boxes
            numbers["wounds"] = NumberField(f"Wounds, of {most}", 0, most, min(most, now.wounds))
            numbers["aggravated"] = NumberField("Aggravated", 0, most, min(most, now.aggravated))
            numbers["free_levels_lost"] = NumberField("Free levels lost", 0, MAX_HEALTH, now.free_levels_lost)
        if self.has(Feature.UMBRA):
            checks["umbra"] = CheckField("In the Umbra", now.umbra)
        left = fighters.pools_left(self.campaign, self.who)
        pools: list[Field[Any]] = [
            NumberField(f"{pool.capitalize()} left, of {full}", 0, full, getattr(left, pool))
            for pool in POOLS
            for full in [getattr(character, pool)]
        ]

        def submit(*values: Any) -> None:
            changes = dict(zip([*numbers, *checks], values, strict=False))
            spent = character.pools - Pools(*values[-1 - len(POOLS) : -1])
            self.attempt(status.rule_status, self.who, values[-1], spent=spent, **changes)

        fields = [list(numbers.values()), list(checks.values()), pools]
        Sheet(self.source, f"Rule on {self.name}", [*fields, note_field()], submit, width=560)

    def add_condition(self) -> None:
        def amount(caption: str) -> NumberField:
            return NumberField(caption, -MAX_RATING, MAX_RATING, None, blank="0")

        name, note = TextField("Name", "Modifier"), note_field()
        lasts = ChoiceField("Lasts", _SPANS, Lasts.FIGHT if self.fight else Lasts.PERIOD)
        rounds = NumberField("Or this many rounds", 1, MAX_HEALTH, None, blank="–")
        which = [(None, "Every attribute card"), *((each, f"The {each} card") for each in Attribute)]
        attribute = ChoiceField[Attribute | None]("Modifies", which, None)
        columns = {move: amount(move) for move in MOVES}
        words = {"attack_pull": "Attack Pull", "test_pull": "Test Pull", "damage": "Damage", "toughness": "Toughness"}
        effects = {key: amount(caption) for key, caption in {**words, "speed": "Speed"}.items()}

        def submit(*_: object) -> None:
            bonus = {move: field.value() for move, field in columns.items() if field.value()}
            amounts: dict[str, Any] = {key: field.value() or 0 for key, field in effects.items()}
            condition = Condition(
                id="new",
                name=name.value(),
                lasts=Lasts.ROUNDS if rounds.value() else lasts.value(),
                rounds=rounds.value() or 1,
                bonus=Bonus.by_column(bonus) if bonus else None,
                attribute=attribute.value(),
                effects=tuple(
                    Effect(what, by, only=Proviso(system=CardKind.GIFT.system)) for what, by in amounts.items() if by
                ),
                note=note.value(),
            )
            self.attempt(conditions.add_condition, self.who, condition)

        fields: list[Field[Any] | list[Field[Any]]] = [name, [lasts, rounds]]
        fields += [list(columns.values()), attribute] if self.has(Feature.ATTRIBUTE_CARDS) else []
        fields += [list(effects.values())] if self.has(Feature.PULL_BAG) else []
        hint = "Leave the figures empty for a plain reminder."
        Sheet(self.source, f"A modifier or condition for {self.name}", [*fields, note], submit, "Add", hint, 540)
