"""The rounds panel for a bead fight or a klaive duel."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from garou_desk.campaign.card_words import effect_lines
from garou_desk.campaign.fights import Phase
from garou_desk.campaign.play import bead_fight, beads
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import round as bead_round
from garou_desk.rules.beads.declarations import Action, Scene
from garou_desk.rules.reasons import Event, Happening, Override, Ruled
from garou_desk.ui.play.bead_choices import Declarer
from garou_desk.ui.play.bead_counts import Counts
from garou_desk.ui.play.bead_rows import FighterRows
from garou_desk.ui.play.effect_rulings import landing_ruling, rulings_in_force
from garou_desk.ui.play.panel import FightPanel, Step
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.basics import button
from garou_desk.ui.widgets.overlays import Choice
from garou_desk.ui.widgets.rows import Row, link
from garou_desk.wording import counted, tell

_FOR_NOBODY = [key.spelt for key in (Key.PROCEED, Key.FIGHT_MENU, Key.JOIN, Key.NARRATE, Key.FOLD)]
# With more fighters than this, the outcome takes the place of the side column.
_CROWD = 10
_GUIDES = {
    Phase.MOVE: "Each may make a short move; further is running (R). If nothing changes, type the counts and Enter.",
    Phase.CHANGE: "Change form now (F). One step or the breed form is free; each further step costs 1 Will.",
    Phase.DECLARE: "Declare by the numbers: the lowest Fighting Rage first. [ and ] reorder a tie.",
    Phase.PULL: "Type the players' counts, then any foes'. D draws for everyone else, and Enter resolves.",
    Phase.RESOLVE: "Check the wounds below. Everything lands together.",
    Phase.HEAL: "Each Garou heals one wound as the round resolves. W heals an aggravated one instead.",
}


class BeadPanel(FightPanel[BeadFight]):
    FILLS_BAG = True
    TIGHT_FIGURE = 58

    def __init__(self, session: Session, fight: BeadFight) -> None:
        super().__init__(session, fight)
        self.declarer = Declarer(self)
        self.hand = self.declarer.hand
        self.counts = Counts(self, lambda: self.scene)
        self._seen: tuple[Campaign, BeadFight, Scene] | None = None
        # The order of the rows, and the round that it holds for.
        self._order: list[str] = []
        self._ordered_in = 0
        draw = button("Draw the rest", self.counts.draw, hint="For everyone without a count (D)")
        self.build_board("AGRFCWOM", [draw])

    def commands(self) -> list[Command]:
        declarer = self.declarer
        return [
            Command.of(Key.COUNT, declarer.ask_count),
            Command.of(Key.TAKE_COUNT_BACK, self.counts.take_back),
            Command.of(Key.DRAW_FOR_ALL, self.counts.draw),
            Command.of(Key.ACTION, declarer.choose_action),
            Command.of(Key.TARGET, declarer.choose_target),
            Command.of(Key.RUN, declarer.toggle_run),
            Command.of(Key.SLOW, declarer.toggle_slow),
            Command.of(Key.FORM, declarer.choose_form),
            *self.hand.commands(),
            Command.of(Key.WILL, declarer.choose_will),
            Command.of(Key.EARLIER, lambda: self.do(beads.break_tie, self.who, -1)),
            Command.of(Key.LATER, lambda: self.do(beads.break_tie, self.who, 1)),
            *super().commands(),
        ]

    @property
    def WIDE(self) -> bool:
        # The workspace asks before it hands over the fight as it now is.
        return len(self.campaign.fights.get(self.key, self.fight).members) > _CROWD

    @property
    def scene(self) -> Scene:
        campaign, fight = self.campaign, self.fight
        if not (self._seen and self._seen[0] is campaign and self._seen[1] is fight):
            self._seen = campaign, fight, bead_fight.scene(campaign, fight)
        return self._seen[2]

    def seats(self) -> Sequence[str]:
        """In declaring order as the round began, and then any newcomers: no row moves under the cursor."""
        scene = self.scene
        if self._ordered_in != self.fight.round:
            self._ordered_in, self._order = self.fight.round, scene.opening_order(self.fight.ties)
        self._order = list(dict.fromkeys((*self._order, *scene.fighters)))
        return [who for who in self._order if who in scene.fighters]

    def wants_bag_back(self, before: BeadFight, after: BeadFight) -> bool:
        return before.declared != after.declared and before.calm == after.calm

    def first_to_act(self) -> str:
        scene, seats = self.scene, self.seats()
        return next(
            iter(self.counts.awaited() or [who for who in seats if not scene.fighters[who].plight] or seats), ""
        )

    def awaits(self, who: str) -> bool:
        return who in self.scene.waiting

    def key_typed(self, command: Command, key: str) -> None:
        if self.who and key.isdigit():
            self.counts.enter(int(key))
        elif self.who or command.keys in _FOR_NOBODY:
            command.run()

    def next_step(self) -> Step:
        if owing := next(iter(self.counts.owed()), None):
            return "A count is still owed", partial(self.counts.ask_for, owing)
        if not self.scene.waiting:
            return "Resolve round", partial(self.do, beads.resolve)
        # Two undo steps, so that taking the round back keeps the beads.
        steps = partial(beads.draw, key=self.key), partial(beads.resolve, key=self.key)
        return "Draw the rest and resolve", partial(self.session.do_in_steps, *steps)

    def show_fight(self) -> None:
        fight, scene, order = self.fight, self.scene, self.seats()
        looking_back = fight.over or (fight.phase is Phase.MOVE and bool(fight.last_lines) and not fight.overrides)
        result = None if looking_back else bead_fight.preview(self.campaign, fight)
        rows = FighterRows(self, self.declarer, scene, result, self.counts.owed()).rows(order)
        self.show_board(rows, meter=130, tight_meter=84)
        self.stage.describe(next((each for each in rows if each.key == self.who), None))
        guide = _GUIDES[fight.phase]
        if not scene.pulls and len({fighter.umbra for fighter in scene.fighters.values()}) > 1:
            guide = (
                "The Gauntlet lies between them (R3). Step sideways (A), use a fetish (C), or override a target (G)."
            )
        guide = self.counts.reminder() or guide
        self.guide.setText("The fight is over. Wounds stay with the characters." if fight.over else guide)
        if result is None:
            self.show_outcome("Last round", self.last_round(), "Nobody acted. A declares an action.")
            return
        pulls = [self._pull_row(scene, result, who) for who in order if who in result.pulls]
        grapples = [hold for who in order if (hold := _grapple(scene, result, who))]
        # A change of form shows in the fighter's row, and healing matters least.
        events = [event for event in result.events if event not in grapples and event.kind is not Happening.FORM]
        events.sort(key=lambda event: event.kind is Happening.HEAL)
        unarmed = bead_round.unarmed_reminders(scene.fighters.values()) if scene.duelling else []
        costs = self.hand.cost_rows(bead_fight.costs(self.campaign, fight))
        outcome = [*map(self.event_row, unarmed), *pulls, *costs, *map(self.event_row, events)]
        self.show_outcome("If resolved now", outcome, "Nobody acts. A declares an action.")

    def overridable(self) -> list[Choice]:
        result, name = bead_fight.preview(self.campaign, self.fight), self.campaign.name
        choices = [
            Choice(
                tell(b.fact),
                partial(self.rule_figure, tell(b.fact), Ruled.SCORE, b.attacker, b.target, b.dealt),
                counted(b.dealt, "wound"),
            )
            for b in result.blows
        ]
        for who, pull in result.pulls.items():
            title = f"{name(who)}'s Pull"
            choices.append(
                Choice(
                    title,
                    partial(self.rule_figure, title, Ruled.PULL, who, "", pull.size),
                    tell(pull.sum) if pull.sum else "",
                )
            )
        choices += filter(None, map(self.event_ruling, result.events))
        for fighter in sorted(self.scene.shifted.values(), key=lambda fighter: fighter.id != self.who):
            choices += rulings_in_force(self, fighter.id, fighter.arms)
        return choices

    def event_ruling(self, event: Event) -> Choice | None:
        if event.kind is not Happening.HOLD:
            return landing_ruling(self, event)
        holds = event.who in bead_fight.preview(self.campaign, self.fight).after[event.other].held_by
        name = self.campaign.name
        title = f"Rule that {name(event.who)} {'does not hold' if holds else 'holds'} {name(event.other)}"
        return Choice(
            title, partial(self.rule_result, title, Override(Ruled.HOLD, event.who, event.other, int(not holds)))
        )

    def _pull_row(self, scene: Scene, result: bead_round.Round, who: str) -> Row:
        pull, declaration = result.pulls[who], scene.of(who)
        rule = partial(self.rule_figure, f"{self.campaign.name(who)}'s Pull", Ruled.PULL, who, "", pull.size)
        if blow := next((each for each in result.blows if each.attacker == who), None):
            rule = partial(self.rule_figure, tell(blow.fact), Ruled.SCORE, who, blow.target, blow.dealt)
            made = self.blow_row(blow, [link("Override", rule)], rules=1)
            return evolve(made, aside=meters.pull_words(pull))
        if hold := _grapple(scene, result, who):
            return evolve(self.event_row(hold), key=who, aside=meters.pull_words(pull))
        target = self.campaign.name(declaration.target)
        doing = {Action.ATTACK: f"attacks {target}", Action.GRAPPLE: f"grapples {target}", Action.RESIST: "resists"}
        if declaration.test:
            doing[Action.TEST] = f"tries {tell(declaration.test.fact)}"
        detail = meters.pull_words(pull)
        if use := scene.action_card(who):
            doing[Action.USE] = f"tries {use.source.name}, and needs {pull.need}"
            effects = effect_lines(self.campaign, self.campaign.cards[use.source.id], who, bead_fight.SYSTEM)
            detail += f". If it works: {'; '.join(effects)}" if effects else ""
        said = doing[declaration.action or Action.ATTACK]
        return Row(
            key=who,
            lead="?" if who in result.waiting else "·",
            lead_tone="muted",
            doing="no count yet" if who in result.waiting else "",
            title=f"{self.campaign.name(who)} {said}",
            detail=detail,
            chips=(*meters.rule_chips(self.session, [pull.rule]), link("Override", rule)),
        )


def _grapple(scene: Scene, result: bead_round.Round, who: str) -> Event | None:
    """How her grapple goes, once she has drawn."""
    if scene.of(who).action is not Action.GRAPPLE or who in result.waiting:
        return None
    holds = (event for event in result.events if event.kind is Happening.HOLD and event.who == who)
    return next((event for event in holds if event.other == scene.of(who).target), None)
