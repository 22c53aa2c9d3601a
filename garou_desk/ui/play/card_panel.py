"""What duels, mobs and challenges share: five moves, cards in play, pulled shots and retests."""

from collections.abc import Callable, Sequence
from functools import partial

from garou_desk.campaign import standing
from garou_desk.campaign.card_words import gist, with_uses
from garou_desk.campaign.play import kit, retest, table
from garou_desk.campaign.state import F
from garou_desk.rules.cards.challenge import instances_left
from garou_desk.rules.cards.fighter import Fighter, needs_care
from garou_desk.rules.cards.grid import MOVE_NAMES, MOVES, Move
from garou_desk.rules.cards.health import State
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.reasons import Blow, Ruled
from garou_desk.rules.traits import Skill
from garou_desk.ui.play.panel import TEMPERAMENTS, FightPanel
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.fields import ChoiceField, NumberField, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet
from garou_desk.ui.widgets.rows import Chip, Density, Row
from garou_desk.wording import counted, tell

CHIP_WIDTHS = {Density.ROOMY: 46, Density.COMPACT: 36, Density.TIGHT: 30}


def move_chips(chosen: Move | None, choose: Callable[[Move | None], object], width: int) -> tuple[Chip, ...]:
    """A second click takes the move back."""
    return tuple(
        Chip(
            move,
            partial(choose, None if move is chosen else move),
            move,
            on=move is chosen,
            width=width,
            bold=True,
            hint=f"{MOVE_NAMES[move].capitalize()} ({move[0]} or {number})",
        )
        for number, move in enumerate(MOVES, 1)
    )


def plight_words(fighter: Fighter) -> str:
    """Why she cannot act, or nothing."""
    return tell(fighter.plight) if fighter.plight else ""


class CardPanel(FightPanel[F]):
    def throw(self, move: Move | None) -> None:
        """Enter a move for whoever's turn it is to be typed."""
        raise NotImplementedError

    def commands(self) -> list[Command]:
        moves = [
            Command(f"Throw {move}, {MOVE_NAMES[move]}", partial(self.throw, move), f"{move[0]} {number}")
            for number, move in enumerate(MOVES, 1)
        ]
        return [
            *moves,
            Command("No move: idle, or take it back", partial(self.throw, None), "Backspace 0"),
            Command("Form…", self.choose_form, "F"),
            Command("Cards: powers and items in play…", self.choose_cards, "C"),
            *super().commands(),
        ]

    def fighter_row(self, fighter: Fighter, after: Fighter, chips: Sequence[Chip], marks: Sequence[str] = ()) -> Row:
        who, loss = fighter.id, fighter.points - after.points
        said = [*marks, *standing.state_marks(self.campaign, who)]
        if needs_care(fighter):
            said.append("needs care")
        said += [with_uses(card, self.campaign.status(who)) for card in kit.in_play(self.campaign, self.fight, who)]
        if who in self.fight.autoplay:
            said.append(f"plays itself, {TEMPERAMENTS[self.fight.autoplay[who]]}")
        if who in self.campaign.characters:
            if self.campaign.characters[who].hidden:
                said.append("hidden")
            said += standing.pool_marks(self.campaign, who, spent_only=True)
            # A mob has no retest, and no room.
            said += [] if self.WIDE else standing.skill_marks(self.campaign, who)
        falls = after.state is not fighter.state
        if falls:
            caption = "DIES" if after.state is State.DEAD else "FALLS"
        elif after.escaped and not fighter.escaped:
            caption = "escapes"
        else:
            caption = "gone" if fighter.escaped else plight_words(fighter) or after.level
        # A mob's rows have no room for fillers.
        no_detail, no_figure = ("", "") if self.WIDE else (fighter.kind.value, "–")
        return Row(
            key=who,
            title=fighter.name,
            detail=meters.DOT.join(said) or no_detail,
            meter=meters.gauge(fighter, after, short=self.WIDE),
            chips=(*chips, Chip("⋯", self.on(who, self.fighter_menu), "muted", width=26, flat=True, hint="More (M)")),
            figure=f"−{loss}" if loss else no_figure,
            caption=caption,
            tone="bad" if loss or falls else "muted",
            alarm=falls,
            dim=not fighter.able,
        )

    def score_ruling(self, blow: Blow, target: str = "") -> Choice:
        rule = partial(self.rule_figure, tell(blow.fact), Ruled.SCORE, blow.attacker, target or blow.target, blow.score)
        return Choice(tell(blow.fact), rule, f"scores {blow.score}")

    def ask_limit(self, who: str, limit: int | None, submit: Callable[[int | None], object]) -> None:
        field = NumberField("The most that the blow deals", 0, MAX_HEALTH, limit, blank="No limit")
        Sheet(self, f"{self.campaign.name(who)} pulls the shot", [field], submit, "Pull")

    def choose_form(self) -> None:
        if self.who in self.campaign.characters:
            self.rulings.choose_form()

    def choose_cards(self) -> None:
        who = self.who
        if who not in self.campaign.characters:
            return
        playing, status, choices = self.fight.in_play.get(who, ()), self.campaign.status(who), []
        for card in kit.playable(self.campaign, who, self.kind.systems[0]):
            chosen = [key for key in playing if key != card.id] if card.id in playing else [*playing, card.id]
            words = f"{'Put away' if card.id in playing else 'Play'} {card.name}"
            choices.append(
                Choice(
                    words, partial(self.do, table.play_cards, who, chosen), gist(self.session.campaign, card, status)
                )
            )
        if choices:
            Picker(self, f"{self.campaign.name(who)}'s cards", choices, width=680)
        else:
            self.session.refuse(f"{self.campaign.name(who)} holds no powers or items. Give some in Cast.")

    def retest(self) -> None:
        if not retest.can_retest(self.fight):
            self.session.refuse("There is nothing to retest yet: a retest follows a result (S1).")
            return
        choices = []
        for who in sorted(self.fight.members, key=lambda who: who != self.who):
            character, burned = self.campaign.characters[who], self.campaign.status(who).burned
            for skill in character.skills:
                burn = partial(self.do, retest.retest, who, skill.name)
                left = counted(instances_left(skill, burned), "instance")
                choices.append(Choice(f"{character.name} burns {skill.name}", burn, f"{left} left"))
        Picker(self, "Burn a skill, and throw again", [*choices, Choice("Some other skill…", self._other_skill)])

    def _other_skill(self) -> None:
        who = ChoiceField("Who", [(who, self.campaign.name(who)) for who in self.fight.members], self.fight.members[0])

        def submit(skill: str, burner: str) -> None:
            self.session.attempt(retest.retest, self.key, burner, Skill(skill).name)

        Sheet(self, "Retest with a skill that is not on the card", [TextField("Skill"), who], submit, "Retest")
