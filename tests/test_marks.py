"""The marks of formatted text."""

from hypothesis import given
from hypothesis import strategies as st

from garou_desk.wording import marks
from garou_desk.wording.marks import Paragraph, Run


def runs(text, **values):
    (paragraph,) = marks.read(text, values)
    return paragraph.runs


def test_bold_italic_icons_and_values():
    assert runs("**Spend** 1 {Gnosis}, *dear {name}*", name="**Ash**") == (
        Run("Spend", bold=True),
        Run(" 1 "),
        Run("gnosis", icon=True),
        Run(", "),
        Run("dear **Ash**", italic=True),
    )


def test_lists_and_flavour_text():
    assert marks.read("- one\n2. two\n> three\n-4 to hit", {}) == (
        Paragraph((Run("one"),), "•"),
        Paragraph((Run("two"),), "2."),
        Paragraph((Run("three"),), flavour=True),
        Paragraph((Run("-4 to hit"),)),
    )


def test_all_else_stays_as_typed():
    for text in (
        "<b>HTML</b> &amp; {unknown}",
        "2 * 3 * 4",
        "Name: _____ of _the_ pack {x",
        "[a](b) `c` # d",
        "C:\\Games",
    ):
        assert runs(text) == (Run(text),)
    assert marks.unknown_words(r"{gnosis} {name} {nmae} \{kept}", {"name": "Ash"}) == ["nmae"]


@given(st.text(alphabet="*_-•>{}\\ 1.)ab\n"))
def test_escaped_text_reads_back_letter_for_letter(text):
    assert marks.read(marks.escaped(text), {"a": "no"}) == tuple(Paragraph((Run(line),)) for line in text.splitlines())
