"""The Style and Rating columns: they make the attribute cards that a row does not spell out."""

from collections.abc import Callable

from attrs import evolve

from garou_desk.campaign.records import Character
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.styles import style_named
from garou_desk.campaign.wishes import Ask, Filled, Order, order_for
from garou_desk.exchange.columns import RATINGS, SCORE_KEYS, STYLE
from garou_desk.exchange.reading import Entry, Place, Reading
from garou_desk.rules.cards.grid import FIXED_ZEROS, Attribute
from garou_desk.rules.errors import Malformed

# The Lab makes cards, and is handed in since this package cannot import it.
MakeCards = Callable[[Order], Filled]


def no_maker(order: Order) -> Filled:
    return Filled(left_out="This import makes no cards.")


class StyleColumns:
    def __init__(self, campaign: Campaign, make_cards: MakeCards, reading: Reading) -> None:
        self.campaign, self.make_cards, self.reading = campaign, make_cards, reading

    def spelled_out(self, entry: Entry, base: Character) -> tuple[Entry, list[str]]:
        """The entry as if the made cards had been typed into it, and a line for the preview if any differ from hers."""
        if not (asks := self._asks(entry)):
            return entry, []
        values = entry.values
        said = {key: values[key] for key in ("auspice", "rank") if key in values}
        health = base.health.resized(values.get("health", base.health.points))
        her = evolve(base, name=entry.name, health=health, **said)
        filled = self.make_cards(order_for(self.campaign, her, asks, variation=values.get("namesake", 1) - 1))
        if filled.left_out:
            self.reading.note(entry.place, f"{entry.name}: {filled.left_out}")
        scores, new = dict[str, int](), []
        for attribute, made in filled.cards.items():
            keys, place = SCORE_KEYS[attribute], _place(entry, attribute)
            hers = {pair: values[key] for pair, key in keys.items() if key in values}
            card = {pair: made.grid.score(*pair) for pair in keys} | hers
            scores |= {keys[pair]: score for pair, score in card.items()}
            if made.shortfall:
                self.reading.note(place, f"{entry.name}'s {attribute} card: {made.shortfall}")
            if hers.keys() - FIXED_ZEROS:
                text = f"{entry.name}'s {attribute} card keeps the scores in this row, so it may miss its rating."
                self.reading.note_once((attribute, "part made"), place, text)
            had = base.grids.get(attribute)
            if had is None or any(had.score(*pair) != score for pair, score in card.items()):
                new.append(f"{attribute} ({made.words})")
        return evolve(entry, values={**values, **scores}), [f"Made: {', '.join(new)}."] if new else []

    def _asks(self, entry: Entry) -> dict[Attribute, Ask]:
        """Each rating asks for its card, and a style with no rating asks for all. Mob follows a made Physical."""
        values = entry.values
        ratings = {each: values[column.key] for each, column in RATINGS.items() if column.key in values}
        try:
            style = style_named(self.campaign.styles, values[STYLE.key]) if STYLE.key in values else None
        except Malformed as error:
            text = f"Style: {error} No cards are made for this row."
            self.reading.note_once(("style", str(error)), entry.where(STYLE.key), text)
            return {}
        wanted = list(ratings)
        if style and not ratings:
            wanted = [each for each in values.get("attributes", Attribute) if each is not Attribute.MOB]
        asks = {each: Ask(style, ratings.get(each)) for each in wanted if not _is_spelled_out(entry, each)}
        for each in (each for each in ratings if each not in asks):
            text = f"{entry.name}'s {each} card is spelled out, so its rating is left out. Empty its scores to make it."
            self.reading.note_once((each, "spelled out"), _place(entry, each), text)
        has_mob = Attribute.MOB in values.get("attributes", Attribute)
        if Attribute.PHYSICAL in asks and has_mob and not _is_spelled_out(entry, Attribute.MOB):
            asks.setdefault(Attribute.MOB, Ask())
        return asks


def _is_spelled_out(entry: Entry, attribute: Attribute) -> bool:
    return all(key in entry.values for pair, key in SCORE_KEYS[attribute].items() if pair not in FIXED_ZEROS)


def _place(entry: Entry, attribute: Attribute) -> Place:
    key = RATINGS[attribute].key
    return entry.where(key if key in entry.values else STYLE.key)
