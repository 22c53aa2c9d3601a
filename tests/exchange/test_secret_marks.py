import pytest

from garou_desk.campaign.asides import Marks
from garou_desk.campaign.commands.cast import edit_character
from garou_desk.exchange.reading import Verdict
from garou_desk.exchange.secret_marks import public_cell
from garou_desk.rules.traits import Skill
from tests.exchange.bench import CARDS, Bench, lines, rows_of, text_of


@pytest.mark.parametrize(
    ("text", "public", "secrets"),
    [
        ("Keeps the ferry. [ST]Sank one.[/ST]", "Keeps the ferry.", ["Sank one."]),
        ("A [st]false[/St] friend [ST]of Bo[/ST].", "A friend.", ["false", "of Bo"]),
        ("One\n[ST]two\nthree[/ST]\nFour", "One\nFour", ["two\nthree"]),
        ("Howl ([ST]stolen[/ST]), Bite", "Howl, Bite", ["stolen"]),
        ("A [ ST ]b[ / ST ] c [ST]d[\\ST] e", "A c e", ["b", "d"]),
        ("Tall. [ST: a spy] Grey.", "Tall. Grey.", ["a spy"]),
        ("Tall. [ST: a spy [for Bo], never closed", "Tall.", ["a spy [for Bo], never closed"]),
        ("Tall. [S\u200bT]A spy", "Tall.", ["A spy"]),
        ("A [ST]b[/ST] c[/ST] d", "d", ["b", "A c"]),
        ("On [1st] [St Anne's] day", "On [1st] [St Anne's] day", []),
    ],
)
def test_marks(text, public, secrets):
    found = []
    assert (public_cell(text, found), found) == (public, secrets)


@pytest.mark.parametrize(("opening", "closing"), [("##", "##"), ("<", "</"), ("(*", "(")])
def test_a_games_own_marks(opening, closing):
    found = []
    assert (Marks(opening, closing).public(f"a {opening}b{closing} c", found), found) == ("a c", ["b"])


def test_every_public_column_gives_up_its_secrets(bench):
    row = {
        "Name": "Ada [ST]s0[/ST]",
        "Tribe": "Fianna[ST]s1[/ST]",
        "Rage": "3 [ST]s2[/ST]",
        "Skills": "Drive, [ST]s3, and more[/ST], Law",
        "Gifts": "Howl [ST]s4[/ST]",
        "Influences": "[ST]s5[/ST]",
        "Description": "Tall. [ST]s6",
        "Sheet: History": "Born. [ST]s7[/ST]",
        "Field: Motto": "Onward [ST]s8[/ST]",
        "Field: Plot (text, secret)": "As [ST]written[/ST]",
        "Notes": "Limps.",
    }
    text = text_of([row, row.values()])
    plan = bench.take(text)
    ada = bench.who("Ada")
    assert ada.notes.split("\n") == ["Limps.", "s0", "s1", "s2", "s3, and more", "s4", "s5", "s6", "s7", "s8"]
    assert (ada.tribe, ada.rage, ada.skills, ada.influences) == ("Fianna", 3, (Skill("Drive"), Skill("Law")), "")
    assert (ada.description, ada.sections[0].text, bench.card("Howl").text) == ("Tall.", "Born.", "")
    assert list(ada.own.values()) == ["Onward", "As [ST]written[/ST]"]
    assert any("goes to the Storyteller's notes" in line for line in lines(plan, Verdict.NOTE))
    assert not bench.plan(text).records


def test_a_sheet_with_no_notes_column_adds_to_her_notes(bench):
    bench.take("Name,Notes\nAda,Limps.\n")
    for _ in range(2):
        bench.take("Name,Description\nAda,Tall. [ST]A spy.[/ST]\n")
        assert bench.who("Ada").notes == "Limps.\nA spy."


def test_a_card_has_notes_of_its_own(bench):
    bench.take("Name,Kind,Text,Public Text\nFlute,Item,Plays. [ST]Cursed.[/ST],Old. [ST]Stolen.[/ST]\n")
    flute = bench.card("Flute")
    assert (flute.text, flute.public_text, flute.notes) == ("Plays.", "Old.", "Cursed.\nStolen.")


def test_the_title_of_a_printed_card(bench):
    rows = rows_of(CARDS)
    rows[0][0] += " [ST]the killer[/ST]"
    bench.take(text_of(rows))
    assert bench.who("Night Porter").notes == "the killer"


def test_a_name_that_is_all_secret_is_a_problem(bench):
    assert "row 2, column A: All of this name" in bench.problems("Name,Rage\n[ST]Ada[/ST],3\n")[0]


def test_marks_typed_into_the_campaign_are_exported_as_notes(bench, tmp_path):
    bench.take("Name\nAda\n")
    bench.desk.do(edit_character, bench.who("Ada").id, description="Tall. [ST]A spy.[/ST]")
    other = Bench(tmp_path)
    other.take(bench.exported())
    assert (other.who("Ada").notes, other.exported()) == ("A spy.", bench.exported())


@pytest.mark.parametrize(
    "marked",
    [
        *("[GM]A spy[/GM]", "<ST>A spy</ST>", "{st}A spy{/st}", "[ST only]A spy[/ST only]", "[Secret]A spy[/Secret]"),
        *("[Storyteller]A spy[/ST]", "(ST: A spy)", "[GM note: A spy]"),
    ],
)
def test_a_troupes_own_marks_are_secret_too(bench, marked):
    plan = bench.take(f"Name,Rage,Description\nAda,3,Tall. {marked}\n")
    assert (bench.who("Ada").description, bench.who("Ada").notes) == ("Tall.", "A spy")
    assert "row 2, column C" in lines(plan, Verdict.NOTE)[0]
    sheet = f'<mortal name="Bo"><notes><![CDATA[Tall. {marked}]]></notes></mortal>'
    bench.take(f'<?xml version="1.0"?><grapevine>{sheet}</grapevine>', "in.gex")
    assert (bench.who("Bo").description, bench.who("Bo").notes) == ("Tall.", "A spy")


@pytest.mark.parametrize("text", ["Kim [GM] on Fridays", "Lives by the church (St Mary)", "A [secret] door"])
def test_what_only_looks_like_a_mark_stays(text):
    assert public_cell(text, []) == text
