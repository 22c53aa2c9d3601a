"""The grid of an attribute or modifier card. The column is the owner's move (C3)."""

from functools import lru_cache

from garou_desk.printing.drawing import CENTRE, Strip
from garou_desk.printing.style import Ink, Style
from garou_desk.rules.cards.grid import FIXED_ZEROS, NO_SCORE, Bonus, Cells
from garou_desk.rules.moves import MOVES, Move
from garou_desk.wording import signed


def grid(cells: Cells, width: float, size: float, spare: float | None, style: Style) -> Strip:
    """It grows by up to ``spare``, until its cells are about square. With None it is left blank, at its least."""
    label = min(size + 1, width / 17)
    axis = label * 1.15
    left, top = axis + style.text.width("AG", label, True) + 3.5, 2 * axis + 1
    across = (width - left) / len(MOVES)
    down = min(across * 1.1, size * 1.9 + (spare or 0) / len(MOVES))
    if spare is None:
        return Strip(top + down * len(MOVES))
    ruled = _ruled(left, top, across, down, label, style)
    strip = Strip(
        ruled.height, style, frames=ruled.frames, lines=ruled.lines, words=[*ruled.words], upward=ruled.upward
    )
    large, bonus = int(min(down * 0.78, across * 0.6)), isinstance(cells, Bonus)
    for row, (they, scores) in enumerate(zip(MOVES, cells.rows, strict=True)):
        for column, (you, score) in enumerate(zip(MOVES, scores, strict=True)):
            x, y = left + column * across, top + row * down
            # What never scores is small and shaded, so that the scores stand out.
            void = (you, they) == NO_SCORE or (not score and (you, they) in FIXED_ZEROS)
            if void:
                strip.fill(x, y, across, down, Ink.SHADE)
            text = _figure(score, you, bonus)
            bold = not void and (bool(score) or not bonus)
            shown = style.text.fitted(text, across - 3.5, large if bold else min(large, label), 6, bold)
            strip.write(x + across / 2, y + down / 2, text, shown, bold, CENTRE)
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
