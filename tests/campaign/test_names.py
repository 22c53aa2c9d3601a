"""Finding people by what they are called."""

import pytest

from garou_desk.campaign.names import Names, nearest_first, split
from tests.table import Table, campaign_of, garou, person

CAST = (
    garou("Zoë O'Brien", player="Søren", pack="Salt and Iron"),
    garou("Maren Holds-the-Ford", player="Sam", pack="Salt and Iron"),
    garou("Sam Marsh"),
    person("Fomor", template=True),
    *(person(f"Fomor {number}", extra=True) for number in (12, 2, 1)),
)


def found(typed, names=None):
    names = names or Names(campaign_of(*CAST))
    return [party.who for party in names.find_several(tuple(word.text for word in split(typed)))]


@pytest.mark.parametrize(
    "typed", ["zoe", "ZOË", "zoe\u0308", "obrien", "O’Brien", "o brien", "brien", "zo o'b", "soren"]
)
def test_case_accents_and_apostrophes_make_no_difference(typed):
    assert found(typed) == [("Zoë O'Brien",)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ford", [("Maren Holds-the-Ford",)]),
        ("sam", [("Sam Marsh",), ("Maren Holds-the-Ford",)]),
        ("fomor", [("Fomor 1",), ("Fomor 2",), ("Fomor 12",)]),
        ("fomor 1", [("Fomor 1",)]),
        ("fom2", [("Fomor 2",)]),
        ("fomor 1, 2 and 12", [("Fomor 1", "Fomor 2", "Fomor 12")]),
        ("the salt pack", [("Maren Holds-the-Ford", "Zoë O'Brien")]),
        ("salt and iron", [("Maren Holds-the-Ford", "Zoë O'Brien")]),
        ("salt & marsh, and zoe", [("Maren Holds-the-Ford", "Zoë O'Brien", "Sam Marsh")]),
        ("zoe and nobody", []),
        ("", []),
    ],
)
def test_who_is_meant(typed, expected):
    assert found(typed) == expected


def test_the_order_is_one_hook_and_by_default_the_fight_comes_first():
    table = Table(*CAST).start("duel", ["Sam Marsh"], ["Fomor 2"])
    assert found("mar")[0] == ("Maren Holds-the-Ford",)
    assert found("mar", Names(table.campaign, nearest_first(table.campaign, table.key)))[0] == ("Sam Marsh",)
    assert found("fomor", Names(table.campaign, lambda each: (-len(each.name),)))[0] == ("Fomor 12",)
