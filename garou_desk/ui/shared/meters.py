"""Health and chronicle lines as rows, the same wherever they appear."""

import time
from collections.abc import Iterable
from functools import partial

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.state import Campaign
from garou_desk.lab.words import percent
from garou_desk.rules.beads import fighter as beads
from garou_desk.rules.beads.bag import Pull
from garou_desk.rules.cards import fighter as cards
from garou_desk.rules.cards.health import State
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Kind
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.rows import Chip, Gauge, Row, Track
from garou_desk.wording import counted, explain, tell

DOT = "  ·  "
# A mark and a colour for the lines that must not be missed.
MARKS = {
    Entry.DEATH: ("✝", "bad"),
    Entry.FALL: ("▼", "bad"),
    Entry.REMINDER: ("!", "warning"),
    Entry.OVERRIDE: ("✎", "accent"),
}


def gauge(fighter: cards.Fighter, after: cards.Fighter | None = None, short: bool = False) -> Gauge:
    if fighter.state is State.DEAD:
        return Gauge(fighter.health.points, 0, 0, "Dead")
    label = f"{fighter.points}/{fighter.health.points}" + ("" if short else f" {fighter.level}")
    said = f"Health {fighter.points} of {fighter.health.points}, {fighter.level}"
    return Gauge(fighter.health.points, fighter.points, fighter.points - (after or fighter).points, label, said)


def track(fighter: beads.Fighter, after: beads.Fighter | None = None) -> Track:
    if fighter.kind is Kind.SPIRIT:
        label = f"Essence {max(0, fighter.boxes - fighter.wounds)}/{fighter.boxes}"
        said = label
    else:
        label = counted(fighter.wounds, "wound") + (f", {fighter.aggravated} agg." if fighter.aggravated else "")
        said = f"{counted(fighter.wounds, 'wound')} of {fighter.boxes}"
        said += f", {fighter.aggravated} aggravated" if fighter.aggravated else ""
    if fighter.free_levels:
        label += f", {fighter.free_levels} free"
        said += f", {counted(fighter.free_levels, 'free level')}"
    coming = max(0, (after or fighter).wounds - fighter.wounds)
    normal = fighter.wounds - fighter.aggravated
    return Track(fighter.boxes, normal, fighter.aggravated, fighter.free_levels, coming, label, said=said)


def meter(campaign: Campaign, who: str, system: System | None = None) -> Gauge | Track:
    """Under this system or, with none, under whichever she has been hurt."""
    status = campaign.status(who)
    usual = campaign.has(Feature.HEALTH_POINTS) and (status.damage or not status.wounds)
    if system.has(Feature.HEALTH_POINTS) if system else usual:
        return gauge(fighters.card_fighter(campaign, who))
    return track(fighters.bead_fighter(campaign, who))


def pull_words(pull: Pull) -> str:
    """A Pull's size, with its sum."""
    return f"Pull {tell(pull.sum) if pull.sum else pull.size}"


def odds_words(pull: Pull) -> str:
    aim = "success" if pull.need is None else f"the {pull.need} needed"
    return f"{percent(float(pull.chance))} chance of {'frenzy' if pull.tests_frenzy else aim}"


def rule_chips(session: Session, rules: Iterable[str]) -> tuple[Chip, ...]:
    return tuple(
        Chip(rule, partial(session.help_wanted.emit, rule), "muted", flat=True, hint=f"Read rule {rule}")
        for rule in rules
    )


def clock(timestamp: float) -> str:
    try:
        return time.strftime("%H:%M", time.localtime(timestamp))
    except (OverflowError, OSError, ValueError):
        return "--:--"


def countdown(seconds: float) -> str:
    whole = max(0, -int(-seconds // 1))
    return f"{whole // 60}:{whole % 60:02}"


def line_words(line: Line) -> str:
    """With its amount, and without its reasons."""
    return tell(line.fact) if line.amount is None else f"{tell(line.fact)}: {line.amount}"


def line_row(session: Session, line: Line, rules: int = 3) -> Row:
    mark, tone = MARKS.get(line.kind, ("", "text" if line.amount else "muted"))
    why = explain(line.reasons)
    return Row(
        key=line.id,
        lead=mark if line.amount is None else str(line.amount),
        lead_tone=tone,
        title=tell(line.fact),
        detail=f"{line.struck.capitalize()}. {why}" if line.struck else why,
        chips=rule_chips(session, line.rules[-rules:]),
        struck=line.struck is not None,
        doing="" if line.amount is None else str(line.amount),
    )


def gravest_first(lines: Iterable[Line]) -> list[Line]:
    """A death or a fall must not be below the fold."""
    return sorted(lines, key=lambda line: line.kind not in (Entry.DEATH, Entry.FALL))
