from attrs import evolve

from garou_desk.campaign import fighters, references, secrets
from garou_desk.campaign.commands import cards, cast, game, pulls, status
from garou_desk.campaign.fights import Encounter, Entrant, NewFoe
from garou_desk.campaign.play import lifecycle
from garou_desk.campaign.players import players_view
from garou_desk.campaign.report.game import game_report
from garou_desk.campaign.report.writers import as_markdown
from garou_desk.rules.cards.grid import Attribute
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Kind
from garou_desk.storage import card_files, codec, library
from tests.table import Table, garou, person


def table():
    return Table(garou("Asha"), person("Fomor", template=True), person("Shade", template=True, hidden=True))


def start(t, *foes, first=None):
    sides = ((first or Entrant("Asha"),), foes)
    t.key = t.do(lifecycle.start, Encounter(sides=sides, agreed=True))
    return t.fight.sides[1]


def names(t):
    return [t.campaign.name(who) for who in t.fight.sides[1]]


def seats(t):
    return [seat.name for seat in players_view(t.campaign, t.key).seats]


def told(t):
    return as_markdown(game_report(t.campaign, for_players=True))


def test_copies_of_a_hidden_template_are_hidden():
    t = table()
    start(t, Entrant("Shade", 2))
    assert (names(t), seats(t)) == (["Shade A", "Shade B"], ["Asha"])


def test_a_hidden_copy_takes_the_next_number_when_shown_and_its_letter_is_not_used_again():
    t = table()
    _, second, _ = start(t, Entrant("Fomor", 2, hidden=True), Entrant("Fomor", 1))
    assert seats(t) == ["Asha", "Fomor 1"]
    t.do(cast.edit_character, second, hidden=False)
    t.play(lifecycle.join, 1, Entrant("Fomor", 1, hidden=True))
    assert (names(t), seats(t)) == (["Fomor A", "Fomor 2", "Fomor 1", "Fomor C"], ["Asha", "Fomor 2", "Fomor 1"])
    assert "Fomor B is shown to the players, and is now Fomor 2" in t.said()
    assert secrets.other_names(t.campaign) == {}


def test_hiding_later_leaves_no_gap_even_once_the_fight_is_closed():
    t = table()
    first, second, third = start(t, Entrant("Fomor", 3))
    t.do(status.add_scar, first, "A notch")
    for who in (first, second):
        t.do(cast.edit_character, who, hidden=True)
    assert (seats(t), secrets.other_names(t.campaign)) == (["Asha", "Fomor 1"], {third: "Fomor 1"})
    before = told(t)
    t.play(lifecycle.close)
    assert "Asha against Fomor 1. It is not over yet." in before
    assert "Asha against Fomor 1. It ends with no victor." in told(t)
    assert "notch" not in before + told(t)


def test_deleting_a_hidden_character_keeps_her_secret():
    t = Table(person("Spy"))
    t.do(status.add_scar, "Spy", "A notch")
    t.do(cast.edit_character, "Spy", hidden=True)
    t.do(cast.delete_character, "Spy")
    assert "Spy" not in told(t)


def test_a_card_file_stays_one_when_a_hidden_character_is_taken_out(tmp_path):
    path, source = tmp_path / "foes.json", table().campaign
    card_files.keep(path, source, ["Shade"])
    (shade,) = codec.decode_campaign(path.read_text(encoding="utf-8")).characters.values()
    assert shade.hidden
    card_files.discard(path, shade.id)
    assert card_files.keep(path, source, ["Fomor"]) == ["Fomor"]


def test_a_fight_of_hidden_foes_alone_changes_nothing_for_the_players():
    t = table()
    t.do(pulls.attempt, pulls.Attempt("Asha"))
    before = told(t), players_view(t.campaign, "")
    (foe,) = start(t, Entrant("Shade", 1), first=Entrant("Fomor", 1, hidden=True))
    t.duel_round(**{foe: "AG"})
    t.do(pulls.attempt, pulls.Attempt(foe))
    assert (told(t), players_view(t.campaign, t.key)) == before
    t.play(lifecycle.close)
    start(t, Entrant("Fomor", 1))
    assert "Fight 1" in told(t)
    assert "Fight 2" not in told(t)


def test_a_hidden_foes_move_brings_no_heading():
    t = table()
    (foe,) = start(t, Entrant("Shade", 1))
    t.duel_round(**{foe: "DF"})
    assert players_view(t.campaign, t.key).moves_heading == ""


def test_numbers_run_on_through_a_game_and_start_again_in_the_next():
    t = table()
    for expected in (["Fomor 1", "Fomor 2"], ["Fomor 3", "Fomor 4"]):
        start(t, Entrant("Fomor", 2))
        assert names(t) == expected
        t.play(lifecycle.close)
    t.do(game.edit_settings, game=2)
    start(t, Entrant("Fomor", 1))
    assert names(t) == ["Fomor 1"]


def test_a_new_foe_is_the_librarys_average_human():
    human = library.template(Kind.MORTAL)
    assert evolve(NewFoe(name=human.name).model(), id=human.id) == human


def test_a_saved_encounter_keeps_a_new_foe_who_leaves_with_her_fight():
    t = table()
    cop = NewFoe(name="Cop", health=12, bonus=1, toughness=2, weapon="pistol")
    key = t.do(lifecycle.save_encounter, Encounter(name="Raid", sides=((Entrant("Asha"),), (Entrant("", 2, foe=cop),))))
    reread = codec.decode_campaign(codec.encode_campaign(t.campaign))
    assert references.repaired(reread) == (t.campaign, [])
    t.key = t.do(lifecycle.start, t.campaign.encounters[key])
    made = t.campaign.characters[t.fight.sides[1][0]]
    assert (names(t), made.health.points, made.toughness) == (["Cop 1", "Cop 2"], 12, 2)
    assert made.grids[Attribute.PHYSICAL].score(Move.AG, Move.AG) == 6
    assert fighters.default_weapon(t.campaign, made.id) == "pistol"
    t.play(lifecycle.close)
    assert set(t.campaign.characters) == {"Asha", "Fomor", "Shade"}
    t.do(cards.delete_card, "pistol")
    t.key = t.do(lifecycle.start, t.campaign.encounters[key])
    assert t.campaign.characters[t.fight.sides[1][0]].cards == ()
