"""Frenzy timers and tests (Z1 to Z3), leftovers from an earlier scene, and offers to carry hurt over (E12).

Each has one line above the fight, however many fighters it concerns, and none blocks a round.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve
from PySide6.QtCore import Qt, QTimer

from garou_desk.campaign.commands import pulls
from garou_desk.campaign.fights import Fight
from garou_desk.campaign.play import crossing, leftovers
from garou_desk.campaign.play.leftovers import Leftover
from garou_desk.lab.words import percent
from garou_desk.rules.beads.frenzy import FORBIDS, Frenzy
from garou_desk.rules.frozen import frozen
from garou_desk.rules.systems import Feature
from garou_desk.ui.play.announcer import announcer_of, panel_on_show
from garou_desk.ui.play.leftover_words import leftover_words
from garou_desk.ui.play.names import cut, short_names
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.meters import DOT, countdown
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets import rowpaint, screen_reader
from garou_desk.ui.widgets.overlays import Choice, Picker, numbered
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Chip, Density, Row, link
from garou_desk.wording import counted, tell

if TYPE_CHECKING:
    from garou_desk.ui.play.bag_panel import BagPanel

# Not a letter, since a narration opens with the keyboard in a text field.
_MOST_LINES = 3
_MOST_NAMED = 4
# What a line of timers needs for its own words.
_TIMERS_FRAME = 120


@frozen
class _Prompt:
    """A line. If it stands for several fighters, ``answers`` makes the rows whose chips Z offers in its place."""

    row: Row
    answers: Callable[[], Sequence[Row]] | None = None


class Prompts(RowList):
    def __init__(self, session: Session, bag: Callable[[], "BagPanel"]) -> None:
        super().__init__("Prompts", Density.TIGHT, Columns(lead=44))
        self._session, self._bag = session, bag
        # The fight on show.
        self.fight = ""
        # The fight, and the kind of fight, whose panel it follows in the order of Tab.
        self._follows: tuple[str, type] | None = None
        self._questions: list[_Prompt] = []
        self.marks_current, self.reaches_chips = False, True
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._timer = QTimer(self, interval=500)
        self._timer.timeout.connect(self._tick)
        self.hide()

    @property
    def left_over(self) -> list[Leftover]:
        fight = self._session.campaign.fights.get(self.fight)
        return leftovers.waiting(self._session.campaign, fight) if fight else []

    def refresh(self) -> None:
        fight = self._session.campaign.fights.get(self.fight)
        on_entry = [self._leftovers(fight), self._offers(fight)] if fight and not fight.over else []
        self._questions = [each for each in (self._tests(fight), *on_entry) if each]
        self._show()
        if fight and self.rows and self._follows != (fight.id, type(fight)) and (panel := panel_on_show(self.window())):
            # Tab goes straight into the panel, and would pass over what was built before it.
            self._follows = fight.id, type(fight)
            self.setTabOrder(panel.primary, self)

    def choose(self) -> None:
        """The same answers, from the keyboard."""
        prompts = filter(None, (*self._questions, self._timers()))
        rows = [row for each in prompts for row in (each.answers() if each.answers else [each.row])]
        if choices := _answers(rows):
            Picker(self, "Answer a prompt", numbered(choices), width=760)
        else:
            self._session.say("No frenzy test is waiting. M, then “Frenzy test”, calls for one.")

    def clear_left_over(self) -> None:
        if whom := [each.who for each in self.left_over]:
            self._session.do(leftovers.clear, self.fight, whom)

    def _lines(self, timers: _Prompt | None) -> list[Row]:
        """The timers come first, so that nothing pushes them out. A fourth line waits for room, or for Z."""
        return [each.row for each in (timers, *self._questions) if each][:_MOST_LINES]

    def _tick(self) -> None:
        rows = self._lines(self._timers())
        if list(map(_gist, rows)) == list(map(_gist, self.rows)):
            self.tick(rows)
        else:
            self._show()

    def _tell_new(self, rows: Sequence[Row]) -> None:
        if announcer := announcer_of(self._session):
            known = {(row.title, row.detail) for row in self.rows}
            new = [
                ", ".join(filter(None, (row.title, row.detail))) for row in rows if (row.title, row.detail) not in known
            ]
            if new:
                announcer.add(". ".join([*new, "Z answers"]))

    def _show(self) -> None:
        timers = self._timers()
        rows = self._lines(timers)
        if rows and screen_reader.listening():
            self._tell_new(rows)
        if not rows and self.hasFocus() and (workspace := self.parentWidget()):
            workspace.setFocus()
        density = Density.TIGHT if len(rows) < _MOST_LINES else Density.SLIM
        self.show_rows(rows, density)
        self.setFixedHeight(px(density.value) * len(rows) + 2)
        self.setVisible(bool(rows))
        if timers:
            self._timer.start()
        else:
            self._timer.stop()

    def _pick(self, title: str, rows: Callable[[], Sequence[Row]]) -> None:
        Picker(self, title, numbered(_answers(rows())), width=760)

    def _several(self, title: str, detail: str, singly: Callable[[], Sequence[Row]], *for_all: Chip) -> _Prompt:
        """One line for several fighters. ``singly`` makes a row for each."""
        row = Row(key=title, lead="Z", lead_tone="warning", title=title, detail=detail, chips=for_all)
        one_by_one = link("One by one…", partial(self._pick, title, singly))
        return _Prompt(evolve(row, chips=(*for_all, one_by_one)), lambda: [row, *singly()])

    # Frenzy tests

    def _tests(self, fight: Fight | None) -> _Prompt | None:
        campaign = self._session.campaign
        due = pulls.tests_due(campaign) if campaign.has(Feature.FRENZY) else []
        if len(due) < 2:
            return _Prompt(self._test(due[0])) if due else None
        # The undo step goes to the first one's fight, which should be the one on show.
        due.sort(key=lambda who: not (fight and who in fight.members))
        return self._several(
            counted(len(due), "frenzy test"),
            ", ".join(short_names(campaign, due).values()),
            lambda: [self._test(who) for who in due],
            link("Draw all", partial(self._draw_all, due)),
            link("Skip all", partial(self._session.do, pulls.waive_tests, due)),
        )

    def _test(self, who: str) -> Row:
        campaign = self._session.campaign
        pull = pulls.frenzy_pull(campaign, who)
        cause = "provoked by a card" if campaign.status(who).provoked else "first injury"
        return Row(
            key=f"test {who}",
            lead="Z",
            lead_tone="warning",
            title=f"Frenzy test for {campaign.name(who)}",
            detail=f"{cause}: {counted(pull.size, 'bead')}, {percent(float(pull.chance))}",
            chips=(
                link("Draw", partial(self._draw, who)),
                link("Type it", partial(self._type_in, who)),
                link("Skip", partial(self._session.do, pulls.waive_test, who)),
            ),
        )

    def _draw(self, who: str) -> None:
        self._bag().show_frenzy(who)
        if self._session.do(pulls.try_frenzy, who):
            self._announce([who])

    def _draw_all(self, due: Sequence[str]) -> None:
        if self._session.do(pulls.try_frenzies, due):
            self._announce(due)

    def _announce(self, tested: Sequence[str]) -> None:
        """The bag and the chronicle may both be out of sight."""
        campaign = self._session.campaign
        raging = [campaign.name(who) for who in tested if campaign.status(who).frenzied]
        self._session.say(f"In frenzy: {', '.join(raging)}." if raging else "No frenzy.")

    def _type_in(self, who: str) -> None:
        self._bag().show_frenzy(who)
        self._bag().ask_count()

    # Frenzy timers

    def _timers(self) -> _Prompt | None:
        campaign = self._session.campaign
        found = [(each.id, each.frenzy) for each in campaign.statuses.values() if each.frenzy]
        if not found or not campaign.has(Feature.FRENZY):
            return None
        frenzies = dict(sorted(found, key=lambda each: each[1].until))

        def rows(*whom: str) -> list[Row]:
            made = (self._timer_row(who, frenzies[who]) for who in whom or frenzies)
            return [evolve(row, detail=f"{row.lead} left") for row in made]

        if len(found) == 1:
            return _Prompt(self._timer_row(*found[0]))
        # Names give way before any timer does. After that, those with the longest to run are behind a link.
        for longest in (14, 7):
            chips = [
                self._timer_chip(who, cut(name, longest), frenzies[who], partial(rows, who))
                for who, name in short_names(campaign, frenzies).items()
            ]
            if self._fit(chips):
                break
        else:
            while chips and not self._fit([*chips, link("99 more…", self.choose)]):
                chips.pop()
            chips.append(link(f"{len(frenzies) - len(chips)} more…", partial(self._pick, "In frenzy", rows)))
        title = f"{len(frenzies)} frenzies"
        row = Row(key="timers", lead="Z", lead_tone="bad", title=title, chips=tuple(chips), hint=tell(FORBIDS))
        row = evolve(row, doing=", ".join(chip.text for chip in chips))
        return _Prompt(row, rows)

    def _timer_chip(self, who: str, name: str, frenzy: Frenzy, rows: Callable[[], Sequence[Row]]) -> Chip:
        left, full_name = countdown(frenzy.until - self._session.desk.world.now()), self._session.campaign.name(who)
        words, tone = (f"{name} holds {left}", "warning") if frenzy.delayed else (f"{name} {left}", "text")
        return Chip(words, partial(self._pick, full_name, rows), tone, hint=f"{full_name}: click to end or delay (Z)")

    def _fit(self, chips: Sequence[Chip]) -> bool:
        line = Row(key="", title="", chips=tuple(chips))
        return rowpaint.fits(line, Density.TIGHT, self.width() - px(_TIMERS_FRAME))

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
        return Row(
            key=who,
            lead=countdown(left),
            lead_tone="bad",
            title=title,
            detail=detail,
            chips=tuple(chips),
            doing=f"{countdown(left)} left",
        )

    # What she brings in

    def _leftovers(self, fight: Fight) -> _Prompt | None:
        campaign, found = self._session.campaign, self.left_over
        if len(found) < 2:
            return _Prompt(self._leftover(fight, found[0], Key.CLEAR_LEFTOVERS.first)) if found else None
        names = short_names(campaign, (each.who for each in found))
        whom = ", ".join(names.values()) if len(names) <= _MOST_NAMED else counted(len(names), "fighter")
        said = list(dict.fromkeys(words for each in found for words in leftover_words(campaign, fight, each)))
        title = f"Left over on {whom}: {said.pop()}" if len(said) == 1 else f"Left over on {whom}"
        if busy := [name for who, name in names.items() if leftovers.other_fights(campaign, fight, who)]:
            said.append(f"in another fight too: {', '.join(busy)}")
        prompt = self._several(
            title,
            DOT.join(said),
            lambda: [self._leftover(fight, each) for each in found],
            link(f"Clear all ({Key.CLEAR_LEFTOVERS.first})", self.clear_left_over),
            link("Keep all", partial(self._session.do, leftovers.keep, fight.id, list(names))),
        )
        return evolve(prompt, row=evolve(prompt.row, lead=Key.CLEAR_LEFTOVERS.first))

    def _leftover(self, fight: Fight, left: Leftover, key: str = "") -> Row:
        campaign, do = self._session.campaign, self._session.do
        others = [other.name for other in leftovers.other_fights(campaign, fight, left.who)]
        return Row(
            key=f"left over {left.who}",
            lead=key,
            lead_tone="warning",
            title=f"Left over on {campaign.name(left.who)}: {DOT.join(leftover_words(campaign, fight, left))}",
            detail=f"clearing counts in {', '.join(others)} too" if others else "from an earlier scene",
            chips=(
                link(f"Clear ({key})" if key else "Clear", partial(do, leftovers.clear, fight.id, [left.who])),
                link("Keep", partial(do, leftovers.keep, fight.id, [left.who])),
            ),
        )

    def _offers(self, fight: Fight) -> _Prompt | None:
        rows = [row for who in fight.hurt_elsewhere if (row := self._offer(fight, who))]
        if len(rows) < 2:
            return _Prompt(rows[0]) if rows else None
        names = ", ".join(short_names(self._session.campaign, (row.key for row in rows)).values())
        return self._several(f"{len(rows)} were hurt under the other rules", f"{names} (E12)", lambda: rows)

    def _offer(self, fight: Fight, who: str) -> Row | None:
        campaign = self._session.campaign
        if (offered := crossing.offer(campaign, fight, who)) is None:
            return None
        chips = tuple(
            link(words, partial(self._session.do, crossing.answer, fight.id, who, carry))
            for words, carry in (("Carry over", True), ("Leave it", False))
        )
        title = f"{campaign.name(who)} was hurt under the other rules"
        if len(campaign.fights_of(who)) > 1:
            title = f"{campaign.name(who)} is hurt in another fight, under the other rules"
        return Row(key=who, lead="Z", lead_tone="warning", title=title, detail=f"{tell(offered[1])} (E12)", chips=chips)


def _gist(row: Row) -> tuple[str, str, int]:
    """What stays the same while its timers run."""
    return row.title, row.detail, len(row.chips)


def _answers(rows: Sequence[Row]) -> list[Choice]:
    return [Choice(f"{chip.text}: {row.title}", chip.action, row.detail) for row in rows for chip in row.chips]
