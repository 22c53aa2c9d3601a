"""Using a card outside a round: one sheet that asks only what that card needs (E1, E9, E11)."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from garou_desk.campaign import fighters
from garou_desk.campaign.card_words import effect_lines, gist
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.play import kit, powers
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.texts import plain_text
from garou_desk.rules.effects.effect import only_helps
from garou_desk.rules.errors import Malformed
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Lasts
from garou_desk.ui.shared.live_sheet import Forecast, LiveSheet, PullFields, pull_lines
from garou_desk.ui.shared.outcome import told
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.ticks import TickField, people
from garou_desk.ui.widgets.fields import ChoiceField, Field
from garou_desk.ui.widgets.overlays import Choice
from garou_desk.wording import counted, explain, tell


def cards_to_use(campaign: Campaign, who: str) -> list[Card]:
    """Hers and her pack's, but for those that work of themselves."""
    playable = (card for system in campaign.settings.systems for card in kit.playable(campaign, who, system))
    return list({card.id: card for card in playable if card.lasts is not Lasts.ALWAYS}.values())


def use_choice(source: QWidget, session: Session, who: str, card: Card) -> Choice:
    status = session.campaign.status(who)
    detail = gist(session.campaign, card, status)
    if fighters.is_paid(status, card):
        detail = "in force now"
    return Choice(f"Use {card.name}", partial(use_card, source, session, who, card), detail)


def use_card(source: QWidget, session: Session, who: str, card: Card) -> None:
    """A card that needs nothing is used at once."""
    if in_force := powers.check_afresh(session.campaign, who, card):
        session.refuse(tell(in_force[0]))
    else:
        _CardUser(source, session, who, card).begin()


