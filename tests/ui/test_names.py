import pytest
from attrs import evolve

from garou_desk.rules.limits import MAX_NAME
from garou_desk.ui.play.names import cut
from tests.table import campaign_of, card, garou

NAMES = ["Ása", "Guard 2", "Guard 10", "Seán O’Neil", "Zed"]


@pytest.fixture
def user(opened):
    cards = [card(f"{name}’s gift") for name in NAMES]
    return opened(campaign_of(garou("Abe", retired=True), *map(garou, NAMES[::-1]), *cards))


def packets(user):
    tree = user.named("Packets")
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return [item.text(0) for item in items if not item.isHidden()]


def test_the_cards_tree(user):
    user.press("Ctrl+3")
    tree = user.named("Cards")
    assert [(node.title, node.note) for node in tree.nodes[-6:]] == [
        *((name, "") for name in NAMES),
        ("Abe", "retired"),
    ]
    powers = next(node for node in tree.nodes if node.title == "Powers")
    assert [leaf.title for leaf in powers.leaves if "gift" in leaf.title] == [f"{name}’s gift" for name in NAMES]
    user.press("Ctrl+F")
    user.type("o'neil")
    assert [node.title for node in tree.nodes] == ["Powers", "Seán O’Neil"]


def test_the_print_list(user):
    user.press("Ctrl+P")
    assert packets(user)[:6] == [*NAMES, "Abe  ·  retired"]
    user.fill("Find a packet", "asa")
    assert packets(user) == ["Ása"]


def test_the_labs_choosers(user):
    user.press("Ctrl+4")
    for name in ("Attacker", "Fighter"):
        user.press("Right")
        box = user.named(name)
        assert [box.itemText(index) for index in range(box.count())] == [*NAMES, "Abe"]
    user.press("Right")
    user.named("Add to Side A").click()
    assert [row.title for row in user.named("Add to Side A").rows] == [*NAMES, "Abe"]
    user.pick("sean o'neil")
    assert [row.title for row in user.named("Side A").rows] == ["Seán O’Neil"]


def test_set_up_and_the_chronicle_find_names_typed_plainly(user):
    user.command("new duel")
    for typed in ("asa", "o'neil"):
        user.pick(typed)
        user.press("Return")
    (fight,) = user.campaign.fights.values()
    assert fight.sides == (("Ása",), ("Seán O’Neil",))
    user.press("Ctrl+5", "Ctrl+F")
    user.type("asa o'neil")
    assert user.shell.workspace.shown


@pytest.mark.parametrize("style", ["duel", "bead fight", "mob"])
@pytest.mark.parametrize("name", ["Ash", "Ash" * (MAX_NAME // 3)], ids=["short", "long"])
def test_namesakes_are_told_apart_in_play(opened, style, name):
    user = opened(campaign_of(*(evolve(garou(name, player=player), id=player) for player in ("Dana", "Lee"))))
    user.command(f"new {style}")
    for typed in ("ash lee", "ash"):
        user.pick(typed)
        user.press("Return")
    (fight,) = user.campaign.fights.values()
    assert fight.sides == (("Lee",), ("Dana",))
    assert all(f"{name} ({player})" in user.text() for player in ("Dana", "Lee"))


def test_a_name_that_is_cut_keeps_what_tells_it_apart():
    names = ["Maximiliana of the Reeds (Lee)", "Fomor of the Reeds 12", "Maximiliana of the Reeds"]
    assert [cut(name, 14) for name in names] == ["Maximil… (Lee)", "Fomor of t… 12", "Maximiliana o…"]


@pytest.fixture
def two_ashes(opened):
    ashes = [evolve(garou("Ash", player=player), id=player.lower()) for player in ("Dana", "Lee")]
    return opened(campaign_of(*ashes))


def test_the_print_list_tells_namesakes_apart(two_ashes):
    two_ashes.press("Ctrl+P")
    assert packets(two_ashes)[:2] == ["Ash (Dana)", "Ash (Lee)"]


def test_tune_calls_a_foe_of_the_boss_what_the_campaign_calls_her(two_ashes):
    two_ashes.press("Ctrl+4")
    two_ashes.command("Lab: Tune")
    assert [row.title for row in two_ashes.named("Against: the list").rows] == ["Ash (Lee)"]
