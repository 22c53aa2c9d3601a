"""The after-game report, as Markdown or HTML."""

import html
import re
from collections import Counter
from collections.abc import Iterator

from attrs import frozen

from garou_desk.campaign import secrets
from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.state import Campaign
from garou_desk.wording import STORYTELLER, explain, tell

_SECTIONS = {
    "Deaths": (Entry.DEATH, Entry.REVIVAL),
    "Battle scars": (Entry.SCAR,),
    "Items that changed hands": (Entry.ITEM,),
}
_PRIVATE_SECTIONS = {"Rulings": (Entry.OVERRIDE,), "Notes": (Entry.NOTE,)}
_IN_A_FIGHT = (Entry.FIGHT, Entry.FALL, Entry.DEATH)
_STYLE = "body{font:16px/1.5 system-ui,sans-serif;max-width:46em;margin:2em auto;padding:0 1em}h2{margin-top:1.6em}"


@frozen
class Block:
    """A heading of this depth, over a list."""

    depth: int
    heading: str
    items: tuple[str, ...] = ()


def report(campaign: Campaign, for_players: bool) -> list[Block]:
    """The players' version has no points, reasons, notes, rulings or hidden foes."""
    if for_players:
        reader = secrets.players(campaign)
        lines = secrets.public_lines(campaign, reader)
    else:
        reader, lines = STORYTELLER, [line for line in campaign.chronicle if not line.struck]

    def told(line: Line, placed: bool = True) -> str:
        text = tell(line.fact, reader)
        if why := explain(line.reasons, reader):
            text += f" ({why})"
        where = f", {line.fight_name}" if line.fight and not for_players else ""
        return f"{text}. Time period {line.period}{where}." if placed else text

    whose = "players'" if for_players else "Storyteller's"
    blocks = [Block(1, f"{campaign.settings.name}: the {whose} report")]
    fights: dict[str, list[Line]] = {}
    for line in lines:
        if line.fight:
            fights.setdefault(line.fight, []).append(line)
    rounds = Counter(line.fight for line in campaign.chronicle if line.kind is Entry.ROUND and not line.struck)
    blocks.append(Block(2, "Fights", () if fights else ("None.",)))
    for number, its in enumerate(fights.values(), 1):
        # A fight's name is the Storyteller's, and may give a foe away.
        name = f"Fight {number}" if for_players else its[-1].fight_name
        items = [told(line, placed=False) for line in its if line.kind in _IN_A_FIGHT]
        blocks.append(
            Block(3, f"{name}, time period {its[0].period}", (*items, f"Rounds played: {rounds[its[0].fight]}"))
        )
    for heading, kinds in (_SECTIONS if for_players else _SECTIONS | _PRIVATE_SECTIONS).items():
        blocks.append(Block(2, heading, tuple(told(line) for line in lines if line.kind in kinds) or ("None.",)))
    return blocks


def as_markdown(blocks: list[Block]) -> str:
    def parts() -> Iterator[str]:
        for block in blocks:
            yield f"{'#' * block.depth} {_plain(block.heading)}"
            if block.items:
                yield "\n".join(f"- {_plain(item)}" for item in block.items)

    return "\n\n".join(parts()) + "\n"


def as_html(blocks: list[Block]) -> str:
    title = html.escape(blocks[0].heading)
    parts = [
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n<style>{_STYLE}</style>'
    ]
    for block in blocks:
        parts.append(f"<h{block.depth}>{html.escape(block.heading)}</h{block.depth}>")
        if block.items:
            parts += ["<ul>", *(f"<li>{html.escape(item)}</li>" for item in block.items), "</ul>"]
    return "\n".join(parts) + "\n</html>\n"


def _plain(text: str) -> str:
    """Text that Markdown shows as typed."""
    text = re.sub(r"([\\`*_\[\]<>&#|~$])", r"\\\1", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)
