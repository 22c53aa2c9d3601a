"""The timetable's rows: the timers, and then the scenes."""

from functools import partial

from garou_desk.campaign import timetable
from garou_desk.campaign.games import Slot, Timer
from garou_desk.campaign.timetable import Alarm
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.meters import DOT, clock
from garou_desk.ui.tonight.timetable_actions import Actions
from garou_desk.ui.tonight.timetable_words import standing
from garou_desk.ui.widgets.rows import Chip, Row


def rows_of(actions: Actions, game: int) -> list[Row]:
    campaign, now = actions.session.campaign, actions.now
    alarms = {alarm.subject.id: alarm for alarm in timetable.alarms(campaign, now)}
    timers = sorted(campaign.timers.values(), key=lambda timer: timer.due)
    upcoming = timetable.next_encounter(campaign, now)
    return [
        *(_timer_row(timer, alarms.get(timer.id)) for timer in timers),
        *(
            _scene_row(actions, slot, alarms.get(slot.id), slot is upcoming)
            for slot in timetable.scenes(campaign, game, now)
        ),
    ]


def _timer_row(timer: Timer, alarm: Alarm | None) -> Row:
    shown = f"{DOT}on the players' screen" if timer.shown else ""
    return Row(
        key=timer.id,
        lead=clock(timer.due),
        lead_tone="muted",
        title=timer.name,
        detail=f"Timer{shown}",
        caption=standing(alarm) if alarm else "ran out long ago",
        tone=_tone(alarm),
    )


def _scene_row(actions: Actions, slot: Slot, alarm: Alarm | None, upcoming: bool) -> Row:
    campaign = actions.session.campaign
    encounter, at_hand = timetable.encounter_of(campaign, slot), slot.game == campaign.settings.game
    fight = ""
    if encounter:
        fight = "Encounter" if encounter.name.casefold() == slot.name.casefold() else f"Encounter: {encounter.name}"
    elif slot.encounter:
        fight = "Its encounter is gone"
    caption = standing(alarm) if alarm else ""
    if slot.done:
        caption = "✓ Done"
    elif at_hand and not alarm and not actions.clock_runs():
        caption = "waits for the clock"
    chips: tuple[Chip, ...] = ()
    if upcoming:
        chips = (Chip(f"Start  {Key.NEXT_ENCOUNTER.first}", partial(actions.start, slot.id), "accent", hint=fight),)
    return Row(
        key=slot.id,
        lead=timetable.when_of(slot).written,
        lead_tone="muted" if slot.done else "text",
        title=slot.name,
        detail=DOT.join(filter(None, (fight, " ".join(slot.notes[:200].split())))),
        caption=caption,
        tone=_tone(alarm),
        chips=chips,
        dim=slot.done,
    )


def _tone(alarm: Alarm | None) -> str:
    if alarm is None:
        return "muted"
    return "accent" if alarm.is_due else "text"
