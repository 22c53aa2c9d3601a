"""A static challenge or a judged contest: its parties, its throws and its running score."""

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Challenge, Phase, Terms
from garou_desk.campaign.play import kit, rounds
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards import challenge
from garou_desk.rules.cards.challenge import Party, Throw
from garou_desk.rules.cards.fighter import Fighter, Modifier, form_reminders
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, MOVES, Bonus, Move
from garou_desk.rules.errors import Illegal, Refusal
from garou_desk.rules.reasons import Event, Happening, Reason, signed
from garou_desk.rules.traits import Lasts


def parties(campaign: Campaign, fight: Challenge) -> dict[Party, Fighter]:
    attribute = fight.terms.attribute
    who, *helpers = fight.sides[0]
    attacker = fighters.card_fighter(campaign, who, attribute, fight.in_play.get(who, ()))
    lent = []
    for helper in helpers:
        aid = Bonus.by_column(dict.fromkeys(MOVES, fight.aid.get(helper, 0)))
        lent.append(Modifier(f"{campaign.name(helper)}'s help", aid, rule="T1"))
        lent += [fighters.modifier(card, [attribute]) for card in kit.in_play(campaign, fight, helper)]
    key = fight.party(Party.TARGET)
    if card := campaign.cards.get(fight.terms.difficulty):
        target = Fighter(id=key, name=f"“{card.name}”", grid=card.grid or AVERAGE_HUMAN)
    else:
        in_play = fight.in_play.get(key, ())
        target = fighters.card_fighter(campaign, key, attribute, in_play, with_form=fight.judged)
    return {Party.ATTACKER: evolve(attacker, modifiers=(*attacker.modifiers, *lent)), Party.TARGET: target}


def preview(campaign: Campaign, fight: Challenge) -> Throw | None:
    if len(fight.moves) < len(Party):
        return None
    attacker, target = parties(campaign, fight).values()
    moves = (fight.moves[Party.ATTACKER], fight.moves[Party.TARGET])
    return challenge.throw(attacker, target, moves, fight.judged, campaign.settings.house, fight.overrides)


def victor(fight: Challenge) -> Party | None:
    return challenge.victor(fight.throws, fight.terms.best_of)


def reminders(campaign: Campaign, fight: Challenge) -> list[Event]:
    attacker, target = parties(campaign, fight).values()
    found = form_reminders(attacker, [] if fight.terms.difficulty else [target])
    judge = campaign.characters.get(fight.terms.judge)
    if fight.judged and judge is None:
        found.append(Event(Happening.REMINDER, "", "No judge is named", (Reason("T4", "it takes a Philodox"),)))
    elif fight.judged and judge and (warning := challenge.judge_warning(judge.name, judge.auspice)):
        found.append(Event(Happening.REMINDER, judge.id, warning.text, (Reason("T4", "it takes a Philodox"),)))
    return found


def problems(campaign: Campaign, fight: Challenge) -> list[Illegal]:
    target = fight.party(Party.TARGET)
    found = kit.problems(campaign, fight)
    found += challenge.check_target_cards(campaign.name(target), len(fight.in_play.get(target, ())), fight.judged)
    return found + [p for m in fight.moves.values() for p in challenge.check_move(m, fight.terms.retreat_barred)]


def choose_move(draft: Draft, key: str, party: Party, move: Move | None) -> None:
    old = rounds.fetch(draft, key, Challenge, f"The {party}'s move", merge=party)
    moves = {each: thrown for each, thrown in {**old.moves, party: move}.items() if thrown}
    rounds.amend(draft, old, evolve(rounds.ongoing(draft, old, "T3"), moves=moves), problems)


def set_terms(draft: Draft, key: str, terms: Terms) -> None:
    """Change the length, the judge or the card. A series that grows longer goes on."""
    old = rounds.fetch(draft, key, Challenge, "Change the terms")
    if terms.attribute is not old.terms.attribute:
        draft.refuse(challenge.check_attribute(terms.attribute, old.judged))
    moves = {party: move for party, move in old.moves.items() if not challenge.check_move(move, terms.retreat_barred)}
    fight = evolve(old, terms=terms, moves=moves)
    rounds.amend(draft, old, committed(draft, evolve(fight, over=victor(fight) is not None)), problems)


def set_aid(draft: Draft, key: str, helper: str, bonus: int) -> None:
    name = draft.campaign.name(helper)
    fight = rounds.fetch(draft, key, Challenge, f"{name}'s help")
    draft.put(evolve(fight, aid={**fight.aid, helper: bonus}))
    why = [Reason("T1", "with the Storyteller's leave")]
    draft.log(Entry.OVERRIDE, f"{name} lends a hand: {signed(bonus)}", [helper], why)


def resolve(draft: Draft, key: str) -> None:
    fight = rounds.fetch(draft, key, Challenge, f"Throw {draft.campaign.fights[key].round}")
    fight = rounds.ongoing(draft, fight, "T3")
    campaign = draft.campaign
    if (throw := preview(campaign, fight)) is None:
        raise Refusal("Enter both moves first (T2).")
    rounds.insist(draft, fight, problems(campaign, fight))
    kit.charge(draft, fight, fight.members, at_least=Lasts.FIGHT)
    keys = [fight.party(party) for party in Party]
    reasons = [Reason("T2", throw.why), *(Reason(rule, "") for rule in throw.rules)]
    draft.log(Entry.ROUND, f"Throw {fight.round}: {throw.text}", keys, reasons, public=True)
    fight = evolve(fight, throws=(*fight.throws, throw))
    if winner := victor(fight):
        score = "{} to {}".format(*sorted(challenge.tally(fight.throws), reverse=True))
        attacker, target = map(campaign.name, keys)
        text = f"{attacker} {'succeeds' if winner is Party.ATTACKER else 'fails'} against {target}"
        draft.log(Entry.FIGHT, text, keys, [Reason("T3", score)], public=True)
    moves = dict(zip(keys, throw.moves, strict=True))
    after = rounds.next_round(draft, fight, Phase.DECIDE, moves={}, over=bool(winner), last_moves=moves)
    draft.put(committed(draft, after))


def committed(draft: Draft, fight: Challenge) -> Challenge:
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
