"""The part of preflight that needs fonts: text that overflows, and letters that no font has."""

from collections.abc import Iterable

from garou_desk.campaign.state import Campaign
from garou_desk.printing.job import Steps
from garou_desk.printing.layout import lay_out
from garou_desk.printing.packets import packets, pieces
from garou_desk.printing.paper import CardSize
from garou_desk.printing.preflight import Finding
from garou_desk.printing.style import PLAIN
from garou_desk.printing.typefaces import require_fonts

_SHOWN = 6


def proofread(campaign: Campaign, card: CardSize, found: list[Finding]) -> Steps:
    """Adds to ``found``. A card is named once, however many hold it."""
    require_fonts()
    everyone, seen = packets(campaign), set[tuple[str, str]]()
    if letters := missing_letters([campaign.settings.name]):
        found.append(Finding(f"No installed font has {letters}, in the campaign's name.", ""))
    for done, packet in enumerate(everyone, 1):
        for piece in pieces(campaign, packet.who):
            face = piece.face()
            shared = piece.source in campaign.cards
            name = piece.name if shared else f"{packet.name}'s {piece.name} card"
            if (count := len(lay_out(face, card))) > 1 and (piece.source, "") not in seen:
                seen.add((piece.source, ""))
                found.append(Finding(f"Too long for one card, so it prints as {count}: {name}.", piece.source))
            # Her name is on all her cards, and is mended in one place.
            own = piece.source == f"{packet.who}/Character"
            letters = missing_letters(text for text in face.words if own or text != face.owner)
            if letters and (piece.source, letters) not in seen:
                seen.add((piece.source, letters))
                found.append(Finding(f"No installed font has {letters}, on {name}.", piece.source))
        yield done / len(everyone)


def missing_letters(texts: Iterable[str]) -> str:
    """By code, since the screen cannot show them either."""
    codes = [f"U+{ord(letter):04X}" for letter in sorted(set("".join(texts))) if not PLAIN.text.has_glyph(letter)]
    more = f" or {len(codes) - _SHOWN} more" if len(codes) > _SHOWN else ""
    return ", ".join(codes[:_SHOWN]) + more
