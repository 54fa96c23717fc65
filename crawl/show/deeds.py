"""What the cameras make of each event: who did something worth watching, and to what."""

from collections.abc import Iterable
from functools import singledispatch

from crawl.english import a, listed, slug
from crawl.play.events.base import Ended, Event, Tested
from crawl.play.events.contest import FlagCaptured, PortedOut, RivalAdopted, RivalMet, RivalParted, RivalRoll
from crawl.play.events.endless import QuestMoved, Sighted
from crawl.play.events.fighting import FightEnded, FightJoined, RanOff, TurnBegan
from crawl.play.events.people import Benched, Commentated, Died, Healed, Hurt, Joined, Reshaped
from crawl.play.events.places import Carried, Moved, Searched, SecretFound, Shifted, TrapSpent
from crawl.play.events.tuning import Tuned
from crawl.show.cameras import Cameras, Deed, Figure

TOXIN = ("clock", "seat")  # deaths that nobody gets to watch
PERILS = {"to avoid the trap": "a trap", "to get clear": "the closing walls"}  # by the name of their test


@singledispatch
def deeds(event: Event, cameras: Cameras) -> Iterable[Deed]:
    """Deeds may be put down to creatures too. Only Players' are rated."""
    return ()


@deeds.register
def _(event: Joined, cameras: Cameras) -> Iterable[Deed]:
    actor, creature = event.actor, event.actor.creature
    figure = Figure(
        name=actor.name,
        player=actor.is_player,
        side=actor.side,
        sort=creature.name if creature else actor.name,
        group=creature.title if creature else "",
        master=actor.master,
        lp=actor.lp,
        lp_max=actor.lp_max,
        room=actor.room,
        tracked=actor.tracked,
    )
    cameras.journal.put(cameras.figures, actor.name, figure)
    if figure.player:
        cameras.journal.append(cameras.players, figure)
    return ()


@deeds.register
def _(event: Moved, cameras: Cameras) -> Iterable[Deed]:
    for name in event.actors:
        figure = cameras.edit(name)
        figure.room = event.room
        if event.how in ("walk", "flee", "spawn"):  # a spawn earns nothing, then or later
            yield Deed("room", name, (event.room,), size=100 * (event.how != "spawn"))
        if event.how == "flee":
            yield from cameras.escape(figure)


@deeds.register
def _(event: RivalMet, cameras: Cameras) -> Iterable[Deed]:
    cameras.edit(event.rival).room = event.room
    yield Deed("meeting", event.rival)


@deeds.register
def _(event: RivalParted, cameras: Cameras) -> Iterable[Deed]:
    cameras.edit(event.rival).room = None
    return ()


@deeds.register
def _(event: RivalAdopted, cameras: Cameras) -> Iterable[Deed]:
    figure = cameras.edit(event.rival)
    figure.side, figure.tracked = event.side, False
    return ()


@deeds.register
def _(event: RivalRoll, cameras: Cameras) -> Iterable[Deed]:
    yield Deed("off-camera", event.rival)


@deeds.register
def _(event: Benched, cameras: Cameras) -> Iterable[Deed]:
    cameras.edit(event.actor).room = event.room
    return ()


@deeds.register
def _(event: RanOff, cameras: Cameras) -> Iterable[Deed]:
    cameras.edit(event.actor).inside = False
    return ()


@deeds.register
def _(event: Reshaped, cameras: Cameras) -> Iterable[Deed]:
    figure = cameras.edit(event.actor)
    figure.lp, figure.lp_max = event.lp, event.lp_max
    return ()


@deeds.register
def _(event: Tested, cameras: Cameras) -> Iterable[Deed]:
    cameras.helper = event.actor
    for label, peril in PERILS.items():
        if event.passed and label in event.test:
            yield Deed("dodge", event.actor, (peril,), peril)


@deeds.register
def _(event: Tuned, cameras: Cameras) -> Iterable[Deed]:
    cameras.helper = event.actor
    yield Deed("power", event.actor, (event.power,), event.power)


@deeds.register
def _(event: Commentated, cameras: Cameras) -> Iterable[Deed]:
    """The same words are a repeat, and so is more talk without moving on."""
    subjects = (cameras.figures[event.actor].room, *filter(None, [slug(event.text)]))
    yield Deed("commentary", event.actor, subjects, f": “{event.text}”" * bool(event.text), 100 * event.dice)


