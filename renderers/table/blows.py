"""The telling of rolls, fights, and what befalls a body."""

from collections.abc import Iterator

from crawl.dice.pools import PLAIN_TARGET, Pool
from crawl.english import counted, listed
from crawl.play.events import base, fighting, people
from crawl.play.squares import square_name
from renderers.table.lines import Line
from renderers.table.narrator import Narrator, telling, workings

_MOODS = {
    "hostile": "hostile, and will attack",
    "guarding": "on guard, and will fight for what is here",
    "indifferent": "indifferent",
    "friendly": "friendly",
}


@telling.register
def _tested(event: base.Tested, narrator: Narrator) -> Iterator[Line]:
    if event.working:
        yield Line(f"{narrator.title(event.actor)}: {event.test}. {event.working}.", "dice", event.secret)
        return
    faces = " ".join(map(str, event.faces)) + " (typed)" * event.typed
    result = counted(event.successes, "success", "successes")
    if event.attack:
        needs = f"all {event.needed}" if event.needed == event.dice > 1 else event.needed
        result += f", needs {needs}: {'a hit' if event.passed else 'a miss'}"
    elif event.needed is not None:
        result += f", needs {event.needed}: {'passed' if event.passed else 'failed'}"
    pool = Pool(event.dice, event.target - PLAIN_TARGET)
    rolled = f"{pool}: {faces.strip()} =" if faces else "No dice to roll:"
    yield Line(f"{narrator.title(event.actor)}: {event.test}. {rolled} {result}.", "dice", event.secret)


@telling.register
def _rolled(event: base.Rolled, narrator: Narrator) -> Iterator[Line]:
    yield Line(
        f"{narrator.title(event.actor)}: {event.label}. {workings(event.roll)} = {event.roll.total}.", "dice"
    )


@telling.register
def _control(event: people.ControlTaken, narrator: Narrator) -> Iterator[Line]:
    sheet = narrator.state.actors[event.actor].sheet
    assert sheet
    avatar = f"{sheet.avatar.name} the {sheet.avatar.bloodline.title()}"
    outcome = "and takes" if event.by == "player" else "but the Avatar keeps"
    yield Line(f"{event.actor} ports into {avatar}, {outcome} control.")


@telling.register
def _order(event: people.OrderRolled, narrator: Narrator) -> Iterator[Line]:
    yield Line(f"They take turns by Reaction: {_reactions(event.reactions)}.")


@telling.register
def _hurt(event: people.Hurt, narrator: Narrator) -> Iterator[Line]:
    actor = narrator.state.actors.get(event.actor)
    kind = ("" if event.lethal else " non-lethal") + ("" if event.kind == "physical" else f" {event.kind}")
    notes = [workings(event.roll)] if event.roll and (event.roll.faces or event.roll.typed) else []
    notes += [f"+{event.weakness}% for weakness"] * bool(event.weakness)
    rolled = f" ({', '.join(notes)})" if notes else ""
    left = narrator.life(event.actor, event.lp) + (
        f" and {event.bruises} non-lethal" if event.bruises else ""
    )
    damage = f"{event.damage}{kind} damage{rolled}"
    text = f"{narrator.title(event.actor)} is hurt {event.how}: {damage}, leaving {left}."
    yield Line(text, "plain" if actor and actor.role == "pc" else "dice")


@telling.register
def _healed(event: people.Healed, narrator: Narrator) -> Iterator[Line]:
    rolled = f" ({workings(event.roll)})" if event.roll and (event.roll.faces or event.roll.typed) else ""
    actor = narrator.state.actors.get(event.actor)
    if actor and actor.guest and event.gain:
        life = narrator.life(event.actor, event.lp)
        yield Line(f"{actor.name} heals {event.gain} by {event.by}{rolled}, to {life}.")
    elif event.gain or event.roll:
        yield Line(
            f"{narrator.title(event.actor)} heals {event.gain} LP by {event.by}{rolled}, to {event.lp}."
        )
    elif event.by == "rest":
        yield Line(f"{narrator.title(event.actor)} is rested.")


