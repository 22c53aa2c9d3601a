"""Typing a round's counts as one run of digits: the players' first, and then the foes'."""

from collections.abc import Callable

from garou_desk.campaign.play import beads
from garou_desk.campaign.play.bead_fight import BeadFight
from garou_desk.rules.beads.declarations import Scene
from garou_desk.rules.frozen import frozen
from garou_desk.ui.play.panel import FightPanel
from garou_desk.wording import tell


@frozen
class _Slip:
    """A digit that was refused, and the count that she had then."""

    round: int
    typed: int
    had: int | None


class Counts:
    """A refused digit uses up its fighter's turn, so the rest of the run lands where it was meant. She owes a count."""

    def __init__(self, panel: FightPanel[BeadFight], scene: Callable[[], Scene]) -> None:
        self._panel, self._scene = panel, scene
        self._slips: dict[str, _Slip] = {}

    def owed(self) -> dict[str, int]:
        """The digits that were refused in this round and not made good, by whose they were."""
        scene, now = self._scene(), self._panel.fight.round
        self._slips = {
            who: slip
            for who, slip in self._slips.items()
            if slip.round == now and scene.pull(who) and scene.of(who).drawn == slip.had
        }
        return {who: slip.typed for who, slip in self._slips.items()}

    def awaited(self, after: str = "") -> list[str]:
        """Those without a count, in the cursor's order: players, foes played by hand, and foes that play themselves."""
        panel, seats, owed = self._panel, list(self._panel.seats()), self.owed()

        def rank(who: str) -> int:
            if who in panel.fight.autoplay:
                return 2
            return 0 if panel.campaign.characters[who].player else 1

        def turn(who: str) -> tuple[int, bool]:
            # Within a rank the run goes on downwards, and then comes round to any that it began below.
            return rank(who), who in above and rank(who) == rank(after)

        above, waiting = set(seats[: seats.index(after)] if after in seats else ()), set(self._scene().waiting)
        return sorted((who for who in seats if who in waiting and who not in owed), key=turn)

    def enter(self, drawn: int) -> None:
        panel, who = self._panel, self._panel.who
        earlier, refused = self._scene().of(who).drawn, self.owed().get(who)
        if panel.do(beads.count, who, drawn):
            self._slips.pop(who, None)
            if refused is None and earlier not in (None, drawn):
                panel.session.say(f"{panel.campaign.name(who)} now has {drawn}, in place of {earlier}.")
        elif self._scene().pull(who) and not panel.fight.over:
            self._slips[who] = _Slip(panel.fight.round, drawn, earlier)
            if refused is not None:
                # She came back to mend it, so no run is under way.
                self._show(who)
                return
        else:
            return
        owing = list(self.owed())
        following = self.awaited(after=who)
        self._show(next(iter(following + owing if refused is None else owing + following), who))

    def take_back(self) -> None:
        if self._panel.do(beads.count, self._panel.who, None):
            self._settle(self._panel.who)

    def draw(self) -> None:
        """For everyone without a count. One that is owed is drawn only when the cursor has been put on her."""
        panel = self._panel
        if panel.do(beads.draw, but=[who for who in self.owed() if who != panel.who]):
            self._settle(panel.who)

    def ask_for(self, who: str) -> None:
        self._panel.move_to(who)
        named, typed, pull = self._panel.campaign.named(who), self.owed()[who], self._scene().pull(who)
        why = [tell(problem) for problem in pull.check_count(named, typed)] if pull else []
        refused = why[0] if why else f"{named.name}'s {typed} was refused."
        self._panel.session.refuse(f"{refused} Type it again, or press D to draw it.")

    def reminder(self) -> str:
        """For the guide line, while any count is owed."""
        names = ", ".join(map(self._panel.campaign.name, self.owed()))
        return f"Enter goes back for a refused count. Still owed: {names}." if names else ""

    def _settle(self, who: str) -> None:
        if self._slips.pop(who, None):
            self._show(who)

    def _show(self, who: str) -> None:
        panel = self._panel
        if who == panel.who:
            panel.show_fight()
        panel.move_to(who)
        panel.show_step()
