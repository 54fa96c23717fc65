"""Coming into a room: its creatures and its trap."""

from itertools import count

from crawl.content.rolling import Roller, Where
from crawl.content.things import Creature, Item
from crawl.dice.expressions import parse_dice
from crawl.english import listed
from crawl.level.model import Cell, Room
from crawl.play.actors import WILD, Actor, names
from crawl.play.events.people import Joined, Reacted, Surprised
from crawl.play.events.places import Discovered, TrapNoticed, TrapSpent
from crawl.play.guests import to_scale
from crawl.play.harm import Blame, hurt
from crawl.play.modes import mode_of
from crawl.play.powers.smoke import is_immune, threat
from crawl.play.referee import Referee
from crawl.play.squares import distance


def discover(referee: Referee, visitor: Actor) -> None:
    """The first walker into a room brings its creatures to life."""
    state = referee.state
    room = state.room_of(visitor)
    if visitor.walks and room.id not in state.visited:
        wake(referee, room, visitor.square)


def wake(referee: Referee, room: Room, door: Cell) -> None:
    at_home = referee.state.asleep_in(room)
    referee.emit(Discovered(room.id))
    for creature in at_home:
        react(referee, creature, bring(referee, creature, room, door))


def react(referee: Referee, creature: Creature, group: list[Actor]) -> None:
    welcome = mode_of(referee.state).welcome(referee.state, group[0]) if group else 0
    dice = parse_dice(referee.hazards.reaction).plus(bonus=referee.hazards.temper[creature.temper] + welcome)
    roll = referee.throw(dice, f"Reaction of {creature.called}", purpose="reactions")
    referee.emit(Reacted(names(group), creature.called, referee.hazards.mood(roll.total), roll))


def bring(referee: Referee, creature: Creature, room: Room, away_from: Cell) -> list[Actor]:
    """Make actors of a group of creatures, on free squares a little way off."""
    taken = {actor.square for actor in referee.state.present(room.id)}
    squares = sorted(
        room.cells,
        key=lambda cell: (cell in taken, -min(distance(cell, away_from), 3), distance(cell, room.label_at)),
    )
    group = []
    for number in range(creature.count):
        actor = Actor(
            name=_free_name(referee, creature),
            role="creature",
            side=WILD,
            creature=creature,
            room=room.id,
            square=squares[number % len(squares)],
            lp=creature.lp,
            lp_max=creature.lp,
            items=_wares(referee, room) if creature.sentient and number == 0 else (),
        )
        group.append(referee.emit(Joined(actor)).actor)
    return group


def arrive(referee: Referee, group: list[Actor], *, first: bool, sneaking: bool = False) -> None:
    """The group has walked in, and looks about. What lives there may lie in wait for the `first` to come."""
    state = referee.state
    room = state.room_of(group[0])
    walkers = [actor for actor in group if actor.able]
    if not walkers:
        return
    strangers = [actor for actor in state.present(room.id) if actor.side != walkers[0].side and actor.able]
    if sneaking and strangers and room.id not in state.fights:
        _steal_up(referee, walkers, strangers)
    elif first and (lurkers := [actor for actor in strangers if _lurks(actor)]):
        _steal_up(referee, lurkers, walkers)
    if room.trap and state.trap_is_armed(room) and room.id not in state.sides[walkers[0].side].traps:
        scout = referee.best(walkers, "omniscience")
        if referee.check(scout, "omniscience", "to notice a trap", room.trap.difficulty, secret=True).passed:
            referee.emit(TrapNoticed(scout.name, room.id, room.trap.name, room.trap.tell))
        elif exposed := [actor for actor in walkers if not _passes_over(referee, actor, room)]:
            spring_trap(referee, referee.dice("traps").pick(exposed))
        else:
            referee.tell(
                f"They pass over a trap ({room.trap.name}) on the wing, and never know.", secret=True
            )


def disturb(referee: Referee, meddler: Actor) -> None:
    """Looting or searching sets off a trap that was only walked round, and angers any guards."""
    state = referee.state
    room = state.room_of(meddler)
    if state.trap_is_armed(room) and not _passes_over(referee, meddler, room):
        spring_trap(referee, meddler)
    if guards := [actor for actor in state.present(room.id) if actor.mood == "guarding" and actor.able]:
        mode_of(state).provoked(referee, meddler, guards[0])
        referee.emit(Reacted(names(guards), group_name(guards), "hostile"))


def spring_trap(referee: Referee, victim: Actor) -> None:
    room = referee.state.room_of(victim)
    trap = room.trap
    assert trap
    steps = -referee.hazards.known_trap_steps if room.id in referee.state.sides[victim.side].traps else 0
    referee.emit(TrapSpent(victim.name, room.id, trap.name, trap.effect))
    if is_immune(referee, victim, threat(trap.kind)):
        referee.tell(f"It passes through {victim.title}, who is smoke.")
    elif not referee.check(victim, trap.avoid, "to avoid the trap", trap.difficulty, steps=steps).passed:
        damage = referee.throw(to_scale(referee, victim, trap.damage), f"Trap damage ({trap.name})")
        hurt(referee, victim, damage, Blame("trap", f"by a trap ({trap.name})"), trap.kind)


def group_name(actors: list[Actor]) -> str:
    creature = actors[0].creature
    if len(actors) == 1 or not creature:
        return listed(actor.title for actor in actors)
    return (
        f"the {creature.plural}" if all(actor.creature == creature for actor in actors) else "the creatures"
    )


def _steal_up(referee: Referee, sneaks: list[Actor], marks: list[Actor]) -> None:
    """The clumsiest of one group against the sharpest of the other."""
    clumsiest = min(sneaks, key=lambda actor: referee.pool(actor, "stealth")[1].mean)
    sharpest = referee.best(marks, "omniscience")
    if referee.contest(clumsiest, "stealth", "to go unnoticed", sharpest, "omniscience").passed:
        referee.emit(Surprised(names(marks)))


def _lurks(actor: Actor) -> bool:
    return actor.mood == "hostile" and actor.creature is not None and "stealth" in actor.creature.skills


def _passes_over(referee: Referee, actor: Actor, room: Room) -> bool:
    return room.trap is not None and referee.bodies.profile(actor).passes_over(room.trap)


def _free_name(referee: Referee, creature: Creature) -> str:
    taken = referee.state.actors
    if creature.count == 1 and creature.name not in taken:
        return creature.name
    numbered = (f"{creature.name} {number}" for number in count(1 if creature.count > 1 else 2))
    return next(name for name in numbered if name not in taken)


def _wares(referee: Referee, room: Room) -> tuple[Item, ...]:
    """Natives carry something worth bartering for."""
    roller, where = Roller(referee.tables, referee.dice("gear")), Where(room.tech, room.danger)
    entry = roller.draw(referee.tables.gear, where)
    return (roller.gear(entry, referee.state.progress.last_item + 1, where),) if entry else ()
