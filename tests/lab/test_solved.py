from random import Random

import numpy as np
import pytest
from attrs import evolve

from garou_desk.lab import duel, solved
from garou_desk.lab.cast import BARE
from garou_desk.lab.solved import Solved
from garou_desk.lab.survey import survey
from tests.lab.casts import CRINOS, campaign_of, person
from tests.lab.oracles import random_card

CAST = [person(name, random_card(Random(name), range(7)), 6 + place) for place, name in enumerate("BCDEF")]


@pytest.fixture
def counted(monkeypatch):
    """The size of each lot of duels that is solved."""
    lots, openings = [], duel.openings

    def counting(pairs, progress):
        found = openings(pairs, progress)
        lots.append(len(pairs))
        return found

    monkeypatch.setattr(duel, "openings", counting)
    return lots


@pytest.mark.parametrize(
    ("last", "new_duels"),
    [
        (person("F", CRINOS, 10), [4]),
        (person("F", CAST[-1].grids["Physical"], 3), [4]),
        (evolve(CAST[-1], name="A"), []),
    ],
    ids=["card", "health", "name"],
)
def test_an_edit_costs_only_her_duels_and_gives_what_a_fresh_survey_does(counted, last, new_duels):
    memory, edited = Solved(), campaign_of(*CAST[:-1], last)
    survey(campaign_of(*CAST), BARE, solved=memory)
    found = survey(edited, BARE, solved=memory)
    assert counted == [10, *new_duels]
    fresh = survey(edited, BARE)
    np.testing.assert_allclose(found.table, fresh.table, atol=1e-6)
    assert (found.mob_scores, found.findings) == (fresh.mob_scores, fresh.findings)


def test_work_that_is_cut_short_goes_on_from_there(counted, monkeypatch):
    def stop(_):
        if len(counted) == 2:
            raise InterruptedError

    monkeypatch.setattr(solved, "_LOT", 4)
    memory = Solved()
    with pytest.raises(InterruptedError):
        survey(campaign_of(*CAST), BARE, None, stop, solved=memory)
    survey(campaign_of(*CAST), BARE, solved=memory)
    assert counted == [4, 4, 2]


@pytest.mark.parametrize(("most", "lots"), [(10, [10]), (9, [10, 7])])
def test_duels_that_are_not_in_use_are_kept_while_there_is_room(counted, monkeypatch, most, lots):
    monkeypatch.setattr(solved, "_MOST_KEPT", most)
    memory = Solved()
    for among in (None, ["b", "c", "d"], None):
        survey(campaign_of(*CAST), BARE, among, solved=memory)
    assert counted == lots
