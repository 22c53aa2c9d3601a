"""The rounds panel for a mob: two sides, face to face."""

from collections.abc import Mapping
from functools import partial

from attrs import evolve
from PySide6.QtCore import Qt

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.fights import Phase
from garou_desk.campaign.play import mob, table
from garou_desk.campaign.play.mob import Mob
from garou_desk.rules.cards.fighter import Fighters, Round
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Blow, Happening
from garou_desk.ui.play.card_panel import CardPanel, move_chips, move_words, plight_words, target_words
from garou_desk.ui.play.fold import Fold
from garou_desk.ui.play.names import short_names
from garou_desk.ui.play.panel import Step
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.basics import Elided, column, holder, panel, row
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Chip, Density, Row, link
from garou_desk.wording import tell

_SIDES = (0, 1)
# Levels and falls show in the members' rows.
_TOLD = (Happening.REMINDER, Happening.EFFECT, Happening.SEEN_EFFECT, Happening.HEAL)
# The height of all but the members and their blows.
_FRAME_HEIGHT = 205
# Below this, as in larger text, the rows have first names and shorter bars.
_WIDTH_FOR_FULL_NAMES = 1150


class MobPanel(CardPanel[Mob]):
    WIDE = True

    def __init__(self, session: Session, fight: Mob) -> None:
        super().__init__(session, fight)
        self.heads = [RowList(f"Side {side + 1}'s move", Density.COMPACT) for side in _SIDES]
        self.boards = [self.fighter_list(f"Side {side + 1}") for side in _SIDES]
        self.headings = [Elided(role="heading") for _ in _SIDES]
        self.outcomes = [self.outcome_list(f"Side {side + 1}'s blows", Density.SLIM) for side in _SIDES]
        self.folds = [Fold(self.toggle_fold) for _ in _SIDES]
        # Who was selected, and who led, at the last change. Her row never folds from under the cursor.
        self._held, self._leaders = "", fight.leaders
        for head in self.heads:
            head.setFixedHeight(px(Density.COMPACT.value) - px(3))
            head.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            head.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Both are as tall as the longer side needs, so that the lists of blows stay level.
        self._ranks = [holder(column(self.boards[side], self.folds[side], None, gap=0)) for side in _SIDES]
        sides = [
            column(
                self.heads[side],
                self._ranks[side],
                (panel(self.headings[side], (self.outcomes[side], 1), gap=0, margin=5), 1),
                gap=3,
            )
            for side in _SIDES
        ]
        self.build((row((sides[0], 1), (sides[1], 1), gap=10), 1), self.key_bar("GXELIPFOM"))
        self.setFocusProxy(self.boards[0])

    def commands(self) -> list[Command]:
        return [
            *super().commands(),
            Command.of(Key.OTHER_SIDE, self._cross),
            Command.of(Key.TARGET, self.choose_target),
            Command.of(Key.ALL_ON_ONE, self.all_on),
            Command.of(Key.SPREAD, lambda: self.do(mob.spread_evenly, self._side)),
            Command.of(Key.LEAD, self.name_leader),
            Command.of(Key.INTERCEPT, self.take_blow),
            Command.of(Key.PULL_SHOT, self.pull_shot),
            Command.of(Key.FOLD, self.toggle_fold),
        ]

    def refresh(self, fight: Mob) -> None:
        self._held = ""
        super().refresh(fight)
        self._leaders = fight.leaders

    def toggle_fold(self) -> None:
        unfolded = any(fold.unfolded for fold in self.folds)
        for fold in self.folds:
            fold.unfolded = not unfolded
        self.show_fight()

    @property
    def _side(self) -> int:
        return self.fight.side_of(self.who)

    def first_to_act(self) -> str:
        fight = self.fight
        leader_fell = any(was and not now for was, now in zip(self._leaders, fight.leaders, strict=True))
        if leader_fell and self.who in fight.members:
            return self.who
        waiting = [leader for side, leader in enumerate(fight.leaders) if leader and not fight.moves[side]]
        return next(iter(waiting or [*filter(None, fight.leaders), *fight.members]))

    def awaits(self, who: str) -> bool:
        return not self.fight.moves[self.fight.side_of(who)]

    def entries(self) -> dict[str, str]:
        """A side's move is told once, and not for each member."""
        fight, name = self.fight, self.campaign.name
        moves = {f"side {side}": f"Side {side + 1}: {move_words(fight.moves[side])}" for side in _SIDES}
        return moves | {who: f"{name(who)}: at {name(other)}" for who, other in fight.orders.targets.items() if other}

    def throw(self, move: Move | None) -> None:
        self._choose(self._side, move)

    def next_step(self) -> Step:
        if self.fight.phase in (Phase.JOIN, Phase.LEADERS):
            return f"Start round {self.fight.round}", partial(self.do, table.set_phase, Phase.DECIDE)
        return super().next_step()

    def show_fight(self) -> None:
        fight, standing = self.fight, mob.fighters(self.campaign, self.fight)
        result = None if fight.over else mob.preview(self.campaign, fight, standing)
        # What has just happened stays up until a move is typed, even if both sides play themselves.
        typed = any(
            move and leader not in fight.autoplay for move, leader in zip(fight.moves, fight.leaders, strict=True)
        )
        if fight.last_lines and not typed and fight.phase not in (Phase.REVEAL, Phase.RESOLVE):
            result = None
        self._held = self._held or self.who
        narrow = self.width() < px(_WIDTH_FOR_FULL_NAMES)
        names = short_names(self.campaign, standing) if narrow else {who: each.name for who, each in standing.items()}
        members = [[self._member(standing, result, who, names, narrow) for who in self._shown(side)] for side in _SIDES]
        most, room = max(map(len, members)), self.height() - px(_FRAME_HEIGHT)
        noted = any(each.notes for rows in members for each in rows)
        roomy = most * px(Density.COMPACT.height(noted) + Density.LINE.value) <= room
        density = Density.COMPACT if roomy else Density.TIGHT
        notes = noted and most * px(density.height(noted) + Density.SLIM.value) <= room
        outcomes = self._preview_rows(result) if result else self._last_rows()
        for side, rows in enumerate(outcomes):
            costs = self.hand.cost_rows(mob.costs(self.campaign, fight, side), fight.on_side(side))
            outcomes[side] = rows + costs if result else costs + rows
        longest = max(map(len, outcomes))
        folds = [fold.room for fold in self.folds]
        wanted = [len(members[side]) * px(density.height(notes)) + 2 + folds[side] for side in _SIDES]
        height = max(px(50), min(max(wanted), room * 2 // 3))
        for side in _SIDES:
            self.heads[side].show_rows([self._head(standing, side)])
            self.heads[side].select_at(0 if side == self._side else -1)
            board = self.boards[side]
            board.show_rows(members[side], density, Columns(meter=90 if narrow else 110, figure=100, notes=notes))
            board.setFixedHeight(min(wanted[side], height) - folds[side])
            self._ranks[side].setFixedHeight(height)
            board.select(self.who)
            order = "announced first" if side == 0 else "announced second"
            self.headings[side].setText(
                f"  {'If resolved now' if result or not fight.last_lines else 'Last round'}: {order}"
            )
            self.outcomes[side].empty = (
                "" if fight.last_lines or result else "Type both sides' moves, A D T B R, then Enter."
            )
            spare = room - height
            fitting = (each for each in (Density.TWO_LINES, Density.LINE) if longest * px(each.value) <= spare)
            self.outcomes[side].show_rows(outcomes[side], next(fitting, Density.SLIM))
        if self.boards[1 - self._side].hasFocus():
            self.boards[self._side].setFocus()
        self.setFocusProxy(self.boards[self._side])

    def overridable(self) -> list[Choice]:
        in_force = self.effects_in_force(mob.fighters(self.campaign, self.fight).values())
        if (result := mob.preview(self.campaign, self.fight)) is None:
            return in_force
        return [*map(self._ruling, result.blows), *filter(None, map(self.event_ruling, result.events)), *in_force]

    def fighter_choices(self) -> list[Choice]:
        """Departures are everyday business in a mob, so they come first."""
        departures = self.departures()
        labels = {choice.label for choice in departures}
        return [*departures, *(choice for choice in super().fighter_choices() if choice.label not in labels)]

    def name_leader(self) -> None:
        """The selected member, unless she could not be meant: then ask."""
        candidates = self._candidates() or [
            who for who in self.fight.on_side(self._side) if who not in self.fight.leaders
        ]
        if self.who in candidates:
            self._lead(self.who)
        else:
            Picker(
                self, "Who leads?", [Choice(self.campaign.name(who), partial(self._lead, who)) for who in candidates]
            )

    def choose_target(self) -> None:
        who = self.who
        choices = [
            Choice(name, partial(self.do, mob.point, {who: other}), detail) for other, name, detail in self._foes(who)
        ]
        Picker(self, f"{self.campaign.name(who)} points at", choices)

    def all_on(self) -> None:
        choices = [
            Choice(name, partial(self.do, mob.all_on, self._side, other), detail)
            for other, name, detail in self._foes(self.who)
        ]
        Picker(self, "The whole side points at", choices)

    def pull_shot(self) -> None:
        who = self.who
        limit = self.fight.orders.pull_to.get(who)
        self.ask_limit(who, limit, lambda most: self.session.attempt(mob.pull_shot, self.key, who, most))

    def take_blow(self) -> None:
        who, name, orders = self.who, self.campaign.name, self.fight.orders
        result = mob.preview(self.campaign, self.fight)
        dealt = {blow.attacker: str(blow.dealt) for blow in result.blows} if result else {}
        choices = [
            Choice(
                f"{name(attacker)}, aimed at {name(target)}",
                partial(self.do, mob.intercept, attacker, who),
                keys=dealt.get(attacker, ""),
            )
            for attacker in self.fight.opponents(who)
            if (target := orders.targets.get(attacker)) and target != who
        ]
        Picker(self, f"{name(who)} takes the blow of", choices)

    def _candidates(self) -> list[str]:
        """Those who could lead a side that has no leader."""
        standing, leaders = mob.fighters(self.campaign, self.fight), self.fight.leaders
        return [who for who in self.fight.members if standing[who].able and not leaders[self.fight.side_of(who)]]

    def _lead(self, who: str) -> None:
        if self.do(mob.name_leader, who):
            self.move_to(next(iter(self._candidates()), self.first_to_act()))

    def _shield(self, attacker: str) -> None:
        target = self.fight.orders.targets.get(attacker)
        choices = [
            Choice(name, partial(self.do, mob.intercept, attacker, other), detail)
            for other, name, detail in self._foes(attacker)
            if other != target
        ]
        Picker(self, f"Who takes {self.campaign.name(attacker)}'s blow?", choices)

    def _foes(self, who: str) -> list[tuple[str, str, str]]:
        standing = mob.fighters(self.campaign, self.fight)
        foes = [standing[other] for other in self.fight.opponents(who) if standing[other].present]
        return [*((foe.id, foe.name, plight_words(foe) or meters.gauge(foe).label) for foe in foes), ("", "Nobody", "")]

    def _choose(self, side: int, move: Move | None) -> None:
        if self.do(mob.choose_move, side, move) and move:
            # A side with no leader takes its turn too, so that its move is never typed over this one.
            leaderless = (who for who in self._candidates() if self.fight.side_of(who) != side)
            other = self.fight.leaders[1 - side] or next(leaderless, "")
            if other and other not in self.fight.autoplay:
                self.move_to(other)

    def _cross(self) -> None:
        ours, theirs = ([each.key for each in self.boards[side].rows] for side in (self._side, 1 - self._side))
        if theirs:
            self.move_to(theirs[min(ours.index(self.who), len(theirs) - 1)])

    def _shown(self, side: int) -> list[str]:
        """Those who have a row. The rest are counted under their side."""
        fold, members = self.folds[side], self.fight.sides[side]
        fold.look(self.campaign, self.fight, members, staying=(self._held, self.who))
        return [who for who in members if who not in fold.away]

    def _head(self, standing: Fighters, side: int) -> Row:
        fight, leader = self.fight, self.fight.leaders[side]
        able = sum(standing[who].able for who in fight.sides[side])
        if leader:
            title = f"★ {standing[leader].name} leads"
            detail = f"{able} standing{meters.DOT}plays itself" if leader in fight.autoplay else f"{able} standing"
        elif fight.over:
            title, detail = "The mob is over", ""
        else:
            title, detail = "No leader", "Throws DF, deals nothing. Select one, and press L."
        chips = () if fight.over else move_chips(fight.moves[side], partial(self._choose, side), 44)
        doing = "" if fight.over else move_words(fight.moves[side])
        return Row(key=str(side), title=title, detail=detail, chips=chips, doing=doing)

    def _member(
        self, standing: Fighters, result: Round | None, who: str, names: Mapping[str, str], narrow: bool
    ) -> Row:
        fighter, target = standing[who], self.fight.orders.targets.get(who)
        width = 108 if narrow else 124
        aim = Chip(f"→ {names[target]}" if target else "no target", self.on(who, self.choose_target), width=width)
        doing = ["leader"] if who in self.fight.leaders else []
        if fighter.able and not self.fight.over:
            move = self.fight.moves[self.fight.side_of(who)]
            doing.append(f"the side's move is {move_words(move)}" if move else "the side has no move yet")
            doing.append(target_words([standing[target].name] if target else []))
        after = result.after[who] if result else fighter
        made = self.fighter_row(fighter, after, [aim] if fighter.able else [], doing=", ".join(doing))
        if not fighter.able:
            made = evolve(made, chips=(Chip("", self.update, width=width, flat=True), *made.chips))
        return evolve(made, title=f"★ {names[who]}" if who in self.fight.leaders else names[who])

    def _ruling(self, blow: Blow) -> Choice:
        # The score is for the target that she points at, whoever takes the blow.
        return self.score_ruling(blow, self.fight.orders.targets[blow.attacker])

    def _preview_rows(self, result: Round) -> list[list[Row]]:
        rows: list[list[Row]] = [[], []]
        for event in result.events:
            if event.kind in (Happening.ESCAPE, Happening.CAUGHT):
                # A line for each reason, since each may be the figure that blocks the escape.
                reasons = [Row(key="", title="", detail=tell(reason)) for reason in event.reasons]
                rows[self.fight.side_of(event.who)] += [evolve(self.event_row(event), detail=""), *reasons]
        for blow in result.blows:
            chips = (
                link("Intercept", partial(self._shield, blow.attacker)),
                link("Pull", self.on(blow.attacker, self.pull_shot)),
                Chip("✎", self._ruling(blow).run, "accent", flat=True, hint="Override (O)"),
            )
            rows[self.fight.side_of(blow.attacker)].append(self.blow_row(blow, chips, rules=1))
        for event in result.events:
            if event.kind in _TOLD:
                rows[self.fight.side_of(event.who)].append(self.event_row(event))
        return rows

    def _last_rows(self) -> list[list[Row]]:
        rows: list[list[Row]] = [[], []]
        for line in meters.gravest_first(self.campaign.lines(self.fight.last_lines)):
            # Levels show in the members' rows.
            if line.kind not in (Entry.ROUND, Entry.LEVEL):
                side = self.fight.side_of(line.who[0]) if line.who else 0
                rows[side].append(meters.line_row(self.session, line, rules=1))
        return rows
