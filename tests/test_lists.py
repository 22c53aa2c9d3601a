"""The one reader of lists, for typed fields and for cells."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from garou_desk.rules.errors import Malformed
from garou_desk.rules.lists import Listed, Of, read, read_names, read_skills, remarks, write
from garou_desk.rules.traits import Skill

BITING = Skill("Brawl", 3, "Biting")


@pytest.mark.parametrize(
    "written",
    [
        *("Brawl x3 (Biting)", "Brawl (Biting) x3", "Brawl 3 (Biting)", "Brawl (Biting) 3", "Brawl [Biting] ×3"),
        *("Brawl (3) (Biting)", "Brawl (Biting) (x3)", "Brawl (3, Biting)", "Brawl (Biting x3)", "3x Brawl (Biting)"),
        *("Brawl: Biting x3", "Brawl x3: Biting", "Brawl 3 - Biting", "Brawl ●●●○○ (Biting)", "Brawl: 3 (Biting)"),
        *("Brawl III (Biting)", "Brawl (Biting) lvl 3", "Brawl: Level 3 (Biting)", "Brawl (3 dots) (Biting)"),
        "Brawl x2 (Biting), brawl (biting)",
    ],
)
def test_S2_a_speciality_stands_before_or_after_its_level(written):
    assert read_skills(written) == (BITING,)


@pytest.mark.parametrize(
    "written",
    [
        *(f"Stealth x3{mark}Drive{mark}Occult x2" for mark in (", ", ";", "\n", "\t", " / ", "/", "|", " • ", "、")),
        *("- Stealth x3\n- Drive\n- Occult x2", "1. Stealth 3\n2. Drive\n3. Occult 2", "Stealth ••• Drive • Occult ••"),
        *("Stealth x3, Drive, and Occult x2", "Stealth x3 and Drive; Occult X 2,,", "Stealth x3 Drive x1 Occult x2"),
    ],
)
def test_any_separator_divides_a_list(written):
    assert read_skills(written) == (Skill("Stealth", 3), Skill("Drive"), Skill("Occult", 2))


@pytest.mark.parametrize("written", ["Brawl 3 (Biting) Law 2 Drive 1", "Brawl x3 [Biting] - Law x2 - Drive"])
def test_spaces_and_dashes_divide_skills_that_have_levels(written):
    assert read_skills(written) == (BITING, Skill("Law", 2), Skill("Drive"))


def test_a_bare_number_is_a_backgrounds_level_but_part_of_an_items_name():
    assert read("Allies 2, Pure Breed 3", Of.BACKGROUNDS) == [Listed("Allies", 2), Listed("Pure Breed", 3)]
    assert read("Colt 45 Model 2", Of.ITEMS) == [Listed("Colt 45 Model 2")]


def test_a_huge_level_is_no_hobbys_name():
    with pytest.raises(Malformed, match="from 1 to 99"):
        read_names("Brawl x999999999")


def test_specialities_keep_skills_apart_and_may_hold_commas():
    found = read_skills("Lore (Garou) x2, Lore (Spirits, Banes), Lore")
    assert found == (Skill("Lore", 2, "Garou"), Skill("Lore", 1, "Spirits, Banes"), Skill("Lore"))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *((each, Listed("Rope", 2)) for each in ("Rope x2", "Rope×2", "2x Rope", "2 Rope", "Rope (2)", "Rope: 2")),
        ("Rope (hemp) x2", Listed("Rope (hemp)", 2)),
        ("Rope x2 (frayed)", Listed("Rope", 2, "frayed")),
        ("Rope #2 x3 (note: old, frayed)", Listed("Rope", 3, "old, frayed", 2)),
        *((each, Listed(each)) for each in ("Key 2", "50 ft rope", "Truck 4x4", "Bow and Arrows", '6" blade')),
    ],
)
def test_counts_of_items(written, meant):
    assert read(written, Of.ITEMS) == [meant]


@pytest.mark.parametrize(
    ("written", "odd"), [("Area 51", "51"), ("Hunting/Fishing", "/"), ("Brawl (Biting", "("), ("Law and Drive", "and")]
)
def test_what_is_not_understood_stays_in_the_name_and_is_said(written, odd):
    assert read_skills(written) == (Skill(written),)
    (remark,) = remarks(written, Of.SKILLS)
    assert remark.startswith(f"“{odd}” was not understood in “{written}”")
    assert remarks(f'"{written}"', Of.SKILLS) == []


def test_a_guess_is_said_and_what_is_plain_is_not():
    (remark,) = remarks("Brawl x3 (Biting), Law 2 (Litany)", Of.SKILLS)
    assert remark.startswith("“Law 2 (Litany)” was read as Law x2 (Litany).")


def test_nobody_holds_two_of_a_gift():
    (entry,) = read("Staredown (2)", Of.CARDS)
    assert (entry, "the number is left out" in entry.remark) == (Listed("Staredown"), True)


def test_hobbies_have_no_levels():
    assert read_names("Cooking (Thai, French) | Chess") == ("Cooking (Thai, French)", "Chess")


@pytest.mark.parametrize(
    "written",
    [
        *("Brawl x999999999", "Brawl x999999999 (Biting)", "Brawl (x999999999)", "999999999x Brawl", "Brawl 999999999"),
        *("Brawl x100", "Brawl x0", "Brawl x-1", "Brawl x2.5", "Brawl x99, Brawl", "Brawl, 3", "W" * 201),
        pytest.param("Brawl x" + "9" * 5000, id="endless"),
    ],
)
def test_a_senseless_level_is_a_problem_and_no_name(written):
    with pytest.raises(Malformed):
        read_skills(written)


PIECES = st.sampled_from([*'a"()[],;/|:-•●#2 ', " x2", "note:", " and ", "None", "Rope"])
TEXTS = st.lists(PIECES, min_size=1, max_size=7).map("".join)
LINES = TEXTS.map(lambda text: " ".join(text.split())).filter(bool)


@given(st.lists(st.builds(Listed, LINES, st.integers(1, 3), st.none() | LINES), max_size=3), st.sampled_from(Of))
@example([Listed("Rope", 2, "two\n\nlines")], Of.ITEMS)
def test_whatever_is_written_is_read_back_without_a_remark(entries, of):
    if of is Of.CARDS:
        entries = [Listed(each.name, 1, each.aside, each.count) for each in entries]
    elif of is Of.NAMES:
        entries = [Listed(each.name) for each in entries]
    assert (read(write(entries, of), of), remarks(write(entries, of), of)) == (entries, [])
