"""Mending a campaign from a file, whose records may name others that are not there.

Only what would trip a command is mended. The chronicle may name anyone, and a fight may still name a deleted
judge, weapon or card in play, and a new foe a deleted weapon: commands leave those behind, and pass over them.
"""

from collections.abc import Callable, Mapping
from typing import TypeVar

from attrs import evolve

from garou_desk.campaign.fights import Encounter, Fight
from garou_desk.campaign.mender import Mender
from garou_desk.campaign.past import PastRound, round_key
from garou_desk.campaign.play.kinds import KINDS, kind_of
from garou_desk.campaign.records import Character, Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import printable

R = TypeVar("R")


def repaired(campaign: Campaign) -> tuple[Campaign, list[str]]:
    """The campaign without its dangling references, and a sentence on each."""
    mender = Mender(campaign)

    def each(records: Mapping[str, R], mend: Callable[[Mender, R], R | None]) -> dict[str, R]:
        return {key: kept for key, record in records.items() if (kept := mend(mender, record)) is not None}

    mended = evolve(
        campaign,
        characters=each(campaign.characters, _character),
        statuses=each(campaign.statuses, _status),
        fights=each(campaign.fights, _fight),
        rounds=each(campaign.rounds, _past_round),
        encounters=each(campaign.encounters, _encounter),
    )
    return (mended, list(mender.notices)) if mender.notices else (campaign, [])


def _character(mender: Mender, character: Character) -> Character:
    mender.turn_to("character", character.name)
    cards = tuple(filter(mender.is_card, character.cards))
    return character if cards == character.cards else character.holding(cards)


def _status(mender: Mender, status: Status) -> Status | None:
    if status.id in mender.campaign.characters:
        return status
    mender.turn_to("status", status.id)
    mender.report("belongs to no character, and is left out")
    return None


def _past_round(mender: Mender, past: PastRound) -> PastRound | None:
    """One that names someone who has been deleted since is in order. It just cannot be corrected."""
    apart = Mender(mender.campaign)
    if past.entered.has_its_parties(mender.campaign.characters, mender.campaign.cards):
        _fight(apart, past.entered)
        _fight(apart, past.left)
    statuses = [*past.before.items(), *past.after.items()]
    statuses += [(who, status) for who, hers in past.since.items() for each in hers for status in (each.old, each.new)]
    fits = past.id == round_key(past.entered.id, past.number) and past.entered.id in mender.campaign.fights
    if fits and not apart.notices and all(who == each.id for who, each in statuses):
        return past
    mender.turn_to("round", past.id)
    mender.report("does not fit its fight, and can no longer be corrected")
    return None


def _encounter(mender: Mender, encounter: Encounter) -> Encounter | None:
    mender.turn_to("encounter", encounter.name)
    if encounter.style not in KINDS:
        mender.report(f"is of a kind that this release does not have ({printable(encounter.style)}), and is left out")
        return None
    first, second = (tuple(e for e in side if e.foe or mender.is_character(e.who)) for side in encounter.sides)
    terms = encounter.terms
    if terms.judge and not mender.is_character(terms.judge):
        terms = evolve(terms, judge="")
    if terms.difficulty and not mender.is_card(terms.difficulty):
        terms = evolve(terms, difficulty="")
    return evolve(encounter, sides=(first, second), terms=terms)


def _fight(mender: Mender, stored: Fight) -> Fight | None:
    mender.turn_to("fight", stored.name)
    kind, listed = kind_of(stored), stored.members
    first = dict.fromkeys(filter(mender.is_character, stored.sides[0]))
    second = dict.fromkeys(who for who in filter(mender.is_character, stored.sides[1]) if who not in first)
    if len(set(listed)) < len(listed):
        mender.report("lists someone twice, who now counts once")
    fight = evolve(stored, sides=(tuple(first), tuple(second)))
    if not kind.survives(mender, stored, fight):
        return None
    if kind.phases and fight.phase not in kind.phases:
        mender.report(f"is in a phase that a {kind.name} does not have, and goes back to {kind.phases[0]}")
        fight = evolve(fight, phase=kind.phases[0])
    mender.seat(first | second, set(listed))
    # A card that stands in for a party can play itself too.
    autoplay = {who: how for who, how in fight.autoplay.items() if who in fight.party_cards or mender.in_fight(who)}
    fight = evolve(fight, gone=mender.fighters(fight.gone), in_play=mender.entries(fight.in_play), autoplay=autoplay)
    chosen = mender.entries(fight.chosen, lambda uses: [who for use in uses for who in use.targets or ()])
    fight = evolve(fight, chosen=chosen, hurt_elsewhere=mender.fighters(fight.hurt_elsewhere))
    fight = evolve(fight, left_over=mender.entries(fight.left_over))
    mended: Fight = kind.mended(mender, fight)
    return mended
