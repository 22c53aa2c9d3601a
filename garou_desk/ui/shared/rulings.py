"""What the Storyteller can do to one character, from the cast or from any fight."""

from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec

from PySide6.QtWidgets import QWidget

from garou_desk.campaign import fighters, secrets, standing
from garou_desk.campaign.card_words import gist
from garou_desk.campaign.commands import cards, cast, conditions, pulls, status
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.forms import form_name, forms_of, forms_under
from garou_desk.campaign.names import nearest_first
from garou_desk.campaign.play import powers, table
from garou_desk.campaign.play.narration import Narration
from garou_desk.campaign.records import Card
from garou_desk.campaign.state import Campaign
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature, System, has
from garou_desk.rules.traits import POOLS, Kind, Pools
from garou_desk.ui.shared import trials
from garou_desk.ui.shared.card_use import cards_to_use, use_choice
from garou_desk.ui.shared.conditions import ConditionForm, condition_in_full
from garou_desk.ui.shared.items import with_how_many
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.ticks import people
from garou_desk.ui.widgets.fields import CheckField, Field, NumberField, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet

P = ParamSpec("P")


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
                Choice(
                    f"End all of {each[0].name}", self.later(conditions.end_condition, self.who, *(c.id for c in each))
                )
                for each in standing.in_force(self.campaign, self.who)
                if len(each) > 1
            ),
            *(
                Choice(
                    f"End {condition_in_full(self.campaign, each)}",
                    self.later(conditions.end_condition, self.who, each.id),
                )
                for each in now.conditions
            ),
            Choice("Battle scar…", self.scar),
        ]
        if self.has(Feature.HEALTH_POINTS):
            toggle = self.later(status.rule_status, self.who, disabled=not now.disabled)
            found.append(Choice("No longer disabled" if now.disabled else "Mark as disabled", toggle))
        found += self._item_choices() + self.card_choices() + self._trial_choices()
        if self.has(Feature.FRENZY) and now.frenzy:
            found.append(Choice("End the frenzy", self.later(pulls.end_frenzy, self.who)))
        elif self.has(Feature.FRENZY) and character.kind is Kind.GAROU:
            found.append(Choice("Frenzy test", self.later(pulls.try_frenzy, self.who), "strong emotion"))
            found.append(Choice("Frenzy, with no test", self.later(pulls.begin_frenzy, self.who)))
        for skill in character.skills if self.has(Feature.SKILL_BURNS) and not self._in_rounds else ():
            found.append(Choice(f"Burn {skill.title}", self.later(status.burn, self.who, skill.title)))
        if now.burned or now.used:
            found.append(
                Choice("Restore skills and uses", self.later(status.rule_status, self.who, burned={}, used={}))
            )
        hidden = secrets.is_hidden(self.campaign, self.who)
        words = "Show to the players" if hidden else "Hide from the players"
        known_as = secrets.other_names(self.campaign).get(self.who)
        found.append(Choice(words, partial(self._hide, not hidden), f"they see {known_as}" if known_as else ""))
        # A note on a trial copy of the campaign would be lost with it.
        if self.session.desk is self.session.store.desk:
            found.append(Choice("Add a note…", self.note))
        return found

    def _hide(self, hidden: bool) -> None:
        """Hide her or show her, and say what names that has changed."""
        name, before = self.name, secrets.other_names(self.campaign)
        if not self.later(cast.edit_character, self.who, hidden=hidden)():
            return
        said = [f"{name} is now {self.name}."] if name != self.name else []
        after = secrets.other_names(self.campaign)
        if after and after != before:
            pairs = ", ".join(f"{self.campaign.name(who)} as {known}" for who, known in after.items())
            said.append(f"The players see {pairs}.")
        if said:
            self.session.say(" ".join(said))

    @property
    def _in_rounds(self) -> bool:
        """Whether this is a fight that offers her cards and tests itself, round by round."""
        return bool(self.fight) and self.campaign.fight(self.fight, Narration) is None

    def card_choices(self) -> list[Choice]:
        """Cards that she can call on outright."""
        if self._in_rounds:
            return []
        return [use_choice(self.source, self.session, self.who, card) for card in cards_to_use(self.campaign, self.who)]

    def _trial_choices(self) -> list[Choice]:
        source, session, who = self.source, self.session, self.who
        hiding = self.campaign.status(who).hiding
        found = [
            Choice("Come out of hiding" if hiding else "Go into hiding", self.later(powers.set_hiding, who, not hiding))
        ]
        if self._in_rounds:
            return found
        found.append(Choice("Search…", partial(trials.search, source, session, who), "who sees whom"))
        for card in trials.unattuned(self.campaign, who):
            found += trials.attuning_choices(source, session, who, card)
        if self.has(Feature.PULL_BAG):
            found.append(Choice("Lore test…", partial(trials.lore_test, source, session, who)))
        if self.has(Feature.UMBRA):
            found.append(Choice("Peek across the Gauntlet…", partial(trials.peek, source, session, who)))
        return found

    def choose_form(self) -> None:
        campaign, who, now = self.campaign, self.who, self.campaign.status(self.who)
        hers, choices = forms_of(campaign, campaign.characters[who]), []
        for form in forms_under(campaign, self.systems):
            card = campaign.form_cards.get(form) if self.has(Feature.FORM_CARDS) else None
            if form in hers and form != now.form:
                detail = gist(campaign, card, now) if card else ""
                choices.append(Choice(form_name(campaign, form, who), self.later(table.take_form, who, form), detail))
        if choices:
            Picker(self.source, f"{self.name} changes from {form_name(campaign, now.form, who)} to", choices)
        else:
            self.session.refuse(f"{self.name} has no other form. “Forms…” in Cast gives one.")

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
        from garou_desk.ui.shared.note_box import write_note

        write_note(self.source, self.session, self.fight, about=self.who)

    def _item_choices(self) -> list[Choice]:
        character, found = self.campaign.characters[self.who], []
        for card in (card for card in self.campaign.held(self.who) if card.kind.portable):
            held = character.count_of(card.id)
            has = f"holds {held}" if held > 1 else ""
            found.append(Choice(f"Pass on {card.name}…", partial(self.pass_on, card), has))
            # One that has uses is spent by using it.
            if held > 1 and not card.limit:
                found.append(Choice(f"Use up one {card.name}", self.later(cards.use_up, card.id, self.who), has))
        return [*found, Choice("Give an item…", self.give_item)]

    def give_item(self) -> None:
        character, choices = self.campaign.characters[self.who], []
        for card in sorted(self.campaign.cards.values(), key=lambda card: in_order(card.name)):
            if card.kind.portable:
                held = character.count_of(card.id)
                detail = f"{card.kind}, one more than {held}" if held else card.kind
                choices.append(Choice(card.name, self.later(cards.hand_out, card.id, self.who), detail))
        Picker(self.source, f"{self.name} gets", choices)

    def pass_on(self, card: Card) -> None:
        def to(taker: str) -> Callable[[], object]:
            held = self.campaign.characters[self.who].count_of(card.id)
            title = f"{card.name} goes to {self.campaign.name(taker) if taker else 'nobody'}"
            return partial(with_how_many, self.source, title, held, partial(go, taker))

        def go(taker: str, count: int) -> None:
            self.later(cards.hand_over, card.id, self.who, taker, count)()

        place = nearest_first(self.campaign, self.fight)
        others = sorted((each for each in people(self.campaign) if each.id != self.who), key=place)
        choices = [Choice(self.campaign.name(each.id), to(each.id), place=place(each)) for each in others]
        Picker(self.source, f"{card.name} goes to", [*choices, Choice("Nobody: it is lost", to(""))])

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
        ConditionForm(self.session, self.who, self.systems, self.fight, note_field()).open(self.source)
