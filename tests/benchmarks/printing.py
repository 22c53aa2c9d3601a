"""400 cards as a PDF, against a bare QPdfWriter loop.

The measure is all that an export does, from a campaign to the bytes of the PDF: working out each card, its revision
and its layout, then drawing it with cutting guides. The cards are the packets of Garou copied from the sample, each
with her own name, grids and item texts, cut off at 400. Layout caches are emptied before every run.

The baseline draws 400 plain grids (25 boxes, 25 figures) with a wrapped paragraph each, nine to a page, in the same
font. Both write to memory. Each built-in theme takes its turn with the baseline, and the least processor time of
five runs counts.

Sizes are measured too, with backs: a picture on every card must be embedded once, and scenery must stay small.
"""

import random
import sys
import time

from attrs import evolve
from PySide6.QtCore import QBuffer, QIODevice, QRectF, Qt
from PySide6.QtGui import QPainter, QPdfWriter

from garou_desk.printing import backs, frames, headless, layout, lettering, output, scores, typeset
from garou_desk.printing.faces import Medium
from garou_desk.printing.job import Job, Order, finish
from garou_desk.printing.packets import pieces
from garou_desk.printing.paper import Backs, Paper, Setup
from garou_desk.rules.cards.grid import FIXED_ZEROS, Grid
from garou_desk.rules.traits import Kind
from garou_desk.storage import themes
from tests.printing.pictured import PICTURE, album, in_theme
from tests.samples import unplayed_sample

CARDS = 400
TARGET = 3.0
RUNS = 5
# With a back for each card, it must still go by e-mail.
MOST_MEGABYTES = 5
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
        selection[who] = [piece for piece in pieces(campaign, who) if piece.medium is Medium.CARD][:left]
        left -= len(selection[who])
    return campaign, Order(setup=Setup(fresh_sheets=False), selection=selection)


def forget_layouts():
    for module in (layout, frames, backs, typeset, scores, lettering):
        for each in vars(module).values():
            if hasattr(each, "cache_clear") and each.cache_parameters()["maxsize"]:
                each.cache_clear()


def export(campaign, order):
    job, made = Job(campaign, order, album()), []
    finish(job.plan())
    finish(output.to_pdf(job, made.append))
    assert job.cards == CARDS, job.cards
    return made[0]


def bare_loop():
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageLayout(output.page_layout(Paper.A4))
    writer.setResolution(720)
    with QPainter(writer) as painter:
        painter.setFont(lettering.Letters().font(9))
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
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def is_quick(campaign, order):
    runs = [(timed(export, campaign, order), timed(bare_loop)) for _ in range(RUNS)]
    ours, baseline = map(min, zip(*runs, strict=True))
    print(
        f"{CARDS} {campaign.theme.name} cards to PDF: {ours:.3f} s; bare loop: {baseline:.3f} s; "
        f"ratio {ours / baseline:.2f}; target {TARGET:g} or less"
    )
    return ours / baseline <= TARGET


def is_small(campaign, order):
    """With backs, and with one picture as the logo, which is on both sides of every card."""
    pictured = in_theme(campaign, evolve(campaign.theme, logo=PICTURE))
    pdf = export(pictured, evolve(order, setup=evolve(order.setup, backs=Backs.LONG_EDGE)))
    megabytes, copies = len(pdf) / 1e6, pdf.count(b"/Subtype /Image")
    print(f"  with backs and a picture: {megabytes:.2f} MB, target {MOST_MEGABYTES:g}; embedded {copies}, target 1")
    return megabytes <= MOST_MEGABYTES and copies == 1


def main():
    headless.start_qt()
    campaign, order = troupe()
    themed = [in_theme(campaign, theme) for theme in themes.built_in().values()]
    met = [check(each, order) for each in themed for check in (is_quick, is_small)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
