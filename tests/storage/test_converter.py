import json

import pytest
from attrs import field, frozen

from garou_desk.campaign.state import RECORD_TYPES, Table
from garou_desk.rules.facts import Fact, Named
from garou_desk.storage import converter
from garou_desk.storage.errors import Misread, spell
from garou_desk.wording import tell


@frozen
class Claw:
    length: int = 1


@frozen
class Fang:
    length: int = 1


@frozen
class Wolf:
    weapon: Claw | Fang | None = field(factory=Claw)
    deeds: tuple[Fact, ...] = ()


@pytest.fixture
def written(monkeypatch):
    """Writes a Wolf as if it were a table's record."""

    monkeypatch.setitem(RECORD_TYPES, Table.CARDS, Wolf)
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


def test_a_fact_comes_back_with_its_names_and_its_nesting(written):
    inner = Fact("cell", "C3", you="AG", they="DF", amount=3)
    wolf = Wolf(deeds=(Fact("scores", who=Named("a", "Ása"), amount=1000, reasons=(inner,), house=True),))
    back = converter.structure(written(wolf), Wolf)
    assert (back, tell(back.deeds[0])) == (wolf, "Ása scores 1000 (AG against DF: 3)")


def test_a_fault_within_a_fact_has_its_place():
    deed = {"what": "scores", "reasons": [{"what": "cell", "amount": 5.5}]}
    assert fault({"deeds": [deed]}) == "deeds[0].reasons.amount: It must be a whole number, not 5.5."
    assert fault({"deeds": [{"rule": "C3"}]}).startswith('deeds[0]: A fact needs a "what"')
    for _ in range(40):
        deed = {"what": "too_late", "blow": deed}
    assert "nested more than" in fault({"deeds": [deed]})
