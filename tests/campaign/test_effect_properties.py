"""Seeded properties of rounds with random cards of random effects, under both systems."""

import random
from contextlib import suppress

import pytest
from attrs import evolve

from garou_desk.campaign import references
from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.play import bead_fight, beads, duel, table
from garou_desk.campaign.players import players_view
from garou_desk.campaign.records import Card, CardKind, Status
from garou_desk.rules.beads import round as bead_round
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.effects.effect import Effect, On, Proviso, When
from garou_desk.rules.effects.table import EFFECT_TYPES, Amount, Word
from garou_desk.rules.errors import Refusal
from garou_desk.rules.moves import MOVES
from garou_desk.rules.traits import Form, Kind, Lasts, Pools
from garou_desk.storage import codec
from tests.campaign.test_properties import without_undone_draws
from tests.table import Table, bonus, garou

NAMES = "ABXY"
STYLES = ("duel", "bead fight")
# More of what changes most.
WHATS = [*EFFECT_TYPES, *["health", "stunned", "toughness", "damage", "will", "regeneration"] * 4]


def random_effect(chance):
    row, pick = EFFECT_TYPES[chance.choice(WHATS)], chance.choice
    provisos = [
        Proviso(move=pick(MOVES)),
        Proviso(against=Kind.GAROU),
        Proviso(not_against=Kind.GAROU),
        Proviso(form="Crinos"),
    ]
    return Effect(
        row.key,
        {Amount.SIGNED: pick([-3, -1, 1, 2]), Amount.POSITIVE: 2, Amount.NONE: 1}[row.amount],
        word={Word.NONE: "", Word.FORM: pick(list(Form))}.get(row.word, "Lore"),
        per_success=row.amount is Amount.SIGNED and chance.random() < 0.15,
        on=pick(list(On)),
        when=pick(list(When)),
        rounds=pick([1, 1, 2]),
        only=pick([Proviso()] * 6 + provisos),
    )


def random_table(style, chance):
    pick = chance.choice
    cards = [
        Card(
            id=f"card {number}",
            name=f"Card {number}",
            kind=CardKind.GIFT,
            cost=Pools(gnosis=pick([0, 1]), willpower=pick([0, 0, 1])),
            lasts=pick([Lasts.ROUNDS] * 4 + [Lasts.FIGHT, Lasts.ALWAYS]),
            rounds=pick([1, 2]),
            bonus=pick([None, bonus(AG=1)]),
            instant=pick([True, False]),
            test=pick([None, "gnosis"]),
            effects=tuple(random_effect(chance) for _ in range(3)),
        )
        for number in range(8)
    ]
    held = {who: tuple(card.id for card in chance.sample(cards, 3)) for who in NAMES}
    cast = [garou(who, kind=pick([Kind.GAROU, Kind.MORTAL]), gnosis=6, cards=held[who]) for who in NAMES]
    statuses = [Status(id=who, damage=pick([1, 9]), wounds=pick([0, 3])) for who in NAMES]
    return Table(*cast, *cards, *statuses).start(style, "AB", "XY", agreed=True)


def plans(t, chance):
    """For each fighter, the commands that enter her round. Some may be refused."""
    made = {}
    for who in NAMES:
        foe, use = chance.choice(t.fight.opponents(who) or (who,)), chance.choice(t.campaign.characters[who].cards)
        steps = [(table.use_card, who, CardUse(use, chance.choice([None, (who,), (chance.choice(NAMES),)])))]
        if t.fight.style == "duel":
            move = chance.choice(MOVES[:4] * 4 + MOVES[4:])
            steps.insert(0, (duel.declare, who, move, [] if move == "RT" else [foe]))
        else:
            steps.insert(
                0,
                (
                    lambda draft, key, who=who, foe=foe: beads.declare(
                        draft, key, who, action=Action.ATTACK, target=foe
                    ),
                ),
            )
            steps.append((count, who, chance.random()))
        made[who] = steps
    return made


def count(draft, key, who, share):
    if pull := bead_fight.scene(draft.campaign, draft.campaign.fights[key]).pull(who):
        possible = pull.bag.possible(pull.size, pull.success)
        beads.count(draft, key, who, possible[int(share * len(possible))])


def enter(t, made, order):
    for who in order:
        for command, *arguments in made[who]:
            with suppress(Refusal):
                t.play(command, *arguments)


def standing(t):
    """Everyone's status, without the ids and the order of her conditions."""
    return {
        who: (
            evolve(t.status(who), conditions=()),
            sorted(repr(evolve(each, id="-", fight="")) for each in t.status(who).conditions),
        )
        for who in NAMES
    }


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(12))
def test_E3_the_order_of_entry_never_matters(style, seed):
    outcomes = []
    for order in (NAMES, random.Random(seed).sample(NAMES, len(NAMES)), NAMES[::-1]):
        chance = random.Random(seed)
        t, seen = random_table(style, chance), []
        for _ in range(3):
            enter(t, plans(t, chance), order)
            with suppress(Refusal):
                t.play(table.resolve)
            seen.append(standing(t))
        outcomes.append(seen)
    assert t.fight.round > 1
    assert outcomes[0] == outcomes[1] == outcomes[2]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(20))
def test_E4_the_preview_equals_the_result_and_undo_restores_everything(style, seed):
    chance = random.Random(f"{style}{seed}")
    t = random_table(style, chance)
    start, steps = t.campaign, len(t.history.done)
    while not t.fight.over and t.fight.round < 6:
        enter(t, plans(t, chance), NAMES)
        if style == "duel":
            preview = duel.preview(t.campaign, t.fight)
            foreseen = {who: (each.damage, each.dead) for who, each in preview.after.items()}
        else:
            t.play(beads.draw)
            preview = bead_round.resolve(bead_fight.scene(t.campaign, t.fight))
            foreseen = {who: (each.wounds, each.dead) for who, each in preview.after.items()}
        t.play(table.resolve)
        hurt = {who: t.status(who).damage if style == "duel" else t.status(who).wounds for who in NAMES}
        assert {who: (hurt[who], t.status(who).dead) for who in NAMES} == foreseen
        told = [(line.fact, line.reasons) for line in t.campaign.lines(t.fight.last_lines)]
        assert [each for each in (*preview.blows, *preview.events) if (each.fact, each.reasons) not in told] == []
        for each in (each for each in preview.landings if not each.effect.type.once):
            assert each.origin in [condition.origin for condition in t.status(each.bearer).conditions]
        assert "Card" not in repr(players_view(t.campaign, t.key))
    last = t.campaign
    assert codec.decode_campaign(codec.encode_campaign(last)) == last
    assert references.repaired(last)[1] == []
    while len(t.history.done) > steps:
        t.undo()
    assert without_undone_draws(t.campaign) == start
