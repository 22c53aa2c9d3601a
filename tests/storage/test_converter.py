import json

import pytest
from attrs import field, frozen

from garou_desk.campaign.fights import Fight
from garou_desk.campaign.state import RECORD_TYPES, Campaign, Table
from garou_desk.storage import codec, converter
from garou_desk.storage.errors import Misread, spell


@frozen
class Claw:
    length: int = 1


@frozen
class Fang:
    length: int = 1


@frozen
class Pair:
    left: int
    right: int


@frozen
class Wolf:
    weapon: Claw | Fang | None = field(factory=Claw)
    pairs: tuple[Pair, ...] = ()


@frozen(kw_only=True)
class Race(Fight):
    laps: int = 1


@pytest.fixture
def written(monkeypatch):
    """Writes a Wolf as if it were a table's record, with a hand-written form for Pair."""

    def read_pair(value, _):
        if value[1] < value[0]:
            raise Misread("It is too small.", 1)
        return Pair(*value)

    monkeypatch.setitem(RECORD_TYPES, Table.CARDS, Wolf)
    monkeypatch.setitem(converter.HAND_WRITTEN, Pair, (read_pair, lambda pair: [pair.left, pair.right]))
    for made in (converter._reader, converter._writer):
        made.cache_clear()
    return lambda wolf: json.loads(json.dumps(converter.unstructure(Table.CARDS, wolf)))


def fault(data):
    with pytest.raises(Misread) as caught:
        converter.structure(data, Wolf)
    return f"{spell(caught.value.place)}: {caught.value}"


@pytest.mark.parametrize("weapon", [Claw(2), Fang(2), Fang(), None])
def test_a_union_of_records_and_none_comes_back_as_it_was(written, weapon):
    assert converter.structure(written(Wolf(weapon)), Wolf) == Wolf(weapon)


def test_a_fault_within_a_union_has_its_place():
    assert fault({"weapon": {"kind": "Paw"}}) == 'weapon.kind: It must be one of Claw, Fang, not "Paw".'
    assert fault({"weapon": {"kind": "Fang", "length": 5.0}}) == "weapon.length: It must be a whole number, not 5.0."


def test_a_hand_written_form_is_used_both_ways_and_its_fault_has_a_place(written):
    wolf = Wolf(pairs=(Pair(1, 2),))
    assert written(wolf) == {"pairs": [[1, 2]]}
    assert converter.structure(written(wolf), Wolf) == wolf
    assert fault({"pairs": [[1, 2], [2, 1]]}) == "pairs[1][1]: It is too small."


def test_a_kind_of_fight_can_be_added_after_the_first_reading(monkeypatch):
    campaign = Campaign(fights={"r": Race(id="r", name="Race", sides=((), ()), laps=3)})
    text = codec.encode_campaign(campaign)
    with pytest.raises(Exception, match="one of Duel"):
        codec.decode_campaign(text)
    monkeypatch.setattr(converter, "fight_classes", lambda: {"Race": Race})
    assert codec.decode_campaign(text) == campaign
