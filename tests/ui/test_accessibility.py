"""Play as a screen reader has it: through QAccessible's interfaces and events."""

import re
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent

from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.records import CardKind
from garou_desk.rules.cards.health import Health
from garou_desk.rules.traits import Lasts
from garou_desk.ui.play.announcer import Announcer
from garou_desk.ui.widgets import screen_reader
from garou_desk.ui.widgets.aloud import in_words
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density
from tests.table import Table, activate, card, garou, person

SIGNS = re.compile("[→↑⋯●○★✝▼✎◆·*↵]|(?<!\\S)[–−?](?!\\S)")
STYLES = ("duel", "mob", "static challenge", "bead fight", "klaive duel", "narration")


@pytest.fixture
def events(monkeypatch):
    """What is sent to a screen reader. PySide6 has no installUpdateHandler, and in 6.8 setActive does nothing."""
    sent, send = [], QAccessible.updateAccessibility

    def capture(event):
        spoken = isinstance(event, QAccessibleAnnouncementEvent)
        words = event.message() if spoken else event.accessibleInterface().text(QAccessible.Text.Name)
        urgent = spoken and event.politeness() == QAccessible.AnnouncementPoliteness.Assertive
        sent.append(SimpleNamespace(type=event.type(), words=words, urgent=urgent))
        send(event)

    monkeypatch.setattr(QAccessible, "updateAccessibility", capture)
    monkeypatch.setattr(screen_reader, "listening", lambda: True)
    QAccessible.setActive(True)
    yield sent
    QAccessible.setActive(False)


@pytest.fixture
def hear(events):
    """Presses keys, and returns what is announced for the last."""

    def press(user, *keys):
        for key in keys:
            user.settle()
            events.clear()
            user.press(key)
        user.settle()
        return " ".join(told(events, QAccessible.Event.Announcement))

    return press


@pytest.fixture
def fight(opened):
    """Opens Ann, who has a Gift in force, and any friends against Bo and as many."""

    def start(style, others=0, points=60):
        friends, foes = ([f"{name} {n}" for n in range(others)] for name in ("Friend", "Foe"))
        table = Table(
            card("Stone Skin", CardKind.GIFT, "Toughness +1", lasts=Lasts.ROUNDS, rounds=4),
            card("Klaive", CardKind.WEAPON),
            garou("Ann", player="someone", health=Health(60), cards=("Stone Skin", "Klaive")),
            garou("Bo", health=Health(points), cards=("Klaive",)),
            *(person(name, rage=4) for name in friends + foes),
        )
        table.start(style, ["Ann", *friends], ["Bo", *foes], agreed=True)
        table.do(activate, "Ann", "Stone Skin")
        return opened(table.campaign)

    return start


def told(events, kind):
    return [event.words for event in events if event.type == kind]


def name_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def cells(view, text=QAccessible.Text.Name):
    if not QAccessible.isActive():
        # Qt then keeps the cells of rows that are gone.
        QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(QAccessible.queryAccessibleInterface(view)))
    whole = QAccessible.queryAccessibleInterface(view)
    found = [whole.child(place) for place in range(whole.childCount())]
    assert all(cell.role() == QAccessible.Role.ListItem and cell.text(QAccessible.Text.Name) for cell in found)
    return [cell.text(text) for cell in found]


def row_of(user, name, view="Fighters"):
    return next(words for words in cells(user.named(view)) if words.startswith(f"{name}:"))


def panel(user):
    return user.shell.workspace.panel


def tab_to(user, view):
    for _ in range(40):
        user.press("Tab")
        if view.hasFocus():
            return
    raise AssertionError(f"Tab never reaches {view.accessibleName()}")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Brawl ●○  ·  Will 2/3", "Brawl 1 of 2 left, Will 2 of 3"),
        ("Homid → Crinos", "Homid, then Crinos"),
        ("AG −2", "AG minus 2"),
        ("★ Jean-Luc, 1/2/2026", "Jean-Luc, 1/2/2026"),
        ("–", ""),
    ],
)
def test_signs_are_spelt_out(written, said):
    assert in_words(written) == said


