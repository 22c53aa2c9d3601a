"""A face laid out as one card or, when its text is too long even at the smallest size, as several."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import evolve

from garou_desk.campaign.appearance import CHARACTER
from garou_desk.campaign.looks import Picture
from garou_desk.printing import frames
from garou_desk.printing.backs import back
from garou_desk.printing.blocks import Block, Chips, Columns, Prose, Scores, Ticks
from garou_desk.printing.drawing import Drawing, Strip, stacked
from garou_desk.printing.faces import Face
from garou_desk.printing.frames import MARGIN, SMALLEST, Blank
from garou_desk.printing.paper import CardSize
from garou_desk.printing.scores import LEAST_ROW
from garou_desk.printing.style import style_of
from garou_desk.printing.typeset import height_of, is_cramped, paginate, typeset
from garou_desk.rules.cards.grid import Grid
from garou_desk.rules.cards.health import LEVELS
from garou_desk.rules.moves import MOVES

__all__ = ["MARGIN", "SMALLEST", "lay_out", "lay_out_back"]

# The sizes of text to try, on a card of at least this many square points: A6, tarot and 3 × 5, poker, and the rest.
_SIZES = (
    (110_000, (16.0, 14.0, 12.0, 11.0, 10.0, 9.0, 8.0, SMALLEST)),
    (60_000, (12.0, 11.0, 10.0, 9.0, 8.0, SMALLEST)),
    (35_000, (10.0, 9.0, 8.0, 7.5, SMALLEST)),
    (0, (8.5, 8.0, 7.5, SMALLEST)),
)
_FEW = 4
# Shares of a card's height: the least that is worth giving to a picture, and the most.
_LEAST_PICTURE, _MOST_PICTURE = 0.18, 0.45


@lru_cache(maxsize=1024)
def lay_out(face: Face, card: CardSize, bleed: float = 0) -> list[Drawing]:
    """A drawing for each card that the face takes, in the largest text that fits."""
    sizes = next(sizes for area, sizes in _SIZES if card.size[0] * card.size[1] >= area)
    blank = Blank(card.size, bleed, sizes[0], style_of(face.appearance), face.appearance.look.emblem)
    head, (owner, owner_cut) = frames.head(face.title, face.band, blank), frames.owner_lines(face, blank)
    blocks = [*(Prose(text, bold=True) for text in head.cut), *_blocks(face, blank)]
    if owner_cut:
        blocks.append(Prose(f"Owner: {face.owner}"))
    foot = frames.foot(face, owner, "", blank)
    top = height_of(head.strips)
    room = blank.height - height_of(foot) - top
    body = _side_by_side(face, blocks, sizes, room, blank) or _one_column(face, blocks, sizes, room, blank)
    if body:
        below = [each for x, strips in body for each in stacked(strips, blank.margin + x, blank.margin + top)]
        return [_card(head.strips, below, foot, blank)]
    again = frames.continued_head(face, blank)
    # Any numbering may push the owner onto a line of her own.
    room = blank.height - height_of(frames.foot(face, owner, "card 000 of 000", blank))
    strips = _with_picture(face, blocks, SMALLEST, 0, blank) or _smallest(blocks, room - height_of(again), blank)
    first, *rest = paginate([*head.strips, *strips], room, room - height_of(again))
    bodies = [first, *(again + part for part in rest)]
    return [
        _card(part, [], frames.foot(face, owner, f"card {number} of {len(bodies)}", blank), blank)
        for number, part in enumerate(bodies, 1)
    ]


def lay_out_back(face: Face, card: CardSize, bleed: float = 0) -> Drawing:
    """It names the owner and gives nothing away."""
    return back(face.campaign, face.owner, face.appearance.theme, face.appearance.group, card.size, bleed)


# Columns of strips, each with its distance from the margin.
Body = list[tuple[float, list[Strip]]]


def _card(top: list[Strip], body: Drawing, foot: list[Strip], blank: Blank) -> Drawing:
    ground, margin = frames.ground(blank), blank.margin
    drawing = [*stacked(top, margin, margin), *body, *stacked(foot, margin, margin + blank.height - height_of(foot))]
    return drawing if ground.is_blank else [(0, 0, ground), *drawing]


def _is_portrait(face: Face) -> bool:
    return face.key.endswith(f"/{CHARACTER}")


def _blocks(face: Face, blank: Blank) -> Sequence[Block]:
    """Who she is stays a plain table in any theme."""
    if blank.style.is_classic or _is_portrait(face):
        return face.blocks
    return [_themed(block) for block in face.blocks]


def _themed(block: Block) -> Block:
    """A few facts are chips, and a short track of boxes is never split between cards."""
    match block:
        case Columns(header=(), rows=((_, _), *others)) if len(others) < _FEW:
            return Chips(block.rows)
        case Ticks() if len(block.lines) <= len(LEVELS):
            return evolve(block, unbroken=True)
    return block


def _one_column(face: Face, blocks: list[Block], sizes: Sequence[float], room: float, blank: Blank) -> Body:
    """Empty if it does not fit."""
    cells = next((block.cells for block in blocks if isinstance(block, Scores)), None)
    # On an attribute card the figures come first: the rest starts smaller, and gives way sooner.
    scores, first_size = isinstance(cells, Grid), 1 if cells else 0
    picture = face.appearance.look.picture
    sizes = sizes[2 if scores else first_size :]
    for size in _uncramped(blocks, sizes, blank):
        if picture and not cells:
            strips = _with_picture(face, blocks, size, room, blank)
            if height_of(strips) <= room + 0.01:
                return [(0, strips)]
            continue
        spare = room - height_of(typeset(blocks, blank.width, size, None, blank.style))
        wanted = _room_for_figures(size, scores, blank) if cells else 0
        if spare >= (wanted if size > SMALLEST else 0):
            above = []
            if picture and spare - wanted >= blank.card[1] * _LEAST_PICTURE:
                above = [_banner(picture, spare - wanted, blank)]
            strips = above + typeset(blocks, blank.width, size, spare - height_of(above), blank.style)
            return [(0, strips + frames.watermark(room - height_of(strips), blank))]
    return []


def _uncramped(blocks: list[Block], sizes: Sequence[float], blank: Blank) -> Sequence[float]:
    """The sizes from the largest at which no table splits a word. If there is none, all of them."""
    for place, size in enumerate(sizes):
        if not any(is_cramped(each, blank.width, size, blank.style) for each in blocks):
            return sizes[place:]
    return sizes


def _smallest(blocks: list[Block], room: float, blank: Blank) -> list[Strip]:
    """For several cards, each with this room. A grid cannot be split, so on a very small card it shrinks."""
    grids = [block for block in blocks if isinstance(block, Scores)]
    free = room - height_of(typeset(grids, blank.width, SMALLEST, None, blank.style))
    wanted = max(SMALLEST * 3, _room_for_figures(SMALLEST, True, blank))
    return typeset(blocks, blank.width, SMALLEST, min(wanted, free), blank.style)


def _room_for_figures(size: float, scores: bool, blank: Blank) -> float:
    """The height that a grid must have beyond its least. In a theme, enough for the largest figures of classic."""
    if blank.style.is_classic:
        return size * 3 if scores else 0
    row = min(blank.card[0] * 0.112, blank.card[1] * 0.09)
    return max(0, row - size * LEAST_ROW) * len(MOVES)


def _with_picture(face: Face, blocks: list[Block], size: float, room: float, blank: Blank) -> list[Strip]:
    """The picture takes what the text leaves of the room, within its limits. Empty with none, or with a grid."""
    picture, width, style = face.appearance.look.picture, blank.width, blank.style
    if not picture or any(isinstance(block, Scores) for block in blocks):
        return []
    if not (_is_portrait(face) and blocks and isinstance(blocks[0], Columns)):
        text = typeset(blocks, width, size, 0, style)
        return [_banner(picture, room - height_of(text), blank), *text]
    # A portrait is upright, so it stands beside the facts of who she is.
    across = width * 0.36
    facts, rest = typeset(blocks[:1], width - across - 4, size, 0, style), typeset(blocks[1:], width, size, 0, style)
    least = max(across * 0.8, min(height_of(facts), across * 1.4))
    down = max(least, min(across * 1.3, room - height_of(rest) - size * 0.5))
    down = min(down, blank.card[1] * 0.4)
    portrait = frames.pictured(picture, (width - across, 0, across, down), down, blank)
    # It claims its height, so that it never hangs off the foot of a card, and then gives it back to the facts.
    return [portrait, Strip(-down), *facts, Strip(max(0, down - height_of(facts)) + size * 0.5), *rest]


def _banner(picture: Picture, spare: float, blank: Blank) -> Strip:
    height = max(blank.card[1] * _LEAST_PICTURE, min(spare, blank.card[1] * _MOST_PICTURE))
    box = (-blank.reach, 0, blank.width + 2 * blank.reach, height - blank.size * 0.5)
    return frames.pictured(picture, box, height, blank)


def _side_by_side(face: Face, blocks: list[Block], sizes: Sequence[float], room: float, blank: Blank) -> Body:
    """On a card that lies on its side, a grid or a picture has the text beside it. Empty if that will not do."""
    picture, style = face.appearance.look.picture, blank.style
    grids = [block for block in blocks if isinstance(block, Scores)]
    rest = [block for block in blocks if block not in grids]
    if blank.card[0] < blank.card[1] * 1.15 or not (rest and (grids or picture)):
        return []
    if grids:
        across = blank.width * 0.52
        spare = room - height_of(typeset(grids, across, SMALLEST, None, style))
        if spare < 0:
            return []
        left = typeset(grids, across, SMALLEST, spare, style)
    elif picture:
        across = blank.width * 0.4
        left = [frames.pictured(picture, (0, 0, across, room - 2), room, blank)]
    x = across + blank.size * 0.7
    # A line must hold a label, its figure and some boxes.
    for size in (each for each in sizes[1:] if blank.width - x >= each * 14):
        if height_of(text := typeset(rest, blank.width - x, size, 0, style)) <= room:
            return [(0, left), (x, text)]
    return []
