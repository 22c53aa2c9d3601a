"""Cells as text: what a grid shows, what is typed into it, and the blocks that a spreadsheet copies."""

import re
from collections.abc import Sequence

from garou_desk.rules.cards.design import C, Cell, column_of, filled, shifted, why_locked
from garou_desk.rules.cards.grid import NO_SCORE, Bonus, Cells
from garou_desk.rules.errors import Malformed
from garou_desk.rules.limits import MAX_SCORE
from garou_desk.rules.moves import MOVES, Move
from garou_desk.wording import signed

_NOTHING = ("n/a", "na", "-", "–", "—")


def shown(cells: Cells, cell: Cell) -> str:
    """One cell as the grid shows it."""
    score = cells.score(*cell)
    if cell == NO_SCORE:
        return "N/A"
    if isinstance(cells, Bonus):
        return signed(score) if score else "0"
    return f"({score})" if cell[0] is Move.RT else str(score)


def typed(cells: C, where: Sequence[Cell], text: str) -> C:
    """The card after typing this into these cells. On a card of scores, a number with a sign is added."""
    text = _plain(text)
    if all(cells.locked(*cell) for cell in where):
        if text in ("0", *_NOTHING):
            return cells
        raise Malformed(why_locked(where[0]))
    if not isinstance(cells, Bonus) and re.fullmatch(r"[+-][0-9]{1,2}", text):
        return shifted(cells, where, int(text))
    return filled(cells, where, _number(cells, text))


def added(cells: C, where: Sequence[Cell], by: int) -> C:
    if all(cells.locked(*cell) for cell in where):
        raise Malformed(why_locked(where[0]))
    return shifted(cells, where, by)


def copied(cells: Cells, where: Sequence[Cell]) -> str:
    """The rows and columns that these cells touch, with tabs between columns."""
    columns = [you for you in MOVES if any(cell[0] is you for cell in where)]
    rows = [they for they in MOVES if any(cell[1] is they for cell in where)]
    return "\n".join("\t".join(shown(cells, (you, they)) for you in columns) for they in rows).replace("−", "-")


def read_block(text: str) -> list[list[str]]:
    """Rows of cells. Without tabs, spaces or commas part them."""
    lines = text.strip("\r\n").splitlines()
    block = [line.split("\t") if "\t" in text else line.replace(",", " ").split() for line in lines]
    block = [[_plain(each) for each in line] for line in block]
    if not any(map(any, block)):
        raise Malformed("There is nothing to paste. Copy some cells first, here or in a spreadsheet.")
    return block


def pasted(cells: C, where: Sequence[Cell], block: list[list[str]]) -> C:
    """The card with this block at the corner of these cells, whole or not at all. An empty cell changes nothing."""
    columns: Sequence[Move] = MOVES[min(MOVES.index(you) for you, _ in where) :]
    rows: Sequence[Move] = MOVES[min(MOVES.index(they) for _, they in where) :]
    # A block may bring the headings of its columns and rows along, and then they say where it goes.
    head, body = (block[0], block[1:]) if len(block) > 1 and _moves(block[0][-1:]) else ([], block)
    if labels := _moves([line[0] if line else "" for line in body]):
        rows, body = labels, [line[1:] for line in body]
    width = max(map(len, body))
    if not width:
        raise Malformed("That block has only headings. Nothing was pasted.")
    if head:
        columns = _moves(head[-width:])
    elif width == len(MOVES):
        columns = MOVES
    if not labels and len(body) == len(MOVES):
        rows = MOVES
    if width > len(columns) or len(body) > len(rows):
        raise Malformed(f"A block {width} wide and {len(body)} high does not fit here. Nothing was pasted.")
    texts = {
        (you, they): text
        for they, line in zip(rows, body, strict=False)
        for you, text in zip(columns, line, strict=False)
    }
    if len(texts) == 1 and len(where) > 1 and not (head or labels):
        texts = dict.fromkeys((cell for cell in where if not cells.locked(*cell)), next(iter(texts.values())))
    scores = {}
    for cell, text in texts.items():
        if not text or (cells.locked(*cell) and text in ("0", *_NOTHING)):
            continue
        if cells.locked(*cell):
            raise Malformed(f"{why_locked(cell)} Nothing was pasted.")
        # A spreadsheet takes (4) for minus four, and hands it back so.
        bracketed = cell[0] is Move.RT and not isinstance(cells, Bonus)
        try:
            scores[cell] = _number(cells, text.removeprefix("-") if bracketed and text != "-" else text)
        except Malformed as error:
            raise Malformed(f"{cell[0]} against {cell[1]}: {error} Nothing was pasted.") from error
    return cells.with_scores(scores)


def pasted_down(cells: C, where: Sequence[Cell], block: list[list[str]]) -> C:
    """Like ``pasted``, but a single line runs down the whole of its columns."""
    start = 0 if len(block[0]) == len(MOVES) else min(MOVES.index(you) for you, _ in where)
    if len(block) > 1 or not 1 < len(block[0]) <= len(MOVES) - start:
        return pasted(cells, where, block)
    for you, text in zip(MOVES[start:], block[0], strict=False):
        cells = pasted(cells, column_of(you), [[text]])
    return cells


def _plain(text: str) -> str:
    text = text.strip().replace("−", "-")
    return text.casefold() if text.casefold() in _NOTHING else text


def _moves(texts: Sequence[str]) -> list[Move]:
    """These as moves, if every one of them is."""
    names = [text.upper() for text in texts]
    return [Move(name) for name in names] if all(name in MOVES for name in names) else []


def _number(cells: Cells, text: str) -> int:
    match = re.fullmatch(r"\(?([+-]?[0-9]{1,9})(?:[.,]0{1,2})?\)?", text)
    if not match or not cells.LOWEST <= int(match[1]) <= MAX_SCORE:
        raise Malformed(f"“{text[:20]}” is not a whole number from {cells.LOWEST} to {MAX_SCORE}.")
    return int(match[1])
