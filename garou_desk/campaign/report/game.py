"""The report of one game, for the Storyteller or for the players."""

from collections import Counter
from collections.abc import Iterable, Iterator

from garou_desk.campaign import ledger, standing, timetable
from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.games import Game, Note, read_date
from garou_desk.campaign.records import Life
from garou_desk.campaign.report import telling
from garou_desk.campaign.report.document import Block, Document, Pair, Point, Prose, dotted, section, sentences
from garou_desk.campaign.report.people import in_words, joined, repeated
from garou_desk.campaign.report.story import Death, Sort, Story
from garou_desk.campaign.secrets import Audience
from garou_desk.campaign.state import Campaign
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.rules.spelling import in_order
from garou_desk.rules.traits import Kind
from garou_desk.wording import explain, tell


def game_report(campaign: Campaign, number: int = 0, for_players: bool = False) -> Document:
    """Of the game with this number, or of the latest that has begun."""
    latest = campaign.settings.game
    number = number or latest
    if not (1 <= number <= latest or str(number) in campaign.games):
        raise Refusal(f"There is no game {number}. Games count from 1, and the latest is game {latest}.")
    game = campaign.game(number)
    whose = "The players' report" if for_players else "The Storyteller's report"
    if number > latest:
        blocks: list[Block] = [Prose(tell(Fact("report_unplayed")))]
    else:
        story = Story(Audience(campaign, for_players), number, campaign.lines_of(number))
        blocks = _sections(story) or [Prose(tell(Fact("report_empty")))]
    return Document(campaign.settings.name, game.title, dotted(date_and_moon(campaign, game), whose), tuple(blocks))


def date_and_moon(campaign: Campaign, game: Game) -> str:
    date = read_date(game.date) if game.date else None
    # Without a record, the moon of an earlier game would be only a default.
    has_moon = game.id in campaign.games or game.number == campaign.settings.game
    return dotted(f"{date.day} {date:%B %Y}" if date else "", f"{game.moon.capitalize()} moon" if has_moon else "")


def _sections(story: Story) -> list[Block]:
    episodes = story.episodes.values()
    fights, narrations = (
        [block for each in episodes if each.sort is sort for block in telling.episode_blocks(story, each)]
        for sort in (Sort.FIGHT, Sort.NARRATION)
    )
    challenges = (telling.challenge_point(story, each) for each in episodes if each.sort is Sort.CHALLENGE)
    between = telling.feats(story, [line for line in story.lines if not line.fight])
    notes = sorted(story.audience.notes(), key=lambda note: note.time)
    its_notes = [note for note in notes if note.game == story.game.number]
    return [
        *section("Who came", _who_came(story)),
        *section("Fights", fights),
        *section("Challenges", challenges),
        *section("Narrations", narrations),
        *section("Between fights", (Point(sentences(each)) for each in between)),
        *section("Deaths", _deaths(story)),
        *section("Battle scars", _points(story, Entry.SCAR)),
        *section("Items", _points(story, Entry.ITEM)),
        *section("Awards", _awards(story)),
        *section("Loose ends", _loose_ends(story, notes)),
        *section("Notes", _notes(story, its_notes)),
        *section("Secrets", _secrets(story, its_notes)),
        *section("Rulings", _points(story, Entry.OVERRIDE)),
    ]


def _of_the_cast(story: Story, people: Iterable[str]) -> list[str]:
    """Those of these who are in the cast and known to the audience, by name."""
    characters = story.audience.campaign.characters
    found = (who for who in story.audience.people(people) if who in characters and not characters[who].extra)
    return sorted(found, key=lambda who: in_order(characters[who].name))


def _who_came(story: Story) -> Iterator[Block]:
    characters = story.audience.campaign.characters
    present = _of_the_cast(story, story.game.present)
    others = [who for who in _of_the_cast(story, story.took_part()) if who not in present]

    def with_players(people: list[str]) -> str:
        pairs = ((story.people.name(who), characters[who].player.strip()) for who in people)
        return joined([f"{name} ({player})" if player else name for name, player in pairs])

    if present:
        yield Prose(sentences(with_players(present)))
    if others:
        what = "report_also_took_part" if present else "report_no_check_in"
        yield Prose(sentences(tell(Fact(what, who=with_players(others)))))


def _deaths(story: Story) -> Iterator[Block]:
    """Those of one fight together. Format 1 kept no name for a foe who is gone, so her own sentence stands."""
    by_place: dict[tuple[str, str], list[Death]] = {}
    nameless: dict[str, list[Line]] = {}
    for death in story.mortality.deaths.values():
        line = death.line
        if any(map(story.people.knows, line.who[:1])):
            by_place.setdefault((line.fight, story.place(line)), []).append(death)
        elif not death.undone:
            nameless.setdefault(tell(line.fact), []).append(line)
    for line in story.mortality.returns:
        yield Point(sentences(story.people.tell(line.fact)), story.place(line))
    for (_, place), deaths in by_place.items():
        yield Point(sentences(*telling.death_words(story, deaths)), place)
    for text, lines in nameless.items():
        said = tell(Fact("report_namesakes", text=text, count=in_words(len(lines)))) if lines[1:] else text
        yield Point(sentences(said), ", ".join(dict.fromkeys(map(story.place, lines))))


