"""A report as the bytes of a file. Qt is loaded only for a PDF."""

from collections.abc import Generator
from pathlib import Path

from garou_desk.campaign.report.document import Document
from garou_desk.campaign.report.writers import as_html, as_markdown
from garou_desk.printing.paper import Paper
from garou_desk.rules.errors import Refusal


def rendered(document: Document, suffix: str, paper: Paper) -> bytes:
    steps = rendering(document, suffix, paper)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return bytes(end.value)


def rendering(document: Document, suffix: str, paper: Paper) -> Generator[float, None, bytes]:
    """``suffix`` is .html, .md or .pdf, in any case. It yields the share that is done."""
    if suffix.lower() == ".pdf":
        from garou_desk.printing.report_pdf import as_pdf

        return (yield from as_pdf(document, paper))
    return (as_html if suffix.lower() == ".html" else as_markdown)(document).encode(errors="replace")


def check_target(path: Path, campaign: Path) -> None:
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name a file for the report.")
    if path.exists() and campaign.exists() and path.samefile(campaign):
        raise Refusal(f"{path} is the campaign itself, and was left as it is. Name another file for the report.")
