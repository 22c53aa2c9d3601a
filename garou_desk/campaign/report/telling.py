"""A fight, a challenge or a narration in a few sentences."""

from collections.abc import Iterable, Sequence

from garou_desk.campaign.chronicle import Entry, Line
from garou_desk.campaign.report.document import Block, Heading, Pair, Point, Prose, dotted, sentences
from garou_desk.campaign.report.people import joined, once_each
from garou_desk.campaign.report.story import Death, Episode, Sort, Story, decides, is_old
from garou_desk.campaign.secrets import named_in
from garou_desk.rules.facts import Fact, Named
from garou_desk.wording import counted, explain, tell

# The rules that a sentence from format 1 cites: for a frenzy or a burned skill, and for a retreat.
_OLD_FEATS = {"Z3", "S1"}
_OLD_RETREATS = {"D6", "M8"}
_ESCAPES = ("escapes", "side_escapes")


def episode_blocks(story: Story, episode: Episode) -> list[Block]:
    """A fight or a narration under its heading."""
    aside = dotted(
        "" if episode.name.casefold().startswith(episode.style) else episode.style.capitalize(),
        counted(episode.rounds, "round") if episode.rounds else "",
        f"time period {episode.lines[0].period}",
    )
    return [Heading(episode.name, aside, minor=True), Prose(summary(story, episode)), *_narrated(story, episode)]


def challenge_point(story: Story, episode: Episode) -> Point:
    return Point(summary(story, episode), dotted(episode.name, episode.style))


def summary(story: Story, episode: Episode) -> str:
    people, lines = story.people, episode.lines
    if episode.sort is Sort.CHALLENGE:
        return sentences(_decision(story, episode), *feats(story, lines), *consequences(story, lines))
    old_retreats = {
        line.who: line for line in lines if line.kind is Entry.EVENT and is_old(line) and _cites(line, _OLD_RETREATS)
    }
    return sentences(
        *_opening(story, episode),
        people.do("report_joins", _subjects(lines, "joins")),
        people.do("report_changes_sides", _subjects(lines, "changes_sides")),
        *feats(story, lines),
        *(tell(line.fact) for line in lines if line.kind is Entry.FIGHT and "N1" in line.rules),
        people.do("report_leaves", _subjects(lines, "leaves")),
        *consequences(story, lines),
        people.do("report_escapes", escapers(episode)),
        *(tell(line.fact) for line in old_retreats.values()),
        _outcome(story, episode),
    )


def feats(story: Story, lines: Sequence[Line]) -> list[str]:
    """Frenzies, burned skills and new Ranks."""
    burned: dict[str, list[str]] = {}
    for line in lines:
        if line.fact.what in ("burns", "ruled_burn") and line.who:
            burned.setdefault(line.who[0], []).append(str(line.fact.values.get("skill", "")))
    old = (line for line in lines if line.kind is Entry.EVENT and is_old(line) and _cites(line, _OLD_FEATS))
    said = [
        story.people.do("report_frenzies", _subjects(lines, "frenzies")),
        *(story.people.do("report_burns", [who], skills=joined(once_each(hers))) for who, hers in burned.items()),
        *once_each(tell(line.fact) for line in old),
        *(story.people.tell(line.fact) for line in lines if line.fact.what == "rank_gained"),
    ]
    return list(filter(None, said))


def consequences(story: Story, lines: Sequence[Line]) -> list[str]:
    """Falls, deaths, scars and items."""
    deaths = [story.mortality.deaths[line.id] for line in lines if line.kind is Entry.DEATH]
    dead = {who for death in deaths for who in death.line.who[:1]}
    fallen = (who for line in lines if line.kind is Entry.FALL for who in line.who[:1] if who not in dead)
    returned = (who for line in story.mortality.returns if line in lines for who in line.who)
    said = [
        story.people.do("report_returns", returned),
        story.people.do("report_falls", fallen),
        *death_words(story, deaths),
        *once_each(story.people.tell(line.fact) for line in lines if line.kind in (Entry.SCAR, Entry.ITEM)),
    ]
    return list(filter(None, said))


def death_words(story: Story, deaths: Iterable[Death]) -> list[str]:
    groups: dict[tuple[bool, bool], list[str]] = {}
    for death in deaths:
        groups.setdefault((death.undone, death.again), []).extend(death.line.who[:1])
    return [
        story.people.do("report_dies_and_returns" if undone else "report_dies", dead, again=again)
        for (undone, again), dead in groups.items()
    ]