class _CardUser:
    def __init__(self, source: QWidget, session: Session, who: str, card: Card) -> None:
        self.source, self.session, self.who, self.card = source, session, who, card
        self.campaign = campaign = session.campaign
        self.systems = powers.systems_to_choose(campaign, who, card)
        self.challenged = any(map(self._has_challenge, self.systems))
        self.pulled = any(powers.card_pull(campaign, who, card, system) for system in self.systems)
        self.aimed = kit.is_aimed(card)
        self.in_rounds = any(kind_of(fight).phases for fight in campaign.fights_of(who))

    def begin(self) -> None:
        if self.aimed or self.challenged or self.pulled or len(self.systems) > 1 or self.in_rounds:
            self._ask()
        else:
            use = partial(powers.use_now, who=self.who, choice=CardUse(self.card.id), system=self.systems[0])
            self.session.do(self._command(use))

    def _has_challenge(self, system: System) -> bool:
        return self.card.challenge is not None and system.has(Feature.ATTRIBUTE_CARDS)

    def _ask(self) -> None:
        campaign, card, name = self.campaign, self.card, self.campaign.name(self.who)
        self.target = self._target_field()
        self.system = ChoiceField(
            "Under", [(each, f"The {each.rules.name} rules") for each in self.systems], self._usual()
        )
        self._aimed_at = self.target.value()
        self.pull = PullFields()
        moves = [(None, "Choose…"), *((move, move.value) for move in MOVES)]
        self.moves = [ChoiceField[Move | None](words, moves, None) for words in ("The user's move", "The other move")]
        hard = [each for each in campaign.cards_by_name() if each.kind is CardKind.DIFFICULTY]
        self.difficulty = ChoiceField("Difficulty", [("", "None"), *((each.id, each.name) for each in hard)], "")
        self._challenge_row: list[Field[Any]] = [*self.moves, self.difficulty]
        fields: list[Field[Any] | list[Field[Any]]] = [self.target] if self.aimed or self.challenged else []
        fields += [self.system] if len(self.systems) > 1 else []
        fields += [self._challenge_row] if self.challenged else []
        fields += [self.pull.row] if self.pulled else []
        title = f"{name} uses {card.name}"
        own = campaign.characters[self.who].card_notes.get(card.id, "")
        text = f"{plain_text(campaign, card, self.who)[:300]}\n{own[:200]}".strip()
        sheet = LiveSheet(self.source, title, fields, self._submit, self._forecast, "Use", text)
        if isinstance(self.target, TickField):
            self.target.changed.connect(sheet.look_ahead)

    def _target_field(self) -> Field[Any]:
        """Its value is the targets, or None until she has chosen."""
        everyone, helps = people(self.campaign), only_helps(self.card.signed_effects)
        if self.card.group and self.aimed:
            return TickField("Targets", everyone, (self.who,) if helps else (), lines=5)
        others = [((each.id,), self.campaign.name(each.id)) for each in everyone if each.id != self.who]
        if not self.aimed:
            return ChoiceField[Any]("Against", [((), "An average human"), *others], ())
        choices = [((self.who,), f"{self.campaign.name(self.who)}, its user"), *others, ((), "Nobody")]
        if helps:
            return ChoiceField[Any]("Target", choices, (self.who,))
        return ChoiceField[Any]("Target", [(None, "Choose…"), *choices], None)

    def _usual(self) -> System:
        usual = powers.usual_system(self.campaign, self.card, next(iter(self.target.value() or ()), self.who))
        return usual if usual in self.systems else self.systems[0]

    def _choice(self) -> CardUse:
        hers, other = (field.value() for field in self.moves)
        moves = (hers, other) if hers and other else None
        return CardUse(self.card.id, self.target.value() or (), moves, self.difficulty.value())

    def _forecast(self) -> Forecast:
        campaign, who, card = self.campaign, self.who, self.card
        # A new target may be hurt under the other system.
        if self.target.value() != self._aimed_at:
            self._aimed_at = self.target.value()
            self.system.reset(self._usual())
        system, fighting = self.system.value(), bool(campaign.fights_of(who))
        lines = [self._cost_words(system, fighting)]
        if pull := powers.card_pull(campaign, who, card, system, self.pull.choices):
            lines += pull_lines(pull)
        if self.pulled:
            self.pull.set_wanted(pull is not None)
        if self.challenged:
            for field in self._challenge_row:
                field.setVisible(self._has_challenge(system))
            self.target.setVisible(self.aimed or self._has_challenge(system))
        if self._has_challenge(system):
            events = kit.challenge_events(campaign, kit.play(campaign, who, self._choice(), (), system))
            lines.append(f"It works only if a {card.challenge} challenge is won.")
            lines += [f"{tell(event.fact)}: {explain(event.reasons)}" for event in events]
        if working := effect_lines(campaign, card, who, system):
            lines.append(f"Effects: {'; '.join(working)}.")
        warnings = [tell(each) for each in conditions.check_payment(campaign, who, [card], system, fighting)]
        if self.aimed and self.target.value() == ():
            warnings.append("With no target, its effects on a target are lost.")
        if self.in_rounds:
            warnings.append("This is outside the fight's round, and takes no action. In Play, C uses it in the round.")
        return lines, warnings

    def _cost_words(self, system: System, fighting: bool) -> str:
        card = self.card
        cost = fighters.cost_of(self.campaign.characters[self.who], card, system, fighting)
        words = f"Costs {tell(cost.fact)}" if cost else "Free"
        if (left := fighters.uses_left(self.campaign, self.campaign.status(self.who), card)) is not None:
            words += f", with {counted(left, 'use')} left"
        if conditions.has_duration(card):
            words += f". Works {tell(card.lasts.fact(card.rounds))}"
        return f"{words}."

    def _submit(self, *_: object) -> None:
        choice, system = self._choice(), self.system.value()
        if self.target.value() is None:
            raise Malformed("Choose the target.")
        if self._has_challenge(system) and not choice.moves:
            raise Malformed("Choose both moves.")
        typed, choices = self.pull.typed.value(), self.pull.choices
        use = partial(powers.use_now, who=self.who, choice=choice, system=system, typed=typed, choices=choices)
        self.session.attempt(self._command(use))

    def _command(self, use: Callable[[Draft], object]) -> Callable[[Draft], None]:
        return told(self.source, self.session, self.who, self.card.name, use)
