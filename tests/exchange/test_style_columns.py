"""Through the command line, which hands the Lab's maker in."""

import pytest

from garou_desk.cli import main
from garou_desk.lab.strength import strength
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, Attribute
from garou_desk.rules.moves import Move
from garou_desk.storage.loading import read_campaign


@pytest.fixture
def take(tmp_path, capsys):
    """The cast by name after importing this text, and what was said."""

    def imported(text):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        assert main(["import", str(tmp_path / "in.csv"), "--into", str(tmp_path / "game.json")]) == 0
        return {
            each.name: each for each in read_campaign(tmp_path / "game.json").campaign.cast()
        }, capsys.readouterr().err

    return imported


def test_ratings_make_cards_and_a_second_import_changes_nothing(take):
    sheet = (
        "Name,Health,Style,Physical Rating,Social Rating,Mob Rating\nAsh,26,GUARDIAN,15,,\nBirch,,guardian,7,13,11\n"
    )
    cast, said = take(sheet)
    ash, birch = cast["Ash"], cast["Birch"]
    for who, attribute, rating in ((ash, "Physical", 15), (ash, "Mob", 15), (birch, "Physical", 7), (birch, "Mob", 11)):
        found = strength(who, Attribute(attribute))
        assert abs(found.mob_score - rating) <= 1
    mix = strength(ash, Attribute.PHYSICAL).mix
    assert max(mix, key=mix.get) is Move.DF
    assert ash.grids[Attribute.SOCIAL] == AVERAGE_HUMAN != birch.grids[Attribute.SOCIAL]
    assert "Made: Physical (Guardian 15), Mob (from the Physical)." in said
    again, said = take(sheet)
    assert again == cast
    assert "Made" not in said


def test_what_is_blank_comes_from_auspice_and_rank(take):
    _, said = take("Name,Auspice,Rank,Style,Mental Rating\nAsh,Theurge,Cub,runner,\nBirch,Theurge,,,8\n")
    assert "Made: Physical (Runner 7), Mental (Runner 12), Social (Runner 9), Mob (from the Physical)." in said
    assert "Made: Mental (Tactician 8)." in said


def test_scores_in_the_row_stand(take, tmp_path):
    cast, said = take("Name,Mental Rating,Mental AG vs AG\nAsh,6,40\n")
    assert cast["Ash"].grids[Attribute.MENTAL].score(Move.AG, Move.AG) == 40
    assert "may miss its rating" in said
    assert main(["export", str(tmp_path / "game.json"), str(tmp_path / "out.csv")]) == 0
    headings, ash = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert "Style" not in headings
    again, said = take(f"{headings},Style,Physical Rating\n{ash},Brawler,20\n")
    assert again == cast
    assert "Ash's Physical card is spelled out" in said


def test_cells_that_make_no_sense_are_noted_with_their_place(take):
    cast, said = take("Name,Health,Style,Physical Rating\nAsh,20,Brawlr,12\nBirch,20,,lots\nOgre,400,,20\n")
    assert "row 2, column C: Style: “Brawlr” is not one of the styles: Balanced, Brawler," in said
    assert "row 3, column D: Physical Rating:" in said
    assert "Ogre: No Physical or Mob card is made for more than 200 health." in said
    assert {each.grids[Attribute.PHYSICAL] for each in cast.values()} == {AVERAGE_HUMAN}
