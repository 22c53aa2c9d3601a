"""Totals are kept in part from step to step, and must still be those of the entries."""

import random
from collections import Counter

from garou_desk.campaign.commands import awards
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.games import Award
from tests.table import campaign_of, garou


def test_totals_follow_every_change_to_a_long_ledger():
    chance = random.Random(1)
    entries = [Award(id=f"e{n}", who="AB"[n % 2], track="Glory", amount=n % 7 + 1) for n in range(250)]
    desk = Desk(campaign_of(garou("A"), garou("B"), *entries))
    for _ in range(120):
        key = chance.choice(list(desk.campaign.awards))
        match chance.randrange(5):
            case 0:
                desk.do(awards.edit_award, key, chance.randint(8, 99), "")
            case 1:
                desk.do(awards.delete_award, key)
            case 2 if desk.next_undo():
                desk.undo()
            case _:
                desk.do(awards.award, ["A", "B"], chance.choice(("Glory", "Honor")), 3)
        summed = Counter()
        for each in desk.campaign.awards.values():
            summed[each.who, each.track] += each.amount
        assert {(who, track): n for who, hers in desk.campaign.totals.items() for track, n in hers.items()} == summed
