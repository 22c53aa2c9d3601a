import pytest

from garou_desk.lab import duel
from garou_desk.lab.cast import BARE, Kit, Setup
from garou_desk.lab.duel import HUMAN, Duellist
from garou_desk.lab.strength import Rank, Ranking, mob_scores, strength
from garou_desk.lab.survey import survey
from garou_desk.lab.words import listed, ordinal, percent
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Bonus, Grid
from garou_desk.rules.moves import MOVES, Move
from garou_desk.rules.traits import Form, Kind
from tests.lab.casts import CRINOS, HARMLESS, campaign_of, person


def findings(topic, *characters):
    found = survey(campaign_of(*characters), BARE).findings
    return [each.text for each in found if each.topic.startswith(topic)]


@pytest.mark.parametrize(
    ("setup", "score"), [(BARE, 0.5), (Setup(Form.CRINOS), 0.613102), (Setup(kit=Kit.ITEMS), 0.531167)]
)
def test_form_is_for_garou_and_kit_is_her_own(setup, score):
    found = survey(campaign_of(person("A", kind=Kind.GAROU, cards=("example-item",)), person("B")), setup)
    assert found.table.ravel() == pytest.approx([0.5, score, 1 - score, 0.5], abs=1e-6)
    assert found.averages == pytest.approx([score, 1 - score], abs=1e-6)


def test_mob_scores():
    cards = [HUMAN, Duellist(AVERAGE_HUMAN, 40), Duellist(HARMLESS, 20), Duellist(CRINOS, 20), Duellist(CRINOS, 200)]
    assert mob_scores(cards) == [10, 20, 0, 12, 100]


def test_outliers():
    assert findings("Outliers", person("A"), person("B"), person("C", CRINOS)) == []
    (found,) = findings("Outliers", person("A"), person("B"), person("C"), person("Giant", health=60))
    assert found.startswith("Giant is far stronger")


def test_a_foe_whom_nobody_can_escape():
    hunter = person("Hunter", AVERAGE_HUMAN.with_scores({(move, Move.RT): 5 for move in MOVES[:4]}))
    assert findings("No escape", hunter, person("A")) == ["Nobody can get away from Hunter, whatever is thrown."]
    hare = person("Hare", AVERAGE_HUMAN.with_scores({(Move.RT, Move.TR): 5}))
    assert findings("No escape", hunter, hare, person("A")) == [
        "Nobody can get away from Hunter, except against a throw of TR."
    ]


def test_a_move_that_is_never_worth_throwing():
    blunt = Grid.of(lambda you, they: 0 if you is Move.BP else AVERAGE_HUMAN.score(you, they))
    blunt = blunt.modified(Bonus.by_column({Move.AG: 1}))
    found = findings("Wasted", person("A"), person("Blunt", blunt), person("C", CRINOS))
    assert any(text.startswith("BP") and text.endswith("for Blunt.") for text in found)
    assert not any(text.startswith("AG") and "Blunt" in text for text in found)


def test_what_a_card_is_worth():
    found = findings("What cards", person("A"))
    assert found[0] == "Crinos takes an even duel to 61.3%. It is worth 3.7 health."
    assert any(text.startswith("Example item takes an even duel to 53.1%") for text in found)
    short, over = duel.scores([(Duellist(CRINOS, 20), Duellist(AVERAGE_HUMAN, health)) for health in (23, 24)])
    assert short > 0.5 > over


def test_the_skipped_are_listed_even_if_nobody_is_left():
    assert findings("Skipped", person("A", None), person("B", health=999)) == [
        "A has no Physical card.",
        "B has 999 health, past the Lab's limit of 200.",
    ]


def test_strength_and_rank():
    cast = [person("A"), person("B"), person("C", CRINOS), person("D", None), person("E", health=24)]
    found, ranking = strength(cast[2], Attribute.PHYSICAL), Ranking()
    assert (round(found.score, 6), found.mob_score, sum(found.mix.values())) == (0.613102, 12, pytest.approx(1))
    assert ranking.rank(cast[2], cast, Attribute.PHYSICAL) == Rank(2, 4, False)
    assert ranking.rank(cast[0], cast, Attribute.PHYSICAL) == Rank(3, 4, True)
    assert ranking.rank(person("C", HARMLESS), cast, Attribute.MENTAL) == Rank(4, 4, False)


def test_words():
    assert [percent(share) for share in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [ordinal(number) for number in (1, 2, 11, 23, 112)] == ["1st", "2nd", "11th", "23rd", "112th"]
    assert [listed(list("abcde")[:count]) for count in (1, 3, 5)] == ["a", "a, b and c", "a, b, c and 2 others"]
