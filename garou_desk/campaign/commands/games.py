"""Games: naming and planning one, who came to it, and going on to the next."""

from collections.abc import Collection, Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.carry_over import Carry, Remnant, cleared, remnants
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play import lifecycle
from garou_desk.rules.facts import Fact


def edit_game(draft: Draft, /, number: int, **changes: Any) -> None:
    """Change fields of a game, which may be one that is only planned."""
    settings = draft.campaign.settings
    draft.describe(Fact("do_edit_game", number=number))
    draft.put(evolve(draft.campaign.game(number), **changes))
    if number == settings.game and "moon" in changes:
        draft.put(evolve(settings, moon=changes["moon"]))


def set_present(draft: Draft, who: str, present: bool) -> None:
    """Check her in to the game at hand, or take that back."""
    game = draft.campaign.tonight
    draft.describe(Fact("do_check_in", who=draft.campaign.named(who), yes=present))
    if present != (who in game.present):
        draft.put(evolve(game, present=(*game.present, who) if present else tuple(x for x in game.present if x != who)))


def check_in(draft: Draft, everyone: Sequence[str]) -> None:
    """All of these, in one step."""
    if len(everyone) > 1:
        draft.describe(Fact("do_check_in_many", count=len(everyone)))
    for who in everyone:
        set_present(draft, who, True)


def check_out(draft: Draft, everyone: Sequence[str]) -> None:
    """None of these came after all."""
    if len(everyone) > 1:
        draft.describe(Fact("do_check_out_many", count=len(everyone)))
    for who in everyone:
        set_present(draft, who, False)


def start_next(draft: Draft, /, staying: Collection[Remnant] | None = None, **details: Any) -> None:
    """Begin the next game, with these ``details``. Of what the last one left, only what is ``staying`` carries over.

    With None, that is what usually does.
    """
    number = draft.campaign.settings.game + 1
    draft.describe(Fact("do_start_game", number=number))
    left = list(remnants(draft.campaign))
    kept = [each for each in left if (each.carry.usually_stays if staying is None else each in staying)]
    # Closing a fight wears armour and ends conditions, and that belongs to the game in which it was fought.
    for fight in (each.key for each in left if each.carry is Carry.FIGHTS and each not in kept):
        draft.fight = draft.campaign.fights[fight]
        lifecycle.close(draft, fight)
    draft.fight = None
    for remnant in (each for each in left if each.carry is not Carry.FIGHTS and each not in kept):
        draft.put_status(cleared(draft.campaign, remnant))
    for timer in list(draft.campaign.timers.values()):
        draft.remove(timer)
    draft.put(evolve(draft.campaign.tonight, announcement=""))
    game = evolve(draft.campaign.game(number), **details)
    draft.put(game)
    draft.put(evolve(draft.campaign.settings, game=number, period=1, moon=game.moon))
    carried = tuple(dict.fromkeys(each.carry.value for each in kept))
    draft.log(
        Entry.GAME,
        Fact("game_opens", number=number, name=game.name),
        Fact("carried_over", "P3", kinds=carried or Fact("nothing")),
        public=True,
    )
