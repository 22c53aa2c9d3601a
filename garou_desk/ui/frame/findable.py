"""All that Ctrl+K can find."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import starmap

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.names import present_first
from garou_desk.campaign.namesakes import player_beside
from garou_desk.campaign.play import kinds
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature
from garou_desk.ui.frame import due, outside
from garou_desk.ui.frame.menu import ToPlay
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, key_words
from garou_desk.ui.tonight import entry as tonight
from garou_desk.ui.widgets.overlays import Choice


def choices(
    source: QWidget, session: Session, commands: Iterable[Command], play: ToPlay, open_card: Callable[[str], None]
) -> Iterator[Choice]:
    yield from map(_choice, commands)
    yield from starmap(_choice, _fights_and_rules(session, play))
    yield from _characters_and_cards(session, open_card)
    yield from starmap(_choice, outside.findable(source, session))
    yield from map(_choice, (*due.findable(source, session), *tonight.findable(source, session)))


def _choice(command: Command, what: str = "") -> Choice:
    return Choice(command.label, command.run, what, key_words(command.keys))


def _fights_and_rules(session: Session, play: ToPlay) -> list[tuple[Command, str]]:
    """Each with a word on what it is."""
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
        for each in sorted(campaign.encounters.values(), key=lambda each: in_order(each.name))
        if each.style in styles
    ]
    found += [(Command("House rules", partial(session.show, "rules")), "and the campaign's name")]
    found += [(Command("Forms", partial(session.show, "rules")), "add, rename or remove")]
    if campaign.has(Feature.FORM_TABLE):
        found += [(Command("Moon and Gauntlet", partial(session.show, "rules")), "tables")]
    return found


def _characters_and_cards(session: Session, open_card: Callable[[str], None]) -> Iterator[Choice]:
    campaign, place = session.campaign, present_first(session.campaign)
    for each in campaign.present_first():
        name = campaign.name(each.id)
        detail = player_beside(each, name) or "character"
        yield Choice(name, partial(session.show, "cast", each.id), detail, place=place(each))
    for card in campaign.cards_by_name():
        yield Choice(card.name, partial(open_card, card.id), f"{card.kind} card")
