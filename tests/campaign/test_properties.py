"""Seeded properties of whole fights, played through the commands."""

import random
from contextlib import suppress

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from garou_desk.campaign.chronicle import Struck
from garou_desk.campaign.commands import cards, game, pulls, status
from garou_desk.campaign.fights import Entrant
from garou_desk.campaign.play import beads, challenge, duel, lifecycle, mob, narration, retest, table
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.campaign.play.challenge import Challenge
from garou_desk.campaign.play.duel import Duel
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.play.mob import Mob
from garou_desk.campaign.play.narration import Fate, Narration
from garou_desk.campaign.play.table import take_form
from garou_desk.campaign.players import players_view
from garou_desk.campaign.records import Status
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.cards.challenge import Party
from garou_desk.rules.cards.grid import FIXED_ZEROS, Attribute, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Refusal
from garou_desk.rules.house import BEAD_HOUSE_RULES, CARD_HOUSE_RULES
from garou_desk.rules.moves import MOVES
from garou_desk.rules.traits import Form, Kind, Skill
from garou_desk.storage import codec
from tests.table import Table, activate, person, play_cards

NAMES = "ABCXYZ"
KIT = ("example-item", "klaive", "borrowed-bark", "riding-leathers")


def random_table(chance):
    records = []
    for name in NAMES:
        grid = Grid.of(lambda *cell: 0 if cell in FIXED_ZEROS else chance.randrange(9))
        health = Health(chance.randrange(4, 25))
        traits = {"kind": chance.choice(list(Kind)), "rage": chance.randrange(8), "gnosis": 3, "willpower": 3}
        kit = {"skills": (Skill("Brawl", 2),), "cards": tuple(chance.sample(KIT, 2))}
        records.append(person(name, grids=dict.fromkeys(Attribute, grid), health=health, **traits, **kit))
        records.append(Status(id=name, damage=chance.randrange(1, health.points)))
    return Table(
        *records, house={rule.name: chance.choice(rule.choices)[0] for rule in CARD_HOUSE_RULES + BEAD_HOUSE_RULES}
    )


@given(st.integers(), st.permutations(range(len(NAMES))), st.sampled_from(["duel", "mob"]))
def test_D7_the_order_of_entry_never_changes_a_result(seed, order, style):
    outcomes = []
    for entry_order in (range(len(NAMES)), order):
        chance = random.Random(seed)
        t = random_table(chance)
        plans = [(who, chance.choice(MOVES), chance.choice("XYZ" if who in "ABC" else "ABC")) for who in NAMES]
        seated = [NAMES[index] for index in entry_order]
        sides = [[leader, *(who for who in seated if who in rest)] for leader, rest in (("A", "BC"), ("X", "YZ"))]
        t.start(style, *sides, agreed=True)
        for who, move, target in (plans[index] for index in entry_order):
            if style == "duel":
                t.play(duel.declare, who, move, [] if move == "RT" else [target])
                continue
            t.play(mob.point, {who: target})
            if who in "AX":
                t.play(mob.choose_move, t.fight.side_of(who), move)
        t.play(duel.resolve if style == "duel" else mob.resolve)
        outcomes.append((t.campaign.statuses, set(t.fight.gone)))
    assert outcomes[0] == outcomes[1]


def random_command(chance, t):
    """Any command that the window could send, legal or not."""
    fight, pick = t.fight, chance.choice
    who, other, move = pick(fight.members), pick(fight.members), pick(MOVES)
    own = {
        Duel: [(duel.declare, who, move), (duel.aim, who, [other]), (duel.pull_shot, who, 2), (duel.resolve,)],
        Mob: [
            (mob.choose_move, 0, move),
            (mob.choose_move, 1, move),
            (mob.point, {who: other}),
            (mob.intercept, who, other),
            (mob.name_leader, who),
            (mob.resolve,),
        ],
        Challenge: [(challenge.choose_move, pick(list(Party)), move), (challenge.resolve,)],
        Narration: [(narration.set_fate, who, Fate(damage=3, dead=pick([True, False]))), (narration.settle,)],
        BeadFight: [
            (lambda draft, key: beads.declare(draft, key, who, action=pick(list(Action)[:3]), target=other),),
            (lambda draft, key: beads.declare(draft, key, who, shift=pick(list(Form))),),
            (beads.count, who, chance.randrange(4)),
            (beads.draw,),
            (beads.resolve,),
        ],
    }[type(fight)]
    rulings = [
        lambda draft: status.rule_status(draft, who, disabled=pick([True, False])),
        lambda draft: status.resuscitate(draft, who),
        lambda draft: take_form(draft, who, pick(list(Form))),
        lambda draft: activate(draft, who, "borrowed-bark"),
        lambda draft: cards.hand_over(draft, pick(KIT), who, other),
        lambda draft: pulls.try_frenzy(draft, who),
        lambda draft: pulls.delay_frenzy(draft, who),
        game.new_period,
    ]
    shared = [
        (play_cards, who, ["example-item"]),
        (retest.retest, who, "Brawl"),
        (lifecycle.leave, who),
        (lifecycle.change_sides, who),
        (lifecycle.join, chance.randrange(2), Entrant(pick(NAMES))),
        (table.next_phase,),
        *((table.within, ruling) for ruling in rulings),
    ]
    command, *arguments = (lifecycle.narrate,) if chance.random() < 0.005 else pick(pick([own] * 4 + [shared]))
    return lambda draft: command(draft, t.key, *arguments)


def without_undone_draws(campaign):
    return evolve(campaign, chronicle=tuple(line for line in campaign.chronicle if line.struck is not Struck.UNDONE))


@pytest.mark.parametrize("style", KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_H3_health_stays_in_bounds_and_undo_restores_the_state_exactly(style, seed):
    chance = random.Random(f"{style}{seed}")
    t = random_table(chance)
    few = style in ("static challenge", "judged contest", "klaive duel")
    t.start(style, "A" if few else "ABC", "X" if few else "XYZ", agreed=True, attribute=Attribute.SOCIAL, best_of=9)
    t.history.done.clear()
    states = {0: t.campaign}
    for _ in range(90):
        with suppress(Refusal):
            t.run(random_command(chance, t), override="" if chance.random() < 0.2 else None)
        states[len(t.history.done)] = t.campaign
        players_view(t.campaign, t.key)
        for who in NAMES:
            assert 0 <= t.status(who).damage <= t.campaign.characters[who].health.points
            assert 0 <= t.status(who).aggravated <= t.status(who).wounds <= 10
    last = t.campaign
    assert len(t.history.done) > 10
    assert codec.decode_campaign(codec.encode_campaign(last)) == last
    while t.history.done:
        t.undo()
        assert without_undone_draws(t.campaign) == states[len(t.history.done)]
    while t.history.undone:
        t.redo()
    assert evolve(t.campaign, chronicle=()) == evolve(last, chronicle=())
    assert set(t.campaign.chronicle) == set(last.chronicle)
