"""The attribute cards that a designer asks for, what her auspice and Rank suggest, and what comes back."""

from collections.abc import Mapping

from attrs import field

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.styles import Style, all_styles, starters
from garou_desk.rules.cards.fighter import grid_for
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute, Grid
from garou_desk.rules.frozen import frozen
from garou_desk.rules.limits import whole
from garou_desk.rules.moves import Move
from garou_desk.rules.spelling import folded

LOWEST_RATING, HIGHEST_RATING = 1, 60


@frozen
class Ask:
    """What the designer has said of one card. Whatever is None is suggested."""

    style: Style | None = None
    rating: int | None = None


@frozen
class Wish:
    """The rating is on the Mob Score's scale."""

    style: Style
    rating: int = field(validator=whole(LOWEST_RATING, HIGHEST_RATING))

    def amended(self, ask: Ask) -> "Wish":
        return Wish(ask.style or self.style, ask.rating or self.rating)

    @property
    def words(self) -> str:
        return f"{self.style.name} {self.rating}"


@frozen(kw_only=True)
class Order:
    """One character's cards. The same order always gives the same cards, and another name gives others.

    With no Wish, the Mob card is derived: from the Physical card that is wished for, or else from ``physical``.
    """

    name: str
    health: int
    wishes: tuple[tuple[Attribute, Wish | None], ...]
    physical: Grid = AVERAGE_HUMAN
    variation: int = 0


@frozen(kw_only=True)
class Made:
    """A card, with the Lab's rating of it and her best first-round mix against the average human."""

    grid: Grid
    wish: Wish | None
    rating: int
    mix: Mapping[Move, float]
    true_to_style: bool = True

    @property
    def words(self) -> str:
        return self.wish.words if self.wish else "from the Physical"

    @property
    def shortfall(self) -> str:
        """How it misses the wish, or nothing."""
        if self.wish and abs(self.rating - self.wish.rating) > 1:
            advice = " Less health would help." if self.rating > self.wish.rating else ""
            return f"The nearest card found is rated {self.rating}, not {self.wish.rating}.{advice}"
        return "" if self.true_to_style else "No card was found with this style's mix. This is the nearest."


@frozen
class Filled:
    """An order's cards, and why any are missing."""

    cards: Mapping[Attribute, Made] = field(factory=dict)
    left_out: str = ""


def known_auspice(character: Character) -> str:
    """The auspice that her free text names, or nothing."""
    return next((name for name in starters()["auspices"] if folded(name) in folded(character.auspice)), "")


def suggest(campaign: Campaign, character: Character) -> dict[Attribute, Wish]:
    """Her Physical, Mental and Social cards, from her auspice and Rank."""
    table, styles = starters(), all_styles(campaign.styles)
    cards = table["auspices"].get(known_auspice(character), table["others"])
    rank = campaign.settings.advancement.rank_number(character.rank)
    gain = 0 if rank is None else (rank - table["first_rank"]) * table["per_rank"]
    return {
        Attribute(attribute): Wish(styles[style], max(LOWEST_RATING, min(HIGHEST_RATING, rating + gain)))
        for attribute, (style, rating) in cards.items()
    }


def order_for(campaign: Campaign, character: Character, asks: Mapping[Attribute, Ask], variation: int = 0) -> Order:
    """A Mob card of which nothing is said is derived. Otherwise it is like the Physical in what is left unsaid."""
    wishes = {each: wish.amended(asks.get(each, Ask())) for each, wish in suggest(campaign, character).items()}
    if asks.get(Attribute.MOB, Ask()) != Ask():
        wishes[Attribute.MOB] = wishes[Attribute.PHYSICAL].amended(asks[Attribute.MOB])
    wanted = tuple((each, wishes.get(each)) for each in Attribute if each in asks)
    physical = grid_for(character.grids, Attribute.PHYSICAL)
    return Order(
        name=character.name, health=character.health.points, wishes=wanted, physical=physical, variation=variation
    )
