"""One effect, built with the mouse. The table of effects decides which parts it asks for."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve
from PySide6.QtWidgets import QLabel, QWidget

from garou_desk.campaign.card_checks import card_flaws
from garou_desk.campaign.forms import form_names_for
from garou_desk.campaign.records import Card
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.fighter import UNARMED_SKILL
from garou_desk.rules.beads.pulls import Trial
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.effects.effect import Effect, On, Proviso, When
from garou_desk.rules.effects.table import EFFECT_TYPES, UNREAD, Amount, EffectType, Word
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.moves import MOVES
from garou_desk.rules.spelling import in_order
from garou_desk.rules.systems import Feature, System
from garou_desk.rules.traits import Kind
from garou_desk.ui.cards.effect_words import explained, title_of
from garou_desk.ui.widgets.basics import breakable, button, label, panel, row
from garou_desk.ui.widgets.fields import CheckField, ChoiceField, Field, TextField
from garou_desk.ui.widgets.mouse_fields import StepField, SuggestField
from garou_desk.ui.widgets.overlays import Overlay, side_by_side
from garou_desk.wording import effects, tell

_ON = {On.OWNER: "Its owner", On.TARGET: "The target"}
_WHEN = {When.USED: "Used, or simply held", When.HIT: "On a hit"}
_LONGEST_SHOWN = 200


class EffectSheet(Overlay):
    """``save`` may raise a Refusal to keep it open."""

    def __init__(
        self, source: QWidget, campaign: Campaign, card: Card, old: Effect | None, save: Callable[[Effect], object]
    ) -> None:
        self._campaign, self._card, self._save = campaign, card, save
        self._forms = form_names_for(campaign, [old] if old else [])
        types = _types(campaign)
        start = old if old and old.type is not UNREAD else Effect(types[0][0])
        self.what = self._choice("What", types, start.what)
        self.amount = StepField("Amount", -MAX_HEALTH, MAX_HEALTH, start.by, self._show)
        self.per_success = CheckField("For each success of the card's test", start.per_success, self._changed)
        self.words = self._word_fields(start)
        self.on = self._choice("On", _ON.items(), start.on)
        self.when = self._choice("When", _WHEN.items(), start.when)
        self.rounds = StepField("For rounds", 1, MAX_HEALTH, start.rounds, self._show)
        self.only = self._proviso_fields(start.only)
        self._meaning = label(role="muted", wrap=True)
        self._reads, self._does = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self._warning, self.error = label(role="warning", wrap=True), label(role="error", wrap=True)
        parts = list(self.only.values())
        verb = "Apply" if old else "Add"
        super().__init__(
            source,
            "Change an effect" if old else "Add an effect",
            row((self.what, 2), *((field, 1) for field in (*self.words.values(), self.amount))),
            row((self._meaning, 1), self.per_success),
            side_by_side([self.on, self.when, self.rounds]),
            label("Only if", "heading"),
            side_by_side(parts[:3]),
            side_by_side([*parts[3:], QWidget()]),
            panel(self._reads, self._does, self._warning, self.error, gap=2, margin=0),
            row(None, button("Cancel", self.dismiss), button(f"{verb}  ↵", self.accept, "primary")),
            width=620,
        )
        self.only["move"].setVisible(campaign.has(Feature.ATTRIBUTE_CARDS) or bool(start.only.move))
        self._show()
        self.what.editor.setFocus()

    def effect(self) -> Effect:
        """What the fields say. It raises Malformed if that makes no sense."""
        type = EFFECT_TYPES[self.what.value()]
        made = self._timing()
        if type.amount is not Amount.NONE:
            made = evolve(made, by=self.amount.value(), per_success=self.per_success.value())
        if type.amount is Amount.POSITIVE and made.by < 0:
            raise Malformed(f"{type.name} cannot be below 0.")
        if type.word is not Word.NONE:
            field = self.words[type.word]
            if not field.value():
                raise Malformed(f"Fill in “{field.caption}”.")
            made = evolve(made, word=field.value())
        if not (made.held or type.once):
            made = evolve(made, rounds=self.rounds.value())
        made = evolve(made, only=Proviso(**{part: field.value() for part, field in self.only.items()}))
        if effects.read(effects.write_one(made, self._forms), self._forms) != (made,):
            raise Malformed("The typed line would read those words as something else. Choose plainer ones.")
        return made

    def accept(self) -> None:
        try:
            self._save(self.effect())
        except Refusal as refusal:
            _say(self.error, tell(refusal.fact))
        else:
            self.dismiss()

    def _choice(self, caption: str, choices: Iterable[tuple[Any, str]], initial: Any) -> Field[Any]:
        return ChoiceField(caption, choices, initial, self._changed)

    def _word_fields(self, start: Effect) -> dict[Word, Field[Any]]:
        def word(sort: Word, usual: str) -> str:
            return start.word if start.type.word is sort else usual

        skills = _skills(self._campaign)
        traits = [trial.capitalize() for trial in Trial if trial is not Trial.SKILL]
        tests = [*(each.value for each in Attribute), *traits, *skills]
        reminder = TextField("Words", word(Word.TEXT, ""))
        reminder.line.textChanged.connect(self._changed)
        return {
            Word.FORM: self._choice("Form", self._forms.items(), word(Word.FORM, next(iter(self._forms)))),
            Word.TEST: SuggestField("Kind of test", tests, word(Word.TEST, tests[0]), self._show),
            Word.SKILL: SuggestField("Skill", skills, word(Word.SKILL, skills[0]), self._show),
            Word.TEXT: reminder,
        }

    def _proviso_fields(self, only: Proviso) -> dict[str, Field[Any]]:
        kinds = [(kind, kind.value) for kind in Kind]
        systems = [(system, f"The {system.rules.name} rules") for system in System]
        return {
            "against": self._choice("The other party is", [(None, "Anyone"), *kinds], only.against),
            "not_against": self._choice("The other party is not", [(None, "–"), *kinds], only.not_against),
            "form": self._choice("Its owner is in", [("", "Any form"), *self._forms.items()], only.form),
            "system": self._choice("The fight is under", [(None, "Either rules"), *systems], only.system),
            "move": self._choice("Its owner throws", [(None, "Any move"), *((m, m.value) for m in MOVES)], only.move),
        }

    def _timing(self) -> Effect:
        return Effect(self.what.value(), on=self.on.value(), when=self.when.value())

    def _changed(self, _: object) -> None:
        self._show()

    def _show(self) -> None:
        timing = self._timing()
        type = timing.type
        self._meaning.setText(f"{title_of(type)}: {type.meaning}")
        self.amount.setVisible(type.amount is not Amount.NONE)
        counts_successes = self._campaign.has(Feature.PULL_BAG) or self.per_success.value()
        self.per_success.setVisible(type.amount is not Amount.NONE and counts_successes)
        for sort, field in self.words.items():
            field.setVisible(sort is type.word)
        self.rounds.setVisible(not (timing.held or type.once))
        reads = does = warning = error = ""
        try:
            made = self.effect()
        except Refusal as refusal:
            error = tell(refusal.fact)
        else:
            reads, does = effects.write_one(made, self._forms)[:_LONGEST_SHOWN], explained(self._campaign, made)
            flaws = card_flaws(self._campaign, evolve(self._card, effects=(made,)))
            warning = "".join(f"⚠ {flaw.text}" for flaw in flaws if flaw.effect is not None)
        for part, text in ((self._reads, reads), (self._does, does), (self._warning, warning), (self.error, error)):
            _say(part, text)


def _say(part: QLabel, text: str) -> None:
    part.setText(breakable(text))
    part.setVisible(bool(text))


def _types(campaign: Campaign) -> list[tuple[str, str]]:
    """Every effect: first those of both systems, and last those that this campaign's rules do not read."""

    def order(type: EffectType) -> tuple[bool, int]:
        return not any(map(campaign.uses, type.systems)), -len(type.systems)

    def words(type: EffectType) -> str:
        return f"{title_of(type)}  ({type.systems[0].rules.name} rules)" if len(type.systems) == 1 else title_of(type)

    return [(type.key, words(type)) for type in sorted(EFFECT_TYPES.values(), key=order)]


def _skills(campaign: Campaign) -> list[str]:
    """Those that the cast has, or that a weapon names."""
    names = {UNARMED_SKILL.capitalize()}
    for character in campaign.cast():
        names.update(character.hobbies, (skill.name for skill in character.professions))
    for card in campaign.cards.values():
        names.update(effect.word for effect in card.effects if effect.type.word is Word.SKILL)
    return sorted(names, key=in_order)
