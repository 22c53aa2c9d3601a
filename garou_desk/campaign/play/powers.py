"""Using cards outside a round, and the tests that go with them: attuning, hiding and searching (X1, X3)."""

from collections.abc import Collection, Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.commands import conditions
from garou_desk.campaign.commands.effects import keep_landings
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.play import kit, rounds
from garou_desk.campaign.play.draws import record_draw
from garou_desk.campaign.records import Card
from garou_desk.campaign.state import Campaign
from garou_desk.rules import landing
from garou_desk.rules.beads import beyond, declarations, frenzy, pulls, wounds
from garou_desk.rules.beads import round as bead_round
from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.beads.beyond import Found
from garou_desk.rules.beads.fighter import Fighter as BeadFighter
from garou_desk.rules.beads.pulls import PLAIN, Choices, Test, Trial
from garou_desk.rules.cards.outcome import suffer
from garou_desk.rules.effects.effect import Moment
from garou_desk.rules.effects.force import Use, total
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, cited
from garou_desk.rules.landing import Landing
from garou_desk.rules.reasons import Event, Happening
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Lasts, Pools, check_held

_SIGHTINGS = {Found.AT_ONCE: "seen_at_once", Found.BY_SEARCHING: "found_by_search", Found.NEVER: "not_found"}


def usual_system(campaign: Campaign, card: Card, target: str) -> System:
    """Of the systems in use: the one that most of it works under, then one that its target is hurt in, then its own."""
    status = campaign.status(target)

    def fit(system: System) -> tuple[object, ...]:
        hurt = status.wounds if system.has(Feature.WOUNDS) else status.damage
        heals = any(effect.what == "health" and effect.by > 0 for effect in card.effects)
        return len(card.effects_under(system)), heals and hurt > 0, system is card.kind.system

    return max(campaign.settings.systems, key=fit)


def systems_to_choose(campaign: Campaign, who: str, card: Card) -> list[System]:
    """The systems in use that she might use the card under. There are two only if that changes what happens."""

    def does_something(system: System) -> bool:
        by_grid = card.bonus is not None and system.has(Feature.ATTRIBUTE_CARDS)
        return by_grid or bool(card.effects_under(system))

    def course(system: System) -> tuple[object, ...]:
        cost = fighters.cost_of(campaign.characters[who], card, system, bool(campaign.fights_of(who)))
        lands = [effect for effect in card.effects_under(system) if effect.lands_when_used]
        return cost if card.effects else None, lands

    systems = list(filter(does_something, campaign.settings.systems)) or list(campaign.settings.systems)
    # Each system has its own kind of test, and its own count of health.
    tested = card.challenge or any(card_pull(campaign, who, card, system) for system in systems)
    hurts = any(effect.what == "health" and effect.lands_when_used for effect in card.effects)
    if tested or hurts or course(systems[0]) != course(systems[-1]):
        return systems
    usual = usual_system(campaign, card, who)
    return [usual] if usual in systems else systems[:1]


def card_pull(campaign: Campaign, who: str, card: Card, system: System, choices: Choices = PLAIN) -> Pull | None:
    """The Pull that the card asks for under this system, if any (E11)."""
    if not system.has(Feature.PULL_BAG):
        return None
    use = Use(fighters.source(card), instant=card.instant, test=card.test or "", needs=card.needs)
    return pulls.card_test(fighters.bead_fighter(campaign, who), use, choices)


def check_afresh(campaign: Campaign, who: str, card: Card) -> list[Fact]:
    """A card that is working is not paid for again (E1). Rounds pass only in a fight, so outside one they lapse."""
    lapsed = card.lasts is Lasts.ROUNDS and not campaign.fights_of(who)
    working = fighters.is_paid(campaign.status(who), card) and not lapsed
    return [Fact("already_in_force", card=card.named)] if working else []


def use_now(
    draft: Draft, who: str, choice: CardUse, system: System, typed: int | None = None, choices: Choices = PLAIN
) -> None:
    """Use any card at once: its cost, its test or its challenge, and its effects. ``typed`` is from a real bag."""
    card = draft.campaign.cards[choice.card]
    if in_force := check_afresh(draft.campaign, who, card):
        raise Refusal(in_force[0])
    draft.describe(Fact("uses_card", who=draft.campaign.named(who), card=card.named))
    for lapsed in [each for each in draft.campaign.status(who).conditions if each.card == card.id]:
        conditions.end_condition(draft, who, lapsed.id)
    campaign, fighter = draft.campaign, fighters.bead_fighter(draft.campaign, who)
    play, in_combat = evolve(kit.play(campaign, who, choice, (), system), due=True), bool(campaign.fights_of(who))
    draft.refuse(check_held(fighter.named, card.named, [each.id for each in campaign.usable(who)]))
    draft.refuse(declarations.check_able(fighter) + frenzy.check_taking_up(fighter, card.named))
    draft.refuse(conditions.check_payment(campaign, who, [card], system, in_combat))
    pull = card_pull(campaign, who, card, system, choices)
    kit.charge(draft, [play], system, in_combat)
    works, successes = not play.failed, 0
    if pull:
        successes = pull.successes(_pull(draft, who, pull, typed, choices, Fact("a_card", card=card.name)))
        event, works = bead_round.card_tested(fighter, card.name, pull, successes)
        rounds.log_results(draft, (), [event])
    if works:
        conditions.set_working(draft, who, card, successes=successes)
        land_now(draft, who, [Use(fighters.source(card).with_successes(successes), play.targets)], system)


