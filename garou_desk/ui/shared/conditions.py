"""The sheet on which the Storyteller rules a modifier or a condition, and the words for one in force."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import standing
from garou_desk.campaign.card_words import column_words, effect_lines
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.forms import form_names
from garou_desk.campaign.play import table
from garou_desk.campaign.records import CardKind, Condition
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.grid import Attribute, Bonus
from garou_desk.rules.effects.effect import Effect, On, Proviso, When
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING
from garou_desk.rules.moves import MOVES
from garou_desk.rules.systems import Feature, System, has
from garou_desk.rules.traits import Lasts
from garou_desk.ui.shared.live_sheet import Forecast, LiveSheet
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.fields import ChoiceField, Field, NumberField, TextField
from garou_desk.wording import counted, tell
from garou_desk.wording.effects import Clause, clauses, says_how_long, write_one

_SPANS = (
    (Lasts.FIGHT, "The fight"),
    (Lasts.PERIOD, "The time period"),
    (Lasts.GAME, "The game"),
    (Lasts.ALWAYS, "Until ended"),
)
_QUICK = {
    "attack_pull": "Attack Pull",
    "test_pull": "Test Pull",
    "damage": "Damage",
    "toughness": "Toughness",
    "speed": "Speed",
}


def condition_detail(campaign: Campaign, condition: Condition) -> str:
    """What ``standing.condition_words`` leaves out: a working card's effects, a grid, and a lack of any end."""
    card = campaign.cards.get(condition.card)
    parts = effect_lines(campaign, card) if card else []
    if bonus := (card or condition).bonus:
        parts += column_words(bonus)
    if condition.lasts is Lasts.ALWAYS:
        parts.append("until ended")
    return "; ".join(parts)


def condition_in_full(campaign: Campaign, condition: Condition) -> str:
    return "  ".join(filter(None, (standing.condition_words(condition), condition_detail(campaign, condition))))


def _amount(caption: str) -> NumberField:
    return NumberField(caption, -MAX_RATING, MAX_RATING, None, blank="0")


class ConditionForm:
    """With a ``fight``, the ruling is part of that fight."""

    def __init__(self, session: Session, who: str, systems: tuple[System, ...], fight: str, note: TextField) -> None:
        self.session, self.who, self.systems, self.fight = session, who, systems, fight
        self.name, self.note = TextField("Name", "Modifier"), note
        self.lasts = ChoiceField("Lasts", _SPANS, Lasts.FIGHT if fight else Lasts.PERIOD)
        self.rounds = NumberField("Or this many rounds", 1, MAX_HEALTH, None, blank="–")
        which = [(None, "Every attribute card"), *((each, f"The {each} card") for each in Attribute)]
        self.attribute = ChoiceField[Attribute | None]("Modifies", which, None)
        self.columns = {move: _amount(move) for move in MOVES}
        self.quick = {what: _amount(caption) for what, caption in _QUICK.items()}
        self.line = TextField("Effects", hint="Stunned for 1 round; Toughness +2")

    def open(self, source: QWidget, called: str = "") -> None:
        fields: list[Field[Any] | list[Field[Any]]] = [[self.name, self.lasts, self.rounds]]
        fields += [list(self.columns.values()), self.attribute] if has(self.systems, Feature.ATTRIBUTE_CARDS) else []
        fields += [list(self.quick.values())] if has(self.systems, Feature.PULL_BAG) else []
        title = f"A modifier or condition for {called or self.session.campaign.name(self.who)}"
        hint = "Leave the figures and effects empty for a plain reminder."
        LiveSheet(source, title, [*fields, self.line, self.note], self._submit, self._forecast, "Add", hint)
        self.name.line.selectAll()

    def _clauses(self) -> list[tuple[str, Clause]]:
        text = self.line.value()
        return [(text[each.start : each.end], each) for each in clauses(text, form_names(self.session.campaign))]

    def _trouble(self, clause: Clause) -> str:
        effect = clause.effect
        if clause.trouble:
            return clause.trouble
        if effect.type.once:
            return "That happens once, and a condition holds only what lasts."
        if effect.on is On.TARGET or effect.when is When.HIT or effect.what == "grid":
            return "That needs a card. A condition holds only what is on her."
        if not any(map(effect.works_under, self.session.campaign.settings.systems)):
            return "That does nothing under this campaign's rules."
        return ""

    def _forecast(self) -> Forecast:
        understood, warnings = [], []
        for typed, clause in self._clauses():
            if trouble := self._trouble(clause):
                warnings.append(f"“{typed[:40]}”: {trouble}")
            elif says_how_long(typed):
                understood.append(f"{self._words(clause.effect)} for {counted(clause.effect.rounds, 'round')}")
            else:
                understood.append(self._words(clause.effect))
        return [f"Understood: {'; '.join(understood)}"] if understood else [], warnings

    def _words(self, effect: Effect) -> str:
        """Without its rounds, since the condition counts those."""
        if not effect.held:
            return tell(effect.fact())
        return write_one(evolve(effect, rounds=1), form_names(self.session.campaign))

    def _conditions(self) -> list[Condition]:
        """Effects that give their own rounds become conditions of their own."""
        bonus = {move: field.value() for move, field in self.columns.items() if field.value()}
        only = Proviso(system=CardKind.GIFT.system)
        effects = [Effect(what, field.value(), only=only) for what, field in self.quick.items() if field.value()]
        timed: dict[int, list[Effect]] = {}
        for typed, clause in self._clauses():
            if self._trouble(clause):
                self.line.setFocus()
                raise Malformed(f"Nothing is added yet. Mend “{typed[:40]}”, or take it out.")
            group = timed.setdefault(clause.effect.rounds, []) if says_how_long(typed) else effects
            group.append(evolve(clause.effect, rounds=1))
        main = Condition(
            id="new",
            name=self.name.value(),
            lasts=Lasts.ROUNDS if self.rounds.value() else self.lasts.value(),
            rounds=self.rounds.value() or 1,
            bonus=Bonus.by_column(bonus) if bonus else None,
            attribute=self.attribute.value(),
            effects=tuple(effects),
            note=self.note.value(),
        )
        own = [evolve(main, lasts=Lasts.ROUNDS, rounds=n, bonus=None, effects=tuple(each)) for n, each in timed.items()]
        return [main, *own] if bonus or effects or not own else own

    def _submit(self, *_: object) -> None:
        self.add(self._conditions())

    def add(self, ruled: Sequence[Condition]) -> None:
        def add(draft: Draft) -> None:
            for condition in ruled:
                conditions.add_condition(draft, self.who, condition)

        self.session.attempt(table.within, self.fight, add)
