"""What the rest of the program needs to know of a kind of fight."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Draw, Entry
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.fights import Encounter, Fight, Phase, Terms
from garou_desk.campaign.mender import Mender
from garou_desk.campaign.play.kit import Play
from garou_desk.campaign.state import Campaign, F
from garou_desk.rules.cards.fighter import form_modifier
from garou_desk.rules.cards.grid import Attribute, Bonus
from garou_desk.rules.cards.health import Level, State
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact, Named
from garou_desk.rules.frozen import frozen
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import Feature, System


@frozen
class Look:
    """How someone seems to an onlooker, who never knows the points (H2)."""

    fact: Fact
    grave: bool = False


@frozen(kw_only=True)
class Place:
    """One party to a fight, as it could be shown to the players. Hidden foes are taken out later."""

    who: Named | Fact
    side: int
    look: Look | None = None
    move: Move | None = None
    draw: Draw | None = None
    leads: bool = False
    # The dead have no place in the order of declaring.
    declares: bool = True


@frozen
class Sight:
    """``ordered`` says that the places are in declaring order, and ``old_beads`` that their draws are last round's."""

    places: Sequence[Place]
    ordered: bool = False
    old_beads: bool = False


class FightKind(Generic[F]):
    """One kind of fight. A subclass gives the attributes and ``resolve``, and overrides whatever else differs."""

    # As files store it, and as it reads in "the … ends".
    name: str
    record: type[F]
    systems: tuple[System, ...] = tuple(System)
    # With none, it has no rounds.
    phases: tuple[Phase, ...] = ()
    # What its blows take from a fighter, if anything.
    hurt_by: Feature | None = None
    round_noun = "round"
    # Why someone may leave it, the rule that then keeps her out, and why it may be stopped.
    leaving_reasons: tuple[Fact, ...] = ()
    no_return_rule = "D6"
    stopping_reasons: tuple[Fact, ...] = ()
    ends_with_an_empty_side = False
    # Whether a card stays in play from round to round.
    keeps_cards_in_play = True

    # For the page that starts a fight: its button, a line of guidance, the sides' headings and the Terms that it takes.
    label: str
    guide: str
    headings = ("Who starts it", "Against")
    terms: tuple[str, ...] = ()
    needs_opponents = True
    only_helpers_join = False

    # Starting, coming and going

    def opened(self, draft: Draft, encounter: Encounter, shared: dict[str, Any]) -> F:
        """The new record. ``shared`` is the fields that every fight has."""
        return self.record(**shared, phase=self.phases[0]) if self.phases else self.record(**shared)

    def check_sides(self, sizes: Sequence[int], agreed: bool) -> list[Fact]:
        """What the rules have against sides of these sizes. ``agreed`` is the set-up page's box."""
        return []

    def check_terms(self, terms: Terms) -> list[Fact]:
        return []

    def warnings(self, campaign: Campaign, members: Sequence[str]) -> list[Fact]:
        """What is odd about these taking part, though no rule forbids it."""
        return []

    def form_bonus(self, campaign: Campaign, fight: F, who: str) -> Bonus | None:
        """What the card of her form adds to her scores here."""
        return None

    def check_members(self, campaign: Campaign, fight: F, members: Sequence[str]) -> list[Fact]:
        """What these lack, to take part."""
        return []

    def check_join(self, fight: F, who: Named, side: int) -> list[Fact]:
        """What the rules have against a latecomer. Raise a Refusal for what no override could allow."""
        return []

    def joined(self, campaign: Campaign, fight: F, newcomers: Sequence[str]) -> F:
        return fight

    def leave(self, draft: Draft, fight: F, who: str) -> Fight:
        """The fight once she has walked out."""
        draft.log(Entry.EVENT, Fact("leaves", who=draft.campaign.named(who)), *self.leaving_reasons, public=True)
        return self.side_shrunk(draft, evolve(fight, gone=(*fight.gone, who), waived=()), fight.side_of(who))

    def change_sides(self, draft: Draft, fight: F, who: str) -> Fight:
        side, fact = fight.side_of(who), Fact("changes_sides", who=draft.campaign.named(who))
        draft.log(Entry.EVENT, fact, Fact("between_rounds", "M9"), public=True)
        return self.side_shrunk(draft, evolve(fight, sides=fight.with_moved([who], 1 - side), waived=()), side)

    def side_shrunk(self, draft: Draft, fight: F, side: int) -> Fight:
        """The fight once this side has lost someone. It may have turned into another kind."""
        return self.tidied(draft, fight)

    def wears_armour(self, fight: F) -> bool:
        """Whether closing it uses up one of an armour's fights (W5)."""
        return False

    # Rounds

    def problems(self, campaign: Campaign, fight: F) -> list[Fact]:
        """Every rule that the round breaks, as entered so far."""
        return []

    def resolve(self, draft: Draft, key: str) -> None:
        """Play the round as entered."""
        raise NotImplementedError

    def next_phase(self, fight: F) -> Phase | None:
        """Stepping on goes as far as Resolve. Only resolving the round goes further."""
        if fight.phase not in self.phases or fight.phase is Phase.RESOLVE:
            return None
        later = self.phases[self.phases.index(fight.phase) + 1 :]
        return later[0] if Phase.RESOLVE in later else None

    def with_cards_changed(self, draft: Draft, fight: F, who: str) -> F:
        """The fight after she has chosen a card, aimed one or put one away."""
        raise Refusal(Fact("no_cards_in_play", kind=self.name))

    def plays(self, campaign: Campaign, fight: F, who: str) -> list[Play]:
        """The cards that she would use in this round."""
        return []

    def check_free_shift(self, who: Named) -> list[Fact]:
        """What it has against a change of form outside its own round."""
        return []

    def can_retest(self, fight: F) -> bool:
        return False

    def taken_back(self, draft: Draft, fight: F) -> F:
        """The fight without its last result, for a retest (S1)."""
        return fight

    def restore_draws(self, draft: Draft, fight: F) -> None:
        """Before a round is played again: fit what was drawn for it to the Pulls as they now are, and log it."""

    # Upkeep

    def tidied(self, draft: Draft, fight: F) -> F:
        """Without the entries that a change to its fighters has made impossible."""
        return fight

    def with_autoplay(self, draft: Draft, fight: F) -> F:
        """With a choice made for each foe that plays itself."""
        return fight

    def survives(self, mender: Mender, stored: F, fight: F) -> bool:
        """Whether a fight from a file can go on, now that those missing from the cast are out of it."""
        if not fight.members:
            mender.report("has nobody in it, and is left out")
        return bool(fight.members)

    def mended(self, mender: Mender, fight: F) -> F:
        """A fight from a file, without whatever in its own fields names an outsider."""
        return fight

    # The players' screen

    def moves(self, fight: F) -> Mapping[str, Move]:
        """This round's moves so far, by who throws them."""
        return {}

    def sight(self, campaign: Campaign, fight: F, moves: Mapping[str, Move]) -> Sight:
        """``moves`` is those that the players may see by now."""
        return Sight([place_of(campaign, fight, who, moves.get(who)) for who in fight.members])


