"""The toolbar's edits. In each text, | is the cursor, and two of them are the ends of the selection."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from garou_desk.wording import marking, marks
from garou_desk.wording.marking import FLAVOUR, LIST, Typing


def typing(text):
    start, end = text.index("|"), text.rindex("|")
    return Typing(text.replace("|", ""), start, max(start, end - 1))


@pytest.mark.parametrize(
    ("mark", "before", "after"),
    [
        ("**", "a |big| wolf", "a **|big|** wolf"),
        ("**", "a| big |wolf", "a **|big|** wolf"),
        ("**", "a **|big|** wolf", "a |big| wolf"),
        ("**", "a |**big**| wolf", "a |big| wolf"),
        ("**", "**a |big| wolf**", "**a** |big| **wolf**"),
        ("**", "|a **big** wolf|", "**|a big wolf|**"),
        ("**", "a b|ig wolf", "a **b|ig** wolf"),
        ("**", "a **b|ig** wolf", "a b|ig wolf"),
        ("**", "a big|", "a **big**|"),
        ("**", "a **big**|", "a big|"),
        ("**", "{my r|age}", "**{my r|age}**"),
        ("**", "a |", "a **|**"),
        ("**", "a **|**", "a |"),
        ("**", "a **big|**", "a **big**|"),
        ("**", "a **big |**", "a **big** |"),
        ("*", "a **|**", "a ***|***"),
        ("*", "a ***|***", "a **|**"),
        ("*", "**|big|**", "***|big|***"),
        ("*", "***|big|***", "**|big|**"),
        ("**", "***|big|***", "*|big|*"),
        ("**", "|- one\n\n- two\n|three", "- **|one**\n\n- **two|**\nthree"),
        ("**", "- **|one**\n\n- **two|**", "- |one\n\n- two|"),
    ],
)
def test_a_style_goes_on_and_off(mark, before, after):
    assert marking.toggle_style(typing(before), mark) == typing(after)


@pytest.mark.parametrize(
    ("opening", "before", "after"),
    [
        (LIST, "|", "- |"),
        (LIST, "o|ne\n\ntw|o", "- o|ne\n\n- tw|o"),
        (LIST, "1. o|ne\n- tw|o", "o|ne\ntw|o"),
        (FLAVOUR, "- one|", "> one|"),
        (FLAVOUR, "> one|", "one|"),
    ],
)
def test_a_list_or_flavour_goes_on_and_off(opening, before, after):
    assert marking.toggle_opening(typing(before), opening) == typing(after)


def test_enter_continues_a_list_until_an_item_is_empty():
    assert marking.new_item(typing("- one|")) == typing("- one\n- |")
    assert marking.new_item(typing("9. one| two")) == typing("9. one\n10. |two")
    assert marking.new_item(typing("- one\n- |")) == typing("- one\n|")
    for text in ("one|", "> one|", "|- one", "-|", "12.|"):
        assert marking.new_item(typing(text)) is None


@given(st.text("ab *_\\->1.{}\n", max_size=14), st.integers(0, 14), st.integers(0, 14), st.sampled_from(["*", "**"]))
def test_a_style_changes_nothing_but_stars(text, one, other, mark):
    start, end = sorted(min(at, len(text)) for at in (one, other))
    after = marking.toggle_style(Typing(text, start, end), mark)
    assert after.text.replace("*", "") == text.replace("*", "")
    assert 0 <= after.start <= after.end <= len(after.text)


@given(st.text("ab *_\\-•{é", max_size=14))
def test_a_pair_is_found_where_it_was_typed(line):
    for pair in marks.pairs(line):
        assert line[pair.start : pair.inside[0]] == line[pair.inside[1] : pair.end] == pair.mark


def test_an_escaped_word_is_not_unknown():
    assert marks.unknown_words("\\{this} {Name} {gnosis} {that} {a\nb}", {"name": ""}) == ["that"]
