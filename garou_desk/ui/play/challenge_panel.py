"""The rounds panel for a static challenge or a judged contest."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve

from garou_desk.campaign.fights import Terms
from garou_desk.campaign.play import challenge, retest
from garou_desk.campaign.play.challenge import Challenge
from garou_desk.rules.cards.challenge import Party, Throw, tally
from garou_desk.rules.cards.fighter import Fighter
from garou_desk.rules.facts import rule_ids
from garou_desk.rules.limits import MAX_RATING
from garou_desk.rules.moves import Move
from garou_desk.rules.reasons import Happening, Override, Ruled
from garou_desk.ui.play.card_panel import CHIP_WIDTHS, CardPanel, move_chips, move_words
from garou_desk.ui.play.terms import TermsFields
from garou_desk.ui.settings.keys import Key
from garou_desk.ui.shared import meters
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.basics import button
from garou_desk.ui.widgets.fields import NumberField
from garou_desk.ui.widgets.overlays import Choice, Sheet
from garou_desk.ui.widgets.rowpaint import Columns
from garou_desk.ui.widgets.rows import Chip, Row, link
from garou_desk.wording import counted, explain, signed, tell


class ChallengePanel(CardPanel[Challenge]):
    def __init__(self, session: Session, fight: Challenge) -> None:
        super().__init__(session, fight)
        self.retest_button = button("Retest", self.retest, hint="Burn a skill to throw again (S)")
        self.build_board("CFJEOM", [self.retest_button])
        self.outcome.columns = Columns(lead=60)

    def commands(self) -> list[Command]:
        return [
            *super().commands(),
            Command.of(Key.RETEST, self.retest),
            Command.of(Key.TERMS, self.edit_terms),
        ]

    def seats(self) -> Sequence[str]:
        return (*map(self.fight.party, Party), *self.fight.sides[0][1:])

    def first_to_act(self) -> str:
        return self.fight.party(next((party for party in Party if party not in self.fight.moves), Party.ATTACKER))

    def awaits(self, who: str) -> bool:
        return any(self.fight.party(party) == who and party not in self.fight.moves for party in Party)

    def turn(self) -> str:
        # A difficulty card takes a turn too, and only its row has its name.
        if not self.fight.over and self.awaits(self.who):
            return f"Next: {next((each.title for each in self.board.rows if each.key == self.who), self.who)}"
        return super().turn()

    def throw(self, move: Move | None) -> None:
        self._choose(Party.TARGET if self.who == self.fight.party(Party.TARGET) else Party.ATTACKER, move)

    def show_fight(self) -> None:
        fight, campaign = self.fight, self.campaign
        parties, helpers = challenge.parties(campaign, fight), self._helpers()
        noted = any(map(self.hand.notes, (*parties.values(), *helpers)))
        width = CHIP_WIDTHS[self.density(len(self.seats()), noted)]
        events, after = ([], {}) if fight.over else challenge.effects(campaign, fight)
        rows = []
        for (party, fighter), won in zip(parties.items(), tally(fight.throws), strict=True):
            chips = () if fight.over else move_chips(fight.moves.get(party), partial(self._choose, party), width)
            other = next(each for role, each in parties.items() if role is not party)
            doing = "" if fight.over else f"{move_words(fight.moves.get(party))}, against {other.name}"
            made = self.fighter_row(fighter, after.get(fighter.id, fighter), chips, [party.capitalize()], doing)
            wins = challenge.victor(fight) is party
            score = "Wins" if wins else f"{counted(won, 'throw')} won"
            made = evolve(made, upshot=". ".join(filter(None, (score, made.upshot))))
            meter = made.meter if fighter.id in campaign.characters else None
            caption, tone = ("WINS", "good") if wins else ("throws won", "text")
            rows.append(evolve(made, meter=meter, figure=str(won), caption=caption, tone=tone, alarm=wins))
        for helper in helpers:
            who = helper.id
            aid = Chip(f"Help {signed(fight.aid.get(who, 0))}", partial(self._set_aid, who), width=110)
            made = self.fighter_row(helper, after.get(who, helper), [aid], doing=aid.text)
            rows.append(evolve(made, detail="Lends a hand", figure=made.figure.strip("–"), caption=""))
        self.show_board(rows, meter=120, tight_meter=210)
        terms = fight.terms
        said = [f"{terms.attribute} {fight.style}", f"best of {terms.best_of}" if terms.best_of > 1 else "one throw"]
        if fight.judged and terms.judge in campaign.characters:
            said.append(f"judged by {campaign.name(terms.judge)}")
        if terms.retreat_barred:
            said.append("RT barred")
        if not fight.over:
            said.append("type both moves, A D T B R, then Enter")
        self.guide.setText(meters.DOT.join(said))
        self.retest_button.setEnabled(retest.can_retest(fight))
        outcome = [self.event_row(event) for event in challenge.reminders(campaign, fight)]
        if pending := challenge.preview(campaign, fight):
            outcome.append(self._throw_row("If resolved now", pending, link("Override", self.override)))
        outcome += [] if fight.over else self.hand.cost_rows(challenge.costs(campaign, fight))
        outcome += [self.event_row(event) for event in events if event.kind is not Happening.LEVEL]
        outcome += reversed([self._throw_row(f"Throw {n}", each) for n, each in enumerate(fight.throws, 1)])
        self.show_outcome("Throws", outcome, "Each throw shows here, with its reasons, once both moves are entered.")

    def overridable(self) -> list[Choice]:
        events, _ = challenge.effects(self.campaign, self.fight)
        # A helper's cards count as the attacker's, but are overridden as her own.
        lent = {use.card for helper in self._helpers() for use in self.fight.cards_of(helper.id)}
        attacker, target = challenge.parties(self.campaign, self.fight).values()
        attacker = evolve(attacker, sources=tuple(each for each in attacker.sources if each.id not in lent))
        in_force = self.effects_in_force([attacker, target, *self._helpers()])
        return [*self._throw_rulings(), *filter(None, map(self.event_ruling, events)), *in_force]

    def _helpers(self) -> list[Fighter]:
        return [challenge.thrower(self.campaign, self.fight, who) for who in self.fight.sides[0][1:]]

    def _throw_rulings(self) -> list[Choice]:
        if (pending := challenge.preview(self.campaign, self.fight)) is None:
            return []
        choices, attacker = [], self.fight.party(Party.ATTACKER)
        for party, score in zip(Party, pending.scores, strict=True):
            who = self.fight.party(party)
            name = self.campaign.name(who)
            choices.append(Choice(f"{name}'s score", partial(self.rule_figure, name, Ruled.SCORE, who, "", score)))
            if party is not pending.winner:
                title, ruling = f"{name} takes the throw", Override(Ruled.THROW, attacker, "", int(who == attacker))
                choices.append(Choice(title, partial(self.rule_result, title, ruling)))
        return choices

    def fighter_choices(self) -> list[Choice]:
        helping = self.who in self.fight.sides[0][1:]
        aid = [Choice("Set what the help is worth…", partial(self._set_aid, self.who))] if helping else []
        return aid + super().fighter_choices()

    def edit_terms(self) -> None:
        fields = TermsFields(self.fight.terms)
        fields.list_choices(self.campaign)

        def submit(*_: Any) -> None:
            terms: Terms = evolve(fields.value(), difficulty=self.fight.terms.difficulty)
            self.session.attempt(challenge.set_terms, self.key, terms)

        judge = [fields.judge] if self.fight.judged else []
        Sheet(self, "The terms", [[fields.attribute, fields.best_of], *judge, fields.retreat_barred], submit)

    def _choose(self, party: Party, move: Move | None) -> None:
        if self.do(challenge.choose_move, party, move) and move:
            other = self.fight.party(Party.TARGET if party is Party.ATTACKER else Party.ATTACKER)
            self.move_to(self.who if other in self.fight.autoplay else other)

    def _set_aid(self, who: str) -> None:
        field = NumberField("Added to the attacker's score", -MAX_RATING, MAX_RATING, self.fight.aid.get(who, 0))
        note = "The rules leave the figure to you. Cards that the helper puts in play count as well."
        title = f"{self.campaign.name(who)} lends a hand"
        Sheet(
            self, title, [field], lambda bonus: self.session.attempt(challenge.set_aid, self.key, who, bonus), note=note
        )

    def _throw_row(self, when: str, throw: Throw, *chips: Chip) -> Row:
        return Row(
            key=when,
            lead="{}:{}".format(*throw.scores),
            doing="{} against {}".format(*throw.scores),
            title=f"{when}: {tell(throw.fact)}",
            detail=explain(throw.reasons),
            chips=(*meters.rule_chips(self.session, rule_ids(throw.reasons)[-1:]), *chips),
        )
