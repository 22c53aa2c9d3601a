"""Bead fights at size: fitting the screen, runs of digits, the fold, and undoing a round."""

import pytest
from attrs import evolve

from garou_desk.campaign.play import bead_fight
from garou_desk.campaign.records import CardKind
from garou_desk.rules.beads import round as bead_round
from garou_desk.rules.traits import Form, Lasts
from garou_desk.ui.widgets import cellpaint, lettering
from tests.table import Table, activate, card, garou, person

KLAIVE, ARMOUR, CLAWS = "Grand Klaive of the Northern Weir", "Armour of the Gibbous Night", "Claws Like Razors"


@pytest.fixture
def fight(opened):
    """Opens a fight of players against foes, all of Rage 4, with the first side listed first."""

    def start(players, foes, style="bead fight", prepare=lambda table: None):
        gear = (
            card(KLAIVE, CardKind.WEAPON),
            card(ARMOUR, CardKind.GIFT, "Toughness +1", lasts=Lasts.ROUNDS, rounds=4),
            card(CLAWS, CardKind.GIFT, "Damage +1", lasts=Lasts.FIGHT),
        )
        pack = (garou(name, player="someone", cards=(KLAIVE, ARMOUR, CLAWS)) for name in players)
        table = Table(*gear, *pack, *(person(name, rage=4) for name in foes))
        prepare(table)
        return opened(table.start(style, players, foes, agreed=True).campaign)

    return start


def panel(user):
    return user.shell.workspace.panel


def counts(user):
    return {who: each.drawn for who, each in panel(user).fight.declared.items()}


def listed(user):
    return [row.key for row in panel(user).board.rows]


def crowd(fight):
    players = [f"Ysolde Walks-the-Ash-Between-Two-Fires {n}" for n in range(10)]

    def gifted(table):
        for who in players:
            table.do(activate, who, ARMOUR)
            table.do(activate, who, CLAWS)

    return fight(players, [f"Fomor of the Drowned Yard {n}" for n in range(10)], prepare=gifted)


def test_twenty_fit_under_two_lines_of_prompts_beside_their_outcome(fight):
    user = crowd(fight)
    user.shell.workspace.prompts.setFixedHeight(52)
    user.shell.workspace.prompts.show()
    user.settle()
    user.settle()
    board, outcome = panel(user).board, panel(user).outcome
    assert (len(board.rows), board.verticalScrollBar().maximum()) == (20, 0)
    assert board.visibleRegion().boundingRect().height() == board.height()
    assert outcome.height() > 10 * outcome.density.value
    assert (user.window.width(), user.window.height()) == (1366, 768)
    assert not user.shell.workspace.bag.isVisible()
    user.press("F2")
    assert user.shell.workspace.bag.isVisible()
    assert (user.window.width(), user.window.height()) == (1366, 768)


def test_long_names_leave_will_weapon_and_gifts_in_sight(fight, monkeypatch):
    user, painted = crowd(fight), []

    def write(painter, box, text, size, *args, **kwargs):
        if lettering.metrics(size).horizontalAdvance(text) <= box.width():
            painted.append(text)

    monkeypatch.setattr(cellpaint, "write", write)
    panel(user).board.grab()
    for start, end in (("Will 3/3", ""), ("Grand K", ""), ("Armo", "4 rds"), ("Claw", "fight")):
        assert sum(text.startswith(start) and text.endswith(end) for text in painted) == 10


def test_a_weapon_has_the_room_that_no_gift_needs(fight, monkeypatch):
    players, painted = [f"Ysolde Walks-the-Ash {n}" for n in range(10)], []
    user = fight(players, [f"Fomor {n}" for n in range(10)], prepare=lambda t: t.do(activate, players[0], ARMOUR))
    monkeypatch.setattr(cellpaint, "write", lambda painter, box, text, *args, **kwargs: painted.append(text))
    panel(user).board.grab()
    assert painted.count(KLAIVE) == 9


def test_rows_keep_their_places_while_their_numbers_follow_the_declaring_order(fight):
    user = fight("AB", "XY")
    user.press("F")
    user.pick("crinos")
    assert [(row.key, row.lead) for row in panel(user).board.rows] == [("A", "4"), ("B", "1"), ("X", "2"), ("Y", "3")]
    user.press("Down", "]")
    assert [(row.key, row.lead) for row in panel(user).board.rows] == [("A", "4"), ("B", "2"), ("X", "1"), ("Y", "3")]
    user.press("0", "2", "0", "0", "Return")
    assert listed(user) == ["X", "B", "Y", "A"]


def test_a_run_of_digits_goes_through_the_players_and_then_the_foes(fight):
    user = fight("AB", "XY")
    user.press("1", "2", "3", "0")
    assert counts(user) == {"A": 1, "B": 2, "X": 3, "Y": 0}