@pytest.mark.parametrize(
    ("style", "view", "key", "before", "after", "health"),
    [
        ("duel", "Fighters", "A", "no move yet, at Bo", "aggressive, at Bo", "Health 60 of 60"),
        ("mob", "Side 1", "T", "the side has no move yet, at Bo", "the side's move is tricky, at Bo", "Health 60"),
        ("static challenge", "Fighters", "D", "no move yet, against Bo", "defensive, against Bo", "Health 60 of 60"),
        ("bead fight", "Fighters", "1", "attack, at Bo, no count yet", "attack, at Bo, drew 1 of", "0 wounds of"),
        ("klaive duel", "Fighters", "1", "attack, at Bo, no count yet", "attack, at Bo, drew 1 of", "0 wounds of"),
    ],
)
def test_a_row_gives_move_target_health_and_conditions_and_tells_of_a_change(
    fight, events, style, view, key, before, after, health
):
    user = fight(style)
    panel(user).move_to("Ann")
    assert re.search(f"{before}.*{health}.*Stone Skin.*4 rounds", row_of(user, "Ann", view))
    user.press(key)
    assert any(after in words for words in told(events, QAccessible.Event.NameChanged))
    assert after in row_of(user, "Ann", view)


@pytest.mark.parametrize(("others", "densities"), [(1, {Density.COMPACT}), (9, {Density.TIGHT, Density.PACKED})])
def test_a_crowded_row_says_as_much(fight, others, densities):
    user = fight("bead fight", others)
    assert panel(user).board.density in densities
    assert re.search("attack, at .*0 wounds of.*Stone Skin.*Will 3 of 3.*Klaive", row_of(user, "Ann"))


def test_a_narration_gives_each_line_and_its_outcome(fight, hear):
    user = fight("narration")
    aim = user.named("Ann: Aim, and what is brought to bear")
    line = aim.parentWidget().parentWidget()
    assert re.match("Ann: no aim yet. Health 60 of 60.*Stone Skin", name_of(line))
    assert "Stone Skin" in QAccessible.queryAccessibleInterface(aim).text(QAccessible.Text.Description)
    user.fill(aim.accessibleName(), "Hold the door")
    assert name_of(line).startswith("Ann: Hold the door.")
    user.fill("Bo: Card damage", "60")
    assert hear(user, "Ctrl+Return").startswith("Bo")
    assert cells(user.named("Outcome"))[0].startswith("Bo")


