"""Times as they are typed, and what is due when. ``now`` always comes from the World."""

import datetime
import re

from garou_desk.campaign.fights import Encounter
from garou_desk.campaign.games import DAY_MINUTES, Game, Slot, Timer, read_date
from garou_desk.campaign.play import kinds
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen
from garou_desk.rules.spelling import in_order

HOUR = 3600
DAY = 24 * HOUR
# What is further off than this, either way, belongs to another night.
_NIGHT = 12 * HOUR
# A game's day turns at this hour and not at midnight, so 00:30 comes after 23:00.
_DAWN = 6
# Once the clock has started, a time of day up to this long before its start is past, and not tomorrow's.
_BEFORE_THE_START = 6 * HOUR
# In a game with neither a date nor a clock, today is only a guess, so a scene is not pressed for long.
_GUESS_LASTS = HOUR / 2
_OVERDUE_AFTER = 60

_END = r"(?:[\s,]+(?:[-–—]\s+)?|:\s+|$)"
_HOURS, _MINUTES, _SECONDS = r"\s*(?:h|hrs?|hours?)", r"\s*(?:m|mins?|minutes?)", r"\s*(?:s|secs?|seconds)"
_TWELVE_HOURS = re.compile(rf"(1[0-2]|0?[1-9])(?:[:.]([0-5]\d))?\s*([ap])\.?m\.?{_END}", re.I)
_TIME_OF_DAY = re.compile(rf"([01]?\d|2[0-4])[:.]([0-5]\d){_END}")
# Each way to write a length of time, and the seconds that each of its numbers stands for.
_WITH_UNITS = (
    (rf"(\d{{1,2}}){_HOURS}\s*(\d{{1,2}}){_MINUTES}", (HOUR, 60)),
    (r"(\d{1,2})h([0-5]?\d)", (HOUR, 60)),
    (rf"(\d{{1,2}}(?:\.\d\d?)?){_HOURS}", (HOUR,)),
    (rf"(\d{{1,4}}){_MINUTES}\s*(\d{{1,2}}){_SECONDS}", (60, 1)),
    (r"(\d{1,4})m([0-5]?\d)", (60, 1)),
    (rf"(\d{{1,4}}(?:\.\d\d?)?){_MINUTES}", (60,)),
)
_AFTER_A_PLUS = (*_WITH_UNITS, (r"(\d{1,2}):([0-5]\d)", (HOUR, 60)), (r"(\d{1,4})", (60,)))
_OF_A_TIMER = (
    *_WITH_UNITS,
    (rf"(\d{{1,5}}){_SECONDS}", (1,)),
    (r"(\d{1,2}):([0-5]\d):([0-5]\d)", (HOUR, 60, 1)),
    (r"(\d{1,4}):([0-5]\d)", (60, 1)),
    (r"(\d{1,4}(?:\.\d\d?)?)", (60,)),
)


@frozen
class When:
    """Minutes past midnight or, without ``by_clock``, into the game."""

    minutes: int
    by_clock: bool

    @property
    def written(self) -> str:
        hours, minutes = divmod(self.minutes, 60)
        return f"{hours:02}:{minutes:02}" if self.by_clock else f"+{hours}:{minutes:02}"


def when_of(slot: Slot) -> When:
    return When(slot.minutes, slot.by_clock)


