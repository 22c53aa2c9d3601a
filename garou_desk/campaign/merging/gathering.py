"""Merging one or more copies, one after the other, with the answers given so far."""

from collections.abc import Callable, Mapping
from functools import partial

from attrs import field

from garou_desk.campaign.merging.asking import Asked, asked
from garou_desk.campaign.merging.laptops import laptop_names, with_news
from garou_desk.campaign.merging.merge import Merged, edits_between, merge
from garou_desk.campaign.merging.news import News, news
from garou_desk.campaign.merging.questions import Choice, Question
from garou_desk.campaign.state import Campaign, Change, Edit
from garou_desk.campaign.world import World
from garou_desk.rules.facts import Fact
from garou_desk.rules.frozen import frozen


@frozen
class Answers:
    """``given`` is by the name of the copy and the question's id. The side to ``prefer`` answers all the rest."""

    given: Mapping[tuple[str, str], Choice] = field(factory=dict)
    prefer: Choice | None = None

    def to(self, copy: str, question: Question) -> Choice | None:
        return self.given.get((copy, question.id)) or (self.prefer and question.preferring(self.prefer))


@frozen
class Arrival:
    """What one copy brings. ``source`` is the laptops that its news comes from or, failing that, its name."""

    name: str
    source: str
    news: News
    questions: tuple[Asked, ...]

    @property
    def headline(self) -> Fact:
        if self.news.headline or self.questions:
            told = self.news.headline or (Fact("news_questions", count=len(self.questions)),)
            return Fact("news_from", source=self.source, headline=told)
        return Fact("news_nothing", source=self.source)


@frozen
class Gathered:
    """Until a question is answered, ``campaign`` and ``change`` have it our way."""

    ours: Campaign
    campaign: Campaign
    arrivals: tuple[Arrival, ...]
    change: Change | None

    @property
    def pictures_asked_about(self) -> set[str]:
        options = (option for arrival in self.arrivals for each in arrival.questions for option in each.options)
        return {option.picture.file for option in options if option.picture}

    def unanswered(self, answers: Answers) -> list[Asked]:
        every = ((arrival.name, each) for arrival in self.arrivals for each in arrival.questions)
        return [each for name, each in every if answers.to(name, each.question) is None]


def gather(
    ours: Campaign,
    copies: Mapping[str, Campaign],
    answers: Answers,
    world: World,
    progress: Callable[[float], None] = lambda _: None,
) -> Gathered:
    """``copies`` is by name. Raises Refusal if one was never one with ours."""
    campaign, arrivals, edits = ours, list[Arrival](), tuple[Edit, ...]()
    for name, theirs in copies.items():
        progress(len(arrivals) / len(copies))
        merged = merge(campaign, theirs, partial(_answer, answers, name), world)
        source, edits = _source(merged, name), tuple(edits_between(campaign, merged.campaign))
        questions = tuple(asked(question, merged, (world.laptop.name, source)) for question, _ in merged.answers)
        # That a twin takes another id is no news.
        told = edits if merged.ours is campaign else tuple(edits_between(merged.ours, merged.campaign))
        arrivals.append(Arrival(name, source, news(merged.ours, merged.campaign, told), questions))
        campaign = merged.campaign
    if len(copies) > 1:
        edits = tuple(edits_between(ours, campaign))
    sources = tuple(dict.fromkeys(each.source for each in arrivals if each.news.tidings or each.questions))
    change = Change(id=world.new_id(), label=Fact("do_merge", source=sources), edits=edits) if edits else None
    return Gathered(ours, campaign, tuple(arrivals), change)


def _answer(answers: Answers, copy: str, question: Question) -> Choice:
    return answers.to(copy, question) or question.preferring(Choice.OURS)


def _source(merged: Merged, name: str) -> str:
    names = laptop_names(merged.campaign)
    laptops = [names.get(each, "") for each in with_news(merged.ours, merged.theirs)]
    return " and ".join(sorted(laptops)) if laptops and all(laptops) else name
