"""Two sides, and a seeded simulation of their fight."""

from functools import partial

from garou_desk.lab.cast import Kit
from garou_desk.lab.chains import End
from garou_desk.lab.groups import Estimate, Plan, Report, Rules, simulate
from garou_desk.lab.words import estimate, left_out, percent, skipped
from garou_desk.lab.work import LONGEST_FIGHT
from garou_desk.rules.systems import Feature
from garou_desk.ui.lab.bars import Bar, Bars
from garou_desk.ui.lab.page import GIFTS, KITS, Page, focusable_area, offer
from garou_desk.ui.lab.sides import SideEditor
from garou_desk.ui.settings.theme import px
from garou_desk.ui.shared.session import Session
from garou_desk.ui.widgets.basics import button, column, holder, label, panel, row
from garou_desk.ui.widgets.fields import ChoiceField, NumberField
from garou_desk.wording import counted

_NEEDS = {Rules.MOB: Feature.ATTRIBUTE_CARDS, Rules.DUEL: Feature.ATTRIBUTE_CARDS, Rules.BEADS: Feature.PULL_BAG}
_FIGHTS = {400: "400 (± 5)", 1000: "1,000 (± 3)", 2500: "2,500 (± 2)", 10_000: "10,000 (± 1)"}
_CARDS = "Cards are paid for, and chosen as by a foe that plays itself."
_CARD_ENDS = "Nobody strikes the fallen, pulls a shot or burns a skill. A side loses when all have fallen or fled."
_TACTICS = {
    Rules.MOB: (
        "Each leader chooses by the side's Moves; best play weighs one round at a time. "
        f"A fallen leader is replaced at once, and nobody intercepts. {_CARD_ENDS}"
    ),
    Rules.DUEL: f"Each chooses by the side's Moves, as if alone with her one target. {_CARDS} {_CARD_ENDS}",
    Rules.BEADS: (
        "All attack to the death, with their first weapon and their whole Pull. Nobody spends Will on a Pull, "
        f"grapples or runs. Whoever frenzies still attacks the other side. {_CARDS}"
    ),
}


class GroupsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.report: Report | None = None
        self.rules = ChoiceField("Rules", [], Rules.DUEL, self._set_rules)
        self._rules_chosen = False
        self.kit = self.choice("Kit", KITS, Kit.NONE)
        self.frenzy = self.choice("Frenzy", [(True, "Test at first injury"), (False, "Nobody frenzies")], True)
        self.gifts = self.choice("Gifts and powers", GIFTS, True)
        self.fights = self.choice("Fights", _FIGHTS.items(), 1000)
        self._seed = 1
        self.seed = NumberField("Seed", 0, 999_999, self._seed, self._set_seed)
        self.seed.setMaximumWidth(px(100))
        self.sides = SideEditor(self, "Side A"), SideEditor(self, "Side B")
        self._headline, self._detail = label(role="title", wrap=True), label(wrap=True)
        self._skipped, self._tactics = label(role="warning", wrap=True), label(role="muted", wrap=True)
        self.ends = Bars("How it ends", pitch=24)
        self.results = holder(column(self._headline, self.ends, self._detail, self._skipped, None, gap=12))
        figures = column((self.results, 1), (self.note, 1), label("Tactics assumed", "heading"), self._tactics)
        outcome = focusable_area(figures, "Outcome")
        self.run_button = button("Simulate  ↵", self.calculate, "primary")
        choices = ((field, 1) for field in (self.rules, self.kit, self.gifts, self.frenzy, self.fights))
        answer = panel((outcome, 1), row(self.status, None, self.run_button))
        body = row((self.sides[0], 3), (self.sides[1], 3), (answer, 4), gap=10)
        self.setLayout(column(row(*choices, self.seed, None, None), (body, 1), gap=10))
        self.explain("")

    def refresh(self) -> None:
        plan = self._plan()
        ready = all(team.members for team in plan.teams)
        self.kit.setVisible(plan.rules is Rules.DUEL)
        self.gifts.setVisible(plan.rules is Rules.BEADS)
        self.frenzy.setVisible(plan.rules is Rules.BEADS)
        self._tactics.setText(f"All start unhurt. {_TACTICS[plan.rules]}")
        self.run_button.setEnabled(ready)
        if self.changed(plan):
            self.report = None
            self.explain("Press Simulate to play this fight out." if ready else "Add someone to each side.")

    def calculate(self) -> None:
        plan, titles = self._plan(), [side.title for side in self.sides]
        titles = [side.name for side in self.sides] if titles[0] == titles[1] else titles
        self.work(partial(simulate, self.session.campaign, plan), partial(self._show, plan, titles))

    def cancel(self) -> None:
        if self.runner.busy:
            self.explain("Cancelled. Press Simulate to start again.")

    def _set_seed(self, seed: int) -> None:
        self._seed = seed
        self.refresh()

    def _set_rules(self, _: Rules) -> None:
        self._rules_chosen = True
        self.refresh()

    def _plan(self) -> Plan:
        # Until she chooses the rules, they follow the sides: a duel is for one against one or several.
        if not self._rules_chosen and self.session.campaign.has(Feature.ATTRIBUTE_CARDS):
            self.rules.show_value(Rules.MOB if all(side.head_count > 1 for side in self.sides) else Rules.DUEL)
        rules = offer(self.rules, [(each, each.value) for each in Rules if self.session.campaign.has(_NEEDS[each])])
        first, second = (side.team(_NEEDS[rules]) for side in self.sides)
        choices = self.kit.value(), self.frenzy.value(), self.fights.value(), self._seed, self.gifts.value()
        return Plan(rules, (first, second), *choices)

    def _show(self, plan: Plan, titles: list[str], report: Report) -> None:
        self.report = report
        ours, theirs = titles
        losses = [
            f"{'loses someone' if len(team.members) > 1 else 'falls'} in {percent(lost.share)}"
            for team, lost in zip(plan.teams, report.losses, strict=True)
        ]
        self._headline.setText(f"{ours} wins {_estimate(report.ends[End.WIN])}, and {losses[0]}")
        bars = {
            End.WIN: (ours, "DF"),
            End.LOSS: (theirs, "bad"),
            End.BOTH: ("Nobody left", "muted"),
            End.NEVER: (f"Over {LONGEST_FIGHT} rounds", "muted"),
        }
        shown = [end for end in End if report.ends[end].count or end in (End.WIN, End.LOSS)]
        self.ends.show_bars([Bar(bars[end][0], report.ends[end].share, bars[end][1]) for end in shown])
        self._detail.setText(
            f"{theirs} wins {_estimate(report.ends[End.LOSS])}, and {losses[1]}.\n"
            f"Likely length: {counted(report.rounds, 'round')}.\n"
            f"From {plan.fights:,} fights with seed {plan.seed}. A margin holds 19 times in 20."
        )
        self._skipped.setText(f"{skipped(report.skipped)} {left_out(report.omissions)}".strip())
        self._skipped.setVisible(bool(self._skipped.text()))


def _estimate(found: Estimate) -> str:
    return estimate(found.share, found.margin)
