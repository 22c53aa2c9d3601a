"""A small game to test commands on. Each character's id is her name."""

import random
import re
from contextlib import contextmanager

import pytest

from garou_desk.campaign import fighters
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.fights import CardUse, Encounter, Entrant, Terms
from garou_desk.campaign.play import duel, lifecycle, mob, powers, table
from garou_desk.campaign.records import Card, CardKind, Character, Settings
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.world import World
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus
from garou_desk.rules.house import HouseRules
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Form, Kind
from garou_desk.storage import library
from garou_desk.wording import explain, tell
from garou_desk.wording.effects import read


@contextmanager
def refused(kind, words):
    """Expects this kind of Refusal, which reads so, or cites this rule."""
    with pytest.raises(kind) as caught:
        yield
    fact = caught.value.fact
    assert re.search(words, f"{tell(fact)} ({fact.rule})")


def person(name, **fields):
    return Character(id=name, name=name, **{"grids": dict.fromkeys(Attribute, AVERAGE_HUMAN), **fields})


def garou(name, **fields):
    return person(name, **{"kind": Kind.GAROU, "rage": 4, "gnosis": 3, "willpower": 3, **fields})


def bonus(**columns):
    return Bonus.by_column({Move(move): amount for move, amount in columns.items()})


def effects_of(typed):
    return read(typed, {form: form for form in Form})


def card(name, kind=CardKind.POWER, effects=None, **fields):
    return Card(id=name, name=name, kind=kind, effects=effects_of(effects or ""), **fields)


def activate(draft, who, key):
    """Use a Gift at once, as outside a fight."""
    powers.use_now(draft, who, CardUse(key), System.BEADS)


def campaign_of(*records, house=None, **settings):
    """With the built-in cards, whose ids are like "crinos"."""

    def table(kind):
        return {record.id: record for record in records if type(record).__name__ == kind}

    return Campaign(
        settings=Settings(house=HouseRules(**house or {}), **settings),
        characters=table("Character"),
        statuses=table("Status"),
        awards=table("Award"),
        cards={**library.library().cards, **table("Card")},
    )


class Table(Desk):
    """A desk with a seeded bag, and a clock that moves only when told."""

    def __init__(self, *records, seed=1, **settings):
        self.time = 1_000_000.0
        super().__init__(
            campaign_of(*records, **settings), world=World(now=lambda: self.time, chance=random.Random(seed))
        )
        self.key = ""

    @property
    def fight(self):
        return self.campaign.fights[self.key]

    def start(self, style, first, second="", agreed=False, **terms):
        sides = tuple(tuple(map(Entrant, side)) for side in (first, second))
        self.key = self.do(lifecycle.start, Encounter(style=style, sides=sides, terms=Terms(**terms), agreed=agreed))
        return self

    def play(self, command, *args, **kwargs):
        return self.do(command, self.key, *args, **kwargs)

    def duel_round(self, **moves):
        for who, move in moves.items():
            self.play(duel.declare, who, Move(move))
        self.play(duel.resolve)

    def mob_round(self, *moves):
        for side, move in enumerate(moves):
            self.play(mob.choose_move, side, move and Move(move))
        self.play(mob.resolve)

    def status(self, who):
        return self.campaign.status(who)

    def beads(self, who):
        return fighters.bead_fighter(self.campaign, who)

    def said(self):
        return "\n".join(
            f"{tell(line.fact)}: {explain(line.reasons)}" for line in self.campaign.chronicle if not line.struck
        )


def play_cards(draft, key, who, cards):
    """Make these her cards, each aimed as usual, and put any others away."""
    playing = [use.card for use in draft.campaign.fights[key].cards_of(who)]
    for each in playing:
        if each not in cards:
            table.put_away(draft, key, who, each)
    for each in cards:
        if each not in playing:
            table.use_card(draft, key, who, CardUse(each))


def save_as(store, path):
    store.move_to(store.copy_to(path))
    store.wait()
