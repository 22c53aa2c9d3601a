"""What the panels of all kinds of fight share: the frame, the keys and the list of fighters."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton

from garou_desk.campaign import secrets
from garou_desk.campaign.play import lifecycle, table
from garou_desk.campaign.state import Change, F
from garou_desk.ui.play.fold import Fold
from garou_desk.ui.play.panel_menus import TEMPERAMENTS, PanelMenus
from garou_desk.ui.play.phases import PhaseStrip
from garou_desk.ui.play.stage import WIDTH_FOR_BOTH, Stage, narrowed
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.basics import Elided, Part, button, column, literal, row
from garou_desk.ui.widgets.keyboard import pressed
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns, lined_up
from garou_desk.ui.widgets.rows import Density, Row
from garou_desk.wording import tell

__all__ = ["TEMPERAMENTS", "FightPanel", "Step"]

# What Enter does now, and the words for it.
Step = tuple[str, Callable[[], object]]

# The height of all but the fighters, with room for three lines of the outcome.
_FRAME_HEIGHT = 310
# The same with the outcome beside them.
_BARE_FRAME_HEIGHT = 150


class FightPanel(PanelMenus[F]):
    """A subclass shows one kind of fight."""

    # Whether the pull bag shows the selected fighter's Pull.
    FILLS_BAG = False
    # The width of the figure and its caption, in a row of one line.
    TIGHT_FIGURE = 100

    moved = Signal()
    correction_wanted = Signal()

    def __init__(self, session: Session, fight: F) -> None:
        super().__init__(session, fight)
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
    def crowded(self) -> bool:
        """Whether the outcome stands beside the fighters, who then have the whole height."""
        return self.fold is not None and self.WIDE and self.width() >= px(WIDTH_FOR_BOTH)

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
        outcome.marks_current, outcome.reaches_chips = False, True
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
            seats = self.seats()
            self.fold.look(self.campaign, fight, seats, unseated=[who for who in fight.gone if who not in seats])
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

    def awaits(self, who: str) -> bool:
        """Whether her move or her count has yet to be entered."""
        return False

    def entries(self) -> dict[str, str]:
        """What is entered for this round, in words, by row."""
        return {each.key: each.headline for each in self.board.rows} if self.fold else {}

    def turn(self) -> str:
        """For a screen reader: whose turn it is to be typed or, with nothing wanted of her, what Enter does."""
        if not self.fight.over and self.awaits(self.who):
            return f"Next: {self.campaign.name(self.who)}"
        return f"Enter: {self._step[0]}"

    def wants_bag_back(self, before: Any, after: Any) -> bool:
        """Whether this change to the fight should make the bag follow it again, after a Pull for something else."""
        return False

    def commands(self) -> list[Command]:
        unfold = Command.of(Key.FOLD, self.toggle_fold)
        return [
            Command.of(Key.PROCEED, self.proceed),
            Command.of(Key.NEXT_PHASE, partial(self.do, table.next_phase)),
            Command.of(Key.OVERRIDE, self.override),
            Command.of(Key.MORE, self.fighter_menu),
            Command.of(Key.JOIN, self.join),
            Command.of(Key.NARRATE, partial(self.do, lifecycle.narrate)),
            Command.of(Key.FIGHT_MENU, self.fight_menu),
            Command.of(Key.HISTORY, self.correction_wanted.emit),
            *([unfold] if self.fold and self.fold.out else []),
        ]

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
        self.stage.arrange(self.crowded)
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
        if self.crowded:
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = pressed(event)
        command = next((each for each in self.commands() if name in each.keys.split()), None)
        if command is None:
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

    def _room(self) -> int:
        """The height that the fighters may take."""
        frame = _BARE_FRAME_HEIGHT if self.crowded else _FRAME_HEIGHT
        return self.height() - px(frame) - (self.fold.room if self.fold else 0)

    def _mine(self, change: Change) -> bool:
        return change.fight == self.key

    def _undo(self) -> None:
        self.session.undo(self._mine)
