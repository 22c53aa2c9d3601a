"""Which of a card's fields mean something, so that its page shows no others."""

from operator import attrgetter

from attrs import evolve

from garou_desk.campaign.card_checks import is_used
from garou_desk.campaign.play.kit import is_aimed
from garou_desk.campaign.records import Card, CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.rules.systems import Feature, has
from garou_desk.rules.traits import POOLS, Lasts

COSTS = tuple(f"cost.{pool}" for pool in POOLS)
REACH = ("range", "needs_hands", "group", "on_owner")
PUBLIC = ("public_name", "public_text")
_OF_A_KIND = {
    CardKind.GIFT: "level",
    CardKind.RITE: "level",
    CardKind.CHARM: "level",
    CardKind.FETISH: "gnosis",
    CardKind.TALEN: "gnosis",
    CardKind.BACKGROUND: "greater",
}
_BLANK = Card(id="blank", name="Blank", kind=CardKind.ITEM)


def meaningful(campaign: Campaign, card: Card) -> set[str]:
    """The fields that this campaign's rules read on a card of this kind, each as its path within a Card."""
    found = {"name", "text", "notes", "starter"}
    if card.kind is CardKind.DIFFICULTY:
        return found | {"grid"}
    found.add("effects")
    by_cards = campaign.has(Feature.ATTRIBUTE_CARDS)
    if by_cards and card.kind.has_grid:
        found.add("bonus")
    if not card.kind.holdable:
        return found
    found.add("kind")
    if card.kind.portable:
        found.update(PUBLIC)
    if card.kind is not CardKind.TALEN:
        found.add("uses")
    if card.kind in _OF_A_KIND:
        found.add(_OF_A_KIND[card.kind])
    if "bonus" in found or card.bonus or is_aimed(card):
        found.update(REACH)
    if any(is_used(evolve(card, lasts=Lasts.ROUNDS), system) for system in campaign.settings.systems):
        found.add("lasts")
    using = [system for system in campaign.settings.systems if is_used(card, system)]
    if using:
        found.update(COSTS)
    if has(using, Feature.ATTRIBUTE_CARDS):
        found.add("challenge")
    if has(using, Feature.PULL_BAG):
        found.update(["instant"] if card.instant else ["instant", "test"])
    return found


def filled(card: Card) -> set[str]:
    """The fields that hold something which prints or plays. They are shown even where they mean little."""
    paths = (*COSTS, *REACH, *PUBLIC, *_OF_A_KIND.values(), "bonus", "effects", "instant", "test", "challenge")
    return {path for path in paths if attrgetter(path)(card) != attrgetter(path)(_BLANK)}
