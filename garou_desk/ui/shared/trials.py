"""Tests outside a fight: Lore, peeking, attuning a fetish, and a search (X1, X2, X3, X5)."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from garou_desk.campaign import fighters
from garou_desk.campaign.commands import pulls
from garou_desk.campaign.play import powers
from garou_desk.campaign.records import Card, Character
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.beyond import check_attuning
from garou_desk.rules.beads.pulls import Test, Trial
from garou_desk.rules.errors import Malformed
from garou_desk.rules.facts import Fact
from garou_desk.rules.lists import write_skills
from garou_desk.rules.systems import Feature
from garou_desk.ui.shared.live_sheet import Forecast, LiveSheet, PullFields, pull_lines
from garou_desk.ui.shared.outcome import told
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.ticks import TickField, people
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field
from garou_desk.ui.widgets.overlays import Choice, Sheet
from garou_desk.wording import counted, tell


def lore_test(source: QWidget, session: Session, who: str) -> None:
    _test(source, session, who, f"{session.campaign.name(who)} tests Lore", [], partial(Test, Trial.LORE))


def peek(source: QWidget, session: Session, who: str) -> None:
    places = session.campaign.settings.tables.gauntlets
    place = ChoiceField("Where", [(each, f"{each.place}: Gauntlet {each.successes}") for each in places], places[0])
    mirror = CheckField("With a mirror")

    def test() -> Test:
        return Test(Trial.PEEK, place.value().place, place.value().successes, mirror.value())

    _test(source, session, who, f"{session.campaign.name(who)} peeks across the Gauntlet", [place, mirror], test)


def _test(
    source: QWidget, session: Session, who: str, title: str, fields: Sequence[Field[Any]], test: Callable[[], Test]
) -> None:
    pull = PullFields()

    def attempt() -> pulls.Attempt:
        return pulls.Attempt(who, test(), pull.choices)

    def submit(*_: object) -> None:
        command = partial(pulls.attempt, what=attempt(), typed=pull.typed.value())
        session.attempt(told(source, session, who, title, command))

    def forecast() -> Forecast:
        return pull_lines(attempt().pull(session.campaign)), []

    LiveSheet(source, title, [*fields, pull.row], submit, forecast, "Pull")


def unattuned(campaign: Campaign, who: str) -> list[Card]:
    return [card for card in campaign.held(who) if not fighters.is_attuned(campaign.status(who), card)]


def attuning_words(session: Session, who: str, card: Card) -> str:
    """For a fetish that she has yet to attune: that, and any wait."""
    waits = "".join(f", {counted(int(str(each.values['days'])), 'day')} to wait" for each in _waits(session, who, card))
    return f"not attuned{waits}"


def attuning_choices(source: QWidget, session: Session, who: str, card: Card) -> list[Choice]:
    """Only the bead rules have a test for it."""
    ruled = told(source, session, who, card.name, partial(powers.set_attuned, who=who, key=card.id))
    choices = [Choice(f"Attune {card.name}, with no test", partial(session.do, ruled), "on your word")]
    if session.campaign.has(Feature.PULL_BAG):
        test = partial(_attune, source, session, who, card)
        choices.insert(0, Choice(f"Attune {card.name}…", test, attuning_words(session, who, card)))
    return choices


def _waits(session: Session, who: str, card: Card) -> list[Fact]:
    failed_at = session.campaign.status(who).failed_to_attune.get(card.id)
    return check_attuning(session.campaign.named(who), card.named, failed_at, session.desk.world.now())


def _attune(source: QWidget, session: Session, who: str, card: Card) -> None:
    pull, title = PullFields(), f"{session.campaign.name(who)} tries to attune {card.name}"

    def submit(*_: object) -> None:
        command = partial(powers.attune, who=who, key=card.id, typed=pull.typed.value(), choices=pull.choices)
        session.attempt(told(source, session, who, title, command))

    def forecast() -> Forecast:
        lines = pull_lines(powers.attuning_pull(session.campaign, who, card, pull.choices))
        return lines, [tell(each) for each in _waits(session, who, card)]

    note = f"Its Gnosis is {card.gnosis}. After a failure she waits a month."
    LiveSheet(source, title, [pull.row], submit, forecast, "Pull", note)


def search(source: QWidget, session: Session, who: str = "") -> None:
    """``who`` starts among the searchers, unless she is hiding."""
    campaign = session.campaign
    everyone = people(campaign)
    hiding = tuple(each.id for each in everyone if campaign.status(each.id).hiding)

    def about(character: Character) -> str:
        return "hiding" if character.id in hiding else character.pack

    searchers = TickField("Who searches", everyone, () if who in ("", *hiding) else (who,), about, lines=9)
    hiders = TickField("Who hides", everyone, hiding, about, lines=9)
    skilled = TickField(
        "Passed a Profession test: +1",
        [],
        (),
        lambda each: write_skills(each.professions),
        packs=False,
        lines=9,
        namesakes=session.campaign.namesakes,
    )
    skilled.list.empty = "The searchers are listed here."

    def offer_searchers() -> None:
        skilled.offer([campaign.characters[each] for each in searchers.value()], campaign.namesakes)

    def submit(observers: Sequence[str], hidden: Sequence[str], passed: Sequence[str]) -> None:
        if not any(observer != other for observer in observers for other in hidden):
            raise Malformed("Tick someone who searches, and someone else who hides.")
        command = partial(powers.search, observers=observers, hiders=hidden, skilled=passed)
        session.attempt(told(source, session, observers[0], "Who sees whom", command))

    searchers.changed.connect(offer_searchers)
    offer_searchers()
    note = "Each hider's Hide is compared with each searcher's Senses. Only you are told, and nobody leaves hiding."
    Sheet(source, "A search", [[searchers, hiders, skilled]], submit, "Search", note, width=900)
