"""What the Storyteller can do to several of the cast at once. Each is one undo step."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign import standing
from garou_desk.campaign.commands import cards, cast, conditions, games, own_fields, status, together
from garou_desk.campaign.commands.status import Measure
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.forms import form_name, forms_of, forms_under
from garou_desk.campaign.play import table
from garou_desk.campaign.records import Condition, FieldKind, Life, OwnField
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import POOLS, Pools
from garou_desk.ui.shared import large_changes, wanted_cards
from garou_desk.ui.shared.conditions import ConditionForm
from garou_desk.ui.shared.rulings import note_field
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.fields import ChoiceField, NumberField, ParsedField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet
from garou_desk.wording import counted, tell

ForOne = Callable[[Draft, str], object]
_MEASURES = {Measure.DAMAGE: "Damage (card rules)", Measure.WOUNDS: "Wounds", Measure.AGGRAVATED: "Aggravated wounds"}


@frozen
class Together:
    """What happens in play passes over templates and, if it needs a living body, the dead."""

    source: QWidget
    session: Session
    everyone: tuple[str, ...]

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def called(self) -> str:
        return self.campaign.name(self.everyone[0]) if len(self.everyone) == 1 else f"{len(self.everyone)} characters"

    def persons(self) -> list[str]:
        if found := [who for who in self.everyone if not self.campaign.characters[who].template]:
            return found
        raise Refusal(Fact("only_templates"))

    def living(self) -> list[str]:
        if found := [who for who in self.persons() if not standing.is_dead(self.campaign, who)]:
            return found
        raise Refusal(Fact("only_the_dead"))

    def attempt(self, those: Sequence[str], ruling: Fact, command: ForOne) -> None:
        """Carry it out for each of those. A refusal is raised, for a sheet to show."""
        self._attempt(those, ruling, partial(together.rule, everyone=those, ruling=ruling, command=command))

    def hurt(self) -> None:
        def submit(amount: int, measure: Measure) -> None:
            command = partial(status.hurt, amount=amount, measure=measure)
            self.attempt(self.living(), Fact("all_hurt", amount=measure.fact(amount)), command)

        self._ask_amount("Hurt", submit, "Each takes this much, after any Toughness.", (Measure.DAMAGE, Measure.WOUNDS))

    def heal(self) -> None:
        def submit(amount: int, measure: Measure) -> None:
            ruling = Fact("all_mended", amount=measure.fact(amount))
            self.attempt(self.living(), ruling, lambda draft, who: status.mend(draft, who, amount, measure))

        self._ask_amount("Heal", submit, "Each heals up to this much.", tuple(Measure))

    def heal_fully(self) -> None:
        self._do(self.living, Fact("all_whole"), lambda draft, who: status.mend(draft, who, MAX_HEALTH, *Measure))

    def change_pools(self) -> None:
        def submit(*values: int) -> None:
            *amounts, spending = values
            if not (points := Pools(*(amount or 0 for amount in amounts))):
                raise Malformed("Say how much of Rage, Gnosis or Willpower.")
            if spending:
                self.attempt(self.living(), Fact("all_spend", cost=points.fact), partial(status.spend, cost=points))
            else:
                self.attempt(self.living(), Fact("all_regain", cost=points.fact), partial(status.regain, gain=points))

        amounts = [NumberField(pool.capitalize(), 0, MAX_RATING, None, blank="0") for pool in POOLS]
        way = ChoiceField("Each of them", [(False, "Regains this, up to full"), (True, "Spends this")], False)
        Sheet(self.source, f"Pools of {self.called}", [[*amounts], way], submit)

    def refill_pools(self) -> None:
        def refill(draft: Draft, who: str) -> None:
            status.regain(draft, who, draft.campaign.characters[who].pools)

        self._do(self.living, Fact("all_refilled"), refill)

    def restore(self) -> None:
        self._do(self.living, Fact("all_restored"), partial(status.rule_status, burned={}, used={}))

    def choose_form(self) -> None:
        campaign, living, choices = self.campaign, self.living(), []
        theirs = {who: forms_of(campaign, campaign.characters[who]) for who in living}
        for form in forms_under(campaign, campaign.settings.systems):
            if able := [who for who in living if form in theirs[who]]:
                name, command = form_name(campaign, form), partial(table.take_form, form=form)
                detail = f"the {len(able)} with this form" if len(able) < len(living) else ""
                choices.append(Choice(name, self._later(able.copy, Fact("all_in_form", form=name), command), detail))
        Picker(self.source, f"A form for {self.called}", choices)

    def add_condition(self) -> None:
        _SharedCondition(self).open(self.source, self.called)

    def end_condition(self) -> None:
        def end(name: str, draft: Draft, who: str) -> None:
            hers = draft.campaign.status(who).conditions
            conditions.end_condition(draft, who, *(each.id for each in hers if each.name == name))

        bearers: dict[str, list[str]] = {}
        for who in self.everyone:
            for name in {each.name for each in self.campaign.status(who).conditions}:
                bearers.setdefault(name, []).append(who)
        choices = [
            Choice(
                name,
                self._later(those.copy, Fact("all_lose_condition", name=name), partial(end, name)),
                f"on {counted(len(those), 'character')}",
            )
            for name, those in sorted(bearers.items(), key=lambda pair: in_order(pair[0]))
        ]
        if not choices:
            raise Refusal("Nobody who is selected has a condition.")
        Picker(self.source, "End a condition", choices)

    def cross(self) -> None:
        def run(umbra: bool) -> None:
            self._do(self.living, Fact("now_in_umbra", yes=umbra), partial(status.rule_status, umbra=umbra))

        self._either("Into the Umbra", "Out of the Umbra", run)

    def choose_life(self) -> None:
        choices = [
            Choice(life, self._later(self.persons, Fact("all_now", life=life), partial(status.set_life, life=life)))
            for life in Life
        ]
        Picker(self.source, f"Status of {self.called}", choices)

    def hide_or_show(self) -> None:
        def run(hidden: bool) -> None:
            self._do(self._all, Fact("all_hidden", yes=hidden), partial(cast.edit_character, hidden=hidden))

        self._either("Hide from the players", "Show to the players", run)

    def check_in(self) -> None:
        def run(present: bool) -> None:
            self._do(self.persons, Fact("all_present", yes=present), partial(games.set_present, present=present))

        self._either("Check in to tonight's game", "Not here tonight", run)

    def give_card(self) -> None:
        choices = [
            Choice(
                card.name,
                self._later(self._all, Fact("all_given", card=card.named), partial(cards.give_card, key=card.id)),
                card.kind,
            )
            for card in self.campaign.cards_by_name()
            if card.kind.holdable
        ]
        choices.append(Choice("Make a new card…", partial(self.session.show, "cards")))
        Picker(self.source, f"Give to {self.called}", choices)

    def award(self) -> None:
        from garou_desk.ui.ledger import entry

        entry.award(self.source, self.session, self.persons())

    def make_cards(self) -> None:
        wanted_cards.ask(self.session, self.everyone)

    def choose_field(self) -> None:
        fields = self.campaign.settings.own_fields
        Picker(self.source, "Which field", [Choice(f.name, partial(self._set_field, f), f.kind) for f in fields])

    def delete(self) -> None:
        self._do(self._all, Fact("all_deleted"), cast.delete_character)

    def _all(self) -> Sequence[str]:
        return self.everyone

    def _attempt(self, those: Sequence[str], ruling: Fact, command: Callable[[Draft], object]) -> None:
        told = partial(self._tell, self.campaign, those, ruling)
        large_changes.attempt(self.source, self.session, len(those), command, lambda _: told())

    def _tell(self, before: Campaign, those: Sequence[str], ruling: Fact) -> None:
        said = tell(together.label(before, those, ruling))
        affected = set(those)
        passed = [before.name(who) for who in self.everyone if who not in affected]
        whom = ", ".join(passed) if len(passed) < 3 else f"{len(passed)} to whom it does not apply"
        note = f" Passed over: {whom}." if passed else ""
        if self.campaign is before:
            self.session.say(f"Nothing needed changing.{note}")
        else:
            self.session.say(f"{said}.{note} Ctrl+Z undoes it.")

    def _do(self, those: Callable[[], Sequence[str]], ruling: Fact, command: ForOne) -> None:
        """Like ``attempt``, but a refusal goes to the notice bar."""
        try:
            self.attempt(those(), ruling, command)
        except Refusal as refusal:
            self.session.refused.emit(refusal, None)

    def _later(self, those: Callable[[], Sequence[str]], ruling: Fact, command: ForOne) -> Callable[[], None]:
        return partial(self._do, those, ruling, command)

    def _either(self, yes: str, no: str, run: Callable[[bool], None]) -> None:
        Picker(self.source, self.called, [Choice(yes, partial(run, True)), Choice(no, partial(run, False))])

    def _ask_amount(
        self, verb: str, submit: Callable[[int, Measure], None], note: str, usual: Sequence[Measure]
    ) -> None:
        """It opens on that one of the ``usual`` measures in which most of them are hurt."""
        measures = [(each, words) for each, words in _MEASURES.items() if self.campaign.has(each.feature)]
        statuses = [self.campaign.status(who) for who in self.living()]
        likely = [each for each, _ in measures if each in usual]
        likeliest = max(likely, key=lambda measure: sum(measure.borne(each) > 0 for each in statuses))
        amount, measure = NumberField("How much", 1, MAX_HEALTH, 1), ChoiceField("Of", measures, likeliest)
        Sheet(self.source, f"{verb} {self.called}", [[amount, measure]], submit, verb, note)

    def _set_field(self, field: OwnField) -> None:
        def submit(value: str) -> None:
            ruling = Fact("all_valued", field=field.name, value=value[:40])

            def set_all(draft: Draft) -> None:
                draft.describe(together.label(draft.campaign, self.everyone, ruling))
                own_fields.set_values(draft, self.everyone, field, value)

            self._attempt(self.everyone, ruling, set_all)

        note = "Each gets this value. Leave it empty to clear it."
        if field.kind is FieldKind.COUNTER:
            note = "Each gets this total. To add to what each has, give an award."
        typed = ParsedField(field.name, "", None, partial(own_fields.checked, field), str)
        Sheet(self.source, f"A field of {self.called}", [typed], submit, "Set", note)


class _SharedCondition(ConditionForm):
    def __init__(self, group: Together) -> None:
        super().__init__(group.session, group.living()[0], group.campaign.settings.systems, "", note_field())
        self._group = group

    def add(self, ruled: Sequence[Condition]) -> None:
        def add(draft: Draft, who: str) -> None:
            for condition in ruled:
                conditions.add_condition(draft, who, condition)

        self._group.attempt(self._group.living(), Fact("all_gain_condition", name=ruled[0].name), add)


@frozen
class Offer:
    """A ruling by name, and whether a campaign has any use for it."""

    label: str
    ask: Callable[[Together], None]
    applies: Callable[[Campaign], bool] = lambda campaign: True

    def run(self, group: Together) -> None:
        try:
            self.ask(group)
        except Refusal as refusal:
            group.session.refused.emit(refusal, None)


DELETE = Offer("Delete", Together.delete)
OFFERS = (
    Offer("Hurt…", Together.hurt),
    Offer("Heal…", Together.heal),
    Offer("Heal fully", Together.heal_fully),
    Offer("Spend or regain…", Together.change_pools),
    Offer("Refill pools", Together.refill_pools),
    Offer("Restore skills, uses", Together.restore),
    Offer("Change form…", Together.choose_form),
    Offer("Add a condition…", Together.add_condition),
    Offer("End a condition…", Together.end_condition),
    Offer("The Umbra…", Together.cross, lambda campaign: campaign.has(Feature.UMBRA)),
    Offer("Status…", Together.choose_life),
    Offer("Hide or show…", Together.hide_or_show),
    Offer("Check in…", Together.check_in),
    Offer("Give a card…", Together.give_card),
    Offer("Make cards…", Together.make_cards, lambda campaign: campaign.has(Feature.ATTRIBUTE_CARDS)),
    Offer("Award…", Together.award),
    Offer("Set a field…", Together.choose_field, lambda campaign: bool(campaign.settings.own_fields)),
    DELETE,
)
