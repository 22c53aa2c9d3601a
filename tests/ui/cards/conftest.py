import pytest
from attrs import evolve

from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Kind
from garou_desk.storage import library


@pytest.fixture
def game():
    """Ash has all four cards and holds the staff. Birch, of no pack, has only a Physical card."""
    staff = Card(id="staff", name="Staff", kind=CardKind.ITEM, bonus=Bonus.by_column({Move.DF: 1}))
    grids = dict.fromkeys(Attribute, AVERAGE_HUMAN)
    ash = Character(id="ash", name="Ash", kind=Kind.GAROU, pack="Embers", grids=grids, cards=("staff",))
    strong = AVERAGE_HUMAN.with_scores({(Move.AG, Move.AG): 8})
    birch = Character(id="birch", name="Birch", grids={Attribute.PHYSICAL: strong})
    empty = library.new_campaign("Test game")
    return evolve(empty, characters={"ash": ash, "birch": birch}, cards={**empty.cards, "staff": staff})


@pytest.fixture
def designer(opened, game):
    """At the first cell of Ash's Physical card."""
    user = opened(game)
    user.go_to("cards", "ash/Physical")
    user.settle()
    return user
