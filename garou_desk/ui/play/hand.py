"""A fighter's cards in any kind of fight: choosing them, aiming them, and saying what is in force (E1)."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from garou_desk.campaign import fighters, standing
from garou_desk.campaign.card_words import gist, with_count, with_uses
from garou_desk.campaign.fights import CardUse
from garou_desk.campaign.forms import form_name
from garou_desk.campaign.play import kit, table
from garou_desk.campaign.play.kit import Play
from garou_desk.campaign.records import Card, CardKind, Condition
from garou_desk.campaign.state import Campaign
from garou_desk.rules.being import Being
from garou_desk.rules.effects.table import UNREAD
from garou_desk.rules.facts import Fact
from garou_desk.rules.moves import MOVE_NAMES, MOVES, Move
from garou_desk.rules.reasons import Event, Happening
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Form, Lasts
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet, lettered, numbered
from garou_desk.ui.widgets.rows import Cell, Chip, Density, Row, in_one_line, link
from garou_desk.wording import counted


class Hand:
    """``use`` is the command that chooses a card, and ``gear`` gives further lines for the selected fighter's list."""

    def __init__(
        self,
        panel: FightPanel[Any],
        use: Callable[..., object] = table.use_card,
        gear: Callable[[], list[Choice]] = list,
    ) -> None:
        self._panel, self._use, self._gear = panel, use, gear

    @property
    def _campaign(self) -> Campaign:
        return self._panel.campaign

    @property
    def _system(self) -> System:
        return self._panel.kind.systems[0]

    @property
    def _with_grids(self) -> bool:
        return self._system.has(Feature.ATTRIBUTE_CARDS)

    def commands(self) -> list[Command]:
        return [
            Command.of(Key.HAND, self.choose),
            Command.of(Key.AIM, self.aim),
        ]

    def plays(self, who: str) -> list[Play]:
        panel = self._panel
        return panel.kind.plays(self._campaign, panel.fight, who) if panel.fight.cards_of(who) else []

    # Choosing

    def choose(self) -> None:
        """Her cards keep their numbers from round to round, so the lines that come and go are numbered apart."""
        panel, who = self._panel, self._panel.who
        if who not in self._campaign.characters:
            return
        playable = kit.playable(self._campaign, who, self._system)
        # She may have passed on a card that is still in play.
        playable += [card for card in kit.in_play(self._campaign, panel.fight, who) if card not in playable]
        lines = [*(self._line(who, card) for card in playable), *self._gear()]
        lines = numbered(lines) + numbered(self._second_thoughts(who), prefix="0")
        rest = [card for card in self._campaign.usable(who) if card not in playable]
        idle = [self._passive_line(who, card) for card in rest if self._with_grids or card.kind is not CardKind.WEAPON]
        if lines or idle:
            title = f"{self._campaign.name(who)}'s cards"
            Picker(panel, title, [*lines, *idle], width=760, density=Density.TWO_LINES)
        else:
            panel.session.refuse(f"{self._campaign.name(who)} holds no cards. Give some in Cast.")

    def _line(self, who: str, card: Card) -> Choice:
        panel, status = self._panel, self._campaign.status(who)
        words, paid = gist(self._campaign, card, status, self._system), fighters.is_paid(status, card)
        if any(use.card == card.id for use in panel.fight.cards_of(who)):
            put_away = partial(panel.do, table.put_away, who, card.id)
            return Choice(f"Put away {card.name}", put_away, words, "already works" if paid else "in play")
        # A first-release grid counts only while it is held up, paid for or not.
        if paid and not (card.legacy and self._with_grids and card.bonus):
            say = partial(panel.session.say, f"{card.name} already works. M ends it.")
            return Choice(card.name, say, words, "already works")
        return Choice(
            f"Use {card.name}",
            partial(self._take, who, CardUse(card.id)),
            words,
            self._manner(card),
        )

    def _manner(self, card: Card) -> str:
        """What using it asks of her, besides its cost."""
        if (card.effects or card.bonus) and not (card.effects_under(self._system) or (self._with_grids and card.bonus)):
            if all(effect.type is UNREAD for effect in card.effects) and not card.bonus:
                return "its effects are not understood"
            return f"no effect under the {self._system.rules.name} rules"
        if self._with_grids:
            return f"{card.challenge} challenge first" if card.challenge else "with the move"
        if card.instant:
            return "instant"
        return (
            f"takes the action, {card.test.capitalize()} test needs {card.needs}" if card.test else "takes the action"
        )

    def _passive_line(self, who: str, card: Card) -> Choice:
        status = self._campaign.status(who)
        state = "works always" if fighters.is_attuned(status, card) else "not attuned"
        state = f"armour, in {form_name(self._campaign, Form.HOMID, who)}" if card.kind is CardKind.ARMOUR else state
        say = partial(self._panel.session.say, f"{card.name} is not a card to use: {state}.")
        return Choice(
            with_count(self._campaign, who, card), say, gist(self._campaign, card, status, self._system), state
        )

    def _second_thoughts(self, who: str) -> list[Choice]:
        """What else can be done with the cards that she has in play."""
        fight, found = self._panel.fight, []
        for use in fight.cards_of(who):
            if (card := self._campaign.cards.get(use.card)) is None:
                continue
            if use not in fight.chosen.get(who, ()) and kit.play(self._campaign, who, use, (), self._system).due:
                again = partial(self._take, who, use)
                found.append(Choice(f"Use {card.name} again", again, "so that it is paid for even in a retreat"))
            if self._is_aimed(card):
                found.append(Choice(f"Aim {card.name}…", partial(self._aim, who, card.id), keys="V"))
            if use.moves:
                found.append(Choice(f"Change {card.name}'s challenge…", partial(self._take, who, use)))
        return found

    def _take(self, who: str, use: CardUse) -> None:
        card = self._campaign.cards[use.card]
        if card.challenge and self._with_grids:
            self._ask_challenge(who, card, use)
        elif self._panel.do(self._use, who, use):
            self._confirm(who, card)

    def _confirm(self, who: str, card: Card) -> None:
        if self._is_aimed(card) and (play := self._play(who, card.id)):
            self._panel.session.say(f"{card.name} is aimed at {self.targets(play)}. V aims it at someone else.")

    def _ask_challenge(self, who: str, card: Card, use: CardUse) -> None:
        from garou_desk.ui.widgets.fields import ChoiceField

        panel, moves = self._panel, [(move, f"{move}, {MOVE_NAMES[move]}") for move in MOVES]
        hers, theirs = use.moves or (Move.AG, Move.AG)
        cards = [c for c in self._campaign.cards_by_name() if c.kind is CardKind.DIFFICULTY]
        against = [("", "Its target, or else an average human"), *((each.id, each.name) for each in cards)]

        def submit(own: Move, other: Move, difficulty: str) -> None:
            chosen = evolve(use, moves=(own, other), difficulty=difficulty, why=None)
            if panel.session.attempt(self._use, panel.key, who, chosen):
                self._confirm(who, card)

        throws: list[Any] = [ChoiceField("The user's move", moves, hers), ChoiceField("The other move", moves, theirs)]
        title = f"{self._campaign.name(who)} uses {card.name}"
        note = f"It works only if this {card.challenge} challenge is won, and is paid for either way (E9)."
        Sheet(panel, title, [throws, ChoiceField("Against", against, use.difficulty)], submit, "Use", note, 500)

    # Aiming

    def aim(self) -> None:
        """The card that she chose last. Typing a move moves the selection on, so it may be meant for another."""
        panel = self._panel
        by_hand = [each for who in panel.fight.chosen if who not in panel.fight.autoplay for each in self.aimed(who)]
        found = self.aimed(panel.who)[-1:] or by_hand
        choices = [
            Choice(f"{self._campaign.name(each.who)}'s {each.card.name}", partial(self._aim, each.who, each.card.id))
            for each in found
        ]
        if len(choices) == 1:
            choices[0].run()
        elif choices:
            Picker(panel, "Aim which card?", numbered(choices))
        else:
            panel.session.refuse("No card that acts on a target is chosen. C chooses one.")

    def _aim(self, who: str, card: str) -> None:
        if (play := self._play(who, card)) is None:
            return
        panel, fight, name = self._panel, self._panel.fight, self._campaign.name
        here = [other for other in fight.remaining if not standing.is_dead(self._campaign, other)]
        foes = [other for other in here if other in fight.opponents(who)]
        friends = [other for other in here if other not in foes]

        def choice(words: str, targets: Sequence[str], detail: str = "") -> Choice:
            aimed = partial(panel.do, self._use, who, evolve(play.choice, targets=tuple(targets)))
            return Choice(words, aimed, detail, "aimed at now" if set(targets) == set(play.targets) else "")

        def one(other: str) -> Choice:
            side = "opponent" if other in foes else "ally"
            said = ("its user" if other == who else side, meters.meter(self._campaign, other, self._system).label)
            return choice(name(other), [other], meters.DOT.join(said))

        choices = [one(other) for other in here]
        if play.card.group:
            sides = (("Every opponent", foes), ("The whole of this side", friends))
            choices += [choice(words, side) for words, side in sides if len(side) > 1]
            more = [other for other in here if play.targets and other not in play.targets]
            choices += [choice(f"Also {name(other)}", [*play.targets, other]) for other in more]
        Picker(panel, f"{name(who)} aims {play.card.name} at", lettered(choices))

    def _play(self, who: str, card: str) -> Play | None:
        return next((each for each in self.plays(who) if each.card.id == card), None)

    def aimed(self, who: str) -> list[Play]:
        """Her cards in play that have a target."""
        return [each for each in self.plays(who) if self._is_aimed(each.card)]

    def _is_aimed(self, card: Card) -> bool:
        return kit.is_aimed(card) or bool(card.challenge and self._with_grids)

    def targets(self, play: Play) -> str:
        if len(play.targets) > 2:
            return counted(len(play.targets), "target")
        return " and ".join(map(self._campaign.name, play.targets)) or "nobody"

    # Showing

    def notes(self, fighter: Being) -> str:
        """Her marks, as one line."""
        return in_one_line(self.marks(fighter))

    def marks(self, fighter: Being) -> list[Cell]:
        """The cards that she uses, what is in force on her, and what works always."""
        campaign, who = self._campaign, fighter.id
        if who not in campaign.characters:
            return []
        status, said = campaign.status(who), []
        for play in self.plays(who):
            # One that is paid for shows among her conditions, with its time.
            if play.card.legacy or not fighters.is_paid(status, play.card):
                whom = self.targets(play) if self._is_aimed(play.card) else ""
                lead, name = "chose to use " if play.choice.why else "uses ", with_uses(campaign, play.card, status)
                aimed = Cell(name, f" → {whom}", lead=lead, said=f"{lead}{name} on {whom}")
                said.append(aimed if whom else Cell(name, lead=lead))
        said += map(Cell, standing.plain_states(status))
        for together in standing.in_force(campaign, who):
            said.append(self._condition(together))
        shown = {use.card for use in self._panel.fight.cards_of(who)}
        always = [card.name for card in kit.at_work(campaign, fighter, self._system) if card.id not in shown]
        return [*said, Cell(", ".join(always), lead="always: ")] if always else said

    def _condition(self, together: Sequence[Condition]) -> Cell:
        effects, span = standing.effect_words(together, self._system), standing.time_left(together[0])
        brief = counted(together[0].rounds, "rd") if together[0].lasts is Lasts.ROUNDS else span
        return Cell(together[0].name, f": {effects}" if effects else "", f"({span})" if span else "", brief=brief)

    def cost_rows(self, costs: Iterable[Event], members: Sequence[str] = ()) -> list[Row]:
        """What the round's cards would cost, each with links to change it; and the effects that are overridden."""
        panel, rows = self._panel, []
        members = members or panel.fight.members
        plays = {(who, each.card.named): each for who in members for each in self.plays(who)}
        # A foe gives its reason even for a card that costs nothing.
        free = [
            Event(Happening.COST, who, Fact("uses_card", who=self._campaign.named(who), card=card), (each.choice.why,))
            for (who, card), each in plays.items()
            if each.choice.why and not each.due
        ]
        for event in (*costs, *free):
            row = panel.event_row(event)
            if play := next((p for key, p in plays.items() if key == (event.who, event.fact.values.get("card"))), None):
                row = evolve(row, chips=(*row.chips, *self._links(play, event)))
            rows.append(row)
        ruled = table.effects_ruled(self._campaign, panel.fight)
        return rows + [panel.event_row(event) for event in ruled if event.who in members]

    def _links(self, play: Play, event: Event) -> list[Chip]:
        if event.kind is not Happening.COST:
            return [link("Enter the moves", partial(self._take, play.who, play.choice))]
        aim = [link("Aim", partial(self._aim, play.who, play.card.id))] if self._is_aimed(play.card) else []
        return [*aim, link("Put away", partial(self._panel.do, table.put_away, play.who, play.card.id))]
