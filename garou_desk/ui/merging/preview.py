"""What a merge would bring, with its questions first."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit, QSizePolicy, QWidget

from garou_desk.campaign.looks import Picture
from garou_desk.campaign.merging.asking import Asked, Option
from garou_desk.campaign.merging.gathering import Answers, Gathered
from garou_desk.campaign.merging.news import Tidings
from garou_desk.campaign.merging.questions import Choice
from garou_desk.lab.work import Progress
from garou_desk.printing.art import Album
from garou_desk.rules.facts import Fact
from garou_desk.ui.merging.laptops import last_heard
from garou_desk.ui.saving.dialogs import message
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.album import album_of
from garou_desk.ui.shared.runner import Runner
from garou_desk.ui.shared.runner_bar import RunnerBar
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Elided, breakable, button, clear, column, holder, label, row
from garou_desk.ui.widgets.keyboard import action_for, is_key, pressed
from garou_desk.ui.widgets.overlays import Overlay
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Density, LazyRows, Row
from garou_desk.wording import counted, tell

_MOST_QUESTIONS_SHOWN = 4
_MOST_PROBLEMS = 3
_WIDTH = 980
# The six lines of an attribute card.
_VALUE_HEIGHT = 130
_ALL_KEYS = {Key.ALL_OURS: Choice.OURS, Key.ALL_THEIRS: Choice.THEIRS}


class MergePreview(Overlay):
    """An answer can raise or settle other questions, so ``gathering`` works it all out again after each."""

    def __init__(
        self,
        source: QWidget,
        session: Session,
        gathered: Gathered,
        gathering: Callable[[Answers, Progress], Gathered],
        problems: Sequence[str],
        accepted: Callable[[Gathered], object],
    ) -> None:
        self._gathered, self._gathering, self._accepted = gathered, gathering, accepted
        self._session, self._answers, self._waiting_to_merge = session, Answers(), False
        self._asked: list[tuple[str, Asked]] = []
        self.headline = message()
        trouble = [message(in_brief(problems), "warning")] if problems else []
        self.questions = RowList("Questions", Density.LINE, Columns(lead=26, figure=230))
        self.news = RowList("What comes across", Density.TWO_LINES, empty="Nothing, as the answers stand.")
        self._open, self._options = label(role="heading"), row()
        everything = (
            button("4  All ours", partial(self._prefer, Choice.OURS), "quiet"),
            button("5  All theirs", partial(self._prefer, Choice.THEIRS), "quiet"),
        )
        self._asking = holder(column(row((self._open, 1), *everything), self.questions, self._options, gap=6))
        self._merge = button("Merge  ↵", self.accept, "primary")
        heard = "; ".join(last_heard(session, gathered.campaign))
        foot = row((Elided(f"Last heard from: {heard}" if heard else "", "muted"), 1))
        coming = label("What comes across", "heading"), (self.news, 1)
        super().__init__(source, "Merge", self.headline, *trouble, self._asking, *coming, foot, width=_WIDTH)
        self.card.setFixedHeight(min(px(720), self.window().height() - 30))
        self.runner = Runner(self)
        for part in (RunnerBar(self.runner, "Merging"), button("Cancel", self.dismiss), self._merge):
            foot.addWidget(part)
        self.runner.refused.connect(session.refuse)
        self.questions.moved.connect(self._show_options)
        self._show(gathered)
        (self.questions if self._asked else self.news).setFocus()

    def accept(self) -> None:
        self._waiting_to_merge = self.runner.busy
        if self.runner.busy:
            return
        if self._gathered.unanswered(self._answers):
            self._go_to_open()
            return
        self.dismiss()
        if self._gathered.change:
            self._accepted(self._gathered)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_key(event, Key.ANSWER) and self._asked:
            self._answer(Key.ANSWER.spelt.split().index(pressed(event)))
        elif (choice := action_for(event, _ALL_KEYS)) and self._asked:
            self._prefer(choice)
        elif event.key() in RowList.STEPPING_KEYS and self._asked and not self.questions.hasFocus():
            QApplication.sendEvent(self.questions, QKeyEvent(event.type(), event.key(), Qt.KeyboardModifier.NoModifier))
        else:
            super().keyPressEvent(event)

    def _answer(self, place: int) -> None:
        copy, asked = self._asked[self.questions.currentIndex().row()]
        if place < len(asked.options):
            given = {**self._answers.given, (copy, asked.question.id): asked.options[place].choice}
            self._take(Answers(given, self._answers.prefer))

    def _prefer(self, side: Choice) -> None:
        """For those that are still open or, if none is, for all."""
        self._take(Answers(self._answers.given if self._gathered.unanswered(self._answers) else {}, side))

    def _take(self, answers: Answers) -> None:
        self._answers, self._waiting_to_merge = answers, False
        self._show_questions()
        self.runner.run(partial(self._gathering, answers), self._show)

    def _show(self, gathered: Gathered) -> None:
        self._gathered = gathered
        arrivals = gathered.arrivals
        self._asked = [(arrival.name, each) for arrival in arrivals for each in arrival.questions]
        self.headline.setText(breakable("\n".join(tell(each.headline) for each in arrivals)))
        self.headline.setVisible(bool(arrivals))
        several = sum(bool(each.news.tidings) for each in arrivals) > 1
        tidings = [(each, arrival.source if several else "") for arrival in arrivals for each in arrival.news.tidings]
        self.news.show_rows(LazyRows(tidings, lambda each: _news_row(*each)))
        self._show_questions()
        if self._waiting_to_merge:
            self.accept()

    def _show_questions(self) -> None:
        count, left = len(self._asked), len(self._gathered.unanswered(self._answers))
        self._asking.setVisible(bool(count))
        self._open.setText(f"{counted(count, 'question')}: {f'{left} open' if left else 'all answered'}")
        self._merge.setEnabled(not left)
        self.questions.setFixedHeight(px(Density.LINE.value) * min(count, _MOST_QUESTIONS_SHOWN) + 2)
        self.questions.show_rows(LazyRows(self._asked, lambda each: self._question_row(*each)))
        self._go_to_open()

    def _go_to_open(self) -> None:
        """To the next that is open, from where she is."""
        at = max(0, self.questions.currentIndex().row())
        places = [*range(at, len(self._asked)), *range(at)]
        self.questions.select_at(next((each for each in places if self._chosen(*self._asked[each]) is None), at))
        self._show_options()

    def _chosen(self, copy: str, asked: Asked) -> Option | None:
        choice = self._answers.to(copy, asked.question)
        return next((option for option in asked.options if option.choice is choice), None)

    def _question_row(self, copy: str, asked: Asked) -> Row:
        chosen, title = self._chosen(copy, asked), tell(asked.fact)
        options = [f"{number}, {tell(o.title)}: {tell(o.value)[:200]}" for number, o in enumerate(asked.options, 1)]
        return Row(
            key=f"{copy} {asked.question.id}",
            title=title,
            hint=title,
            lead="✓" if chosen else "?",
            lead_tone="muted" if chosen else "accent",
            caption=tell(chosen.title) if chosen else "",
            doing="" if chosen else ". ".join(options),
        )

    def _show_options(self) -> None:
        clear(self._options)
        if not self._asked:
            return
        copy, asked = self._asked[max(0, self.questions.currentIndex().row())]
        values = [tell(option.value) for option in asked.options]
        # A button would cut a long name at both ends, and its key with it. The chosen one is bold, and so wider.
        room = px(_WIDTH) * 3 // 4 // len(values)
        for place, option in enumerate(asked.options):
            title, chosen = tell(option.title), option is self._chosen(copy, asked)
            words = self.fontMetrics().elidedText(f"{place + 1}  {title}", Qt.TextElideMode.ElideRight, room)
            choose = button(words, partial(self._answer, place), "primary" if chosen else "")
            choose.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            shown = row((_value_box(title, values[place], values), 1), gap=4)
            if option.picture:
                shown.insertWidget(0, _thumbnail(album_of(self._session), option.picture, title))
            self._options.addLayout(column(choose, shown, gap=4), 1)


def _thumbnail(album: Album, picture: Picture, name: str) -> QLabel:
    """A pasted picture has no name to tell it by."""
    made, side = QLabel(), px(_VALUE_HEIGHT)
    pixmap = QPixmap(QSize(side, side) * made.devicePixelRatio())
    pixmap.setDevicePixelRatio(made.devicePixelRatio())
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        album.draw(painter, picture, QRectF(0, 0, side, side))
    made.setPixmap(pixmap)
    made.setAccessibleName(f"Picture: {name}")
    return made


def _value_box(name: str, value: str, values: Sequence[str]) -> QPlainTextEdit:
    """A long text opens where the values begin to differ."""
    box = QPlainTextEdit(value, readOnly=True)
    box.setAccessibleName(name)
    box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    box.setFixedHeight(px(_VALUE_HEIGHT))
    box.setTabStopDistance(px(44))
    cursor = box.textCursor()
    shared = next((place for place, letters in enumerate(zip(*values, strict=False)) if len(set(letters)) > 1), 0)
    cursor.setPosition(shared)
    box.setTextCursor(cursor)
    return box


def in_brief(problems: Sequence[str]) -> str:
    more = [f"There are {len(problems) - _MOST_PROBLEMS} more like these."] * (len(problems) > _MOST_PROBLEMS)
    return "\n".join([*problems[:_MOST_PROBLEMS], *more])


def _news_row(tidings: Tidings, source: str) -> Row:
    subject, detail = tell(tidings.subject), tell(Fact("news_about", facts=tidings.facts))
    return Row(key=subject, title=subject, aside=f"from {source}" if source else "", detail=detail, hint=detail)
