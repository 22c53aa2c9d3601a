"""What a campaign keeps of a character beside her traits: her status, her totals and the designer's fields."""

from collections.abc import Mapping, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

from attrs import define, evolve, field

from garou_desk.campaign.commands import awards, status
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.games import MAX_AWARD
from garou_desk.campaign.records import Character, FieldKind, Life, OwnField
from garou_desk.campaign.state import Campaign
from garou_desk.exchange import cells, report
from garou_desk.exchange.own_fields import key_of
from garou_desk.exchange.reading import Entry, Finding, Place, Reading, Verdict
from garou_desk.exchange.review import Review
from garou_desk.rules.advancement import Track
from garou_desk.rules.limits import MAX_NAME


def career_values(campaign: Campaign, who: str) -> dict[str, Any]:
    """By column key. A track in which she has no entry is missing."""
    totals, own = campaign.totals.get(who, {}), campaign.characters[who].own
    values: dict[str, Any] = {"status": campaign.life(who), **{track.value: totals.get(track) for track in Track}}
    for each in campaign.settings.own_fields:
        counter = each.kind is FieldKind.COUNTER
        values[key_of(each)] = totals.get(each.id) if counter else cells.clean(own.get(each.id, ""))
    return values


@define
class Career:
    """How one row changes her. ``details`` is that in words, for the preview."""

    character: Character
    review: Review
    details: list[str] = field(factory=list)
    # A newcomer's death is no event of this game, so it goes straight into her status.
    arrives_dead: bool = False
    life: tuple[Life, Place] | None = None
    # Each track's difference, and the cell that asks for it.
    differences: list[tuple[str, int, Place]] = field(factory=list)

    def apply(self, draft: Draft) -> None:
        """Once her sheet is in the draft."""
        who = self.character.id
        if self.life:
            life, place = self.life
            if Life.DEAD in (life, draft.campaign.life(who)):
                status.rule_status(draft, who, _reason(place), dead=life is Life.DEAD)
            status.set_life(draft, who, life)
        for track, left, place in self.differences:
            if not left:
                awards.enter(draft, who, track, 0, _reason(place), brought_in=True)
            # A total may be more than one entry can hold.
            while amount := max(-MAX_AWARD, min(MAX_AWARD, left)):
                awards.enter(draft, who, track, amount, _reason(place), brought_in=True)
                left -= amount


def plan_career(
    entry: Entry, character: Character, campaign: Campaign, fields: Sequence[OwnField], reading: Reading, review: Review
) -> Career:
    """``fields`` includes those that the import makes."""
    career = Career(character, review)
    if life := entry.values.get("status"):
        _plan_life(career, life, entry.where("status"), campaign, reading)
    totals = campaign.totals.get(character.id, {})
    for track in Track:
        _plan_total(career, entry, track.value, track.value, track.value, totals)
    for each in fields:
        if each.kind is FieldKind.COUNTER:
            _plan_total(career, entry, key_of(each), each.id, each.name, totals)
        elif key_of(each) in entry.values:
            _plan_value(career, each, entry.values[key_of(each)] or "")
    if character.id not in campaign.characters:
        _plan_zeros(career, entry, fields)
    return career


def _plan_zeros(career: Career, entry: Entry, fields: Sequence[OwnField]) -> None:
    """A newcomer's total of 0 is an entry too, or it would be exported as a blank."""
    tracks = {track.value: track.value for track in Track}
    tracks |= {key_of(each): each.id for each in fields if each.kind is FieldKind.COUNTER}
    career.differences += [(track, 0, entry.where(key)) for key, track in tracks.items() if entry.values.get(key) == 0]


def _plan_life(career: Career, life: Life, place: Place, campaign: Campaign, reading: Reading) -> None:
    character = career.character
    if character.id not in campaign.characters:
        career.character = evolve(character, retired=life is Life.RETIRED)
        career.arrives_dead = life is Life.DEAD
        career.review.agree({"status": life})
        if life is not Life.ACTIVE:
            career.details.append(f"Status: {life}")
    elif life is (before := campaign.life(character.id)):
        career.review.agree({"status": life})
    elif career.review.takes("Status", before, life, {"status": life}):
        career.life = life, place
        career.details.append(f"Status: {before} → {life}")
        if before is Life.DEAD:
            text = f"{character.name} would come back to life."
            advice = f"The sheet says {life}. If that is out of date, write Dead or clear the cell."
            reading.findings.append(Finding(Verdict.NOTE, place, text, (advice,), revival=True))


def _plan_total(career: Career, entry: Entry, key: str, track: str, name: str, totals: Mapping[str, int]) -> None:
    before = totals.get(track, 0)
    if key not in entry.values:
        return
    if (after := entry.values[key]) == before:
        career.review.agree({key: after})
    elif career.review.takes(name, before, after, {key: after}):
        career.differences.append((track, after - before, entry.where(key)))
        career.details.append(f"{report.change(name, before, after)} ({after - before:+} in the ledger)")


def _plan_value(career: Career, field: OwnField, value: str) -> None:
    own = career.character.own
    before = cells.clean(own.get(field.id, ""))
    if value == before or (field.kind is FieldKind.NUMBER and _same_number(value, before)):
        career.review.agree({key_of(field): before})
        return
    if not career.review.takes(field.name, before, value, {key_of(field): value}):
        return
    kept = {key: each for key, each in {**own, field.id: value}.items() if each}
    career.character = evolve(career.character, own=kept)
    career.details.append(report.change(field.name, before, value))


def _same_number(one: str, other: str) -> bool:
    """A spreadsheet saves 1.50 as 1.5."""
    try:
        return Decimal(one) == Decimal(other)
    except InvalidOperation:
        return False


def _reason(place: Place) -> str:
    return f"Imported from {place.sheet}"[:MAX_NAME]
