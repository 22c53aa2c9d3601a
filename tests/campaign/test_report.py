"""What a game's report and a character's page say."""

from pathlib import Path

import pytest
from attrs import evolve

from garou_desk.campaign.chronicle import Chronicle, Entry, Line
from garou_desk.campaign.commands import awards, cards, cast, games, status
from garou_desk.campaign.fights import Encounter, Entrant
from garou_desk.campaign.games import Note, Slot
from garou_desk.campaign.play import challenge, lifecycle, retest
from garou_desk.campaign.records import Status
from garou_desk.campaign.report.document import Document, Heading, Pair, Point, Prose
from garou_desk.campaign.report.game import game_report
from garou_desk.campaign.report.pages import pages, players_characters
from garou_desk.campaign.report.writers import as_html, as_markdown
from garou_desk.rules.cards.challenge import Party
from garou_desk.rules.facts import typed
from garou_desk.rules.moves import Move
from garou_desk.rules.traits import Skill
from garou_desk.storage import library
from garou_desk.storage.loading import read_campaign
from tests.table import Table, campaign_of, person


def sections(document):
    """The text of each section, without the asides."""
    found = {}
    for block in document.blocks:
        if isinstance(block, Heading) and not block.minor:
            texts = found[block.text] = []
        elif found:
            texts.append(f"{block.label}: {block.text}" if isinstance(block, Pair) else block.text)
    return found


def told(t, number=0, for_players=False):
    return sections(game_report(t.campaign, number, for_players))


def night():
    hurt = [Status(id=who, damage=19) for who in ("B", "Lurker")]
    t = Table(person("A", cards=("knife",)), person("B", skills=(Skill("Luck"),)), person("Lurker", hidden=True), *hurt)
    t.start("duel", "A", "B").duel_round(A="AG")
    t.play(retest.retest, "B", "Luck")
    t.duel_round(A="TR")
    t.start("duel", "A", ["Lurker"]).duel_round(A="AG")
    t.do(status.add_scar, "A", "A torn ear")
    t.do(cards.hand_over, "knife", "A", "B")
    t.do(lambda draft: draft.put(Note(id="n", text="B is the traitor", time=0)))
    return t


def against(t, stem, count):
    t.key = t.do(lifecycle.start, Encounter(sides=((Entrant("A"),), (Entrant(stem, count),))))
    return t.fight.sides[1]


def kill_in_fight(t, who):
    t.do(lambda draft: (draft.belongs_to(t.fight), status.kill(draft, who)))


def test_the_storytellers_report_has_everything_but_what_was_retested():
    found = told(night())
    assert found["Deaths"] == ["Lurker dies."]
    assert found["Items"] == ["Knife passes from A to B."]
    assert found["Notes"] == ["B is the traitor"]
    assert found["Fights"][:2] == ["Duel", "A against B. B burns Luck. It is not over yet."]
    assert found["Who came"] == ["Nobody was checked in. These took part: A, B and Lurker."]
    assert not {"Awards", "Secrets", "Narrations"} & found.keys()


def test_H2_the_players_report_has_no_hidden_foes_notes_or_reasons():
    t = night()
    text = as_markdown(game_report(t.campaign, for_players=True))
    assert "Knife passes from A to B" in text
    assert told(t, for_players=True)["Fights"][2:] == ["Fight 2", "With A. It is not over yet."]
    assert not any(secret in text for secret in ("Lurker", "traitor", "no health left"))
    t.do(cast.edit_character, "B", hidden=True)
    assert "Items" not in told(t, for_players=True)


def test_the_samples_first_game():
    report = game_report(library.sample())
    found = sections(report)
    assert (report.title, report.subtitle[:31]) == ("Game 1: Low Water", "21 November 2026 · Gibbous moon")
    assert found["Fights"][1].endswith("burns Brawl. Sewer hound 1 escapes. Pell the Unasked holds the field.")
    assert "Dagny Live-Wire frenzies. Two Mudlarks die." in found["Fights"][3]
    assert "Osric Two-Ledgers: Aim: Carry Edda clear" in found["Narrations"]
    assert found["Loose ends"][0] == "Sewer hound 1 got away."
    assert "Pell the Unasked has the Renown for the Rank of Fostern." in found["Loose ends"]
    assert "Known to Juno Spare-Change and Wick" in as_markdown(report)
    public = as_markdown(game_report(library.sample(), for_players=True))
    assert "+2 Glory: stood alone at the bridge" in public
    assert [each for each in ("Aim", "scullery", "Pinned", "tanker", "Night shift", "Umbra") if each in public] == []
    assert game_report(library.sample(), 2).blocks == (Prose("This game has not been played yet."),)


@pytest.mark.parametrize(
    ("stem", "said"),
    [("Fomor", "Three Fomors"), ("Wolf", "Three Wolves"), ("Harpy", "Three Harpies"), ("Упырь", "Упырь ×3")],
)
def test_copies_are_counted(stem, said):
    t = Table(person("A"), person(stem, template=True))
    t.key = t.do(lifecycle.start, Encounter(style="bead fight", sides=((Entrant("A"),), (Entrant(stem, 3),))))
    for who in t.fight.sides[1]:
        kill_in_fight(t, who)
    t.play(lifecycle.close)
    assert told(t)["Deaths"] == [f"{said} die."]
    assert told(t)["Fights"][1].endswith("A holds the field.")


