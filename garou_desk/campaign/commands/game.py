"""The campaign as a whole: its settings and its time periods."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.records import Card
from garou_desk.campaign.state import Edit, Table
from garou_desk.rules.facts import Fact, typed
from garou_desk.rules.house import HouseRule
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Lasts


def edit_settings(draft: Draft, /, **changes: Any) -> None:
    draft.describe(Fact("do_edit_settings", fields=tuple(changes)))
    draft.put(evolve(draft.campaign.settings, **changes))


def use_systems(draft: Draft, systems: tuple[System, ...], library: Iterable[Card]) -> None:
    """A system that is new to the campaign brings its cards of each kind that is lacking. None is taken away."""
    new = set(systems) - set(draft.campaign.settings.systems)
    stocked = {card.kind for card in draft.campaign.cards.values()}
    edit_settings(draft, systems=systems)
    for card in library:
        if card.kind.system in new and card.kind not in stocked:
            draft.put(card)


def set_house_rule(draft: Draft, rule: HouseRule, choice: bool | str) -> None:
    settings = draft.campaign.settings
    chosen: dict[str, Any] = {rule.name: choice}
    house = evolve(settings.house, **chosen)
    if house != settings.house:
        draft.describe(Fact("do_house_rule", rule.rule, name=rule.rule))
        draft.put(evolve(settings, house=house))
        draft.log(
            Entry.OVERRIDE,
            Fact("house_rule_set", name=rule.name, choice=choice, question=rule.question),
            typed(rule.answer(house), rule.rule),
        )


def new_period(draft: Draft) -> None:
    """Burned skills return, and conditions that last a time period end (S2)."""
    settings = draft.campaign.settings
    draft.describe(Fact("do_new_period"))
    draft.put(evolve(settings, period=settings.period + 1))
    why = Fact("skills_return", "S2")
    draft.log(Entry.PERIOD, Fact("period_begins", number=settings.period + 1), why, public=True)
    for who in list(draft.campaign.statuses):
        draft.set_status(who, burned={})
        fighting = draft.campaign.fights_of(who)
        conditions.expire(draft, who, [Lasts.PERIOD] if fighting else [Lasts.PERIOD, Lasts.FIGHT, Lasts.ROUNDS])


def withhold(draft: Draft, line: Line, withheld: bool) -> None:
    """Keep a line out of the players' report and pages, as for a theft that nobody saw; or let it back in."""
    draft.describe(Fact("do_withhold", yes=withheld))
    draft.adopt([Edit(Table.CHRONICLE, line.id, line, evolve(line, withheld=withheld))])
