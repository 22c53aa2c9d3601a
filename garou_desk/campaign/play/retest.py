"""Burning a skill to throw again (S1, S2)."""

from attrs import evolve

from garou_desk.campaign.chronicle import Entry, Struck
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fighters import card_fighter
from garou_desk.campaign.fights import Fight, Phase
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.challenge import check_burn, check_free_retest, skill_meant
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact


def can_retest(fight: Fight) -> bool:
    return kind_of(fight).can_retest(fight)


def free_retest_problems(campaign: Campaign, fight: Fight, who: str) -> list[Fact]:
    fighter = card_fighter(campaign, who, in_play=fight.in_play.get(who, ()), overrides=fight.overrides)
    return check_free_retest(fighter, taken=who in fight.free_retests)


def retest(draft: Draft, key: str, who: str, skill: str = "") -> None:
    """Take back the last throw or duel round wholly, by burning a skill or, with none, by an effect (E2).

    Its lines stay in the chronicle, struck out.
    """
    campaign = draft.campaign
    fight, character = campaign.fights[key], campaign.characters[who]
    if not can_retest(fight):
        raise Refusal(Fact("nothing_to_retest"))
    burned = campaign.status(who).burned
    skill = skill_meant(skill, character.skills, burned)
    fact = Fact("burns", who=character.named, skill=skill) if skill else Fact("free_retest", who=character.named)
    draft.describe(fact, evolve(fight, round=fight.round - 1))
    if skill:
        draft.refuse(check_burn(character.named, skill, character.skills, burned))
    else:
        draft.refuse(free_retest_problems(campaign, fight, who))
        fight = evolve(fight, free_retests=(*fight.free_retests, who))
    draft.strike(fight.last_lines, Struck.RETESTED)
    fight = evolve(fight, round=fight.round - 1, phase=Phase.DECIDE, since=draft.world.now(), over=False)
    fight = evolve(fight, overrides=(), waived=(), last_lines=(), last_moves={})
    kind = kind_of(fight)
    draft.put(kind.with_autoplay(draft, kind.taken_back(draft, fight)))
    if skill:
        draft.set_status(who, burned={**burned, skill.casefold(): burned.get(skill.casefold(), 0) + 1})
    draft.log(Entry.EVENT, fact, Fact("replaces_result", "S1"), public=True)
