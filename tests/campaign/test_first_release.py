"""A campaign from release 1.0.0 plays as it did there. tests/fixtures/format-1/fights.json is that release's record."""

import json
import random
from functools import cache
from pathlib import Path

import pytest

from garou_desk.campaign.commands import games
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import CardUse, Encounter, Entrant, Terms
from garou_desk.campaign.play import beads, challenge, duel, lifecycle, mob, table
from garou_desk.campaign.records import CardKind
from garou_desk.campaign.world import World
from garou_desk.rules.beads.declarations import Action
from garou_desk.rules.cards.challenge import Party
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Pools, Temperament
from garou_desk.storage.loading import read_campaign
from tests.table import play_cards

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIGHTS = json.loads((FIXTURES / "format-1" / "fights.json").read_bytes())
STEPS = {
    "cards": play_cards,
    "gift": lambda draft, key, who, card: table.use_card(draft, key, who, CardUse(card)),
    "form": lambda draft, _, who, form: table.take_form(draft, who, form),
    "move": lambda draft, key, who, move: duel.declare(draft, key, who, Move(move)),
    "throw": lambda draft, key, party, move: challenge.choose_move(draft, key, Party(party), Move(move)),
    "side": lambda draft, key, side, move: mob.choose_move(draft, key, side, Move(move)),
    "shift": lambda draft, key, who, form: beads.declare(draft, key, who, shift=form),
    "action": lambda draft, key, who, action: beads.declare(draft, key, who, action=Action(action)),
}


@cache
def rested(name):
    """The fixture with its fights closed, and everyone unhurt."""
    desk = Desk(read_campaign(FIXTURES / name).campaign)
    for key in list(desk.campaign.fights):
        desk.do(lifecycle.close, key)
    desk.do(games.start_next)
    desk.run(lambda draft: [draft.remove(status) for status in list(draft.campaign.statuses.values())])
    return desk.campaign


def state(campaign, fight, who):
    now = campaign.status(who)
    spent = [now.spent.rage, now.spent.gnosis, now.spent.willpower, sum(now.used.values())]
    return [now.damage, now.wounds, now.aggravated, now.free_levels_lost, *spent, now.form, now.dead, who in fight.gone]


@pytest.mark.parametrize("record", FIGHTS, ids=lambda each: f"{each['campaign']}-{each['seed']}-{each['style']}")
def test_a_seeded_fight_goes_as_it_went(record):
    desk = Desk(rested(record["campaign"]), world=World(now=lambda: 2e9, chance=random.Random(record["seed"])))
    temperaments = dict.fromkeys(record["self-playing"], Temperament.RANDOM)
    sides = tuple(tuple(Entrant(who, temperament=temperaments.get(who)) for who in side) for side in record["sides"])
    terms = Terms(attribute=Attribute.SOCIAL, best_of=5)
    encounter = Encounter(style=record["style"], sides=sides, agreed=True, terms=terms)
    key = desk.run(lambda draft: lifecycle.start(draft, encounter), override="")
    for number, round_ in enumerate(record["rounds"], 1):
        for step, *arguments in round_["steps"]:
            desk.do(STEPS[step], key, *arguments)
        desk.do(table.resolve, key)
        fight = desk.campaign.fights[key]
        assert [state(desk.campaign, fight, who) for who in fight.members] == round_["after"], f"round {number}"
        assert [list(each.scores) for each in getattr(fight, "throws", ())[-1:]] == round_["scores"]
        if fight.over and not round_["over"]:
            # It left the last of a side's escapes to be followed by rounds in which nobody was hurt.
            assert any(not fight.on_side(side) for side in (0, 1))
            hurt = [[each[:3] for each in later["after"]] for later in record["rounds"][number - 1 :]]
            assert all(each == hurt[0] for each in hurt)
            break
        assert fight.over == round_["over"]


def test_its_gifts_and_fetishes_are_instant_at_their_old_cost_and_under_the_bead_rules_only():
    cards = rested("format-1/whole.json").cards
    gifts = [card for card in cards.values() if card.kind in (CardKind.GIFT, CardKind.FETISH)]
    assert len(gifts) == 9
    assert all(card.instant and not card.needs_attuning for card in gifts)
    assert (cards["borrowed-bark"].cost, cards["ferrymans-lantern"].cost) == (Pools(gnosis=2), Pools(gnosis=1))
    assert {effect.only.system for card in cards.values() for effect in card.effects} == {System.BEADS}
