"""The rounds panel for a bead fight or a klaive duel."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.card_words import effect_lines, with_uses
from garou_desk.campaign.fights import Phase
from garou_desk.campaign.play import bead_fight, beads
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.rules.beads import round as bead_round
from garou_desk.rules.beads.declarations import Action, Scene
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.reasons import Event, Happening, Override, Ruled
from garou_desk.rules.traits import Form, Kind
from garou_desk.ui.play.bead_choices import Declarer
from garou_desk.ui.play.effect_rulings import landing_ruling, rulings_in_force
from garou_desk.ui.play.panel import TEMPERAMENTS, FightPanel, Step
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.basics import button
from garou_desk.ui.widgets.overlays import Choice
from garou_desk.ui.widgets.rows import Chip, Density, Row, link
from garou_desk.wording import counted, tell

_DIGITS = "0 1 2 3 4 5 6 7 8 9"
_GUIDES = {
    Phase.MOVE: "Each may make a short move; further is running (R). If nothing changes, type the counts and Enter.",
    Phase.CHANGE: "Change form now (F). One step or the breed form is free; each further step costs 1 Will.",
    Phase.DECLARE: "Declare down the list: the lowest Fighting Rage first. [ and ] reorder a tie.",
    Phase.PULL: "Type each player's count. D draws for everyone else, and Enter resolves.",
    Phase.RESOLVE: "Check the wounds below. Everything lands together.",
    Phase.HEAL: "Each Garou heals one wound as the round resolves. W heals an aggravated one instead.",
}


class BeadPanel(FightPanel[BeadFight]):
    FILLS_BAG = True

    def __init__(self, session: Session, fight: BeadFight) -> None:
        super().__init__(session, fight)
        self.declarer = Declarer(self)
        self.hand = self.declarer.hand
        # Whose typed count was last refused, in which round, and what it was.
        self._refused: tuple[str, int, int] | None = None
        self.build_board("AGRFCWOM", [button("Draw the rest", self.draw, hint="For everyone without a count (D)")])

    def commands(self) -> list[Command]:
        declarer = self.declarer
        return [
            Command("Type the count that this fighter drew…", declarer.ask_count, f"{_DIGITS} ="),
            Command("Take the count back", lambda: self.do(beads.count, self.who, None), "Backspace"),
            Command("Draw for everyone without a count", self.draw, "D"),
            Command("Action: attack, grapple, resist, test…", declarer.choose_action, "A"),
            Command("Target…", declarer.choose_target, "G"),
            Command("Run", declarer.toggle_run, "R"),
            Command("Slow combat, on or off", declarer.toggle_slow, "S"),
            Command("Form…", declarer.choose_form, "F"),
            *self.hand.commands(),
            Command("Will: spend it, draw fewer, free levels…", declarer.choose_will, "W"),
            Command("Declare earlier, in a tie", lambda: self.do(beads.break_tie, self.who, -1), "["),
            Command("Declare later, in a tie", lambda: self.do(beads.break_tie, self.who, 1), "]"),
            *super().commands(),
        ]

    @property
    def scene(self) -> Scene:
        return bead_fight.scene(self.campaign, self.fight)

    def seats(self) -> Sequence[str]:
        return self.scene.order(self.fight.ties)

    def wants_bag_back(self, before: BeadFight, after: BeadFight) -> bool:
        return before.declared != after.declared and before.calm == after.calm

    def first_to_act(self) -> str:
        scene, seats = self.scene, self.seats()
        return next(iter(self._awaited() or [who for who in seats if not scene.fighters[who].plight] or seats), "")

    def key_typed(self, command: Command, key: str) -> None:
        if self.who and key in _DIGITS.split():
            self.count(int(key))
        elif self.who or command.keys in ("Return", "Q", "J", "N"):
            command.run()

    def count(self, drawn: int) -> None:
        who, name, refused = self.who, self.campaign.name(self.who), self._refused
        earlier = self.scene.of(who).drawn
        if not self.do(beads.count, who, drawn):
            self._refused = who, self.fight.round, drawn
            return
        # In a run of digits, one slip would otherwise shift the rest onto the wrong players unseen.
        if refused and refused[:2] == (who, self.fight.round):
            self.session.refuse(f"{name} now has {drawn}, in place of the {refused[2]} that was refused.")
        elif earlier not in (None, drawn):
            self.session.refuse(f"{name} now has {drawn}, in place of {earlier}.")
        self._refused = None
        order, awaited = list(self.seats()), self._awaited()
        later = order[order.index(who) + 1 :] + order
        self.move_to(next((other for other in later if other in awaited), who))

    def draw(self) -> None:
        self.do(beads.draw)

    def next_step(self) -> Step:
        waiting = bead_round.resolve(self.scene).waiting
        return "Draw the rest and resolve" if waiting else "Resolve round", partial(self.do, beads.resolve)

    def show_fight(self) -> None:
        fight, scene = self.fight, self.scene
        result, order = bead_round.resolve(scene), scene.order(fight.ties)
        looking_back = fight.over or (fight.phase is Phase.MOVE and bool(fight.last_lines) and not fight.overrides)
        notes = {who: self.hand.notes(scene.fighters[who]) for who in order}
        density = self.density(len(order), any(notes.values()))
        rows = [self._row(scene, None if looking_back else result, who, density) for who in order]
        self.show_board(
            [evolve(each, lead=str(place), notes=notes[each.key]) for place, each in enumerate(rows, 1)],
            meter=130,
            tight_meter=130,
        )
        guide = _GUIDES[fight.phase]
        if not result.pulls and len({fighter.umbra for fighter in scene.fighters.values()}) > 1:
            guide = (
                "The Gauntlet lies between them (R3). Step sideways (A), use a fetish (C), or override a target (G)."
            )
        self.guide.setText("The fight is over. Wounds stay with the characters." if fight.over else guide)
        if looking_back:
            self.show_outcome("Last round", self.last_round(), "Nobody acted. A declares an action.")
            return
        pulls = [self._pull_row(scene, result, who) for who in order if who in result.pulls]
        grapples = [_grapple(scene, result, who) for who in order]
        # A change of form shows in the fighter's row, and healing matters least.
        events = [event for event in result.events if event not in grapples and event.kind is not Happening.FORM]
        events.sort(key=lambda event: event.kind is Happening.HEAL)
        unarmed = bead_round.unarmed_reminders(scene.fighters.values()) if scene.duelling else []
        costs = self.hand.cost_rows(bead_fight.costs(self.campaign, fight))
        outcome = [*map(self.event_row, unarmed), *pulls, *costs, *map(self.event_row, events)]
        self.show_outcome("If resolved now", outcome, "Nobody acts. A declares an action.")

    def overridable(self) -> list[Choice]:
        result, name = bead_round.resolve(self.scene), self.campaign.name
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
        holds = event.who in bead_round.resolve(self.scene).after[event.other].held_by
        name = self.campaign.name
        title = f"Rule that {name(event.who)} {'does not hold' if holds else 'holds'} {name(event.other)}"
        return Choice(
            title, partial(self.rule_result, title, Override(Ruled.HOLD, event.who, event.other, int(not holds)))
        )

    def _awaited(self) -> list[str]:
        """Those whose count is still to be typed: players, who carry real bags, or anyone if no player is in."""
        scene = self.scene
        order = [who for who in scene.order(self.fight.ties) if who not in self.fight.autoplay]
        players = [who for who in order if self.campaign.characters[who].player] or order
        return [who for who in players if scene.of(who).drawn is None and scene.pull(who)]

    def _row(self, scene: Scene, result: bead_round.Round | None, who: str, density: Density) -> Row:
        before, fighter, declaration = scene.fighters[who], scene.shifted[who], scene.of(who)
        after = result.after[who] if result else before
        name = self.campaign.name
        said = [f"held by {', '.join(map(name, fighter.held_by))}"] if fighter.held_by else []
        if holding := [other.name for other in scene.fighters.values() if who in other.held_by]:
            said.append(f"holds {', '.join(holding)}")
        if fighter.form != before.form:
            cost = before.shift_cost(fighter.form)
            said.append(f"→ {fighter.shape.name}" + (f" for {cost} Will" if cost else ""))
        elif fighter.kind is Kind.GAROU or fighter.form != Form.HOMID:
            said.append(fighter.shape.name)
        will = f"Will {before.will_left}" + (
            f"/{before.will}" if after.will_left == before.will_left else f" → {after.will_left}"
        )
        short, full = fighter.moves
        said += [
            f"Rage {scene.fighting_rage(who)}",
            f"move {short:g}/{full:g}",
            will,
        ]
        if self.campaign.status(who).spent.gnosis:
            left, full_pools = fighters.pools_left(self.campaign, who), self.campaign.characters[who].pools
            said.append(f"Gnosis {left.gnosis}/{full_pools.gnosis}")
        if fighter.weapon:
            said.append(with_uses(self.campaign.cards[self.fight.wielding[who]], self.campaign.status(who)))
        said += [fighter.armour.name] if fighter.armour else []
        if declaration.decline_free_levels:
            said.append("declines free levels")
        if self.campaign.characters[who].hidden:
            said.append("hidden")
        if who in self.fight.autoplay:
            said.append(f"plays itself, {TEMPERAMENTS[self.fight.autoplay[who]]}")
        track, change = meters.track(before, after), after.wounds - before.wounds
        track = evolve(track, healing=max(0, -change))
        caption, alarm = _caption(before, after)
        calm_tone = "good" if change else "muted"
        return Row(
            key=who,
            title=fighter.name,
            detail=" · ".join(said),
            meter=evolve(track, label="") if density is Density.TIGHT else track,
            chips=self._chips(scene, who, density) if declaration.action or not before.plight else self._more(who),
            figure=f"{change:+}".replace("-", "−") if change else "–",
            caption=caption,
            alarm=alarm,
            tone="bad" if change > 0 or before.frenzied else calm_tone,
            dim=before.plight is not None,
        )

    def _chips(self, scene: Scene, who: str, density: Density) -> tuple[Chip, ...]:
        if self.fight.over:
            return self._more(who)
        declaration, pull, declarer = scene.of(who), scene.pull(who), self.declarer
        action = declaration.action
        doing = action.capitalize() if action else "No action"
        if action is Action.ATTACK and scene.is_slow(who):
            doing = "Slow attack"
        elif action is Action.USE:
            doing = "Uses a card"
        elif declaration.run:
            doing = "Runs"
        aim = f"→ {self.campaign.name(declaration.target)}" if action and action.aimed and declaration.target else "–"
        if action is Action.USE and (aimed := [each for each in self.hand.aimed(who) if not each.card.instant]):
            aim = f"→ {self.hand.targets(aimed[0])}"
        drawn = "?" if declaration.drawn is None else declaration.drawn
        with_will = "*" if declaration.choices.will else ""
        count = f"{drawn} of {pull.size}{with_will}" if pull else "–"
        testing = tell(declaration.test.fact) if declaration.test else ""
        return (
            Chip(doing, self.on(who, declarer.choose_action), width=88, hint="Action (A)"),
            Chip(testing if action is Action.TEST else aim, self.on(who, declarer.choose_target), width=104),
            Chip(
                count,
                self.on(who, declarer.ask_count),
                "accent",
                on=declaration.drawn is not None,
                width=76 if density is Density.ROOMY else 68,
                bold=True,
                hint=meters.pull_words(pull) if pull else "No Pull",
            ),
            *self._more(who),
        )

    def _more(self, who: str) -> tuple[Chip, ...]:
        return (Chip("⋯", self.on(who, self.fighter_menu), "muted", width=26, flat=True, hint="More (M)"),)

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
            title=f"{self.campaign.name(who)} {said}",
            detail=detail,
            chips=(*meters.rule_chips(self.session, [pull.rule]), link("Override", rule)),
        )


def _caption(before: Fighter, after: Fighter) -> tuple[str, bool]:
    """The word under her change in wounds, and whether it is an alarm."""
    if not before.alive:
        return "dead", False
    if after.alive and before.plight:
        return tell(before.plight), True
    if not after.alive or before.frenzied:
        return "FRENZY" if after.alive else "DIES", True
    return ("", "wound", "wounds")[min(2, abs(after.wounds - before.wounds))], False


def _grapple(scene: Scene, result: bead_round.Round, who: str) -> Event | None:
    """How her grapple goes, once she has drawn."""
    holds = (event for event in result.events if event.kind is Happening.HOLD and event.who == who)
    grappling = scene.of(who).action is Action.GRAPPLE and who not in result.waiting
    return next((event for event in holds if grappling and event.other == scene.of(who).target), None)
