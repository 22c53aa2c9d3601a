"""The pick lists and forms with which a bead fighter's declaration is changed."""

from functools import partial
from typing import Any

from attrs import evolve

from garou_desk.campaign.card_words import gist
from garou_desk.campaign.play import bead_actions, bead_fight, beads
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.campaign.records import CardKind
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads import pulls
from garou_desk.rules.beads.declarations import IDLE, Action, Declaration
from garou_desk.rules.beads.pulls import Choices, Test, Trial
from garou_desk.rules.limits import MAX_BEADS
from garou_desk.ui.play.hand import Hand
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.live_sheet import WILL_WORDS
from garou_desk.ui.widgets.fields import NumberField
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet
from garou_desk.wording import tell


def tests_of(campaign: Campaign, who: str) -> dict[str, Test]:
    """Every non-violent test open to her, by its words."""
    character = campaign.characters[who]
    tests = [Test(Trial.WILL), Test(Trial.GNOSIS), *([Test(Trial.LORE)] if character.lore else [])]
    tests += pulls.skill_tests(character.professions, character.hobbies)
    gauntlets = campaign.settings.tables.gauntlets
    for trial in (Trial.SIDEWAYS, Trial.PEEK):
        tests += [Test(trial, each.place, each.successes, mirror) for mirror in (False, True) for each in gauntlets]
    return {test_words(test): test for test in tests}


def test_words(test: Test) -> str:
    if test.trial.at_gauntlet:
        words = f"{'Step sideways' if test.trial is Trial.SIDEWAYS else 'Peek across'}: {test.name}"
        return f"{words}, with a mirror" if test.mirror else words
    return f"Skill: {test.title}" if test.trial is Trial.SKILL else tell(test.fact)


class Declarer:
    """Acts for the fighter who is selected in a panel."""

    def __init__(self, panel: FightPanel[BeadFight]) -> None:
        self._panel = panel
        self.hand = Hand(panel, bead_actions.use_card, self._weapons)

    @property
    def _declared(self) -> Declaration:
        return self._panel.fight.declared.get(self._panel.who, IDLE)

    def choose_action(self) -> None:
        acting = partial(self._choice, run=False, test=None)
        choices = [
            acting("Attack", action=Action.ATTACK, slow=None),
            acting("Slow attack", "from the Slow rating", action=Action.ATTACK, slow=True),
            acting("Grapple", "one Fire takes hold", action=Action.GRAPPLE),
            acting("Resist", "throw off grapplers", action=Action.RESIST),
            self._choice("Run", "and sit out the Pull", run=True, action=None),
            acting("No action", action=None),
            Choice("Use a card…", self.hand.choose, keys="C"),
        ]
        if self._panel.fight.klaive:
            choices.insert(2, acting("Full attack", "from Fighting Rage", action=Action.ATTACK, slow=False))
        for words, test in tests_of(self._panel.campaign, self._panel.who).items():
            choices.append(self._choice(words, "a test", run=False, action=Action.TEST, test=test))
        self._pick("action", choices)

    def choose_target(self) -> None:
        panel, action = self._panel, self._declared.action
        if action is Action.USE and self.hand.aimed(panel.who):
            self.hand.aim()
            return
        scene = bead_fight.scene(panel.campaign, panel.fight)
        others = [fighter for who, fighter in scene.fighters.items() if who != panel.who and fighter.alive]
        others.sort(key=lambda other: other.id not in panel.fight.opponents(panel.who))
        action = action if action and action.aimed else Action.ATTACK
        choices = [
            self._choice(other.name, meters.track(other).label, target=other.id, action=action, run=False, test=None)
            for other in others
        ]
        self._pick("target", choices)

    def toggle_run(self) -> None:
        running = not self._declared.run
        self._choice("", run=running, action=None if running else Action.ATTACK).run()

    def toggle_slow(self) -> None:
        self._choice(
            "", slow=not bead_fight.scene(self._panel.campaign, self._panel.fight).is_slow(self._panel.who)
        ).run()

    def choose_form(self) -> None:
        scene = bead_fight.scene(self._panel.campaign, self._panel.fight)
        fighter, choices = scene.fighters[self._panel.who], []
        # Someone with one form is offered the rest too, which the Storyteller may allow by override.
        hers = [shape for shape in fighter.shapes if shape.hers or shape.id == fighter.form]
        for shape in hers if len(hers) > 1 else fighter.shapes:
            form, cost, stats = shape.id, fighter.shift_cost(shape.id), shape.stats
            price = f"{cost} Will" if cost else "free"
            if form == fighter.form:
                price = "stays as now"
            detail = f"{price}: Rage {stats.rage:+}, Toughness {stats.toughness}, move {stats.full_move:g}"
            choices.append(self._choice(shape.name, detail, shift=None if form == fighter.form else form))
        self._pick(f"form, with {fighter.will_left} Will left", choices)

    def _weapons(self) -> list[Choice]:
        panel, who = self._panel, self._panel.who
        wielded, status = panel.fight.wielding.get(who, ""), panel.campaign.status(who)

        def choice(words: str, key: str, detail: str = "") -> Choice:
            return Choice(words, partial(panel.do, beads.wield, who, key), detail, "now" if key == wielded else "")

        weapons = (card for card in panel.campaign.held(who) if card.kind is CardKind.WEAPON)
        wield = [choice(f"Wield {card.name}", card.id, gist(panel.campaign, card, status)) for card in weapons]
        return [*wield, choice("Bare hands", "")]

    def choose_will(self) -> None:
        declared = self._declared
        choices = [
            self._choice(words, "1 Will, on this Pull", choices=evolve(declared.choices, will=use))
            for use, words in WILL_WORDS.items()
        ]
        choices += [
            self._choice("Heal an aggravated wound", "1 Will, in place of the free one", heal_aggravated=True),
            self._choice("Spend no Will", choices=evolve(declared.choices, will=None), heal_aggravated=False),
            Choice("Draw fewer…", self._ask_fewer),
            self._choice(
                "Use free levels" if declared.decline_free_levels else "Decline free levels",
                decline_free_levels=not declared.decline_free_levels,
            ),
        ]
        self._pick("Will and choices", choices)

    def ask_count(self) -> None:
        panel, who = self._panel, self._panel.who
        pull = bead_fight.scene(panel.campaign, panel.fight).pull(who)
        field = NumberField(
            f"{pull.success if pull else 'Fire'} beads drawn", 0, MAX_BEADS, self._declared.drawn, blank="None yet"
        )
        note = f"{meters.pull_words(pull)}, from {tell(pull.bag.fact)}." if pull else ""
        title = f"{panel.campaign.name(who)}'s Pull"
        Sheet(panel, title, [field], lambda drawn: panel.session.attempt(beads.count, panel.key, who, drawn), note=note)

    def _ask_fewer(self) -> None:
        panel, who, choices = self._panel, self._panel.who, self._declared.choices

        def submit(most: int | None) -> None:
            panel.session.attempt(beads.declare, panel.key, who, choices=Choices(choices.will, most))

        Sheet(
            panel, "Draw fewer", [NumberField("At most", 0, MAX_BEADS, choices.at_most, blank="The whole Pull")], submit
        )

    def _choice(self, words: str, detail: str = "", **changes: Any) -> Choice:
        panel = self._panel
        return Choice(words, partial(panel.session.do, bead_actions.act, panel.key, panel.who, **changes), detail)

    def _pick(self, what: str, choices: list[Choice]) -> None:
        Picker(self._panel, f"{self._panel.campaign.name(self._panel.who)}'s {what}", choices, 560)
