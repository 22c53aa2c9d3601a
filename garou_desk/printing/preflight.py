"""Design problems that can be found without Qt: missing or blank cards, namesakes, flawed designs and looks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from garou_desk.campaign import audiences, texts
from garou_desk.campaign.card_checks import card_flaws, character_warnings
from garou_desk.campaign.card_words import gist
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.records import Card, CardKind, Character, Status
from garou_desk.campaign.state import Campaign
from garou_desk.printing.finding import Finding, Where
from garou_desk.printing.look_checks import look_findings
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Form, Kind
from garou_desk.wording import marks

_WORDS_SHOWN = 4


def findings(campaign: Campaign) -> list[Finding]:
    """Everything to mend before printing, apart from what ``proofread`` finds."""
    cast = campaign.cast()
    cards = campaign.cards_by_name()
    found = [finding for character in cast for finding in _missing(campaign, character)]
    found += _forms(campaign, cast, cards)
    for card in (each for each in cards if _blank(campaign, each)):
        found.append(Finding(f"{card.name} ({card.kind}) has no text and no effects.", card.id))
    found += [Finding(f"{card.name}: {flaw.text}", card.id) for card in cards for flaw in card_flaws(campaign, card)]
    found += [Finding(text, character.id) for character in cast for text in character_warnings(campaign, character)]
    found += [*_duplicates(cast, "characters"), *_duplicates(cards, "cards")]
    return [*found, *_unknown_words(campaign, cast, cards), *_unreached(campaign), *look_findings(campaign)]


def _unknown_words(campaign: Campaign, cast: list[Character], cards: list[Card]) -> Iterator[Finding]:
    places = [(f"{texts.typed_text(card)}\n{card.public_text}", card.name, card.id, Where.CARDS) for card in cards]
    for each in cast:
        places.append((texts.typed_text(each), f"{each.name}'s description", each.id, Where.CAST))
        places += [(part.text, f"{each.name}'s “{part.heading}”", each.id, Where.CAST) for part in each.sections]
    places += [(each.text, f"“{each.heading}”", each.id, Where.CAST) for each in campaign.writings.values()]
    values = texts.values_for(campaign, "")
    for text, name, key, where in places:
        if words := list(dict.fromkeys(marks.unknown_words(text, values))):
            shown = ", ".join(f"{{{word[:40]}}}" for word in words[:_WORDS_SHOWN])
            yield Finding(f"Neither an icon nor a value, so it prints as typed: {shown}, in {name}.", key, where)


def _unreached(campaign: Campaign) -> Iterator[Finding]:
    for writing in campaign.writings.values():
        for _, name in audiences.empty_groups(campaign, writing.audience):
            yield Finding(f"“{writing.heading}” is for {name}, which nobody belongs to.", writing.id, Where.CAST)


def _missing(campaign: Campaign, character: Character) -> Iterator[Finding]:
    lacking = [attribute for attribute in Attribute if attribute not in character.grids]
    if lacking and campaign.has(Feature.ATTRIBUTE_CARDS):
        *others, last = lacking
        which = f"{', '.join(others)} or {last}" if others else last
        yield Finding(f"{character.name} has no {which} card.", f"{character.id}/{lacking[0]}")
    if any(key not in campaign.cards for key in character.cards):
        yield Finding(f"{character.name} holds a card that is no longer in the campaign.", character.id)


def _forms(campaign: Campaign, cast: list[Character], cards: list[Card]) -> Iterator[Finding]:
    garou = next((character for character in cast if character.kind is Kind.GAROU), None)
    for form in (Form.CRINOS, Form.LUPUS):
        lacks_card = form in campaign.settings.tables.forms and form not in campaign.form_cards
        if garou and campaign.has(Feature.FORM_CARDS) and lacks_card:
            name = form_name(campaign, form)
            yield Finding(f"There is no {name} form card, so no Garou gets a {name} grid.", garou.id)
    for card in cards:
        used = campaign.form_cards.get(card.form) if card.form and card.kind is CardKind.FORM else None
        if used and used is not card:
            yield Finding(f"{card.name} is a second card for {used.name}. Only {used.name} is used.", card.id)


def _blank(campaign: Campaign, card: Card) -> bool:
    """As an import leaves a card that it knows only by name."""
    return card.kind.holdable and not (card.text.strip() or gist(campaign, card, Status(id=card.id)))


def _duplicates(records: Iterable[Character | Card], noun: str) -> Iterator[Finding]:
    namesakes = defaultdict(list)
    for record in records:
        namesakes[" ".join(record.name.casefold().split())].append(record)
    for same in namesakes.values():
        if len(same) > 1:
            yield Finding(f"{len(same)} {noun} are named {same[0].name}.", same[-1].id)
