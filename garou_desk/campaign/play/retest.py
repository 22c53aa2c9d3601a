"""Burning a skill to throw again (S1, S2)."""

from attrs import evolve

from garou_desk.campaign.chronicle import Entry, Struck
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Fight, Phase
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.rules.cards.challenge import check_burn
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact


def can_retest(fight: Fight) -> bool:
    return kind_of(fight).can_retest(fight)


def retest(draft: Draft, key: str, who: str, skill: str) -> None:
    """Take back the last throw or duel round wholly. Its lines stay in the chronicle, struck out."""
    campaign = draft.campaign
    fight, character = campaign.fights[key], campaign.characters[who]
    if not can_retest(fight):
        raise Refusal(Fact("nothing_to_retest"))
    fact = Fact("burns", who=character.named, skill=skill)
    draft.describe(fact, evolve(fight, round=fight.round - 1))
    burned = campaign.status(who).burned
    draft.refuse(check_burn(character.named, skill, character.skills, burned))
    draft.strike(fight.last_lines, Struck.RETESTED)
    fight = evolve(fight, round=fight.round - 1, phase=Phase.DECIDE, since=draft.world.now(), over=False)
    fight = evolve(fight, overrides=(), waived=(), last_lines=(), last_moves={})
    kind = kind_of(fight)
    draft.put(kind.with_autoplay(draft, kind.taken_back(draft, fight)))
    draft.set_status(who, burned={**burned, skill.casefold(): burned.get(skill.casefold(), 0) + 1})
    draft.log(Entry.EVENT, fact, Fact("replaces_result", "S1"), public=True)