def form_bonus_on(campaign: Campaign, who: str, attribute: Attribute) -> Bonus | None:
    """What the card of her form adds to this attribute card (C6)."""
    card = campaign.form_cards.get(campaign.status(who).form)
    modifier = form_modifier(card.name, card.bonus, attribute, campaign.settings.house) if card else None
    return modifier.bonus if modifier else None


def place_of(campaign: Campaign, fight: Fight, who: str, move: Move | None, leads: bool = False) -> Place:
    if who in fight.gone:
        look = Look(Fact("gone"))
    else:
        look = health_look(campaign, who) if campaign.has(Feature.HEALTH_POINTS) else wounds_look(campaign, who)
    return Place(who=campaign.named(who), side=fight.side_of(who), look=look, move=move, leads=leads)


def health_look(campaign: Campaign, who: str) -> Look:
    fighter = fighters.card_fighter(campaign, who)
    if fighter.state is State.STANDING:
        return Look(Fact("level", level=fighter.level, stunned=fighter.stunned), grave=fighter.level is Level.MAULED)
    return Look(Fact("down" if fighter.state is State.DOWN else "dead"), grave=True)


def wounds_look(campaign: Campaign, who: str) -> Look:
    fighter = fighters.bead_fighter(campaign, who)
    if fighter.plight and (fighter.down or not fighter.alive):
        return Look(fighter.plight, grave=True)
    if fighter.frenzied and not fighter.stunned:
        return Look(Fact("in_frenzy"), grave=True)
    return Look(Fact("hurt", yes=fighter.wounds > 0, stunned=fighter.stunned))
