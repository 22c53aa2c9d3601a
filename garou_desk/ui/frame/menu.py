"""Everything that can be asked for by name: the menu, its keys, and Ctrl+K."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import game
from garou_desk.ui.exchange.entry import choose_export, choose_import, save_template
from garou_desk.ui.packets.entry import open_writings
from garou_desk.ui.play.workspace import PlayWorkspace
from garou_desk.ui.printing.entry import open_preflight, open_print
from garou_desk.ui.settings import theme
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.preferences import Preferences
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.themes.entry import open_themes
from garou_desk.ui.tonight import entry as tonight
from garou_desk.ui.widgets.overlays import Choice

# Brings the Play workspace to the front, and returns it.
ToPlay = Callable[[], PlayWorkspace]


def transfer_commands(source: QWidget, session: Session) -> list[Command]:
    """Whatever comes from a file, or goes to one or to paper."""
    return [
        Command.of(Key.IMPORT, partial(choose_import, source, session)),
        Command("Add pictures from a folder…", partial(_add_pictures, source, session)),
        Command("Export the cast…", partial(choose_export, source, session)),
        Command("Save a blank spreadsheet…", partial(save_template, source, session)),
        Command("Card theme: colours, emblems and backs…", partial(open_themes, source, session)),
        Command("Handouts and shared sections…", partial(open_writings, source, session)),
        Command.of(Key.PRINT, partial(open_print, source, session)),
        Command("Preflight the cards…", partial(open_preflight, source, session)),
    ]


def _add_pictures(source: QWidget, session: Session) -> None:
    from garou_desk.ui.pictures.folder import choose_folder

    choose_folder(source, session)


def game_commands(source: QWidget, session: Session) -> list[Command]:
    return [
        Command("Tonight: check-in, timetable and notes", partial(session.show, "tonight")),
        Command("New time period", partial(session.do, game.new_period)),
        Command("After-game report…", partial(session.show, "chronicle", "report")),
        Command("Start the next game…", partial(tonight.start_next_game, source, session)),
    ]


def look_choices(preferences: Preferences, restyle: Callable[[str, str], None]) -> list[Choice]:
    """``restyle`` takes a preference's key and its new value."""
    looks = [(f"{name.capitalize()} theme", "look/theme", name) for name in theme.THEMES]
    looks += [(f"{size} text", "look/text", size) for size in theme.TEXT_SIZES]
    in_use = theme.preferred(preferences)
    return [
        Choice(words, partial(restyle, key, value), "in use" if value in in_use else "") for words, key, value in looks
    ]


def navigation_commands(visit: Callable[[str], None], workspaces: Iterable[str], play: ToPlay) -> list[Command]:
    return [
        *(Command.of(Key[name.upper()], partial(visit, name)) for name in workspaces),
        Command.of(Key.NEW_FIGHT, lambda: play().begin()),
        Command.of(Key.PULL_BAG, lambda: play().to_bag()),
    ]


def outside_commands(source: QWidget, session: Session) -> list[Command]:
    """What can be done outside a fight."""

    def choose_card() -> None:
        from garou_desk.ui.frame import outside

        outside.choose_card(source, session)

    def search() -> None:
        from garou_desk.ui.shared import trials

        trials.search(source, session)

    return [Command.of(Key.USE_CARD, choose_card), Command("Search for someone in hiding…", search)]
