from itertools import permutations

import pytest
from attrs import evolve

from garou_desk.campaign.merging.merge import merge
from garou_desk.campaign.merging.questions import Choice, Doubt
from tests.merging import histories


@pytest.mark.parametrize("seed", [*range(25), 112, 135, 745, 860, 968, 2676, 5377, 5882, 9341])
def test_copies_end_equal_and_hold_each_counted_change_once(seed):
    tally = histories.run(seed)
    assert (tally["checked"] > 0, tally["needless"]) == (True, 0)


def the_same_answer(question):
    """Whichever side is ours."""
    if question.doubt is Doubt.TWINS:
        return Choice.TWO
    if Choice.BOTH in question.choices:
        return Choice.BOTH
    ours, theirs = ((each is not None, repr(each)) for each in (question.ours, question.theirs))
    return Choice.OURS if ours > theirs else Choice.THEIRS


@pytest.mark.parametrize("seed", range(12))
def test_with_the_same_answers_the_order_does_not_matter(seed):
    evening = histories.Evening(seed)
    laptops = [histories.Laptop(evening.start, evening) for _ in range(3)]
    for laptop in laptops * 12:
        laptop.act()
    ends = []
    for first, *others in permutations(laptops):
        campaign = first.campaign
        for other in others:
            campaign = merge(campaign, other.campaign, the_same_answer, first.world).campaign
        # A merge that fells someone says so in a line of its own.
        written = {line.id for each in laptops for line in each.campaign.chronicle}
        ends.append(evolve(campaign, chronicle=[line for line in campaign.chronicle if line.id in written]))
    assert ends == ends[:1] * 6
