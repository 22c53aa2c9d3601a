"""Frenzy prompts and timers (Z1 to Z3), and offers to carry hurt over (E12).

They wait above the fight, and never block a round.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer

from garou_desk.campaign.commands import pulls
from garou_desk.campaign.play import crossing
from garou_desk.campaign.play.bead_fight import bead_fights
from garou_desk.campaign.standing import is_dead
from garou_desk.lab.words import percent
from garou_desk.rules.beads.frenzy import FORBIDS, Frenzy
from garou_desk.rules.systems import Feature
from garou_desk.ui.play.bag_panel import BagPanel
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.meters import countdown
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.overlays import Choice, Picker, numbered
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, Row, link
from garou_desk.wording import counted, tell

_MOST_SHOWN = 3


class Prompts(RowList):
    def __init__(self, session: Session, bag: BagPanel) -> None:
        super().__init__("Prompts", Density.TIGHT, Columns(lead=44))
        self._session, self._bag = session, bag
        # The fight on show.
        self.fight = ""
        self.marks_current = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self.refresh)

    def refresh(self) -> None:
        campaign = self._session.campaign
        fights = (fight for fight in bead_fights(campaign) if not fight.over)
        causes = {each.id: "provoked by a card" for each in campaign.statuses.values() if each.provoked}
        causes |= {who: "first injury" for fight in fights for who in fight.prompts}
        rows = [self._test(who, cause) for who, cause in causes.items() if not is_dead(campaign, who)]
        timers = [self._timer_row(each.id, each.frenzy) for each in campaign.statuses.values() if each.frenzy]
        rows = rows + timers if campaign.has(Feature.FRENZY) else []
        rows = self._offers() + rows
        self.show_rows(rows)
        self.setFixedHeight(px(Density.TIGHT.value) * min(_MOST_SHOWN, len(rows)) + 2)
        self.setVisible(bool(rows))
        if timers:
            self._timer.start()
        else:
            self._timer.stop()

    def choose(self) -> None:
        """The same answers, from the keyboard."""
        choices = [Choice(f"{chip.text}: {row.title}", chip.action) for row in self.rows for chip in row.chips]
        if choices:
            Picker(self, "Answer a prompt", numbered(choices), width=620)
        else:
            self._session.say("No frenzy test is waiting. M, then “Frenzy test”, calls for one.")

    def _offers(self) -> list[Row]:
        campaign, rows = self._session.campaign, []
        if (fight := campaign.fights.get(self.fight)) is None or fight.over:
            return []
        for who in fight.hurt_elsewhere:
            if offered := crossing.offer(campaign, fight, who):
                answers = {"Carry over": True, "Leave it": False}
                chips = tuple(link(words, partial(self._answer, who, carry)) for words, carry in answers.items())
                title, detail = f"{campaign.name(who)} was hurt under the other rules", f"{tell(offered[1])} (E12)"
                if len(campaign.fights_of(who)) > 1:
                    title = f"{campaign.name(who)}'s hurt would leave the other fight"
                rows.append(
                    Row(key=f"hurt {who}", lead="Z", lead_tone="warning", title=title, detail=detail, chips=chips)
                )
        return rows

    def _answer(self, who: str, carry: bool) -> None:
        self._session.do(crossing.answer, self.fight, who, carry)

    def _test(self, who: str, cause: str) -> Row:
        campaign = self._session.campaign
        pull = pulls.frenzy_pull(campaign, who)
        return Row(
            key=f"test {who}",
            lead="Z",
            lead_tone="warning",
            title=f"Frenzy test for {campaign.name(who)}",
            detail=f"{cause}: {counted(pull.size, 'bead')}, {percent(float(pull.chance))}",
            chips=(
                link("Draw", partial(self._in_bag, who, self._bag.draw)),
                link("Type it", partial(self._in_bag, who, self._bag.ask_count)),
                link("Skip", partial(self._session.do, pulls.waive_test, who)),
            ),
        )

    def _in_bag(self, who: str, action: Callable[[], None]) -> None:
        self._bag.show_frenzy(who)
        action()

    def _timer_row(self, who: str, frenzy: Frenzy) -> Row:
        now = self._session.desk.world.now()
        name, left = self._session.campaign.name(who), frenzy.until - now
        do = self._session.do
        if frenzy.delayed:
            title, detail = f"{name} holds the frenzy back", "must leave its cause" if left > 0 else "the minute is up"
            chips = [
                link("Frenzies", partial(do, pulls.begin_frenzy, who)),
                link("Got away", partial(do, pulls.end_frenzy, who)),
            ]
        else:
            title, detail = f"{name} is in frenzy", tell(FORBIDS) if left > 0 else "the ten minutes are up"
            chips = [link("Delay, 1 Will", partial(do, pulls.delay_frenzy, who))] if frenzy.delayable(now) else []
            chips.append(link("End", partial(do, pulls.end_frenzy, who)))
        return Row(key=who, lead=countdown(left), lead_tone="bad", title=title, detail=detail, chips=tuple(chips))
