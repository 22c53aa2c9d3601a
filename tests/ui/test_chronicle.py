from attrs import evolve

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.commands import games
from garou_desk.campaign.report.game import game_report
from garou_desk.campaign.report.writers import as_markdown
from garou_desk.rules.facts import typed
from garou_desk.storage import library
from garou_desk.ui.chronicle import reports
from tests.samples import unplayed_sample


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


def places(user):
    return [row.title.strip() for row in user.named("Time periods and fights").rows]


def old_lines(count):
    return [Line(id=str(n), time=n, period=1, kind=Entry.NOTE, fact=typed(f"Old {n}")) for n in range(count)]


def test_it_goes_by_games_and_searches_notes(opened, monkeypatch):
    asked = []
    monkeypatch.setattr(reports, "choose_report", lambda source, session, game: asked.append(game))
    user = opened(library.sample())
    user.press("Ctrl+5")
    user.session.do(games.start_next)
    assert places(user) == ["Every game", "Game 2: Black Water", "Time period 1", "Game 1: Low Water"]
    user.type("tanker wick")
    assert lines(user) == []
    user.click_row("Every game")
    assert len(lines(user)) == 1
    user.click_row("Game 1")
    assert "Night shift" in places(user)
    user.click("After-game report")
    assert asked == [1]
    user.click_row("Night shift")
    user.fill("New note", "Pell was late", then="Return")
    note = next(note for note in user.campaign.notes.values() if note.text == "Pell was late")
    assert (note.game, note.about, bool(note.fight)) == (1, ("pell-the-unasked",), True)
    assert "Pell was late" in lines(user)


def test_an_old_note_is_edited_in_place_and_an_empty_search_leaves_undo_alone(opened):
    user = opened(evolve(unplayed_sample(), chronicle=old_lines(3)))
    user.press("Ctrl+5")
    assert places(user) == ["Everything", "Time period 1"]
    user.click_row("Old 1")
    user.press("Return")
    user.pick(", mended")
    assert (lines(user), len(user.campaign.chronicle)) == (["Old 2", "Old 1, mended", "Old 0"], 2)
    user.press("Ctrl+F", "Ctrl+Z")
    assert (list(user.campaign.chronicle), user.campaign.notes) == (old_lines(3), {})


def test_earlier_games_are_not_read(opened):
    user = opened(evolve(unplayed_sample(), chronicle=old_lines(1000)))
    user.session.do(games.start_next)
    user.press("Ctrl+5")
    assert lines(user) == ["Game 2 begins"]
    assert 0 not in user.campaign.chronicle.stored._decoded


def test_a_theft_is_kept_from_the_players(user):
    user.command("give boathook to juno")
    user.press("Ctrl+5")
    user.click_row("Boathook passes")

    def told(for_players):
        return "Boathook" in as_markdown(game_report(user.campaign, for_players=for_players))

    assert told(True)
    user.click("Keep from the players")
    assert (told(True), told(False)) == (False, True)
    assert "kept from the players" in user.text()
    user.click("Let the players read it")
    assert told(True)