def test_two_of_one_name_are_told_apart():
    t = Table(person("A"), person("Fomor", template=True))
    for _ in range(2):
        (foe,) = against(t, "Fomor", 1)
        t.do(cast.edit_character, foe, name="Fomor 1")
        kill_in_fight(t, foe)
        t.play(lifecycle.close)
    assert told(t)["Deaths"] == ["Fomor 1 dies.", "Fomor 1 (no. 2 of that name) dies."]


def test_namesakes_in_a_history_of_format_1_are_counted():
    def line(key, kind, text, *who):
        return Line(id=key + kind, time=0, period=1, kind=kind, fact=typed(text), who=who, fight=key, fight_name=key)

    lines = []
    for key in ("Yard", "Gate"):
        lines += [line(key, Entry.FIGHT, "Duel: A against Fomor 1", "A", key)]
        lines += [line(key, Entry.DEATH, "Fomor 1 dies", key)]
    report = game_report(evolve(campaign_of(person("A")), chronicle=lines))
    assert Point("Fomor 1 dies (two bore that name).", "Yard, Gate") in report.blocks
    assert as_markdown(report).count("Fomor 1 dies") == 1


def test_a_history_of_format_1_is_its_first_game():
    old = read_campaign(Path(__file__).parents[1] / "fixtures/format-1/whole.json").campaign
    found = sections(game_report(old))
    assert "Surveyor Lisle burns Subterfuge" in found["Fights"][1]
    assert (len(found["Challenges"]), found["Notes"]) == (2, ["Łucja saw the sluice open"])


def test_a_death_that_is_undone_is_told_so():
    t = Table(person("A"))
    t.do(status.kill, "A")
    t.do(status.resuscitate, "A")
    t.do(status.kill, "A")
    t.do(games.start_next)
    t.do(status.resuscitate, "A")
    assert told(t, 1)["Deaths"] == ["A dies, but is resuscitated. A dies again."]
    assert told(t)["Deaths"] == ["A is resuscitated."]


def test_a_challenge_is_one_line():
    t = Table(person("A"), person("B")).start("static challenge", "A", "B")
    assert told(t)["Challenges"] == ["A against B, undecided."]
    t.play(challenge.choose_move, Party.ATTACKER, Move.AG)
    t.play(challenge.choose_move, Party.TARGET, Move.BP)
    t.play(challenge.resolve)
    assert told(t)["Challenges"] == ["A succeeds against B."]


def test_a_newcomer_is_not_taken_for_a_victor():
    t = Table(*map(person, "ABC")).start("bead fight", "A", "B")
    t.play(lifecycle.join, 1, Entrant("C"))
    kill_in_fight(t, "B")
    t.play(lifecycle.end)
    assert told(t)["Fights"][1] == "A against B. C joins in. B dies. It ends with A and C still standing."


def test_each_game_has_its_own_report_and_a_past_one_only_what_is_known_of_it():
    t = Table(person("A"), person("B"), Status(id="B", umbra=True)).start("duel", "A", "B")
    t.do(lambda draft: draft.put(Slot(id="moot", name="The moot")))
    t.do(lambda draft: draft.put(Note(id="n", text="Find the key", time=0, pinned=True)))
    t.do(awards.award, ["A"], "Glory", 3, "held the ford")
    ends = ["Scene not played: The moot.", "Pinned: Find the key"]
    standing = ["B is still in the Umbra.", "A has the Renown for the Rank of Cliath."]
    assert told(t)["Loose ends"] == ["Not over yet: Duel.", *ends, *standing]
    t.do(games.start_next)
    assert (told(t, 1)["Loose ends"], told(t, 1)["Awards"]) == (ends, ["A: +3 Glory: held the ford"])
    assert list(told(t)) == ["Loose ends"]


def test_her_page_has_what_she_saw_and_knows():
    sample = library.sample()
    wick, pell = pages(sample, ["wick", "pell-the-unasked"])
    assert sections(wick)["Secrets"][0] == "Juno took the sluice key during the fire."
    assert sections(wick)["Games"] == ["Game 1: Low Water", "Wick was there."]
    assert "Spare-Change" not in as_markdown(wick)
    assert "Sewer hound 1 escapes" in sections(pell)["Games"][1]
    assert sections(pell)["Renown and experience"][0].startswith("Glory: 6: Game 1: +4, carried in\nGame 1: +2")
    assert "Secrets" not in sections(pell)


def test_all_the_pages_read_the_chronicle_once():
    class Counting(list):
        def __iter__(self):
            reads.append("walk")
            return super().__iter__()

        def __getitem__(self, index):
            reads.append(index)
            return super().__getitem__(index)

    reads, sample = [], library.sample()
    sample = evolve(sample, chronicle=Chronicle(Counting(sample.chronicle), len(sample.chronicle)))
    assert len(list(pages(sample, [each.id for each in players_characters(sample)]))) > 5
    assert reads == ["walk"]


def test_what_was_typed_stays_text():
    text = "<b>torn</b> *ear*\n# no heading"
    blocks = (Heading(text, text), Prose(text), Prose(text, quoted=True), Point(text, text), Pair(text, text))
    document = Document(text, text, text, blocks)
    assert "<b>" not in as_html(document)
    assert as_html(document).count("&lt;b&gt;torn&lt;/b&gt; *ear*") == 13
    assert as_markdown(document).count(r"\<b\>torn\</b\> \*ear\*") == 11
    assert as_markdown(document).count(r"\# no heading") == 11
