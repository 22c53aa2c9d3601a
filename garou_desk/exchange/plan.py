"""What an import would do to a campaign, and the command that does it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import evolve, field

from garou_desk.campaign.commands.cards import take_card
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.forms import form_names
from garou_desk.campaign.imports import LastImport
from garou_desk.campaign.records import Card, CardKind, Character, OwnField, Status
from garou_desk.campaign.state import Campaign
from garou_desk.exchange import report
from garou_desk.exchange.answers import Answers
from garou_desk.exchange.brought import settle_cards, with_brought
from garou_desk.exchange.building import build_card, build_character, with_copies, without_cards
from garou_desk.exchange.card_rows import blank_card
from garou_desk.exchange.careers import Career, plan_career
from garou_desk.exchange.cells import name_key
from garou_desk.exchange.choices import Choices, Memory
from garou_desk.exchange.columns import HELD_KEYS
from garou_desk.exchange.first_release import new_card
from garou_desk.exchange.flat import NameIndex, values_of
from garou_desk.exchange.form_cards import FormPlanner, put_forms
from garou_desk.exchange.layouts import read_source
from garou_desk.exchange.outcomes import Outcomes
from garou_desk.exchange.own_fields import FieldColumns, terms
from garou_desk.exchange.pictures import TakeIn, no_pictures, picture_change, picture_for
from garou_desk.exchange.reading import Entry, Finding, Held, Outline, Place, Reading, Verdict
from garou_desk.exchange.secret_marks import with_secrets
from garou_desk.exchange.sections import SectionPlanner
from garou_desk.exchange.sources import Source
from garou_desk.exchange.style_columns import MakeCards, StyleColumns, no_maker
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.forms import FormStats
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Kind

Templates = Callable[[Kind], Character]

# A template lends the figures that she cannot fight without. Who she is and what she knows is for the sheet to say.
_NOT_FROM_TEMPLATES: dict[str, Any] = {"template": False, "cards": (), "rank": "", "breed": "", "skills": ()}


@frozen
class Plan:
    """``records`` are those that would be added or changed, in the campaign that it was made for."""

    name: str
    findings: Sequence[Finding] = ()
    outline: Outline = field(factory=Outline)
    records: Sequence[Character | Card | Status] = ()
    new_fields: Sequence[OwnField] = ()
    # Everyone whose status or totals would change is among the records too.
    careers: Sequence[Career] = ()
    # The table of forms, as the form cards among the records would leave it.
    forms: Mapping[str, FormStats] = field(factory=dict)
    # What the next import will go by, where that is new.
    remembered: Sequence[LastImport] = ()
    # The characters whom the import does not name, and whom a new name could therefore mean.
    absent: Sequence[Character] = ()

    @property
    def changes_anything(self) -> bool:
        return bool(self.records or self.new_fields)

    @property
    def worth_applying(self) -> bool:
        """Even with nothing to change, it may settle what the next import goes by."""
        return self.changes_anything or bool(self.remembered or self.outline.to_remember)

    def count(self, verdict: Verdict) -> int:
        return sum(finding.verdict is verdict for finding in self.findings)


def make_plan(
    source: Source,
    campaign: Campaign,
    templates: Templates,
    new_id: Callable[[], str],
    choices: Choices | None = None,
    take_in: TakeIn = no_pictures,
    answers: Answers | None = None,
    progress: Callable[[float], object] = lambda share: None,
    make_cards: MakeCards = no_maker,
) -> Plan:
    """With no ``answers`` there is nobody to ask, so the sheet wins over newer work, and the findings say where."""
    if answers:
        source = answers.laid_over(source)
    fields = FieldColumns(campaign.settings.own_fields, new_id)
    memory = Memory(campaign.sheet_choices, choices or Choices())
    reading = read_source(source, memory, form_names(campaign), fields, campaign.settings.systems)
    for each, place in fields.new.items():
        seen_by = "It is kept from players." if each.secret else "Each player may see her own."
        text = f"The field {each.name} ({terms(each.kind, each.secret)})"
        reading.findings.append(Finding(Verdict.ADD, place, text, (f"Every character gains it. {seen_by}",)))
    own_fields = (*campaign.settings.own_fields, *fields.new)
    planner = _Planner(campaign, own_fields, templates, new_id, reading, take_in, answers, make_cards)
    # Cards first, so that characters can hold them.
    entries = sorted(reading.entries, key=lambda entry: (entry.card is None, entry.values.get("namesake", 1)))
    for number, entry in enumerate(entries):
        progress(number / len(entries))
        try:
            planner.add_entry(entry)
        except Malformed as error:
            reading.problem(entry.place, f"{entry.name}: {error}")
    findings, records, remembered = planner.outcomes.finish()
    return Plan(
        source.name,
        findings,
        reading.outline,
        [*records, *planner.statuses],
        list(fields.new),
        planner.careers,
        planner.forms.table,
        remembered,
        list(planner.outcomes.absent.characters.values()),
    )


def apply_plan(draft: Draft, plan: Plan) -> None:
    """All of it as one undo step or, if the plan has a problem, none of it."""
    if plan.count(Verdict.PROBLEM):
        raise Refusal(f"Nothing was imported. {report.line(plan.findings[0])}")
    if plan.count(Verdict.ASK):
        raise Refusal("Nothing was imported. Choose first between the sheet's values and the campaign's newer ones.")
    draft.describe(Fact("do_import", name=plan.name))
    settings = draft.campaign.settings
    draft.put(evolve(settings, own_fields=(*settings.own_fields, *plan.new_fields)))
    put_forms(draft, plan.forms, plan.records)
    for record in plan.records:
        if isinstance(record, Character) and (before := draft.campaign.characters.get(record.id)):
            for lost in set(before.cards) - set(record.cards):
                take_card(draft, record.id, lost)
        draft.put(record)
    for choices in plan.outline.to_remember:
        draft.put(choices)
    for career in plan.careers:
        career.apply(draft)
    for last in plan.remembered:
        draft.put(last)


class _Planner:
    def __init__(
        self,
        campaign: Campaign,
        fields: Sequence[OwnField],
        templates: Templates,
        new_id: Callable[[], str],
        reading: Reading,
        take_in: TakeIn,
        answers: Answers | None,
        make_cards: MakeCards,
    ) -> None:
        self.campaign, self.templates, self.new_id, self.reading = campaign, templates, new_id, reading
        self.fields, self.take_in = fields, take_in
        self.sections = SectionPlanner(campaign.cast(), reading.sections)
        self.styles = StyleColumns(campaign, make_cards, reading)
        self.names = NameIndex(campaign)
        self.forms = FormPlanner(campaign, self.names, new_id, reading)
        settle_cards(reading, self.names)
        self.outcomes = Outcomes(campaign, self.names, reading, answers)
        self.careers: list[Career] = []
        self.statuses: list[Status] = []
        self._template_values: dict[Kind, Mapping[str, Any]] = {}

    def add_entry(self, entry: Entry) -> None:
        ids, number = self.names.named(entry.card, entry.name), entry.values.get("namesake")
        if number is None and len(ids) > 1 and not entry.card:
            number = self._namesake_by_player(entry, ids)
        if (number is None and len(ids) > 1) or (number or 1) > len(ids) + 1:
            raise Malformed(
                f"The campaign has {len(ids)} of this name, so it is unclear which is meant. "
                "Give each a name of its own, or number them from 1 in a Namesake column."
            )
        if (number or 1) <= len(ids):
            key = ids[(number or 1) - 1]
        elif key := self.outcomes.match(entry):
            entry.values["name"] = entry.name
        if entry.card:
            card = self.campaign.cards.get(key)
            self._card(self.outcomes.without_old_additions(entry, card), entry.card, card)
        else:
            character = self.campaign.characters.get(key)
            self._character(self.outcomes.without_old_additions(entry, character), character)

    def _namesake_by_player(self, entry: Entry, ids: Sequence[str]) -> int | None:
        player = name_key(entry.values.get("player", ""))
        cast = self.campaign.characters
        hers = [number for number, key in enumerate(ids, 1) if key in cast and name_key(cast[key].player) == player]
        return hers[0] if player and len(hers) == 1 else None

    def _fresh_id(self, kind: CardKind | None, name: str) -> str:
        """A namesake's id sorts after the others', which is what gives it its number."""
        ids = self.names.named(kind, name)
        if not ids:
            return self.new_id()
        stem, count, *_ = (*ids[-1].split("~"), "")
        return f"{stem}~{(int(count) if count.isdecimal() else 0) + 1:05}~{self.new_id()}"

    def _card(self, entry: Entry, kind: CardKind, before: Card | None) -> None:
        base = before or self._new_card(entry, kind)
        had = values_of(base, self.names)
        card = with_secrets(build_card(entry, base, had, self.names.forms, self.reading), entry)
        picture = picture_for(entry, base.look.picture, self.take_in, self.reading)
        card = evolve(card, look=evolve(card.look, picture=picture))
        card, differences, review = self.outcomes.weigh(entry, before, card, had)
        # The sheet's characters hold it under the sheet's name.
        self.names.add(evolve(card, name=entry.name))
        figures = self.forms.weigh(card, review) if card.form else []
        details = [*figures, *picture_change(base.look.picture, card.look.picture), *differences]
        self.outcomes.add(entry, before, card, details, review)

    def _new_card(self, entry: Entry, kind: CardKind) -> Card:
        blank = blank_card(self._fresh_id(kind, entry.name), kind, entry)
        return new_card(entry, evolve(blank, untimed=kind.holdable), self.reading)

    def _character(self, entry: Entry, before: Character | None) -> None:
        if before:
            base, had = before, values_of(before, self.names)
        else:
            garou = entry.values.get("tribe") or entry.values.get("auspice")
            template = self.templates(entry.values.get("kind", Kind.GAROU if garou else Kind.MORTAL))
            base = evolve(template, id=self._fresh_id(None, entry.name), name=entry.name, **_NOT_FROM_TEMPLATES)
            if template.kind not in self._template_values:
                self._template_values[template.kind] = values_of(base, self.names)
            had = dict(self._template_values[template.kind])
        entry, made = self.styles.spelled_out(entry, base)
        details = made if before else [*made, *report.from_template(entry, template.name, had)]
        character = build_character(entry, base, had, self.reading)
        picture = picture_for(entry, base.picture, self.take_in, self.reading)
        character = evolve(character, cards=self._held(entry, base.cards), picture=picture)
        character = with_brought(with_copies(character, entry, self.names), entry, self.names)
        character = without_cards(with_secrets(character, entry), self.outcomes.unticked)
        character, differences, review = self.outcomes.weigh(entry, before, character, had)
        character, written = self.sections.laid_over(character, entry, review)
        career = plan_career(entry, character, self.campaign, self.fields, self.reading, review)
        details = [*career.details, *written, *picture_change(base.picture, character.picture), *details, *differences]
        if entry.spent and not before:
            details.append(f"Already spent: {entry.spent}.")
        if self.outcomes.add(entry, before, career.character, details, review):
            self.careers.append(career)
            if (entry.spent or career.arrives_dead) and not before:
                self.statuses.append(Status(id=character.id, spent=entry.spent, dead=career.arrives_dead))
        else:
            self.outcomes.let_go(character.cards)

    def _held(self, entry: Entry, held: tuple[str, ...]) -> tuple[str, ...]:
        """A column replaces her cards of its kind."""
        for kind, key in HELD_KEYS.items():
            if key not in entry.values:
                continue
            listed = list(dict.fromkeys(self._card_for(kind, each, entry.where(key)) for each in entry.values[key]))
            own = [card for card in held if card in self.names.cards and self.names.cards[card].kind is kind]
            if listed != own:
                held = (*(card for card in held if card not in own), *listed)
        return held

    def _card_for(self, kind: CardKind, held: Held, place: Place) -> str:
        ids = self.names.named(kind, held.name)
        if not ids and (other := next((each for each in HELD_KEYS if self.names.named(each, held.name)), None)):
            advice = f"To give the {other} of that name instead, list it under {HELD_KEYS[other]}."
            self.reading.note(place, f"“{held.name}” becomes a new {kind} with no effects. {advice}")
        while len(ids) < held.namesake:
            card = Card(id=self._fresh_id(kind, held.name), name=held.name, kind=kind, untimed=True)
            self.outcomes.add_named_card(card, place, len(ids) + 1)
        return ids[held.namesake - 1]
