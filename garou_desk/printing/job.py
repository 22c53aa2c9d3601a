"""From what the user asked for to a list of pages. The work comes in steps, so it can be watched and stopped."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Generator, Iterable, Mapping
from datetime import datetime
from enum import Enum
from functools import partial
from itertools import pairwise, zip_longest

from attrs import define, field

from garou_desk.campaign import secrets
from garou_desk.campaign.appearance import CHECKLIST, appearance
from garou_desk.campaign.records import Printed
from garou_desk.campaign.state import Campaign
from garou_desk.printing import handouts, handover, pages
from garou_desk.printing.art import Album
from garou_desk.printing.blocks import Prose, Tick, Ticks
from garou_desk.printing.drawing import Page
from garou_desk.printing.faces import DOT, Face, Medium
from garou_desk.printing.packets import Packet, Piece, as_printed, is_changed, is_restyled, packets, pieces
from garou_desk.printing.page_layout import lay_out_pages, tag_pages
from garou_desk.printing.pages import Sides, parts_of
from garou_desk.printing.paper import Backs, Setup
from garou_desk.printing.roster import roster_pages
from garou_desk.printing.rules_sheet import rules_sheet
from garou_desk.printing.typefaces import require_fonts
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature
from garou_desk.wording import counted

# Each step yields the share of the work that is done.
Steps = Generator[float, None, None]
# By Packet.who: these of its pieces or, with None, all of them.
Selection = Mapping[str, Collection[Piece] | None]
Drawn = list[tuple[Piece, Face]]
# A bare "sheet" would be taken for a sheet of paper.
_NOUNS = {medium: medium.name.lower() for medium in Medium} | {Medium.SHEET: "character sheet"}


class Extra(Enum):
    RULES = "Rules sheet"
    BEADS = "Bead-packing list"
    ROSTER = "Storyteller's roster"
    CALIBRATION = "Calibration page"


@frozen(kw_only=True)
class Order:
    """With no ``selection``, every packet. A checklist comes only with a whole packet."""

    setup: Setup = field(factory=Setup)
    selection: Selection | None = None
    changed_only: bool = False
    # With ``changed_only``: also what says the same as it did, and only looks different.
    restyled_too: bool = False
    checklists: bool = True
    extras: Collection[Extra] = ()


@define
class Job:
    """``pages`` fills as ``plan`` runs. Each is drawn only when it is wanted, so a huge job stays small."""

    campaign: Campaign
    order: Order
    album: Album = field(factory=Album)
    pages: list[Callable[[], Page]] = field(factory=list, init=False)
    faces: list[Face] = field(factory=list, init=False)
    cards: int = field(default=0, init=False)
    # How many of the chosen pieces only look different, whether or not they are printed. Counted for a reprint alone.
    restyled: int = field(default=0, init=False)
    # How many characters' rows of the roster did not fit.
    shortened: int = field(default=0, init=False)
    # The index of each extra's first page.
    starts: dict[Extra, int] = field(factory=dict, init=False)
    # The prints of deleted characters, which a reprint lists to be collected.
    collected: list[Printed] = field(factory=list, init=False)
    _media: Counter[Medium] = field(factory=Counter, init=False)
    _names: dict[str, str] = field(factory=dict, init=False)
    _swaps: list[handouts.Swap] = field(factory=list, init=False)
    _sheet: list[Sides] = field(factory=list, init=False)
    _recipients: dict[str, str] = field(factory=dict, init=False)
    _sheets: int = field(default=0, init=False)

    @property
    def duplex(self) -> Backs:
        """The calibration page is two-sided even before backs are chosen."""
        backs = self.order.setup.backs
        return Backs.LONG_EDGE if backs is Backs.NONE and Extra.CALIBRATION in self.order.extras else backs

    @property
    def contents(self) -> str:
        """Such as "12 cards and 1 handout on 3 pages"."""
        counts = {each: self._media[each] for each in Medium} | {Medium.CARD: self.cards}
        words = [counted(count, _NOUNS[medium]) for medium, count in counts.items() if count]
        listed = " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
        return f"{listed} on {counted(len(self.pages), 'page')}" if words else ""

    @property
    def prints(self) -> list[Printed]:
        """What to record once it has come out."""
        fresh = (face for face in self.faces if is_changed(self.campaign, face) or is_restyled(self.campaign, face))
        return [as_printed(face, self._names[face.key]) for face in fresh]

    def plan(self) -> Steps:
        """Lay out the order, a part of a packet or an extra at each step."""
        require_fonts()
        selection, setup = self.order.selection, self.order.setup
        chosen = [packet for packet in packets(self.campaign) if selection is None or packet.who in selection]
        yield 0
        on_paper = defaultdict(list)
        for printed in self.campaign.printed.values():
            on_paper[printed.holder].append(printed)
        for done, packet in enumerate(chosen, 1):
            for _ in self._add_packet(packet, selection[packet.who] if selection else None, on_paper[packet.who]):
                yield (done - 1) / len(chosen)
            yield done / len(chosen)
        self._end_sheet()
        if setup.shop:
            return
        for medium in (Medium.BADGE, Medium.LABEL):
            if tags := [face for face in self.faces if face.medium is medium]:
                # They are cut apart, so none may have another on its back.
                self.pages += [side for page in tag_pages(tags, setup) for side in self._whole_sheets([page])]
        if chosen and self.order.changed_only:
            self._note_deleted(on_paper)
        if self._swaps:
            self.pages[:0] = self._whole_sheets(self._handout(handouts.who_gets_which(self.campaign, self._swaps)))
        for extra in Extra:
            if extra in self.order.extras:
                self.starts[extra] = len(self.pages)
                self.pages += self._whole_sheets(self._extra(extra))
                yield 1.0

    def emptying(self) -> Steps:
        """Drop what ``plan`` has made, a little at each step."""
        for made in (self.pages, self.faces, self._swaps):
            while made:
                del made[-20:]
                yield 0

    def _add_packet(self, packet: Packet, wanted: Collection[Piece] | None, on_paper: Iterable[Printed]) -> Steps:
        order, setup = self.order, self.order.setup
        everything = pieces(self.campaign, packet.who)
        drawn = self._to_print(everything, wanted)
        self.faces += [face for _, face in drawn]
        self._media.update(face.medium for _, face in drawn)
        self._names |= {face.key: piece.name for piece, face in drawn}
        yield 0
        cards = self._cards(drawn)
        yield 0
        if order.changed_only:
            held = {piece.face().key for piece in everything} if packet.who and wanted is None else None
            gone = handover.gone(self.campaign, packet.who, held, on_paper) if held else ()
            self._note_swap(packet, drawn, gone)
        elif drawn and order.checklists and wanted is None:
            cards[:0] = map(Sides, parts_of(self._checklist(packet, [self._line(*each) for each in drawn]), setup))
        if drawn and self._starts_sheet(packet):
            self._end_sheet()
        for piece, face in drawn:
            if piece.medium in (Medium.SHEET, Medium.HANDOUT):
                self.pages += self._whole_sheets(lay_out_pages(face, setup))
        for card in cards:
            self._recipients.setdefault(packet.player.casefold(), packet.recipient)
            self._sheet.append(card)
            self.cards += 1
            if setup.shop or len(self._sheet) == len(setup.places):
                self._end_sheet()

    def _to_print(self, everything: list[Piece], wanted: Collection[Piece] | None) -> Drawn:
        order = self.order
        possible = [piece for piece in everything if piece.medium is Medium.CARD or not order.setup.shop]
        faces = {piece: piece.face() for piece in possible if wanted is None or piece in wanted}
        if order.changed_only:
            restyled = {piece for piece, face in faces.items() if is_restyled(self.campaign, face)}
            self.restyled += len(restyled)
            due = restyled if order.restyled_too else set()
            faces = {piece: face for piece, face in faces.items() if piece in due or is_changed(self.campaign, face)}
        if order.setup.backs is not Backs.NONE:
            # A secret face and its public one are then a single card, so neither is printed alone.
            for secret, public in pairwise(possible):
                if public.public and (secret in faces or public in faces):
                    faces |= {secret: secret.face(), public: public.face()}
        return [(piece, faces[piece]) for piece in possible if piece in faces]

    def _cards(self, drawn: Drawn) -> list[Sides]:
        """With backs, a public face is the back of its secret one. Without, it is the next card."""
        setup, cards = self.order.setup, list[Sides]()
        start = 0
        for piece, face in drawn:
            if piece.medium is not Medium.CARD:
                continue
            parts = parts_of(face, setup)
            if piece.public and setup.backs is not Backs.NONE:
                pairs = zip_longest(cards[start:], parts)
                cards[start:] = [Sides(card.front, part) if card else Sides(part) for card, part in pairs]
            else:
                start = len(cards)
                cards += map(Sides, parts)
        return cards

    def _line(self, piece: Piece, face: Face) -> Tick:
        count = len(parts_of(face, self.order.setup)) if piece.medium is Medium.CARD else 1
        name = f"{piece.name} ({count}\N{NO-BREAK SPACE}cards)" if count > 1 else piece.name
        return Tick(name, f"rev. {face.revision}")

    def _note_swap(self, packet: Packet, drawn: Drawn, gone: Iterable[handover.Copy]) -> None:
        copies = (handover.next_copy(self.campaign, face, piece.name) for piece, face in drawn)
        collect = [Tick(copy.name, copy.old_words) for copy in copies if copy.replaces]
        collect += [Tick(copy.name, "no longer hers") for copy in gone]
        if drawn or collect:
            self._swaps.append(handouts.Swap(packet, tuple(self._line(*each) for each in drawn), tuple(collect)))

    def _note_deleted(self, on_paper: Mapping[str, list[Printed]]) -> None:
        for each in self.campaign.departed.values():
            if hers := on_paper.get(each.id):
                packet = Packet(each.id, f"{each.name} (deleted)", each.player)
                self._note_swap(packet, [], handover.gone(self.campaign, each.id, (), hers))
                self.collected += hers

    def _starts_sheet(self, packet: Packet) -> bool:
        # A sheet that a player may be handed uncut has no hidden character on it.
        if secrets.is_hidden(self.campaign, packet.who) and any(self._recipients):
            return True
        fresh = self.order.setup.fresh_sheets and not self.order.changed_only
        return fresh and packet.player.casefold() not in self._recipients

    def _checklist(self, packet: Packet, lines: list[Tick]) -> Face:
        return Face(
            key=f"{packet.who}/Checklist",
            title=packet.name,
            band="Checklist",
            owner=packet.name if packet.who else packet.recipient,
            blocks=(Prose(f"For {packet.player or 'the Storyteller'}"), Ticks(tuple(lines))),
            campaign=self.campaign.settings.name,
            appearance=appearance(self.campaign, CHECKLIST, self.campaign.characters.get(packet.who)),
        )

    def _end_sheet(self) -> None:
        if not self._sheet:
            return
        setup, cards, label = self.order.setup, self._sheet, DOT.join(self._recipients.values())
        self._sheet, self._recipients, self._sheets = [], {}, self._sheets + 1
        if setup.shop:
            sides = (False,) if setup.backs is Backs.NONE else (False, True)
            self.pages += [partial(pages.for_shop, cards[0], setup, back) for back in sides]
            return
        self.pages.append(partial(pages.fronts, cards, setup, label, self._sheets))
        if self.duplex is not Backs.NONE:
            self.pages.append(self._blank if setup.backs is Backs.NONE else partial(pages.backs, cards, setup))

    def _extra(self, extra: Extra) -> list[Page]:
        campaign, setup = self.campaign, self.order.setup
        match extra:
            case Extra.RULES:
                return self._handout(rules_sheet(campaign))
            case Extra.BEADS:
                return self._handout(handouts.bead_list(campaign)) if campaign.has(Feature.PULL_BAG) else []
            case Extra.ROSTER:
                made, self.shortened = roster_pages(campaign, datetime.now(), setup)
                return made
            case Extra.CALIBRATION:
                return pages.calibration(setup, pages.extras_style(campaign))

    def _handout(self, handout: handouts.Handout) -> list[Page]:
        return pages.handout_pages(handout, self.order.setup, pages.extras_style(self.campaign))

    def _whole_sheets(self, made: list[Page]) -> list[Callable[[], Page]]:
        """In duplex, nothing is on the back of something that is meant for someone else."""
        ready = [partial(_ready, page) for page in made]
        return [*ready, self._blank] if len(made) % 2 and self.duplex is not Backs.NONE else [*ready]

    def _blank(self) -> Page:
        return Page(self.order.setup.paper.size, [])


def finish(steps: Steps) -> None:
    """Take every step at once."""
    for _ in steps:
        pass


def _ready(page: Page) -> Page:
    return page
