import pytest
from hypothesis import given
from hypothesis import strategies as st

from garou_desk.rules.cards.design import column_of, difference, filled, parse_levels, row_of, shifted, write_levels
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Bonus
from garou_desk.rules.cards.health import Health
from garou_desk.rules.errors import Malformed
from garou_desk.rules.moves import Move


def test_c4_adding_passes_over_fixed_zeros_and_stops_at_the_limits():
    assert shifted(AVERAGE_HUMAN, row_of(Move.AG), 93).rows[0] == (98, 98, 99, 0, 97)
    assert shifted(AVERAGE_HUMAN, row_of(Move.RT), -5).rows[4] == (1, 0, 0, 0, None)
    assert shifted(AVERAGE_HUMAN.marked(True), row_of(Move.AG), 1).rows[0] == (6, 6, 8, 1, 5)


def test_the_difference_of_two_cards_is_a_bonus():
    raised = filled(AVERAGE_HUMAN, column_of(Move.RT), 7)
    assert difference(AVERAGE_HUMAN, raised) == Bonus.by_column({Move.RT: -3})


@given(st.sets(st.integers(1, 999), min_size=4, max_size=4).map(sorted))
def test_h1_levels_read_back_as_written(starts):
    health = Health(starts[3], tuple(starts[:3]))
    assert parse_levels(write_levels(health), health.points) == health


def test_h1_levels_may_be_starts_single_points_or_nothing():
    assert parse_levels("2 4; 6", 20) == Health(20, (2, 4, 6))
    assert parse_levels("0, 1 - 2, 3, 4-19", 20) == Health(20, (1, 3, 4))
    assert parse_levels(" ", 20) == Health(20)


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        ("0-4, 6-9, 10-14, 15-19", "Healthy ends at 4 and Bruised starts at 6: that leaves a gap"),
        ("0-4, 5-10, 10-14, 15-19", "Bruised ends at 10 and Wounded starts at 10: they overlap"),
        ("0-4, 5-9, 10-14, 15-18", "Mortal starts at 20: that leaves a gap"),
        ("0-4, 5-9, 10-14, 15-20", "Mortal starts at 20: they overlap"),
        ("1-4, 5-9, 10-14, 15-19", "Healthy starts at 0"),
        ("0-4, 5-3, 4-14, 15-19", "Bruised cannot end at 3"),
        ("10, 5, 15", "Wounded starts at 5"),
        ("5, ten, 15", "Give four ranges"),
    ],
)
def test_h1_gaps_and_overlaps_are_refused(written, reason):
    with pytest.raises(Malformed, match=reason):
        parse_levels(written, 20)
