from collections import Counter
from random import Random
from statistics import median_low

import icepool
import pytest
from attrs import evolve

from garou_desk.campaign.records import Settings
from garou_desk.lab.beads import Bout, Style, frenzy_chances
from garou_desk.lab.chains import End
from garou_desk.lab.work import TooLarge
from garou_desk.rules.beads.declarations import check
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.beads.round import resolve
from garou_desk.rules.beads.tables import MOONS
from garou_desk.rules.effects.force import Source
from garou_desk.rules.house import HouseRules
from garou_desk.rules.traits import Form, Kind
from tests.lab.casts import near
from tests.table import effects_of

KLAIVE = Source("Klaive", effects_of("Attack Pull +1; Damage +2; Silver"))
HER = Fighter(id="a", name="A", rage=5, will=5, form=Form.CRINOS)
HIM = Fighter(id="b", name="B", rage=6, will=6, form=Form.GLABRO, combat_skill=1, free_levels=2)
SPIRIT = Fighter(id="b", name="B", kind=Kind.SPIRIT, rage=5, essence=14, toughness=1)
ARMED = tuple(evolve(each, weapon=KLAIVE, combat_skill=2) for each in (HER, HIM))


def play(bout, pair, chance):
    for rounds in range(1, 80):
        drawn = tuple(pull.bag.draw(pull.size, chance.sample).count(pull.success) for pull in bout.pulls(pair))
        scene = bout.scene(pair, drawn)
        assert rounds > 1 or not check(scene)
        her, him = resolve(scene).after.values()
        if end := End.of(her.alive, him.alive):
            return end, rounds
        if (her, him) == pair and not any(pull.size for pull in bout.pulls(pair)):
            break
        pair = her, him
    return End.NEVER, 80


@pytest.mark.parametrize(
    ("style", "pair"),
    [
        (Style.NORMAL, (HER, HIM)),
        (Style.NORMAL, (evolve(HER, weapon=KLAIVE), SPIRIT)),
        (Style.FULL_KLAIVE, ARMED),
        (Style.KLAIVE, (evolve(ARMED[0], frenzied=True, form=Form.CRINOS), ARMED[1])),
        (Style.SLOW, ARMED),
    ],
    ids=["healing", "spirit", "klaive", "frenzy", "slow"],
)
def test_seeded_play_through_the_rules_agrees(style, pair):
    bout, chance, trials = Bout(style, Settings()), Random(4), 400
    exact = bout.prospects(pair)
    played = [play(bout, pair, chance) for _ in range(trials)]
    ends = Counter(end for end, _ in played)
    assert sum(exact.ends.values()) == pytest.approx(1)
    assert all(near(ends[end], trials, exact.ends[end]) for end in End), (ends, exact)
    assert abs(median_low(rounds for _, rounds in played) - (exact.length.likely or 80)) <= 1


def test_a_fight_small_enough_for_paper():
    # Each dies of one wound, and hits with 3 chances in 8. Of 64 rounds, 15 + 15 + 9 end it.
    wisp = Fighter(id="a", name="A", kind=Kind.SPIRIT, rage=1, essence=1)
    found = Bout(Style.NORMAL, Settings()).prospects((wisp, wisp))
    assert list(found.ends.values()) == pytest.approx([15 / 39, 15 / 39, 9 / 39, 0])
    assert (found.length.short, found.length.likely, found.length.long) == (1, 1, 3)
    assert Bout(Style.KLAIVE, Settings()).prospects((wisp, wisp)).ends[End.BOTH] == 0


def test_fights_that_never_end():
    bout = Bout(Style.NORMAL, Settings())
    # A Garou heals the one wound that a Pull of 1 can deal. Two mortals are soon too hurt to Pull at all.
    weak = Fighter(id="a", name="A", rage=1)
    for each in (weak, evolve(weak, kind=Kind.MORTAL, rage=0)):
        found = bout.prospects((each, each))
        assert (found.ends[End.NEVER], found.length.likely) == (1, None)


def test_a_very_long_fight_is_still_exact():
    slow = Fighter(id="a", name="A", rage=1, frenzied=True, form=Form.CRINOS)
    found = Bout(Style.NORMAL, Settings()).prospects((slow, slow))
    assert found.length.likely is None
    assert found.ends[End.WIN] == pytest.approx(found.ends[End.LOSS], abs=1e-12)
    assert found.ends[End.WIN] + found.ends[End.BOTH] / 2 == pytest.approx(0.5, abs=1e-12)


def test_house_rules_count():
    pair = (ARMED[0], evolve(HIM, rage=3))
    plain, bonus = (Bout(Style.KLAIVE, Settings(house=HouseRules(klaive_bonus=on))) for on in (False, True))
    assert bonus.prospects(pair).length.likely < plain.prospects(pair).length.likely


def test_too_large_a_fight_is_refused():
    with pytest.raises(TooLarge, match="up to 2,500 pairs"):
        Bout(Style.NORMAL, Settings()).prospects((HER, evolve(SPIRIT, essence=999)))


def test_frenzy_agrees_with_icepool():
    bag = icepool.Deck({1: 7, 0: 5})
    expected = {moon: float(bag.deal(beads).sum().probability(beads)) for moon, beads in MOONS.items()}
    assert frenzy_chances(HER, Settings()) == pytest.approx(expected)
    assert frenzy_chances(SPIRIT, Settings()) == {}
