"""What a reading would do, found by doing it to a draft that is then dropped."""

from collections.abc import Iterable

from attrs import frozen

from garou_desk.campaign import fighters
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.spoken.heard import Reading
from garou_desk.campaign.state import Campaign, Table
from garou_desk.campaign.world import World
from garou_desk.rules.cards.challenge import instances_left
from garou_desk.rules.cards.health import State
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.facts import Fact, Named, Value
from garou_desk.rules.traits import POOLS


@frozen
class Difference:
    """One person, before and after. ``grave`` says that she falls or dies of it."""

    who: Named
    changes: tuple[Fact, ...]
    dead: bool = False
    grave: bool = False

    @property
    def fact(self) -> Fact:
        return Fact("text", text=self.changes) if self.changes else Fact("no_change", dead=self.dead)


@frozen
class Preview:
    """With a ``refusal`` that is ``overridable``, the differences are what an override would make."""

    differences: tuple[Difference, ...] = ()
    refusal: Fact | None = None
    overridable: bool = False


def preview(campaign: Campaign, reading: Reading) -> Preview:
    def attempt(override: str | None) -> tuple[Difference, ...]:
        # A world of its own, so that looking uses up none of the game's chance.
        draft = Draft(campaign, World(), override)
        reading.command(draft)
        return differences(draft, reading.who)

    try:
        try:
            return Preview(attempt(None))
        except Illegal as illegal:
            return Preview(attempt(""), illegal.fact, overridable=True)
    except Refusal as refusal:
        return Preview(refusal=refusal.fact)


def differences(draft: Draft, named: Iterable[str]) -> tuple[Difference, ...]:
    """For those who were named, and anyone else whom the draft has changed."""
    everyone = dict.fromkeys((*named, *sorted(draft.touched(Table.STATUSES, Table.CHARACTERS))))
    return tuple(difference(draft.began, draft.campaign, who) for who in everyone)


def difference(before: Campaign, after: Campaign, who: str) -> Difference:
    old, new = _figures(before, who), _figures(after, who)
    changes = [
        Fact("before_after", figure=figure, before=old[figure], after=value)
        for figure, value in new.items()
        if old.get(figure, value) != value
    ]
    had, has = before.characters[who].cards, after.characters[who].cards
    changes += [Fact("card_goes", card=after.named(card)) for card in had if card not in has]
    changes += [Fact("card_comes", card=after.named(card)) for card in has if card not in had]
    was, now = (fighters.card_fighter(campaign, who).state for campaign in (before, after))
    if was is not now:
        changes.append(Fact("before_after", before=was, after=now))
    grave = was is not now and now is not State.STANDING
    return Difference(after.named(who), tuple(changes), now is State.DEAD, grave)


def _figures(campaign: Campaign, who: str) -> dict[Fact, Value]:
    """All that a ruling can change about her, by what it is called."""
    character, status, left = campaign.characters[who], campaign.status(who), fighters.pools_left(campaign, who)
    damage = min(status.damage, character.health.points)
    found: dict[Fact, Value] = {
        Fact("figure_health"): character.health.points - damage,
        Fact("nameless_figure", key="level"): character.health.level(damage),
        Fact("figure_free_levels"): fighters.bead_fighter(campaign, who).free_levels,
        Fact("figure_wounds"): status.wounds,
        Fact("aggravated"): status.aggravated,
        Fact("nameless_figure", key="form"): form_name(campaign, status.form, who),
    }
    found |= {Fact("figure_pool", pool=pool): getattr(left, pool) for pool in POOLS}
    return found | {Fact("text", text=skill.name): instances_left(skill, status.burned) for skill in character.skills}
