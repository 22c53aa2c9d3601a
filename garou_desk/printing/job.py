"""From what the user asked for to a list of pages. The work comes in steps, so it can be watched and stopped."""

from collections.abc import Callable, Collection, Generator, Mapping
from datetime import datetime
from enum import Enum
from functools import partial

from attrs import define, field, frozen

from garou_desk.campaign import secrets
from garou_desk.campaign.appearance import CHECKLIST, appearance
from garou_desk.campaign.state import Campaign
from garou_desk.printing import handouts, pages
from garou_desk.printing.art import Album
from garou_desk.printing.blocks import Prose, Tick, Ticks
from garou_desk.printing.drawing import Page
from garou_desk.printing.faces import DOT, Face
from garou_desk.printing.layout import lay_out
from garou_desk.printing.packets import Packet, Piece, is_changed, packets, pieces
from garou_desk.printing.pages import Part
from garou_desk.printing.paper import Backs, Setup
from garou_desk.printing.rules_sheet import rules_sheet
from garou_desk.printing.typefaces import require_fonts
from garou_desk.rules.systems import Feature

# Each step yields the share of the work that is done.
Steps = Generator[float, None, None]
# By Packet.who: these of its pieces or, with None, all of them.
Selection = Mapping[str, Collection[Piece] | None]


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
    # The index of each extra's first page.
    starts: dict[Extra, int] = field(factory=dict, init=False)
    _sheet: list[Part] = field(factory=list, init=False)
    _recipients: dict[str, str] = field(factory=dict, init=False)
    _sheets: int = field(default=0, init=False)

    @property
    def duplex(self) -> Backs:
        """The calibration page is two-sided even before backs are chosen."""
        backs = self.order.setup.backs
        return Backs.LONG_EDGE if backs is Backs.NONE and Extra.CALIBRATION in self.order.extras else backs

    def plan(self) -> Steps:
        """Lay out the order, a packet or an extra at each step."""
        require_fonts()
        selection = self.order.selection
        chosen = [packet for packet in packets(self.campaign) if selection is None or packet.who in selection]
        handed = []
        for done, packet in enumerate(chosen, 1):
            if lines := self._add_packet(packet, selection[packet.who] if selection else None):
                handed.append((packet, lines))
            yield done / len(chosen)
        self._end_sheet()
        if self.order.changed_only and handed:
            self.pages[:0] = self._handout(handouts.who_gets_which(self.campaign, handed))
        for extra in Extra:
            if extra in self.order.extras:
                self.starts[extra] = len(self.pages)
                self.pages += self._extra(extra)
                yield 1.0

    def _add_packet(self, packet: Packet, wanted: Collection[Piece] | None) -> list[Tick]:
        order, faces, lines = self.order, [], []
        for piece in pieces(self.campaign, packet.who):
            if wanted is not None and piece not in wanted:
                continue
            face = piece.face()
            if not order.changed_only or is_changed(self.campaign, face):
                count = len(lay_out(face, order.setup.card))
                name = f"{piece.name} ({count}\N{NO-BREAK SPACE}cards)" if count > 1 else piece.name
                lines.append(Tick(name, f"rev. {face.revision}"))
                faces.append(face)
        self.faces += faces
        if faces and order.checklists and wanted is None and not order.changed_only:
            faces.insert(0, self._checklist(packet, lines))
        player = packet.player.casefold()
        # A sheet that a player may be handed uncut has no hidden character on it.
        exposed = secrets.is_hidden(self.campaign, packet.who) and any(self._recipients)
        if faces and (exposed or (order.setup.fresh_sheets and player not in self._recipients)):
            self._end_sheet()
        for face in faces:
            for index in range(len(lay_out(face, order.setup.card))):
                self._recipients.setdefault(player, packet.recipient)
                self._sheet.append((face, index))
                self.cards += 1
                if len(self._sheet) == len(order.setup.places):
                    self._end_sheet()
        return lines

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
        setup, parts, label = self.order.setup, self._sheet, DOT.join(self._recipients.values())
        self._sheet, self._recipients, self._sheets = [], {}, self._sheets + 1
        self.pages.append(partial(pages.fronts, parts, setup, label, self._sheets))
        if self.duplex is not Backs.NONE:
            self.pages.append(self._blank if setup.backs is Backs.NONE else partial(pages.backs, parts, setup))

    def _extra(self, extra: Extra) -> list[Callable[[], Page]]:
        match extra:
            case Extra.RULES:
                return self._handout(rules_sheet(self.campaign))
            case Extra.BEADS:
                return self._handout(handouts.bead_list(self.campaign)) if self.campaign.has(Feature.PULL_BAG) else []
            case Extra.ROSTER:
                return self._handout(handouts.roster(self.campaign, datetime.now()))
            case Extra.CALIBRATION:
                return [partial(_ready, page) for page in pages.calibration(self.order.setup)]

    def _handout(self, handout: handouts.Handout) -> list[Callable[[], Page]]:
        """In duplex it takes whole sheets, so that the roster is never on the back of something for players."""
        made = [partial(_ready, page) for page in pages.handout_pages(handout, self.order.setup)]
        return [*made, self._blank] if len(made) % 2 and self.duplex is not Backs.NONE else [*made]

    def _blank(self) -> Page:
        return Page(self.order.setup.paper.size, [])


def finish(steps: Steps) -> None:
    """Take every step at once."""
    for _ in steps:
        pass


def _ready(page: Page) -> Page:
    return page
