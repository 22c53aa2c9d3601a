"""The rows of a narration: one line for each character, under a line of captions."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from attrs import evolve
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QWidget

from garou_desk.campaign import fighters, standing
from garou_desk.campaign.card_words import with_count
from garou_desk.campaign.play import narration
from garou_desk.campaign.play.narration import Fate, Handover, Narration
from garou_desk.campaign.records import Card
from garou_desk.campaign.state import Campaign
from garou_desk.rules.cards.health import LEVELS, Level
from garou_desk.rules.systems import Feature
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.items import with_how_many
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.aloud import sentences
from garou_desk.ui.widgets.basics import Elided, button, column, literal, row, tip
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field, NumberField, TextField
from garou_desk.ui.widgets.overlays import Choice, Picker
from garou_desk.ui.widgets.unsaved import Origin
from garou_desk.wording import counted, tell

# Each column's heading, its name for a screen reader, and its share of the width.
_COLUMNS = {
    "aim": ("Aim, and what is brought to bear", "Aim, and what is brought to bear", 66),
    "level": ("Ends up", "Ends up", 23),
    "damage": ("Damage", "Card damage", 11),
    "wounds": ("Wounds", "Bead wounds", 11),
    "scar": ("Battle scar", "Battle scar", 26),
    "dead": ("Dead", "Dead", 8),
    "items": ("Items", "Who holds her items", 30),
}
_WHO_SHARE = 76


def columns_in_use(campaign: Campaign, fight: Narration) -> list[str]:
    used = {
        "level": campaign.has(Feature.HEALTH_POINTS),
        "damage": campaign.has(Feature.HEALTH_POINTS),
        "wounds": campaign.has(Feature.WOUNDS),
        "items": any(_items(campaign, who) for who in fight.remaining),
    }
    return [name for name in _COLUMNS if used.get(name, True)]


def caption_line(title: QWidget, columns: list[str]) -> QHBoxLayout:
    return _line(title, {name: Elided(_COLUMNS[name][0], "caption") for name in columns})


def _line(first: QWidget, cells: Mapping[str, QWidget]) -> QHBoxLayout:
    """Widths come from the shares alone, so that the lines agree."""
    parts = [(first, _WHO_SHARE), *((cell, _COLUMNS[name][2]) for name, cell in cells.items())]
    for widget, _ in parts:
        widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
    return row(*parts, gap=6)


def _items(campaign: Campaign, who: str) -> list[Card]:
    return [card for card in campaign.held(who) if card.kind.portable]


class MemberRow(QWidget):
    """``stops`` has what takes the keyboard in each column."""

    def __init__(self, session: Session, key: str, who: str, columns: list[str], tight: bool) -> None:
        super().__init__()
        self._session, self._key, self._who = session, key, who
        self.fields = {name: self._field(name) for name in columns if name != "items"}
        self.stops: dict[str, QWidget] = {name: field.editor for name, field in self.fields.items()}
        cells: dict[str, QWidget] = {**self.fields}
        if "items" in columns:
            cells["items"] = QWidget()
        self._hand = button("", self._choose_item, "link") if _items(session.campaign, who) else None
        if self._hand:
            self._hand.setStyleSheet(f"text-align: left; font-size: {px(13)}px")
            cells["items"] = self.stops["items"] = self._hand
        for name, stop in self.stops.items():
            stop.setAccessibleName(f"{session.campaign.name(who)}: {_COLUMNS[name][1]}")
            stop.setFixedHeight(px(26 if tight else 32))
        self._now, about = Elided(role="muted"), QWidget()
        name_label = Elided(session.campaign.name(who), "strong", Qt.TextElideMode.ElideMiddle)
        for each in (name_label, self._now):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        about.setLayout(row((name_label, 1), (self._now, 1)))
        lines = column(_line(about, cells), gap=0)
        self.setLayout(lines)
        for field in self.fields.values():
            field.complain_in(lines)

    def show_member(self, fight: Narration) -> None:
        campaign, who, fate = self._session.campaign, self._who, fight.fates.get(self._who, Fate())
        character, status = campaign.characters[who], campaign.status(who)
        damage = min(character.health.points, status.damage if fate.damage is None else fate.damage)
        values = {
            "aim": fight.aims.get(who, ""),
            "level": character.health.level(damage),
            "damage": damage,
            "wounds": status.wounds if fate.wounds is None else fate.wounds,
            "dead": standing.is_dead(campaign, who) if fate.dead is None else fate.dead,
            "scar": fate.scar,
        }
        for name, field in self.fields.items():
            field.show_part(Origin(fight.id, f"{name}:{who}"), values[name])
        scored = campaign.has(Feature.MOB_SCORE)
        score = f"Mob {character.mob_score}" if scored else ""
        if plight := fighters.card_fighter(campaign, who).plight:
            score = tell(plight).capitalize() + (": no Mob Score" if scored else "")
        self._now.setText(meters.DOT.join(filter(None, [score, meters.meter(campaign, who).label])))
        if self._hand:
            self._show_items(self._hand)
        self._describe(fight.aims.get(who, ""), score)

    def _describe(self, aim: str, score: str) -> None:
        """For a screen reader. The keyboard arrives in her aim, so that field tells how she stands too."""
        campaign, who = self._session.campaign, self._who
        health = meters.meter(campaign, who)
        stands = sentences((health.said or health.label, *standing.state_marks(campaign, who), score))
        self.setAccessibleName(sentences((f"{campaign.name(who)}: {aim[:400] or 'no aim yet'}", stands)))
        self.stops["aim"].setAccessibleDescription(stands)

    @property
    def _fight(self) -> Narration | None:
        fight = self._session.campaign.fights.get(self._key)
        return fight if isinstance(fight, Narration) else None

    def _field(self, name: str) -> Field[Any]:
        campaign, commit = self._session.campaign, partial(self._set_fate, name)
        health = campaign.characters[self._who].health
        match name:
            case "aim":
                return TextField("", commit=partial(self._set, narration.set_aim, self._who))
            case "level":
                levels = [(level, level.value) for level in LEVELS if health.span(level)]
                return ChoiceField("", levels, Level.HEALTHY, self._set_level)
            case "damage":
                return NumberField("", 0, health.points, 0, commit)
            case "wounds":
                return NumberField("", 0, fighters.bead_fighter(campaign, self._who).boxes, 0, commit)
            case "dead":
                box = CheckField("", commit=commit)
                # With no words beside it, the box itself must show that it has the keyboard.
                box.setStyleSheet("QCheckBox::indicator:focus { border: 2px solid palette(highlight) }")
                return box
        return TextField("", commit=commit)

    def _destinations(self) -> dict[str, str]:
        """Words for where each of her items is to go, if it is to leave her."""
        planned = self._fight.handovers if self._fight else ()
        name = self._session.campaign.name
        counts, going = self._session.campaign.characters[self._who].counts, {}
        for each in (each for each in planned if each.giver == self._who):
            where = name(each.taker) if each.taker else "lost"
            going[each.card] = f"{where} ({each.count})" if each.card in counts else where
        return going

    def _show_items(self, hand: QPushButton) -> None:
        items, going = _items(self._session.campaign, self._who), self._destinations()
        names = {card.id: with_count(self._session.campaign, self._who, card) for card in items}
        lines = [f"{name} → {going[key]}" if key in going else name for key, name in names.items()]
        words = lines[0] if len(items) == 1 else counted(len(items), "item")
        if len(items) > 1 and going:
            words += f", {len(going)} to go"
        hand.setText(literal(hand.fontMetrics().elidedText(f"{words}…", Qt.TextElideMode.ElideMiddle, px(130))))
        hand.setToolTip(tip("\n".join(lines)))
        said = (f"{card.name}: {going.get(card.id, 'kept')}" for card in items)
        hand.setAccessibleDescription(", ".join(said))

    def _choose_item(self) -> None:
        campaign, going = self._session.campaign, self._destinations()
        items = _items(campaign, self._who)
        if len(items) == 1:
            self._choose_taker(items[0])
            return
        choices = [
            Choice(
                with_count(campaign, self._who, card),
                partial(self._choose_taker, card),
                f"→ {going[card.id]}" if card.id in going else "kept",
            )
            for card in items
        ]
        Picker(self, f"Which of {campaign.name(self._who)}'s items?", choices)

    def _choose_taker(self, card: Card) -> None:
        def to(taker: str) -> Callable[[], object]:
            held = 1 if taker == self._who else self._session.campaign.characters[self._who].count_of(card.id)
            title = f"{card.name} goes to {name(taker) if taker else 'nobody'}"
            return partial(with_how_many, self, title, held, partial(plan, taker))

        def plan(taker: str, count: int) -> None:
            self._session.do(narration.plan_handover, self._key, Handover(card.id, self._who, taker, count))

        name = self._session.campaign.name
        others = [who for who in (self._fight.members if self._fight else ()) if who != self._who]
        choices = [Choice(name(self._who), to(self._who), "keeps it"), *(Choice(name(who), to(who)) for who in others)]
        Picker(self, f"Who holds {card.name}", [*choices, Choice("Nobody: it is lost", to(""))])

    def _set(self, command: Any, *values: object) -> bool:
        return self._session.attempt(command, self._key, *values)

    def _set_fate(self, name: str, value: Any) -> bool:
        fate = self._fight.fates.get(self._who, Fate()) if self._fight else Fate()
        return self._set(narration.set_fate, self._who, evolve(fate, **{name: value}))

    def _set_level(self, level: Level) -> bool:
        return self._set_fate("damage", self._session.campaign.characters[self._who].health.span(level)[0])
