"""A page for each character, across games, that can be sent to her player."""

from collections.abc import Iterable, Iterator

from garou_desk.campaign import ledger, secrets, texts
from garou_desk.campaign.card_words import with_count
from garou_desk.campaign.chronicle import Line
from garou_desk.campaign.games import Award
from garou_desk.campaign.records import Character, FieldKind, Life
from garou_desk.campaign.report import telling
from garou_desk.campaign.report.document import Block, Document, Heading, Pair, Point, Prose, dotted, section, sentences
from garou_desk.campaign.report.game import date_and_moon
from garou_desk.campaign.report.story import Story, matters
from garou_desk.campaign.state import Campaign
from garou_desk.rules.advancement import Track
from garou_desk.rules.facts import Fact
from garou_desk.wording import tell


def players_characters(campaign: Campaign) -> list[Character]:
    """Those whose pages have someone to go to."""
    return [each for each in campaign.active_first() if secrets.packet_player(each) and not each.template]


def pages(campaign: Campaign, everyone: Iterable[str]) -> Iterator[Document]:
    """In this order. The chronicle is read once, however many they are."""
    audience, by_game = secrets.Audience(campaign, for_players=True), dict[int, list[Line]]()
    for line in filter(matters, campaign.chronicle):
        by_game.setdefault(line.game, []).append(line)
    doings: dict[str, list[Block]] = {who: [] for who in everyone}
    numbers = {*by_game, *(game.number for game in campaign.all_games())}
    for number in sorted(each for each in numbers if each <= campaign.settings.game):
        _add_game(Story(audience, number, by_game.get(number, ())), doings)
    ledgers = audience.own_ledgers()
    for who, hers in doings.items():
        yield _page(campaign, campaign.characters[who], hers, ledgers.get(who, []))


def _add_game(story: Story, doings: dict[str, list[Block]]) -> None:
    """The fights that each was in, and what else happened to her."""
    points: dict[str, list[Block]] = {who: [] for who in (*story.game.present, *story.took_part()) if who in doings}
    members = {key: set(episode.members) for key, episode in story.episodes.items()}
    for key, episode in story.episodes.items():
        if there := members[key] & points.keys():
            point = Point(telling.summary(story, episode), episode.style)
            for who in there:
                points[who].append(point)
    elsewhere: dict[str, list[Line]] = {}
    for line in story.lines:
        for who in line.who:
            if who not in members.get(line.fight, ()):
                elsewhere.setdefault(who, []).append(line)
    heading = Heading(story.game.title, date_and_moon(story.audience.campaign, story.game), minor=True)
    for who, hers in points.items():
        lines = elsewhere.get(who, [])
        hers += [Point(sentences(each)) for each in (*telling.feats(story, lines), *telling.consequences(story, lines))]
        came = Prose(tell(Fact("report_came", who=story.audience.campaign.name(who))))
        doings[who] += [heading, *(hers or [came])]


def _page(campaign: Campaign, character: Character, doings: list[Block], entries: list[Award]) -> Document:
    who, life = character.id, campaign.life(character.id)
    played_by = f"Played by {character.player.strip()}" if character.player.strip() else ""
    description = texts.plain_text(campaign, character)
    blocks = [
        *([Prose(description, quoted=True)] if description else []),
        *_particulars(campaign, character),
        *section("Renown and experience", _ledger(campaign, entries)),
        *section("Games", doings),
        *section("Battle scars", map(Point, campaign.status(who).scars)),
        *section("Items", _items(campaign, character)),
        *section("Secrets", (Point(note.text) for note in secrets.known_so_far(campaign, who))),
    ]
    subtitle = dotted(played_by, "" if life is Life.ACTIVE else life.value, f"As of game {campaign.settings.game}")
    return Document(campaign.settings.name, character.name, subtitle, tuple(blocks))


def _items(campaign: Campaign, character: Character) -> Iterator[Block]:
    for card in campaign.held(character.id):
        if card.kind.portable:
            note = " ".join(secrets.note_for_player(character, card.id).split())
            yield Point(with_count(campaign, character.id, card), note)


def _particulars(campaign: Campaign, character: Character) -> Iterator[Block]:
    fields = [(name.capitalize(), getattr(character, name)) for name in ("pack", "rank", "tribe", "auspice", "breed")]
    own = (each for each in secrets.public_fields(campaign) if each.kind is not FieldKind.COUNTER)
    fields += [(each.name, character.own.get(each.id, "")) for each in own]
    return (Pair(label, text.strip()) for label, text in fields if text.strip())


def _ledger(campaign: Campaign, entries: list[Award]) -> Iterator[Block]:
    """Each track's total, beside its entries."""
    for track, name in ledger.tracks(campaign).items():
        if its := [each for each in entries if each.track == track]:
            total = f"{name}: {sum(each.amount for each in its)}".replace(": -", ": −")
            yield Pair(f"{total} unspent" if track == Track.EXPERIENCE else total, "\n".join(map(_entry, its)))


def _entry(award: Award) -> str:
    reason: Fact | str = Fact("report_brought_in") if award.brought_in else award.reason
    reason = Fact("report_for_coming") if award.for_attending else reason
    return tell(Fact("report_entry", amount=award.amount, reason=reason, game=award.game))
