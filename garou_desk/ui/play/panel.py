"""What the panels of all kinds of fight share: the frame, the keys, and the Storyteller's last word."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec

from attrs import evolve
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from garou_desk.campaign import secrets
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play import lifecycle, table
from garou_desk.campaign.play.kind import FightKind
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.state import Campaign, Change, F
from garou_desk.rules.facts import rule_ids
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.reasons import Blow, Event, Happening, Override, Ruled
from garou_desk.rules.traits import Temperament
from garou_desk.ui.play.entrants import JoinOverlay
from garou_desk.ui.play.fold import FOLD_KEY, Fold
from garou_desk.ui.play.phases import PhaseStrip
from garou_desk.ui.play.stage import WIDTH_FOR_BOTH, Stage, narrowed
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.rulings import Rulings, note_field
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, Part, button, column, literal, row
from garou_desk.ui.widgets.fields import NumberField, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns, lined_up
from garou_desk.ui.widgets.rows import Chip, Density, Row, link
from garou_desk.wording import explain, tell

P = ParamSpec("P")
# What Enter does now, and the words for it.
Step = tuple[str, Callable[[], object]]

TEMPERAMENTS = {
    Temperament.BEST: "best play",
    Temperament.RANDOM: "at random",
    Temperament.RECKLESS: "reckless",
    Temperament.CAUTIOUS: "cautious",
    Temperament.COWARDLY: "cowardly",
}
_EVENT_MARKS = {
    Happening.DEATH: ("✝", "bad"),
    Happening.FALL: ("▼", "bad"),
    Happening.REMINDER: ("!", "warning"),
    Happening.ESCAPE: ("»", "good"),
    Happening.HEAL: ("+", "good"),
    Happening.EFFECT: ("◆", "accent"),
    Happening.SEEN_EFFECT: ("◆", "accent"),
}
# The height of all but the fighters, with room for three lines of the outcome.
_FRAME_HEIGHT = 310
# The same with the outcome beside them.
_BARE_FRAME_HEIGHT = 150


class FightPanel(QWidget, Generic[F]):
    """A subclass shows one kind of fight. ``who`` is the fighter that the keys act on."""

    # Whether the pull bag shows the selected fighter's Pull.
    FILLS_BAG = False
    # The width of the figure and its caption, in a row of one line.
    TIGHT_FIGURE = 100

    moved = Signal()
    correction_wanted = Signal()

    def __init__(self, session: Session, fight: F) -> None:
        super().__init__()
        self.session, self.fight, self.key = session, fight, fight.id
        self.who = ""
        self._round = 0
        self._other_names: dict[str, str] = {}
        self.phases = PhaseStrip(
            self.kind.phases, lambda phase: self.do(table.set_phase, phase), session.desk.world.now
        )
        self.guide = Elided(role="muted")
        self.heading = Elided(role="heading")
        self.primary = button("", self.proceed, "primary")
        self.undo = button("Undo", self._undo)
        self.correct = button("Correct…", self.correction_wanted.emit, hint="Correct an earlier round (H)")
        self.menu = button("Fight…", self.fight_menu, hint="Join, end, rename (Q)")
        self.narrate = button("Narrate", partial(self.do, lifecycle.narrate), hint="Step in and narrate (N)")
        # Only a panel with the usual frame has one.
        self.fold: Fold | None = None
        self._step: Step = ("", self.update)
        # What Enter does in place of playing the round, while an earlier one is being corrected.
        self._instead: Step | None = None
        self.setAccessibleName("The fight")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def WIDE(self) -> bool:
        """Whether it needs the side column's width too."""
        return False

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def kind(self) -> FightKind[F]:
        return kind_of(self.fight)

    @property
    def rulings(self) -> Rulings:
        return Rulings(
            self,
            self.session,
            self.who,
            tuple(filter(self.campaign.uses, self.kind.systems)) or self.kind.systems,
            self.key,
        )

    def build(self, *parts: Part, buttons: Sequence[QPushButton] = ()) -> None:
        footer = row(self.undo, self.correct, *buttons, self.narrate, self.menu, None, self.primary)
        self.primary.setMinimumWidth(px(200))
        self.setLayout(column(self.phases, *parts, footer, gap=6))
        self.phases.setVisible(bool(self.kind.phases))

    def build_board(self, shortcuts: str, buttons: Sequence[QPushButton] = ()) -> None:
        """The usual frame: the fighters, the selected one's keys, and the outcome."""
        self.board = self.fighter_list("Fighters")
        self.outcome = self.outcome_list("Outcome", Density.TWO_LINES)
        self.fold = Fold(self.toggle_fold)
        self.stage = Stage(self.board, self.fold, self.key_bar(shortcuts), self.heading, self.outcome)
        self.build(self.guide, (self.stage, 1), buttons=buttons)
        self.setFocusProxy(self.board)

    def fighter_list(self, name: str) -> RowList:
        board = RowList(name, Density.ROOMY)
        board.moved.connect(self.move_to)
        return board

    def outcome_list(self, name: str, density: Density) -> RowList:
        outcome = RowList(name, density, Columns(lead=26 if density.single else 40))
        outcome.marks_current = False
        outcome.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        outcome.setMinimumHeight(px(44))
        return outcome

    def key_bar(self, shortcuts: str) -> Part:
        """Buttons that teach the keys. ``shortcuts`` lists the keys to show."""
        commands = {command.keys: command for command in self.commands()}
        buttons = [
            button(f"[{key}] {commands[key].label.split(':')[0].rstrip('…')}", commands[key].run, "quiet")
            for key in shortcuts
        ]
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setMinimumWidth(px(30))
        return row(*buttons, None, gap=2)

    def refresh(self, fight: F) -> None:
        self.fight, self._other_names = fight, secrets.other_names(self.campaign)
        if self.fold:
            self.fold.look(self.campaign, fight, self.seats())
        shown = self.shown_seats()
        if fight.round != self._round or self.who not in shown:
            first = self.first_to_act()
            self._round, self.who = fight.round, first if first in shown else next(iter(shown), first)
            self.moved.emit()
        self.phases.show_fight(fight)
        self.show_fight()
        self.show_step()
        change = self.session.desk.next_undo(self._mine)
        self.undo.setEnabled(change is not None)
        self.undo.setAccessibleDescription(tell(change.label) if change else "")
        self.narrate.setEnabled(not fight.over)
        self.correct.setVisible(self._has_past())

    def rehearse(self, instead: Step) -> None:
        """Be the panel of a round that is being corrected, which is entered here and played elsewhere."""
        self._instead = instead
        for each in (self.phases, self.guide, self.narrate, self.menu):
            each.hide()

    def show_step(self) -> None:
        closing = "Close the fight", partial(self.do, lifecycle.close)
        self._step = self._instead or (closing if self.fight.over else self.next_step())
        self.primary.setText(literal(f"{self._step[0]}  ↵"))

    def show_fight(self) -> None:
        """Fill the panel from ``self.fight``."""
        raise NotImplementedError

    def next_step(self) -> Step:
        """What Enter does now."""
        return f"Resolve {self.kind.round_noun}", partial(self.do, table.resolve)

    def seats(self) -> Sequence[str]:
        """Who can be selected, in order."""
        return self.fight.members

    def shown_seats(self) -> Sequence[str]:
        """The seats that are not folded away."""
        return [who for who in self.seats() if not (self.fold and who in self.fold.away)]

    def toggle_fold(self) -> None:
        """Show the dead and the departed, with the first of them selected, or fold them away again."""
        if self.fold and self.fold.out:
            self.fold.unfolded = not self.fold.unfolded
            self.refresh(self.fight)
            if self.fold.unfolded:
                self.move_to(self.fold.out[0])

    def first_to_act(self) -> str:
        return next(iter(self.seats()), "")

    def wants_bag_back(self, before: Any, after: Any) -> bool:
        """Whether this change to the fight should make the bag follow it again, after a Pull for something else."""
        return False

    def overridable(self) -> list[Choice]:
        """The figures and results of this round that the Storyteller could rule on."""
        return []

    def commands(self) -> list[Command]:
        unfold = Command("The dead and the departed: show them, or fold them away", self.toggle_fold, FOLD_KEY)
        return [
            Command("Next step: what the bright button says", self.proceed, "Return"),
            Command("Next phase", partial(self.do, table.next_phase), "Space"),
            Command("Override: a score or a result…", self.override, "O"),
            Command("More: health, conditions, items, plays itself…", self.fighter_menu, "M"),
            Command("Join: add someone to this fight…", self.join, "J"),
            Command("Narrate this fight", partial(self.do, lifecycle.narrate), "N"),
            Command("Fight: end, close, rename…", self.fight_menu, "Q"),
            Command("History: correct an earlier round…", self.correction_wanted.emit, "H"),
            *([unfold] if self.fold and self.fold.out else []),
        ]

    def do(self, command: Callable[Concatenate[Draft, str, P], object], /, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Carry out a command on this fight."""
        return self.session.do(command, self.key, *args, **kwargs)

    def on(self, who: str, action: Callable[[], object]) -> Callable[[], None]:
        """The action, as if this fighter had been selected first."""

        def run() -> None:
            self.move_to(who)
            action()

        return run

    def proceed(self) -> None:
        self._step[1]()

    def move_to(self, who: str) -> None:
        if who != self.who:
            self.who = who
            self.show_fight()
            self.moved.emit()

    def show_board(self, rows: Sequence[Row], meter: int, tight_meter: int) -> None:
        """Give a row for every seat: those of the dead and the departed are folded away here."""
        self.stage.arrange(self._beside())
        away = self.fold.away if self.fold else ()
        count, rows = len(rows), [each for each in rows if each.key not in away]
        noted = any(each.notes for each in rows)
        density, room = self.density(count, noted), self._room()
        notes = noted and len(rows) * px(density.height(noted)) <= room
        meter, figure = (tight_meter, self.TIGHT_FIGURE) if density is Density.TIGHT else (meter, 88)
        if len(rows) * px(density.height(notes)) > room:
            density = Density.PACKED
        columns = Columns(lead=22 if rows and rows[0].lead else 0, meter=meter, figure=figure, notes=notes)
        self.board.show_rows(rows, density, lined_up(rows, density, columns))
        self.board.setFixedHeight(min(len(rows) * px(density.height(notes)), max(px(100), room)) + 2)
        self.board.select(self.who)

    def density(self, count: int, noted: bool = False) -> Density:
        """The roomiest at which this many rows fit, less any folded away. ``noted`` says that some have notes."""
        count -= len(self.fold.away) if self.fold else 0
        roomy = (Density.ROOMY, Density.COMPACT)
        return next((each for each in roomy if count * px(each.height(noted)) <= self._room()), Density.TIGHT)

    def show_outcome(self, heading: str, rows: Sequence[Row], empty: str = "") -> None:
        self.heading.setText(heading)
        self.outcome.empty = empty
        if self._beside():
            self.outcome.show_rows([narrowed(each) for each in rows], Density.WRAPPED, Columns(lead=20))
        else:
            height = self._room() - self.board.maximumHeight() + px(120)
            self.outcome.show_densest(rows, height, self.width() - px(40))
        self.outcome.bring_into_view(self.who)

    def secrecy(self, who: str) -> list[str]:
        """For her row: that the players do not see her, or know her by another number."""
        if secrets.is_hidden(self.campaign, who):
            return ["hidden"]
        return [f"players see {self._other_names[who]}"] if who in self._other_names else []

    def last_round(self) -> list[Row]:
        # A blow's reasons give its Fire, and a heading alone says nothing.
        lines = self.campaign.lines(self.fight.last_lines)
        told = [line for line in lines if not line.draw and (line.reasons or line.kind is not Entry.ROUND)]
        return [meters.line_row(self.session, line) for line in meters.gravest_first(told)]

    def blow_row(self, blow: Blow, chips: Iterable[Chip], rules: int = 3) -> Row:
        return Row(
            key=blow.attacker,
            lead=str(blow.dealt),
            lead_tone="text" if blow.dealt else "muted",
            title=tell(blow.fact),
            detail=explain(blow.reasons),
            chips=(*meters.rule_chips(self.session, rule_ids(blow.reasons)[-rules:]), *chips),
        )

    def event_row(self, event: Event) -> Row:
        mark, tone = _EVENT_MARKS.get(event.kind, ("·", "muted"))
        ruling = self.event_ruling(event)
        chips = (link("Override", ruling.run),) if ruling else ()
        return Row(
            key=f"{event.kind}:{event.who}:{event.other}",
            lead=mark,
            lead_tone=tone,
            title=tell(event.fact),
            detail=explain(event.reasons),
            chips=(*meters.rule_chips(self.session, rule_ids(event.reasons)[-1:]), *chips),
        )

    def event_ruling(self, event: Event) -> Choice | None:
        if event.kind not in (Happening.ESCAPE, Happening.CAUGHT):
            return None
        escapes = event.kind is Happening.CAUGHT
        title = f"Rule {'an escape' if escapes else 'no escape'} for {self.campaign.name(event.who)}"
        return Choice(title, partial(self.rule_result, title, Override(Ruled.ESCAPE, event.who, "", int(escapes))))

    def rule_figure(self, title: str, what: Ruled, who: str, target: str, value: int, hint: str = "") -> None:
        """Ask for a number in place of the rules'."""

        def submit(figure: int, note: str) -> None:
            self.session.attempt(table.override, self.key, Override(what, who, target, figure, note))

        figure = NumberField("The Storyteller's figure", 0, MAX_HEALTH, min(value, MAX_HEALTH))
        Sheet(self, f"Override: {title}", [figure, note_field()], submit, "Override", hint)

    def rule_result(self, title: str, ruling: Override) -> None:
        def submit(note: str) -> None:
            self.session.attempt(table.override, self.key, evolve(ruling, note=note))

        Sheet(self, title, [note_field()], submit, "Override")

    def override(self) -> None:
        ruling = Choice(f"{self.campaign.name(self.who)}: set health, death and pools…", self.rule_on)
        Picker(self, "Override", [*self.overridable(), ruling], width=640)

    def rule_on(self) -> None:
        if self.who in self.campaign.characters:
            self.rulings.rule()

    def fighter_choices(self) -> list[Choice]:
        who, playing = self.who, self.fight.autoplay.get(self.who)
        choices = self.rulings.choices() if who in self.campaign.characters else []
        for temperament, words in TEMPERAMENTS.items():
            if temperament is not playing:
                choices.append(Choice(f"Plays itself: {words}", partial(self.do, table.set_autoplay, who, temperament)))
        if playing:
            choices.append(Choice("Play by hand", partial(self.do, table.set_autoplay, who, None)))
        if len(self.fight.on_side(self.fight.side_of(who))) > 1:
            choices.append(Choice("The whole side…", self._side_autoplay, "plays itself, or by hand"))
        return choices + self.departures()

    def departures(self) -> list[Choice]:
        if self.who not in self.fight.remaining:
            return []
        return [
            Choice("Leave the fight", partial(self.do, lifecycle.leave, self.who)),
            Choice("Change sides", partial(self.do, lifecycle.change_sides, self.who)),
        ]

    def fighter_menu(self) -> None:
        if self.who:
            Picker(self, self.campaign.name(self.who), self.fighter_choices())

    def fight_choices(self) -> list[Choice]:
        return [
            Choice("Add someone…", self.join, keys="J"),
            Choice("Stop the fight", partial(self.do, lifecycle.end), "by agreement, or on your word"),
            Choice("Close the fight", partial(self.do, lifecycle.close), "wounds stay, extras go"),
            Choice("Rename…", self._rename),
        ]

    def fight_menu(self) -> None:
        Picker(self, self.fight.name, self.fight_choices())

    def join(self) -> None:
        JoinOverlay(self, self.session, self.fight)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        held = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if event.key() in ENTER_KEYS:
            name = "Return"
        else:
            # By the character where there is one, since digits need Shift on some keyboards.
            name = event.text().strip().upper() if event.text().isprintable() else ""
            name = name or QKeySequence(event.key()).toString()
        command = next((each for each in self.commands() if name in each.keys.split()), None)
        if command is None or held:
            event.ignore()
        elif not event.isAutoRepeat():
            self.key_typed(command, name)

    def key_typed(self, command: Command, key: str) -> None:
        command.run()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._round and self.campaign.fights.get(self.key) is self.fight:
            self.show_fight()

    def _has_past(self) -> bool:
        return bool(self.kind.phases) and self.fight.round > 1 and not self._instead

    def _beside(self) -> bool:
        """Whether the outcome stands beside the fighters, who then have the whole height."""
        return self.fold is not None and self.WIDE and self.width() >= px(WIDTH_FOR_BOTH)

    def _side_autoplay(self) -> None:
        side = self.fight.on_side(self.fight.side_of(self.who))

        def set_all(draft: Draft, key: str, temperament: Temperament | None) -> None:
            for who in side:
                table.set_autoplay(draft, key, who, temperament)

        choices = [Choice(words.capitalize(), partial(self.do, set_all, each)) for each, words in TEMPERAMENTS.items()]
        Picker(self, "The whole side plays", [*choices, Choice("By hand", partial(self.do, set_all, None))])

    def _room(self) -> int:
        """The height that the fighters may take."""
        frame = _BARE_FRAME_HEIGHT if self._beside() else _FRAME_HEIGHT
        return self.height() - px(frame) - (self.fold.room if self.fold else 0)

    def _mine(self, change: Change) -> bool:
        return change.fight == self.key

    def _undo(self) -> None:
        self.session.undo(self._mine)

    def _rename(self) -> None:
        field = TextField("Name", self.fight.name)
        Sheet(
            self, "Rename the fight", [field], lambda name: self.session.attempt(table.rename, self.key, name), "Rename"
        )
