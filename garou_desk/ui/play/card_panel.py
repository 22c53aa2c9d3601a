"""What duels, mobs and challenges share: five moves, cards in play, pulled shots and retests."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from garou_desk.campaign import standing
from garou_desk.campaign.play import retest
from garou_desk.campaign.state import F
from garou_desk.rules.cards.challenge import instances_left
from garou_desk.rules.cards.fighter import Fighter, needs_care
from garou_desk.rules.cards.health import State
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.moves import MOVE_NAMES, MOVES, Move
from garou_desk.rules.reasons import Blow, Event, Ruled
from garou_desk.rules.traits import Form, Skill
from garou_desk.ui.play.effect_rulings import landing_ruling, rulings_in_force
from garou_desk.ui.play.hand import Hand
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.play.panel_menus import TEMPERAMENTS
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command, key_words
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet
from garou_desk.ui.widgets.rows import Chip, Density, Row, in_one_line
from garou_desk.wording import counted, signed, tell

_CHANGES = {State.DEAD: "DIES", State.DOWN: "FALLS", State.STANDING: "GETS UP"}
CHIP_WIDTHS = {Density.ROOMY: 46, Density.COMPACT: 36, Density.TIGHT: 30}

_THROWS = {move: Key[f"THROW_{move}"] for move in MOVES}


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
            hint=f"{MOVE_NAMES[move].capitalize()} ({key_words(_THROWS[move].spelt)})",
        )
        for move in MOVES
    )


def move_words(move: Move | None) -> str:
    return MOVE_NAMES[move] if move else "no move yet"


def target_words(names: Iterable[str]) -> str:
    return f"at {whom}" if (whom := " and ".join(names)) else "no target"


def plight_words(fighter: Fighter) -> str:
    """Why she cannot act, or nothing."""
    return tell(fighter.plight) if fighter.plight else ""


class CardPanel(FightPanel[F]):
    def __init__(self, session: Session, fight: F) -> None:
        super().__init__(session, fight)
        self.hand = Hand(self)

    def throw(self, move: Move | None) -> None:
        """Enter a move for whoever's turn it is to be typed."""
        raise NotImplementedError

    def commands(self) -> list[Command]:
        return [
            *(Command.of(key, partial(self.throw, move)) for move, key in _THROWS.items()),
            Command.of(Key.NO_MOVE, partial(self.throw, None)),
            Command.of(Key.FORM, self.choose_form),
            *self.hand.commands(),
            *super().commands(),
        ]

    def fighter_row(
        self, fighter: Fighter, after: Fighter, chips: Sequence[Chip], marks: Sequence[str] = (), doing: str = ""
    ) -> Row:
        """``doing`` is her move and target, for a screen reader."""
        who, loss = fighter.id, fighter.points - after.points
        said = [*marks] if fighter.form == Form.HOMID else [*marks, fighter.shape.name]
        if needs_care(fighter):
            said.append("needs care")
        if who in self.fight.autoplay:
            said.append(f"plays itself, {TEMPERAMENTS[self.fight.autoplay[who]]}")
        if who in self.campaign.characters:
            said += self.secrecy(who)
            said += standing.pool_marks(self.campaign, who, spent_only=True)
            # A mob has no retest, and no room.
            said += [] if self.WIDE else standing.skill_marks(self.campaign, who)
        falls = after.state is not fighter.state
        if falls:
            caption = _CHANGES[after.state]
        elif after.escaped and not fighter.escaped:
            caption = "escapes"
        else:
            caption = "gone" if fighter.escaped else plight_words(fighter) or after.level
        # A mob's rows have no room for fillers.
        no_detail, no_figure = ("", "") if self.WIDE else (fighter.kind.value, "–")
        tone = "bad" if loss > 0 or falls else "muted"
        in_force = self.hand.marks(fighter)
        verb = "loses" if loss > 0 else "heals"
        change = f"{verb} {abs(loss)}" if loss else ""
        coming = ", ".join(filter(None, (change, caption.lower() if falls or loss or after.escaped else "")))
        return Row(
            key=who,
            title=fighter.name,
            detail=meters.DOT.join(said) or no_detail,
            notes=in_one_line(in_force),
            notes_said=". ".join(cell.said or cell.words for cell in in_force),
            meter=meters.gauge(fighter, after, short=self.WIDE),
            chips=(*chips, Chip("⋯", self.on(who, self.fighter_menu), "muted", width=26, flat=True, hint="More (M)")),
            figure=signed(-loss) if loss else no_figure,
            caption=caption,
            tone="good" if loss < 0 else tone,
            alarm=falls,
            dim=not fighter.able,
            doing=", ".join(filter(None, ("gone" if fighter.escaped else plight_words(fighter), doing))),
            upshot=f"If resolved now: {coming}" if coming and not fighter.escaped else "",
        )

    def score_ruling(self, blow: Blow, target: str = "") -> Choice:
        rule = partial(self.rule_figure, tell(blow.fact), Ruled.SCORE, blow.attacker, target or blow.target, blow.score)
        return Choice(tell(blow.fact), rule, f"scores {blow.score}")

    def ask_limit(self, who: str, limit: int | None, submit: Callable[[int | None], object]) -> None:
        from garou_desk.ui.widgets.fields import NumberField

        field = NumberField("The most that the blow deals", 0, MAX_HEALTH, limit, blank="No limit")
        Sheet(self, f"{self.campaign.name(who)} pulls the shot", [field], submit, "Pull")

    def choose_form(self) -> None:
        if self.who in self.campaign.characters:
            self.rulings.choose_form()

    def fighter_choices(self) -> list[Choice]:
        holds_any = self.who in self.campaign.characters and self.campaign.usable(self.who)
        cards = [Choice("Cards…", self.hand.choose, "use one, aim it or put it away", "C")] if holds_any else []
        return super().fighter_choices() + cards

    def event_ruling(self, event: Event) -> Choice | None:
        return super().event_ruling(event) or landing_ruling(self, event)

    def effects_in_force(self, standing: Iterable[Fighter]) -> list[Choice]:
        """To override, the selected fighter's first."""
        ordered = sorted(standing, key=lambda fighter: fighter.id != self.who)
        return [choice for each in ordered for choice in rulings_in_force(self, each.id, each.in_force)]

    def retest(self) -> None:
        if not retest.can_retest(self.fight):
            self.session.refuse("There is nothing to retest yet: a retest follows a result (S1).")
            return
        choices = []
        for who in sorted(self.fight.members, key=lambda who: who != self.who):
            character, burned = self.campaign.characters[who], self.campaign.status(who).burned
            if not retest.free_retest_problems(self.campaign, self.fight, who):
                free = partial(self.do, retest.retest, who)
                choices.append(Choice(f"{self.campaign.name(who)} takes a free retest", free, "once in this fight"))
            for skill in character.skills:
                burn = partial(self.do, retest.retest, who, skill.title)
                left = counted(instances_left(skill, burned), "instance")
                choices.append(Choice(f"{self.campaign.name(who)} burns {skill.title}", burn, f"{left} left"))
        Picker(self, "Burn a skill, and throw again", [*choices, Choice("Some other skill…", self._other_skill)])

    def _other_skill(self) -> None:
        from garou_desk.ui.widgets.fields import ChoiceField, TextField

        who = ChoiceField("Who", [(who, self.campaign.name(who)) for who in self.fight.members], self.fight.members[0])

        def submit(skill: str, burner: str) -> None:
            self.session.attempt(retest.retest, self.key, burner, Skill(skill).name)

        Sheet(self, "Retest with a skill that is not on the card", [TextField("Skill"), who], submit, "Retest")
