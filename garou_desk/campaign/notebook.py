"""Reading the Storyteller's notes: in lists of their own, and among the lines of the chronicle."""

import heapq
from collections.abc import Iterable

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.games import Note
from garou_desk.campaign.state import Campaign
from garou_desk.rules.facts import Fact, Named, typed


def tonights(campaign: Campaign) -> list[Note]:
    """The pinned notes of any game, and then the rest of this game's."""
    return _pinned_first(note for note in campaign.notes.values() if note.pinned or note.game == campaign.settings.game)


def about(campaign: Campaign, who: str) -> list[Note]:
    return _pinned_first(note for note in campaign.notes.values() if who in note.about)


def among(lines: Iterable[Line], notes: Iterable[Note]) -> list[Line | Note]:
    """Both in the order of time, oldest first. The lines keep their own order, whatever the clock has done."""
    both: tuple[Iterable[Line | Note], ...] = lines, sorted(notes, key=_when)
    return list(heapq.merge(*both, key=_when))


def latest(campaign: Campaign, count: int) -> list[Line | Note]:
    """This many lines and notes, newest first."""
    notes = sorted(campaign.notes.values(), key=_when)[-count:]
    return among(campaign.chronicle[-count:], notes)[: -count - 1 : -1]


def remarks(campaign: Campaign, note: Note) -> tuple[Fact, ...]:
    """What there is to say of a note, beside its text."""
    found = [Fact("note_pinned")] if note.pinned else []
    if note.secret:
        knowing = _named(campaign, note.known_by)
        found.append(Fact("secret_known", who=knowing) if knowing else Fact("secret_untold"))
    if subjects := _named(campaign, note.about):
        found.append(Fact("note_about", who=subjects))
    return tuple(found)


def as_line(campaign: Campaign, item: Line | Note) -> Line:
    """A note as the Storyteller's chronicle shows it."""
    if isinstance(item, Line):
        return item
    fight = campaign.fights.get(item.fight)
    return Line(
        id=item.id,
        time=item.time,
        game=item.game,
        period=item.period,
        kind=Entry.NOTE,
        fact=typed(item.text),
        reasons=remarks(campaign, item),
        who=(*item.about, *item.known_by),
        fight=item.fight,
        fight_name=fight.name if fight else "",
    )


def as_note(line: Line) -> Note:
    """A line in which format 1 kept a note, as the Note that it would be today."""
    text = str(line.fact.values.get("text", "")).strip() or "…"
    return Note(
        id=line.id, text=text, time=line.time, game=line.game, period=line.period, fight=line.fight, about=line.who
    )


def _when(item: Line | Note) -> tuple[int, float]:
    return item.game, item.time


def _pinned_first(notes: Iterable[Note]) -> list[Note]:
    """And otherwise the newest first."""
    return sorted(notes, key=lambda note: (note.pinned, note.game, note.time))[::-1]


def _named(campaign: Campaign, people: Iterable[str]) -> tuple[Named, ...]:
    return tuple(campaign.named(who) for who in people if who in campaign.characters)
