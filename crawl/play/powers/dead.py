"""What the dead can tell, from what really happened to them."""

from crawl.english import listed
from crawl.gametime import HOUR, MINUTE, span
from crawl.gametime import clock as time_of_day
from crawl.play.actors import Actor, Death
from crawl.play.events.tuning import Marked
from crawl.play.powers.paying import Use
from crawl.play.powers.visions import contents
from crawl.play.referee import Referee
from crawl.play.state import State
from crawl.rules.tests import score_pool

_CAUSES = {
    "creature": "wounds from a fight",
    "player": "wounds from a fight",
    "trap": "a trap",
    "shift": "being crushed as the level moved",
    "level": "some danger of the Splinter",
    "clock": "the clock running out",
    "seat": "being left behind at the port",
}


def why_not(referee: Referee, use: Use) -> str | None:
    if use.power.target == "spirit" and not use.option:
        return f"Give the spirit's true name, like: use {use.power.name.lower()} on NAME"
    subject = _subject(referee.state, use)
    if subject and subject.status != "dead":
        return f"{subject.name} is not dead."
    if _mark(referee.state, use) in use.user.marks:
        who = subject.title if subject else use.option
        return f"{use.user.name} has tried {use.power.name} on {who} before."
    return None


def remember(referee: Referee, use: Use) -> None:
    referee.emit(Marked(use.user.name, _mark(referee.state, use)))


def spirit_resists(referee: Referee, use: Use) -> int:
    assert use.power.test
    spirit = _subject(referee.state, use)
    score = (
        referee.bodies.profile(spirit).statistics.conviction if spirit else use.power.test.unknown_conviction
    )
    return referee.test_unbodied(
        spirit.name if spirit else use.option, "Conviction to resist", score_pool(score)
    )


def reckon(referee: Referee, use: Use, unit: str, count: int) -> tuple[str, list[str]]:
    """Whom it is about, and what the game knows."""
    state = referee.state
    subject = _subject(state, use)
    if not subject or not (death := subject.death):
        return use.option, []
    if unit == "fact":
        return subject.title, _autopsy(state, death, referee.now(use.user))[:count]
    if unit == "answer":
        return subject.title, _testimony(state, death)
    return subject.title, _last_moments(state, subject, death, count * (HOUR if unit == "hour" else MINUTE))


def _subject(state: State, use: Use) -> Actor | None:
    if use.targets:
        return use.targets[0]
    return next((one for one in state.actors.values() if use.option.casefold() in _true_names(one)), None)


def _true_names(actor: Actor) -> list[str]:
    others = (actor.sheet.player.name, actor.sheet.avatar.name) if actor.sheet else ()
    return [name.casefold() for name in (actor.name, *others)]


def _mark(state: State, use: Use) -> str:
    subject = _subject(state, use)
    return f"{use.source.power} on {subject.name if subject else use.option.casefold()}"


def _autopsy(state: State, death: Death, now: int) -> list[str]:
    facts = [
        f"It died of {_CAUSES.get(death.cause, 'a cause that is for the GM to say')}.",
        f"The harm was {death.kind}." if death.kind else "",
        f"It has been dead for {span(now - death.time)}.",
        f"It died in {_room(state, death.room)}." if death.room else "",
    ]
    if death.killer:
        killer = state.actors[death.killer]
        kind = (
            killer.sheet.avatar.bloodline.title()
            if killer.sheet
            else killer.creature and killer.creature.name
        )
        facts.append(f"Its killer was of this kind: {kind}.")
    return list(filter(None, facts))


def _last_moments(state: State, subject: Actor, death: Death, length: int) -> list[str]:
    start, whereabouts, lines = death.time - length, "", []
    for who, time, memory in state.memories:
        if who != subject.name or memory is None or time > death.time:
            continue
        if time >= start:
            lines.append(
                f"{time_of_day(time)}: {f'in {_room(state, memory)}' if isinstance(memory, int) else memory}."
            )
        elif isinstance(memory, int):
            whereabouts = f"It begins in {_room(state, memory)}."
    return [
        *filter(None, [whereabouts]),
        *dict.fromkeys(lines),
        f"{time_of_day(death.time)}: killed {death.how}.",
    ]


def _testimony(state: State, death: Death) -> list[str]:
    facts = [f"It was killed {death.how}."]
    if death.room in state.moment.rooms and death.room is not None:
        facts.append(
            f"Where it died, {_room(state, death.room)}: {listed(contents(state, death.room)) or 'nothing'}."
        )
        for way in state.exits(death.room):
            beyond = way.beyond(death.room)
            there = listed(contents(state, beyond)) or "nothing"
            facts.append(
                f"{state.moment.heading(way, death.room).title()} of there, {_room(state, beyond)}: {there}."
            )
    return facts


def _room(state: State, number: int) -> str:
    return f"room {number}, {state.moment.rooms.get(number, state.moment.all_rooms[number]).name}"