def landings_now(
    campaign: Campaign, who: str, uses: Sequence[Use], system: System
) -> tuple[list[Landing], dict[str, BeadFighter]]:
    """What these do when used, and everyone concerned."""
    named = dict.fromkeys([who, *(target for use in uses for target in use.targets)])
    everyone = {each: fighters.bead_fighter(campaign, each) for each in named}
    landed = landing.landings(who, uses, (), everyone, lambda other: Moment(system, everyone[who].form, other=other))
    return landed, everyone


def land_now(draft: Draft, who: str, uses: Sequence[Use], system: System) -> None:
    """Let what these do when used land, with no round around it."""
    campaign = draft.campaign
    landed, everyone = landings_now(campaign, who, uses, system)
    rounds.log_results(draft, (), landing.events(landed, everyone))
    for each, before in everyone.items():
        if system.has(Feature.WOUNDS):
            struck = wounds.wound(before, landing.harm_and_healing(landed, each)[0], 0)
            after, events = bead_round.mended(struck, landed, regenerates=False)
            rounds.log_results(draft, (), bead_round.injuries(before, struck) + events)
            rounds.keep_wounds(draft, before, after)
        else:
            standing = fighters.card_fighter(campaign, each)
            hurt, events = suffer(standing, 0, landed, campaign.settings.house)
            rounds.log_results(draft, (), events)
            rounds.keep_damage(draft, {each: standing}, {each: hurt})
    keep_landings(draft, landed)


def attuning_pull(campaign: Campaign, who: str, card: Card, choices: Choices = PLAIN) -> Pull:
    pull = pulls.trial(fighters.bead_fighter(campaign, who), Test(Trial.GNOSIS), choices)
    return evolve(pull, need=beyond.successes_to_attune(card.gnosis), rule="X3")


def attune(draft: Draft, who: str, key: str, typed: int | None = None, choices: Choices = PLAIN) -> None:
    """Pull Gnosis to attune a fetish. After a failure she waits a month (X3)."""
    campaign, now = draft.campaign, draft.world.now()
    card, status, owner = campaign.cards[key], campaign.status(who), campaign.named(who)
    draft.describe(Fact("do_attune", who=owner, card=card.named))
    draft.refuse(beyond.check_attuning(owner, card.named, status.failed_to_attune.get(key), now))
    pull = attuning_pull(campaign, who, card, choices)
    drawn = _pull(draft, who, pull, typed, choices, Fact("attuning", card=card.named))
    why = Fact("successes", "X3", amount=pull.successes(drawn), need=pull.need)
    if pull.passes(drawn):
        set_attuned(draft, who, key, why)
    else:
        draft.set_status(who, failed_to_attune={**status.failed_to_attune, key: now})
        draft.log(Entry.EVENT, Fact("attunes", who=owner, card=card.named, passed=False), why)


def set_attuned(draft: Draft, who: str, key: str, why: Fact | None = None) -> None:
    """With no ``why``, it is on the Storyteller's word."""
    status, fact = (
        draft.campaign.status(who),
        Fact("attunes", who=draft.campaign.named(who), card=draft.campaign.named(key), passed=True),
    )
    draft.describe(fact)
    waits = {card: time for card, time in status.failed_to_attune.items() if card != key}
    draft.set_status(who, attuned=tuple(dict.fromkeys((*status.attuned, key))), failed_to_attune=waits)
    draft.log(Entry.EVENT, fact, why or Fact("as_ruled", "X3"))


def set_hiding(draft: Draft, who: str, hiding: bool) -> None:
    fact = Fact("goes_into_hiding", who=draft.campaign.named(who), yes=hiding)
    draft.describe(fact)
    draft.set_status(who, hiding=hiding)
    draft.log(Entry.EVENT, fact, cited("X1"))


def sightings(
    campaign: Campaign, observers: Sequence[str], hiders: Sequence[str], skilled: Collection[str]
) -> list[Event]:
    """Who sees whom. ``skilled`` is the observers who have passed a fitting Profession test (X1)."""
    everyone = {who: fighters.bead_fighter(campaign, who) for who in (*observers, *hiders)}

    def figure(who: str, what: str, other: str) -> int:
        moments = (Moment(each, everyone[who].form, other=everyone[other].kind) for each in campaign.settings.systems)
        return max(total(everyone[who].worn, what, moment) for moment in moments)

    events = []
    for observer in observers:
        for who in (who for who in hiders if who != observer):
            hide, senses = figure(who, "hide", observer), figure(observer, "senses", who)
            found = beyond.found(hide, senses, observer in skilled)
            fact = Fact(_SIGHTINGS[found], observer=campaign.named(observer), who=campaign.named(who))
            why = Fact("hide_against_senses", "X1", hide=hide, senses=senses, skilled=observer in skilled)
            events.append(Event(Happening.EFFECT, observer, fact, (why,), who))
    return events


def search(draft: Draft, observers: Sequence[str], hiders: Sequence[str], skilled: Collection[str] = ()) -> None:
    """Write down who sees whom. It is for the Storyteller's eyes, and brings nobody out of hiding."""
    draft.describe(Fact("do_search"))
    rounds.log_results(draft, (), sightings(draft.campaign, observers, hiders, skilled))


def _pull(draft: Draft, who: str, pull: Pull, typed: int | None, choices: Choices, purpose: Fact) -> int:
    """Spend any Will, and draw. Return the success beads."""
    cost = 1 if choices.will else 0
    draft.refuse(pulls.check_will(fighters.bead_fighter(draft.campaign, who), cost))
    conditions.spend(draft, who, Pools(willpower=cost))
    return record_draw(draft, who, pull, typed, purpose).drawn
