"""The grid of an attribute or modifier card. The column is the owner's move (C3)."""

from functools import lru_cache

from attrs import evolve

from garou_desk.printing.drawing import CENTRE, RIGHT, Strip
from garou_desk.printing.style import Ink, Style
from garou_desk.rules.cards.grid import FIXED_ZEROS, NO_SCORE, Bonus, Cells
from garou_desk.rules.moves import MOVES, Move
from garou_desk.wording import signed

# The least height of a row, by the size of the text.
LEAST_ROW = 1.9
_YOU, _THEY = "YOU →", "THEY ↓"
_CORNER = 5.5


def grid(cells: Cells, width: float, size: float, spare: float | None, style: Style) -> Strip:
    """It grows by up to ``spare``, until its cells are about square. With None it is left blank, at its least."""
    label = min(size + 1, width / 17)
    axis = label * 1.15
    if style.is_classic:
        left, top = axis + style.text.width("AG", label, True) + 3.5, 2 * axis + 1
    else:
        corner = max(_CORNER, label * 0.62)
        left, top = style.text.width(_THEY, corner, True) + 2.5, corner * 2.5
    across = (width - left) / len(MOVES)
    down = min(across * 1.1, size * LEAST_ROW + (spare or 0) / len(MOVES))
    if spare is None:
        return Strip(top + down * len(MOVES))
    ruled = (_ruled if style.is_classic else _tinted)(left, top, across, down, label, style)
    strip = evolve(ruled, fills=[*ruled.fills], words=[*ruled.words])
    large = int(min(down * 0.78, across * 0.6) if style.is_classic else min(down * 0.82, across * 0.64))
    bonus, quiet = isinstance(cells, Bonus), Ink.TEXT if style.is_classic else Ink.MUTED
    # Brackets hang low in the themes' typefaces, and would touch the line below.
    middle = down / 2 if style.is_classic else down / 2 - large * 0.05
    for row, (they, scores) in enumerate(zip(MOVES, cells.rows, strict=True)):
        for column, (you, score) in enumerate(zip(MOVES, scores, strict=True)):
            x, y = left + column * across, top + row * down
            # What never scores is small and shaded, so that the scores stand out.
            void = (you, they) == NO_SCORE or (not score and (you, they) in FIXED_ZEROS)
            if void and style.has_fills:
                strip.fill(x, y, across, down, Ink.SHADE)
            text = _figure(score, you, bonus)
            bold = not void and (bool(score) or not bonus)
            shown = style.figures.fitted(text, across - 3.5, large if bold else min(large, label), 6, bold)
            strip.write(
                x + across / 2, y + middle, text, shown, bold, CENTRE, Ink.TEXT if bold else quiet, style.figures
            )
    return strip


def _figure(score: int | None, you: Move, bonus: bool) -> str:
    if score is None:
        return "N/A"
    if bonus and not score:
        return "–"
    text = signed(score) if bonus else str(score)
    return f"({text})" if you is Move.RT else text


@lru_cache(maxsize=64)
def _ruled(left: float, top: float, across: float, down: float, label: float, style: Style) -> Strip:
    """The lines and the headings."""
    width, axis = left + across * len(MOVES), (top - 1) / 2
    strip = Strip(top + down * len(MOVES), style)
    _axes(strip, width, left, top, label)
    for index, move in enumerate(MOVES):
        strip.write(left + (index + 0.5) * across, top - axis / 2 - 0.5, move.value, label, True, CENTRE)
        strip.write((axis + left) / 2, top + (index + 0.5) * down, move.value, label, True, CENTRE)
    strip.frame(left, top, width - left, strip.height - top)
    for index in range(1, len(MOVES)):
        strip.line(left + index * across, top, left + index * across, strip.height)
        strip.line(left, top + index * down, width, top + index * down)
    return strip


@lru_cache(maxsize=256)
def _tinted(left: float, top: float, across: float, down: float, label: float, style: Style) -> Strip:
    """The lines and the headings in a theme. Her own moves are in the kind's colour, and the corner says so."""
    width, corner = left + across * len(MOVES), top / 2.5
    strip = Strip(top + down * len(MOVES), style)
    if style.has_fills:
        strip.fill(left, 0, width - left, top, Ink.TINT)
    strip.write(left - 2, top * 0.26, _YOU, corner, True, RIGHT, Ink.ACCENT)
    for index, move in enumerate(MOVES):
        strip.write(left + (index + 0.5) * across, top / 2, move.value, label, True, CENTRE, Ink.ACCENT)
    strip.write(0, top * 0.8, _THEY, corner, True)
    for index, move in enumerate(MOVES):
        strip.write(left / 2 - 1, top + (index + 0.5) * down, move.value, label, True, CENTRE)
    strip.line(left, 0, width, 0, Ink.RULE)
    for index in range(len(MOVES) + 1):
        strip.line(left + index * across, 0, left + index * across, strip.height, Ink.RULE)
        strip.line(left, top + index * down, width, top + index * down, Ink.RULE)
    return strip


def _axes(strip: Strip, width: float, left: float, top: float, size: float) -> None:
    """Each word sits in a bracket that spans the moves which it names."""
    edge, hook = size * 0.5, size * 0.45
    middle, half = (left + width) / 2, strip.style.text.width("YOU", size, True) / 2 + 3
    strip.write(middle, edge, "YOU", size, True, CENTRE)
    for end, inner in ((left, middle - half), (width, middle + half)):
        strip.line(end, edge, inner, edge)
        strip.line(end, edge, end, edge + hook)
    middle, half = (top + strip.height) / 2, strip.style.text.width("THEY", size, True) / 2 + 3
    strip.write_upward(edge, middle, "THEY", size)
    for end, inner in ((top, middle - half), (strip.height, middle + half)):
        strip.line(edge, end, edge, inner)
        strip.line(edge, end, edge + hook, end)
