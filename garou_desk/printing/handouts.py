"""What the full pages say: the bead-packing list, the roster's cells, and who gets which cards."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from garou_desk.campaign import fighters, secrets, standing
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.printing.blocks import Block, Columns, Heading, Prose, Tick, Ticks
from garou_desk.printing.faces import DOT, in_each_form
from garou_desk.printing.packets import Packet, packets
from garou_desk.rules.beads.bag import Bead
from garou_desk.rules.cards.health import State
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Form
from garou_desk.wording import counted


@frozen
class Handout:
    """``note`` goes under the title. Text shrinks to fit ``one_page`` before it takes a second."""

    title: str
    note: str
    blocks: tuple[Block, ...]
    columns: int = 1
    one_page: bool = False


@frozen
class Swap:
    """What a reprint has for one packet, and what is to come out of it."""

    packet: Packet
    give: tuple[Tick, ...]
    collect: tuple[Tick, ...]


def who_gets_which(campaign: Campaign, swaps: Sequence[Swap]) -> Handout:
    blocks: list[Block] = []
    for swap in swaps:
        blocks.append(Heading(f"{swap.packet.recipient}: {swap.packet.name}"))
        if swap.give:
            blocks.append(Ticks(swap.give, unbroken=True))
        if swap.collect:
            blocks += [Prose("Collect from her:"), Ticks(swap.collect, unbroken=True)]
    note = f"{campaign.settings.name}{DOT}Hand these out, and collect the old ones."
    note += _warning(campaign, (swap.packet for swap in swaps))
    return Handout("Who gets which cards", note, tuple(blocks), columns=2)


def beads_to_pack(campaign: Campaign, who: str) -> tuple[dict[Bead, int], dict[Bead, int]]:
    """Her bag as in Homid, and the spare beads that her forms and her cards can add to it (P1)."""
    plain, *others = in_each_form(campaign, who)
    in_force = {source.id for source in plain.worn}
    idle = [effect for card in campaign.usable(who) if card.id not in in_force for effect in card.effects]
    bag, spares = {bead: plain.bag.count(bead) for bead in Bead}, {}
    for bead, count in bag.items():
        spares[bead] = max(each.bag.count(bead) for each in (plain, *others)) - count
        spares[bead] += sum(max(0, effect.by) for effect in idle if effect.what == f"{bead.lower()}_beads")
    return bag, spares


def beads_in_words(beads: Mapping[Bead, int]) -> str:
    return ", ".join(f"{count} {bead}" for bead, count in beads.items() if count)


def bead_list(campaign: Campaign) -> Handout:
    rows, totals = [], dict.fromkeys(Bead, 0)
    for packet, character in _people(campaign):
        bag, spares = beads_to_pack(campaign, character.id)
        for bead in Bead:
            totals[bead] += bag[bead] + spares[bead]
        rows.append((character.name, packet.recipient, *map(str, bag.values()), beads_in_words(spares)))
    header = ("Character", "Player", "Fire (red)", "Skill (green)", "Other", "Spare, outside the bag")
    total = Prose(f"In all, with the spares: {counted(len(rows), 'bag')}, {beads_in_words(totals)}.", bold=True)
    homid = form_name(campaign, Form.HOMID)
    note = f"{campaign.settings.name}{DOT}Bags are packed for {homid}. Spares are for other forms, Gifts and gear."
    note += _warning(campaign, (packet for packet, _ in _people(campaign)))
    return Handout("Bead-packing list", note, (total, Columns(header, tuple(rows))) if rows else (NOBODY,))


def roster(campaign: Campaign, now: datetime) -> tuple[str, list[tuple[str, ...]]]:
    """Its note and its rows: enough to carry on without the laptop. No other print has Mob Scores or notes."""
    rows: list[tuple[str, ...]] = []
    for packet, character in _people(campaign):
        who = character.id
        left = standing.pool_marks(campaign, who)
        if campaign.has(Feature.SKILL_BURNS):
            left += standing.skill_marks(campaign, who)
        status, held = campaign.status(who), []
        for card in campaign.usable(who):
            own = " ".join(character.card_notes.get(card.id, "").split())
            held.append(standing.held_mark(campaign, who, card) + (f" ({own})" if own else ""))
        mob_score = f"Mob Score {character.mob_score}" if campaign.has(Feature.MOB_SCORE) else ""
        health = [*_health(campaign, who), *standing.state_marks(campaign, who), *status.scars]
        rows.append(
            (
                f"{character.name} ({packet.player})" if packet.player else character.name,
                ", ".join(health),
                ", ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in left),
                ", ".join(held),
                DOT.join(filter(None, (mob_score, " ".join(character.notes.split())))),
            )
        )
    settings = campaign.settings
    note = DOT.join((settings.name, f"Time period {settings.period}", f"{now:%Y-%m-%d %H:%M}", _NOT_FOR_PLAYERS))
    return note, rows


NOBODY = Prose("The cast is empty.")
_NOT_FOR_PLAYERS = "Not for players"


def _warning(campaign: Campaign, listed: Iterable[Packet]) -> str:
    """For the note on a list that the Storyteller needs whole, if it names someone hidden."""
    return f" {_NOT_FOR_PLAYERS}." if any(secrets.is_hidden(campaign, packet.who) for packet in listed) else ""


def _people(campaign: Campaign) -> list[tuple[Packet, Character]]:
    cast = ((packet, campaign.characters[packet.who]) for packet in packets(campaign) if packet.who)
    return [(packet, character) for packet, character in cast if not character.template]


def _health(campaign: Campaign, who: str) -> list[str]:
    lines = ["Dead"] if standing.is_dead(campaign, who) else []
    if campaign.has(Feature.HEALTH_POINTS):
        fighter = fighters.card_fighter(campaign, who)
        down = ", down" if fighter.state is State.DOWN else ""
        lines.append(f"{fighter.level} {fighter.points}/{fighter.health.points}{down}")
    if campaign.has(Feature.WOUNDS):
        bead = fighters.bead_fighter(campaign, who)
        aggravated = f", {bead.aggravated} aggravated" if bead.aggravated else ""
        lines.append(f"Wounds {bead.wounds}/{bead.boxes}{aggravated}")
        if bead.free_levels:
            lines.append(counted(bead.free_levels, "free level"))
    return lines
