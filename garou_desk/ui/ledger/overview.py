"""Everyone's totals at once, with those who are ready for a Rank first."""

from functools import partial

from attrs import evolve
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import ledger
from garou_desk.campaign.records import Character, Life
from garou_desk.rules.advancement import RENOWN, Track
from garou_desk.ui.ledger import awarding
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, holder, label, row
from garou_desk.ui.widgets.overlays import Choice, Picker, matching
from garou_desk.ui.widgets.rowpaint import Columns, lined_up
from garou_desk.ui.widgets.rows import Cell, Density, Row

_EMPTY = "Nobody has Renown or experience yet. Press Award…, or Ctrl+K, a name, and “+2 glory held the ford”."


class Overview(Picker):
    """Enter on a row opens her page in Cast."""

    def __init__(self, source: QWidget, session: Session) -> None:
        self._session, self._window = session, source.window()
        self._rows: dict[Choice, Row] = {}
        self.summary = label(role="muted")
        super().__init__(source, "Renown and experience", [], width=1040)
        self.search.setPlaceholderText("Type a name, a pack or a Rank")
        self._refresh()
        session.changed.connect(self._refresh)

    def _body(self, most: int) -> QWidget:
        self.list.setFixedHeight(px(Density.LINE.value) * most + 2)
        window, session = self._window, self._session
        give = button("Experience for all who came…", partial(awarding.give_experience, window, session))
        award = button("Award…", partial(awarding.award, window, session, ()))
        return holder(column(self.list, row((self.summary, 1), give, award, button("Close", self.dismiss))))

    def _refresh(self) -> None:
        campaign = self._session.campaign
        people = [each for each in campaign.active_first() if each.id in campaign.totals]
        living = (each.id for each in people if campaign.life(each.id) is Life.ACTIVE)
        ready = {who for who in living if ledger.rank_earned(campaign, who)}
        self._rows = {}
        for each in sorted(people, key=lambda each: each.id not in ready):
            choice = Choice(
                campaign.name(each.id), partial(self._session.show, "cast", each.id), f"{each.pack} {each.rank}"
            )
            self._rows[choice] = self._row(each, each.id in ready)
        columns = lined_up(list(self._rows.values()), Density.LINE, Columns(lead=18))
        self.list.columns = evolve(columns, cells=tuple(width + px(12) for width in columns.cells))
        flagged = f"★ {len(ready)} ready for the next Rank.  " if ready else ""
        self.summary.setText(f"{flagged}Enter opens her page in Cast." if people else "")
        self._narrow()

    def _narrow(self) -> None:
        self.found = matching(list(self._rows), self.search.text())
        self.list.empty = "Nothing matches." if self._rows else _EMPTY
        self.list.show_rows([evolve(self._rows[choice], key=str(i)) for i, choice in enumerate(self.found)])
        self.list.select_at(0)

    def _row(self, character: Character, ready: bool) -> Row:
        campaign, who = self._session.campaign, character.id
        figures = {track.value: ledger.total(campaign, who, track) for track in RENOWN}
        figures["Renown"] = ledger.renown(campaign, who) or 0
        figures["Experience"] = ledger.total(campaign, who, Track.EXPERIENCE)
        life, earned = campaign.life(who), ledger.rank_earned(campaign, who)
        standing = Cell(character.rank if life is Life.ACTIVE else life.value)
        return Row(
            key=who,
            lead="★" if ready else "",
            lead_tone="accent",
            title=campaign.name(who),
            cells=(standing, *(Cell(f"{name} {total}".replace("-", "−")) for name, total in figures.items())),
            detail=f"Ready for {earned.name}" if earned and ready else "",
            dim=life is not Life.ACTIVE,
        )
