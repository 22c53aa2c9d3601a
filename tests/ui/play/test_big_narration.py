import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.play import lifecycle
from garou_desk.rules.systems import System
from tests.table import campaign_of, garou

NAMES = [f"Runs-Before-the-Long-Storm {n}" for n in range(1, 17)]


def narrate(opened, first, systems=tuple(System)):
    user = opened(campaign_of(*(garou(name, cards=("knife", "club")) for name in NAMES), systems=systems))
    sides = tuple(tuple(map(Entrant, side)) for side in (NAMES[:first], NAMES[first:]))
    key = user.session.desk.do(lifecycle.start, Encounter(style="narration", sides=sides))
    user.settle()
    user.settle()
    return user, lambda: user.campaign.fights[key]


@pytest.mark.parametrize("systems", [(System.CARDS,), (System.BEADS,), tuple(System)])
@pytest.mark.parametrize("first", [8, 16])
def test_sixteen_fit_without_scrolling(opened, first, systems):
    user, _ = narrate(opened, first, systems)
    area = user.shell.workspace.panel.findChild(QScrollArea)
    assert user.window.size().toTuple() == (1366, 768)
    assert (area.verticalScrollBar().maximum(), area.horizontalScrollBar().maximum()) == (0, 0)
    assert not user.named(f"{NAMES[-1]}: Dead").visibleRegion().isEmpty()


def test_enter_goes_down_a_column_to_the_story_and_tab_goes_across(opened):
    user, fight = narrate(opened, 8)
    for number in range(16):
        user.pick(f"a{number}")
    user.type("They flee")
    user.press("Up", "Tab", "Tab")
    user.type("7")
    user.press("Shift+Return")
    user.pick("5")
    assert [fight().aims[name] for name in NAMES] == [f"a{number}" for number in range(16)]
    assert (fight().story, [fight().fates[name].damage for name in NAMES[-2:]]) == ("They flee", [5, 7])
    user.named(f"{NAMES[0]}: Who holds her items").setFocus()
    user.press("Space")
    user.pick("club")
    user.pick("nobody")
    assert "1 to go" in user.text()
    user.press("Ctrl+Return")
    assert (user.campaign.characters[NAMES[0]].cards, user.campaign.status(NAMES[-1]).damage) == (("knife",), 7)


@pytest.mark.parametrize("field", ["What happens, for the chronicle", f"{NAMES[0]}: Aim, and what is brought to bear"])
def test_the_outcome_waits_for_text_that_is_too_long(opened, field):
    user, fight = narrate(opened, 8)
    user.named(field).setFocus()
    QApplication.clipboard().setText("word " * 8000)
    user.press("Ctrl+V", "Ctrl+Return")
    assert not fight().over
    user.shell.restyle("look/theme", "dark")
    user.settle()
    assert user.named(field).text() == "word " * 8000
    user.press("Escape", "Ctrl+S")
    user.click("Show it")
    assert user.named(field).hasFocus()
    user.click("Cut it all out")
    user.press("Ctrl+Return")
    assert fight().over
