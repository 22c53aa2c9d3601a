"""What becomes of each row, by the last import and the user's answers: its record, and its line in the report."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from garou_desk.campaign.imports import LastImport
from garou_desk.campaign.records import Card, CardKind, Character
from garou_desk.campaign.state import Campaign
from garou_desk.exchange import cells, report
from garou_desk.exchange.answers import Answers
from garou_desk.exchange.brought import known_as
from garou_desk.exchange.careers import career_values
from garou_desk.exchange.flat import NameIndex, values_of
from garou_desk.exchange.form_cards import form_values
from garou_desk.exchange.merging import R, merged, single_values
from garou_desk.exchange.reading import Change, Entry, Finding, Place, Reading, Since, Subject, Verdict
from garou_desk.exchange.renames import Absent
from garou_desk.exchange.review import Review, Values, fingerprint
from garou_desk.exchange.sections import ORDER, section_values

_RANKS = {verdict: rank for rank, verdict in enumerate(Verdict)}


class Outcomes:
    """With no ``answers``, as on the command line, the sheet is applied as it stands."""

    def __init__(self, campaign: Campaign, names: NameIndex, reading: Reading, answers: Answers | None) -> None:
        self.campaign, self.reading, self._answers = campaign, reading, answers
        self.names = names
        self.absent = Absent(campaign, reading.entries, self.names)
        # The ids of the new cards that nobody is to be given.
        self.unticked: set[str] = set()
        self._records: dict[str, Character | Card] = {}
        self._remembered: dict[str, LastImport] = {}
        self._matched = set(answers.matches.values()) if answers else set()
        # The characters whose names the campaign lacks, each with the id of whom she is taken for.
        self._strangers: dict[Subject, tuple[Entry, str]] = {}
        # The cards that are made only because someone lists them, and those of them that she turns out not to get.
        self._named_cards: dict[str, Finding] = {}
        self._let_go: set[str] = set()
        self._unticked_rows: set[tuple[str, int | None]] = set()

    def match(self, entry: Entry) -> str:
        """For a name that the campaign lacks, the id of whom it means, or nothing."""
        key = ""
        # A form card goes with its form, which has been found already.
        if self._answers and entry.card is not CardKind.FORM:
            former = self.absent.formerly(entry)
            key = self._answers.matches.get(entry.subject, "" if former in self._matched else former)
        if entry.card is None:
            key = key if key in self.absent.characters else ""
            self._strangers[entry.subject] = entry, key
        return key

    def without_old_additions(self, entry: Entry, before: Character | Card | None) -> Entry:
        """Text that an earlier import added to some notes is not added again, since it may have been reworded."""
        last = self.campaign.last_imports.get(before.id) if before and self._answers else None
        if last is None or not (entry.secrets or entry.brought):
            return entry
        held = set(before.cards if isinstance(before, Character) else ())
        brought = [
            each._replace(note="")
            if _addition(each.name, each.note) in last.values and held.intersection(known_as(each, self.names))
            else each
            for each in entry.brought
        ]
        secrets = [each for each in entry.secrets if _addition(each) not in last.values]
        return evolve(entry, secrets=secrets, brought=brought)

    def weigh(self, entry: Entry, before: R | None, after: R, had: Values) -> tuple[R, list[str], Review]:
        """``after`` with only the changes that are taken, those in words, and the review for the rest of the row."""
        if before is None:
            review = Review(None, None, None)
            review.agree(single_values(after, values_of(after, self.names), self.names))
            _remember_additions(entry, after, review)
            return after, [], review
        old = single_values(before, had, self.names)
        if isinstance(before, Character):
            sections = section_values(before)
            old |= {**career_values(self.campaign, before.id), **sections, ORDER: list(sections)}
        elif before.form and before.form in self.campaign.settings.tables.forms:
            old |= form_values(self.campaign, before.form)
        decided = self._answers.changes.get(entry.subject, {}) if self._answers else None
        review = Review(old, self.campaign.last_imports.get(before.id), decided)
        record, now = merged(entry, before, after, old, self.names, review)
        _remember_additions(entry, record, review)
        if isinstance(after, Character):
            self.let_go(set(after.cards).difference(record.cards))
        return record, report.differences(record, had, now), review

    def add(self, entry: Entry, before: R | None, after: R, details: Sequence[str], review: Review) -> bool:
        """Say whether the row is ticked. ``details`` is what would happen, in words."""
        changes, deleted = tuple(review.changes), before is None and self._was_deleted(entry)
        verdict = _verdict(changes, changed=before != after or bool(details)) if before else Verdict.ADD
        if deleted:
            details = ["Deleted from the campaign since the last import.", *details]
        stranger = self._strangers.get(entry.subject)
        finding = Finding(
            verdict,
            entry.place,
            f"{after.name} ({after.kind})",
            tuple(details),
            subject=entry.subject,
            listed_as=_listed_as(verdict, changes) if self._answers else None,
            changes=changes,
            match=stranger[1] if stranger else None,
            deleted=deleted,
        )
        ticked = self._enter(finding, after, review)
        if not ticked and entry.columns:
            self._unticked_rows.add(entry.place[:2])
        return ticked

    def add_named_card(self, card: Card, place: Place, namesake: int) -> None:
        """One that has no row of its own."""
        review = Review(None, None, None)
        review.agree(single_values(card, values_of(card, self.names), self.names))
        said = f"No {card.kind} has this name, so it starts with no effects. Edit it in Cards."
        subject = Subject(card.kind, cells.name_key(card.name), namesake)
        text = f"{card.name} ({card.kind})"
        self._enter(Finding(Verdict.ADD, place, text, (said,), subject=subject, listed_as=Verdict.ADD), card, review)
        self._named_cards[card.id] = self.reading.findings[-1]

    def let_go(self, cards: Iterable[str]) -> None:
        """Someone lists these and does not get them, so they are made only if another does."""
        self._let_go.update(cards)

    def finish(self) -> tuple[list[Finding], list[Character | Card], list[LastImport]]:
        """The report in order, the records to store, and what the next import will go by."""
        held = {key for each in self._records.values() if isinstance(each, Character) for key in each.cards}
        unwanted = (self._let_go - held) & self._named_cards.keys()
        gone = {self._named_cards[key] for key in unwanted}
        findings = [each for each in self.reading.findings if each not in gone and not self._is_moot(each)]
        findings += self._suggestions()
        findings.sort(key=lambda each: (_RANKS[each.listed_as or each.verdict], not each.revival, not each.likely))
        records = [each for key, each in self._records.items() if key not in unwanted]
        known = self.campaign.last_imports
        # An import that changes nothing leaves the campaign alone, but for bringing up to date what it remembers.
        fresh = (each for key, each in self._remembered.items() if key not in unwanted and (records or key in known))
        return findings, records, [each for each in fresh if each != known.get(each.id)]

    def _enter(self, finding: Finding, record: Character | Card, review: Review) -> bool:
        self.names.add(record)
        ticked = True
        if self._answers and finding.subject and finding.listed_as:
            ticked = self._answers.rows.get(finding.subject, not finding.deleted)
        if ticked:
            self._remembered[record.id] = review.remembered(record.id)
            if finding.verdict not in (Verdict.SAME, Verdict.KEEP):
                self._records[record.id] = record
        elif finding.verdict is Verdict.ADD:
            self.unticked.add(record.id)
        self.reading.findings.append(finding if ticked else evolve(finding, verdict=Verdict.SKIP))
        return ticked

    def _was_deleted(self, entry: Entry) -> bool:
        key = self.absent.formerly(entry)
        return bool(key) and key not in self.campaign.characters and key not in self.campaign.cards

    def _is_moot(self, finding: Finding) -> bool:
        """Whether it only warns of a row that is not imported."""
        return (finding.verdict is Verdict.PROBLEM or finding.revival) and finding.place[:2] in self._unticked_rows

    def _suggestions(self) -> list[Finding]:
        answered = self._answers.matches if self._answers else {}
        taken = {key for _, key in self._strangers.values()}
        pairs, unknown = [], []
        for subject, (entry, key) in self._strangers.items():
            if key or subject in answered:
                continue
            if (former := self.absent.formerly(entry)) in self.absent.characters and former not in taken:
                pairs.append((entry, self.absent.characters[former]))
                taken.add(former)
            else:
                unknown.append(entry)
        return [self._suggestion(entry, old) for entry, old in (*pairs, *self.absent.likely(unknown, taken))]

    def _suggestion(self, entry: Entry, old: Character) -> Finding:
        text = f"{entry.name} may be {old.name} under another name."
        advice = "Unless you match them, the campaign will have both."
        if not self._answers:
            advice = "They count as two. The window's preview can match them."
        return Finding(Verdict.NOTE, entry.place, text, (advice,), subject=entry.subject, match="", likely=old.id)


def _addition(*texts: str) -> str:
    return f"Added: {fingerprint(texts)}"


def _remember_additions(entry: Entry, record: Character | Card, review: Review) -> None:
    """One that she has unticked is offered again."""
    notes = cells.clean(record.notes)
    review.agree({_addition(each): 1 for each in entry.secrets if each in notes})
    if isinstance(record, Character):
        notes = cells.clean("\n".join(record.card_notes.values()))
        review.agree({_addition(each.name, each.note): 1 for each in entry.brought if each.note and each.note in notes})


def _verdict(changes: Sequence[Change], changed: bool) -> Verdict:
    if any(each.taken is None for each in changes):
        return Verdict.ASK
    if changed:
        return Verdict.CHANGE
    return Verdict.KEEP if changes else Verdict.SAME


def _listed_as(verdict: Verdict, changes: Sequence[Change]) -> Verdict | None:
    since = {each.since for each in changes}
    if Since.BOTH in since:
        return Verdict.ASK
    if since:
        return Verdict.CHANGE if Since.SHEET in since else Verdict.KEEP
    return None if verdict is Verdict.SAME else verdict
