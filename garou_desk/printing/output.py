"""A planned job as a PDF, as pictures or on a printer.

Files are made in memory and handed over whole: Qt does not say when a disk fills under it.
"""

import re
from collections.abc import Callable

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from garou_desk import __version__
from garou_desk.printing.drawing import paint_page
from garou_desk.printing.job import Job, Steps
from garou_desk.printing.lettering import FINE
from garou_desk.printing.paper import BLEED, INCH, MM, Paper
from garou_desk.rules.errors import Refusal

PNG_DPI = 300
_PAGE_BOX = re.compile(rb"/(Media|Crop|Bleed|Trim|Art)Box \[(0 0 [0-9.]+ ([0-9.]+))\]")


def page_layout(paper: Paper) -> QPageLayout:
    """No margins, so that a point on the page is a point on the paper."""
    return _full_page(QPageSize(QPageSize.PageSizeId.A4 if paper is Paper.A4 else QPageSize.PageSizeId.Letter))


def _full_page(size: QPageSize) -> QPageLayout:
    layout = QPageLayout(size, QPageLayout.Orientation.Portrait, QMarginsF())
    layout.setMode(QPageLayout.Mode.FullPageMode)
    return layout


def to_pdf(job: Job, deliver: Callable[[bytes], object]) -> Steps:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    setup = job.order.setup
    card = QPageSize(QSizeF(*setup.page_size), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    writer.setPageLayout(_full_page(card) if setup.shop else page_layout(setup.paper))
    writer.setResolution(round(INCH * FINE))
    writer.setTitle(job.campaign.settings.name)
    writer.setCreator(f"Garou Desk {__version__}")
    yield from to_device(job, writer)
    yield 1
    pdf = bytes(buffer.data().data())
    yield 1
    deliver(_with_exact_boxes(pdf, *setup.page_size) if setup.shop else pdf)


def _with_exact_boxes(pdf: bytes, width: float, height: float) -> bytes:
    """Qt rounds a page to whole points, and knows nothing of where a print shop is to trim it."""

    def exact(found: re.Match[bytes]) -> bytes:
        top, inset = float(found[3]), BLEED if found[1] in (b"Trim", b"Art") else 0
        box = " ".join(f"{each:.2f}" for each in (inset, top - height + inset, width - inset, top - inset)).encode()
        # A PDF lists where each of its parts begins, so no length may change.
        return found[0].replace(found[2], box.ljust(len(found[2]))) if len(box) <= len(found[2]) else found[0]

    return _PAGE_BOX.sub(exact, pdf)


def png_name(job: Job, number: int) -> str:
    """Names sort in the order of the pages. For a print shop, each back follows its front under the same number."""
    if not job.order.setup.shop:
        return f"page-{number:0{len(str(len(job.pages)))}}.png"
    sides = len(job.pages) // job.cards
    card, side = divmod(number - 1, sides)
    ending = ("-a-front", "-b-back")[side] if sides > 1 else ""
    return f"card-{card + 1:0{len(str(job.cards))}}{ending}.png"


def to_device(job: Job, device: QPagedPaintDevice, stopped: Callable[[], object] = lambda: None) -> Steps:
    """``stopped`` is called, while the device is still open, if the steps are not all taken."""
    painter = QPainter()
    if not painter.begin(device):
        raise Refusal("The printer did not take the job. Check that it is on, or export a PDF instead.")
    try:
        painter.scale(device.logicalDpiX() / INCH, device.logicalDpiY() / INCH)
        for index, draw in enumerate(job.pages):
            if index and not device.newPage():
                raise Refusal(f"The printer stopped at page {index + 1}. Check it, or export a PDF instead.")
            paint_page(painter, draw(), job.album)
            yield (index + 1) / len(job.pages)
    except BaseException:
        stopped()
        raise
    finally:
        ended = painter.end()
    if not ended:
        raise Refusal("The printer did not finish the job. Check it, or export a PDF instead.")


def to_pngs(job: Job, deliver: Callable[[int, bytes], object]) -> Steps:
    """``deliver`` gets each page's number and its picture."""
    scale = PNG_DPI / INCH
    for number, draw in enumerate(job.pages, 1):
        page = draw()
        image = QImage(round(page.size[0] * scale), round(page.size[1] * scale), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            paint_page(painter, page, job.album)
        image.setDotsPerMeterX(round(scale * MM * 1000))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        buffer = QBuffer()
        if not QImageWriter(buffer, b"png").write(image):
            raise Refusal(f"Page {number} could not be made into a picture. Export a PDF instead.")
        deliver(number, bytes(buffer.data().data()))
        yield number / len(job.pages)