def _points(story: Story, kind: Entry) -> Iterator[Block]:
    """The lines of this kind. What a narration did to someone is part of its story, and no ruling."""
    said = Counter[tuple[str, str]]()
    for line in story.lines:
        if line.kind is kind and Fact("narrated") not in line.reasons:
            why = explain(line.reasons, story.people.reader) if kind is Entry.OVERRIDE else ""
            said[story.people.tell(line.fact), dotted(why, story.place(line))] += 1
    for (text, aside), count in said.items():
        yield Point(sentences(repeated(text, count)), aside)


def _awards(story: Story) -> Iterator[Block]:
    campaign = story.audience.campaign
    tracks = ledger.tracks(campaign)
    # By character and reason; and those who had the same for coming.
    own: dict[str, dict[str, Counter[str]]] = {}
    shared: dict[tuple[str, int], list[str]] = {}
    for award in story.audience.awards(story.game.number):
        if award.for_attending:
            shared.setdefault((tracks[award.track], award.amount), []).append(award.who)
        else:
            own.setdefault(award.who, {}).setdefault(award.reason, Counter())[tracks[award.track]] += award.amount
    for who in _of_the_cast(story, own):
        hers = []
        for reason, sums in own[who].items():
            amounts = tuple(Fact("report_amount", amount=amount, track=track) for track, amount in sums.items())
            hers.append(Fact("report_award", amounts=amounts, reason=reason))
        yield Pair(story.people.name(who), "\n".join(map(tell, hers)))
    for (track, amount), people in shared.items():
        everyone = set(people) == set(_of_the_cast(story, story.game.present))
        who = tell(Fact("report_all_who_came")) if everyone else story.people.listed(people)
        yield Prose(sentences(tell(Fact("report_attending", amount=amount, track=track, who=who))))


def _loose_ends(story: Story, notes: list[Note]) -> Iterator[Block]:
    """How people stand is known only for the game at hand."""
    campaign, people = story.audience.campaign, story.people
    knows_standing = story.at_hand and story.audience.knows_standing
    unfinished = [episode.name for episode in story.episodes.values() if not episode.over]
    if knows_standing:
        # A fight that has stood open since an earlier game has no line in this one.
        unfinished += [each.name for each in campaign.fights.values() if not (each.over or each.id in story.episodes)]
    if unfinished:
        yield Point(sentences(tell(Fact("report_open_fights", fights="; ".join(unfinished), now=story.at_hand))))
    for episode in story.episodes.values():
        at_large = [who for who in telling.escapers(episode) if _is_foe_at_large(story, who)]
        if at_large:
            yield Point(sentences(people.do("report_got_away", at_large)), episode.name)
    for slot in sorted(story.audience.scenes(story.game.number), key=timetable.place_in_the_night):
        if not slot.done:
            yield Point(sentences(tell(Fact("report_scene_unplayed", name=slot.name))))
    for note in notes:
        if note.pinned and note.game <= story.game.number:
            since = f"since game {note.game}" if note.game < story.game.number else ""
            yield Point(tell(Fact("report_pinned", text=note.text)), since)
    if knows_standing:
        yield from (Point(sentences(each)) for each in _standing(story) if each)


def _is_foe_at_large(story: Story, who: str) -> bool:
    character = story.audience.campaign.characters.get(who)
    return not (character and character.player.strip()) and not story.mortality.stays_dead(who)


def _standing(story: Story) -> Iterator[str]:
    campaign, people = story.audience.campaign, story.people
    everyone = sorted(campaign.characters.values(), key=lambda each: in_order(each.name))
    active = [each.id for each in everyone if not each.template and campaign.life(each.id) is Life.ACTIVE]
    flags = {who: standing.flags(campaign, who) for who in active if who in campaign.statuses}
    yield people.do("report_still_down", (who for who in flags if standing.Flag.DOWN in flags[who]))
    yield people.do("report_still_frenzied", (who for who in flags if standing.Flag.FRENZIED in flags[who]))
    visitors = (who for who in flags if campaign.characters[who].kind is not Kind.SPIRIT)
    yield people.do("report_still_in_umbra", (who for who in visitors if campaign.status(who).umbra))
    ranks: dict[str, list[str]] = {}
    for who in active:
        if rank := ledger.rank_earned(campaign, who):
            ranks.setdefault(rank.name, []).append(who)
    yield from (people.do("report_rank_earned", earners, rank=name) for name, earners in ranks.items())


def _notes(story: Story, notes: list[Note]) -> Iterator[Block]:
    """A pinned one is among the loose ends. Format 1 kept its notes in the chronicle."""
    yield from (Point(tell(line.fact), story.place(line)) for line in story.lines if line.kind is Entry.NOTE)
    for note in notes:
        if not (note.secret or note.known_by or note.pinned):
            episode = story.episodes.get(note.fight)
            yield Point(note.text, episode.name if episode else f"time period {note.period}")


def _secrets(story: Story, notes: list[Note]) -> Iterator[Block]:
    for note in notes:
        if note.secret or note.known_by:
            knowers = story.people.do("report_known_by", filter(story.people.knows, note.known_by))
            yield Point(note.text, knowers or tell(Fact("report_known_by_nobody")))
