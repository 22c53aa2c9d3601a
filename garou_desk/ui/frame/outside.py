"""What can be done outside a fight, asked for by name before the character is."""

from collections.abc import Callable
from functools import partial

from attrs import evolve
from PySide6.QtWidgets import QWidget

from garou_desk.campaign.names import present_first
from garou_desk.campaign.namesakes import player_beside
from garou_desk.campaign.play import powers
from garou_desk.campaign.records import Character
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature
from garou_desk.ui.shared import trials
from garou_desk.ui.shared.card_use import cards_to_use, use_card
from garou_desk.ui.shared.opening import pick_from_many
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.ticks import people
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.overlays import Choice, Picker


def findable(source: QWidget, session: Session) -> list[tuple[Command, str]]:
    """For Ctrl+K, each with a word on what it is."""
    campaign = session.campaign
    everyone, place = people(campaign), present_first(campaign)

    def ask_who(title: str, then: Callable[[QWidget, Session, str], None]) -> None:
        choices = [
            Choice(
                campaign.name(c.id),
                partial(then, source, session, c.id),
                player_beside(c, campaign.name(c.id)),
                ratings(c),
                place=place(c),
            )
            for c in everyone
        ]
        Picker(source, title, choices)

    def ratings(character: Character) -> str:
        return f"Lore {character.lore}, Gnosis {character.pools.gnosis}"

    found = [(Command("Go into or out of hiding…", partial(_choose_hider, source, session)), "hide")]
    if campaign.has(Feature.PULL_BAG):
        found.append((Command("Lore test…", partial(ask_who, "Who tests Lore", trials.lore_test)), "a Pull"))
    if campaign.has(Feature.UMBRA):
        found.append((Command("Peek across the Gauntlet…", partial(ask_who, "Who peeks", trials.peek)), "a Pull"))
    if any(card.needs_attuning for card in campaign.cards.values()):
        found.append((Command("Attune a fetish…", partial(_choose_fetish, source, session)), ""))
    usable = {card.id: card for each in everyone for card in cards_to_use(campaign, each.id)}
    return found + [
        (Command(f"Use {card.name}…", partial(choose_card, source, session, card.id)), card.kind)
        for card in sorted(usable.values(), key=lambda card: in_order(card.name))
    ]


def choose_card(source: QWidget, session: Session, only: str = "") -> None:
    """Of all that anyone could use or, with ``only``, of that card's holders."""
    campaign = session.campaign
    title = "Use which card, and whose"

    def offer(choices: list[Choice]) -> None:
        if not choices:
            session.refuse("Nobody holds a card to use. In Cast, choose “Give a card…”.")
        elif only and len(choices) == 1:
            choices[0].run()
        else:
            Picker(source, title, choices, width=600)

    held = (
        Choice(card.name, partial(use_card, source, session, each.id, card), campaign.name(each.id), card.kind)
        for each in people(campaign)
        for card in cards_to_use(campaign, each.id)
        if only in ("", card.id)
    )
    pick_from_many(source, title, held, offer)


def _choose_fetish(source: QWidget, session: Session) -> None:
    choices = [
        evolve(choice, detail=f"{session.campaign.name(each.id)}: {choice.detail}")
        for each in people(session.campaign)
        for card in trials.unattuned(session.campaign, each.id)
        for choice in trials.attuning_choices(source, session, each.id, card)
    ]
    if choices:
        Picker(source, "Attune a fetish", choices, width=680)
    else:
        session.refuse("Nobody holds a fetish that is still to be attuned.")


def _choose_hider(source: QWidget, session: Session) -> None:
    place = present_first(session.campaign)

    def choice(who: str) -> Choice:
        hiding = session.campaign.status(who).hiding
        words = f"{session.campaign.name(who)} {'comes out of' if hiding else 'goes into'} hiding"

        def run() -> None:
            if session.do(powers.set_hiding, who, not hiding):
                session.say(f"{words}.")

        return Choice(words, run, place=place(session.campaign.characters[who]))

    Picker(source, "Hiding", [choice(each.id) for each in people(session.campaign)])
