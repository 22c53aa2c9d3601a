"""A static challenge or a judged contest: its parties, its throws and its running score."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve, field, validators

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Encounter, Fight, Phase, Terms
from garou_desk.campaign.mender import Mender
from garou_desk.campaign.play import kit, powers, rounds
from garou_desk.campaign.play.kind import FightKind, Place, Sight, form_bonus_on
from garou_desk.campaign.play.kit import Play
from garou_desk.campaign.state import Campaign
from garou_desk.rules import landing
from garou_desk.rules.cards import challenge
from garou_desk.rules.cards.challenge import Party, Throw
from garou_desk.rules.cards.fighter import Fighter, Modifier, form_reminders
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Bonus
from garou_desk.rules.cards.outcome import suffer
from garou_desk.rules.effects.force import Use
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, Named, cited
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import ADJUSTMENT, NAME
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.reasons import Event
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Lasts


@frozen(kw_only=True)
class Challenge(Fight):
    """The attacker is first on the first side, and her helpers follow."""

    RESULTS = (*Fight.RESULTS, "throws")

    judged: bool = False
    terms: Terms = field(factory=Terms)
    # What each helper adds to the attacker's score.
    aid: Mapping[str, int] = field(factory=dict, validator=validators.deep_mapping(NAME, ADJUSTMENT))
    moves: Mapping[Party, Move] = field(factory=dict)
    throws: tuple[Throw, ...] = ()

    @property
    def style(self) -> str:
        return JudgedKind.name if self.judged else StaticKind.name

    @property
    def party_cards(self) -> tuple[str, ...]:
        return (self.terms.difficulty,) if self.terms.difficulty else ()

    def party(self, party: Party) -> str:
        """The id of a character or, for the target, perhaps of a difficulty card."""
        return self.sides[0][0] if party is Party.ATTACKER else self.terms.difficulty or self.sides[1][0]


def plays(campaign: Campaign, fight: Challenge, who: str) -> list[Play]:
    return kit.plays(campaign, fight, who, fight.opponents(who)[:1], System.CARDS)


def all_plays(campaign: Campaign, fight: Challenge) -> list[Play]:
    return [each for who in fight.members for each in plays(campaign, fight, who)]


def thrower(campaign: Campaign, fight: Challenge, who: str, bare: bool = False) -> Fighter:
    """She with her own cards alone."""
    attribute, cards = fight.terms.attribute, [each.card.id for each in plays(campaign, fight, who) if not each.failed]
    found = fighters.card_fighter(campaign, who, attribute, cards, bare=bare, overrides=fight.overrides)
    return evolve(found, test=attribute)


def parties(campaign: Campaign, fight: Challenge) -> dict[Party, Fighter]:
    """The two as the rules see them. The attacker has her helpers' aid and cards."""
    attribute = fight.terms.attribute
    who, *helpers = fight.sides[0]
    attacker, lent = thrower(campaign, fight, who), []
    for helper in helpers:
        aid = Bonus.by_column(dict.fromkeys(MOVES, fight.aid.get(helper, 0)))
        lent.append(Modifier("", aid, rule="T1", helper=campaign.named(helper)))
        cards = kit.in_play(campaign, fight, helper)
        lent += [fighters.modifier(card, [attribute]) for card in cards]
        effects = (each for each in thrower(campaign, fight, helper).sources if each.id in {card.id for card in cards})
        attacker = evolve(attacker, sources=(*attacker.sources, *effects))
    key = fight.party(Party.TARGET)
    if card := campaign.cards.get(fight.terms.difficulty):
        target = Fighter(id=key, name=f"“{card.name}”", grid=card.grid or AVERAGE_HUMAN)
    else:
        target = thrower(campaign, fight, key, bare=not challenge.uses_form(Party.TARGET, fight.judged))
    return {Party.ATTACKER: evolve(attacker, modifiers=(*attacker.modifiers, *lent)), Party.TARGET: target}


def preview(campaign: Campaign, fight: Challenge) -> Throw | None:
    if len(fight.moves) < len(Party):
        return None
    attacker, target = parties(campaign, fight).values()
    moves = (fight.moves[Party.ATTACKER], fight.moves[Party.TARGET])
    return challenge.throw(attacker, target, moves, fight.judged, campaign.settings.house, fight.overrides)


def costs(campaign: Campaign, fight: Challenge) -> list[Event]:
    return kit.costs(campaign, all_plays(campaign, fight), System.CARDS)


def effects(campaign: Campaign, fight: Challenge) -> tuple[list[Event], dict[str, Fighter]]:
    """What the throw's cards would bring about, and how they would leave those concerned."""
    events: list[Event] = []
    after: dict[str, Fighter] = {}
    for who, uses in _uses(campaign, fight).items():
        landed, everyone = powers.landings_now(campaign, who, uses, System.CARDS)
        events += landing.events(landed, everyone)
        for each in everyone:
            standing = after.get(each) or fighters.card_fighter(campaign, each)
            after[each], happened = suffer(standing, 0, landed, campaign.settings.house)
            events += happened
    return events, after


