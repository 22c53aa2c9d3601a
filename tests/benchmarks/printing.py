"""400 cards as a PDF, against a bare QPdfWriter loop.

The measure is all that an export does, from a campaign to the bytes of the PDF: working out each card, its revision
and its layout, then drawing it with cutting guides. The cards are the packets of Garou copied from the sample, each
with her own name, grids and item texts, cut off at 400. Layout caches are emptied before every run.

The baseline draws 400 plain grids (25 boxes, 25 figures) with a wrapped paragraph each, nine to a page, in the same
font. Both write to memory. They take turns, and the best of five runs of each counts.
"""

import random
import sys
import time

from attrs import evolve
from PySide6.QtCore import QBuffer, QIODevice, QRectF, Qt
from PySide6.QtGui import QPainter, QPdfWriter

from garou_desk.printing import headless, layout, lettering, output, scores, typeset
from garou_desk.printing.job import Job, Order, finish
from garou_desk.printing.packets import pieces
from garou_desk.printing.paper import Paper, Setup
from garou_desk.rules.cards.grid import FIXED_ZEROS, Grid
from garou_desk.rules.traits import Kind
from tests.samples import unplayed_sample

CARDS = 400
TARGET = 3.0
RUNS = 5
PARAGRAPH = "The war form. It cannot handle tools or weapons finely, can barely speak, and causes the Delirium."


def troupe():
    """A campaign, and an order for exactly CARDS of its cards."""
    sample, dice = unplayed_sample(), random.Random(1)
    garou = [each for each in sample.cast() if each.kind is Kind.GAROU]
    characters, cards = {}, dict(sample.cards)
    for number in range(40):
        model = garou[number % len(garou)]
        own = [evolve(c, id=f"{c.id}-{number}", text=f"{c.text} No. {number}.") for c in sample.held(model.id)]
        cards |= {card.id: card for card in own}
        characters[str(number)] = evolve(
            model,
            id=str(number),
            name=f"{model.name} {number}",
            player=f"Player {number}",
            description=f"{model.description} No. {number}.",
            grids={a: Grid.of(lambda *cell: 0 if cell in FIXED_ZEROS else dice.randint(1, 11)) for a in model.grids},
            cards=tuple(card.id for card in own),
        )
    campaign = evolve(sample, characters=characters, cards=cards, statuses={}, encounters={})
    selection, left = {}, CARDS
    for who in characters:
        selection[who] = pieces(campaign, who)[:left]
        left -= len(selection[who])
    return campaign, Order(setup=Setup(fresh_sheets=False), selection=selection)


def forget_layouts():
    for module in (layout, typeset, scores, lettering):
        for each in vars(module).values():
            if hasattr(each, "cache_clear") and each.cache_parameters()["maxsize"]:
                each.cache_clear()


def export(campaign, order):
    job = Job(campaign, order)
    finish(job.plan())
    finish(output.to_pdf(job, len))
    assert job.cards == CARDS, job.cards


def bare_loop():
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(output.page_layout(Paper.A4))
    writer.setResolution(720)
    with QPainter(writer) as painter:
        painter.setFont(lettering.font(9, False))
        for card in range(CARDS):
            if card and not card % 9:
                writer.newPage()
            x, y = 300 + card % 3 * 1786, 470 + card % 9 // 3 * 2494
            for cell in range(25):
                box = QRectF(x + cell % 5 * 300, y + cell // 5 * 300, 300, 300)
                painter.drawRect(box)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str((card + cell) % 12))
            painter.drawText(QRectF(x, y + 1550, 1500, 800), Qt.TextFlag.TextWordWrap, f"{PARAGRAPH} No. {card}.")


def timed(work, *arguments):
    forget_layouts()
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def main():
    headless.start_qt()
    campaign, order = troupe()
    runs = [(timed(export, campaign, order), timed(bare_loop)) for _ in range(RUNS)]
    ours, baseline = map(min, zip(*runs, strict=True))
    ratio = ours / baseline
    print(
        f"{CARDS} cards to PDF: {ours:.3f} s; bare loop: {baseline:.3f} s; ratio {ratio:.2f}; target {TARGET:g} or less"
    )
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
