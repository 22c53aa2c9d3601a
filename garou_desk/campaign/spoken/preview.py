"""What a reading would do, found by doing it to a draft that is then dropped."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from attrs import evolve

from garou_desk.campaign import fighters, ledger
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.spoken.heard import Reading
from garou_desk.campaign.state import Campaign, Table
from garou_desk.campaign.world import World
from garou_desk.rules.advancement import RENOWN
from garou_desk.rules.cards.challenge import instances_left
from garou_desk.rules.cards.health import State
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.facts import Fact, Named, Value, typed
from garou_desk.rules.frozen import frozen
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

    @property
    def possible(self) -> bool:
        return self.refusal is None or self.overridable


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
    gains, found = _gains(draft), []
    for who in everyone:
        hers = difference(draft.began, draft.campaign, who)
        found.append(evolve(hers, changes=(*hers.changes, *_ledger_changes(draft.began, who, gains[who]))))
    return tuple(found)


def _gains(draft: Draft) -> Mapping[str, Counter[str]]:
    """What its new entries add, by character and track. Summing the whole ledger again would cost far more."""
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for key in draft.touched(Table.AWARDS):
        entry = draft.campaign.awards[key]
        found[entry.who][entry.track] += entry.amount
    return found


def _ledger_changes(before: Campaign, who: str, gains: Mapping[str, int]) -> Iterator[Fact]:
    for track, gain in gains.items():
        had = ledger.total(before, who, track)
        yield Fact("before_after", figure=typed(ledger.tracks(before)[track]), before=had, after=had + gain)
    if gain := sum(gains.get(track, 0) for track in RENOWN):
        had = ledger.renown(before, who) or 0
        yield Fact("before_after", figure=Fact("figure_renown"), before=had, after=had + gain)
        if rank := before.settings.advancement.rank_earned(before.characters[who].rank, had + gain):
            yield Fact("rank_in_reach", rank=rank.name, newly=ledger.rank_earned(before, who) is None)


def difference(before: Campaign, after: Campaign, who: str) -> Difference:
    old, new = _figures(before, who), _figures(after, who)
    changes = [
        Fact("before_after", figure=figure, before=old[figure], after=value)
        for figure, value in new.items()
        if old.get(figure, value) != value
    ]
    changes += _card_changes(before, after, who)
    was, now = (fighters.card_fighter(campaign, who).state for campaign in (before, after))
    if was is not now:
        changes.append(Fact("before_after", before=was, after=now))
    grave = was is not now and now is not State.STANDING
    return Difference(after.named(who), tuple(changes), now is State.DEAD, grave)


def _card_changes(before: Campaign, after: Campaign, who: str) -> Iterator[Fact]:
    was, now = before.characters[who], after.characters[who]
    for key in dict.fromkeys((*was.cards, *now.cards)):
        had, has, card = was.count_of(key), now.count_of(key), after.named(key)
        if (had, has) == (1, 0):
            yield Fact("card_goes", card=card)
        elif (had, has) == (0, 1):
            yield Fact("card_comes", card=card)
        elif had != has:
            yield Fact("before_after", figure=card, before=had, after=has)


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
        Fact("nameless_figure", key="frenzy"): Fact("figure_frenzy", yes=status.frenzied),
        Fact("nameless_figure", key="form"): form_name(campaign, status.form, who),
    }
    found |= {Fact("figure_pool", pool=pool): getattr(left, pool) for pool in POOLS}
    return found | {Fact("text", text=skill.title): instances_left(skill, status.burned) for skill in character.skills}
