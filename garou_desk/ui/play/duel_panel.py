"""The rounds panel for a duel."""

from functools import partial

from garou_desk.campaign.fights import Phase
from garou_desk.campaign.play import duel, retest, table
from garou_desk.campaign.play.duel import Duel
from garou_desk.rules.cards.duel import STEPS, ends_by_escape
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Happening
from garou_desk.ui.play.card_panel import CHIP_WIDTHS, CardPanel, move_chips, move_words, plight_words, target_words
from garou_desk.ui.play.panel import Step
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.basics import button
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rows import Chip, link

_GUIDES = {
    Phase.JOIN: "“Combat!” Bystanders in range may call “In!”: J adds them. Or just type the moves: A D T B R.",
    Phase.DECIDE: "Each chooses a move, a target and cards. Type the moves down the list, A D T B R, then Enter.",
    Phase.REVEAL: "“1, 2, 3, go!” Moves that are entered now show on the players' screen.",
    Phase.RESOLVE: "Check the blows below. They all land together.",
    Phase.MOVE: f"Whoever still stands may take {STEPS} steps. Type the next moves when they are ready.",
}


class DuelPanel(CardPanel[Duel]):
    def __init__(self, session: Session, fight: Duel) -> None:
        super().__init__(session, fight)
        self.retest_button = button("Retest", self.retest, hint="Burn a skill to throw the last round again (S)")
        self.build_board("GFCPOM", [self.retest_button])

    def commands(self) -> list[Command]:
        return [
            *super().commands(),
            Command.of(Key.TARGET, self.choose_target),
            Command.of(Key.PULL_SHOT, self.pull_shot),
            Command.of(Key.RETEST, self.retest),
        ]

    def first_to_act(self) -> str:
        waiting = [who for who in self._by_hand() if who not in self.fight.declared]
        return next(iter(waiting or self._by_hand() or self.fight.members))

    def awaits(self, who: str) -> bool:
        return who not in self.fight.declared and who in self._by_hand()

    def throw(self, move: Move | None) -> None:
        self._declare(self.who, move)

    def next_step(self) -> Step:
        if self._between_rounds():
            return f"Start round {self.fight.round}", partial(self.do, table.set_phase, Phase.DECIDE)
        result = duel.preview(self.campaign, self.fight)
        idle = sum(who not in self.fight.declared for who in self._by_hand())
        words = f"Resolve round, with {idle} idle" if idle else "Resolve round"
        if result.over:
            words = "Nobody attacks: end the duel"
        elif ends_by_escape(result, self.fight.sides):
            words += ": the escape ends it"
        return words, partial(self.do, duel.resolve)

    def show_fight(self) -> None:
        fight, standing = self.fight, duel.fighters(self.campaign, self.fight)
        result = duel.preview(self.campaign, fight)
        entered = fight.overrides or any(who not in fight.autoplay for who in fight.chosen)
        looking_back = fight.over or (self._between_rounds() and bool(fight.last_lines) and not entered)
        width = CHIP_WIDTHS[self.density(len(standing), any(map(self.hand.notes, standing.values())))]
        rows = []
        for who, fighter in standing.items():
            declaration = fight.declared.get(who)
            move = declaration.move if declaration else None
            targets = declaration.targets if declaration else duel.aim_of(fight, standing, who)
            names = [standing[each].name for each in targets]
            moves = move_chips(move, partial(self._declare, who), width)
            aim = Chip(_aim(names), self.on(who, self.choose_target), width=132, hint="Target (G)")
            acting = declaration or (fighter.able and not fight.over)
            after = fighter if looking_back else result.after[who]
            if acting:
                doing = f"{move_words(move)}, {target_words(names)}"
                rows.append(self.fighter_row(fighter, after, (*moves, aim), doing=doing))
            else:
                rows.append(self.fighter_row(fighter, after, ()))
        self.show_board(rows, meter=120, tight_meter=210)
        self.guide.setText("The duel is over. Wounds stay with the characters." if fight.over else _GUIDES[fight.phase])
        self.retest_button.setEnabled(retest.can_retest(fight))
        if looking_back:
            self.show_outcome("Last round", self.last_round())
            return
        blows = [
            self.blow_row(
                blow,
                (
                    link("Pull shot", partial(self._pull, blow.attacker)),
                    link("Override", self.score_ruling(blow).run),
                ),
            )
            for blow in result.blows
        ]
        events = [self.event_row(event) for event in result.events if event.kind is not Happening.LEVEL]
        events += self.hand.cost_rows(duel.costs(self.campaign, fight))
        self.show_outcome(
            "If resolved now", blows + events, "Each blow shows here, with its reasons, as moves are entered."
        )

    def overridable(self) -> list[Choice]:
        result = duel.preview(self.campaign, self.fight)
        in_force = self.effects_in_force(duel.fighters(self.campaign, self.fight).values())
        return [*map(self.score_ruling, result.blows), *filter(None, map(self.event_ruling, result.events)), *in_force]

    def choose_target(self) -> None:
        who, standing = self.who, duel.fighters(self.campaign, self.fight)
        aimed, opponents = duel.aim_of(self.fight, standing, who), self.fight.opponents(who)
        others = sorted((other for other in standing if other != who), key=lambda other: other not in opponents)

        def choice(words: str, targets: list[str], detail: str = "") -> Choice:
            return Choice(words, partial(self.do, duel.aim, who, targets), detail)

        choices = [
            choice(standing[other].name, [other], plight_words(standing[other]) or standing[other].level)
            for other in others
        ]
        choices.append(choice("Nobody", []))
        if len(able := [other for other in opponents if standing[other].able]) > 1:
            choices.append(choice("Every opponent", able, "needs a group card"))
        if aimed and standing[who].has_group_card:
            choices += [choice(f"Also {standing[o].name}", [*aimed, o]) for o in others if o not in aimed]
        Picker(self, f"{standing[who].name} points at", choices)

    def pull_shot(self) -> None:
        """The selected fighter's. Typing a move moves the selection on, so it may be meant for another."""
        attackers = [who for who, declaration in self.fight.declared.items() if declaration.targets]
        if self.who in attackers or len(attackers) == 1:
            self._pull(self.who if self.who in attackers else attackers[0])
        elif attackers:
            Picker(
                self,
                "Who pulls the shot?",
                [Choice(self.campaign.name(who), partial(self._pull, who)) for who in attackers],
            )
        else:
            self.session.refuse("Enter an attack first, then pull it.")

    def _pull(self, who: str) -> None:
        limit = self.fight.declared[who].pull_to
        self.ask_limit(who, limit, lambda most: self.session.attempt(duel.pull_shot, self.key, who, most))

    def _between_rounds(self) -> bool:
        # Entering a move leaves these phases, so nothing typed is waiting.
        return self.fight.phase in (Phase.JOIN, Phase.MOVE)

    def _by_hand(self) -> list[str]:
        standing = duel.fighters(self.campaign, self.fight)
        return [who for who, fighter in standing.items() if fighter.able and who not in self.fight.autoplay]

    def _declare(self, who: str, move: Move | None) -> None:
        if self.do(duel.declare, who, move) and move:
            order, by_hand = self.fight.members, self._by_hand()
            later = (*order[order.index(who) + 1 :], *order)
            self.move_to(next((other for other in later if other in by_hand), who))


def _aim(names: list[str]) -> str:
    if len(names) == 1:
        return f"→ {names[0]}"
    return f"↑ {len(names)} targets" if names else "no target"
