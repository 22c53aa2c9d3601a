import pytest
from attrs import evolve

from garou_desk.campaign.commands import cast
from garou_desk.campaign.names import Names, words_of
from garou_desk.campaign.players import players_view
from garou_desk.rules.spelling import folded, in_order
from tests.table import Table, garou


def ash(key, **fields):
    return evolve(garou("Ash", **fields), id=key)


def test_folding_and_order():
    assert {folded(name) for name in ("Seán O’Neil", "SEA\u0301N O'NEIL", "sean o´neil", "Ｓean O`Neil")} == {
        "sean oneil"
    }
    assert folded("Þór & Straße") == "thor and strasse"
    assert sorted(["Zed", "Guard 10", "Ása", "guard 2", "Bo"], key=in_order) == [
        "Ása",
        "Bo",
        "guard 2",
        "Guard 10",
        "Zed",
    ]


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ({"player": "Dana"}, {"player": "Lee"}, ["Ash (Dana)", "Ash (Lee)"]),
        ({"player": "Dana"}, {"player": "Dana"}, ["Ash (Dana)", "Ash (Dana 2)"]),
        ({"player": "Dana"}, {}, ["Ash (Dana)", "Ash"]),
        ({"pack": "Reeds"}, {"pack": "A secret"}, ["Ash", "Ash (2)"]),
        ({"retired": True}, {}, ["Ash (2)", "Ash"]),
        ({"hidden": True}, {"player": "Lee"}, ["Ash (2)", "Ash"]),
    ],
)
def test_what_they_are_called(first, second, names):
    campaign = Table(ash("a", **first), ash("b", **second)).campaign
    assert [campaign.name(who) for who in "ab"] == names


def test_a_fight_tells_them_apart_until_one_is_renamed():
    table = Table(ash("a", player="Dana"), ash("b", player="Lee")).start("duel", "a", "b")
    table.duel_round(a="AG", b="DF")
    assert all(name in table.said() for name in ("Ash (Dana)", "Ash (Lee)"))
    assert [seat.name for seat in players_view(table.campaign, table.key).seats] == ["Ash (Dana)", "Ash (Lee)"]
    assert Names(table.campaign).find(words_of("ash lee"))[0].who == ("b",)
    assert table.beads("a").name == "Ash (Dana)"
    table.do(cast.edit_character, "b", name="Birch")
    assert table.beads("a").name == "Ash"


def test_a_hidden_double_does_not_show_in_her_name():
    table = Table(ash("a", hidden=True), ash("b", player="Lee")).start("duel", "a", "b")
    assert [seat.name for seat in players_view(table.campaign, table.key).seats] == ["Ash"]
