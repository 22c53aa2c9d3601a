"""What to hand to one player, or to a pack."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.carry_over import carried_by
from garou_desk.campaign.commands import prints
from garou_desk.printing.handover import Handover, Handovers
from garou_desk.ui.printing.entry import print_changes
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, button, column, row
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Density, Row, link
from garou_desk.wording import counted


def packet_words(handover: Handover) -> str:
    """Nothing, if she has on paper just what she should."""
    if handover.never_printed:
        return "never printed"
    if handover.to_print or handover.gone:
        return "packet changed"
    return "to hand over" if handover.waiting else ""


class ToHand(QWidget):
    def __init__(self, session: Session, handovers: Handovers) -> None:
        super().__init__()
        self._session, self._handovers = session, handovers
        self._everyone: Sequence[str] = ()
        self._heading = Elided(role="strong")
        self._print = button("", self.print_these, "link", "Print only what is new or changed (Ctrl+Shift+P)")
        self.list = RowList("To hand over", Density.LINE)
        self.list.empty = "Type a name, or click one, to see her new cards, her beads and what she carries over."
        self.list.marks_current = False
        self._heading.setMinimumHeight(px(28))
        self.setLayout(column(row((self._heading, 1), self._print), (self.list, 1), gap=4))

    def show_for(self, everyone: Sequence[str]) -> None:
        campaign = self._session.campaign
        self._everyone = everyone = [who for who in everyone if who in campaign.characters]
        rows: list[Row] = []
        for who in everyone:
            if len(everyone) > 1:
                rows.append(Row(key=who, title=campaign.name(who).upper(), dim=True))
            rows += self._rows(who)
        self.list.show_rows(rows)
        self._heading.setText(f"For {', '.join(map(campaign.name, everyone))}" if everyone else "To hand over")
        count = sum(self._handovers.of(campaign, who).to_print for who in everyone)
        self._print.setText(f"Print {counted(count, 'card')}…")
        self._print.setVisible(count > 0)

    def print_these(self) -> None:
        if self._everyone:
            print_changes(self, self._session, self._everyone)
        else:
            self._session.say("Type a name or click one first.")

    def take_back(self) -> None:
        """The card on the current row, if it is one to take back. On the row of what is waiting, that is given."""
        place = self.list.currentIndex().row()
        for chip in self.list.rows[place].chips if place >= 0 else ():
            chip.action()

    def _rows(self, who: str) -> Iterator[Row]:
        campaign = self._session.campaign
        handover = self._handovers.of(campaign, who)
        yield from self._card_rows(who, handover)
        if handover.bag:
            spares = f"spare: {handover.spares}" if handover.spares else ""
            yield Row(key="beads", title=f"Her beads: {handover.bag}", detail=spares)
        for carry, words in carried_by(campaign, who).items():
            yield Row(key=carry, title=f"{carry}: {words}", caption="she carries")

    def _card_rows(self, who: str, handover: Handover) -> Iterator[Row]:
        if handover.never_printed:
            names = ", ".join(copy.name for copy in handover.new)
            yield Row(key="packet", title="Her whole packet", caption="never printed", tone="warning", hint=names)
            return
        for copy in handover.new:
            yield Row(key=copy.key, title=copy.name, caption="new", tone="warning")
        for copy in handover.changed:
            caption = f"changed: take back {copy.old_words}" if copy.replaces else "changed"
            yield Row(key=copy.key, title=copy.name, caption=caption, tone="warning")
        for copy in handover.gone:
            done = link("Got it", partial(self._session.do, prints.take_back, copy.key, copy.name))
            yield Row(key=copy.key, title=f"Take back {copy.name}", chips=(done,), hint="It is no longer hers.")
        if handover.waiting:
            yield from self._waiting_rows(who, handover)
        elif not handover.to_print:
            yield Row(key="packet", title="Her packet is as last printed", detail=counted(len(handover.same), "card"))
        # She may have come, and left without a reprint.
        if revised := [f"{copy.name} rev. {copy.revision}" for copy in handover.same if copy.revision > 1]:
            yield Row(key="revised", title=f"She should have {', '.join(revised)}")

    def _waiting_rows(self, who: str, handover: Handover) -> Iterator[Row]:
        """Her coming is enough to clear these by the next game. The link is for what is printed while she is here."""
        waiting = handover.waiting
        given = link("Given", partial(self._session.do, prints.hand_out, who, [copy.key for copy in waiting]))
        whole = not handover.same and not all(copy.replaces for copy in waiting)
        title = "Hand over her packet" if whole else f"Hand over {counted(len(waiting), 'card')}"
        names = ", ".join(copy.name for copy in waiting)
        yield Row(key="waiting", title=title, chips=(given,), hint=f"Printed since she last came: {names}")
        for copy in waiting:
            if copy.replaces or not whole:
                caption = f"printed: take back {copy.old_words}" if copy.replaces else "printed: new"
                yield Row(key=copy.key, title=f"{copy.name} rev. {copy.revision}", caption=caption, tone="warning")