@pytest.mark.parametrize("style", STYLES)
def test_all_that_takes_the_focus_has_a_name_and_no_row_has_a_bare_sign(fight, events, style):
    user = fight(style)
    for keys in ([], ["1", "1"], ["Return"], ["F2"]):
        user.press(*keys)
        stops = [each for each in user.visible() if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
        assert [each for each in stops if not each.focusProxy() and not re.search(r"\w", name_of(each))] == []
        assert [words for view in user.visible(RowList) for words in cells(view) if SIGNS.search(words)] == []


def test_moves_turns_results_undo_and_redo_are_announced(fight, hear):
    user = fight("duel")
    assert hear(user, "Space").startswith("Phase: ")
    assert hear(user, "A") == "Ann: aggressive, at Bo. Next: Bo."
    assert hear(user, "D") == "Bo: defensive, at Ann. Enter: Resolve round."
    assert re.fullmatch(r"Ann.*Bo.*: \d+\..* Round 2. Next: Ann.", hear(user, "Return"))
    assert re.match("Undone: .* Round 1.", hear(user, "Ctrl+Z"))
    assert hear(user, "Ctrl+Y").startswith("Redone: ")


@pytest.mark.parametrize(
    ("style", "said"),
    [
        ("mob", r"Side 1: aggressive. Next: Bo."),
        ("static challenge", r"Ann: aggressive, against Bo. Next: Bo."),
        ("bead fight", r"Ann: attack, at Bo, drew 1 of \d+. Next: Bo."),
    ],
)
def test_an_entry_is_announced_in_every_kind(fight, hear, style, said):
    assert re.fullmatch(said, hear(fight(style), "1"))


def test_a_fall_is_announced_first(fight, hear):
    user = fight("duel", points=6)
    assert re.match("Bo (falls|dies|is down)", hear(user, "A", "B", "Return"))


def test_a_big_round_is_announced_in_short(fight, hear):
    user = fight("bead fight", 9)
    assert re.search(r"And \d+ more lines.* Round 2", hear(user, "Return"))


def test_nothing_is_put_into_words_while_nobody_listens(fight, events, monkeypatch):
    monkeypatch.setattr(screen_reader, "listening", lambda: False)
    monkeypatch.setattr(Announcer, "_speak", lambda self: events.append("spoke"))
    user = fight("bead fight")
    user.press("9", "1", "Ctrl+Z")
    assert events == []


def test_a_prompt_is_announced_once_and_answered_from_its_line(fight, hear):
    user = fight("bead fight")
    assert re.search("frenzy test.*Z answers", hear(user, "3", "3", "Return"), re.IGNORECASE)
    assert "Z answers" not in hear(user, "Down", "0")
    prompts = user.named("Prompts")
    while prompts.rows:
        tab_to(user, prompts)
        words = ""
        for _ in prompts.rows[0].chips:
            if re.match("Skip|Keep", words := hear(user, "Right")):
                break
        assert re.match("Skip|Keep", words)
        user.press("Return")
    assert panel(user).board.hasFocus()


@pytest.mark.parametrize(
    ("style", "view"),
    [
        ("duel", "Outcome"),
        ("mob", "Side 1's blows"),
        ("mob", "Side 2's blows"),
        ("static challenge", "Outcome"),
        ("bead fight", "Outcome"),
    ],
)
def test_an_outcome_takes_the_focus_and_its_buttons_are_pressed_by_key(fight, hear, style, view):
    user = fight(style)
    user.press("1", "1")
    outcome = user.named(view)
    plain = outcome.grab().toImage()
    tab_to(user, outcome)
    assert QAccessible.queryAccessibleInterface(outcome).state().focused
    on_row = outcome.grab().toImage()
    assert "Override" in cells(outcome, QAccessible.Text.Description)[0]
    assert hear(user, "Right").startswith("Read rule")
    assert plain != on_row != outcome.grab().toImage()
    assert hear(user, "Left", "Left").startswith("Override")
    user.press("Return")
    assert any(each.accessibleName().startswith("Override") for each in user.visible())
    assert panel(user).fight.round == 1


def test_a_refusal_is_an_alert_with_its_rule_and_the_way_past_it(fight, events):
    user = fight("bead fight")
    user.press("9")
    assert QAccessible.queryAccessibleInterface(user.shell.notice).role() == QAccessible.Role.AlertMessage
    [words] = told(events, QAccessible.Event.Alert)
    assert re.match(rf"{re.escape(user.notice)} Rule \w+\. .*Enter overrides it", words)
    assert [event.words for event in events if event.urgent] == [words]


def test_a_fields_error_is_an_alert(fight, events):
    user = fight("duel")
    user.press("A", "P", "X", "Return")
    [words] = told(events, QAccessible.Event.Alert)
    assert "number" in words


def test_a_correction_and_its_differences_are_read(fight, hear):
    user = fight("duel")
    user.press("A", "D", "Return", "A", "A", "Return")
    assert hear(user, "H").startswith("Round 2")
    assert hear(user, "1").startswith("Correcting round 1.")
    assert hear(user, "T").startswith("Ann: tricky, at Bo.")
    assert re.match(r"Correcting round 1 changes this: \d+ differences. 1 later round", hear(user, "Return"))
    assert user.named("What changes").hasFocus()
    lines, people = cells(user.named("What changes")), cells(user.named("Before and after"))
    assert "was: Ann AG, Bo DF" in lines[0]
    assert people
    assert not SIGNS.search(" ".join(lines + people))
    assert "Round 1 is corrected" in hear(user, "Return")


def test_a_spoken_ruling_is_read_before_enter(fight, hear):
    user = fight("duel")
    user.press("Ctrl+K")
    user.type("bo takes ")
    assert re.match("Bo takes 3.*60, then 57", hear(user, "3"))
    assert "60, then 57" in cells(user.named("Before and after"))[0]
    assert "60, then 57" in hear(user, "Return")


def test_the_fold_counts_a_bead_fighter_who_has_left(fight):
    user = fight("bead fight", 1)
    panel(user).do(lifecycle.leave, "Foe 0")
    assert cells(panel(user).fold) == ["1 gone. Foe 0."]


def test_a_refusal_covers_neither_a_crowd_nor_the_bright_button(fight):
    user = fight("bead fight", 10)
    user.press("9")
    for widget in (panel(user).board, panel(user).primary):
        place = widget.rect().translated(widget.mapTo(user.shell, widget.rect().topLeft()))
        assert user.notice
        assert not user.shell.notice.geometry().intersects(place)
