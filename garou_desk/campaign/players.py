"""All that the players' screen is given (H2).

It is plain words and beads, copied out field by field, so nothing else in the campaign can reach that screen.
"""

from attrs import evolve

from garou_desk.campaign import secrets
from garou_desk.campaign.fights import Fight, Phase
from garou_desk.campaign.play.draws import in_round, recent_draws
from garou_desk.campaign.play.kind import Place
from garou_desk.campaign.play.kinds import kind_of
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.bag import Bead
from garou_desk.rules.facts import Named
from garou_desk.rules.frozen import frozen
from garou_desk.wording import Reader, tell


@frozen(kw_only=True)
class Seat:
    name: str
    side: int
    level: str
    grave: bool = False
    move: str = ""
    beads: tuple[Bead, ...] = ()
    count: str = ""
    leads: bool = False
    declares: bool = True


@frozen(kw_only=True)
class PlayersView:
    """``ordered`` says that the seats are in declaring order (R3). ``deadline`` ends the phase's countdown.

    ``timer`` is when the timer that the Storyteller shows runs out. Its name is not here.
    """

    title: str
    phase: str = ""
    deadline: float | None = None
    moves_heading: str = ""
    seats: tuple[Seat, ...] = ()
    ordered: bool = False
    draw: str = ""
    beads: tuple[Bead, ...] = ()
    announcement: str = ""
    timer: float | None = None


def players_view(campaign: Campaign, key: str) -> PlayersView:
    """What the players may see of this fight or, if there is none, of the campaign."""
    reader, fight = secrets.players(campaign), campaign.fights.get(key)
    if fight and secrets.is_secret_fight(campaign, fight):
        fight = None
    if fight:
        view = _fight_view(campaign, fight, reader)
    else:
        view = PlayersView(title=campaign.settings.name, phase=f"Time period {campaign.settings.period}")
    timer = min((each.due for each in campaign.timers.values() if each.shown), default=None)
    view = evolve(view, announcement=campaign.tonight.announcement, timer=timer)
    # A hidden foe's draw must not even take another off the screen.
    draws = (each for each in recent_draws(campaign) if not any(who in reader.hidden for who in each.who))
    line = next(draws, None)
    if line is None or line.draw is None or not secrets.public_line(line, reader):
        return view
    if any(secrets.is_out_of_sight(campaign, who) for who in line.who):
        return view
    # Draws of a round are shown at their seats; any other is shown if it came since the fight last moved on.
    if fight and (in_round(line) or line.time < fight.since - 0.1):
        return view
    return evolve(view, draw=tell(line.fact, reader), beads=line.draw.beads)


def _fight_view(campaign: Campaign, fight: Fight, reader: Reader) -> PlayersView:
    kind = kind_of(fight)
    timed = bool(kind.phases) and not fight.over
    revealed = timed and fight.phase in (Phase.REVEAL, Phase.RESOLVE)
    moves = kind.moves(fight) if revealed else fight.last_moves
    sight = kind.sight(campaign, fight, moves)
    unseen = {who for who in fight.members if secrets.is_out_of_sight(campaign, who)}
    seen = [place for place in sight.places if not (isinstance(place.who, Named) and place.who.id in unseen)]
    heading = ""
    if sight.old_beads:
        heading = "The beads are last round's"
    elif any(place.move for place in seen):
        heading = "Revealed moves" if revealed else "Last round's moves"
    view = PlayersView(
        # A fight's name is the Storyteller's, and may give a foe away.
        title=kind.name.capitalize(),
        phase="Over" if fight.over else "",
        moves_heading=heading,
        seats=tuple(_seat(place, reader) for place in seen),
        ordered=sight.ordered,
    )
    if not timed:
        return view
    title, seconds = f"{view.title}  ·  {kind.round_noun} {fight.round}", fight.phase.seconds
    return evolve(view, title=title, phase=fight.phase.value, deadline=fight.since + seconds if seconds else None)


def _seat(place: Place, reader: Reader) -> Seat:
    look, draw = place.look, place.draw
    return Seat(
        name=reader.name(place.who) if isinstance(place.who, Named) else tell(place.who, reader),
        side=place.side,
        declares=place.declares,
        level=tell(look.fact, reader).capitalize() if look else "",
        grave=look is not None and look.grave,
        move=place.move.value if place.move else "",
        beads=draw.beads if draw else (),
        count=f"{draw.drawn} {draw.pull.success}" if draw else "",
        leads=place.leads,
    )
