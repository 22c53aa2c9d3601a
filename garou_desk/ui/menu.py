"""Everything that can be asked for by name: the menu, its keys, and Ctrl+K."""

from functools import partial
from typing import TYPE_CHECKING

from garou_desk.campaign.commands import game
from garou_desk.campaign.fights import Style
from garou_desk.rules.house import System
from garou_desk.ui import theme, transfers
from garou_desk.ui.workspace import Command

if TYPE_CHECKING:
    from garou_desk.ui.shell import Shell


def menu_groups(shell: "Shell") -> list[list[Command]]:
    session = shell.session
    looks = [Command(f"{name.capitalize()} theme", partial(shell.restyle, "look/theme", name)) for name in theme.THEMES]
    looks += [Command(f"{size} text", partial(shell.restyle, "look/text", size)) for size in theme.TEXT_SIZES]
    return [
        shell.file_commands,
        [
            Command("Import a cast…", partial(transfers.choose_import, shell, session), "Ctrl+I"),
            Command("Export the cast…", partial(transfers.choose_export, shell, session)),
            Command("Save a blank spreadsheet…", partial(transfers.save_template, shell, session)),
            Command("Print cards…", partial(transfers.open_print, shell, session), "Ctrl+P"),
            Command("Preflight the cards…", partial(transfers.open_preflight, shell, session)),
            Command("After-game report…", partial(session.show, "chronicle", "report")),
        ],
        [
            Command("Undo", shell.undo, "Ctrl+Z"),
            Command("Redo", shell.redo, "Ctrl+Shift+Z Ctrl+Y"),
            Command("New time period", partial(session.do, game.new_period)),
            Command("New game: refill the pools", partial(session.do, game.new_game)),
        ],
        [
            Command("Players' screen", shell.toggle_players, "F8"),
            Command("Cover this window", shell.cover, "F9"),
            Command("Theme and text size…", partial(shell.pick, "Theme and text size", looks)),
        ],
        [
            Command("Find any command, character or card…", shell.find_anything, "Ctrl+K"),
            Command("Keys", shell.show_keys, "Ctrl+/"),
            Command("Help: the manual and the rules", shell.show_help, "F1"),
            Command("Quit", lambda: shell.window().close(), "Ctrl+Q"),
        ],
    ]


def going_commands(shell: "Shell") -> list[Command]:
    return [
        *(
            Command(f"Go to {name.capitalize()}", partial(shell.session.show, name), f"Ctrl+{n}")
            for n, name in enumerate(shell.rail, 1)
        ),
        Command("New fight", lambda: shell.play().begin(), "Ctrl+N"),
        Command("Pull bag", lambda: shell.play().to_bag(), "F2"),
    ]


def findable(shell: "Shell") -> list[tuple[Command, str]]:
    """What the campaign adds to Ctrl+K, each with a word on what it is."""
    session, campaign = shell.session, shell.session.campaign

    def begin(style: Style) -> None:
        shell.play().begin(style)

    def start(encounter: str) -> None:
        shell.play().setup.start_prepared(encounter)

    styles = [style for style in Style if any(map(campaign.uses, style.systems))]
    found = [(Command(f"New {style}", partial(begin, style)), "fight") for style in styles]
    found += [(Command(f.name, partial(session.show, "play", f.id)), f.style.value) for f in campaign.fights.values()]
    found += [
        (Command(f"Start {each.name}", partial(start, each.id)), "encounter")
        for each in campaign.encounters.values()
        if each.style in styles
    ]
    found += [(Command("House rules", partial(session.show, "rules")), "and the campaign's name")]
    if campaign.uses(System.BEADS):
        found += [(Command("Moon, forms and Gauntlet", partial(session.show, "rules")), "tables")]
    found += [(Command(c.name, partial(session.show, "cast", c.id)), c.player or "character") for c in campaign.cast()]
    usable = (card for card in campaign.cards.values() if campaign.uses(card.kind.system))
    return found + [
        (Command(card.name, partial(session.show, "cards", card.id)), f"{card.kind} card") for card in usable
    ]