@deeds.register
def _(event: Hurt, cameras: Cameras) -> Iterable[Deed]:
    figure = cameras.edit(event.actor)
    lost, figure.lp = figure.lp - event.lp, event.lp
    if figure.player and lost > 0:
        yield Deed("wound", figure.name, (event.how,), size=100 * lost // max(1, figure.lp_max))
        figure.cornered = cameras.is_near_death(figure)
        if figure.room not in cameras.fights:
            yield from cameras.escape(figure)


@deeds.register
def _(event: Healed, cameras: Cameras) -> Iterable[Deed]:
    patient = cameras.edit(event.actor)
    patient.lp = event.lp
    helper = cameras.figures.get(cameras.helper or "")
    if helper and helper is not patient and patient.player and event.gain > 0 and event.by != "rest":
        yield Deed("aid", helper.name, (patient.name,), patient.name)


@deeds.register
def _(event: Died, cameras: Cameras) -> Iterable[Deed]:
    victim, measures = cameras.edit(event.actor), cameras.measures
    victim.inside = victim.cornered = False
    killer = cameras.figures.get(event.killer or "")
    killer = cameras.figures.get(killer.master or "", killer) if killer else None
    if victim.player and event.cause not in TOXIN:
        yield Deed("death", victim.name, (None,), event.how, measures.off_map if victim.room is None else 100)
    if victim.master or (killer and killer.side == victim.side):
        return
    if victim.player:
        yield from [Deed("player-kill", killer.name, (victim.name,), victim.name)] if killer else ()
        return
    # A fight that was settled at the table names no killer, so all who are there share it.
    killers = [killer] if killer else cameras.here(victim.room) * (event.cause == "ruling")
    size = min(100 * victim.lp_max // measures.usual_lp, 100 * measures.most_for_a_kill)
    for one in killers:
        yield Deed("kill", one.name, (victim.sort,), victim.called, max(1, size // len(killers)))
    for saved in cameras.here(victim.room):
        if killer and saved.cornered and saved is not killer:
            yield Deed("rescue", killer.name, (saved.name,), f"{saved.name} from {victim.called}")


@deeds.register
def _(event: FightJoined, cameras: Cameras) -> Iterable[Deed]:
    cameras.journal.put(cameras.fights, event.room, (*cameras.fights.get(event.room, ()), *event.reactions))
    return ()


@deeds.register
def _(event: TurnBegan, cameras: Cameras) -> Iterable[Deed]:
    sorts = frozenset(cameras.figures[name].sort for name in cameras.fights.get(event.room, ()))
    return [Deed("turn", one.name, (sorts,)) for one in cameras.fighters(event.room)]


@deeds.register
def _(event: FightEnded, cameras: Cameras) -> Iterable[Deed]:
    standing = cameras.fighters(event.room)
    others = [cameras.figures[name] for name in cameras.fights.get(event.room, ())]
    beaten = dict.fromkeys(one.group for one in others if not (one.player or one.master or one.inside))
    no_player_fell = all(one.inside for one in others if one.player)
    allied = len({one.side for one in standing}) > 1
    for one in standing:
        yield from cameras.escape(one)
        if beaten and len(standing) > 1 and (no_player_fell or not allied):
            yield Deed("alliance" if allied else "stand", one.name, tuple(beaten), listed(beaten))
    cameras.journal.remove(cameras.fights, event.room)


@deeds.register
def _(event: TrapSpent, cameras: Cameras) -> Iterable[Deed]:
    if event.effect is not None:
        yield Deed("trap", event.actor, (event.room,), event.name)


@deeds.register
def _(event: Carried, cameras: Cameras) -> Iterable[Deed]:
    """A treasure is news when it is first picked up, not when it is handed round."""
    measures = cameras.measures
    if isinstance(event.holder, str) and not isinstance(event.source, str):
        for item in event.items:
            size = min(100 * item.gp // measures.usual_gp, 100 * measures.most_for_treasure)
            yield Deed("treasure", event.holder, (item.id,), f"{a(item.name)} ({item.gp:,} GP)", size)


@deeds.register
def _(event: Searched, cameras: Cameras) -> Iterable[Deed]:
    return [Deed("secret", name, (("port", event.room),), "a port") for name in event.actors if event.port]


@deeds.register
def _(event: SecretFound, cameras: Cameras) -> Iterable[Deed]:
    finders = [one for one in cameras.here(event.room) if one.side == event.side]
    return [Deed("secret", one.name, (event.passage,), "a secret door") for one in finders]


@deeds.register
def _(event: FlagCaptured, cameras: Cameras) -> Iterable[Deed]:
    yield Deed("capture", event.actor)


@deeds.register
def _(event: Shifted, cameras: Cameras) -> Iterable[Deed]:
    return [Deed("shift", name) for name in event.witnesses]


@deeds.register
def _(event: Sighted, cameras: Cameras) -> Iterable[Deed]:
    return [Deed("sighting", name, ((event.sight, event.key),), event.name) for name in event.actors]


@deeds.register
def _(event: QuestMoved, cameras: Cameras) -> Iterable[Deed]:
    quest = event.quest
    return [Deed("quest", name, (quest.id,), quest.sect) for name in event.actors if event.status == "done"]


@deeds.register
def _(event: PortedOut, cameras: Cameras) -> Iterable[Deed]:
    yield from cameras.escape(cameras.figures[event.actor])
    cameras.edit(event.actor).inside = False
    yield Deed("win", event.actor)


@deeds.register
def _(event: Ended, cameras: Cameras) -> Iterable[Deed]:
    return [Deed("underdog", one.name) for one in cameras.players]
