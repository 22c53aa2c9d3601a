"""Effects as a designer types them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from garou_desk.rules.effects.effect import Effect, On, Proviso, When
from garou_desk.rules.effects.table import EFFECT_TYPES, Amount, Word
from garou_desk.rules.errors import Malformed
from garou_desk.rules.moves import Move
from garou_desk.rules.systems import System
from garou_desk.rules.traits import Kind
from garou_desk.wording.effects import clauses, read, write

FORMS = {"Homid": "Homid", "Crinos": "War form", "cat": "Bast (cat)"}


def maybe(values):
    return st.none() | st.sampled_from(list(values))


@st.composite
def effects(draw):
    row = draw(st.sampled_from(list(EFFECT_TYPES.values())))
    words = {
        Word.NONE: st.just(""),
        Word.FORM: st.sampled_from(list(FORMS)),
        Word.TEST: st.sampled_from(["Lore", "Social", "Lock-keeping", "Local history", "Öl"]),
    }
    amounts = {Amount.SIGNED: st.integers(-999, 999), Amount.POSITIVE: st.integers(0, 999), Amount.NONE: st.just(1)}
    only = Proviso(
        move=draw(maybe(Move)),
        form=draw(st.sampled_from(["", *FORMS])),
        against=draw(maybe(Kind)),
        not_against=draw(maybe(Kind)),
        system=draw(maybe(System)),
    )
    return Effect(
        row.key,
        draw(amounts[row.amount]),
        word=draw(words.get(row.word, st.text('ab ;:"\n,', min_size=1, max_size=12))),
        per_success=row.amount is not Amount.NONE and draw(st.booleans()),
        on=draw(st.sampled_from(On)),
        when=draw(st.sampled_from(When)),
        rounds=draw(st.integers(1, 999)),
        only=only,
    )


@given(st.lists(effects(), min_size=1, max_size=12))
def test_E2_any_effects_are_read_as_they_were_written(made):
    assert list(read(write(made, FORMS), FORMS)) == made


def test_the_manuals_line_is_written_as_it_is_typed():
    line = "Toughness +2; Damage +1 against Garou; on a hit, target stunned for 1 round"
    assert read(line, FORMS) == (
        Effect("toughness", 2),
        Effect("damage", 1, only=Proviso(against=Kind.GAROU)),
        Effect("stunned", on=On.TARGET, when=When.HIT),
    )
    assert write(read(line, FORMS), FORMS) == line


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("+2 toughness.", "Toughness +2"),
        ("TOUGHNESS: 2", "Toughness +2"),
        ("Toughness + 2 when in war form", "Toughness +2 in War form"),
        ("damage – 1 vs humans", "Damage −1 against mortals"),
        ("Damage +1 against non-Garou, only with ag", "Damage +1 against all but Garou with AG"),
        ("On hit: the target is stunned for a round", "on a hit, target stunned for 1 round"),
        ("target heals 3", "target Health +3"),
        ("target takes 2 damage", "target Health −2"),
        ("target loses 1 willpower", "target Will −1"),
        ("target's AG -2 for 2 rounds", "target AG −2 for 2 rounds"),
        ("Silver (bead rules only)", "Silver under the bead rules"),
        ("Lore test +1", "Lore tests +1"),
        ("Silver\r\nPierces", "Silver; Pierces"),
        ("Toughness +2, Damage +1, Silver", "Toughness +2; Damage +1; Silver"),
        ("form: war form", "Takes form: War form"),
        ("reminder: target drops it, on a hit", "Reminder: target drops it, on a hit"),
    ],
)
def test_other_ways_to_say_it(typed, written):
    assert write(read(typed, FORMS), FORMS) == written


@pytest.mark.parametrize(
    ("typed", "trouble"),
    [
        ("Tuffness +2", "Did you mean “Toughness”"),
        ("Toughness", "needs an amount"),
        ("Silver +1", "takes no number"),
        ("Damage +1 against vampires", "It can be against Garou, mortals"),
        ("Damage +1 at night", "Only “Damage” is understood"),
        ("Damage +1 in Bear", "no such form"),
        ("Damgae +2 vs wolves", "Did you mean “Damage”"),
        ("Damage +1000", "from -999 to 999"),
        ("Damage +" + "9" * 5000, "too long"),
        ("target stunned for 0 rounds", "from 1 to 999"),
        ("Takes form: Bear", "no such form"),
        ("on a hit, Damage +1, Silver", "semicolon"),
    ],
)
def test_what_cannot_be_read_is_kept_with_its_place(typed, trouble):
    text = f"Silver;  {typed} ; Gun"
    first, bad, last = clauses(text, FORMS)
    assert (first.trouble, last.trouble, text[bad.start : bad.end]) == ("", "", typed)
    assert trouble in bad.trouble
    assert write(read(text, FORMS), FORMS) == f"Silver; {typed}; Gun"


def test_too_many_effects_are_refused():
    with pytest.raises(Malformed, match="at most 100"):
        read("Silver;" * 101, FORMS)


def test_an_enemy_is_a_target_and_rounds_may_be_spelled():
    assert read("stuns the enemy for two rounds", FORMS) == read("target stunned for 2 rounds", FORMS)
