"""Everything that can be asked for by name: the menu, its keys, and Ctrl+K."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.commands import game, games
from garou_desk.campaign.play import kinds
from garou_desk.rules.systems import Feature
from garou_desk.ui.exchange.entry import choose_export, choose_import, save_template
from garou_desk.ui.play.workspace import PlayWorkspace
from garou_desk.ui.printing.entry import open_preflight, open_print
from garou_desk.ui.settings import theme
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command

# Brings the Play workspace to the front, and returns it.
ToPlay = Callable[[], PlayWorkspace]


def transfer_commands(source: QWidget, session: Session) -> list[Command]:
    """Whatever comes from a file, or goes to one or to paper."""
    return [
        Command("Import a cast…", partial(choose_import, source, session), "Ctrl+I"),
        Command("Export the cast…", partial(choose_export, source, session)),
        Command("Save a blank spreadsheet…", partial(save_template, source, session)),
        Command("Print cards…", partial(open_print, source, session), "Ctrl+P"),
        Command("Preflight the cards…", partial(open_preflight, source, session)),
        Command("After-game report…", partial(session.show, "chronicle", "report")),
    ]


def time_commands(session: Session) -> list[Command]:
    return [
        Command("New time period", partial(session.do, game.new_period)),
        Command("Start the next game", partial(session.do, games.start_next)),
    ]


def look_commands(restyle: Callable[[str, str], None]) -> list[Command]:
    """``restyle`` takes a preference's key and its new value."""
    themes = [Command(f"{name.capitalize()} theme", partial(restyle, "look/theme", name)) for name in theme.THEMES]
    return themes + [Command(f"{size} text", partial(restyle, "look/text", size)) for size in theme.TEXT_SIZES]


def navigation_commands(session: Session, workspaces: Iterable[str], play: ToPlay) -> list[Command]:
    return [
        *(
            Command(f"Go to {name.capitalize()}", partial(session.show, name), f"Ctrl+{number}")
            for number, name in enumerate(workspaces, 1)
        ),
        Command("New fight", lambda: play().begin(), "Ctrl+N"),
        Command("Pull bag", lambda: play().to_bag(), "F2"),
    ]


def findable(session: Session, play: ToPlay, open_card: Callable[[str], None]) -> list[tuple[Command, str]]:
    """What the campaign adds to Ctrl+K, each with a word on what it is."""
    campaign = session.campaign

    def begin(style: str) -> None:
        play().begin(style)

    def start(encounter: str) -> None:
        play().setup.start_prepared(encounter)

    styles = kinds.offered(campaign)
    found = [(Command(f"New {style}", partial(begin, style)), "fight") for style in styles]
    found += [(Command(f.name, partial(session.show, "play", f.id)), f.style) for f in campaign.fights.values()]
    found += [
        (Command(f"Start {each.name}", partial(start, each.id)), "encounter")
        for each in campaign.encounters.values()
        if each.style in styles
    ]
    found += [(Command("House rules", partial(session.show, "rules")), "and the campaign's name")]
    found += [(Command("Forms", partial(session.show, "rules")), "add, rename or remove")]
    if campaign.has(Feature.FORM_TABLE):
        found += [(Command("Moon and Gauntlet", partial(session.show, "rules")), "tables")]
    found += [(Command(c.name, partial(session.show, "cast", c.id)), c.player or "character") for c in campaign.cast()]
    return found + [
        (Command(card.name, partial(open_card, card.id)), f"{card.kind} card") for card in campaign.cards.values()
    ]
