"""The frame around an open campaign: the rail, the workspaces, the status bar and the window-wide keys."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QToolButton, QWidget

from garou_desk.campaign.history import Step
from garou_desk.campaign.state import Table
from garou_desk.rules.errors import Refusal
from garou_desk.rules.systems import Feature
from garou_desk.storage import converter
from garou_desk.ui.frame import due, menu
from garou_desk.ui.frame.cover import Cover
from garou_desk.ui.frame.drops import Drops
from garou_desk.ui.frame.workspaces import WORKSPACES, Workspaces
from garou_desk.ui.ledger import entry as ledger_entry
from garou_desk.ui.merging import entry as merging
from garou_desk.ui.notes import entry as notes_entry
from garou_desk.ui.play.announcer import Announcer
from garou_desk.ui.play.workspace import PlayWorkspace
from garou_desk.ui.saving.keeper import Keeper
from garou_desk.ui.settings import theme
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.runner import Steps, work_ahead
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, Workspace, key_words
from garou_desk.ui.widgets.basics import Elided, button, column, finish_typing, literal, panel, row
from garou_desk.ui.widgets.overlays import Choice, Picker, dismiss_overlays

if TYPE_CHECKING:
    from garou_desk.ui.frame.notice import Notice
    from garou_desk.ui.play.players_screen import Projector

# From the top, with the gap. The keys go by WORKSPACES.
_RAIL = ("play", "cast", "cards", "lab", "chronicle", "tonight", "", "rules", "help", "menu")
_MESSAGE_MS = 8000
# Any other key first closes whatever floats over the window, since that may be about to lose its subject.
_HARMLESS_KEYS = (Key.PLAYERS_SCREEN.spelt, Key.COVER.spelt, Key.SAVE.spelt)


class Shell(QWidget):
    def __init__(self, session: Session, file_commands: Sequence[Command]) -> None:
        super().__init__()
        session.setParent(self)
        self.session = session
        self.keeper = Keeper(session, self)
        self.file_commands = [*file_commands, *self.keeper.commands()]
        self.workspaces = Workspaces(session, self._follow)
        self.current = ""
        self.projector: Projector | None = None
        self.rail = {name: self._rail_button(name, partial(session.show, name)) for name in WORKSPACES}
        self._menu = QMenu(self)
        self._menu_button = self._rail_button("menu", self._show_menu)
        self._tools = {**self.rail, "help": self._rail_button("help", self.show_help), "menu": self._menu_button}
        rail = panel(*(self._tools[name] if name else None for name in _RAIL), gap=2, margin=6, role="bar")
        self._where, self.message = Elided(role="muted"), Elided(role="warning")
        self._fade = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._fade.timeout.connect(self.message.clear)
        hints = (
            button(f"{key_words(Key.FIND.spelt)}  find", self.find_anything, "quiet"),
            button("?  keys", self.show_keys, "quiet"),
        )
        status = QFrame()
        status.setProperty("role", "bar")
        self.due = due.Due(session)
        line = row(self._where, self.due, (self.message, 1), *hints, self.keeper.status, gap=12)
        line.setContentsMargins(10, 1, 14, 1)
        status.setLayout(line)
        body = column(self.keeper.banner, (self.workspaces.stack, 1), margin=8)
        self.setLayout(row(rail, (column((body, 1), status, gap=0), 1), gap=0))
        Announcer(session, self)
        self.commands = self._bind_commands()
        self._dress_rail()
        self.setAcceptDrops(True)
        self.drops = Drops(self, session)
        # The first line with such a button has Qt look through the system's icons.
        work_ahead(status, *converter.warm_ups(), partial(QLineEdit, clearButtonEnabled=True))
        session.changed.connect(self._changed)
        session.said.connect(self._say)
        session.refused.connect(self._refuse)
        session.wanted.connect(self.visit)
        session.help_wanted.connect(self.show_help)

    @property
    def workspace(self) -> Workspace:
        if not self.current:
            # The first is still being built, or that was cancelled.
            self.go(WORKSPACES[0])
        return self.workspaces[self.current]

    @cached_property
    def notice(self) -> "Notice":
        from garou_desk.ui.frame.notice import Notice

        return Notice(self.session, self)

    def begin(self, gradually: bool = False) -> None:
        """Come back to where the campaign was left."""
        self._describe()
        left_at = self.session.preferences.recall("workspace")
        # It may have been left in another campaign.
        unused = left_at == "tonight" and not self._uses_tonight()
        arrive = self.visit if gradually else self.go
        arrive(left_at if left_at in WORKSPACES and not unused else WORKSPACES[0])

    def finish(self) -> bool:
        finish_typing(self)
        dismiss_overlays(self)
        if not self.keeper.close():
            return False
        if self.projector:
            self.projector.screen.close()
        return True

    def go(self, name: str, key: str = "") -> None:
        """The workspace is ready for use on return."""
        finish_typing(self)
        self.workspaces.build(name)
        self.current = name
        self._offer_tonight()
        self.workspaces.stack.setCurrentWidget(self.workspace)
        self.setFocusProxy(self.workspace)
        self.workspace.setFocus()
        for other, tool in self.rail.items():
            tool.setChecked(other == name)
        self.session.preferences.remember("workspace", name)
        if key:
            self.workspace.reveal(key)

    def visit(self, name: str, key: str = "") -> None:
        """The same, but a workspace that is new is built between events."""
        if name in self.workspaces:
            self.go(name, key)
            return
        from garou_desk.ui.shared.opening import Arriving, once_loaded

        title = f"Opening {name.capitalize()}"

        def build(window: QWidget) -> None:
            Arriving(window, title, self.workspaces.building(name), lambda _: self.go(name, key))

        if name == "lab":
            once_loaded(self, title, "lab.survey", build)
        else:
            build(self)

    def play(self) -> PlayWorkspace:
        self.workspaces.build("play")
        self.session.show("play")
        assert isinstance(self.workspace, PlayWorkspace)
        return self.workspace

    def undo(self) -> None:
        from garou_desk.ui.shared import large_changes

        scope = self.workspace.undo_scope()
        if trial := self.workspace.trial():
            trial.undo()
        elif not self.keeper.removals.undo(scope):
            large_changes.undo(self, self.session, scope)

    def redo(self) -> None:
        from garou_desk.ui.shared import large_changes

        scope = self.workspace.undo_scope()
        if trial := self.workspace.trial():
            trial.redo()
        elif not self.keeper.removals.redo(scope):
            large_changes.redo(self, self.session, scope)

    def choose_look(self) -> None:
        Picker(self, "Theme and text size", menu.look_choices(self.session.preferences, self.restyle))

    def find_anything(self) -> None:
        from garou_desk.ui.frame import findable
        from garou_desk.ui.shared.opening import pick_from_many

        title = "Find any command, character or card"
        commands = [*self.workspace.commands(), *self.commands]
        choices = findable.choices(self, self.session, commands, self.play, self._open_card)
        looks = menu.look_choices(self.session.preferences, self.restyle)
        pick_from_many(self, title, chain(choices, looks), partial(self._find, title))

    def say_ruling(self) -> None:
        """The same line with nothing else to find, so that a ruling can be put together by mouse."""
        self._find("Say a ruling", [])

    def show_keys(self) -> None:
        from garou_desk.ui.frame.help import Keys

        Keys(self, self.current, self.workspace.commands(), due.findable(self, self.session))

    def show_help(self, topic: str = "") -> None:
        from garou_desk.ui.frame.help import Help

        Help(self, topic)

    def cover(self) -> None:
        Cover(self.window())

    def toggle_players(self) -> None:
        from garou_desk.ui.play.players_screen import Projector

        self.projector = self.projector or Projector(self.session, self)
        self.projector.toggle()

    def restyle(self, key: str, value: str) -> None:
        """Workspaces take their sizes when they are built, so they are built again."""
        from garou_desk.ui.shared.opening import once_prepared

        setting_up = isinstance(self.workspace, PlayWorkspace) and not self.workspace.key
        name = self.current

        def rebuild() -> Steps:
            yield from self.workspaces.dropping_the_hidden()
            self.session.preferences.remember(key, value)
            self.workspaces.drop(self.current)
            self.current = ""
            theme.apply_preferred(self.session.preferences)
            self._dress_rail()
            yield 0
            yield from self.workspaces.building(name)

        def come_back(_: object) -> None:
            self.go(name)
            if setting_up:
                self.play().begin()

        once_prepared(self, "Changing the look", rebuild(), come_back)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "?":
            self.show_keys()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.drops.paste(self.workspace)
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.drops.enter(event)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.drops.leave()

    def dropEvent(self, event: QDropEvent) -> None:
        self.drops.drop(event, self.workspace)

    def _find(self, title: str, choices: Sequence[Choice]) -> None:
        from garou_desk.ui.frame.finder import Finder

        play = self.workspaces.get("play")
        Finder(self, self.session, title, choices, play.key if isinstance(play, PlayWorkspace) else "")

    def _open_card(self, key: str) -> None:
        """In Play, a card is looked up to be read."""
        if isinstance(self.workspace, PlayWorkspace):
            from garou_desk.ui.frame.card_reader import CardReader

            CardReader(self, self.session, key)
        else:
            self.session.show("cards", key)

    def _submenus(self) -> dict[str, list[Command]]:
        """What is seldom wanted during a game is a level down, so that the menu fits a small screen."""
        return {
            "Campaign file": self.file_commands,
            "Several laptops": merging.commands(self, self.session),
            "Print, import and export": menu.transfer_commands(self, self.session),
        }

    def _menu_groups(self) -> list[list[Command]]:
        return [
            [Command.of(Key.UNDO, self.undo), Command.of(Key.REDO, self.redo)],
            menu.game_commands(self, self.session),
            [Command("Say a ruling…", self.say_ruling), *menu.outside_commands(self, self.session)],
            [*notes_entry.menu_commands(self, self.session), *ledger_entry.menu_commands(self, self.session)],
            [
                Command.of(Key.PLAYERS_SCREEN, self.toggle_players),
                Command.of(Key.COVER, self.cover),
                Command("Theme and text size…", self.choose_look),
            ],
            [
                Command.of(Key.FIND, self.find_anything),
                Command.of(Key.KEYS, self.show_keys),
                Command.of(Key.HELP, self.show_help),
                Command.of(Key.QUIT, lambda: self.window().close()),
            ],
        ]

    def _bind_commands(self) -> list[Command]:
        submenus, groups = self._submenus(), self._menu_groups()
        going = menu.navigation_commands(self.session.show, self.rail, self.play)
        self._bind(going)
        for title, group in submenus.items():
            self._menu.addMenu(title).addActions(self._bind(group))
        for group in groups:
            self._menu.addSeparator()
            self._menu.addActions(self._bind(group))
        return [command for group in (going, *submenus.values(), *groups) for command in group]

    def _bind(self, commands: Sequence[Command]) -> list[QAction]:
        actions = [QAction(literal(command.label), self) for command in commands]
        for action, command in zip(actions, commands, strict=True):
            action.setShortcuts([QKeySequence(keys) for keys in command.keys.split()])
            action.triggered.connect(partial(self._run, command))
        self.addActions(actions)
        return actions

    def _run(self, command: Command, *_: object) -> None:
        finish_typing(self)
        if command.keys not in _HARMLESS_KEYS:
            dismiss_overlays(self)
        command.run()

    def _show_menu(self) -> None:
        corner = self._menu_button.mapToGlobal(self._menu_button.rect().bottomRight())
        corner.setY(corner.y() - self._menu.sizeHint().height())
        self._menu.popup(corner)

    def _rail_button(self, name: str, action: Callable[[], object]) -> QToolButton:
        tool = QToolButton()
        tool.setText(name.capitalize())
        tool.setCheckable(name in WORKSPACES)
        tool.setProperty("role", "rail")
        tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        tool.clicked.connect(lambda: action())
        tool.toggled.connect(lambda: self._draw_icon(name))
        return tool

    def _dress_rail(self) -> None:
        for name, tool in self._tools.items():
            self._draw_icon(name)
            tool.setIconSize(QSize(theme.px(24), theme.px(24)))
            tool.setFixedWidth(theme.px(72))

    def _draw_icon(self, name: str) -> None:
        tool = self._tools[name]
        tool.setIcon(theme.picture(name, theme.px(24), "accent" if tool.isChecked() else "muted"))

    def _follow(self, fight: str) -> None:
        if self.projector:
            self.projector.follow(fight)

    def _say(self, text: str) -> None:
        self.message.setText(text)
        self._fade.start()

    def _refuse(self, refusal: Refusal, override: Callable[[str], None] | None) -> None:
        self.notice.refuse(refusal, override)

    def _changed(self, step: Step) -> None:
        self.message.clear()
        self._offer_tonight()
        if step.change.touches(Table.SETTINGS, Table.GAMES):
            self._describe()

    def _uses_tonight(self) -> bool:
        campaign = self.session.campaign
        return any((campaign.games, campaign.slots, campaign.timers, campaign.notes))

    def _offer_tonight(self) -> None:
        self.rail["tonight"].setVisible(self._uses_tonight() or "tonight" in self.workspaces)

    def _describe(self) -> None:
        campaign, settings = self.session.campaign, self.session.campaign.settings
        moon = f"  ·  {settings.moon.capitalize()} moon" if campaign.has(Feature.FRENZY) else ""
        game = f"  ·  {campaign.tonight.title[:40]}" if campaign.tonight.id in campaign.games else ""
        self._where.setText(f"{settings.name[:60]}{game}  ·  Time period {settings.period}{moon}")
        # Qt reads [*] in a title as its "modified" mark, and a doubled one as plain text.
        self.window().setWindowTitle(f"{settings.name.replace('[*]', '[*][*]')} – Garou Desk")
