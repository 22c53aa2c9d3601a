"""The forms and conditions that fighters bring in from an earlier scene, until they are cleared or kept."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.records import Condition
from garou_desk.campaign.standing import is_dead
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.traits import Form, Lasts


@frozen
class Leftover:
    """``form`` is empty if only conditions are left over."""

    who: str
    form: str
    conditions: tuple[Condition, ...]


def noted(campaign: Campaign, fight: Fight, newcomers: Iterable[str]) -> Fight:
    """The fight, with a note of each newcomer who brings something in."""
    came_in = {who: campaign.status(who).form for who in newcomers}
    bringing = {who: form for who, form in came_in.items() if _leftover(campaign, fight, who, form)}
    return evolve(fight, left_over={**fight.left_over, **bringing})


def waiting(campaign: Campaign, fight: Fight) -> list[Leftover]:
    """What is still there, and neither cleared nor kept."""
    if fight.over:
        return []
    found = (_leftover(campaign, fight, who, form) for who, form in fight.left_over.items() if who in fight.remaining)
    return [each for each in found if each]


def other_fights(campaign: Campaign, fight: Fight, who: str) -> list[Fight]:
    """The fights still going on in which clearing would count too."""
    return [other for other in campaign.fights_of(who) if other.id != fight.id]


def clear(draft: Draft, key: str, whom: Sequence[str]) -> None:
    """Put these back in Homid, and end the conditions that they came in with."""
    fight = draft.campaign.fights[key]
    found = [each for each in waiting(draft.campaign, fight) if each.who in whom]
    _answer(draft, fight, whom, "do_clear_left_over")
    for each in found:
        if each.form:
            _leave_form(draft, fight, each.who)
        for condition in each.conditions:
            conditions.end_condition(draft, each.who, condition.id)


def keep(draft: Draft, key: str, whom: Sequence[str]) -> None:
    _answer(draft, draft.campaign.fights[key], whom, "do_keep_left_over")


def _leftover(campaign: Campaign, fight: Fight, who: str, came_in: str) -> Leftover | None:
    """A form that she has taken since is her choice, and a frenzy's is not hers to leave (Z3)."""
    status = campaign.status(who)
    lingers = status.form == came_in and came_in != Form.HOMID and not status.frenzied
    earlier = tuple(each for each in status.conditions if each.fight != fight.id and each.lasts is not Lasts.ALWAYS)
    if not (lingers or earlier) or is_dead(campaign, who):
        return None
    return Leftover(who, came_in if lingers else "", earlier)


def _answer(draft: Draft, fight: Fight, whom: Sequence[str], label: str) -> None:
    draft.describe(Fact(label, names=tuple(map(draft.campaign.named, whom))), fight)
    draft.put(evolve(fight, left_over={who: form for who, form in fight.left_over.items() if who not in whom}))


def _leave_form(draft: Draft, fight: Fight, who: str) -> None:
    """It is free here, since she is taken to have changed before this fight. Another of hers may object."""
    campaign, fighter = draft.campaign, fighters.bead_fighter(draft.campaign, who)
    others = other_fights(campaign, fight, who)
    draft.refuse([each for other in others for each in kind_of(other).check_free_shift(fighter.named)][:1])
    draft.set_status(who, form=Form.HOMID)
    fact = Fact("takes_form", who=fighter.named, form=form_name(campaign, Form.HOMID, who))
    draft.log(Entry.EVENT, fact, Fact("left_over", form=fighter.shape.name), public=True)
