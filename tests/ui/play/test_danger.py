from garou_desk.ui.play.danger import DangerStrip
from tests.table import campaign_of, card, garou, person


def test_set_up_tells_the_danger_once_both_sides_have_someone(opened, qtbot):
    eyes = card("Eyes", effects="Senses +1")
    user = opened(campaign_of(garou("Ana", player="Pat", cards=("Eyes",)), person("Thug"), eyes))
    strip = user.window.findChild(DangerStrip)

    def settled():
        qtbot.waitUntil(lambda: strip.shown is not None and not strip.shown.rough, timeout=60_000)
        return strip.shown

    user.type("Ana")
    user.press("Return", "Return")
    assert not strip.isVisible()
    user.type("Thug")
    user.press("Return")
    even = settled()
    # The exact chances of winning are 0.438 in Homid, and 0.574 in Crinos.
    assert abs(even.wins.share - 0.438) < 0.075
    assert "A player's character dies in 0%" in user.text()
    assert "is down or dead in 5" in user.text()
    assert "“Senses” on Eyes" in user.text()
    user.named("Garou start in Crinos").setFocus()
    user.press("Space")
    assert abs(settled().wins.share - 0.574) < 0.075
    user.named("Add to side 2").setFocus()
    user.press("Backspace")
    assert not strip.isVisible()
    assert not strip.runner.busy
