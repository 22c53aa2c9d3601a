import re

import pytest
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import notes, pulls
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.play.kinds import KINDS
from garou_desk.campaign.records import CardKind, Status
from garou_desk.rules.cards.grid import FIXED_ZEROS, Attribute, Grid
from garou_desk.rules.cards.health import Health
from garou_desk.ui.play import players_paint
from tests.table import campaign_of, card, garou

# Health, points left, damage, a score, a Mob Score, and words.
SECRETS = re.compile(r"\b(817|604|213|73|419)\b|secret|Lurker", re.IGNORECASE)
MOVE = re.compile(r"\b(AG|DF|TR|BP|RT)\b")


@pytest.fixture
def watch(opened, monkeypatch):
    """Gives the Storyteller, and a function that returns every word on the players' screen."""
    grids = dict.fromkeys(Attribute, Grid.of(lambda *cell: 0 if cell in FIXED_ZEROS else 73))
    sheet = {"grids": grids, "health": Health(817), "mob_score": 419, "notes": "a secret note"}
    hex_ = "target stunned for 58 rounds; target Toughness -37 for 58 rounds; target Will -37; Damage +37"
    curse = card("Secret Hex", CardKind.GIFT, hex_, instant=True, rounds=58)
    cast = [garou(name, hidden=name == "Lurker", cards=(curse.id,), **sheet) for name in ("Asha", "Bram", "Lurker")]
    user = opened(campaign_of(curse, *cast, *(Status(id=each.id, damage=213) for each in cast)))
    painted, say = [], players_paint.say
    monkeypatch.setattr(
        players_paint, "say", lambda painter, box, text, *rest: (painted.append(text), say(painter, box, text, *rest))
    )
    user.stop_the_clock()
    user.press("F8")
    user.window.activateWindow()
    user.settle()
    screen = user.shell.projector.screen

    def seen():
        painted.clear()
        screen.grab()
        widgets = [screen, *screen.findChildren(QWidget)]
        asides = [
            text
            for w in widgets
            for text in (w.toolTip(), w.windowTitle(), w.accessibleName(), w.accessibleDescription())
        ]
        return " | ".join([*painted, *asides, re.sub(r"deadline=[\d.]+", "", repr(screen.view))])

    return user, seen


def start(user, style, first, second):
    sides = tuple(tuple(map(Entrant, side)) for side in (first, second))
    user.session.desk.run(
        lambda draft: lifecycle.start(draft, Encounter(name="Secret raid", style=style, sides=sides)), ""
    )
    user.settle()


@pytest.mark.parametrize("style", KINDS)
def test_H2_no_planted_secret_reaches_the_players_screen(watch, style):
    user, seen = watch
    one = style in ("static challenge", "judged contest", "klaive duel")
    start(user, style, ["Asha"], ["Lurker"] if one else ["Lurker", "Bram"])
    assert SECRETS.search(user.text()), "the Storyteller does see them"
    keys = {"narration": ["Ctrl+Return"], "bead fight": ["D", "Return"], "klaive duel": ["D", "Return"]}
    for key in keys.get(style, ["A", "B", "Space", "Space", "Return", "Ctrl+Z", "Return", "N"]):
        assert "Asha" in seen()
        assert not SECRETS.search(seen())
        user.press(key)
    user.session.do(notes.add_note, "another secret")
    user.session.do(pulls.attempt, pulls.Attempt("Lurker"))
    assert not SECRETS.search(seen())


@pytest.mark.parametrize(("style", "keys"), [("duel", ["D", "Space", "Return"]), ("bead fight", ["0", "0", "Return"])])
def test_an_onlooker_sees_a_stun_but_no_card_amount_or_curse(watch, style, keys):
    user, seen = watch
    start(user, style, ["Asha"], ["Bram"])
    for key in ["C", "1", *keys]:
        assert "stunned" not in seen()
        user.press(key)
        assert not re.search(r"secret|hex|toughness|damage|\b(37|58)\b", seen(), re.IGNORECASE)
    assert "Secret Hex: Stunned, Toughness −37 (58 rounds)" in user.text()
    assert "stunned" in seen()


def test_moves_show_only_once_revealed(watch):
    user, seen = watch
    start(user, "duel", ["Asha"], ["Bram"])
    user.press("A", "B")
    assert "0:30" in seen()
    assert not MOVE.search(seen())
    user.press("Space")
    assert set(MOVE.findall(seen())) == {"AG", "BP"}
    user.press("Return", "T", "D")
    assert set(MOVE.findall(seen())) == {"AG", "BP"}, "only last round's"
    assert "Bruised" in seen()


def test_the_declaring_order_and_the_beads_are_shown(watch):
    user, seen = watch
    start(user, "bead fight", ["Asha"], ["Bram"])
    user.press("]", "D")
    assert "1. | Bram" in seen()
    assert [len(seat.beads) for seat in user.shell.projector.screen.view.seats] == [4, 4]


def test_the_dead_have_no_number_on_either_screen(watch):
    user, seen = watch
    start(user, "bead fight", ["Asha"], ["Bram"])
    user.session.do(lambda draft: draft.set_status("Bram", dead=True))
    assert "1. | Asha" in seen()
    assert "2." not in seen()


def test_unplugging_the_projector_loses_nothing(watch):
    user, seen = watch
    start(user, "duel", ["Asha"], ["Bram"])
    projector = user.shell.projector
    projector.unplugged()
    assert not projector.screen.isVisible()
    user.press("A", "B", "Return")
    projector.plugged()
    assert projector.screen.isVisible()
    assert "round 2" in seen()


def test_one_key_covers_the_window_and_nothing_happens_under_it(user):
    user.command("ambush")
    before, uncovered = user.campaign, user.window.grab().toImage()
    user.press("F9", "A", "Return", "Ctrl+Z", "Ctrl+K", "Tab")
    covered = user.window.grab().toImage()
    assert len({covered.pixel(x, 150) for x in range(covered.width())}) == 1
    assert len({uncovered.pixel(x, 150) for x in range(covered.width())}) > 1
    assert user.campaign is before
    user.press("F9", "A")
    assert user.campaign is not before


def is_clear(user):
    view = user.shell.projector.screen.view
    return not (view.seats or view.draw or view.beads or view.deadline)


@pytest.mark.parametrize("elsewhere", [False, True])
def test_it_clears_when_its_fight_is_closed_and_shows_no_other(watch, elsewhere):
    user, seen = watch
    start(user, "duel", ["Asha"], ["Lurker"])
    start(user, "bead fight", ["Asha"], ["Bram"])
    key = user.shell.workspace.key
    user.press("D")
    if elsewhere:
        user.press("Ctrl+2")
    assert "Bram" in seen()
    user.session.do(lifecycle.close, key)
    assert is_clear(user)
    user.press("Ctrl+1")
    assert is_clear(user)
    user.press("A")
    assert "Duel" in seen()


def test_it_clears_when_its_fight_is_undone_and_a_later_pull_still_shows(watch):
    user, seen = watch
    user.session.do(pulls.attempt, pulls.Attempt("Asha"))
    start(user, "duel", ["Asha"], ["Bram"])
    user.press("Ctrl+2", "Ctrl+Z")
    assert is_clear(user)
    user.press("Ctrl+Y")
    assert "Duel" in seen()
    user.press("Ctrl+Z")
    user.session.do(pulls.attempt, pulls.Attempt("Bram"))
    assert "Bram" in seen()