def _uses(campaign: Campaign, fight: Challenge) -> dict[str, list[Use]]:
    """Of those who use any, with the Storyteller's figures."""
    used = {who: kit.uses(campaign, plays(campaign, fight, who), System.CARDS) for who in fight.members}
    return {
        who: [evolve(use, source=use.source.overridden(who, fight.overrides)) for use in uses]
        for who, uses in used.items()
        if uses
    }


def victor(fight: Challenge) -> Party | None:
    return challenge.victor(fight.throws, fight.terms.best_of)


def reminders(campaign: Campaign, fight: Challenge) -> list[Event]:
    attacker, target = parties(campaign, fight).values()
    found = form_reminders(attacker, [] if fight.terms.difficulty else [target])
    if fight.judged:
        judge = campaign.characters.get(fight.terms.judge)
        found += challenge.judge_reminders(judge.named, judge.auspice) if judge else challenge.judge_reminders(None, "")
    return found


def problems(campaign: Campaign, fight: Challenge) -> list[Fact]:
    target = fight.party(Party.TARGET)
    found = kit.problems(campaign, all_plays(campaign, fight), System.CARDS)
    found += challenge.check_target_cards(campaign.named(target), len(fight.cards_of(target)), fight.judged)
    return found + [p for m in fight.moves.values() for p in challenge.check_move(m, fight.terms.retreat_barred)]


def choose_move(draft: Draft, key: str, party: Party, move: Move | None) -> None:
    old = rounds.fetch(draft, key, Challenge, Fact("do_party_move", party=party), merge=party)
    moves = {each: thrown for each, thrown in {**old.moves, party: move}.items() if thrown}
    rounds.store_entry(draft, old, evolve(rounds.resumed(draft, old, "T3"), moves=moves), problems)


def set_terms(draft: Draft, key: str, terms: Terms) -> None:
    """Change the length, the judge or the card. A series that grows longer goes on."""
    old = rounds.fetch(draft, key, Challenge, Fact("do_terms"))
    if terms.attribute is not old.terms.attribute:
        draft.refuse(challenge.check_attribute(terms.attribute, old.judged))
    moves = {party: move for party, move in old.moves.items() if not challenge.check_move(move, terms.retreat_barred)}
    fight = evolve(old, terms=terms, moves=moves)
    rounds.store_entry(draft, old, with_autoplay(draft, evolve(fight, over=victor(fight) is not None)), problems)


def set_aid(draft: Draft, key: str, helper: str, bonus: int) -> None:
    """Say what a helper adds to the attacker's score."""
    who = draft.campaign.named(helper)
    fight = rounds.fetch(draft, key, Challenge, Fact("do_help", who=who))
    draft.put(evolve(fight, aid={**fight.aid, helper: bonus}))
    draft.log(Entry.OVERRIDE, Fact("lends_hand", who=who, amount=bonus), Fact("with_leave", "T1"))


def resolve(draft: Draft, key: str) -> None:
    """Play the throw, and end the challenge if that decides it."""
    fight = rounds.fetch_to_resolve(draft, key, Challenge, "T3", "throw")
    campaign = draft.campaign
    if (throw := preview(campaign, fight)) is None:
        raise Refusal(Fact("both_moves_awaited", "T2"))
    rounds.refuse_unless_waived(draft, fight, problems(campaign, fight))
    cards = all_plays(campaign, fight)
    used = _uses(campaign, fight)
    kit.charge(draft, cards, System.CARDS)
    kit.set_working(draft, cards, at_least=Lasts.FIGHT)
    keys = [fight.party(party) for party in Party]
    fact = Fact("throw", number=fight.round, result=throw.fact)
    draft.log(Entry.ROUND, fact, cited("T2"), *throw.reasons, who=keys, public=True)
    throws = (*fight.throws, throw)
    if winner := challenge.victor(throws, fight.terms.best_of):
        fewest, most = sorted(challenge.tally(throws))
        attacker, target = map(campaign.named, keys)
        fact = Fact("series_decided", who=attacker, won=winner is Party.ATTACKER, target=target)
        draft.log(Entry.FIGHT, fact, Fact("tally", "T3", most=most, fewest=fewest), public=True)
    moves = dict(zip(keys, throw.moves, strict=True))
    after = rounds.next_round(draft, fight, Phase.DECIDE, moves={}, throws=throws, over=bool(winner), last_moves=moves)
    for who, uses in used.items():
        powers.land_now(draft, who, uses, System.CARDS)
    draft.put(with_autoplay(draft, after))


