"""Reading ``timer 10 ritual ends``, ``announce the moot begins`` and ``21:30 the moot opens``."""

from collections.abc import Iterator
from functools import partial

from garou_desk.campaign import timetable
from garou_desk.campaign.commands import timetable as commands
from garou_desk.campaign.spoken.heard import Heard, Lack, Reading
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact
from garou_desk.rules.limits import MAX_NAME
from garou_desk.rules.spelling import folded

_USUAL_MINUTES = (1, 5, 10, 15, 30)
_TOO_LONG = Lack(Fact("at_most_characters", count=MAX_NAME))


def read_timer(heard: Heard) -> Iterator[Reading | Lack]:
    """A ``countdown`` is a timer that the players see."""
    if heard.party.who:
        return
    found = _timer(heard.text, shown="countdown" in heard.opening.casefold())
    yield heard.lack(found.fact, _USUAL_MINUTES) if isinstance(found, Lack) and not heard.text else found


def read_announcement(heard: Heard) -> Iterator[Reading | Lack]:
    if not heard.party.who:
        yield _announcement(heard.text)


def read_line(campaign: Campaign, game: int, line: str) -> Reading | Lack:
    """The timetable's own line, which also takes a scene for this game."""
    verb, _, rest = " ".join(line.split()).partition(" ")
    match verb.casefold().rstrip(":"):
        case "timer" | "countdown" as word:
            return _timer(rest, shown=word == "countdown")
        case "announce":
            return _announcement(rest)
    return _scene(campaign, game, f"{verb} {rest}")


def _timer(text: str, shown: bool) -> Reading | Lack:
    try:
        seconds, name = timetable.read_length(text.lstrip(":"))
    except Malformed as malformed:
        return Lack(malformed.fact)
    if len(name) > MAX_NAME:
        return _TOO_LONG
    command = partial(commands.set_timer, seconds=seconds, name=name, shown=shown)
    return Reading(commands.timer_fact(seconds, name, shown), (), command)


def _announcement(text: str) -> Reading | Lack:
    if not (text := text.lstrip(": ")):
        return Lack(Fact("announcement_lacking"))
    if len(text) > MAX_NAME:
        return _TOO_LONG
    return Reading(Fact("do_announce", text=text), (), partial(commands.announce, text=text))


def _scene(campaign: Campaign, game: int, line: str) -> Reading | Lack:
    """A scene that is called what an encounter is called gets that encounter."""
    try:
        when, name = timetable.read_when(line)
    except Malformed as malformed:
        return Lack(malformed.fact)
    if not name:
        return Lack(Fact("scene_name_lacking"))
    if len(name) > MAX_NAME:
        return _TOO_LONG
    encounter = next((each for each in campaign.encounters.values() if folded(each.name) == folded(name)), None)
    key, called = (encounter.id, encounter.name) if encounter else ("", "")
    time = when.written.removeprefix("+")
    fact = Fact("scene_by_clock" if when.by_clock else "scene_into_game", time=time, name=name, encounter=called)
    fields = {"name": name, "game": game, "minutes": when.minutes, "by_clock": when.by_clock, "encounter": key}
    return Reading(fact, (), partial(commands.add_scene, **fields))
