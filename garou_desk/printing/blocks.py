"""What cards and handouts are made of. These say what is printed, and nothing of where."""

from collections.abc import Mapping

from garou_desk.rules.cards.grid import Cells
from garou_desk.rules.frozen import frozen
from garou_desk.wording.marks import Paragraph, Run, plain, read


@frozen
class Heading:
    text: str


@frozen
class Prose:
    text: str
    bold: bool = False


@frozen
class Formatted:
    """A designer's text, read for its marks."""

    paragraphs: tuple[Paragraph, ...]


@frozen
class Tick:
    label: str
    figure: str = ""
    boxes: int = 1


@frozen
class Ticks:
    """Lines of boxes to tick off: health levels, pools, skill instances, a checklist."""

    lines: tuple[Tick, ...]
    unbroken: bool = False


@frozen
class Columns:
    """A table whose first column is bold. ``figures`` centres and enlarges the others."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    figures: bool = False


@frozen
class Chips:
    """A few short facts side by side, each a label and a value in an outline."""

    rows: tuple[tuple[str, ...], ...]


@frozen
class Scores:
    """An attribute grid, or a modifier's bonuses."""

    cells: Cells


Block = Heading | Prose | Formatted | Ticks | Columns | Chips | Scores


def designers_text(typed: str, values: Mapping[str, str]) -> list[Block]:
    """Text with no marks in it is plain prose, and keeps the fingerprint that it had in format 1."""
    paragraphs = read(typed := typed.strip(), values)
    if any(each != Paragraph((Run(plain((each,))),)) for each in paragraphs):
        return [Formatted(paragraphs)]
    if not typed:
        return []
    unchanged = plain(paragraphs) == "\n".join(typed.splitlines())
    return [Prose(typed if unchanged else plain(paragraphs))]


def words_of(block: Block) -> list[str]:
    """All the text in a block."""
    match block:
        case Heading() | Prose():
            return [block.text]
        case Formatted():
            return [plain(block.paragraphs)]
        case Ticks():
            return [text for line in block.lines for text in (line.label, line.figure, str(line.boxes))]
        case Columns():
            return [cell for row in (block.header, *block.rows) for cell in row]
        case Chips():
            return [cell for row in block.rows for cell in row]
        case Scores():
            return [str(block.cells.rows), "extraordinary" if block.cells.extraordinary else ""]
