"""Mending a campaign from a file, whose records may name others that are not there.

Only what would trip a command is mended. The chronicle may name anyone, and a fight may still name a deleted
judge, weapon or card in play: commands leave those behind, and pass over them.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from attrs import evolve

from garou_desk.campaign.fights import AnyFight, BeadFight, Challenge, Duel, Encounter, Mob, Narration, Replay
from garou_desk.campaign.records import Character, Status
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.mob import Orders
from garou_desk.rules.errors import printable
from garou_desk.rules.limits import MAX_HEALTH

R = TypeVar("R")


def repaired(campaign: Campaign) -> tuple[Campaign, list[str]]:
    """The campaign without its dangling references, and a sentence on each."""
    mender = _Mender(campaign)
    mended = evolve(
        campaign,
        characters=_each(campaign.characters, mender.character),
        statuses=_each(campaign.statuses, mender.status),
        fights=_each(campaign.fights, mender.fight),
        encounters=_each(campaign.encounters, mender.encounter),
    )
    return (mended, list(mender.notices)) if mender.notices else (campaign, [])


def _each(records: Mapping[str, R], mend: Callable[[R], R | None]) -> dict[str, R]:
    return {key: kept for key, record in records.items() if (kept := mend(record)) is not None}


def _quoted(text: str) -> str:
    return f"“{printable(text)}”"


class _Mender:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        # A dict, for its order: one missing character is reported once for each record that names her.
        self.notices: dict[str, None] = {}
        self._subject = ("", "")

    def character(self, character: Character) -> Character:
        self._subject = "character", character.name
        cards = tuple(filter(self._is_card, character.cards))
        return character if cards == character.cards else evolve(character, cards=cards)

    def status(self, status: Status) -> Status | None:
        if status.id not in self.campaign.characters:
            self._subject = "status", status.id
            self._say("belongs to no character, and is left out")
            return None
        return status

    def encounter(self, encounter: Encounter) -> Encounter:
        self._subject = "encounter", encounter.name
        first, second = (tuple(each for each in side if self._is_character(each.who)) for side in encounter.sides)
        terms = encounter.terms
        if terms.judge and not self._is_character(terms.judge):
            terms = evolve(terms, judge="")
        if terms.difficulty and not self._is_card(terms.difficulty):
            terms = evolve(terms, difficulty="")
        return evolve(encounter, sides=(first, second), terms=terms)

    def fight(self, fight: AnyFight) -> AnyFight | None:
        self._subject = "fight", fight.name
        listed = fight.members
        first = dict.fromkeys(filter(self._is_character, fight.sides[0]))
        second = dict.fromkeys(who for who in filter(self._is_character, fight.sides[1]) if who not in first)
        if len(set(listed)) < len(listed):
            self._say("lists someone twice, who now counts once")
        attacker_lost = bool(listed) and listed[0] not in first
        fight = evolve(fight, sides=(tuple(first), tuple(second)))
        if isinstance(fight, Challenge):
            card = fight.terms.difficulty
            if attacker_lost or not first or len(second) > 1 or not (self._is_card(card) if card else second):
                self._say("is a challenge without one attacker and one target, and is left out")
                return None
        if not fight.members:
            self._say("has nobody in it, and is left out")
            return None
        if fight.PHASES and fight.phase not in fight.PHASES:
            self._say(f"is in a phase that a {fight.style} does not have, and goes back to {fight.PHASES[0]}")
            fight = evolve(fight, phase=fight.PHASES[0])
        return evolve(fight, **self._entries(fight, first | second, set(listed)))

    def _entries(self, fight: AnyFight, members: Collection[str], listed: Collection[str]) -> dict[str, Any]:
        """The fields that name fighters, without whatever names an outsider."""

        def here(*named: str) -> bool:
            outsiders = [who for who in named if who not in members]
            for who in outsiders:
                if who not in listed:
                    self._say(f"has an entry for {_quoted(who)}, who is not in it. The entry is left out")
            return not outsiders

        def kept(entries: Mapping[str, R], named: Callable[[R], Collection[str]] = lambda _: ()) -> dict[str, R]:
            return {who: entry for who, entry in entries.items() if here(who, *named(entry))}

        def one(who: str) -> list[str]:
            return [who] if who else []

        fields: dict[str, Any] = {"gone": tuple(filter(here, fight.gone)), "in_play": kept(fight.in_play)}
        if isinstance(fight, Duel | Mob | BeadFight):
            fields["autoplay"] = kept(fight.autoplay)
        match fight:
            case Duel():
                fields["declared"] = kept(fight.declared, lambda declaration: declaration.targets)
                fields["aims"] = kept(fight.aims, tuple)
                if fight.replay and not (here(*_named_in(fight.replay)) and self._is_whole(fight.replay)):
                    fields["replay"] = None
            case Mob():
                fields["leaders"] = tuple(who if not who or here(who) else "" for who in fight.leaders)
                limits = {who: most for who, most in kept(fight.orders.pull_to).items() if self._is_limit(most)}
                intercepts = kept(fight.orders.intercepts, lambda shield: [shield])
                fields["orders"] = Orders(kept(fight.orders.targets, one), limits, intercepts)
            case Narration():
                fields |= {"aims": kept(fight.aims), "fates": kept(fight.fates)}
                fields["handovers"] = tuple(
                    each for each in fight.handovers if all(map(self._is_character, [each.giver, *one(each.taker)]))
                )
            case BeadFight():
                for name in ("declared", "calm"):
                    fields[name] = kept(getattr(fight, name), lambda declaration: one(declaration.target))
                fields |= {"wielding": kept(fight.wielding), "held_by": kept(fight.held_by, tuple)}
                fields |= {name: tuple(filter(here, getattr(fight, name))) for name in ("ties", "injured", "prompts")}
        return fields

    def _is_character(self, key: str) -> bool:
        return key in self.campaign.characters or self._missing("character", key)

    def _is_card(self, key: str) -> bool:
        return key in self.campaign.cards or self._missing("card", key)

    def _is_whole(self, replay: Replay) -> bool:
        whole = replay.before.keys() == replay.after.keys()
        return whole or self._say("has only part of its last round, which can no longer be retested")

    def _is_limit(self, most: int) -> bool:
        return 0 <= most <= MAX_HEALTH or self._say(
            f"pulls a shot to {most}, outside 0 to {MAX_HEALTH}. It is not pulled"
        )

    def _missing(self, kind: str, key: str) -> bool:
        return self._say(f"names the {kind} {_quoted(key)}, which is not in the campaign. The reference is left out")

    def _say(self, what: str) -> bool:
        """Always False, so that a test can end in ``or self._say(...)``."""
        kind, name = self._subject
        self.notices[f"The {kind} {_quoted(name)} {what}."] = None
        return False


def _named_in(replay: Replay) -> list[str]:
    targets = (who for aim in replay.aims.values() for who in aim)
    return [*replay.before, *replay.after, *replay.gone, *replay.aims, *targets, *replay.in_play]
