"""The part of preflight that needs Qt: text that overflows, typefaces and letters that lack, and coarse pictures."""

from collections.abc import Iterable, Iterator

from attrs import evolve
from PySide6.QtGui import QFont, QRawFont

from garou_desk.campaign.looks import Theme
from garou_desk.campaign.state import Campaign
from garou_desk.printing.art import Album
from garou_desk.printing.drawing import Drawing, Strip
from garou_desk.printing.faces import Face, Medium
from garou_desk.printing.finding import Finding, Part, Where, in_theme
from garou_desk.printing.job import Steps
from garou_desk.printing.layout import lay_out, lay_out_back
from garou_desk.printing.look_checks import missing_pictures
from garou_desk.printing.packets import packets, pieces
from garou_desk.printing.page_layout import lay_out_pages, tag_pages
from garou_desk.printing.paper import CardSize, Setup
from garou_desk.printing.resolution import Resolutions
from garou_desk.printing.style import PLAIN
from garou_desk.printing.typefaces import SHIPPED, families, is_available, require_fonts

_SHOWN = 6


def proofread(campaign: Campaign, card: CardSize, found: list[Finding], album: Album | None = None) -> Steps:
    """Adds to ``found``. A card is named once, however many hold it. Pictures are looked at only with an album."""
    require_fonts()
    everyone, seen = packets(campaign), set[tuple[str, str]]()
    written, pictured = _Letters(campaign.theme), Resolutions(campaign, album or Album())
    if letters := missing_letters([campaign.settings.name]):
        found.append(Finding(f"No installed font has {letters}, in the campaign's name.", ""))
    found += _absent_typefaces(campaign.theme)
    for done, packet in enumerate(everyone, 1):
        for index, piece in enumerate(pieces(campaign, packet.who)):
            face = piece.face()
            drawings, is_card = _drawings(face, card), face.medium is Medium.CARD
            name = f"{packet.name}'s {piece.name}{' card' if is_card else ''}"
            name = piece.name if piece.source in campaign.cards else name
            place = Finding("", piece.source, Where.CARDS if is_card else Where.CAST)
            if is_card and len(drawings) > 1 and (piece.source, "") not in seen:
                seen.add((piece.source, ""))
                found.append(evolve(place, text=f"Too long for one card, so it prints as {len(drawings)}: {name}."))
            # Her name is on all her cards, and is mended in one place.
            own = piece.source == f"{packet.who}/Character"
            letters = missing_letters(text for text in face.words if own or text != face.owner)
            if letters and (piece.source, letters) not in seen:
                seen.add((piece.source, letters))
                found.append(evolve(place, text=f"No installed font has {letters}, on {name}."))
            written.note(strips := _strips(drawings), name)
            pictured.note(strips, name, (piece.source, packet.who))
            # All her cards have the same back.
            if index == 0:
                written.note(back := _strips([lay_out_back(face, card)]), "the backs")
                pictured.note(back, "the backs")
            yield (done - 1) / len(everyone)
    found += written.lacking()
    if album:
        found += missing_pictures(campaign, lambda picture: album.size(picture) is not None)
        found += pictured.too_low()


def missing_letters(texts: Iterable[str]) -> str:
    """By code, since the screen cannot show them either."""
    return _few([f"U+{ord(letter):04X}" for letter in sorted(set("".join(texts))) if not PLAIN.text.has_glyph(letter)])


class _Letters:
    """The letters that are drawn in each of a theme's typefaces, each with the first piece that has it."""

    def __init__(self, theme: Theme) -> None:
        typefaces = (each for each in (theme.title_typeface, theme.text_typeface) if each and is_available(each))
        self._letters: dict[str, dict[str, str]] = {each: {} for each in typefaces}

    def note(self, strips: Iterable[Strip], name: str) -> None:
        for strip in strips if self._letters else ():
            for _, _, text, font, _ in strip.words:
                if (letters := self._letters.get(font.family())) is not None:
                    letters.update(dict.fromkeys(set(text).difference(letters), name))

    def lacking(self) -> Iterator[Finding]:
        for typeface, letters in self._letters.items():
            # A built-in typeface and its stand-ins are the same on every laptop, and count as one.
            own = families(typeface) if typeface in SHIPPED else (typeface,)
            lacking = [each for each in sorted(letters) if _is_borrowed(each, own)]
            if lacking:
                text = f"{typeface} lacks {_few(lacking)}, as on {letters[lacking[0]]}. Another typeface stands in."
                yield in_theme(text, Part.FRAME)


def _strips(drawings: Iterable[Drawing]) -> list[Strip]:
    return [strip for drawing in drawings for _, _, strip in drawing]


def _drawings(face: Face, card: CardSize) -> list[Drawing]:
    if face.medium is Medium.CARD:
        return lay_out(face, card)
    whole_pages = face.medium in (Medium.SHEET, Medium.HANDOUT)
    return [page.drawing for page in (lay_out_pages(face, Setup()) if whole_pages else tag_pages([face], Setup()))]


def _absent_typefaces(theme: Theme) -> Iterator[Finding]:
    for typeface in dict.fromkeys((theme.title_typeface, theme.text_typeface)):
        if not is_available(typeface):
            text = f"This computer lacks the typeface {typeface}, so {families(typeface)[1]} stands in."
            yield in_theme(text, Part.FRAME)


def _is_borrowed(letter: str, typefaces: tuple[str, ...]) -> bool:
    """Whether only some other font has it. One that no font has is a finding of its own."""
    if not letter.isprintable() or letter.isspace() or not PLAIN.text.has_glyph(letter):
        return False
    return not any(QRawFont.fromFont(QFont([each])).supportsCharacter(ord(letter)) for each in typefaces)


def _few(letters: list[str]) -> str:
    more = f" or {len(letters) - _SHOWN} more" if len(letters) > _SHOWN else ""
    return ", ".join(letters[:_SHOWN]) + more
