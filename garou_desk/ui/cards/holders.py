"""Who holds a shared card."""

from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.card_words import count_note
from garou_desk.campaign.commands import cards
from garou_desk.campaign.records import Character
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, button, column, label, row
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Chip, Density, LazyRows, Row

# More than fit on a line.
_NAMED = 30


class Holders(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.card = session, ""
        self._heading = label(role="heading")
        # For the top of the page, so that a designer sees whom an edit reaches.
        self.summary = Elided(role="muted")
        give = button("Give to…", partial(self._choose, False), "link")
        self._take = button("Take from…", partial(self._choose, True), "link")
        self._list = RowList("Holders", Density.LINE, empty="Nobody holds it yet.")
        self._list.marks_current = False
        self.setLayout(column(row(self._heading, None, give, self._take), self._list, gap=2))

    def show_for(self, card: str) -> None:
        self.card = card
        holders = self._cast(holding=True)
        self._heading.setText(f"Held by {len(holders)}" if holders else "Held by")
        self.summary.setText(f"Held by {', '.join(each.name for each in holders[:_NAMED]) or 'nobody'}")
        self._take.setEnabled(bool(holders))
        self._list.show_rows(LazyRows(holders, self._row))
        self._list.setFixedHeight(px(Density.LINE.value) * max(1, min(6, len(holders))) + 2)

    def _cast(self, holding: bool) -> list[Character]:
        return [each for each in self.session.campaign.cast() if (self.card in each.cards) is holding]

    def _row(self, holder: Character) -> Row:
        take = Chip("Take away", partial(self.session.do, cards.take_card, holder.id, self.card), "accent", flat=True)
        campaign = self.session.campaign
        title = holder.name + count_note(campaign, holder.id, campaign.cards[self.card])
        note = " ".join(holder.card_notes.get(self.card, "").split())
        return Row(key=holder.id, title=title, detail=", ".join(filter(None, (holder.player, note))), chips=(take,))

    def _choose(self, holding: bool) -> None:
        command, card = cards.take_card if holding else cards.give_card, self.card

        def run(who: str) -> None:
            if who in self.session.campaign.characters and card in self.session.campaign.cards:
                self.session.do(command, who, card)

        choices = [
            Choice(self.session.campaign.name(each.id), partial(run, each.id), each.player)
            for each in self._cast(holding)
        ]
        name = self.session.campaign.name(card)
        Picker(self, f"Take {name} from" if holding else f"Give {name} to", choices)
