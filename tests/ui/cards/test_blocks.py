import pytest
from hypothesis import given
from hypothesis import strategies as st

from garou_desk.rules.cards.design import column_of
from garou_desk.rules.cards.grid import AVERAGE_HUMAN, CELLS, FIXED_ZEROS, Bonus, Grid
from garou_desk.rules.errors import Malformed
from garou_desk.rules.moves import Move
from garou_desk.ui.shared import grid_blocks

AG, DF, TR, BP, RT = Move


def paste(text, where=((AG, AG),), cells=AVERAGE_HUMAN):
    return grid_blocks.pasted(cells, where, grid_blocks.read_block(text))


@pytest.mark.parametrize("kind", [Grid, Bonus])
@given(data=st.data())
def test_whatever_is_copied_pastes_back(kind, data):
    scores = data.draw(st.fixed_dictionaries(dict.fromkeys(set(CELLS) - FIXED_ZEROS, st.integers(kind.LOWEST, 99))))
    blank = kind.of(lambda *_: 0)
    card = blank.with_scores(scores)
    assert paste(grid_blocks.copied(card, CELLS), cells=blank) == card


@pytest.mark.parametrize(
    ("text", "where", "scores"),
    [
        ("1\t2\r\n8\t9\r\n", [(AG, AG)], {(AG, AG): 1, (DF, AG): 2, (AG, DF): 8, (DF, DF): 9}),
        ("\t2\n8\t", [(AG, AG)], {(DF, AG): 2, (AG, DF): 8}),
        ("1, 2 3", [(AG, RT)], {(AG, RT): 1, (DF, RT): 2, (TR, RT): 3}),
        ("-6\n(7)\n8.0", [(RT, AG)], {(RT, AG): 6, (RT, DF): 7, (RT, TR): 8}),
        ("9", column_of(AG), {(AG, AG): 9, (AG, DF): 9, (AG, BP): 9, (AG, RT): 9}),
        ("they\tTR\tBP\nBP\t8\t9", [(AG, AG)], {(TR, BP): 8, (BP, BP): 9}),
        ("DF\tAG\n1\t2", [(BP, RT)], {(DF, RT): 1, (AG, RT): 2}),
        ("RT\t1\t2\t3\t4\tn/a", [(DF, AG)], {(AG, RT): 1, (DF, RT): 2, (TR, RT): 3, (BP, RT): 4}),
    ],
)
def test_blocks_as_spreadsheets_give_them(text, where, scores):
    assert paste(text, where) == AVERAGE_HUMAN.with_scores(scores)


@pytest.mark.parametrize(
    ("text", "where", "reason"),
    [
        (" \n", (AG, AG), "nothing to paste"),
        ("1\t2\t3", (BP, RT), "3 wide and 1 high does not fit"),
        ("1\n2\n3", (AG, AG), "AG against TR is a fixed zero"),
        ("4", (RT, RT), "RT against RT has no score"),
        ("N/A", (AG, AG), "AG against AG: “n/a” is not"),
        ("-2", (AG, AG), "from 0 to 99"),
        ("2.5", (AG, AG), "not a whole number"),
        ("AG\nDF", (AG, AG), "only headings"),
    ],
)
def test_a_block_that_makes_no_sense_is_refused(text, where, reason):
    with pytest.raises(Malformed, match=reason):
        paste(text, [where])


def test_one_line_runs_down_a_modifiers_columns():
    pasted = grid_blocks.pasted_down(Bonus.by_column({}), column_of(DF), grid_blocks.read_block("+1\t−2"))
    assert pasted == Bonus.by_column({DF: 1, TR: -2})


@given(
    st.lists(st.sampled_from(["\t", "\n", " ", "0", "7", "-", "(", "AG", "RT", "N/A", "²", "x"]), max_size=14),
    st.sampled_from(CELLS),
    st.sampled_from([grid_blocks.pasted, grid_blocks.pasted_down]),
)
def test_any_text_is_pasted_or_refused(pieces, cell, how):
    try:
        result = how(AVERAGE_HUMAN, [cell], grid_blocks.read_block("".join(pieces)))
    except Malformed:
        return
    assert not any(result.score(*zero) for zero in FIXED_ZEROS)