def read_when(line: str) -> tuple[When, str]:
    """The time at the start of a line, and the rest of the line."""
    line = re.sub(r"^at\s+", "", line.strip(), flags=re.I)
    if found := _TWELVE_HOURS.match(line):
        hour = int(found[1]) % 12 + (12 if found[3].lower() == "p" else 0)
        return When(hour * 60 + int(found[2] or 0), True), line[found.end() :]
    if found := _TIME_OF_DAY.match(line):
        # Games are evenings, so 9:15 is 21:15. The morning's is 09:15.
        hour = int(found[1]) + 12 if len(found[1]) == 1 and int(found[1]) >= _DAWN else int(found[1])
        return When(hour % 24 * 60 + int(found[2]), True), line[found.end() :]
    length = _length(line.removeprefix("+").lstrip(), _AFTER_A_PLUS if line.startswith("+") else _WITH_UNITS)
    if length is None or length[0] >= DAY:
        raise Malformed(Fact("scene_time_unread"))
    return When(length[0] // 60, False), length[1]


def read_only_when(written: str) -> When:
    when, rest = read_when(written)
    if rest:
        raise Malformed(Fact("scene_time_unread"))
    return when


def read_length(line: str) -> tuple[int, str]:
    """The seconds of a timer at the start of a line, and the rest of the line."""
    length = _length(re.sub(r"^(?:for\s+|in\s+|\+)", "", line.strip(), flags=re.I), _OF_A_TIMER)
    if length is None or not 0 < length[0] <= DAY:
        raise Malformed(Fact("timer_length_unread"))
    return length


def read_start(written: str, now: float) -> float:
    """When the game began or will begin: at a time of day near now, or so far back as she says that it has run."""
    try:
        when = read_only_when(written)
    except Malformed:
        raise Malformed(Fact("game_start_unread")) from None
    if when.by_clock:
        return _first_after(now + _BEFORE_THE_START - DAY, when.minutes)
    return now - when.minutes * 60


def _length(line: str, ways: tuple[tuple[str, tuple[int, ...]], ...]) -> tuple[int, str] | None:
    for pattern, units in ways:
        if found := re.match(pattern + _END, line, re.I):
            seconds = sum(float(number) * unit for number, unit in zip(found.groups(), units, strict=True))
            return round(seconds), line[found.end() :]
    return None


def _first_after(moment: float, minutes: int) -> float:
    """The first time from this moment on that the wall clock shows these minutes past midnight."""
    day, time = datetime.date.fromtimestamp(moment), datetime.time(*divmod(minutes, 60))
    same_day = datetime.datetime.combine(day, time)
    if same_day.timestamp() >= moment:
        return same_day.timestamp()
    return (same_day + datetime.timedelta(days=1)).timestamp()


def is_running(game: Game, now: float) -> bool:
    """Whether its clock was started for this night, and not for one that is past."""
    return game.started is not None and abs(now - game.started) < DAY


def _day_begins(game: Game, now: float) -> float | None:
    """The start of the 24 hours in which its scenes by the clock fall. None for a night that is gone."""
    if game.started is not None and is_running(game, now):
        return game.started - _BEFORE_THE_START
    if game.date:
        return datetime.datetime.combine(read_date(game.date), datetime.time(_DAWN)).timestamp()
    return _first_after(now - DAY, _DAWN * 60) if game.started is None else None


def due_time(campaign: Campaign, slot: Slot, now: float) -> float | None:
    """None while it is not known, as in a game that is only planned or whose clock has not started."""
    if slot.game != campaign.settings.game:
        return None
    game = campaign.tonight
    if not slot.by_clock:
        return None if game.started is None else game.started + slot.minutes * 60
    begins = _day_begins(game, now)
    return None if begins is None else _first_after(begins, slot.minutes)


def place_in_the_night(slot: Slot) -> tuple[bool, float, str]:
    minutes = (slot.minutes - _DAWN * 60) % DAY_MINUTES if slot.by_clock else slot.minutes
    return slot.by_clock, minutes, slot.name


def scenes(campaign: Campaign, game: int, now: float) -> list[Slot]:
    """In the order of the night. Until the clock runs the two kinds cannot be merged: those into the game lead."""
    running = game == campaign.settings.game and is_running(campaign.tonight, now)

    def place(slot: Slot) -> tuple[bool, float, str]:
        if running:
            return False, due_time(campaign, slot, now) or 0, slot.name
        return place_in_the_night(slot)

    return sorted((slot for slot in campaign.slots.values() if slot.game == game), key=place)


def encounter_of(campaign: Campaign, slot: Slot) -> Encounter | None:
    """None too if it is gone, or is of a rule system that is switched off."""
    encounter = campaign.encounters.get(slot.encounter)
    return encounter if encounter and encounter.style in kinds.offered(campaign) else None


@frozen
class Alarm:
    """A scene or a timer of this night, and the seconds ``left`` until it, which fall below 0."""

    subject: Slot | Timer
    left: float
    overdue: bool

    @property
    def is_due(self) -> bool:
        return self.left <= 0


def alarms(campaign: Campaign, now: float) -> list[Alarm]:
    """What is due, the freshest first so that one left waiting hides no news; then what is coming, in order."""
    guessed = campaign.tonight.started is None and not campaign.tonight.date
    found = [
        Alarm(timer, timer.due - now, now - timer.due >= _OVERDUE_AFTER)
        for timer in campaign.timers.values()
        if now - timer.due < _NIGHT
    ]
    for slot in campaign.slots.values():
        due = None if slot.done else due_time(campaign, slot, now)
        if due is not None and -_NIGHT < now - due < (_GUESS_LASTS if guessed else _NIGHT):
            found.append(Alarm(slot, due - now, not guessed and now - due >= _OVERDUE_AFTER))
    return sorted(found, key=lambda alarm: (not alarm.is_due, abs(alarm.left), in_order(alarm.subject.name)))


def next_encounter(campaign: Campaign, now: float) -> Slot | None:
    """The scene whose encounter one key starts: one that is due, or else the first that is not done."""
    due = [alarm.subject for alarm in alarms(campaign, now) if alarm.is_due and isinstance(alarm.subject, Slot)]
    waiting = (*due, *scenes(campaign, campaign.settings.game, now))
    return next((slot for slot in waiting if not slot.done and encounter_of(campaign, slot)), None)
