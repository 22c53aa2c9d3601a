"""Merging a file, and syncing with a folder: read, preview, back up, and take it all as one step."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from garou_desk.campaign.history import Motion
from garou_desk.campaign.merging.gathering import Answers, Gathered, gather
from garou_desk.campaign.merging.laptops import introduce, with_news
from garou_desk.campaign.merging.origins import are_copies
from garou_desk.campaign.world import World
from garou_desk.lab.work import Progress, portion
from garou_desk.rules.errors import Refusal
from garou_desk.rules.facts import Fact
from garou_desk.storage.other_copies import OtherCopy, fetch_pictures, read_copy
from garou_desk.storage.rehearsal import Rehearsed
from garou_desk.storage.sync_folder import Left, SyncFolder
from garou_desk.ui.merging import bringing, laptops
from garou_desk.ui.merging.preview import MergePreview, in_brief
from garou_desk.ui.saving import choosers
from garou_desk.ui.saving.dialogs import Question
from garou_desk.ui.shared.large_changes import LargeChange
from garou_desk.ui.shared.session import Session
from garou_desk.ui.shared.waiting import Waiting
from garou_desk.wording import counted, tell


def merge_file(source: QWidget, session: Session, path: Path | None) -> None:
    def read(copy: OtherCopy) -> None:
        if are_copies(session.campaign, copy.campaign):
            notices = [f"{copy.path.name}: {notice}" for notice in copy.notices]
            laptops.when_named(source, session, partial(_merge, source, session, {copy.path.name: copy}, notices))
        else:
            why = Fact("never_one", ours=session.campaign.settings.name, theirs=copy.campaign.settings.name)
            bring = "Bring characters from it", partial(bringing.choose_characters, source, session, copy)
            Question(source, "That is another campaign", tell(why), bring)

    if chosen := path or choosers.ask_for_campaign(source, "Merge another copy of this campaign"):
        Waiting(source, f"Reading {chosen.name}", lambda _: read_copy(chosen), read, session.refuse)


def sync(source: QWidget, session: Session) -> None:
    def begin() -> None:
        if path := laptops.sync_folder(session) or laptops.choose_folder(source, session):
            session.do(introduce)
            _Sync(source, session, SyncFolder(path, session.desk.world.laptop, session.store.path)).begin()

    laptops.when_named(source, session, begin)


class _Sync:
    def __init__(self, source: QWidget, session: Session, folder: SyncFolder) -> None:
        self._source, self._session, self._folder = source, session, folder

    def begin(self) -> None:
        campaign, own_pictures = self._session.campaign, self._session.store.pictures

        def work(progress: Progress) -> tuple[list[Left], list[str]]:
            found, problems = self._folder.others(campaign, portion(progress, 0, 0.7))
            try:
                self._folder.leave(campaign)
            except Refusal as refusal:
                problems.append(f"This laptop's copy was not left. {tell(refusal.fact)}")
            # A cloud folder may deliver a picture later than the copy that names it.
            fetch_pictures(campaign, own_pictures, [each.copy for each in found])
            return found, problems

        Waiting(self._source, f"Syncing with {self._folder.path}", work, self._read, self._unreachable)

    def _read(self, result: tuple[list[Left], list[str]]) -> None:
        found, problems = result
        copies = dict[str, OtherCopy]()
        for each in found:
            laptops.hear_from(self._session, each.laptop.id, each.stamp)
            copies[each.copy.path.stem if each.laptop.name in copies else each.laptop.name] = each.copy
            problems += [f"{each.copy.path.name}: {notice}" for notice in each.copy.notices]
        if copies or problems:
            _merge(self._source, self._session, copies, problems, self._leave_again, "Synced. ")
        else:
            # Two Storytellers who chose different folders would otherwise think themselves in step.
            self._session.say("Copy left. No other laptop's is there yet.")

    def _leave_again(self, word: str) -> None:
        """With the answers, so that nobody else is asked."""
        campaign, session = self._session.campaign, self._session

        def failed(problem: str) -> None:
            session.refuse(f"The merge is done and saved here, but this laptop's new copy was not left. {problem}")

        title = f"Leaving this laptop's copy in {self._folder.path}"
        Waiting(self._source, title, lambda _: self._folder.leave(campaign), lambda _: session.say(word), failed)

    def _unreachable(self, problem: str) -> None:
        def elsewhere() -> None:
            if laptops.choose_folder(self._source, self._session):
                sync(self._source, self._session)

        again = partial(sync, self._source, self._session)
        text = f"{problem} Nothing here has changed."
        Question(self._source, "Not synced", text, ("Choose another folder…", elsewhere), ("Try again", again))


def _merge(
    source: QWidget,
    session: Session,
    copies: dict[str, OtherCopy],
    problems: Sequence[str],
    then: Callable[[str], object] | None = None,
    opening: str = "",
) -> None:
    """``then`` is given the word on how it went, once it is merged. ``opening`` starts that word if nothing is new."""
    ours, world = session.campaign, World(now=session.desk.world.now, laptop=session.desk.world.laptop)
    folder = session.store.pictures

    def gathering(answers: Answers, progress: Progress) -> Gathered:
        gathered = gather(ours, {name: copy.campaign for name, copy in copies.items()}, answers, world, progress)
        for copy in copies.values():
            # Only to show them. One that cannot be had is reported if it is chosen.
            if lacking := [file for file in gathered.pictures_asked_about if not folder.has(file)]:
                with suppress(Refusal):
                    copy.hand_pictures(folder, lacking)
        return gathered

    def compared(gathered: Gathered) -> None:
        if any(each.questions or each.news.tidings for each in gathered.arrivals) or (problems and gathered.change):
            MergePreview(source, session, gathered, gathering, problems, accepted)
        elif problems:
            Question(source, "Nothing was merged", in_brief(problems), leave="Close")
        elif gathered.change:
            accepted(gathered)
        else:
            heard = laptops.last_heard(session, ours)
            session.say(f"{opening}Nothing new." + (f" Last heard from: {'; '.join(heard)}." if heard else ""))

    def accepted(gathered: Gathered) -> None:
        def work(progress: Progress) -> tuple[Rehearsed | None, int]:
            return large.work_out(progress), fetch_pictures(gathered.campaign, folder, list(copies.values()))

        if session.campaign is not ours:
            _merge(source, session, copies, problems, then, opening)
            return
        assert gathered.change
        step, folder = session.desk.step(Motion.DO, gathered.change), session.store.pictures
        large = LargeChange(session, lambda desk: desk.take(step), backup="merge")
        Waiting(source, "Merging", work, partial(take, gathered, large), refused)

    def refused(reason: str) -> None:
        session.refuse(f"Nothing was merged. {reason}")

    def take(gathered: Gathered, large: LargeChange, result: tuple[Rehearsed | None, int]) -> None:
        rehearsed, missing = result
        if not large.take(rehearsed):
            return
        for laptop in with_news(gathered.ours, gathered.campaign):
            laptops.hear_from(session, laptop)
        if missing:
            session.refuse(f"Merged, but {counted(missing, 'picture')} could not be had. Merge again to fetch them.")
        (then or session.say)("Merged. Undo takes it all back.")

    Waiting(source, "Comparing the copies", partial(gathering, Answers()), compared, session.refuse)
