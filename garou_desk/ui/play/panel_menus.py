"""The menus of a fighter (M) and of the fight (Q)."""

from functools import partial

from garou_desk.campaign.draft import Draft
from garou_desk.campaign.play import lifecycle, table
from garou_desk.campaign.state import F
from garou_desk.rules.traits import Temperament
from garou_desk.ui.play.panel_outcome import PanelOutcome
from garou_desk.ui.widgets.overlays import Choice, Picker, Sheet

TEMPERAMENTS = {
    Temperament.BEST: "best play",
    Temperament.RANDOM: "at random",
    Temperament.RECKLESS: "reckless",
    Temperament.CAUTIOUS: "cautious",
    Temperament.COWARDLY: "cowardly",
}


class PanelMenus(PanelOutcome[F]):
    def fighter_choices(self) -> list[Choice]:
        who, playing = self.who, self.fight.autoplay.get(self.who)
        choices = self.rulings.choices() if who in self.campaign.characters else []
        for temperament, words in TEMPERAMENTS.items():
            if temperament is not playing:
                choices.append(Choice(f"Plays itself: {words}", partial(self.do, table.set_autoplay, who, temperament)))
        if playing:
            choices.append(Choice("Play by hand", partial(self.do, table.set_autoplay, who, None)))
        if len(self.fight.on_side(self.fight.side_of(who))) > 1:
            choices.append(Choice("The whole side…", self._side_autoplay, "plays itself, or by hand"))
        return choices + self.departures()

    def departures(self) -> list[Choice]:
        if self.who not in self.fight.remaining:
            return []
        return [
            Choice("Leave the fight", partial(self.do, lifecycle.leave, self.who)),
            Choice("Change sides", partial(self.do, lifecycle.change_sides, self.who)),
        ]

    def fighter_menu(self) -> None:
        if self.who:
            Picker(self, self.campaign.name(self.who), self.fighter_choices())

    def fight_choices(self) -> list[Choice]:
        return [
            Choice("Add someone…", self.join, keys="J"),
            Choice("Stop the fight", partial(self.do, lifecycle.end), "by agreement, or on your word"),
            Choice("Close the fight", partial(self.do, lifecycle.close), "wounds stay, extras go"),
            Choice("Rename…", self._rename),
        ]

    def fight_menu(self) -> None:
        Picker(self, self.fight.name, self.fight_choices())

    def join(self) -> None:
        from garou_desk.ui.play.entrants import JoinOverlay

        JoinOverlay(self, self.session, self.fight)

    def _side_autoplay(self) -> None:
        side = self.fight.on_side(self.fight.side_of(self.who))

        def set_all(draft: Draft, key: str, temperament: Temperament | None) -> None:
            for who in side:
                table.set_autoplay(draft, key, who, temperament)

        choices = [Choice(words.capitalize(), partial(self.do, set_all, each)) for each, words in TEMPERAMENTS.items()]
        Picker(self, "The whole side plays", [*choices, Choice("By hand", partial(self.do, set_all, None))])

    def _rename(self) -> None:
        from garou_desk.ui.widgets.fields import TextField

        field = TextField("Name", self.fight.name)
        Sheet(
            self, "Rename the fight", [field], lambda name: self.session.attempt(table.rename, self.key, name), "Rename"
        )
