"""The form for a character's own fields (C1)."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from garou_desk.campaign import fighters, texts
from garou_desk.campaign.card_words import gist, with_count
from garou_desk.campaign.commands import cards, cast, status
from garou_desk.campaign.records import Card, Character, Life
from garou_desk.rules import lists
from garou_desk.rules.limits import MAX_HEALTH, MAX_RATING
from garou_desk.rules.systems import Feature
from garou_desk.rules.traits import Kind
from garou_desk.ui.cast.list_field import ListField
from garou_desk.ui.cast.own_values import OwnValues
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared import trials
from garou_desk.ui.shared.items import edit_copy
from garou_desk.ui.shared.marked_field import MarkedField
from garou_desk.ui.shared.picture_field import PictureField
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import Part, column, finish_typing, holder, label, row, scrolling
from garou_desk.ui.widgets.fields import (
    CheckField,
    ChoiceField,
    Field,
    NumberField,
    ProseField,
    TextField,
)
from garou_desk.ui.widgets.links import Links
from garou_desk.ui.widgets.overlays import Choice, Picker, side_by_side
from garou_desk.ui.widgets.rowlist import RowList
from garou_desk.ui.widgets.rows import Chip, Density, Row
from garou_desk.ui.widgets.unsaved import Origin

SECTIONS = ("identity", "own", "cards", "beads", "holds", "notes")
# Her picture's width over its height, about as her card prints it.
_PORTRAIT = 0.8
_NEEDS = {"cards": Feature.HEALTH_POINTS, "beads": Feature.PULL_BAG}


class CharacterSheet(QWidget):
    def __init__(self, session: Session, sections: Sequence[str] = SECTIONS) -> None:
        super().__init__()
        self.session, self.who = session, ""
        self.fields: dict[str, Field[Any]] = {}
        self._held: RowList | None = None
        self._own_values: OwnValues | None = None
        self.picture: PictureField | None = None
        # Where the sheet is only what a card prints, it has no status.
        self._life = None
        if sections == SECTIONS:
            self._life = ChoiceField("Status", [(each, each.value) for each in Life], Life.ACTIVE, self._set_life)
        parts = (self._identity, self._own, self._cards, self._beads, self._holds, self._notes)
        builders = zip(SECTIONS, parts, strict=True)
        self._sections = {name: holder(column(*build(), gap=6)) for name, build in builders if name in sections}
        page = column(*self._sections.values(), None, gap=14)
        page.setContentsMargins(0, 0, px(6), 0)
        self.setLayout(column(scrolling(page)))
        if self.fields:
            self.setFocusProxy(next(iter(self.fields.values())).editor)

    def show_for(self, who: str) -> None:
        campaign = self.session.campaign
        if who != self.who:
            finish_typing(self)
        self.who = who
        self.setEnabled(who in campaign.characters)
        if (character := campaign.characters.get(who)) is None:
            return
        for name, section in self._sections.items():
            section.setVisible(name not in _NEEDS or campaign.has(_NEEDS[name]))
        as_typed = {"health": character.health.points, "description": texts.typed_text(character)}
        for name, field in self.fields.items():
            field.show_part(Origin(who, name), as_typed[name] if name in as_typed else getattr(character, name))
        if self.picture:
            self.picture.show_picture(character.picture)
        if self._life:
            self._life.show_value(campaign.life(who))
        if self._own_values:
            self._own_values.show_for(who)
        if self._held:
            rows = [self._card_row(card) for card in campaign.usable(who)]
            self._held.show_rows(rows)
            self._held.setFixedHeight(px(Density.LINE.value) * max(1, min(8, len(rows))) + 2)

    def _bind(self, name: str, make: Callable[..., Field[Any]], *args: Any, **kwargs: Any) -> Field[Any]:
        self.fields[name] = make(*args, commit=partial(self._commit, name), **kwargs)
        return self.fields[name]

    def _commit(self, name: str, value: Any) -> bool:
        character: Character | None = self.session.campaign.characters.get(self.who)
        if character is None:
            return False
        value = character.health.resized(value) if name == "health" else value
        return self.session.attempt(cast.edit_character, self.who, **{name: value})

    def _set_life(self, life: Life) -> bool:
        return self.who in self.session.campaign.characters and self.session.attempt(status.set_life, self.who, life)

    def _text(self, name: str) -> Field[Any]:
        return self._bind(name, TextField, name.capitalize())

    def _rating(self, name: str, caption: str = "", low: int = 0, high: int = MAX_RATING) -> Field[Any]:
        return self._bind(name, NumberField, caption or name.capitalize(), low, high)

    def _skills(self, name: str, caption: str, hint: str) -> Field[Any]:
        return self._bind(name, ListField, caption, lists.Of.SKILLS, lists.read_skills, lists.write_skills, hint)

    def _identity(self) -> list[Part]:
        first = side_by_side([self._text("name"), self._bind("player", TextField, "Player", hint="The Storyteller")])
        if self._life:
            first.addWidget(self._life, 0, 2, Qt.AlignmentFlag.AlignTop)
            for place, share in enumerate((5, 4, 2)):
                first.setColumnStretch(place, share)
        kind = self._bind("kind", ChoiceField, "Kind", [(each, each.value) for each in Kind], Kind.MORTAL)
        self.picture = PictureField(self.session, "", partial(self._commit, "picture"), _PORTRAIT)
        return [
            first,
            side_by_side([kind, self._text("pack"), self._text("rank")]),
            side_by_side([self._text("tribe"), self._text("auspice"), self._text("breed")]),
            side_by_side([self._rating("rage"), self._rating("gnosis"), self._rating("willpower")]),
            self._bind("influences", ProseField, "Influences", lines=1),
            self._bind("description", MarkedField, self.session, "Description, which the player sees", lines=2),
            self.picture,
        ]

    def _own(self) -> list[Part]:
        self._own_values = OwnValues(self.session)
        return [self._own_values]

    def _cards(self) -> list[Part]:
        health = self._rating("health", "Health", 1, MAX_HEALTH)
        mob_score = self._rating("mob_score", "Mob Score", 0, MAX_HEALTH)
        skills = self._skills("skills", "Skills", "Brawl x2 (Biting), Drive")
        return [label("Card rules", "heading"), side_by_side([health, mob_score]), skills]

    def _beads(self) -> list[Part]:
        return [
            label("Bead rules", "heading"),
            self._skills("professions", "Professions, with their levels", "Medicine x3, Melee x2"),
            self._bind(
                "hobbies", ListField, "Hobbies", lists.Of.NAMES, lists.read_names, lists.write_names, "Brawl, Cooking"
            ),
            side_by_side([self._rating("lore"), self._rating("toughness"), self._rating("free_levels", "Free levels")]),
            side_by_side(
                [
                    self._rating("essence", "Essence, if a spirit", 1, MAX_HEALTH),
                    self._rating("frenzy_modifier", "Frenzy test beads ±", -MAX_RATING),
                ]
            ),
            self._bind("regenerates", CheckField, "Regenerates, though no Garou"),
        ]

    def _holds(self) -> list[Part]:
        actions = {"Give a card…": self._give, "Count or note…": self._choose_copy, "Take a card away…": self._take}
        links = Links([Choice(words, run) for words, run in actions.items()], "Cards held")
        links.offer(lambda _: True)
        self._held = RowList("Cards held", Density.LINE, empty="No powers or items yet.")
        self._held.marks_current = False
        return [row(label("Holds", "heading"), (links, 1)), self._held]

    def _notes(self) -> list[Part]:
        return [
            label("For the Storyteller alone", "heading"),
            self._bind("notes", ProseField, "Storyteller notes"),
            self._bind("template", CheckField, "A template: fights take numbered copies"),
            self._bind("hidden", CheckField, "Hidden from the players' screen"),
        ]

    def _card_row(self, card: Card) -> Row:
        session, who, campaign = self.session, self.who, self.session.campaign
        chips = [Chip("Edit", partial(session.show, "cards", card.id), "accent", flat=True)]
        marks = []
        if card.id in campaign.characters[who].cards:
            words = "Count, note" if card.kind.countable else "Note"
            chips.insert(0, Chip(words, partial(edit_copy, self, session, who, card), "accent", flat=True))
        else:
            marks.append("the pack's Totem")
        if not fighters.is_attuned(campaign.status(who), card):
            marks.append(trials.attuning_words(session, who, card))
            chips.insert(0, Chip("Attune", partial(self._attune, card), "accent", flat=True))
        detail = ", ".join(filter(None, [*marks, gist(campaign, card, campaign.status(who))]))
        hint = f"{detail}\n{texts.plain_text(campaign, card, who)}".strip()
        return Row(key=card.id, title=with_count(campaign, who, card), detail=detail, chips=tuple(chips), hint=hint)

    def _attune(self, card: Card) -> None:
        Picker(self, card.name, trials.attuning_choices(self, self.session, self.who, card))

    def _give(self) -> None:
        campaign = self.session.campaign
        held = campaign.characters[self.who].cards
        choices = [
            Choice(card.name, partial(self.session.do, cards.give_card, self.who, card.id), card.kind)
            for card in campaign.cards_by_name()
            if card.kind.holdable and card.id not in held
        ]
        choices.append(Choice("Make a new card…", partial(self.session.show, "cards")))
        Picker(self, f"Give to {campaign.name(self.who)}", choices)

    def _choose_copy(self) -> None:
        self._pick_held("Count or note for", partial(edit_copy, self, self.session, self.who))

    def _take(self) -> None:
        self._pick_held("Take from", lambda card: self.session.do(cards.take_card, self.who, card.id))

    def _pick_held(self, title: str, then: Callable[[Card], object]) -> None:
        campaign, who = self.session.campaign, self.who
        choices = [Choice(with_count(campaign, who, card), partial(then, card)) for card in campaign.held(who)]
        Picker(self, f"{title} {campaign.name(who)}", choices)
