from PySide6.QtWidgets import QFileDialog


def lines(user):
    return [row.title for row in user.named("The chronicle").rows]


def play_two_fights(user):
    user.command("who keeps")
    user.press("T", "A", "Return")
    user.command("new time period")
    user.command("pump-house door")
    user.press("T", "A", "Return", "Ctrl+5")


def test_search_filter_and_note(user):
    play_two_fights(user)
    user.type("fixed zero juno")
    assert lines(user) == ["Throw 1: Juno Spare-Change takes the throw"]
    user.press("Ctrl+A", "Delete")
    user.click_row("Who keeps the weir")
    assert len(lines(user)) == 2
    user.click_row("Everything")
    user.press("Ctrl+G")
    user.pick("juno")
    user.fill("New note", "Kept the key", then="Return")
    assert (lines(user)[0], len(lines(user))) == ("Kept the key", 4)


def test_the_report_is_saved_or_says_why_not(user, tmp_path, monkeypatch):
    play_two_fights(user)
    (tmp_path / "night.html").write_text("an earlier report")
    for folder in (tmp_path, tmp_path / "missing"):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, folder=folder: (str(folder / "night"), ""))
        user.click("After-game report")
        user.pick("players' html")
    assert (tmp_path / "night.html").read_text() == "an earlier report"
    assert "<li>Juno Spare-Change succeeds against" in (tmp_path / "night 2.html").read_text(encoding="utf-8")
    assert "could not be written" in user.notice
