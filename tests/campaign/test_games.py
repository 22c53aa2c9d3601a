"""Games, what carries over between them, the ledger, and the designer's own fields."""

import datetime

import pytest

from garou_desk.campaign import ledger
from garou_desk.campaign.carry_over import Carry, Remnant, remnants
from garou_desk.campaign.commands import awards, game, games, own_fields, status
from garou_desk.campaign.games import Game, moon_on, read_date
from garou_desk.campaign.records import CardKind, Condition, FieldKind, Life, Status
from garou_desk.rules.advancement import Advancement, Rank, Track
from garou_desk.rules.beads.frenzy import Frenzy
from garou_desk.rules.beads.tables import Moon
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.traits import Lasts, Pools, Skill
from garou_desk.storage import codec
from garou_desk.wording import tell
from tests.table import Table, card, garou, person, refused

CURSE = Condition(id="curse", name="Curse", lasts=Lasts.ALWAYS)
WORN_OUT = Status(
    id="A",
    form="Crinos",
    damage=4,
    wounds=3,
    aggravated=1,
    umbra=True,
    frenzy=Frenzy(2e6),
    spent=Pools(gnosis=2),
    burned={"brawl": 1},
    used={"Howl": 1, "Flare": 1},
    conditions=(CURSE, Condition(id="drunk", name="Drunk", lasts=Lasts.GAME)),
    scars=("A torn ear",),
)


def after_a_hard_night():
    ann = garou("A", cards=("Howl", "Flare"), skills=(Skill("Brawl"),))
    held = card("Howl", uses=2), card("Flare", CardKind.ITEM, uses=3)
    t = Table(ann, person("B"), person("C"), WORN_OUT, Status(id="C", dead=True, damage=5), *held)
    return t.start("duel", "A", "B")


def test_P3_the_next_game_clears_what_a_month_would_and_is_one_undo_step():
    t = after_a_hard_night()
    t.do(game.new_period)
    t.do(status.rule_status, "A", burned={"brawl": 1})
    before = t.campaign
    assert [each.carry for each in remnants(before)] == list(Carry)
    t.do(games.start_next, name="Thaw", date="2031-03-08", moon=Moon.FULL)
    left = Status(id="A", wounds=1, aggravated=1, used={"Flare": 1}, conditions=(CURSE,), scars=WORN_OUT.scars)
    assert (t.status("A"), t.status("C"), t.campaign.fights) == (left, before.status("C"), {})
    settings = t.campaign.settings
    assert (t.campaign.tonight.title, settings.period, settings.moon) == ("Game 2: Thaw", 1, Moon.FULL)
    assert t.campaign.game(1).moon is Moon.HALF
    assert [tell(line.fact) for line in t.campaign.lines_of(2)] == ["Game 2 begins: Thaw"]
    assert tell(t.campaign.lines_of(1)[-1].fact) == "The duel ends"
    assert codec.decode_campaign(codec.encode_campaign(t.campaign)) == t.campaign
    t.undo()
    assert t.campaign == before


@pytest.mark.parametrize("carry", Carry)
def test_each_remnant_can_be_kept_alone(carry):
    t = after_a_hard_night()
    kept = {each: words for each, words in remnants(t.campaign).items() if each.carry is carry}
    t.do(games.start_next, kept)
    assert remnants(t.campaign) == kept != {}


def test_a_planned_game_keeps_its_details_when_it_starts():
    t = Table(person("A"))
    t.do(games.edit_game, 2, name="Thaw", moon=Moon.NEW)
    assert [each.title for each in t.campaign.all_games()] == ["Game 1", "Game 2: Thaw"]
    assert t.campaign.settings.moon is Moon.HALF
    t.do(games.start_next, [Remnant(Carry.WOUNDS, "A")])
    assert (t.campaign.tonight.name, t.campaign.settings.moon) == ("Thaw", Moon.NEW)


