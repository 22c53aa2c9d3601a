import pytest
from attrs import evolve

from garou_desk.campaign.commands.cast import add_character, edit_character
from garou_desk.campaign.records import Status
from garou_desk.exchange.reading import Verdict
from garou_desk.rules.errors import Refusal
from garou_desk.rules.systems import System
from garou_desk.storage import library
from garou_desk.wording import tell
from tests.exchange.bench import CAST, PACK, Bench, lines


def test_importing_again_updates_by_name_and_keeps_what_play_has_done(bench):
    bench.take(CAST)
    before = bench.who("Ysolde Ash-Walker")
    status = Status(id=before.id, damage=7, wounds=2, burned={"brawl": 1})
    bench.desk.run(lambda draft: draft.put(status))
    plan = bench.take(CAST.replace("Ysolde Ash", "YSOLDE  ash").replace("Homid,4", "Homid,5"))
    assert bench.who("Ysolde Ash-Walker") == evolve(before, rage=5)
    assert bench.campaign.status(before.id) == status
    assert len(bench.campaign.characters) == 3
    assert [(f.verdict, f.details) for f in plan.findings] == [(Verdict.CHANGE, ("Rage: 4 → 5",))] + [
        (Verdict.SAME, ())
    ] * 2


def test_a_blank_clears_text_but_not_a_number_and_a_missing_column_changes_nothing(bench):
    bench.take(CAST)
    before = bench.who("Ysolde Ash-Walker")
    bench.take("Name,Pack,Rage\nYsolde Ash-Walker,,\n")
    assert bench.who("Ysolde Ash-Walker") == evolve(before, pack="")


def test_one_problem_stops_all_of_it(bench):
    before = bench.campaign
    with pytest.raises(Refusal, match=r"Nothing was imported\. in\.csv, row 4, column L"):
        bench.take(CAST.replace("1,20,10", "1,twenty,10"))
    assert bench.campaign is before


def test_one_undo_takes_all_of_it_back(bench):
    before = bench.campaign
    bench.take(PACK, "pack.gex")
    assert tell(bench.desk.undo().label) == "Import pack.gex"
    assert bench.campaign == before


def test_extras_are_neither_matched_nor_exported(bench):
    bench.take("Name,Rage\nAda,1\n")
    extra = bench.desk.do(add_character, bench.who("Ada"), "Guard", extra=True)
    assert b"Guard" not in bench.exported()
    bench.take("Name,Rage\nGuard,5\n")
    assert (bench.campaign.characters[extra].rage, bench.who("Guard").rage) == (1, 5)


def test_namesakes_need_their_number(bench):
    bench.take("Name,Namesake,Rage\nGuard,2,2\nGuard,1,1\n")
    assert "has 2 of this name" in bench.problems("Name,Rage\nGuard,5\n")[0]
    bench.take("Name,Namesake,Rage\nGuard,2,5\n")
    assert [guard.rage for guard in bench.campaign.cast()] == [1, 5]


def test_a_new_namesake_never_replaces_one_who_was_renamed(bench):
    text = "Name,Namesake\nGuard,1\nGuard,2\n"
    bench.take(text)
    bench.desk.do(edit_character, bench.campaign.cast()[1].id, name="Captain")
    bench.take(text)
    assert [character.name for character in bench.campaign.cast()] == ["Captain", "Guard", "Guard"]


def test_a_card_that_is_no_longer_listed_goes_with_its_wear(bench):
    bench.take("Name,Weapons,Items\nAda,Knife,Torch\n")
    ada = bench.who("Ada").id
    bench.desk.run(lambda draft: draft.set_status(ada, used={bench.card("Torch").id: 1}))
    bench.take("Name,Items\nAda,\n")
    assert [card.name for card in bench.campaign.held(ada)] == ["Knife"]
    assert not bench.campaign.status(ada).used


def test_a_card_of_any_kind_imports_into_any_campaign(tmp_path):
    bench = Bench(tmp_path, library.new_campaign("Cards", [System.CARDS]))
    assert not lines(bench.take("Name,Kind\nSpear,Weapon\n"), Verdict.NOTE)
    assert bench.card("Spear").kind == "Weapon"
