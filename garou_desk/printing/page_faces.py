"""What a packet's sheet, handouts, badge and label say."""

from garou_desk.campaign.state import Campaign
from garou_desk.printing.faces import Face


def sheet_face(campaign: Campaign, who: str) -> Face:
    raise NotImplementedError


def handout_face(campaign: Campaign, key: str, who: str) -> Face:
    raise NotImplementedError


def badge_face(campaign: Campaign, who: str) -> Face:
    raise NotImplementedError


def label_face(campaign: Campaign, who: str) -> Face:
    raise NotImplementedError
