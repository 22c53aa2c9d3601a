"""The rows of a round's outcome, and the sheets on which the Storyteller overrides them."""

from collections.abc import Iterable
from functools import partial

from attrs import evolve

from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.play import table
from garou_desk.campaign.state import F
from garou_desk.rules.facts import rule_ids
from garou_desk.rules.limits import MAX_HEALTH
from garou_desk.rules.reasons import Blow, Event, Happening, Override, Ruled
from garou_desk.ui.play.panel_base import PanelBase
from garou_desk.ui.shared import meters
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet
from garou_desk.ui.widgets.rows import Chip, Row, link
from garou_desk.wording import explain, tell

_EVENT_MARKS = {
    Happening.DEATH: ("✝", "bad"),
    Happening.FALL: ("▼", "bad"),
    Happening.REMINDER: ("!", "warning"),
    Happening.ESCAPE: ("»", "good"),
    Happening.HEAL: ("+", "good"),
    Happening.EFFECT: ("◆", "accent"),
    Happening.SEEN_EFFECT: ("◆", "accent"),
}


class PanelOutcome(PanelBase[F]):
    def last_round(self) -> list[Row]:
        # A blow's reasons give its Fire, and a heading alone says nothing.
        lines = self.campaign.lines(self.fight.last_lines)
        told = [line for line in lines if not line.draw and (line.reasons or line.kind is not Entry.ROUND)]
        return [meters.line_row(self.session, line) for line in meters.gravest_first(told)]

    def blow_row(self, blow: Blow, chips: Iterable[Chip], rules: int = 3) -> Row:
        return Row(
            key=blow.attacker,
            lead=str(blow.dealt),
            doing=f"deals {blow.dealt}",
            lead_tone="text" if blow.dealt else "muted",
            title=tell(blow.fact),
            detail=explain(blow.reasons),
            chips=(*meters.rule_chips(self.session, rule_ids(blow.reasons)[-rules:]), *chips),
        )

    def event_row(self, event: Event) -> Row:
        mark, tone = _EVENT_MARKS.get(event.kind, ("·", "muted"))
        ruling = self.event_ruling(event)
        chips = (link("Override", ruling.run),) if ruling else ()
        return Row(
            key=f"{event.kind}:{event.who}:{event.other}",
            lead=mark,
            doing="",
            lead_tone=tone,
            title=tell(event.fact),
            detail=explain(event.reasons),
            chips=(*meters.rule_chips(self.session, rule_ids(event.reasons)[-1:]), *chips),
        )

    def overridable(self) -> list[Choice]:
        """The figures and results of this round that the Storyteller could rule on."""
        return []

    def event_ruling(self, event: Event) -> Choice | None:
        if event.kind not in (Happening.ESCAPE, Happening.CAUGHT):
            return None
        escapes = event.kind is Happening.CAUGHT
        title = f"Rule {'an escape' if escapes else 'no escape'} for {self.campaign.name(event.who)}"
        return Choice(title, partial(self.rule_result, title, Override(Ruled.ESCAPE, event.who, "", int(escapes))))

    def rule_figure(self, title: str, what: Ruled, who: str, target: str, value: int, hint: str = "") -> None:
        """Ask for a number in place of the rules'."""
        from garou_desk.ui.shared.rulings import note_field
        from garou_desk.ui.widgets.fields import NumberField

        def submit(figure: int, note: str) -> None:
            self.session.attempt(table.override, self.key, Override(what, who, target, figure, note))

        figure = NumberField("The Storyteller's figure", 0, MAX_HEALTH, min(value, MAX_HEALTH))
        Sheet(self, f"Override: {title}", [figure, note_field()], submit, "Override", hint)

    def rule_result(self, title: str, ruling: Override) -> None:
        from garou_desk.ui.shared.rulings import note_field

        def submit(note: str) -> None:
            self.session.attempt(table.override, self.key, evolve(ruling, note=note))

        Sheet(self, title, [note_field()], submit, "Override")

    def override(self) -> None:
        ruling = Choice(f"{self.campaign.name(self.who)}: set health, death and pools…", self.rule_on)
        Picker(self, "Override", [*self.overridable(), ruling], width=640)

    def rule_on(self) -> None:
        if self.who in self.campaign.characters:
            self.rulings.rule()
