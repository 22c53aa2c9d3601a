"""The panel for a narration: aims, Mob Scores, and the outcome."""

from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from garou_desk.campaign import fighters, standing
from garou_desk.campaign.play import narration
from garou_desk.campaign.play.narration import Fate, Handover, Narration
from garou_desk.rules.cards.health import LEVELS, Level
from garou_desk.rules.systems import Feature
from garou_desk.ui.play.panel import FightPanel, Step
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import ENTER_KEYS, Elided, clear, column, holder, panel, row, scrolling
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field, NumberField, TextField
from garou_desk.ui.widgets.overlays import hand_focus, side_by_side
from garou_desk.ui.widgets.rows import Density
from garou_desk.wording import tell


class NarrationPanel(FightPanel[Narration]):
    WIDE = True

    def __init__(self, session: Session, fight: Narration) -> None:
        super().__init__(session, fight)
        self._shape: object = None
        self._fields: dict[tuple[str, str], Field[Any]] = {}
        self._labels: dict[str, Elided] = {}
        self.scores = [Elided(role="strong"), Elided(role="strong")]
        self._sides = [column(gap=6), column(gap=6)]
        sides = [holder(column(score, side, None)) for score, side in zip(self.scores, self._sides, strict=True)]
        self._form = scrolling(side_by_side(sides))
        self.story = TextField("What happens, for the chronicle", commit=partial(self._set, narration.set_story))
        self.outcome = self.outcome_list("Outcome", Density.TWO_LINES)
        self._settled = panel(self.heading, (self.outcome, 1))
        self.heading.setText("The outcome")
        self.build(self.guide, (self._form, 1), self.story, (self._settled, 1))
        self.narrate.hide()

    def next_step(self) -> Step:
        return "State the outcome  Ctrl +", partial(self.do, narration.settle)

    def show_fight(self) -> None:
        fight, campaign = self.fight, self.campaign
        self._form.setVisible(not fight.over)
        self.story.setVisible(not fight.over)
        self._settled.setVisible(fight.over)
        if fight.over:
            self.guide.setText("It is final, though Undo takes it all back in one step.")
            self.outcome.show_rows(self.last_round())
            self._shape = None
            self.setFocusProxy(self.primary)
            if self.isVisible():
                hand_focus(self)
            return
        self.guide.setText("Collect each aim, then set how each ends up. Mob Scores are for your eyes alone.")
        shape = (
            fight.sides,
            fight.gone,
            [campaign.characters[who] for who in fight.members],
            campaign.settings.systems,
        )
        if shape != self._shape:
            self._shape = shape
            self._rebuild()
        self.story.show_value(fight.story)
        for side, score in enumerate(self.scores):
            total = (
                f": Mob Score {narration.mob_score(campaign, fight, side)}" if campaign.has(Feature.MOB_SCORE) else ""
            )
            score.setText(f"{('First', 'Second')[side]} side{total}" if fight.on_side(side) else "")
        for who in fight.remaining:
            self._show_member(who)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in ENTER_KEYS
        if entering and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.primary.click()
        elif entering and not self.fight.over:
            self.focusNextChild()
        elif event.key() == Qt.Key.Key_Escape:
            self.primary.setFocus()
        elif not isinstance(self.focusWidget(), QLineEdit | QComboBox):
            super().keyPressEvent(event)

    def _show_member(self, who: str) -> None:
        campaign, fate = self.campaign, self.fight.fates.get(who, Fate())
        character, status = campaign.characters[who], campaign.status(who)
        damage = min(character.health.points, status.damage if fate.damage is None else fate.damage)
        values = {
            "aim": self.fight.aims.get(who, ""),
            "level": character.health.level(damage),
            "damage": damage,
            "wounds": status.wounds if fate.wounds is None else fate.wounds,
            "dead": standing.is_dead(campaign, who) if fate.dead is None else fate.dead,
            "scar": fate.scar,
            **{f"card {key}": who for key in character.cards},
            **{f"card {h.card}": h.taker for h in self.fight.handovers if h.giver == who},
        }
        for name, value in values.items():
            if field := self._fields.get((who, name)):
                field.show_value(value)
        score = [f"Mob Score {character.mob_score}"] if campaign.has(Feature.MOB_SCORE) else []
        if plight := fighters.card_fighter(campaign, who).plight:
            score = [f"{tell(plight).capitalize()}: {each} not counted" for each in score] or [
                tell(plight).capitalize()
            ]
        self._labels[who].setText(meters.DOT.join([*score, f"now {meters.meter(campaign, who).label}"]))

    def _rebuild(self) -> None:
        self._fields.clear()
        for side, layout in enumerate(self._sides):
            clear(layout)
            for who in self.fight.on_side(side):
                layout.addWidget(self._member(who))
        editors = [field.editor for field in (*self._fields.values(), self.story)]
        for first, second in zip(editors, [*editors[1:], self.primary], strict=True):
            QWidget.setTabOrder(first, second)
        self.setFocusProxy(editors[0])
        if self.isVisible():
            hand_focus(self)

    def _member(self, who: str) -> QWidget:
        campaign, character = self.campaign, self.campaign.characters[who]

        def keep(name: str, field: Field[Any]) -> Field[Any]:
            field.editor.setAccessibleName(f"{character.name}: {field.caption}")
            self._fields[who, name] = field
            return field

        aim = keep(
            "aim", TextField("Aim, and what is brought to bear", commit=partial(self._set, narration.set_aim, who))
        )
        fate = []
        if campaign.has(Feature.HEALTH_POINTS):
            levels = [(level, level.value) for level in LEVELS if character.health.span(level)]
            fate.append(keep("level", ChoiceField("Ends up", levels, Level.HEALTHY, partial(self._set_level, who))))
            fate.append(
                keep(
                    "damage",
                    NumberField("Card damage", 0, character.health.points, 0, partial(self._fate, who, "damage")),
                )
            )
        if campaign.has(Feature.WOUNDS):
            boxes = fighters.bead_fighter(campaign, who).boxes
            fate.append(keep("wounds", NumberField("Bead wounds", 0, boxes, 0, partial(self._fate, who, "wounds"))))
        fate.append(keep("scar", TextField("Battle scar", commit=partial(self._fate, who, "scar"))))
        dead = keep("dead", CheckField("Dead", commit=partial(self._fate, who, "dead")))
        takers = [*((other, campaign.name(other)) for other in self.fight.members), ("", "Nobody: it is lost")]
        items = [
            keep(
                f"card {card.id}", ChoiceField(f"Who holds {card.name}", takers, who, partial(self._hand, card.id, who))
            )
            for card in campaign.held(who)
            if card.kind.portable
        ]
        self._labels[who] = Elided(role="muted")
        top = row(Elided(character.name, "strong"), (self._labels[who], 1), dead, gap=12)
        held = [side_by_side(items[start : start + 3]) for start in range(0, len(items), 3)]
        return panel(top, aim, side_by_side(fate), *held, gap=4, margin=10)

    def _set(self, command: Any, *values: object) -> bool:
        return self.session.attempt(command, self.key, *values)

    def _fate(self, who: str, name: str, value: Any) -> bool:
        return self._set(narration.set_fate, who, evolve(self.fight.fates.get(who, Fate()), **{name: value}))

    def _set_level(self, who: str, level: Level) -> bool:
        return self._fate(who, "damage", self.campaign.characters[who].health.span(level)[0])

    def _hand(self, card: str, giver: str, taker: str) -> bool:
        return self._set(narration.plan_handover, Handover(card, giver, taker))
