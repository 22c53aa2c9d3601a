"""Two laptops with copies of one campaign."""

import random

from garou_desk.campaign.history import Motion
from garou_desk.campaign.marks import Laptop
from garou_desk.campaign.merging.gathering import Answers, gather
from garou_desk.campaign.merging.origins import founded
from garou_desk.rules.facts import Fact
from garou_desk.wording import tell
from tests.table import Table


class Copy(Table):
    def __init__(self, campaign, name):
        super().__init__()
        self.campaign = campaign
        self.world.laptop, self.world.ids = Laptop(name.lower(), name), random.Random(name)

    def look(self, other, answers=None):
        return gather(self.campaign, {"their file": other.campaign}, answers or Answers(), self.world)

    def questions(self, other):
        """Each in words, with the values of its answers."""
        return [
            (tell(each.fact), *(tell(o.value) for o in each.options)) for each in self.look(other).arrivals[0].questions
        ]

    def news(self, other, answers=None):
        tidings = self.look(other, answers).arrivals[0].news.tidings
        return {tell(each.subject): tell(Fact("news_about", facts=each.facts)) for each in tidings}

    def bring(self, other, *choices):
        """Merge it, with these answers to its questions, in order."""
        answers = Answers()
        for choice in choices:
            question = self.look(other, answers).unanswered(answers)[0].question
            answers = Answers({**answers.given, ("their file", question.id): choice})
        gathered = self.look(other, answers)
        assert gathered.unanswered(answers) == []
        if gathered.change:
            self.take(self.step(Motion.DO, gathered.change))


def copies(campaign, *names):
    return [Copy(founded(campaign, "origin"), name) for name in names or ("Hall", "Umbra")]
