"""Two cards side by side."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from garou_desk.campaign.card_words import effect_lines, with_count
from garou_desk.campaign.forms import form_name, forms_of
from garou_desk.campaign.state import Campaign
from garou_desk.campaign.texts import plain_text, without_marks
from garou_desk.rules.cards.design import difference, write_levels
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, CELLS, Attribute, Bonus, Cells, Grid
from garou_desk.rules.lists import write_skills
from garou_desk.rules.spelling import in_order
from garou_desk.ui.cards.place import BEADS, Place
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.gridview import GridView
from garou_desk.ui.widgets.basics import Elided, Part, button, column, label, row, scrolling
from garou_desk.ui.widgets.overlays import Choice, Overlay, Picker
from garou_desk.wording import counted, tell

_OWN = ("kind", "pack", "rank", "tribe", "auspice", "breed", "rage", "gnosis", "willpower")
_BEAD = ("lore", "toughness", "free_levels", "essence", "frenzy_modifier", "regenerates")
_SHARED = ("kind", "text", "public_name", "range", "needs_hands", "group", "on_owner")


def scored_places(campaign: Campaign, first: Attribute | None) -> list[Place]:
    """Every card of scores, with those of one attribute ahead of the other attributes."""
    own = [Place(each.id, attribute.value) for each in campaign.cast() for attribute in each.grids]
    difficulties = [card for card in campaign.cards_by_name() if card.grid]
    return sorted(own, key=lambda place: place.part != first) + [Place(card.id) for card in difficulties]


def choose_rival(source: QWidget, campaign: Campaign, place: Place) -> None:
    """Ask which card to compare this one with, and then show the two."""
    cells = place.cells(campaign)
    if cells and not isinstance(cells, Bonus):
        rivals = scored_places(campaign, place.attribute)
    elif place.who:
        rivals = [Place(each.id, place.part) for each in campaign.cast()]
    else:
        kind = campaign.cards[place.card].kind
        shared = (card for card in campaign.cards.values() if not card.grid)
        rivals = [
            Place(card.id) for card in sorted(shared, key=lambda card: (card.kind is not kind, in_order(card.name)))
        ]
    rivals = [rival for rival in rivals if rival != place]
    choices = [Choice(rival.title(campaign), partial(Comparison, source, campaign, place, rival)) for rival in rivals]
    Picker(source, f"Compare {place.title(campaign)} with", choices)


def facts(campaign: Campaign, place: Place) -> dict[str, str]:
    """What a card says besides its grid and its effects."""
    said: dict[str, object] = {}
    if card := campaign.cards.get(place.card):
        said = {name: getattr(card, name) for name in _SHARED}
        said["text"] = plain_text(campaign, card)
        said["public_text"] = without_marks(campaign, card.public_text)
        if card.kind.holdable:
            said |= {
                "cost": tell(card.cost.fact),
                "uses": card.limit or "no limit",
                "lasts": tell(card.lasts.fact(card.rounds)),
                "instant": card.instant,
                "test": f"{card.test.capitalize()}, needing {card.needs}" if card.test else "",
                "challenge": card.challenge or "",
                "level": card.level or "",
                "Gnosis rating": card.gnosis or "",
                "greater": card.greater,
                "plays as in the first release": card.legacy,
            }
        said |= {"modifies": card.attribute} if card.bonus else {}
    elif place.attribute not in (Attribute.MENTAL, Attribute.SOCIAL):
        owner = campaign.characters[place.who]
        if place.part != BEADS:
            said = {"health": owner.health.points, "levels": write_levels(owner.health)}
        if not place.attribute:
            said |= {name: getattr(owner, name) for name in (_OWN + _BEAD if place.part == BEADS else _OWN)}
            held = sorted(campaign.held(owner.id), key=lambda card: in_order(card.name))
            said["holds"] = ", ".join(with_count(campaign, owner.id, card) for card in held)
            said["forms"] = ", ".join(form_name(campaign, form, owner.id) for form in forms_of(campaign, owner))
        if place.part == BEADS:
            said |= {"professions": write_skills(owner.professions), "hobbies": ", ".join(owner.hobbies)}
        elif not place.attribute:
            said |= {"skills": write_skills(owner.skills), "influences": owner.influences}
    return {(name[0].upper() + name[1:]).replace("_", " "): _words(value) for name, value in said.items()}


def _differing_effects(campaign: Campaign, first: Place, second: Place) -> list[tuple[str, str, str]]:
    """The effects that only one of two shared cards has, a line for each so that none is cut off."""
    if not (first.card and second.card):
        return []
    cards = campaign.cards[first.card], campaign.cards[second.card]
    mine, theirs = (Counter(effect_lines(campaign, card)) for card in cards)
    pairs = zip_longest((mine - theirs).elements(), (theirs - mine).elements(), fillvalue="")
    return [("Effect", _words(ours), _words(others)) for ours, others in pairs]


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return " ".join(str(value).split())[:300] or "–"


class Comparison(Overlay):
    def __init__(self, source: QWidget, campaign: Campaign, first: Place, second: Place) -> None:
        titles = first.title(campaign), second.title(campaign)
        mine, theirs = first.cells(campaign), second.cells(campaign)
        parts: list[Part] = []
        if mine and theirs:
            gap = difference(mine, theirs)
            grids = zip((*titles, "The first less the second"), (mine, theirs, gap), strict=True)
            parts += [row(*((_titled(title, cells), 1) for title, cells in grids), gap=20), label(_summary(gap))]
        ours, others = facts(campaign, first), facts(campaign, second)
        differing = [(name, ours[name], others[name]) for name in ours if others.get(name, ours[name]) != ours[name]]
        differing += _differing_effects(campaign, first, second)
        table, area = QGridLayout(), None
        if differing:
            for line, texts in enumerate([("They differ in", *titles), *differing]):
                for place, text in enumerate(texts):
                    table.addWidget(Elided(text, "" if line and place else "heading"), line, place)
                    table.setColumnStretch(place, 3 if place else 2)
            area = scrolling(column(table, None))
            area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            parts.append(area)
        elif not parts:
            parts.append(label("Only their names differ.", wrap=True))
        close = button("Close", self.dismiss, "primary")
        super().__init__(source, "Compare two cards", *parts, row(None, close), width=940)
        if area:
            # Only in the window do its lines have their size.
            area.setFixedHeight(min(table.sizeHint().height() + px(8), px(130 if mine and theirs else 380)))
        close.setFocus()


def _titled(title: str, cells: Cells) -> QWidget:
    view = GridView(title)
    view.show_cells(cells)
    view.setSelectionMode(GridView.SelectionMode.NoSelection)
    view.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made = QWidget()
    made.setLayout(column(Elided(title, "strong"), view, gap=2))
    return made


def _summary(gap: Bonus) -> str:
    scores = [gap.score(*cell) for cell in CELLS]
    if not any(scores):
        return "The grids are the same."
    higher, lower = sum(score > 0 for score in scores), sum(score < 0 for score in scores)
    return f"The first is higher in {counted(higher, 'cell')} and lower in {lower}."


def models(campaign: Campaign, place: Place, take: Callable[[Grid], object]) -> Iterator[Choice]:
    """What this card could start from: her own Physical card, the average human, templates, and then the rest."""
    templates = {each.id for each in campaign.characters.values() if each.template}
    physical = Place(place.who, Attribute.PHYSICAL.value)
    others = [each for each in scored_places(campaign, place.attribute) if each != place]

    def choices(places: Iterable[Place]) -> Iterator[Choice]:
        for other in places:
            if isinstance(grid := other.cells(campaign), Grid):
                yield Choice(other.title(campaign), partial(take, grid), "template" if other.who in templates else "")

    yield from choices(each for each in others if each == physical)
    yield Choice("The average human", partial(take, AVERAGE_HUMAN), "template")
    yield from choices(
        sorted((each for each in others if each != physical), key=lambda each: each.who not in templates)
    )
