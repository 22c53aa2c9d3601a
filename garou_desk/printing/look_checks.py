"""What can be found wrong with a campaign's look without Qt: contrast, kinds that look alike, and missing pictures."""

from collections.abc import Callable, Iterator

from attrs import evolve

from garou_desk.campaign.look_users import groups, kinds_in_use
from garou_desk.campaign.looks import Frame, Look, Picture, Theme
from garou_desk.campaign.state import Campaign
from garou_desk.printing.colours import contrast, legible_on
from garou_desk.printing.finding import Finding, Part, Where, in_theme

# The least contrasts. That of ink is WCAG's. Words on a colour are read at a glance in a fanned hand, and need more.
_INK, _WORDS = 4.5, 5.0
# A border has a dark heading beside it, and so shows in a paler colour.
_AGAINST_PAPER, _BORDER_AGAINST_PAPER = 1.8, 1.4
_APART_IN_GREY = 1.5
LOGO = in_theme("the logo", Part.BACK, "logo")


def look_findings(campaign: Campaign) -> list[Finding]:
    theme, found = campaign.theme, []
    if (ratio := contrast(theme.ink, theme.paper)) < _INK:
        found.append(in_theme(f"The ink has poor contrast with the paper: {_short_of(ratio, _INK)}.", Part.FRAME))
    for look, place in _looks(campaign):
        if look.colour and (fault := _colour_fault(look.colour, theme)):
            found.append(evolve(place, text=f"The colour of {place.text} {fault}."))
    return [*found, *_alike(campaign)]


def missing_pictures(campaign: Campaign, is_there: Callable[[Picture], bool]) -> list[Finding]:
    return [
        evolve(place, text=f"The picture of {place.text}{called(picture)} is missing, so it prints without one.")
        for picture, place in placed_pictures(campaign)
        if not is_there(picture)
    ]


def placed_pictures(campaign: Campaign) -> Iterator[tuple[Picture, Finding]]:
    """Each with where it is chosen, as a Finding whose text only names that place."""
    theme = campaign.theme
    placed = [(look.picture, place) for look, place in _looks(campaign)]
    placed += [(theme.logo, LOGO), (theme.back.picture, in_theme("the back", Part.BACK))]
    placed += [(each.picture, Finding(each.name, each.id, Where.CAST)) for each in campaign.cast()]
    placed += [(each.picture, Finding(each.heading, each.id, Where.CAST)) for each in campaign.writings.values()]
    return ((picture, place) for picture, place in placed if picture)


def called(picture: Picture) -> str:
    return f" ({picture.name})" if picture.name else ""


def _looks(campaign: Campaign) -> Iterator[tuple[Look, Finding]]:
    """Those of the kinds in use, of the groups that have members, and of single cards."""
    for kind in kinds_in_use(campaign):
        yield campaign.theme.kinds.get(kind, Look()), in_theme(f"{kind} cards", Part.KINDS, kind)
    for group in groups(campaign) if campaign.group_looks else ():
        if group.members:
            yield group.look, in_theme(f"the {group.grouping} {group.name}", Part.GROUPS, group.key)
    for card in campaign.cards.values():
        if card.look != Look():
            yield card.look, in_theme(card.name, Part.CARDS, card.id)


def _colour_fault(colour: str, theme: Theme) -> str:
    least = _BORDER_AGAINST_PAPER if theme.frame is Frame.BORDER else _AGAINST_PAPER
    if (ratio := contrast(colour, theme.paper)) < least:
        return f"has poor contrast with the paper: {_short_of(ratio, least)}"
    # A frame of lines writes nothing on its colour.
    if theme.frame is not Frame.RULE and (ratio := contrast(colour, legible_on(colour))) < _WORDS:
        return f"has poor contrast with the words on it: {_short_of(ratio, _WORDS)}. Make it darker or lighter"
    return ""


def _short_of(ratio: float, least: float) -> str:
    # Rounded down, so that it never reads as enough.
    return f"{int(ratio * 10) / 10:g} to 1, where {least:g} is needed"


def _alike(campaign: Campaign) -> Iterator[Finding]:
    theme = campaign.theme
    looks = {kind: theme.kinds.get(kind, Look()) for kind in kinds_in_use(campaign)}
    if theme.frame is Frame.CLASSIC:
        # It tells kinds apart by name alone, until they are given a look.
        looks = {kind: look for kind, look in looks.items() if look.colour or look.emblem}
    named: set[str] = set()
    for kind, look in looks.items():
        others = [each for each in looks if each != kind and _same_in_grey(look, looks[each], theme)]
        if others and kind not in named:
            named.update(others)
            *first, last = kind, *others
            emblem = "the same emblem" if look.emblem else "no emblem"
            yield in_theme(
                f"{', '.join(first)} and {last} cards look alike in greyscale, and have {emblem}.", Part.KINDS, last
            )


def _same_in_grey(look: Look, other: Look, theme: Theme) -> bool:
    apart = contrast(look.colour or theme.ink, other.colour or theme.ink)
    return look.emblem == other.emblem and apart < _APART_IN_GREY
