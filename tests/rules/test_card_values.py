import pytest

from garou_desk.rules.cards.fighter import Fighter, Modifier
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, CELLS, FIXED_ZEROS, Attribute, Bonus, Grid
from garou_desk.rules.cards.health import LEVELS, Health
from garou_desk.rules.errors import Malformed
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.traits import Kind
from garou_desk.storage import library
from garou_desk.wording import explain
from tests.table import bonus

AG, DF, TR, BP, RT = MOVES


def test_C2_C3_the_column_is_the_owners_move():
    assert list(Move) == ["AG", "DF", "TR", "BP", "RT"]
    assert (AVERAGE_HUMAN.score(TR, AG), AVERAGE_HUMAN.score(AG, TR), AVERAGE_HUMAN.score(DF, RT)) == (7, 0, 1)


@pytest.mark.parametrize("cell", sorted(FIXED_ZEROS))
def test_C4_only_an_extraordinary_card_frees_a_fixed_zero(cell):
    with pytest.raises(Malformed, match=f"{cell[0]} against {cell[1]} is a fixed zero"):
        AVERAGE_HUMAN.with_scores({cell: 3})
    freed = AVERAGE_HUMAN.marked(True).with_scores({cell: 3})
    assert freed.modified(Bonus.by_column(dict.fromkeys(MOVES, 2))).score(*cell) == 3
    assert freed.marked(False) == AVERAGE_HUMAN


@pytest.mark.parametrize("score", [-1, 100, 2.0, True, "4", None])
def test_a_score_that_makes_no_sense_names_its_cell(score):
    with pytest.raises(Malformed, match="TR against AG"):
        AVERAGE_HUMAN.with_scores({(TR, AG): score})


def test_a_grid_has_five_rows_of_five():
    with pytest.raises(Malformed, match="five rows"):
        Grid(AVERAGE_HUMAN.rows[:4])


def test_C5_a_score_explains_itself_and_agrees_with_the_printed_card():
    modifiers = (Modifier("Crinos", bonus(AG=2, DF=1)), Modifier("Curse", bonus(DF=-9)))
    fighter = Fighter(id="a", name="A", modifiers=modifiers)
    assert explain(fighter.read(AG, BP)[1]) == "AG against BP: 6, Crinos +2"
    assert explain(fighter.read(DF, DF)[1]) == "DF against DF: 3, Crinos +1, Curse −9, floored at 0"
    assert explain(fighter.read(AG, TR)[1]) == "AG against TR is a fixed zero"
    assert all(fighter.read(*cell)[0] == fighter.card.score(*cell) for cell in CELLS)


def test_C6_the_library_is_as_the_rules_give_it():
    cards = {card.name: card for card in library.library().cards.values()}
    human = library.template(Kind.MORTAL)
    assert human.grids[Attribute.PHYSICAL].rows == (
        (5, 5, 7, 0, 4),
        (3, 3, 0, 5, 4),
        (0, 5, 4, 5, 4),
        (6, 0, 2, 2, 4),
        (6, 1, 5, 2, None),
    )
    assert (human.health.points, human.mob_score) == (20, 10)
    assert [cards["Crinos"].bonus.column(move) for move in MOVES] == [2, 1, 0, 0, 0]
    assert [cards["Lupus"].bonus.column(move) for move in MOVES] == [0, 0, 1, 0, 2]
    assert [cards["Example item"].bonus.column(move) for move in MOVES] == [0, 0, 1, 0, 0]
    assert (cards["Crinos"].starter, cards["Lupus"].starter) == (False, True)


def test_H1_the_default_level_is_a_quarter_of_health():
    for points in range(1, 60):
        for damage in range(points + 1):
            assert Health(points).level(damage) is LEVELS[4 * damage // points]
            assert damage in Health(points).span(LEVELS[4 * damage // points])


def test_H1_thresholds_can_be_set_but_not_out_of_order():
    health = Health(20, (2, 3, 19))
    assert [health.level(damage) for damage in (1, 2, 18, 19, 20)] == list(LEVELS)
    assert health.resized(30).thresholds == (2, 3, 19)
    assert health.resized(10).thresholds is None
    with pytest.raises(Malformed, match="Wounded starts at 5"):
        Health(20, (5, 5, 15))