@telling.register
def _died(event: people.Died, narrator: Narrator) -> Iterator[Line]:
    haul = f", carrying {event.gp:,} GP" if event.gp else ""
    yield Line(
        f"{narrator.title(event.actor)} is killed {event.how}{haul}.", "alarm" if event.player else "plain"
    )


@telling.register
def _reshaped(event: people.Reshaped, narrator: Narrator) -> Iterator[Line]:
    values = f"{event.lp}/{event.lp_max} LP, {event.tp}/{event.tp_max} TP"
    change = f"shifts to {event.name}:" if event.stages else "now has"
    yield Line(f"{narrator.title(event.actor)} {change} {values}.", "plain" if event.stages else "dice")


@telling.register
def _gained(event: people.ConditionGained, narrator: Narrator) -> Iterator[Line]:
    if not event.condition.is_shared:
        yield Line(f"{narrator.title(event.actor)} is {event.condition.name} {event.lasts}".rstrip() + ".")


@telling.register
def _lost(event: people.ConditionEnded, narrator: Narrator) -> Iterator[Line]:
    if event.condition.kind != "working" and not event.condition.is_shared:
        yield Line(f"{narrator.title(event.actor)} is no longer {event.condition.name}.")


@telling.register
def _reacted(event: people.Reacted, narrator: Narrator) -> Iterator[Line]:
    verb = "is" if len(event.actors) == 1 else "are"
    if event.roll:
        yield Line(f"Reaction of {event.group} ({workings(event.roll)}) = {event.roll.total}.", "dice", True)
        yield Line(f"Here {verb} {event.group}, {_MOODS[event.mood].partition(',')[0]}.")
    else:
        yield Line(f"{event.group} {verb} now {_MOODS[event.mood]}.")


@telling.register
def _surprised(event: people.Surprised, narrator: Narrator) -> Iterator[Line]:
    if event.unaware:
        yield Line(f"{narrator.does(event.actors, 'is', 'are')} caught unaware.")


@telling.register
def _commentated(event: people.Commentated, narrator: Narrator) -> Iterator[Line]:
    grade = "" if event.grade.startswith("+") else f"{event.grade}, "
    words = f": “{event.text}”" if event.text else "."
    yield Line(f"{event.actor}, to the audience ({grade}+{counted(event.dice, 'die', 'dice')}){words}")


@telling.register
def _benched(event: people.Benched, narrator: Narrator) -> Iterator[Line]:
    if event.room is None:
        yield Line(f"{event.actor} is on the bench, out of the game and out of harm's way.")


@telling.register
def _began(event: fighting.FightBegan, narrator: Narrator) -> Iterator[Line]:
    yield Line(f"A fight breaks out in {narrator.room(event.room)}.", "alarm")


@telling.register
def _joined(event: fighting.FightJoined, narrator: Narrator) -> Iterator[Line]:
    yield Line(f"Reaction: {_reactions(event.reactions)}.", "dice")


@telling.register
def _stepped(event: fighting.Stepped, narrator: Narrator) -> Iterator[Line]:
    room = narrator.state.moment.rooms.get(event.room, narrator.state.moment.all_rooms[event.room])
    if event.squares:
        square = square_name(room, event.square)
        yield Line(
            f"{narrator.title(event.actor)} moves {counted(event.squares, 'square')}, to {square}.", "dice"
        )


@telling.register
def _ran_off(event: fighting.RanOff, narrator: Narrator) -> Iterator[Line]:
    yield Line(f"{narrator.title(event.actor)} runs off.")


@telling.register
def _turn(event: fighting.TurnBegan, narrator: Narrator) -> Iterator[Line]:
    yield Line(f"Turn {event.turn}.", "dice")


@telling.register
def _fight_ended(event: fighting.FightEnded, narrator: Narrator) -> Iterator[Line]:
    yield Line(
        f"The fight is over, after {counted(event.turns, 'turn')}." if event.turns else "The fight is over."
    )


def _reactions(rolls: dict[str, base.Roll]) -> str:
    return listed(
        f"{name} on {roll.total}" + f" ({workings(roll)})" * ("d" in roll.dice)
        for name, roll in rolls.items()
    )
