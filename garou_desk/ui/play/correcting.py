"""Correcting an earlier round: the fight's own panel shows that round on a copy of the campaign."""

from collections.abc import Callable
from functools import partial

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.desk import Desk
from garou_desk.campaign.history import Motion, Step
from garou_desk.campaign.past import PastRound
from garou_desk.campaign.play import corrections
from garou_desk.campaign.play.corrections import Correction
from garou_desk.campaign.play.differences import Difference, differences
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.spoken.preview import difference
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.ui.play.announcer import announcer_of
from garou_desk.ui.play.panels import PANELS
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.meters import line_words
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, breakable, button, column, label, row
from garou_desk.ui.widgets.overlays import Choice, Overlay, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, Row
from garou_desk.wording import counted, explain, tell


def choose_round(source: QWidget, session: Session, key: str, then: Callable[[PastRound], object]) -> None:
    campaign = session.campaign
    noun = kind_of(campaign.fights[key]).round_noun
    choices = [
        Choice(f"{noun.capitalize()} {past.number}", partial(then, past), _gist(campaign, past), "", str(past.number))
        for past in reversed(corrections.correctable(campaign, key))
    ]
    if choices:
        Picker(source, f"Correct which {noun}?", choices, width=760)
    else:
        session.refuse(f"This fight has no earlier {noun} on record. Undo takes back the latest steps.")


def _gist(campaign: Campaign, past: PastRound) -> str:
    """Its moves or, with none, its counts."""
    said = {who: move.value for who, move in past.left.last_moves.items()}
    if not said:
        sight = kind_of(past.entered).sight(corrections.rewound(campaign, past), past.entered, {})
        return ", ".join(f"{tell(Fact('text', text=each.who))} {each.draw.drawn}" for each in sight.places if each.draw)
    return ", ".join(f"{campaign.name(who)} {move}" for who, move in said.items())


class CorrectionPage(QWidget):
    """Nothing that is done here reaches the real campaign until she agrees to the differences."""

    def __init__(self, session: Session, past: PastRound, leave: Callable[[], object]) -> None:
        super().__init__()
        self._session, self.past, self._leave = session, past, leave
        desk = Desk(corrections.rewound(session.campaign, past), world=session.desk.world)
        self.trial = Session(session.store, session.preferences, self, desk)
        self.trial.refused.connect(session.refused)
        self.trial.said.connect(session.said)
        self.trial.help_wanted.connect(session.help_wanted)
        self._announcer = announcer_of(session)
        if self._announcer:
            self._announcer.follow(self.trial)
        self.trial.changed.connect(self._changed)
        self.panel = PANELS[type(past.entered)](self.trial, desk.campaign.fights[past.entered.id])
        self.panel.rehearse(("Show what changes", self.show_differences))
        words = f"Correcting {self.panel.kind.round_noun} {past.number}"
        advice = "Enter it as it really was, with the usual keys. Nothing changes until you agree."
        banner = QFrame()
        banner.setProperty("role", "overlay")
        cancel = button("Cancel  Esc", leave, "quiet")
        banner.setLayout(row(label(words, "strong"), (Elided(advice, "muted"), 1), cancel, gap=12, margin=6))
        self.setLayout(column(banner, (self.panel, 1), gap=4))
        self.setAccessibleName(words)
        self.setFocusProxy(self.panel)
        self._announce(words, advice, "Escape cancels")

    def refresh(self) -> None:
        self.panel.refresh(self.trial.campaign.fights[self.panel.key])

    def show_differences(self) -> None:
        session = self._session
        try:
            correction = corrections.worked_out(session.campaign, self.past, self.trial.campaign, session.desk.world)
        except Refusal as refusal:
            session.refused.emit(refusal, None)
            return
        shown = Differences(self, correction, partial(self._correct, correction))
        self._announce(*shown.summary)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        else:
            event.ignore()

    def _announce(self, *parts: str) -> None:
        if self._announcer:
            for part in parts:
                self._announcer.add(part)

    def _correct(self, correction: Correction) -> None:
        session, noun = self._session, self.panel.kind.round_noun
        self._leave()
        if session.do(corrections.correct, correction):
            stop = f" The replay stopped: {tell(correction.stop)}" if correction.stop else ""
            session.say(f"{noun.capitalize()} {correction.number} is corrected.{stop}")

    def _changed(self, step: Step) -> None:
        if step.motion is not Motion.UNDO and not corrections.is_rehearsal(self.trial.campaign, self.past):
            self.trial.desk.undo()
            self._session.refuse("A correction changes what was entered in a round. Escape goes back to the fight.")
            return
        self._session.withdrawn.emit()
        self.refresh()


