"""A kind of fight from outside the package: an arm-wrestle, won by whoever is first to push twice."""

from collections.abc import Mapping
from functools import partial

import pytest
from attrs import evolve, field, frozen

from garou_desk import wording
from garou_desk.campaign.chronicle import Entry
from garou_desk.campaign.fights import Fight, Phase
from garou_desk.campaign.play import kinds, rounds
from garou_desk.campaign.play.kind import FightKind
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.ui.play.panel import FightPanel
from garou_desk.ui.play.panels import PANELS
from garou_desk.ui.shared.workspace import Command
from garou_desk.ui.widgets.rows import Row
from tests.table import campaign_of, person

PHRASES = {"leans": "{who} leans in", "nobody_leans": "Nobody leans in.", "pushes": "{who} pushes: {count:#inch}"}


@frozen(kw_only=True)
class ArmWrestle(Fight):
    leaning: str = ""
    pushes: Mapping[str, int] = field(factory=dict)

    @property
    def style(self):
        return ArmWrestleKind.name


def lean(draft, key, who):
    draft.put(evolve(rounds.fetch(draft, key, ArmWrestle, Fact("leans", who=draft.campaign.named(who))), leaning=who))


class ArmWrestleKind(FightKind):
    name, label, guide = "arm-wrestle", "Arms", "Elbows on the table."
    record = ArmWrestle
    phases = (Phase.DECIDE, Phase.RESOLVE)
    round_noun = "heave"

    def resolve(self, draft, key):
        fight = rounds.fetch_to_resolve(draft, key, ArmWrestle, "")
        if not fight.leaning:
            raise Refusal(Fact("nobody_leans"))
        count = fight.pushes.get(fight.leaning, 0) + 1
        draft.log(Entry.EVENT, Fact("pushes", who=draft.campaign.named(fight.leaning), count=count), public=True)
        pushes = {**fight.pushes, fight.leaning: count}
        draft.put(rounds.next_round(draft, fight, Phase.DECIDE, leaning="", pushes=pushes, over=count == 2))


class ArmWrestlePanel(FightPanel):
    def __init__(self, session, fight):
        super().__init__(session, fight)
        self.build_board("L")

    def commands(self):
        return [Command("Lean in", partial(self.do, lean, self.who), "L"), *super().commands()]

    def show_fight(self):
        name, pushes = self.campaign.name, self.fight.pushes
        self.show_board([Row(key=who, title=name(who), figure=str(pushes.get(who, 0))) for who in self.seats()], 0, 0)
        self.show_outcome("Last heave", self.last_round())


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    kinds.register(ArmWrestleKind())
    monkeypatch.setitem(PANELS, ArmWrestle, ArmWrestlePanel)
    wording.add_phrases(PHRASES)
    yield
    del kinds.KINDS[ArmWrestleKind.name]
    wording.phrases.cache_clear()


def test_it_is_played_saved_reopened_undone_and_shown_to_the_players(opened, launch):
    user = opened(campaign_of(person("Ash"), person("Birch"), person("Lurker", hidden=True)))
    user.click("Arms")
    user.pick("ash")
    user.press("Return")
    user.pick("birch")
    user.pick("lurker")
    user.press("Return", "Return")
    assert user.notice == "Nobody leans in."
    user.press("L", "Return", "Down", "L")
    assert "Ash pushes: 1 inch" in user.text()
    path, played = user.session.store.path, user.campaign
    assert user.window.close()

    user = launch(path)
    (fight,) = user.campaign.fights.values()
    assert (user.campaign, fight.leaning, fight.pushes) == (played, "Birch", {"Ash": 1})
    assert "Resolve heave" in user.text()
    user.shell.toggle_players()
    view = user.shell.projector.screen.view
    assert (view.title, [seat.name for seat in view.seats]) == ("Arm-wrestle  ·  heave 2", ["Ash", "Birch"])

    user.click("Undo")
    assert "Undone: Birch leans in" in user.text()
    user.click("Undo")
    assert user.campaign.fights[fight.id].pushes == {}
    assert user.shell.projector.screen.view.title == "Arm-wrestle  ·  heave 1"
    user.click("Narrate")
    assert user.campaign.fights[fight.id].style == "narration"