def test_a_date_suggests_its_moon_and_a_bad_one_is_refused():
    assert moon_on(datetime.date(2024, 4, 8)) is Moon.NEW
    assert moon_on(read_date(" 2024-09-18 ")) is Moon.FULL
    for written in ("18/9/2024", "2024-02-30", "0001-01-01"):
        with refused(Malformed, "is no date"):
            read_date(written)
    with refused(Malformed, "its number"):
        Game(id="0")


def test_lists_show_the_active_first_and_searches_those_present():
    t = Table(*map(person, "ABCD"))
    t.do(status.set_life, "A", Life.DEAD)
    t.do(status.set_life, "B", Life.RETIRED)
    t.do(games.set_present, "D", True)
    assert [each.id for each in t.campaign.active_first()] == list("CDBA")
    assert [each.id for each in t.campaign.present_first()] == list("DCBA")
    t.do(status.set_life, "A", Life.RETIRED)
    assert (t.campaign.life("A"), t.status("A").dead) == (Life.RETIRED, False)


def test_X8_totals_come_from_the_ledger_and_flag_the_next_rank():
    t = Table(garou("A", rank="Cliath"), garou("B"))
    t.do(awards.award, ["A"], Track.GLORY, 5, "held the ford")
    t.do(games.start_next)
    t.do(awards.award, ["A"], Track.WISDOM, 3)
    assert (ledger.renown(t.campaign, "A"), ledger.rank_earned(t.campaign, "A")) == (8, None)
    first, second = ledger.entries(t.campaign, "A")
    assert (first.game, first.reason, second.game) == (1, "held the ford", 2)
    t.do(awards.edit_award, first.id, 6, "held the ford alone")
    assert ledger.rank_earned(t.campaign, "A").name == "Fostern"
    t.do(awards.delete_award, first.id)
    assert (ledger.renown(t.campaign, "A"), ledger.renown(t.campaign, "B")) == (3, None)


def test_X8_ranks_are_the_campaigns_own():
    ranks = Advancement(ranks=(Rank("Pup", 0), Rank("Warden", 2), Rank("High Warden", 5)))
    assert [ranks.rank_number(each) for each in ("high warden", "Warden of the ford", "Rank 2", "Cub")] == [
        2,
        1,
        2,
        None,
    ]
    assert [ranks.rank_earned(each, 9) for each in ("", "High Warden", "Chief")] == [ranks.ranks[1], None, None]


def test_X8_all_who_came_get_the_games_experience_once():
    t = Table(*map(person, "ABC"))
    with refused(Refusal, "Nobody is checked in"):
        t.do(awards.give_experience, 3, "came")
    for who in "AB":
        t.do(games.set_present, who, True)
        t.do(awards.give_experience, 3, "came")
    assert [ledger.total(t.campaign, who, Track.EXPERIENCE) for who in "ABC"] == [3, 3, 0]
    with refused(Refusal, "has had this game's experience"):
        t.do(awards.give_experience, 3, "came")


def test_own_fields_are_checked_by_kind_and_go_with_their_values():
    t = Table(person("A"))
    for kind in FieldKind:
        t.do(own_fields.add_field, kind.capitalize(), kind, False)
    fields = t.campaign.settings.own_fields
    for field, written in zip(fields, (" Owes Pell ", "+2.5", "−3"), strict=True):
        t.do(own_fields.set_value, "A", field, written)
    assert [own_fields.value_of(t.campaign, "A", field) for field in fields] == ["Owes Pell", "2.5", "-3"]
    with refused(Malformed, "Counter must be a whole number"):
        t.do(own_fields.set_value, "A", fields[2], "1.5")
    with refused(Refusal, "a field called glory already"):
        t.do(own_fields.add_field, "glory", FieldKind.TEXT, False)
    for field in fields:
        t.do(own_fields.delete_field, field.id)
    assert (t.campaign.characters["A"].own, t.campaign.awards) == ({}, {})