class Differences(Overlay):
    """What a correction would change: in each round, and in how everyone stands."""

    def __init__(self, source: QWidget, correction: Correction, agree: Callable[[], object]) -> None:
        self._agree = agree
        now, then = (each.fights[correction.fight] for each in (correction.after, correction.before))
        noun = kind_of(now).round_noun
        self.lines = RowList("What changes", Density.TWO_LINES, Columns(lead=30, figure=76), "No result changes.")
        self.lines.show_rows([_line_row(each, noun) for each in differences(correction)])
        changed = (difference(correction.before, correction.after, who) for who in then.members)
        people = sorted((each for each in changed if each.changes), key=lambda each: not each.grave)
        self.people = RowList("Before and after", Density.LINE, empty="Everyone stands as she does now.")
        self.people.show_rows([Row(key=each.who.id, title=each.who.name, detail=tell(each.fact)) for each in people])
        room = source.window().height() - px(300)
        self.people.setFixedHeight(min(room // 3, px(Density.LINE.value) * max(1, len(people))) + 2)
        most = room - self.people.maximumHeight()
        self.lines.setFixedHeight(min(most, px(Density.TWO_LINES.value) * max(1, len(self.lines.rows))) + 2)
        self.lines.marks_current = self.people.marks_current = False
        self.lines.reaches_chips = self.people.reaches_chips = True
        if correction.stop:
            lost = counted(then.round - now.round, noun)
            words = f"The replay stops at {noun} {now.round}: {tell(correction.stop)} The fight goes on from there"
            ending = label(breakable(f"{words}, with {lost} taken back."), "warning", wrap=True)
        else:
            later = then.round - correction.number - 1
            replayed = f"{counted(later, f'later {noun}')} replayed as entered. " if later else ""
            ends = {(True, False): "The fight is no longer over. ", (False, True): "The fight is now over. "}
            words = f"{replayed}{ends.get((then.over, now.over), '')}Rulings made since then stay."
            ending = label(words, "muted", wrap=True)
        buttons = row(None, button("Back  Esc", self.dismiss), button("Correct it  ↵", self.accept, "primary"))
        parts = self.lines, label("Now → after the correction", "heading"), self.people, ending, buttons
        super().__init__(source, f"Correcting {noun} {correction.number} changes this", *parts, width=780)
        self.lines.setFocus()
        # For a screen reader, which reads only the list that has the focus.
        count = counted(len(self.lines.rows), "difference")
        self.summary = f"{self.title}: {count}", ending.text(), "Enter corrects it, and Escape goes back"

    def accept(self) -> None:
        self.dismiss()
        self._agree()


def _line_row(change: Difference, noun: str) -> Row:
    line = change.now or change.was
    assert line
    made = Row(key=line.id, title=_told(line), caption=f"{noun} {change.round}", doing="")
    if change.now is None:
        return evolve(made, lead="−", lead_tone="muted", detail="no longer happens", struck=True)
    if change.was is None:
        return evolve(made, lead="+", lead_tone="accent", detail=f"new. {explain(line.reasons)}")
    return evolve(made, lead="✎", lead_tone="accent", detail=f"was: {_told(change.was)}")


def _told(line: Line) -> str:
    if line.kind is Entry.ROUND and line.fact.what == "round":
        return explain(line.reasons)
    return line_words(line)