def test_a_refused_digit_shifts_nothing_and_enter_goes_back_for_it(fight):
    user = fight("ABC", "X")
    user.press("1", "9", "2")
    assert counts(user) == {"A": 1, "B": None, "C": 2, "X": None}
    assert "owed" in panel(user).board.rows[1].spoken
    user.press("D")
    assert counts(user)["B"] is None
    assert counts(user)["X"] is not None
    user.press("Return")
    assert (panel(user).fight.round, panel(user).who) == (1, "B")
    assert "B cannot have drawn 9 Fire" in user.notice
    user.press("3", "Return")
    assert panel(user).fight.round == 2


@pytest.mark.parametrize("keys", [("Ctrl+Return",), ("Return", "D"), ("Return", "Backspace")])
def test_an_owed_count_can_be_overridden_drawn_or_let_go(fight, keys):
    user = fight("AB", "X")
    user.press("9", *keys, "Return")
    assert panel(user).fight.round == 2


def test_one_undo_returns_to_the_round_with_all_its_counts(fight):
    user = fight("AB", "XY")
    user.press("1")
    heard = []
    user.session.changed.connect(heard.append)
    user.press("Return")
    assert len(heard) == 1
    drawn = {line.who[0]: line.draw.drawn for line in user.campaign.chronicle if line.draw}
    user.press("Ctrl+Z")
    assert (panel(user).fight.round, counts(user)) == (1, drawn)
    user.click_row("A")
    user.press("2", "Return")
    standing = {line.who[0]: line.draw.drawn for line in user.campaign.chronicle if line.draw and not line.struck}
    assert standing == {**drawn, "A": 2}


def test_nothing_is_drawn_for_a_round_that_is_refused_until_it_is_overridden(fight):
    user = fight("A", "X")

    def run_and_attack(draft):
        now = panel(user).fight
        draft.put(evolve(now, declared={**now.declared, "A": evolve(now.declared["A"], run=True)}))

    user.session.do(run_and_attack)
    before = user.campaign
    user.press("Return")
    assert user.notice
    assert user.campaign is before
    user.press("Ctrl+Return")
    assert panel(user).fight.round == 2
    user.press("Ctrl+Z")
    assert None not in counts(user).values()


@pytest.mark.parametrize("style", ["bead fight", "duel"])
def test_the_dead_fold_away_and_can_still_be_reached(fight, style):
    user = fight("AB", "XY", style)
    user.session.do(lambda draft: draft.set_status("A", wounds=10))
    user.settle()
    assert (listed(user), panel(user).who) == (["B", "X", "Y"], "B")
    assert "1 dead" in user.text()
    user.click_row("1 dead", "Show")
    assert (listed(user), panel(user).who) == (["A", "B", "X", "Y"], "A")
    user.press("U")
    assert listed(user) == ["B", "X", "Y"]
    user.press("U", "M")
    assert "Resuscitate" in user.text()


def test_the_outcome_takes_the_focus_and_leaves_the_fight_its_keys(fight):
    user = fight("AB", "XY")
    user.press("Tab")
    outcome = panel(user).outcome
    assert outcome.hasFocus()
    user.press("Down")
    assert (outcome.current, panel(user).who) == ("B", "A")
    user.press("1", "Return")
    assert panel(user).fight.round == 2


def test_a_count_has_the_round_worked_out_once(fight, monkeypatch):
    user, calls, resolve = fight("AB", "XY"), [], bead_round.resolve
    monkeypatch.setattr(bead_round, "resolve", lambda scene: calls.append(scene) or resolve(scene))
    user.press("1")
    assert len(calls) == 1


def test_a_remembered_fighter_follows_every_record_that_she_is_made_from():
    claws = card(CLAWS, CardKind.GIFT, "Damage +1", lasts=Lasts.FIGHT)
    table = Table(claws, garou("A", cards=(CLAWS,)), person("X")).start("bead fight", "A", "X")

    def edit(draft):
        def fighter():
            return bead_fight.scene(draft.campaign, table.fight).fighters["A"]

        assert fighter() is fighter()
        draft.set_status("A", form=Form.CRINOS)
        assert fighter().form == Form.CRINOS
        draft.put(evolve(claws, lasts=Lasts.ALWAYS))
        assert [source.name for source in fighter().sources] == [CLAWS]
        draft.put(evolve(draft.campaign.form_cards[Form.CRINOS], name="War form"))
        assert fighter().shape.name == "War form"
        draft.put(evolve(draft.campaign.characters["A"], rage=7))
        assert fighter().rage == 7

    table.run(edit)
