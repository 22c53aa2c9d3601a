"""What the campaign adds to Ctrl+K."""

from collections.abc import Callable
from functools import partial

from garou_desk.campaign.names import present_first
from garou_desk.campaign.namesakes import player_beside
from garou_desk.campaign.play import kinds
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature
from garou_desk.ui.frame.menu import ToPlay
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.overlays import Choice


def fights_and_rules(session: Session, play: ToPlay) -> list[tuple[Command, str]]:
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


def characters_and_cards(session: Session, open_card: Callable[[str], None]) -> list[Choice]:
    campaign, place = session.campaign, present_first(session.campaign)
    found = [
        Choice(
            campaign.name(each.id),
            partial(session.show, "cast", each.id),
            player_beside(each, campaign.name(each.id)) or "character",
            place=place(each),
        )
        for each in campaign.present_first()
    ]
    return found + [Choice(c.name, partial(open_card, c.id), f"{c.kind} card") for c in campaign.cards_by_name()]
