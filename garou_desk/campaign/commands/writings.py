"""Writing for packets: her own sections, by their place on her sheet, and shared sections and handouts, by id."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from garou_desk.campaign.commands.cast import unused_name
from garou_desk.campaign.draft import Draft
from garou_desk.campaign.state import Change
from garou_desk.campaign.writings import Audience, Section, Writing
from garou_desk.rules.errors import Malformed, Refusal
from garou_desk.rules.facts import Fact


def is_of_writings(change: Change) -> bool:
    """Whether it is to a shared section or a handout. Undo in their view leaves the game alone."""
    return change.label.what in ("do_add_writing", "do_edit_writing", "do_delete_writing")


def add_section(draft: Draft, who: str, heading: str) -> None:
    """At the end of her sheet."""
    sections = draft.campaign.characters[who].sections
    section = Section(unused_name(heading.strip(), (each.heading for each in sections)))
    _keep(draft, "do_add_section", who, section, [*sections, section])


def edit_section(draft: Draft, /, who: str, place: int, **changes: str) -> None:
    """No two of hers have one heading, since a spreadsheet has a column for each."""
    sections = _sections(draft, who, place)
    section = evolve(sections.pop(place), **changes)
    if "heading" in changes and any(each.heading.casefold() == section.heading.casefold() for each in sections):
        raise Malformed(Fact("heading_is_taken", heading=section.heading))
    sections.insert(place, section)
    _keep(draft, "do_edit_section", who, section, sections, f"{who}:section:{place}:{','.join(changes)}")


def move_section(draft: Draft, who: str, place: int, to: int) -> None:
    sections = _sections(draft, who, place)
    section = sections.pop(place)
    sections.insert(max(0, to), section)
    _keep(draft, "do_move_section", who, section, sections)


def delete_section(draft: Draft, who: str, place: int) -> None:
    sections = _sections(draft, who, place)
    _keep(draft, "do_delete_section", who, sections.pop(place), sections)


def add_writing(draft: Draft, heading: str, handout: bool, audience: Audience) -> str:
    """Return its id."""
    heading = unused_name(heading, (each.heading for each in draft.campaign.writings.values()))
    writing = Writing(id=draft.world.new_id(), heading=heading, handout=handout, audience=audience)
    draft.describe(Fact("do_add_writing", handout=handout))
    draft.put(writing)
    return writing.id


def edit_writing(draft: Draft, /, key: str, **changes: Any) -> None:
    """Typing is one undo step. Each change to its picture, or to who gets it, is a step of its own."""
    writing = evolve(_writing(draft, key), **changes)
    merge = "" if changes.keys() & {"audience", "picture"} else f"{key}:{','.join(changes)}"
    draft.describe(Fact("do_edit_writing", handout=writing.handout, heading=writing.heading), merge=merge)
    draft.put(writing)


def delete_writing(draft: Draft, key: str) -> None:
    writing = _writing(draft, key)
    draft.describe(Fact("do_delete_writing", handout=writing.handout, heading=writing.heading))
    draft.remove(writing)


def _sections(draft: Draft, who: str, place: int) -> list[Section]:
    character = draft.campaign.characters.get(who)
    if character is None or not 0 <= place < len(character.sections):
        raise Refusal(Fact("section_is_gone"))
    return list(character.sections)


def _keep(draft: Draft, what: str, who: str, section: Section, sections: Sequence[Section], merge: str = "") -> None:
    character = draft.campaign.characters[who]
    draft.describe(Fact(what, who=character.named, heading=section.heading), merge=merge)
    draft.put(evolve(character, sections=tuple(sections)))


def _writing(draft: Draft, key: str) -> Writing:
    if key not in draft.campaign.writings:
        raise Refusal(Fact("writing_is_gone"))
    return draft.campaign.writings[key]
