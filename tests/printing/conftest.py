import pytest

from garou_desk.printing import output
from garou_desk.printing.job import Job, Order, finish
from tests.printing.poppler import Pdf
from tests.samples import unplayed_sample


@pytest.fixture(scope="session")
def sample():
    return unplayed_sample()


@pytest.fixture
def printed(qapp, tmp_path):
    """Exports a campaign with these fields of an Order, and reads it back."""

    def export(campaign, **order):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.pdf"
        job = Job(campaign, Order(**order))
        finish(job.plan())
        finish(output.to_pdf(job, path.write_bytes))
        return Pdf(path)

    return export