def escapers(episode: Episode) -> list[str]:
    """A mob's side gets away with its leader, but for those who have fallen or left."""
    found: list[str] = []
    stayed = {*_fallen(episode), *_subjects(episode.lines, "leaves", "changes_sides")}
    for line in episode.lines:
        if line.fact.what in _ESCAPES and line.who:
            found.append(line.who[0])
        if line.fact.what == "side_escapes" and line.who:
            with_her = (each.id for side in _sides(episode) if Named(line.who[0], "") in side for each in side)
            found += [who for who in with_her if who not in stayed]
    return list(dict.fromkeys(found))


def _opening(story: Story, episode: Episode) -> list[str]:
    people, start = story.people, episode.start
    if start and is_old(start):
        return [tell(start.fact), explain(start.reasons)]
    sides = [
        people.listed(each.id for each in side) if side[0].id in episode.members else people.tell(_names(side))
        for side in _sides(episode)
    ]
    if sides[1:]:
        opening = tell(Fact("report_sides", sides=tuple(sides)))
    else:
        newcomers = _subjects(episode.lines, "joins")
        present = episode.members or [who for line in episode.lines for who in line.who]
        opening = people.do("report_with", (who for who in present if who not in newcomers))
    return [opening, people.do("report_unseen", episode.unseen)]


def _decision(story: Story, episode: Episode) -> str:
    for line in reversed(episode.lines):
        if decides(line):
            tally = explain(line.reasons) if episode.rounds > 1 else ""
            return ", ".join(filter(None, (story.people.tell(line.fact), tally)))
    opening = _opening(story, episode)[0]
    # The players may know of a challenge, and not how it came out against someone hidden.
    return opening if episode.decided else tell(Fact("report_undecided", sides=opening))


def _outcome(story: Story, episode: Episode) -> str:
    if not episode.over:
        return tell(Fact("report_unfinished", now=story.at_hand))
    sides = [[each.id for each in side] for side in _sides(episode)]
    if any(_cites(line, {"N1", "N3"}) for line in episode.lines):
        return ""
    out = {*_fallen(episode), *escapers(episode), *_subjects(episode.lines, "leaves")}
    standing = [who for who in episode.members if who not in out]
    holding = [side for side in sides if set(side) & set(standing)]
    # No line says which side a newcomer took, nor anyone in format 1.
    turned = _subjects(episode.lines, "changes_sides")
    placed = {who for side in sides for who in side if who not in turned}
    if len(holding) > 1 and not turned:
        return tell(Fact("report_no_victor"))
    if len(sides) < 2 or not placed.issuperset(standing):
        return story.people.do("report_still_standing", standing) if out else ""
    return story.people.do("report_victors", standing) or tell(Fact("report_nobody_stands"))


def _narrated(story: Story, episode: Episode) -> list[Block]:
    """The aims and the story, for whoever may read them."""
    blocks: list[Block] = []
    for line in episode.lines:
        if line.fact.what == "aims" and line.who:
            aim = Fact("report_aim", text=line.fact.values.get("text", ""))
            blocks.append(Pair(story.people.name(line.who[0]), tell(aim)))
        elif line.kind is Entry.EVENT and "N2" in line.rules:
            blocks.append(Point(tell(line.fact)))
        elif line.kind is Entry.FIGHT:
            told = (why for why in line.reasons if why.what == "text" and why.rule == "N3")
            blocks += [Prose(tell(why), quoted=True) for why in told if tell(why)]
    return blocks


def _sides(episode: Episode) -> list[list[Named]]:
    """As it began. A side that was hidden whole is made up of the unseen, if they are known."""
    written = episode.start.fact.values.get("sides") if episode.start else None
    if not episode.start or not isinstance(written, tuple):
        return []
    sides = [list(named_in(side)) for side in written]
    if sides.count([]) == 1:
        sides[sides.index([])] = list(named_in(episode.start.reasons))
    return list(filter(None, sides))


def _fallen(episode: Episode) -> set[str]:
    """Those who are dead or down at its end."""
    fallen: set[str] = set()
    for line in episode.lines:
        if line.kind in (Entry.FALL, Entry.DEATH):
            fallen.update(line.who[:1])
        elif line.kind is Entry.REVIVAL or line.fact.what == "gets_up":
            fallen.difference_update(line.who[:1])
    return fallen


def _names(side: Sequence[Named]) -> Fact:
    return Fact("text", text=tuple(side))


def _subjects(lines: Iterable[Line], *whats: str) -> list[str]:
    return [who for line in lines if line.fact.what in whats for who in line.who[:1]]


def _cites(line: Line, rules: set[str]) -> bool:
    return not rules.isdisjoint(line.rules)
