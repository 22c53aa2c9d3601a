from datetime import datetime

import pytest
from attrs import astuple

from garou_desk.campaign import timetable
from garou_desk.campaign.commands import games
from garou_desk.campaign.commands import timetable as commands
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.players import players_view
from garou_desk.campaign.spoken.heard import Lack
from garou_desk.campaign.spoken.line import Listener
from garou_desk.campaign.spoken.timers import read_line
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.wording import tell
from tests.samples import unplayed_sample


class Night:
    def __init__(self, *lines):
        self.desk = Desk(unplayed_sample())
        self.do = self.desk.do
        self.at("03-15 19:00")
        for line in lines:
            self.desk.run(read_line(self.campaign, 1, line).command)

    @property
    def campaign(self):
        return self.desk.campaign

    def at(self, moment):
        self.now = datetime.fromisoformat(f"2031-{moment}").timestamp()
        self.desk.world.now = lambda: self.now
        return [(each.subject.name, each.left / 60) for each in timetable.alarms(self.campaign, self.now)]

    def key(self, name):
        records = (*self.campaign.slots.values(), *self.campaign.timers.values())
        return next(each.id for each in records if each.name == name)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        *[(each, "21:30") for each in ("21:30", "21.30", "9:30pm", "9:30 PM", "at 21:30 -", "21:30:")],
        *[(each, "+1:15") for each in ("+75", "+1:15", "1h15", "+1h 15m", "75 min", "1 hour 15 minutes")],
        ("12am", "00:00"),
        ("12:05 p.m.", "12:05"),
        ("+0", "+0:00"),
    ],
)
def test_a_time_is_read_and_written_back(typed, written):
    when, rest = timetable.read_when(f"{typed} minotaurs, 3 of them")
    assert (when.written, rest) == (written, "minotaurs, 3 of them")
    assert timetable.read_only_when(written) == when


@pytest.mark.parametrize("typed", ["", "moot", "45 moot", "25:00 x", "21:75 x", "+1440 x", "13pm x", "+" + "9" * 5000])
def test_what_is_no_time_is_refused(typed):
    with pytest.raises(Malformed):
        timetable.read_when(typed)


@pytest.mark.parametrize(
    ("typed", "seconds", "name"),
    [
        ("10 Ritual ends", 600, "Ritual ends"),
        ("10 min", 600, "Timer"),
        ("90s", 90, "Timer"),
        ("1:30 Maren takes 3", 90, "Maren takes 3"),
        ("1h15 dawn", 4500, "dawn"),
        ("10 second wave", 600, "second wave"),
    ],
)
def test_a_timer_is_spoken(typed, seconds, name):
    night = Night()
    (reading,) = Listener(night.campaign).read(f"timer {typed}")
    night.desk.run(reading.command)
    assert [(each.name, each.due - night.now, each.shown) for each in night.campaign.timers.values()] == [
        (name, seconds, False)
    ]


@pytest.mark.parametrize("line", ["timer", "timer soon", "timer 0", "timer 9999", "timer 1 " + "x" * 201, "announce"])
def test_an_unfinished_line_says_what_it_lacks(line):
    assert isinstance(Listener(unplayed_sample()).read(line), Lack)


def test_a_reading_says_what_it_understood():
    (reading,) = Listener(unplayed_sample()).read("timer 90s ritual ends")
    assert tell(reading.fact) == "Timer for 1 minute and 30 seconds: ritual ends"


def test_the_night_runs_past_midnight_and_merges_both_kinds_once_the_clock_runs():
    night = Night("00:30 dawn", "23:00 hunt", "+4:30 storm")
    assert night.at("03-15 19:00") == [("hunt", 240), ("dawn", 330)]
    night.do(commands.set_clock, night.now)
    assert [each.name for each in timetable.scenes(night.campaign, 1, night.now)] == ["hunt", "storm", "dawn"]
    assert night.at("03-16 00:10") == [("storm", -40), ("hunt", -70), ("dawn", 20)]
    assert night.at("04-15 23:40") == []


def test_a_dated_game_is_quiet_on_other_days():
    night = Night("21:30 moot")
    night.do(games.edit_game, 1, date="2031-03-15")
    assert night.at("03-14 21:40") == night.at("04-15 21:40") == []
    assert night.at("03-15 21:40") == [("moot", -10)]


def test_a_game_with_no_date_and_no_clock_is_never_overdue():
    night = Night("21:30 moot")
    assert night.at("03-15 21:40") == [("moot", -10)]
    assert not timetable.alarms(night.campaign, night.now)[0].overdue
    assert night.at("03-15 22:30") == []


def test_what_is_late_is_put_off_from_now():
    night = Night("23:30 hunt", "+10 storm", "timer 1 tea")
    night.do(commands.set_clock, night.now)
    night.at("03-15 23:55")
    night.do(commands.postpone_scene, night.key("hunt"), 10)
    night.do(commands.postpone_scene, night.key("storm"), 5)
    night.do(commands.extend_timer, night.key("tea"), 1)
    assert night.at("03-15 23:55") == [("tea", 1), ("storm", 5), ("hunt", 10)]


def test_the_start_is_set_by_a_time_of_day_or_by_how_long_ago():
    night = Night()
    night.at("03-16 00:30")
    assert night.now - timetable.read_start("7pm", night.now) == 5.5 * 3600
    assert night.now - timetable.read_start("+45", night.now) == 45 * 60


def test_an_encounter_and_its_scene_are_one_step():
    night = Night("+5 ambush on the towpath", "+6 talk")
    before = night.campaign
    fight = night.do(commands.start_scene, night.key("ambush on the towpath"))
    assert fight in night.campaign.fights
    assert night.campaign.slots[night.key("ambush on the towpath")].done
    night.desk.undo()
    assert (night.campaign.slots, night.campaign.fights) == (before.slots, before.fights)
    with pytest.raises(Refusal):
        night.do(commands.start_scene, night.key("talk"))


def test_the_players_get_a_name_only_when_she_says_so():
    night = Night("19:01 SECRET scene", "countdown 5 SECRET bomb", "timer 9 SECRET plan")
    view = players_view(night.campaign, "")
    assert view.timer == night.now + 300
    assert "SECRET" not in str(astuple(view))
    night.do(commands.show_timer, night.key("SECRET plan"), True)
    view = players_view(night.campaign, "")
    assert (view.announcement, view.timer) == ("SECRET plan", night.now + 540)
    night.do(commands.end_timer, night.key("SECRET plan"))
    view = players_view(night.campaign, "")
    assert (view.announcement, view.timer) == ("", None)
