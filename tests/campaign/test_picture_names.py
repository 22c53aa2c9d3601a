import pytest
from attrs import evolve

from garou_desk.campaign.picture_names import Outcome, match
from garou_desk.campaign.state import Campaign
from tests.samples import unplayed_sample

NAMES = ("Zoë O'Brien", "Maren Ashgrove", "Maren Vale", "Fomor 1", "Fomor 12", "Ярослава")
SAMPLE = unplayed_sample()
CAMPAIGN = Campaign(
    characters={name: evolve(SAMPLE.cast()[0], id=name, name=name, cards=()) for name in NAMES},
    cards={"klaive": SAMPLE.cards["klaive"]},
)


@pytest.mark.parametrize(
    ("file", "key"),
    [
        ("ZOE_OBRIEN.JPG", "Zoë O'Brien"),
        ("zoe\u0308-o-brien.png", "Zoë O'Brien"),
        ("MarenAshgrove.webp", "Maren Ashgrove"),
        ("vale.png", "Maren Vale"),
        ("03 maren vale (final).png", "Maren Vale"),
        ("fomor1.png", "Fomor 1"),
        ("ярослава.svg", "Ярослава"),
        ("Klaive.png", "klaive"),
    ],
)
def test_a_file_finds_its_owner_however_it_is_spelled(file, key):
    (found,) = match(CAMPAIGN, [file])
    assert (found.outcome, found.keys) == (Outcome.MATCHED, (key,))


def test_nothing_is_guessed():
    files = ["maren.png", "12.jpg", "IMG_0001.jpg", "vale.png", "maren vale.png"]
    outcomes = [Outcome.SEVERAL, Outcome.NOBODY, Outcome.NOBODY, Outcome.BEATEN, Outcome.MATCHED]
    assert [each.outcome for each in match(CAMPAIGN, files)] == outcomes
