"""The timetable, the game's clock, timers, and what is put on the players' screen."""

from math import ceil
from typing import Any

from attrs import evolve

from garou_desk.campaign import timetable
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.games import DAY_MINUTES, Slot, Timer
from garou_desk.campaign.play import lifecycle
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact

UNNAMED_TIMER = "Timer"


def add_scene(draft: Draft, /, **fields: Any) -> str:
    slot = Slot(id=draft.world.new_id(), **fields)
    draft.describe(Fact("do_add_scene", name=slot.name))
    draft.put(slot)
    return slot.id


def edit_scene(draft: Draft, key: str, /, **changes: Any) -> None:
    slot = draft.campaign.slots[key]
    draft.describe(Fact("do_edit_scene", name=slot.name))
    draft.put(evolve(slot, **changes))


def delete_scene(draft: Draft, key: str) -> None:
    slot = draft.campaign.slots[key]
    draft.describe(Fact("do_delete_scene", name=slot.name))
    draft.remove(slot)


def set_done(draft: Draft, key: str, done: bool) -> None:
    draft.describe(Fact("do_scene_done", name=draft.campaign.slots[key].name, yes=done))
    edit_scene(draft, key, done=done)


def postpone_scene(draft: Draft, key: str, minutes: int) -> None:
    """One that is already due is put off from now."""
    slot = draft.campaign.slots[key]
    draft.describe(Fact("do_postpone", name=slot.name, minutes=minutes))
    alarms = timetable.alarms(draft.campaign, draft.world.now())
    late = next((-alarm.left for alarm in alarms if alarm.subject == slot and alarm.is_due), 0)
    later = slot.minutes + ceil(late / 60) + minutes
    edit_scene(draft, key, minutes=later % DAY_MINUTES if slot.by_clock else min(later, DAY_MINUTES - 1))


def start_scene(draft: Draft, key: str) -> str:
    """Start its encounter and mark it done. Returns the fight's id."""
    slot = draft.campaign.slots[key]
    if (encounter := timetable.encounter_of(draft.campaign, slot)) is None:
        raise Refusal(Fact("scene_has_no_encounter", name=slot.name))
    fight = lifecycle.start(draft, encounter)
    set_done(draft, key, True)
    return fight


def set_clock(draft: Draft, started: float | None) -> None:
    """Say when the game at hand began or, with None, that it has not."""
    draft.describe(Fact("do_set_clock", yes=started is not None))
    draft.put(evolve(draft.campaign.tonight, started=started))


def timer_fact(seconds: int, name: str, shown: bool) -> Fact:
    hours, minutes, rest = seconds // timetable.HOUR, seconds // 60 % 60, seconds % 60
    parts = {
        Fact("length_hours", count=hours): hours,
        Fact("length_minutes", count=minutes): minutes,
        Fact("length_seconds", count=rest): rest,
    }
    length = tuple(part for part, count in parts.items() if count)
    return Fact("do_set_countdown" if shown else "do_set_timer", length=length, name=name)


def set_timer(draft: Draft, seconds: int, name: str = "", shown: bool = False) -> None:
    draft.describe(timer_fact(seconds, name, shown))
    timer = Timer(id=draft.world.new_id(), name=name or UNNAMED_TIMER, due=draft.world.now() + seconds)
    draft.put(timer)
    if shown:
        show_timer(draft, timer.id)


def extend_timer(draft: Draft, key: str, minutes: int) -> None:
    """One that has run out runs again from now."""
    timer = draft.campaign.timers[key]
    draft.describe(Fact("do_postpone", name=timer.name, minutes=minutes))
    draft.put(evolve(timer, due=max(timer.due, draft.world.now()) + minutes * 60))


def end_timer(draft: Draft, key: str) -> None:
    draft.describe(Fact("do_end_timer", name=draft.campaign.timers[key].name))
    hide_timer(draft, key)
    draft.remove(draft.campaign.timers[key])


def show_timer(draft: Draft, key: str, with_name: bool = False) -> None:
    """The players see one countdown, and only its figures: a name gets there by being announced."""
    timer = draft.campaign.timers[key]
    draft.describe(Fact("do_show_timer", name=timer.name, yes=True))
    for other in list(draft.campaign.timers):
        hide_timer(draft, other)
    draft.put(evolve(timer, shown=True))
    if with_name:
        announce(draft, timer.name)


def hide_timer(draft: Draft, key: str) -> None:
    """Its name goes with it, if that was announced."""
    timer = draft.campaign.timers[key]
    draft.describe(Fact("do_show_timer", name=timer.name, yes=False))
    if timer.shown and draft.campaign.tonight.announcement == timer.name:
        announce(draft, "")
    draft.put(evolve(timer, shown=False))


def announce(draft: Draft, text: str) -> None:
    """With no text, the announcement is taken down."""
    text = " ".join(text.split())
    draft.describe(Fact("do_announce", text=text) if text else Fact("do_end_announcement"))
    if text != draft.campaign.tonight.announcement:
        draft.put(evolve(draft.campaign.tonight, announcement=text))


def clear_screen(draft: Draft) -> None:
    """Take down both the announcement and the countdown. The timer runs on."""
    for timer in [each for each in draft.campaign.timers.values() if each.shown]:
        hide_timer(draft, timer.id)
    announce(draft, "")