def with_autoplay(draft: Draft, fight: Challenge) -> Challenge:
    """With a move for each party that plays itself."""
    allowed = [move for move in MOVES if not challenge.check_move(move, fight.terms.retreat_barred)]
    for party, other in (tuple(Party), tuple(Party)[::-1]):
        temperament = fight.autoplay.get(fight.party(party))
        if temperament and draft.world.tactician and party not in fight.moves and not fight.over:
            both = parties(draft.campaign, fight)
            mine, theirs, attacking = both[party].card, both[other].card, party is Party.ATTACKER
            move = draft.world.tactician().throw(mine, theirs, attacking, allowed, temperament, draft.world.chance)
            fight = evolve(fight, moves={**fight.moves, party: move})
    return fight


class StaticKind(FightKind[Challenge]):
    name, label = "static challenge", "Challenge"
    guide = "A test against a character or a difficulty. Others on the attacker's side lend a hand."
    record = Challenge
    systems = (System.CARDS,)
    phases = (Phase.DECIDE, Phase.REVEAL, Phase.RESOLVE)
    round_noun = "throw"
    headings = ("Attacker, then helpers", "Target")
    terms: tuple[str, ...] = ("attribute", "best_of", "difficulty", "retreat_barred")
    only_helpers_join = True

    plays = staticmethod(plays)
    problems = staticmethod(problems)
    resolve = staticmethod(resolve)
    with_autoplay = staticmethod(with_autoplay)

    def opened(self, draft: Draft, encounter: Encounter, shared: dict[str, Any]) -> Challenge:
        first, second = shared["sides"]
        if len(second) > 1:
            raise Refusal(Fact("one_target", "T1"))
        terms = evolve(encounter.terms, difficulty="") if second else encounter.terms
        judged, aid = "judge" in self.terms, dict.fromkeys(first[1:], 1)
        return Challenge(**shared, phase=Phase.DECIDE, judged=judged, terms=terms, aid=aid)

    def check_terms(self, terms: Terms) -> list[Fact]:
        return challenge.check_attribute(terms.attribute, judged="judge" in self.terms)

    def form_bonus(self, campaign: Campaign, fight: Challenge, who: str) -> Bonus | None:
        party = Party.TARGET if who == fight.party(Party.TARGET) else Party.ATTACKER
        counts = who == fight.party(party) and challenge.uses_form(party, fight.judged)
        return form_bonus_on(campaign, who, fight.terms.attribute) if counts else None

    def check_members(self, campaign: Campaign, fight: Challenge, members: Sequence[str]) -> list[Fact]:
        throwers = [who for who in members if who not in fight.sides[0][1:]]
        return kit.check_attribute_cards(campaign, throwers, fight.terms.attribute)

    def check_join(self, fight: Challenge, who: Named, side: int) -> list[Fact]:
        if side:
            raise Refusal(Fact("one_target", "T1"))
        return []

    def joined(self, campaign: Campaign, fight: Challenge, newcomers: Sequence[str]) -> Challenge:
        return evolve(fight, aid={**fight.aid, **dict.fromkeys(newcomers, 1)})

    def leave(self, draft: Draft, fight: Challenge, who: str) -> Fight:
        if who not in fight.sides[0][1:]:
            raise Refusal(Fact("party_cannot_leave"))
        in_play = {other: cards for other, cards in fight.in_play.items() if other != who}
        chosen = {other: uses for other, uses in fight.chosen.items() if other != who}
        autoplay = {other: how for other, how in fight.autoplay.items() if other != who}
        return evolve(fight, sides=fight.with_moved([who], None), in_play=in_play, autoplay=autoplay, chosen=chosen)

    def change_sides(self, draft: Draft, fight: Challenge, who: str) -> Fight:
        raise Refusal(Fact("sides_are_fixed"))

    def with_cards_changed(self, draft: Draft, fight: Challenge, who: str) -> Challenge:
        return fight

    def can_retest(self, fight: Challenge) -> bool:
        return bool(fight.throws and fight.last_lines)

    def taken_back(self, draft: Draft, fight: Challenge) -> Challenge:
        return evolve(fight, moves={}, throws=fight.throws[:-1])

    def survives(self, mender: Mender, stored: Challenge, fight: Challenge) -> bool:
        (first, second), card = fight.sides, fight.terms.difficulty
        has_attacker = bool(first) and first[0] == stored.members[0]
        if has_attacker and len(second) <= 1 and (mender.is_card(card) if card else second):
            return True
        mender.report("is a challenge without one attacker and one target, and is left out")
        return False

    def moves(self, fight: Challenge) -> Mapping[str, Move]:
        return {fight.party(party): move for party, move in fight.moves.items()}

    def sight(self, campaign: Campaign, fight: Challenge, moves: Mapping[str, Move]) -> Sight:
        cards = [Place(who=Fact("the_difficulty"), side=1, move=moves.get(card)) for card in fight.party_cards]
        return Sight([*super().sight(campaign, fight, moves).places, *cards])


class JudgedKind(StaticKind):
    name, label = "judged contest", "Contest"
    guide = "A Mental or Social dispute between two, before a Philodox."
    terms = ("attribute", "best_of", "judge", "retreat_barred")
