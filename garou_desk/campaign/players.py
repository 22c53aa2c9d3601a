"""All that the players' screen is given (H2).

It is plain words and beads, copied out field by field, so nothing else in the campaign can reach that screen.
"""

from collections.abc import Mapping

from attrs import frozen

from garou_desk.campaign import fighters
from garou_desk.campaign.chronicle import Line
from garou_desk.campaign.fights import AnyFight, BeadFight, Challenge, Duel, Mob, Narration, Phase
from garou_desk.campaign.play import beads
from garou_desk.campaign.play.draws import in_round, recent_draws
from garou_desk.campaign.state import Campaign
from garou_desk.rules.beads.bag import Bead
from garou_desk.rules.cards.challenge import Party
from garou_desk.rules.cards.grid import Move
from garou_desk.rules.cards.health import State
from garou_desk.rules.systems import System


@frozen(kw_only=True)
class Seat:
    name: str
    side: int
    level: str
    move: str = ""
    beads: tuple[Bead, ...] = ()
    count: str = ""
    leads: bool = False


@frozen(kw_only=True)
class PlayersView:
    """``ordered`` says that the seats are in declaring order (R3). ``deadline`` ends the countdown."""

    title: str
    phase: str = ""
    deadline: float | None = None
    moves_heading: str = ""
    seats: tuple[Seat, ...] = ()
    ordered: bool = False
    draw: str = ""
    beads: tuple[Bead, ...] = ()


def is_public(campaign: Campaign, line: Line) -> bool:
    """It was fit for players when written, and nobody in it has been hidden since."""
    named = (campaign.characters.get(who) for who in line.who)
    return line.public and not line.struck and not any(character and character.hidden for character in named)


def players_view(campaign: Campaign, key: str) -> PlayersView:
    latest = next(recent_draws(campaign), None)
    draw = latest if latest and is_public(campaign, latest) else None
    drawn = draw.draw.beads if draw and draw.draw else ()
    if (fight := campaign.fights.get(key)) is None:
        title, period = campaign.settings.name, f"Time period {campaign.settings.period}"
        return PlayersView(title=title, phase=period, draw=draw.text if draw else "", beads=drawn)
    # A fight's name is the Storyteller's, and may give a foe away.
    title = fight.style.capitalize()
    timed = not fight.over and not isinstance(fight, Narration)
    if timed:
        title += f"  ·  {'throw' if isinstance(fight, Challenge) else 'round'} {fight.round}"
    revealed = fight.phase in (Phase.REVEAL, Phase.RESOLVE) and timed
    moves = _thrown(fight) if revealed else fight.last_moves
    heading = "" if not moves else "Revealed moves" if revealed else "Last round's moves"
    if isinstance(fight, BeadFight) and fight.phase is Phase.MOVE and fight.round > 1:
        heading = "The beads are last round's"
    # Draws of a round are shown at their seats; any other is shown if it came since the fight last moved on.
    draw = draw if draw and draw.time >= fight.since - 0.1 and not in_round(draw) else None
    return PlayersView(
        title=title,
        phase=fight.phase.value if timed else "Over" if fight.over else "",
        deadline=fight.since + seconds if timed and (seconds := fight.phase.seconds) else None,
        moves_heading=heading,
        seats=_bead_seats(campaign, fight) if isinstance(fight, BeadFight) else _card_seats(campaign, fight, moves),
        ordered=isinstance(fight, BeadFight),
        draw=draw.text if draw else "",
        beads=drawn if draw else (),
    )


def _thrown(fight: AnyFight) -> Mapping[str, Move]:
    if isinstance(fight, Duel):
        return {who: declaration.move for who, declaration in fight.declared.items()}
    if isinstance(fight, Mob):
        return {leader: move for leader, move in zip(fight.leaders, fight.moves, strict=True) if move}
    return {fight.party(party): move for party, move in fight.moves.items()} if isinstance(fight, Challenge) else {}


def _card_seats(campaign: Campaign, fight: AnyFight, moves: Mapping[str, Move]) -> tuple[Seat, ...]:
    seats = []
    for who in fight.members:
        if campaign.characters[who].hidden:
            continue
        fighter, side = fighters.card_fighter(campaign, who), fight.side_of(who)
        level = fighter.level.value if fighter.state is State.STANDING else fighter.state.capitalize()
        throwers = fight.sides[side] if isinstance(fight, Mob) else (who,)
        seats.append(
            Seat(
                name=fighter.name,
                side=side,
                level="Gone" if who in fight.gone else level if campaign.uses(System.CARDS) else _hurt(campaign, who),
                move=next((moves[each].value for each in throwers if each in moves), ""),
                leads=isinstance(fight, Mob) and who in fight.leaders,
            )
        )
    if isinstance(fight, Challenge) and fight.terms.difficulty:
        seats.append(Seat(name="The difficulty", side=1, level="", move=str(moves.get(fight.party(Party.TARGET), ""))))
    return tuple(seats)


def _hurt(campaign: Campaign, who: str) -> str:
    fighter = fighters.bead_fighter(campaign, who)
    return "Dead" if not fighter.alive else "In frenzy" if fighter.frenzied else "Hurt" if fighter.wounds else "Unhurt"


def _bead_seats(campaign: Campaign, fight: BeadFight) -> tuple[Seat, ...]:
    scene = beads.scene(campaign, fight)
    last = beads.last_draws(campaign, fight) if fight.phase is Phase.MOVE else {}
    seats = []
    for who in scene.order(fight.ties):
        if not campaign.characters[who].hidden:
            draw = beads.current_draw(scene, who) or last.get(who)
            seats.append(
                Seat(
                    name=campaign.name(who),
                    side=fight.side_of(who),
                    level=_hurt(campaign, who),
                    beads=draw.beads if draw else (),
                    count=f"{draw.drawn} {draw.pull.success}" if draw else "",
                )
            )
    return tuple(seats)
