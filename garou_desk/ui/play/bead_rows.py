"""The fighters of a bead fight as rows."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from garou_desk.campaign import fighters
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.rules.beads.declarations import Action, Scene
from garou_desk.rules.beads.fighter import Fighter
from garou_desk.rules.beads.round import Round
from garou_desk.rules.traits import Form, Kind
from garou_desk.ui.play.bead_choices import Declarer
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.play.panel_menus import TEMPERAMENTS
from garou_desk.ui.shared import meters
from garou_desk.ui.widgets.rows import Cell, Chip, Density, Row
from garou_desk.wording import counted, tell

# The action, the target, the count and the menu.
_CHIP_WIDTHS = {Density.ROOMY: (88, 104, 76, 26), Density.COMPACT: (88, 104, 68, 26), Density.TIGHT: (76, 100, 58, 18)}
_ATTACK_WIDTH = 52


class FighterRows:
    """``result`` is the round so far, or None while the panel looks back at the last one.

    ``owed`` is the digits that were refused, by whose they were.
    """

    def __init__(
        self,
        panel: FightPanel[BeadFight],
        declarer: Declarer,
        scene: Scene,
        result: Round | None,
        owed: Mapping[str, int],
    ) -> None:
        self._panel, self._scene, self._result = panel, scene, result
        self._campaign, self._fight = panel.campaign, panel.fight
        self._declarer, self._owed = declarer, owed
        self._held = [fighter for fighter in scene.fighters.values() if fighter.held_by]
        # While all simply attack, a narrower button leaves more of a tight row to their Gifts.
        able = (who for who, fighter in scene.fighters.items() if not fighter.plight)
        self._plain = all(scene.of(who).action is Action.ATTACK and not scene.is_slow(who) for who in able)

    def rows(self, seats: Sequence[str]) -> list[Row]:
        """Each is numbered with her place in the order of declaring (R3). The dead have none."""
        panel, scene = self._panel, self._scene
        living = (who for who in scene.order(self._fight.ties) if scene.fighters[who].alive)
        places = {who: str(place) for place, who in enumerate(living, 1)}
        marks = {who: (*self._declarer.hand.marks(scene.fighters[who]), *self._holds(who)) for who in seats}
        density = panel.density(len(seats), any(marks[who] for who in panel.shown_seats()))
        return [self._row(who, places.get(who, "✝"), marks[who], density) for who in seats]

    def _row(self, who: str, place: str, marks: tuple[Cell, ...], density: Density) -> Row:
        before = self._scene.fighters[who]
        after = self._result.after[who] if self._result else before
        track, change = meters.track(before, after), after.wounds - before.wounds
        caption, alarm = _caption(before, after)
        calm_tone = "good" if change else "muted"
        acts = not self._fight.over and (self._scene.of(who).action or not before.plight)
        menu = self._panel.on(who, self._panel.fighter_menu)
        more = Chip("⋯", menu, "muted", width=_CHIP_WIDTHS[density][-1], flat=True, hint="More (M)")
        return Row(
            key=who,
            lead=place,
            title=before.name,
            cells=(self._form(who), _will(before, after), self._weapon(who)),
            marks=marks,
            detail=self._detail(who),
            meter=evolve(track, healing=-change) if change < 0 else track,
            chips=(*self._chips(who, density), more) if acts else (more,),
            figure=f"{change:+}".replace("-", "−") if change else "–",
            caption=caption,
            alarm=alarm,
            tone="bad" if change > 0 or before.frenzied else calm_tone,
            dim=before.plight is not None,
            doing=self._in_words(who) if acts else "",
            upshot=_upshot(before, after, place),
        )

    def _in_words(self, who: str) -> str:
        """Her action, its target and her count, for a screen reader."""
        declaration, pull, aim = self._scene.of(who), self._scene.pull(who), self._aim(who)
        said = [self._doing(who).lower()]
        if aim:
            said.append(aim if declaration.action is Action.TEST else f"at {aim}")
        if who in self._owed:
            said.append(f"a count is owed, since {self._owed[who]} was refused")
        elif pull and declaration.drawn is None:
            said.append(f"no count yet from {counted(pull.size, 'bead')}")
        elif pull:
            said.append(f"drew {declaration.drawn} of {pull.size}")
        if pull and declaration.choices.will:
            said.append("spends Will")
        return ", ".join(said)

    def _form(self, who: str) -> Cell:
        before, fighter = self._scene.fighters[who], self._scene.shifted[who]
        if fighter.form != before.form:
            cost = before.shift_cost(fighter.form)
            name, price = fighter.shape.name, f" for {cost} Will" if cost else ""
            return Cell(f"→ {name}", price, said=f"Changes to {name}{price}")
        return Cell(fighter.shape.name if fighter.kind is Kind.GAROU or fighter.form != Form.HOMID else "")

    def _weapon(self, who: str) -> Cell:
        if not self._scene.fighters[who].weapon:
            return Cell()
        card = self._campaign.cards[self._fight.wielding[who]]
        if card.limit is None:
            return Cell(card.name)
        left = fighters.uses_left(self._campaign, self._campaign.status(who), card)
        return Cell(card.name, tail=f"({left} left)", brief=f"({left})")

    def _holds(self, who: str) -> list[Cell]:
        holders = ", ".join(map(self._campaign.name, self._scene.fighters[who].held_by))
        held = ", ".join(other.name for other in self._held if who in other.held_by)
        return [Cell(f"{words} {names}") for words, names in (("held by", holders), ("holds", held)) if names]

    def _detail(self, who: str) -> str:
        campaign, fighter = self._campaign, self._scene.shifted[who]
        short, full = fighter.moves
        said = self._panel.secrecy(who)
        said += [f"Rage {self._scene.fighting_rage(who)}", f"move {short:g}/{full:g}"]
        if who in campaign.statuses and campaign.statuses[who].spent.gnosis:
            said.append(f"Gnosis {fighters.pools_left(campaign, who).gnosis}/{campaign.characters[who].pools.gnosis}")
        said += [fighter.armour.name] if fighter.armour else []
        if self._scene.of(who).decline_free_levels:
            said.append("declines free levels")
        if who in self._fight.autoplay:
            said.append(f"plays itself, {TEMPERAMENTS[self._fight.autoplay[who]]}")
        return " · ".join(said)

    def _chips(self, who: str, density: Density) -> tuple[Chip, ...]:
        panel, declarer = self._panel, self._declarer
        action, target, count, _ = _CHIP_WIDTHS[density]
        if density is Density.TIGHT and self._plain:
            action = _ATTACK_WIDTH
        aim = self._aim(who)
        if aim and self._scene.of(who).action is not Action.TEST:
            aim = f"→ {aim}"
        return (
            Chip(self._doing(who), panel.on(who, declarer.choose_action), width=action, hint="Action (A)"),
            Chip(aim or "–", panel.on(who, declarer.choose_target), width=target),
            self._count(who, count),
        )

    def _doing(self, who: str) -> str:
        declaration = self._scene.of(who)
        if declaration.action is Action.ATTACK and self._scene.is_slow(who):
            return "Slow attack"
        if declaration.action is Action.USE:
            return "Uses a card"
        if declaration.run:
            return "Runs"
        return declaration.action.capitalize() if declaration.action else "No action"

    def _aim(self, who: str) -> str:
        declaration, hand = self._scene.of(who), self._declarer.hand
        action = declaration.action
        if action is Action.TEST and declaration.test:
            return tell(declaration.test.fact)
        if action is Action.USE and (aimed := [each for each in hand.aimed(who) if not each.card.instant]):
            return hand.targets(aimed[0])
        return self._campaign.name(declaration.target) if action and action.aimed and declaration.target else ""

    def _count(self, who: str, width: int) -> Chip:
        declaration, pull = self._scene.of(who), self._scene.pull(who)
        ask = self._panel.on(who, self._declarer.ask_count)
        if pull is None:
            return Chip("–", ask, "accent", width=width, bold=True, hint="No Pull")
        hint = meters.pull_words(pull)
        if who in self._owed:
            return Chip("owed", ask, "bad", True, width, bold=True, hint=f"{self._owed[who]} was refused. {hint}")
        drawn = "?" if declaration.drawn is None else declaration.drawn
        words = f"{drawn} of {pull.size}{'*' if declaration.choices.will else ''}"
        return Chip(words, ask, "accent", declaration.drawn is not None, width, bold=True, hint=hint)


def _will(before: Fighter, after: Fighter) -> Cell:
    change = f"/{before.will}" if after.will_left == before.will_left else f" → {after.will_left}"
    return Cell(tail=f"Will {before.will_left}{change}")


def _upshot(before: Fighter, after: Fighter, place: str) -> str:
    """Her plight, what the round would do to her, and her place in it, for a screen reader."""
    if not before.alive:
        return "Dead"
    said = [tell(before.plight)] if before.plight else []
    if change := after.wounds - before.wounds:
        said.append(f"If resolved now: {'takes' if change > 0 else 'heals'} {counted(abs(change), 'wound')}")
    if not after.alive:
        said.append("Dies")
    return ". ".join([*said, f"Number {place} to declare"])


def _caption(before: Fighter, after: Fighter) -> tuple[str, bool]:
    """The word under her change in wounds, and whether it is an alarm."""
    if not before.alive:
        return "dead", False
    if after.alive and before.plight:
        return tell(before.plight), True
    if not after.alive or before.frenzied:
        return "FRENZY" if after.alive else "DIES", True
    return ("", "wound", "wounds")[min(2, abs(after.wounds - before.wounds))], False
