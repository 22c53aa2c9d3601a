"""One character's Renown and experience."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import ledger
from garou_desk.campaign.commands import ranks
from garou_desk.campaign.games import Award
from garou_desk.campaign.state import Campaign
from garou_desk.rules.advancement import RENOWN, Track
from garou_desk.ui.ledger import awarding, spending
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, breakable, button, column, holder, label, literal, row
from garou_desk.ui.widgets.keyboard import deletes, is_key
from garou_desk.ui.widgets.overlays import side_by_side
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Chip, Density, LazyRows, Row
from garou_desk.wording import signed

_EMPTY = "Nothing is entered yet. Press Award…, or from anywhere Ctrl+K, her name, and “+2 glory held the ford”."
_ALL_RENOWN = "Renown"
_LONGEST_RANK = 20


class LedgerPage(QWidget):
    """Whoever embeds it calls ``show_for`` after each change."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._who = session, ""
        # The table that her entries were picked from, which a change to anything else leaves the same.
        self._table: Mapping[str, Award] | None = None
        self._entries: list[Award] = []
        self._figures = {name: label(role="title") for name in (*RENOWN, _ALL_RENOWN, Track.EXPERIENCE)}
        captions = {Track.EXPERIENCE.value: "Unspent experience"}
        tiles = [
            holder(column(label(captions.get(name, name), "caption"), figure, gap=0))
            for name, figure in self._figures.items()
        ]
        self._totals = holder(side_by_side(tiles))
        self._counters = Elided(role="muted")
        self.rank = label(wrap=True)
        self._advance = button("", self._rise, "primary")
        self.list = RowList("Her ledger", Density.LINE, empty=_EMPTY)
        self.list.marks_current = False
        self.list.installEventFilter(self)
        award = button("Award…", lambda: awarding.award(self, session, [self._who]))
        spend = button("Spend experience…", lambda: spending.spend(self, session, self._who))
        self._keys = Elided("In the list, Enter edits and Delete deletes.", "caption")
        self.setLayout(
            column(
                self._totals,
                self._counters,
                row((self.rank, 1), self._advance),
                row(award, spend, None),
                (self.list, 1),
                self._keys,
                gap=10,
            )
        )
        self.setFocusProxy(award)
        self.setEnabled(False)

    def show_for(self, who: str) -> None:
        campaign = self._session.campaign
        self.setEnabled(who in campaign.characters)
        if who not in campaign.characters:
            self._who = ""
            self.list.show_rows([])
            return
        if who != self._who or campaign.awards is not self._table:
            self._table, self._entries = campaign.awards, ledger.entries(campaign, who)
        if who != self._who:
            self.list.scrollToTop()
        self._who = who
        self._show_totals(campaign)
        self._show_rank(campaign)
        self._show_entries(campaign)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not (event.key() in ENTER_KEYS or is_key(event, Key.DELETE)):
            return False
        # The workspace around may have a use of its own for these keys.
        event.accept()
        entry = self._session.campaign.awards.get(self.list.current)
        if entry and event.type() == QEvent.Type.KeyPress:
            if event.key() in ENTER_KEYS:
                awarding.edit_entry(self, self._session, entry)
            elif deletes(event):
                awarding.delete_entry(self._session, entry)
        return True

    def _rise(self) -> None:
        if self._session.do(ranks.advance, self._who):
            character = self._session.campaign.characters[self._who]
            self._session.say(f"{character.name} is now {character.rank}.")

    def _show_totals(self, campaign: Campaign) -> None:
        hers = {**campaign.totals.get(self._who, {}), _ALL_RENOWN: ledger.renown(campaign, self._who) or 0}
        for name, figure in self._figures.items():
            figure.setText(str(hers.get(name, 0)).replace("-", "−"))
        self._totals.setVisible(bool(self._entries))
        counters = {key: name for key, name in ledger.tracks(campaign).items() if key not in self._figures}
        self._counters.setText("  ·  ".join(f"{name} {hers[key]}" for key, name in counters.items() if key in hers))
        self._counters.setVisible(bool(self._counters.text()))

    def _show_rank(self, campaign: Campaign) -> None:
        written = campaign.characters[self._who].rank.strip()
        table, earned = campaign.settings.advancement, ledger.rank_earned(campaign, self._who)
        hers = f"Rank: {written}." if written else "No Rank yet."
        if earned:
            ahead = f"★ She has the Renown for {earned.name}, which needs {earned.renown}."
            self._advance.setText(literal(f"Advance to {earned.name[:_LONGEST_RANK]}"))
        elif following := table.next_rank(written):
            short = following.renown - (ledger.renown(campaign, self._who) or 0)
            ahead = f"{following.name} needs {following.renown} Renown"
            ahead += f": {short} more." if self._entries else "."
        elif table.rank_number(written) is None and written:
            ahead = "That is not among the Ranks in Rules, so the next cannot be told."
        else:
            ahead = "There is none higher."
        self.rank.setText(breakable(f"{hers}  {ahead}", 30))
        if not earned and self._advance.hasFocus():
            self.setFocus()
        self._advance.setVisible(earned is not None)

    def _show_entries(self, campaign: Campaign) -> None:
        """The latest first, under the title of each game. Those of a counter that is gone are left out."""
        tracks = ledger.tracks(campaign)
        items: list[int | Award] = []
        shown = (each for each in reversed(self._entries) if each.track in tracks)
        for game, entries in groupby(shown, key=lambda each: each.game):
            items += [game, *entries]

        def make(item: int | Award) -> Row:
            if isinstance(item, int):
                game = campaign.game(item)
                return Row(key=f"game {item}", title=game.title, caption=game.date, dim=True)
            chips = (
                Chip("Edit", partial(awarding.edit_entry, self, self._session, item), "accent", flat=True),
                Chip("Delete", partial(awarding.delete_entry, self._session, item), "muted", flat=True),
            )
            title = f"    {signed(item.amount)} {tracks[item.track]}"
            return Row(key=item.id, title=title, detail=item.reason, chips=chips)

        self.list.show_rows(LazyRows(items, make))
        self._keys.setVisible(bool(items))
